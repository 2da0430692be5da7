"""A guide's workflow: what its phases can produce, and the gates between them.

A phase's `output` names its job. A phase with none only converses.
"""

from collections.abc import Callable
from typing import Literal

from pydantic import BaseModel, Field

from phasegate.cases.detection import Design, Goal, RuleFile, Work
from phasegate.workflows.components import Component
from phasegate.workflows.schema import Phase, Vocabulary, Workflow

Intent = Literal["continue", "advance", "revise", "auto-continue-files"]


class Turn(BaseModel):
    message: str
    components: list[Component] = Field([], max_length=8)
    intent: Intent = "continue"


class GoalTurn(Turn):
    goal: Goal | None = None


class DesignTurn(Turn):
    design: Design | None = None


class DraftTurn(Turn):
    files: list[RuleFile] = Field([], max_length=4, description="Each replaces its namesake")
    remove: list[str] = Field([], description="Names of files to drop")
    must_match: list[str] = Field([], description="Event ids, or whole log records as JSON")
    must_not_match: list[str] = []


OUTPUTS: dict[str, type[Turn]] = {
    "goal": GoalTurn,
    "design": DesignTurn,
    "draft": DraftTurn,
    "review": Turn,
    "handoff": Turn,
    "deploy": Turn,
}
SHIPPING = ("handoff", "deploy")

Gate = Callable[[Work], str | None]
"""Why a phase cannot be left behind yet, if it cannot."""

GATES: dict[str, Gate] = {
    "goal_set": lambda work: None if work.goal and work.goal.behaviour else "there is no goal yet",
    "design_set": lambda work: None if work.design else "there is no design yet",
    "draft_written": lambda work: None if work.draft.files else "no file has been written yet",
}
GUIDE = Vocabulary(
    tools=frozenset({"search", "pivot", "process_tree", "count_by", "open_event", "sql"}),
    gates=frozenset(GATES),
    outputs=dict(OUTPUTS),
)


def route(workflow: Workflow, start: Phase) -> list[Phase]:
    """The phase and those after it, by `next`."""
    phases = [start]
    while following := phases[-1].next:
        phases.append(workflow.phase(following))
    return phases


def doing(workflow: Workflow, job: str) -> Phase | None:
    return next((phase for phase in workflow.phases if phase.envelope.output == job), None)


def barred(workflow: Workflow, source: Phase, to: Phase, work: Work, turns: int) -> str | None:
    """Why the guide may not move, if it may not. Intents and navigation all come through here.

    Going back is free. Going on takes the gates of every phase that is passed, and nothing ships
    without a passed review of the draft as it now stands, whatever the workflow says.
    """
    ahead = route(workflow, source)
    passed = ahead[: ahead.index(to)] if to in ahead else []
    for phase in passed:
        for gate in phase.gates:
            if reason := GATES[gate](work):
                return reason
    if passed and turns < (least := source.envelope.min_rounds):
        return f"{source.label} takes at least {least} turns"
    if to.envelope.output in SHIPPING and not work.reviewed:
        return "the draft has not passed its review"
    return None


def flaw(workflow: Workflow) -> str | None:
    """What would leave a guide stuck, beyond the checks that every workflow gets."""
    jobs = [phase.envelope.output for phase in workflow.phases]
    if custom := [job for job in jobs if job and job not in OUTPUTS]:
        return f"a guide has no use for the output schema {custom[0]!r}"
    for job, needs in (("handoff", "review"), ("deploy", "review"), ("review", "draft")):
        if job in jobs and needs not in jobs:
            return f"a phase with `output: {job}` needs one with `output: {needs}` before it"
    return None
