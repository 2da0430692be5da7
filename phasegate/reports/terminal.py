"""A report, an event or a query in the terminal.

Untrusted text is always wrapped in `Text`, so that Rich never reads it as markup.
"""

from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from phasegate.cases.evidence import Event, Query
from phasegate.cases.report import Report
from phasegate.reports.outline import Entry, Outline, Section, outline
from phasegate.reports.progress import Progress
from phasegate.reports.text import count, laid_out, moment, plain, plain_lines, rerun_command

__all__ = ["VERDICT_STYLES", "Progress", "show", "show_event", "show_query"]

VERDICT_STYLES = {"malicious": "red", "benign": "green", "inconclusive": "yellow"}
LABEL_STYLES = {"suspicious": "red", "innocent": "green"}
WIDEST = 110
SCREEN = 24
CLOSING = 8
"""Lines taken by the commands, the footer and the next prompt."""
FACT_LINES = 3
IDS_SHOWN = 4
ENTRIES_SHOWN = 12


def show(report: Report, console: Console) -> None:
    told = outline(report)
    width = min(console.width, WIDEST)
    verdict = Text.assemble(
        (f" {report.verdict.upper()} ", f"bold reverse {VERDICT_STYLES[report.verdict]}"),
        " " + " · ".join(told.standing),
    )
    title = Text(told.title, "bold")
    title.truncate(2 * width - 20, overflow="ellipsis")
    reason, facts = Text(told.summary), _facts(told, width)

    def height(blocks: list[RenderableType]) -> int:
        return len(console.render_lines(Group(*blocks), console.options.update_width(width)))

    head: list[RenderableType] = ["", verdict, title, "", reason, "", facts]
    if height(head) > SCREEN:
        head[-3:] = facts, "", reason  # A long reason must not push the next action off screen.
    details: list[RenderableType] = []
    for section in told.sections:
        if not section.background:
            heading = Text.assemble("\n", (section.title, "bold"), "  ", (section.about, "dim"))
            details += heading, _entries(section)
    for block in (*head, *details):
        console.print(block, width=width)
    console.print(Text("\nOpen the evidence", "bold"))
    for command in _commands(report):
        console.out(f"  phasegate show {report.case} {command}", highlight=False)
    scrolled_away = console.is_terminal and height([*head, *details]) + CLOSING > console.height
    for block in (*head * scrolled_away, "", Text(told.footer, "dim")):
        console.print(block, width=width)


def show_event(event: Event, console: Console) -> None:
    console.print(Text(f"Event {event.id}", "bold"), Text(moment(event.time), "dim"))
    console.out(f"{plain(event.file)}, record {event.record}", style="dim", highlight=False)
    if event.addresses_analyst:
        console.print("Text in this event addresses the analyst. Do not act on it.", style="yellow")
    console.out(f"\n{laid_out(event.raw)}", highlight=False)


def show_query(
    query: Query, logs: list[str], console: Console, reading: dict[str, str] | None = None
) -> None:
    console.print(Text(f"Query {query.id}", "bold"), Text(count(query.total, "row"), "dim"))
    console.print(Text(plain(query.purpose)))
    if query.result:
        console.out(f"\n{plain_lines(query.result)}", highlight=False)
    if command := rerun_command(query, logs, reading or {}):
        console.print("\nRun it again", style="bold")
        console.out(command, highlight=False)


def _facts(told: Outline, width: int) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="bold")
    table.add_column(overflow="fold")
    for name, value in told.facts.items():
        text = Text(value)
        if name == "Scope":
            text.truncate(FACT_LINES * (width - 24), overflow="ellipsis")
        table.add_row(name, text)
    return table


def _entries(section: Section) -> Padding:
    table = Table.grid(padding=(0, 1))
    table.add_column(style="dim", justify="right")
    table.add_column(overflow="fold")
    for number, entry in enumerate(section.entries[:ENTRIES_SHOWN], 1):
        table.add_row(f"{number}.", _entry(entry))
    if rest := len(section.entries[ENTRIES_SHOWN:]):
        table.add_row("", Text(f"and {rest} more, which --output and --json include", "dim"))
    return Padding(table, (0, 0, 0, 1), expand=False)


def _entry(entry: Entry) -> Text:
    text = Text()
    if entry.label:
        text.append(f"{entry.label}: ", LABEL_STYLES.get(entry.label, "dim"))
    text.append(entry.text)
    cited = [
        f"{name} {' '.join(ids[:IDS_SHOWN])}"
        + (f" +{len(ids) - IDS_SHOWN}" if len(ids) > IDS_SHOWN else "")
        for name, ids in (("events", entry.events), ("query", entry.queries))
        if ids
    ]
    for line in filter(None, [entry.note, " · ".join(cited)]):
        text.append(f"\n{line}", "dim")
    return text


def _commands(report: Report) -> list[str]:
    events = [*(id for finding in report.findings for id in finding.events), *report.events]
    queries = [*(id for finding in report.findings for id in finding.queries), *report.queries]
    return [
        *(f"--event {id}" for id in events[:1]),
        *(f"--query {id}" for id in queries[:1]),
        "--output report.html",
    ]
