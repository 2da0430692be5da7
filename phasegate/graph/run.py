"""Running a stored case in this process, with a checkpoint after every step."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

from filelock import FileLock, Timeout
from langchain_core.runnables import RunnableConfig
from pydantic import BaseModel

from phasegate.cases.case import thread_id
from phasegate.cases.record import Record
from phasegate.cases.report import Report
from phasegate.cases.state import Input
from phasegate.cases.work import Transition
from phasegate.checkpoints.savers import open_saver
from phasegate.errors import PhasegateError
from phasegate.graph.investigation import wire
from phasegate.graph.steering import state_of
from phasegate.nodes.investigation import Caseload
from phasegate.settings import Settings

Listener = Callable[[dict[str, Any]], None]


class Paused(BaseModel):
    """A case that waits for the operator. `resume` answers it."""

    case: str
    status: Literal["paused"] = "paused"
    transition: Transition
    phases: list[str]


class Stopped(PhasegateError):
    """A case that was begun could not go on."""

    def __init__(self, case: str, cause: PhasegateError) -> None:
        super().__init__(f"{str(cause).rstrip('.')}; `phasegate resume {case}` continues the case.")
        self.case = case


def lock_file(settings: Settings, case: str) -> Path:
    return settings.folder("locks") / thread_id(case)


def server_lock(settings: Settings) -> FileLock:
    """Held by the server that works from this home, for as long as it lives."""
    return FileLock(settings.folder("locks") / "server", thread_local=False)


def take(lock: FileLock, seconds: float = 0) -> bool:
    """False if another process has the lock. The system lets go of it however a process ends."""
    try:
        lock.acquire(timeout=seconds)
    except Timeout:
        return False
    except OSError as error:
        raise PhasegateError(
            f"Cannot write {lock.lock_file} ({error.strerror}): "
            "set PHASEGATE_HOME to a writable folder."
        ) from error
    return True


@contextmanager
def locked(settings: Settings, case: str) -> Iterator[None]:
    lock = FileLock(lock_file(settings, case), thread_local=False)
    if not take(lock):
        raise PhasegateError(f"Case {case} is being run by another process.")
    try:
        yield
    finally:
        lock.release()


@contextmanager
def claimed(settings: Settings, case: str) -> Iterator[None]:
    """Hold a case for this process, unless another process or a server is running it."""
    with locked(settings, case):
        if _being_served(settings, case):
            raise PhasegateError(
                f"Case {case} is being run by the server: wait, or cancel it on the dashboard."
            )
        yield


def _being_served(settings: Settings, case: str) -> bool:
    """A server does not lock each case: while it lives, those under way with a thread are its."""
    # Another command may be looking at the lock just as we do, and must not pass for a server.
    if take(lock := server_lock(settings), 0.1):
        lock.release()
        return False
    record = Record(settings)
    try:
        found, _ = record.cases(id=case)
    finally:
        record.engine.dispose()
    return any(each.thread and each.status in ("queued", "running") for each in found)


async def run_case(
    caseload: Caseload, case: str, listen: Listener | None = None
) -> Report | Paused:
    """Take a case as far as it goes. The caller has claimed it."""
    record = caseload.record
    state = await asyncio.to_thread(state_of, record, case)
    if not state.report and not state.awaiting:
        try:
            await _stream(caseload, case, listen)
        except PhasegateError as error:
            raise Stopped(case, error) from error
        except asyncio.CancelledError:
            if record.case(case).status in ("queued", "running"):
                record.update(case, status="stopped", error="Interrupted.")
            raise
        state = await asyncio.to_thread(state_of, record, case)
    if state.report:
        return Report(**state.report)
    assert state.transition
    phases = [phase["id"] for phase in record.setup(case).workflow["phases"]]
    return Paused(case=case, transition=state.transition, phases=phases)


async def _stream(caseload: Caseload, case: str, listen: Listener | None) -> None:
    config: RunnableConfig = {
        "configurable": {"thread_id": thread_id(case)},
        "metadata": {"case": case},
    }
    async with open_saver(caseload.settings) as saver:
        graph = wire(caseload, saver)
        saved = await graph.aget_state(config)
        # A thread that was about to report may be behind a question that has since been asked.
        resumable = saved.next and "report" not in saved.next
        start = None if resumable else Input(case=case)
        async for event in graph.astream(start, config, stream_mode="custom", durability="sync"):
            if listen:
                listen(event)
