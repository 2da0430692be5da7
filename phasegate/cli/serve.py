"""`phasegate serve`: the API, the dashboard and the webhook."""

from typing import Annotated

import typer

PORT = 8470


def serve(
    port: Annotated[int, typer.Option(metavar="N", min=1, max=65535, help="The port.")] = PORT,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Any but loopback needs PHASEGATE_TOKEN.")
    ] = "127.0.0.1",
) -> None:
    """Serve the dashboard, the webhook and the LangGraph API."""
    from phasegate.server import local

    local.serve(host, port, _welcome)


def _welcome(url: str) -> None:
    print(
        f"Dashboard  {url}/\n"
        f"Webhook    {url}/webhook\n"
        f"Studio     https://smith.langchain.com/studio/?baseUrl={url}\n"
        "Press Ctrl-C to stop. Unfinished cases continue at the next start.",
        flush=True,
    )
