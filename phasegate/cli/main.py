"""The `phasegate` command."""

import typer

from phasegate.cli import logs, scan, stats

app = typer.Typer(no_args_is_help=True)
app.command()(logs.logs)
app.command()(scan.scan)
app.command()(logs.query)
app.command()(stats.stats)


def main() -> None:
    app()
