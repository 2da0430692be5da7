"""What the guide makes as it goes: a goal, a design, a draft and its review."""

import hashlib
from typing import Literal

from pydantic import BaseModel, Field

Aim = Literal["catch", "silence"]
MOST_CONDITIONS = 20


class Goal(BaseModel):
    aim: Aim
    behaviour: str = Field("", description="What to catch or silence, in a short title")
    events: list[str] = Field([], description="Ids of events that show it")


class LogSource(BaseModel):
    product: str | None = None
    category: str | None = None
    service: str | None = None

    @property
    def parts(self) -> dict[str, str]:
        return {key: value for key, value in self if value}


class Condition(BaseModel):
    field: str = Field(description="With Sigma modifiers, such as Image|endswith")
    values: list[str] = Field(min_length=1)
    negated: bool = False

    @property
    def name(self) -> str:
        return self.field.partition("|")[0]

    def __str__(self) -> str:
        return f"{'not ' * self.negated}{self.field}: {', '.join(self.values)}"


class Design(BaseModel):
    logsource: LogSource
    conditions: list[Condition] = Field(
        min_length=1, max_length=MOST_CONDITIONS, description="All must hold"
    )
    rules: list[str] = Field([], description="For a filter: ids of the rules that it narrows")

    def holds(self, condition: Condition) -> bool:
        """Whether it has this condition, alone or merged with others on the same field."""
        return any(
            (each.field.removesuffix("|all"), each.negated) == (condition.field, condition.negated)
            and condition.values[0] in each.values
            for each in self.conditions
        )


class RuleFile(BaseModel):
    name: str = Field(pattern=r"^[a-z0-9][a-z0-9_-]{0,80}\.yml$")
    content: str


class Draft(BaseModel):
    files: list[RuleFile] = Field([], max_length=12)
    must_match: list[str] = []
    """Event ids, or whole log records. A filter matches the events that it silences."""
    must_not_match: list[str] = []

    @property
    def digest(self) -> str:
        """What a review and an approval are bound to."""
        return hashlib.sha256(self.model_dump_json().encode()).hexdigest()[:16]


class Check(BaseModel):
    name: str
    result: Literal["pass", "fail", "note"]
    detail: str


class Review(BaseModel):
    digest: str
    checks: list[Check]
    others: list[str] = []
    """Matched events that nobody has said the draft should match."""

    @property
    def failures(self) -> list[Check]:
        return [check for check in self.checks if check.result == "fail"]


class Work(BaseModel):
    goal: Goal | None = None
    design: Design | None = None
    draft: Draft = Draft()
    accepted: list[str] = []
    """Further events that the user has agreed the draft may match."""
    review: Review | None = None
    deployed: str | None = None
    """The digest of the draft that was installed."""

    @property
    def reviewed(self) -> bool:
        """This very draft has passed."""
        review = self.review
        return bool(review and review.digest == self.draft.digest and not review.failures)
