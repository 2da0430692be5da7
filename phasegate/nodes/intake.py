"""Intake: open the case, find the alerted record and build the brief. No model is called."""

import asyncio

from langgraph.runtime import Runtime
from langgraph.types import Overwrite

from phasegate.cases import notices
from phasegate.cases.case import case_id
from phasegate.cases.evidence import short_id
from phasegate.cases.state import REDUCERS, Progress, State, Update, fold
from phasegate.errors import PhasegateError
from phasegate.evidence.alerts.parse import parse_alerts
from phasegate.nodes.expert import holds_data
from phasegate.nodes.investigation import Caseload, Investigation
from phasegate.nodes.opening import Context, begin, only, plan
from phasegate.nodes.steps import announce, take_step

BETWEEN_ROUNDS = {"intake", "director_decision", "approval", "ask"}


async def intake(caseload: Caseload, state: State, runtime: Runtime[Context]) -> Update:
    """Bring the thread to where the case's record stands, whatever the thread held before."""
    # Our own server says so in code. Its marks also give away one that hosts `build_graph()`.
    served = caseload.served or runtime.server_info is not None
    case = await asyncio.to_thread(_admit, caseload, state, runtime, served)
    run = await caseload.opened(case)
    await take_step(caseload, "intake", _look_up, State(case=case, phase=run.workflow.phases[0].id))
    steps = await asyncio.to_thread(caseload.record.steps, case)
    # An unfinished round is entered again at its start, and its stored steps are not redone.
    last = max(n for n, step in enumerate(steps) if step.node in BETWEEN_ROUNDS)
    restored = fold(step.update for step in steps[: last + 1]) | {"case": case, "opened": case}
    return {key: Overwrite(value) if key in REDUCERS else value for key, value in restored.items()}


def _admit(caseload: Caseload, state: State, runtime: Runtime[Context], served: bool) -> str:
    """The id of the case to run. A new alert on a used thread is a new case."""
    task = runtime.execution_info
    if state.alert is None and state.case and not state.logs:
        case = caseload.record.case(state.case).id
    else:
        context = runtime.context or Context()
        setup = plan(
            caseload, only(parse_alerts(state.alert or "")), state.logs, context, confined=served
        )
        if state.case and state.case != state.opened:
            case = case_id(state.case)
        elif task and task.thread_id:
            # The same id if this very task is tried again after a crash.
            case = short_id("case-", task.thread_id) + short_id("", task.checkpoint_id)[:4]
        else:
            case = case_id()
        if not begin(caseload, case, setup) and caseload.record.setup(case) != setup:
            raise PhasegateError(f"Case {case} already exists: choose another id, or none.")
    if served and task:
        caseload.record.update(case, thread=task.thread_id)
        if caseload.settings.notify_url and caseload.record.case(case).status != "finished":
            notices.owe(caseload.record, case)
    return case


async def _look_up(state: State, run: Investigation) -> Update:
    file = run.file
    brief = await asyncio.to_thread(file.open)
    alerted = await asyncio.to_thread(file.events, brief.alerted)
    announce(
        "read", file.case, coverage=brief.coverage, alerted=list(alerted.values()), notes=file.notes
    )
    holders = [expert.id for expert in run.workflow.experts if holds_data(run, expert, brief)]
    return {
        "title": file.setup.alert.title[:300],
        "workflow": run.workflow.hash,
        "phase": state.phase,
        "progress": Progress(holders=holders),
    }
