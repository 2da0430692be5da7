"""One case as its page shows it: now, as it stood after some step, or for one phase alone."""

from typing import Any

import sqlalchemy as sa
from pydantic import Field

from phasegate.cases import tables
from phasegate.cases.case import Case, Setup, Step
from phasegate.cases.history import history
from phasegate.cases.record import Record
from phasegate.cases.report import Report
from phasegate.cases.state import State, fold
from phasegate.reports.draft import Draft
from phasegate.reports.outline import Section, describe_move, outline, sections
from phasegate.reports.steps import tell, worker
from phasegate.server.dashboard.endpoint import Asked, Form
from phasegate.workflows.schema import Workflow

Json = dict[str, Any]


class Lens(Form):
    step: int | None = Field(None, ge=1)
    phase: str | None = None


def case_view(asked: Asked) -> Json:
    record, lens = asked.record, asked.form(Lens)
    case, setup = record.case(asked.case), record.setup(asked.case)
    workflow = Workflow.model_validate(setup.workflow)
    steps = record.steps(case.id)
    shown = steps[: lens.step]
    report = _report(shown) if lens.phase in (None, workflow.last.id) else None
    calls = _calls(record, case.id)
    rows = [_row(place, step, calls) for place, step in enumerate(steps, 1)]
    state = State.model_validate(fold(step.update for step in steps) | {"report": None})
    return {
        "case": case,
        "usage": record.usage(case.id),
        "phases": _phases(workflow, shown),
        "phase": shown[-1].phase if lens.step and shown else case.phase,
        "steps": rows,
        "shown": len(shown),
        "loose_calls": [call for waiting in calls.values() for call in waiting],
        "at_work": _at_work(workflow, state, steps) if case.status == "running" else [],
        "proposal": _proposal(state),
        "report": report and _verdict(report),
        "sections": _sections(record, case, setup, shown, lens.phase, report),
    }


def _report(steps: list[Step]) -> Report | None:
    """The latest one, unless a follow-up question has reopened the case."""
    if steps and steps[-1].node == "report":
        return Report.model_validate(steps[-1].update["report"])
    return None


def _verdict(report: Report) -> Json:
    told = outline(report)
    parts = {name: getattr(told, name) for name in ("standing", "summary", "facts")}
    return parts | {"verdict": report.verdict}


def _sections(
    record: Record,
    case: Case,
    setup: Setup,
    steps: list[Step],
    phase: str | None,
    report: Report | None,
) -> list[Section]:
    def draft() -> Draft:
        past = history([step for step in steps if phase in (None, step.phase)])
        cited = record.events(case.id, (id for o in past.objections for id in o.cites))
        return Draft(setup.alert, record.briefs(case.id).get(0), past, cited)

    # The history panel shows the transitions in their place.
    return [section for section in sections(report or draft()) if section.title != "Transitions"]


def _phases(workflow: Workflow, steps: list[Step]) -> list[Json]:
    return [
        phase.model_dump(include={"id", "label", "description"})
        | {
            "visited": any(step.phase == phase.id for step in steps),
            "rounds": sum(step.phase == phase.id and step.node == "director" for step in steps),
        }
        for phase in workflow.phases
    ]


def _calls(record: Record, case: str) -> dict[tuple[int, str], list[Json]]:
    """Each task's calls, without their prompts and replies."""
    c = tables.calls.c
    tokens = (c.input_tokens + c.output_tokens).label("tokens")
    chosen = sa.select(c.round, c.role, c.turn, c.model, c.error, tokens).where(c.case == case)
    by_task: dict[tuple[int, str], list[Json]] = {}
    with record.transaction() as connection:
        for call in connection.execute(chosen.order_by(c.round, c.role, c.turn)).mappings():
            by_task.setdefault((call["round"], call["role"]), []).append(dict(call))
    return by_task


def _row(place: int, step: Step, calls: dict[tuple[int, str], list[Json]]) -> Json:
    """Takes the step's own calls out of `calls`."""
    role = step.part if step.node.endswith("expert") else step.node
    return {
        **step.model_dump(include={"round", "phase", "seconds"}),
        **tell(step)._asdict(),
        "place": place,
        "calls": calls.pop((step.round, role), []),
    }


def _proposal(state: State) -> Json | None:
    if not (state.awaiting and (move := state.transition)):
        return None
    return {"round": move.round, "to": move.to, "text": describe_move(move)}


def _at_work(workflow: Workflow, state: State, steps: list[Step]) -> list[str]:
    """Whoever owes this round its next step. Only finished steps are in the record."""
    if not steps:
        return [worker("intake")]
    phase = workflow.phase(state.phase)
    if phase.next is None:
        return [worker("report")]
    done = [step for step in steps if step.round == steps[-1].round]
    nodes = {step.node for step in done}
    if not state.question or "director_decision" in nodes:
        return [worker("director")]
    if "critic" in nodes:
        return [worker("director_decision")]
    asked = [expert.id for expert in workflow.asked_in(phase)]
    if phase.envelope.ask == "one":
        asked = [id for id in asked if id == state.question.expert]
    answered = {step.part for step in done}
    return [worker("expert", id) for id in asked if id not in answered] or [worker("critic")]
