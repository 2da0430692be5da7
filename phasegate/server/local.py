"""The LangGraph server on one machine, as `phasegate serve` starts it."""

import logging
import os
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, chdir
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from phasegate.errors import PhasegateError

GRAPHS = ("investigation", "guide")
CONFIG: dict[str, Any] = {
    "graphs": {name: f"phasegate.graph.served:{name}" for name in GRAPHS},
    "checkpointer": {"path": "phasegate.graph.served.checkpointer"},
    "http": {
        "app": "phasegate.server.app:app",
        "disable_webhooks": True,
        "disable_mcp": True,
        "disable_a2a": True,
        "disable_ui": True,
    },
    "webhooks": {"url": {"allowed_domains": ["no-webhooks.invalid"]}},
}
"""What langgraph.json says, which an installed package does not have."""
NO_CALLS_HOME = {"LANGGRAPH_NO_VERSION_CHECK": "true", "LANGSMITH_CONTROL_PLANE_API_KEY": ""}


def serve(host: str, port: int, on_ready: Callable[[str], None]) -> None:
    """Run until interrupted. `on_ready` gets the dashboard's address."""
    if not all(map(find_spec, ("langgraph_api", "fastapi", "prometheus_client"))):
        raise PhasegateError(
            'The server needs an extra: run `pip install ".[server]"` in Phasegate\'s checkout.'
        )
    from phasegate.graph.hosting import caseload
    from phasegate.server.access import check_exposure

    check_exposure(host, caseload.settings)
    _check_free(host, port)
    url = os.environ["LANGGRAPH_API_URL"] = f"http://{host}:{port}"
    os.environ.setdefault("LOG_LEVEL", "ERROR")
    os.environ.setdefault("LOG_COLOR", "false")

    from langgraph_api.cli import run_server

    logging.getLogger().setLevel(logging.ERROR)  # That import set it to INFO.

    from phasegate.server.app import DEVELOPMENT_FILES, app, lifespan, occupy_home
    from phasegate.server.runs import restore_conversations

    occupy_home()  # Before the other server's files are touched.
    # The server keeps its files wherever it starts and stops, and our relative paths mean here.
    here, private = Path.cwd(), caseload.settings.folder("server")

    @asynccontextmanager
    async def back_at_work(app: Any) -> AsyncIterator[None]:
        for loaded in DEVELOPMENT_FILES.iterdir():
            loaded.unlink()  # After a crash it would bring back threads that were deleted since.
        with chdir(here):
            async with lifespan(app):
                await restore_conversations()
                on_ready(url)
                yield

    app.router.lifespan_context = back_at_work
    os.chdir(private)
    run_server(
        host,
        port,
        n_jobs_per_worker=caseload.settings.server.jobs,
        env=NO_CALLS_HOME,
        server_level=os.environ["LOG_LEVEL"],
        disable_persistence=True,  # Threads are saved at the stop, not all again each ten seconds.
        allow_blocking=True,  # The detector is for development, and slows every call.
        timeout_graceful_shutdown=5,
        **CONFIG,
    )


def _check_free(host: str, port: int) -> None:
    """The server would move to another port, where no webhook would find it."""
    try:
        socket.create_server((host, port)).close()
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (")[0]
        raise PhasegateError(
            f"Cannot listen on {host}:{port} ({cause}): choose another --port, or an IPv4 --host."
        ) from None
