"""What every node does around its own work: it records a step, streams it, and never redoes one."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any

from langgraph.config import get_stream_writer
from langgraph.errors import GraphBubbleUp

from phasegate.cases.case import Step
from phasegate.cases.state import State, Update, plain
from phasegate.cases.work import Gap
from phasegate.errors import PhasegateError, ReplyError
from phasegate.nodes.investigation import Caseload, Investigation

Work = Callable[[State, Investigation], Awaitable[Update]]


def announce(type: str, case: str, **details: Any) -> None:
    get_stream_writer()({"type": type, "case": case, **plain(details)})


def standing(step: Step) -> dict[str, Any]:
    """How a step changes the case's entry in the list."""
    changes = {
        "round": step.round,
        "phase": step.update.get("phase", step.phase),
        "status": "paused" if step.update.get("awaiting") else "running",
        "error": None,
    }
    if report := step.update.get("report"):
        changes["status"] = "finished"
        changes |= {name: report[name] for name in ("verdict", "confidence", "severity")}
    return changes


def shortfall(who: str, error: ReplyError) -> list[Gap]:
    """A serial role's failure as a gap. An endpoint that is down stops the run instead."""
    from phasegate.reasoning.chat.faults import Unavailable

    if isinstance(error, Unavailable):
        raise error
    return [Gap(type="logical", text=f"{who} gave no usable answer. {error}")]


@asynccontextmanager
async def attending(caseload: Caseload, case: str) -> AsyncIterator[Investigation]:
    """The open case. A failure is noted on it, and leaves it resumable."""
    try:
        yield await caseload.opened(case)
    except GraphBubbleUp:
        raise
    except Exception as error:
        caseload.release(case)
        why = str(error) if isinstance(error, PhasegateError) else type(error).__name__
        with suppress(PhasegateError):
            await asyncio.to_thread(caseload.record.update, case, status="stopped", error=why)
        raise


async def take_step(
    caseload: Caseload, node: str, work: Work, state: State, part: str = ""
) -> Update:
    """Do a node's work once, however many times and through whichever doors it is asked for."""
    case, record = str(state.case), caseload.record
    place: dict[str, Any] = {"round": state.round, "node": node, "part": part}
    async with attending(caseload, case) as run:
        if done := await asyncio.to_thread(record.steps, case, **place):
            step = done[0]
        else:
            announce("started", case, phase=state.phase, **place)
            start = time.monotonic()
            update = plain(await work(state, run))
            step = Step(phase=state.phase, seconds=time.monotonic() - start, update=update, **place)
            step = await asyncio.to_thread(record.add_step, case, step, **standing(step))
    announce("step", case, **step.model_dump())
    if step.update.get("report") or step.update.get("awaiting"):
        caseload.release(case)
        await asyncio.to_thread(run.file.close)  # Or the collector would, late and on the loop.
    return step.update
