"""The operator's part: approving a transition, and notes for the journal."""

import asyncio
from typing import Any

from langgraph.types import interrupt
from pydantic import BaseModel, ConfigDict, ValidationError

from phasegate.cases.evidence import short_id
from phasegate.cases.record import Record
from phasegate.cases.state import State, Update
from phasegate.cases.work import JournalEntry, NoteType, now
from phasegate.errors import PhasegateError, describe
from phasegate.evidence.render.secrets import tidy
from phasegate.nodes.director_decision import move
from phasegate.nodes.investigation import Investigation
from phasegate.workflows.schema import Workflow

LONGEST_NOTE = 2000


class Approval(BaseModel):
    """The operator's answer at a pause. With neither field, the proposal stands."""

    model_config = ConfigDict(extra="forbid")

    approve: bool = True
    phase: str | None = None
    note: str | None = None


async def approval(state: State, run: Investigation) -> Update:
    request: dict[str, Any] = {
        "case": state.case,
        "transition": state.transition and state.transition.model_dump(mode="json"),
        "phases": [phase.id for phase in run.workflow.phases],
        "answer": 'Resume with true to approve, or with {"phase": ..., "note": ...}.',
    }
    while True:
        answer = interrupt(request)
        try:
            return await asyncio.to_thread(approved, state, run.workflow, _read(answer))
        except PhasegateError as error:
            request = request | {"error": str(error)}


def _read(answer: Any) -> Approval:
    if answer is True or answer == "approve":
        return Approval()
    try:
        read = Approval.model_validate({"phase": answer} if isinstance(answer, str) else answer)
    except ValidationError as error:
        raise PhasegateError(f"That is not an answer: {describe(error)}.") from None
    if not read.approve and not read.phase:
        raise PhasegateError("To refuse the transition, name the phase to go to instead.")
    return read


def approved(state: State, workflow: Workflow, answer: Approval) -> Update:
    """The update that an answer makes. The operator may pick any phase."""
    assert state.transition
    notes = [operator_entry(state, answer.note)] if answer.note else []
    transition = state.transition
    to = workflow.phase(answer.phase).id if answer.phase else transition.to
    said = notes[0].text if notes else ""
    if to == transition.to:
        changes = {"rationale": f"Approved. {said or transition.rationale}"}
    else:
        changes = {"to": to, "proposed": transition.to, "rationale": said or "Redirected."}
    decided = transition.model_copy(update={"decided_by": "operator", **changes})
    return move(decided, state.progress) | {"journal": notes}


def operator_entry(state: State, text: str, type: NoteType = "observation") -> JournalEntry:
    if not text.strip() or len(text) > LONGEST_NOTE:
        raise PhasegateError(f"A note or question takes 1 to {LONGEST_NOTE:,} characters.")
    text = tidy(text, None)
    return JournalEntry(
        id=short_id("j", state.round, "operator", text),
        type=type,
        text=text,
        priority="high",
        author="operator",
        phase=state.phase,
        round=state.round,
        time=now(),
    )


def with_notes(record: Record, state: State) -> tuple[State, list[JournalEntry]]:
    """Take in notes that were added while the case ran. This blocks."""
    seen = {entry.id for entry in state.journal}
    notes = [
        JournalEntry(**entry)
        for step in record.steps(str(state.case), node="note")
        for entry in step.update["journal"]
        # A note stamped two rounds back may have come just after that round's Director looked.
        if entry["id"] not in seen and step.round >= state.round - 2
    ]
    return state.model_copy(update={"journal": state.journal + notes}), notes
