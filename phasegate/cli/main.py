"""The `phasegate` command."""

import gc
import io
import sys

import typer
from dotenv import load_dotenv

from phasegate.cli import (
    cases,
    evaluate,
    export,
    guide,
    investigate,
    logs,
    scan,
    serve,
    stats,
    workflow,
)
from phasegate.errors import PhasegateError

app = typer.Typer(
    help="Investigate a security alert against raw logs.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
app.command()(investigate.investigate)
app.command()(investigate.resume)
app.command()(investigate.ask)
app.command()(investigate.fork)
app.command()(cases.show)
app.command("list")(cases.list_cases)
app.command()(cases.delete)
app.command()(stats.stats)
app.command()(serve.serve)
app.command()(export.export)
app.command()(logs.logs)
app.command()(scan.scan)
app.command()(logs.query)
app.command("eval")(evaluate.evaluate)
app.command()(guide.guide)
app.command()(workflow.workflow)


def main() -> None:
    gc.set_threshold(100_000)  # Imports make many objects and no garbage.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Logs hold any script; a pipe may not.
    load_dotenv(".env", encoding="utf-8-sig")
    try:
        app()
    except (PhasegateError, OSError) as error:
        from phasegate.reports.text import plain

        print(plain(str(error)), file=sys.stderr)
        sys.exit(1)
