"""Acts on an intent or a decision, as far as the gates allow."""

from phasegate.nodes.guide.state import Json, State, complain
from phasegate.nodes.guide.workshop import Workshop
from phasegate.workflows.guide import barred, doing
from phasegate.workflows.schema import Phase

MOST_TURNS = 10
MOST_IN_PHASE = 4
MAKING = ("goal", "design", "draft")


def enter(phase: Phase) -> Json:
    return {"phase": phase.id, "turns_in_phase": 0, "said": None, "waiting": False}


def move(workshop: Workshop, state: State) -> Json:
    workflow = workshop.workflow_of(state)
    phase, work = workflow.phase(state.phase), state.made
    update: Json = {"proposal": {}}
    to = state.proposal.get("phase", phase.next if state.intent == "advance" else None)
    if state.intent == "revise":
        making = phase.envelope.output in MAKING or not work.draft.files
        to = (phase if making else doing(workflow, "draft") or phase).id
        # A failed review stays, since it says what to fix and lets nothing through.
        update["work"] = state.work | ({"review": None} if work.reviewed else {})
    elif state.intent == "auto-continue-files":
        to = phase.id
    elif state.waiting or to in (None, phase.id):
        return update | {"waiting": True}
    following = workflow.phase(to)
    most = following.envelope.max_rounds or MOST_IN_PHASE
    taken = state.unattended
    if taken.count(to) >= most or len(taken) >= (workflow.budget.rounds or MOST_TURNS):
        return update | complain(state, f"I have taken {len(taken)} turns, so it is now yours.")
    if following == phase:
        return update | {"waiting": False}
    if reason := barred(workflow, phase, following, work, state.turns_in_phase):
        return update | complain(state, f"Cannot go on to {following.label}: {reason}.")
    return update | enter(following)
