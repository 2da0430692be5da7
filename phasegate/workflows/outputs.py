"""The built-in output schemas of an investigation's phases.

Models read these descriptions on every call, so they are short.
"""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from phasegate.cases.evidence import Direction
from phasegate.cases.report import Severity
from phasegate.cases.work import Verdict

SUMMARY_WORDS = 120


def at_most(items: int) -> Any:
    """A bound for servers that enforce the schema, where a weak model would repeat itself forever.

    A longer list is still accepted.
    """
    return Field(json_schema_extra={"maxItems": items})


class Claim(BaseModel):
    claim: str
    direction: Direction
    events: Annotated[list[str], at_most(10)]
    queries: list[str] = Field([], description="Only for a claim of absence")
    nearby: bool = Field(False, description="Not the alerted actor's activity")


class Answer(BaseModel):
    findings: Annotated[list[Claim], at_most(9)]


class Survey(Answer):
    worth_tracing: list[str] = Field([], description="Values whose trail could change the verdict")


class Trail(Answer):
    unresolved: str = Field("", description="Where the trail ends, if the question stays open")


class Conclusion(BaseModel):
    summary: str
    verdict: Verdict
    confidence: float
    severity: Severity
    cause: Literal["authorised", "faulty_rule", "none"]
    techniques: Annotated[list[str], at_most(8)]
    actions: Annotated[list[str], at_most(4)]
