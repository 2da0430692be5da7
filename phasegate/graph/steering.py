"""What an operator can do to a stored case.

Each function only writes to the record. Running the graph on the case afterwards, through any
door, carries it out. All of them block.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from phasegate.cases.alert import Alert
from phasegate.cases.case import Case, Setup, Step, case_id
from phasegate.cases.record import Record
from phasegate.cases.state import State, Update, fold, plain
from phasegate.cases.work import Transition, Usage
from phasegate.errors import PhasegateError
from phasegate.nodes.director_decision import move
from phasegate.nodes.investigation import Caseload
from phasegate.nodes.opening import Context, begin, plan
from phasegate.nodes.operator import Approval, approved, operator_entry
from phasegate.settings import Tier
from phasegate.workflows.schema import Workflow


def queue(
    caseload: Caseload,
    alert: Alert,
    logs: Sequence[str | Path] = (),
    context: Context | None = None,
    case: str | None = None,
) -> tuple[str, bool]:
    """Store a case for a server to run, without reading its logs. Gives its id and if it is new."""
    setup = plan(caseload, alert, logs, context or Context(), confined=True)
    case = case_id(case)
    return case, begin(caseload, case, setup, read=False)


def approve(record: Record, case: str, phase: str | None = None, note: str | None = None) -> None:
    """Answer a paused case: let its transition stand, or send it to another phase."""
    state = state_of(record, case)
    if not state.awaiting:
        raise PhasegateError(f"Case {case} is not paused, so there is no transition to answer.")
    update = approved(state, _workflow(record, case), Approval(phase=phase, note=note))
    _add(record, state, "approval", update, status="queued", phase=update["phase"])


def note(record: Record, case: str, text: str) -> None:
    """Leave a note that the Director reads in its next round."""
    state = state_of(record, case)
    if state.report:
        raise PhasegateError(f"Case {case} has finished: use `phasegate ask` to continue it.")
    entry = operator_entry(state, text)
    _add(record, state, "note", {"journal": [entry]}, part=entry.id)


def ask(record: Record, case: str, text: str) -> None:
    """Reopen a finished case with a question, and a fresh budget."""
    state = state_of(record, case)
    if not state.report:
        raise PhasegateError(f"Case {case} has not finished: `phasegate resume {case}` does that.")
    entry = operator_entry(state, text, "question")
    working = _workflow(record, case).phases[:-1]
    to = next((phase for phase in working if phase.envelope.ask == "one"), working[0]).id
    transition = Transition(
        round=state.round, source=state.phase, to=to, rationale=entry.text, decided_by="operator"
    )
    spent: Usage = record.usage(case)
    renewed = {"fruitless": 0, "first_round": state.round, "spent_before": spent}
    update = move(transition, state.progress.model_copy(update=renewed))
    update |= {"journal": [entry], "report": None, "usage": spent}
    reopened: dict[str, Any] = dict.fromkeys(("verdict", "confidence", "severity"))
    _add(record, state, "ask", update, status="queued", phase=to, **reopened)


def fork(
    record: Record,
    case: str,
    round: int,
    text: str | None = None,
    models: Mapping[Tier, str] | None = None,
    child: str | None = None,
) -> str:
    """Copy the rounds before `round` into a new case, which will run that round afresh."""
    parent, setup = record.case(case), with_models(record.setup(case), models)
    if not 1 <= round <= max(1, parent.round):
        raise PhasegateError(f"Case {case} has rounds 1 to {max(1, parent.round)}, not {round}.")
    kept = State(**fold(step.update for step in record.steps(case) if step.round < round))
    if text:
        operator_entry(kept, text)  # A bad note is refused before anything is stored.
    forked = Case(
        id=case_id(child),
        title=parent.title,
        reasoner="model" if setup.models else "rules",
        phase=kept.phase or parent.phase,
        round=round - 1,
        parent=case,
    )
    if not record.fork(forked, setup, round - 1):
        raise PhasegateError(f"Case {forked.id} already exists: choose another id, or none.")
    if text:
        note(record, forked.id, text)
    return forked.id


def with_models(setup: Setup, models: Mapping[Tier, str] | None) -> Setup:
    return setup.model_copy(update={"models": dict(models)}) if models else setup


def state_of(record: Record, case: str) -> State:
    record.case(case)
    return State(**fold(step.update for step in record.steps(case)) | {"case": case})


def _workflow(record: Record, case: str) -> Workflow:
    return Workflow(**record.setup(case).workflow)


def _add(
    record: Record, state: State, node: str, update: Update, part: str = "", **changes: Any
) -> None:
    step = Step(round=state.round, node=node, part=part, phase=state.phase, update=plain(update))
    if record.add_step(str(state.case), step, **changes) is not step and node != "note":
        raise PhasegateError(f"Someone else has just answered case {state.case}.")
