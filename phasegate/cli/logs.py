"""`phasegate logs` and `phasegate query`, and the options of every command that reads logs."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from phasegate.evidence.bounds import read_bound

if TYPE_CHECKING:
    from phasegate.evidence.store import EventStore
    from phasegate.settings import Settings

Logs = Annotated[list[str], typer.Argument(metavar="LOGS...", help="Files, folders or archives.")]
Since = Annotated[
    str | None, typer.Option(metavar="TIME", help="Leave out earlier events (ISO 8601; UTC).")
]
Until = Annotated[
    str | None, typer.Option(metavar="TIME", help="Leave out later events (ISO 8601; UTC).")
]
Year = Annotated[
    int | None, typer.Option(min=1970, max=2199, help="The year in which logs that give none end.")
]
Near = Annotated[
    str | None, typer.Option(metavar="DATE", help="A date near to logs that give no year.")
]
Zone = Annotated[
    str | None, typer.Option(help="The zone of logs that give none, such as Europe/Paris.")
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]


def reading_settings(year: int | None, zone: str | None) -> "Settings":
    from phasegate.settings import load_settings

    return load_settings().assuming(year, zone)


def _open(
    logs: list[str], since: Since, until: Until, year: Year, zone: Zone, near: Near = None
) -> "EventStore":
    from phasegate.evidence.store import open_logs

    return open_logs(
        logs,
        reading_settings(year, zone),
        since=read_bound("--since", since),
        until=read_bound("--until", until),
        year=read_bound("--near", near),
    )


def logs(
    logs: Logs,
    since: Since = None,
    until: Until = None,
    year: Year = None,
    zone: Zone = None,
    as_json: Json = False,
) -> None:
    """Say what can be read from logs: formats, records, times, and what was assumed."""
    with _open(logs, since, until, year, zone) as store:
        files, sources = store.files, store.sources
    if as_json:
        document = {
            "files": [file.model_dump(mode="json") for file in files],
            "sources": [source.model_dump(mode="json") for source in sources],
        }
        typer.echo(json.dumps(document, indent=2))
        return
    from rich.console import Console

    from phasegate.reports.reading import show_reading

    show_reading(files, sources, Path.cwd(), Console())


def query(
    sql: Annotated[str, typer.Argument(metavar="SQL", help="One SELECT over the view `events`.")],
    logs: Logs,
    since: Since = None,
    until: Until = None,
    year: Year = None,
    zone: Zone = None,
    near: Near = None,
    limit: Annotated[int, typer.Option(min=0, help="The most rows to show.")] = 200,
    offset: Annotated[int, typer.Option(min=0, help="Rows to skip first.")] = 0,
    as_json: Json = False,
) -> None:
    """Run a read-only SQL query on logs, such as one that a report cites. Secrets are masked."""
    from rich.console import Console

    from phasegate.evidence import sandbox
    from phasegate.evidence.render.secrets import mask_value
    from phasegate.reports.reading import show_page, show_unread

    with _open(logs, since, until, year, zone, near) as store:
        show_unread(store.files, Path.cwd(), Console(stderr=True))
        page = sandbox.run(store, sql, limit, offset)
    names = [
        f"{name}_{place}" if name in page.columns[:place] else name
        for place, name in enumerate(page.columns)
    ]
    rows = [
        {name: mask_value(value, name) for name, value in zip(names, row, strict=True)}
        for row in page.rows
    ]
    if as_json:
        typer.echo(json.dumps({"columns": names, "rows": rows, "total": page.total}, indent=2))
    else:
        show_page(rows, offset, page.total, Console())
