"""What Phasegate adds to a LangGraph server: the guard, the dashboard and the webhooks."""

import asyncio
import gc
import os
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import anyio
from fastapi import FastAPI
from starlette.middleware import Middleware

from phasegate.cases.work import now
from phasegate.errors import PhasegateError
from phasegate.graph.hosting import caseload
from phasegate.graph.run import server_lock, take
from phasegate.server import runs, upkeep, webhook
from phasegate.server.access import Guard, SizeLimit, check_exposure
from phasegate.server.dashboard.routes import routes
from phasegate.server.notify import Notifier

DEVELOPMENT_FILES = Path(".langgraph_api")
STARTED = now()
THREADS = 40
"""More than the usual jobs, so that cases reading large logs do not hold up every request."""

settings = caseload.settings
check_exposure(urlsplit(os.environ.get("LANGGRAPH_API_URL", "")).hostname, settings)
record = caseload.record  # A database that cannot be used should stop the start.
notifier = Notifier(settings, record) if settings.notify_url else None
presence = server_lock(settings)


def occupy_home() -> None:
    """A second server would take the first one's running cases for abandoned, and run them too."""
    # Workers on Postgres share one queue, so they may share a home.
    if not take(presence, runs.HANDOVER_SECONDS) and not settings.database_url:
        raise PhasegateError(
            f"Another server is using {settings.home}: stop it, or set another PHASEGATE_HOME."
        )


@asynccontextmanager
async def lifespan(app: FastAPI) -> AsyncIterator[None]:
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(THREADS))
    await asyncio.to_thread(occupy_home)
    await asyncio.to_thread(_keep_private)
    # By default a quarter of a busy server's time goes on searching its libraries for garbage.
    gc.freeze()
    gc.set_threshold(20_000, 10, 10)
    async with runs.attached(app), anyio.create_task_group() as chores:
        chores.start_soon(upkeep.recover, STARTED)
        if notifier:
            chores.start_soon(upkeep.every, 1, notifier.send_owed)
        yield
        chores.cancel_scope.cancel()


def _keep_private() -> None:
    with suppress(FileNotFoundError):
        DEVELOPMENT_FILES.chmod(0o700)  # `langgraph dev` keeps its threads there, reports included.


# Aegra takes no plain Starlette app.
app = FastAPI(
    title="Phasegate",
    routes=[webhook.route, *routes],
    lifespan=lifespan,
    openapi_url=None,
    middleware=[Middleware(Guard, settings), Middleware(SizeLimit, settings)],
)
