"""The commands that only open the record: `show`, `list` and `delete`."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from phasegate.cli.logs import Json
from phasegate.errors import PhasegateError

if TYPE_CHECKING:
    from phasegate.cases.record import Record
    from phasegate.cases.report import Report

CaseId = Annotated[str, typer.Argument(metavar="CASE", help="An id from `phasegate list`.")]
Output = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Also write the report: .html, .md or .json.")
]


def open_record() -> "Record":
    from phasegate.cases.record import Record
    from phasegate.settings import load_settings

    return Record(load_settings())


def deliver(reports: list["Report"], output: Path | None, as_json: bool) -> None:
    from phasegate.reports import files

    if as_json:
        print(files.document(reports), end="")
    else:
        from rich.console import Console

        from phasegate.reports import terminal

        for report in reports:
            terminal.show(report, Console(highlight=False))
    if output:
        files.write(reports, output)
        print(f"Wrote {output}", file=sys.stderr)


def show(
    case: CaseId,
    event: Annotated[str | None, typer.Option(metavar="ID", help="Open one raw event.")] = None,
    query: Annotated[str | None, typer.Option(metavar="ID", help="Open one query.")] = None,
    output: Output = None,
    as_json: Json = False,
) -> None:
    """Show a case's report, or one of its events or queries. The logs are not needed."""
    record = open_record()
    status = record.case(case).status
    if event or query:
        _show_evidence(record, case, event, query, as_json)
    elif report := record.report(case):
        if status != "finished":
            print(f"A later question is open: `phasegate resume {case}`.", file=sys.stderr)
        deliver([report], output, as_json)
    else:
        raise PhasegateError(
            f"Case {case} is {status}, with no report yet: `phasegate resume {case}` goes on."
        )


def _show_evidence(
    record: "Record", case: str, event: str | None, query: str | None, as_json: bool
) -> None:
    from rich.console import Console

    from phasegate.cases.evidence import Event
    from phasegate.reports import terminal

    id = event or query or ""
    found = (record.events if event else record.queries)(case, [id]).get(id)
    if found is None:
        raise PhasegateError(f"Case {case} has no {'event' if event else 'query'} {id!r}.")
    if as_json:
        print(json.dumps(found.model_dump(mode="json"), indent=2))
    elif isinstance(found, Event):
        terminal.show_event(found, Console(highlight=False))
    else:
        report = record.report(case)
        logs, reading = record.setup(case).logs, report.reading if report else None
        terminal.show_query(found, logs, Console(highlight=False), reading)


def list_cases(
    search: Annotated[str | None, typer.Option(metavar="TEXT", help="In the id or title.")] = None,
    verdict: Annotated[str | None, typer.Option(help="Only this verdict.")] = None,
    limit: Annotated[int, typer.Option(min=1, help="How many to show.")] = 50,
    as_json: Json = False,
) -> None:
    """List the stored cases, newest first."""
    from phasegate.reports.text import plain

    cases, total = open_record().cases(text=search, verdict=verdict, limit=limit)
    if as_json:
        listed = [case.model_dump(mode="json") for case in cases]
        print(json.dumps({"cases": listed, "total": total}, indent=2))
        return
    if not cases:
        print("No case matches." if search or verdict else "No cases yet: `phasegate investigate`.")
        return
    rows = [("CASE", "BEGUN (UTC)", "RESULT", "ALERT")]
    for case in cases:
        result = case.verdict or f"{case.status} in {case.phase}"
        rows.append((case.id, f"{case.created:%F %R}", result, plain(case.title)[:70]))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())
    if total > len(cases):
        print(f"{len(cases)} of {total:,}: --limit shows more.")


def delete(case: CaseId) -> None:
    """Delete a case, with its checkpoints and its copies of events."""
    import asyncio

    from phasegate.graph import deletion
    from phasegate.graph.run import claimed
    from phasegate.settings import load_settings

    settings = load_settings()
    with claimed(settings, case):
        asyncio.run(deletion.delete(settings, open_record(), case))
    print(f"Deleted {case}.")
