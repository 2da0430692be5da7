"""The built-in output schemas of an investigation's phases.

Models read these descriptions on every call, so they are short.
"""

from typing import Literal

from pydantic import BaseModel, Field

from phasegate.cases.evidence import Direction
from phasegate.cases.report import Severity
from phasegate.cases.work import Verdict

SUMMARY_WORDS = 120


class Claim(BaseModel):
    claim: str
    direction: Direction
    events: list[str]
    queries: list[str] = Field([], description="Only for a claim of absence")
    nearby: bool = Field(False, description="Not the alerted actor's activity")


class Answer(BaseModel):
    findings: list[Claim]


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
    techniques: list[str]
    actions: list[str]
