"""Keeps the server's runs in step with the case record, which outlives them."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from datetime import datetime, timedelta

from phasegate.cases import tables
from phasegate.cases.case import Case, Status
from phasegate.cases.work import now
from phasegate.errors import PhasegateError
from phasegate.graph.hosting import caseload
from phasegate.server import runs

log = logging.getLogger(__name__)


async def every(seconds: float, work: Callable[[], Awaitable[None]]) -> None:
    while True:
        await _logged(work())
        await asyncio.sleep(seconds)


async def submit_each(cases: Iterable[str]) -> None:
    for case in cases:
        await _logged(runs.submit(case))


async def recover(started: datetime) -> None:
    """Take up the cases that an earlier server left, and then look after them."""
    await _logged(_take_up(started))
    await every(caseload.settings.server.upkeep_seconds, _sweep)


async def _take_up(started: datetime) -> None:
    for case in await asyncio.to_thread(_untouched, started, "running", "queued", "stopped"):
        await _logged(_resubmit(case))
    for case in await asyncio.to_thread(_untouched, started, "paused"):
        await _logged(runs.open_thread(case.id))  # So that its interrupt can still be answered.


async def _sweep() -> None:
    quiet = timedelta(seconds=caseload.settings.server.upkeep_seconds)
    for case in await asyncio.to_thread(_untouched, now() - quiet, "running", "queued"):
        await _logged(_look_after(case))
    await runs.trim(caseload.settings.server.threads_kept)


async def _look_after(case: Case) -> None:
    statuses = [run["status"] for run in await runs.recent(str(case.thread))]
    if set(statuses) & set(runs.ACTIVE):
        return
    if statuses and statuses[0] in ("error", "timeout"):
        why = f"The server's run ended in {statuses[0]}: its log says why."
        await asyncio.to_thread(_claim, case, status="stopped", error=why)
    elif case.status == "queued":
        await _resubmit(case)
    elif statuses:
        await asyncio.to_thread(_claim, case, status="cancelled")  # By a caller of the API.


async def _resubmit(case: Case) -> None:
    active = any(run["status"] in runs.ACTIVE for run in await runs.recent(str(case.thread)))
    if not active and await asyncio.to_thread(_claim, case, status="queued"):
        await runs.submit(case.id)


def _untouched(since: datetime, *statuses: Status) -> list[Case]:
    """The server's own cases, oldest first. Those of the command line have no thread."""
    found = [case for status in statuses for case in caseload.record.cases(status=status)[0][::-1]]
    return [case for case in found if case.thread and case.updated < since]


def _claim(case: Case, **changes: str) -> bool:
    """Change a case unless it has changed, so that of several workers only one acts."""
    runs.check_unclaimed(case.id)
    unchanged = tables.cases.update().filter_by(id=case.id, updated=case.updated)
    with caseload.record.transaction() as connection:
        return bool(connection.execute(unchanged.values(updated=now(), **changes)).rowcount)


async def _logged(work: Awaitable[object]) -> None:
    """One failure must not end the upkeep, and the next pass tries again."""
    try:
        await work
    except PhasegateError as error:
        log.error("%s", error)
    except Exception:
        log.exception("The server's upkeep failed.")
