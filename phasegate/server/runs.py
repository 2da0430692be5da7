"""Having the server run a stored case. The queue and the workers are the server's own."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress

import httpx
from langgraph_sdk.client import LangGraphClient
from langgraph_sdk.errors import ConflictError, NotFoundError
from langgraph_sdk.schema import Run
from starlette.types import ASGIApp

from phasegate.cases.case import thread_id
from phasegate.cases.state import Input
from phasegate.checkpoints.savers import open_saver
from phasegate.errors import PhasegateError
from phasegate.graph.hosting import caseload as caseload
from phasegate.graph.run import lock_file, locked
from phasegate.server.access import IN_PROCESS

GRAPH = "investigation"
ACTIVE = ("pending", "running")
HANDOVER_SECONDS = 3
OURS = {"opened_by": "phasegate"}
"""Marks the threads that we made, as opposed to a caller's own."""

_server: LangGraphClient


@asynccontextmanager
async def attached(app: ASGIApp) -> AsyncIterator[None]:
    """Reach the API that `app` has become part of, without going through the network."""
    global _server
    transport = httpx.ASGITransport(app, raise_app_exceptions=False, root_path=IN_PROCESS)
    async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as http:
        _server = LangGraphClient(http)
        yield


async def submit(case: str) -> None:
    """Queue a run that takes the case on from where its record stands, unless one is under way."""
    await asyncio.to_thread(check_unclaimed, case)
    thread = await open_thread(case)
    with _reported("run", case):
        if await _falls_idle(thread):
            await _server.runs.create(
                thread,
                GRAPH,
                input=Input(case=case).model_dump(),
                metadata={"case": case},
                stream_mode="custom",
                durability="sync",
            )


async def cancel(case: str) -> None:
    """Stop a case. It keeps its steps, and can be resumed."""
    await _halt(case)
    await asyncio.to_thread(_mark_cancelled, case)


async def forget(case: str) -> None:
    """Drop the server's thread, with its runs and checkpoints."""
    thread = await _halt(case)
    with _reported("forget", case), suppress(NotFoundError):
        await _server.threads.delete(thread)


async def open_thread(case: str) -> str:
    """The case's thread, made again if the server has lost it."""
    thread = await _thread(case)
    await asyncio.to_thread(caseload.record.update, case, thread=thread)
    with _reported("run", case):
        await _server.threads.create(
            thread_id=thread, graph_id=GRAPH, metadata={"case": case} | OURS, if_exists="do_nothing"
        )
    return thread


async def trim(kept: int) -> None:
    """Drop our own idle threads, but for the latest. Their cases' records hold all they did."""
    while surplus := await _server.threads.search(
        metadata=OURS,
        status="idle",
        sort_by="updated_at",
        sort_order="desc",
        offset=kept,
        limit=100,
    ):
        for thread in surplus:
            with suppress(NotFoundError):  # Another worker has dropped it.
                await _server.threads.delete(thread["thread_id"])


async def restore_conversations() -> None:
    """List the guide's threads again. After a crash only their checkpoints are left."""
    async with open_saver(caseload.settings) as saver:
        first = [
            saved async for saved in saver.alist(None, filter={"graph_id": "guide", "step": -1})
        ]
    for saved in first:
        await _server.threads.create(
            thread_id=saved.config["configurable"]["thread_id"],
            graph_id="guide",
            metadata={"about": saved.metadata.get("about")},
            if_exists="do_nothing",
        )


async def recent(thread: str) -> list[Run]:
    """The thread's latest runs, newest first."""
    try:
        return await _server.runs.list(thread)
    except NotFoundError:
        return []


async def _thread(case: str) -> str:
    return (await asyncio.to_thread(caseload.record.case, case)).thread or thread_id(case)


async def _falls_idle(thread: str) -> bool:
    """A run may be just ending, having recorded the pause or report that is being answered.

    Aegra would start a second run beside it, so we wait rather than ask the server to enqueue.
    """
    for _ in range(HANDOVER_SECONDS * 10):
        statuses = {run["status"] for run in await recent(thread)}
        if "running" not in statuses or "pending" in statuses:
            return "pending" not in statuses
        await asyncio.sleep(0.1)
    return False


async def _halt(case: str) -> str:
    await asyncio.to_thread(check_unclaimed, case)
    thread = await _thread(case)
    with _reported("stop", case):
        for run in await recent(thread):
            if run["status"] in ACTIVE:
                with suppress(NotFoundError, ConflictError):  # It has just ended.
                    await _server.runs.cancel(thread, run["run_id"], wait=True)
    caseload.release(case)
    return thread


def check_unclaimed(case: str) -> None:
    """Refuse a case that a command line on this machine is running."""
    if lock_file(caseload.settings, case).exists():
        with locked(caseload.settings, case):
            pass


def _mark_cancelled(case: str) -> None:
    if caseload.record.case(case).status != "finished":
        caseload.record.update(case, status="cancelled")


@contextmanager
def _reported(action: str, case: str) -> Iterator[None]:
    try:
        yield
    except httpx.HTTPError as error:
        raise PhasegateError(f"The server could not {action} case {case}: {error}.") from error
