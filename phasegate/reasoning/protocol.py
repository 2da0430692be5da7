"""What the nodes ask of a reasoner, and the typed results that they get back."""

from dataclasses import dataclass
from typing import Annotated, Literal, Protocol

from pydantic import BaseModel, Field

from phasegate.cases.evidence import Brief
from phasegate.cases.state import State
from phasegate.cases.work import Finding, Gap, NoteType, Priority, Verdict
from phasegate.reasoning.casefile import Casefile
from phasegate.reasoning.desk import Desk
from phasegate.workflows.budget import Allowance
from phasegate.workflows.outputs import Answer, Conclusion, at_most
from phasegate.workflows.schema import Phase, Workflow
from phasegate.workflows.verdicts import Bar


@dataclass(frozen=True)
class View:
    """A case as it stands when a reasoner is asked."""

    file: Casefile
    workflow: Workflow
    state: State
    brief: Brief
    allowance: Allowance

    @property
    def phase(self) -> Phase:
        return self.workflow.phase(self.state.phase)


class Note(BaseModel):
    type: NoteType
    text: str
    priority: Priority
    follow_ups: Annotated[list[str], at_most(3)]
    cites: Annotated[list[str], at_most(4)]


class Directive(BaseModel):
    question: str
    expert: str = ""
    entity: str = Field("", description="One value whose trail to look up, or empty")
    intent: Literal["continue", "advance"] = "advance"
    journal: list[Note] = []


class Score(BaseModel):
    id: str
    reason: str
    score: float


class Concern(BaseModel):
    type: Literal["contradiction", "method", "overlooked"]
    text: str
    cites: list[str]


class Review(BaseModel):
    scores: list[Score]
    objections: Annotated[list[Concern], at_most(3)] = []
    summary: str
    confidence: float
    gaps: Annotated[list[Gap], at_most(3)] = []


class Decision(BaseModel):
    rationale: str
    phase: str


class Reasoner(Protocol):
    async def direct(self, view: View) -> Directive:
        """This round's question, and journal entries."""

    async def answer(self, view: View, desk: Desk) -> Answer:
        """One Expert's claims, in the phase's output schema."""

    async def review(self, view: View, findings: list[Finding]) -> Review:
        """A score for each of this round's findings."""

    async def decide(self, view: View, allowed: list[str], bars: dict[Verdict, Bar]) -> Decision:
        """The phase to go to. `bars` are the verdicts that the gates would now refuse."""

    async def conclude(
        self, view: View, findings: list[Finding], bars: dict[Verdict, Bar], evidence: str
    ) -> Conclusion:
        """The report's verdict and words, whose values must occur in `evidence`."""
