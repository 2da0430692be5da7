"""`phasegate scan`: detection rules and indicators alone, with no investigation."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from phasegate.cli.logs import Json, Logs, Since, Until, Year, Zone, reading_settings
from phasegate.errors import PhasegateError

if TYPE_CHECKING:
    from phasegate.evidence.sigma.model import Match, Skipped

LEVELS = {
    "critical": "bold red",
    "high": "red",
    "medium": "yellow",
    "low": "",
    "informational": "dim",
}
SKIPPED_SHOWN = 20


def scan(
    logs: Logs,
    rules: Annotated[
        list[Path] | None, typer.Option(metavar="DIR", help="Sigma rules to add: a folder or file.")
    ] = None,
    indicators: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Addresses, domains and hashes.")
    ] = None,
    builtin: Annotated[bool, typer.Option(help="Run the built-in rules too.")] = True,
    since: Since = None,
    until: Until = None,
    year: Year = None,
    zone: Zone = None,
    as_json: Json = False,
) -> None:
    """Run Sigma rules and indicator lists over logs. A match is a lead, not a verdict."""
    from rich.console import Console

    from phasegate.evidence.bounds import read_bound
    from phasegate.evidence.indicators import load_indicators
    from phasegate.evidence.sigma.rules import load_rules
    from phasegate.evidence.store import open_logs
    from phasegate.reports.reading import show_unread

    settings = reading_settings(year, zone)
    start, end = read_bound("--since", since), read_bound("--until", until)
    lists = load_indicators([*(indicators or []), *settings.indicators])
    ruleset = load_rules(rules or [], settings, builtin=builtin)
    skipped = [*ruleset.skipped, *lists.skipped]
    if not (ruleset.rules or lists.listed or skipped):
        raise PhasegateError("There is nothing to scan with: add --rules or --indicators.")
    with open_logs(logs, settings, since=start, until=end) as store:
        show_unread(store.files, Path.cwd(), Console(stderr=True))
        found = [*ruleset.scan(store, innocent=False), *lists.scan(store)]
        events = sum(source.events for source in store.sources)
    matches = sorted(
        found,
        key=lambda match: ([*LEVELS].index(match.rule.level), match.rule.title, match.rule.id),
    )
    if as_json:
        document = {
            "rules": [_entry(match) for match in matches],
            "skipped": [vars(each) for each in skipped],
            "loaded": len(ruleset.rules),
            "indicators": len(lists.listed),
            "events": events,
        }
        typer.echo(json.dumps(document, indent=2))
    else:
        _show(matches, skipped, len(ruleset.rules), len(lists.listed), events)


def _entry(match: "Match") -> dict[str, object]:
    rule = match.rule
    return {
        "id": rule.id,
        "title": rule.title,
        "level": rule.level,
        "matches": len(match.events),
        "techniques": rule.techniques,
        "path": rule.path,
        "events": match.events,
    }


def _show(
    matches: "list[Match]", skipped: "list[Skipped]", rules: int, indicators: int, events: int
) -> None:
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    from phasegate.reports.text import count, plain

    console = Console(markup=False, emoji=False, highlight=False)
    table = Table(
        Column("Level", no_wrap=True),
        Column("Events", justify="right", no_wrap=True),
        Column("Rule", overflow="fold"),
        Column("First event", no_wrap=True),
        box=None,
        pad_edge=False,
    )
    for match in matches:
        level = Text(match.rule.level, LEVELS[match.rule.level])
        table.add_row(
            level, f"{len(match.events):,}", Text(plain(match.rule.title)), match.events[0]
        )
    if matches:
        console.print(table, "")
    tried = count(rules, "rule") + f" and {count(indicators, 'indicator')}" * bool(indicators)
    console.print(f"{len(matches):,} of {tried} matched in {count(events, 'event')}.")
    if matches:
        example = f"SELECT raw FROM events WHERE id = '{matches[0].events[0]}'"
        console.print(f'To read one: phasegate query "{example}" LOGS', soft_wrap=True)
    for each in skipped[:SKIPPED_SHOWN]:
        console.print(plain(f"Skipped {each.path}: {each.reason}"), soft_wrap=True)
    if len(skipped) > SKIPPED_SHOWN:
        console.print(f"{len(skipped) - SKIPPED_SHOWN:,} more were skipped: --json lists them all.")
