"""What an investigation makes as it goes: journal, findings, timeline and transitions."""

from datetime import UTC, datetime
from typing import Annotated, Literal, Self

from pydantic import AwareDatetime, BaseModel, Field

from phasegate.cases.evidence import Direction

CREDIBLE = 0.5
BANDS = (
    (0.9, "trustworthy"),
    (0.7, "highly plausible"),
    (CREDIBLE, "plausible"),
    (0.3, "speculative"),
    (0.0, "misguided"),
)

Verdict = Literal["malicious", "benign", "inconclusive"]
NoteType = Literal["decision", "observation", "finding", "question", "action", "hypothesis"]
Priority = Literal["low", "medium", "high"]
GapType = Literal["evidential", "temporal", "logical"]


def now() -> datetime:
    return datetime.now(UTC)


def band(score: float) -> str:
    return next(name for floor, name in BANDS if score >= floor)


class JournalEntry(BaseModel):
    id: str
    type: NoteType
    text: str
    priority: Priority = "medium"
    follow_ups: list[str] = []
    cites: list[str] = []
    author: Literal["director", "critic", "operator"] = "director"
    phase: str
    round: int
    time: AwareDatetime


class Finding(BaseModel):
    """One claim whose citations have been resolved."""

    id: str
    claim: str
    expert: str
    round: int
    direction: Direction
    nearby: bool = False
    """It concerns other activity than the alerted one, so it cannot decide the verdict."""
    events: list[str]
    queries: list[str]
    coverage: str | None = None
    """For a claim of absence: what the logs span, and so how far it holds."""
    time: AwareDatetime | None = None
    """That of its main event, which is cited first."""
    credibility: float | None = None
    """None until it has been reviewed."""
    review: str = ""

    @property
    def credible(self) -> bool:
        return (self.credibility or 0) >= CREDIBLE


class Dropped(BaseModel):
    """A claim that failed grounding."""

    expert: str
    round: int
    claim: str
    reason: str


class Objection(BaseModel):
    """Where the Critic disagrees with the Experts."""

    type: Literal["contradiction", "method", "overlooked"]
    text: str
    cites: list[str] = []
    """Ids of findings and events."""
    round: int = 0


class Gap(BaseModel):
    type: GapType
    text: str


class TimelineEntry(BaseModel):
    time: AwareDatetime
    text: str
    findings: list[str]
    events: list[str]


class Timeline(BaseModel):
    entries: list[TimelineEntry] = []
    summary: str = ""
    confidence: float = 0
    gaps: list[Gap] = []


class Transition(BaseModel):
    """A move between phases, or the choice to stay in one."""

    model_config = {"serialize_by_alias": True, "validate_by_name": True}

    round: int
    source: Annotated[str, Field(alias="from")]
    to: str
    rationale: str
    decided_by: Literal["reasoner", "gate", "operator"]
    proposed: str | None = None
    """The phase that a gate or the operator overruled."""


class Usage(BaseModel, frozen=True):
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float = 0.0
    seconds: float = 0.0

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens

    def __add__(self, other: Self) -> Self:
        return type(self)(**{name: value + getattr(other, name) for name, value in self})

    def __mul__(self, factor: float) -> Self:
        return type(self)(**{name: type(value)(value * factor) for name, value in self})
