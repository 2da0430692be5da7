"""The investigation's state: what decides the next step, and a bounded working set.

Nodes read it as a validated model and write plain JSON, so a checkpoint names no Python class.
"""

from collections.abc import Callable, Iterable
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field
from pydantic_core import to_jsonable_python

from phasegate.cases.alert import Entity
from phasegate.cases.work import (
    Dropped,
    Finding,
    Gap,
    JournalEntry,
    Objection,
    Timeline,
    Transition,
    Usage,
)

FORMAT = 1
JOURNAL_KEPT = 20
FINDINGS_KEPT = 40

Json = dict[str, Any]
Update = dict[str, Any]


def _by_id(old: list[Json], new: list[Json]) -> list[Json]:
    return list({entry["id"]: entry for entry in [*old, *new]}.values())


def keep_recent(old: list[Json], new: list[Json]) -> list[Json]:
    return _by_id(old, new)[-JOURNAL_KEPT:]


def keep_credible(old: list[Json], new: list[Json]) -> list[Json]:
    """Merge by id. Past the limit the least credible go, and of equals the oldest."""
    merged = _by_id(old, new)
    ranked = sorted(merged, key=lambda f: (f["credibility"] or 0, f["round"]), reverse=True)
    kept = {finding["id"] for finding in ranked[:FINDINGS_KEPT]}
    return [finding for finding in merged if finding["id"] in kept]


def keep_latest(old: Json, new: Json) -> Json:
    return dict(sorted({**old, **new}.items()))


REDUCERS: dict[str, Callable[[Any, Any], Any]] = {
    "journal": keep_recent,
    "findings": keep_credible,
    "answers": keep_latest,
}


class Question(BaseModel):
    text: str
    expert: str | None = None
    """Who is asked, in a phase that asks one."""
    entity: Entity | None = None
    """Whose trail was looked up for this question."""
    intent: Literal["continue", "advance"] = "advance"


class Reply(BaseModel):
    """How an Expert's latest task ended."""

    round: int
    status: Literal["answered", "no_data", "failed"]
    findings: list[Finding] = []
    dropped: list[Dropped] = []
    queries: list[str] = []
    """Those that it ran itself."""
    remarks: Json = {}
    """The other fields of the phase's output schema."""
    error: str | None = None


class Progress(BaseModel):
    """The counters that the gates read."""

    in_phase: int = 0
    """Rounds since the current phase was entered."""
    fruitless: int = 0
    """Rounds in a row that brought no new credible evidence."""
    holders: list[str] = []
    """Experts whose data bears on the case."""
    first_round: int = 0
    spent_before: Usage = Usage()
    """With `first_round`, where the budgets count from. A follow-up question renews them."""

    def used(self, spent: Usage) -> Usage:
        """The part of a case's whole spending that counts against its budget."""
        return spent + self.spent_before * -1


class Input(BaseModel):
    """An alert and its logs, or the id of a stored case to continue."""

    alert: str | Json | None = Field(
        None, description="The alert itself, as JSON or a sentence. Never a path."
    )
    logs: list[str] = Field(
        [], description="Log files, folders or archives, under the server's log roots."
    )
    case: str | None = Field(
        None, description="Optional: a name for the new case, or with no alert a case to continue."
    )


class Output(BaseModel):
    report: Json | None = Field(
        None, description="The verdict, with its findings and the events that they cite."
    )


class State(Output, Input):
    format: int = Field(FORMAT, le=FORMAT)
    opened: str | None = None
    """The case that this thread last took in. `case` alone may be left over from it."""
    title: str = ""
    workflow: str = ""
    """The hash of the workflow that the case began with."""
    phase: str = ""
    round: int = 0
    progress: Progress = Progress()
    usage: Usage = Usage()
    question: Question | None = None
    answers: Annotated[dict[str, Reply], keep_latest] = {}
    journal: Annotated[list[JournalEntry], keep_recent] = []
    findings: Annotated[list[Finding], keep_credible] = []
    objections: list[Objection] = []
    """Those of the latest review."""
    timeline: Timeline = Timeline()
    gaps: list[Gap] = []
    """What the latest step that failed has left undone."""
    transition: Transition | None = None
    awaiting: bool = False
    """The transition needs the operator's answer before it takes effect."""


def plain(update: Update) -> Update:
    return dict(to_jsonable_python(update))


def fold(updates: Iterable[Update]) -> Update:
    """The state that a run of updates leads to."""
    state = State().model_dump(mode="json")
    for update in updates:
        for key, value in update.items():
            state[key] = REDUCERS[key](state[key], value) if key in REDUCERS else value
    return state
