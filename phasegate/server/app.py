"""What Phasegate adds to a LangGraph server: the guard, the dashboard and the webhooks."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

from fastapi import FastAPI
from starlette.middleware import Middleware
from starlette.middleware.body_limit import RequestBodyLimitMiddleware

from phasegate.graph.hosting import caseload
from phasegate.server import runs
from phasegate.server.access import Guard, check_exposure
from phasegate.server.dashboard.routes import routes

DEVELOPMENT_FILES = Path(".langgraph_api")

settings = caseload.settings
check_exposure(urlsplit(os.environ.get("LANGGRAPH_API_URL", "")).hostname, settings)


@asynccontextmanager
async def lifespan(app: FastAPI) -> AsyncIterator[None]:
    await asyncio.to_thread(_prepare)
    async with runs.attached(app):
        yield


def _prepare() -> None:
    caseload.record  # noqa: B018 - a database that cannot be used should stop the start
    with suppress(FileNotFoundError):
        DEVELOPMENT_FILES.chmod(0o700)  # `langgraph dev` keeps its threads there, reports included.


# Aegra takes no plain Starlette app.
app = FastAPI(
    title="Phasegate",
    routes=[*routes],
    lifespan=lifespan,
    openapi_url=None,
    middleware=[
        Middleware(Guard, settings),
        Middleware(RequestBodyLimitMiddleware, round(settings.server.request_megabytes * 10**6)),
    ],
)
