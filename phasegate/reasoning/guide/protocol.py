"""What the guide's nodes ask of a reasoner."""

from dataclasses import dataclass
from typing import Protocol

from phasegate.cases.detection import Work
from phasegate.evidence.authoring.bench import Bench
from phasegate.workflows.guide import Turn
from phasegate.workflows.schema import Phase, Workflow


@dataclass(frozen=True)
class Situation:
    bench: Bench
    workflow: Workflow
    phase: Phase
    work: Work
    turn: int
    """Counts up through the conversation, and never repeats."""
    said: str | None
    """What the user has just sent. None when the guide is working on by itself."""
    history: list[str]
    revising: bool = False

    @property
    def job(self) -> str | None:
        return self.phase.envelope.output


class GuideReasoner(Protocol):
    async def respond(self, now: Situation) -> tuple[Turn, list[str]]:
        """The turn, in the schema of the phase's output, and the skills that were sent for it."""

    async def decide(self, now: Situation, turn: Turn, allowed: list[Phase]) -> tuple[str, str]:
        """For a phase that advances by decision: the next phase's id, and why."""
