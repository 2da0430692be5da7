"""What was read from logs, and a query's rows, on a terminal."""

import json
import os
from collections import defaultdict
from pathlib import Path
from typing import Any

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from phasegate.cases.evidence import LogFile, Source
from phasegate.reports.text import count, moment, plain

MOST_FILES = 60
"""More are summed up by their sources. `--json` lists them all."""


def show_reading(files: list[LogFile], sources: list[Source], here: Path, console: Console) -> None:
    rows = [
        [f.format, f"{f.records:,}", moment(f.first), moment(f.last), _name(f, here)]
        for f in files[:MOST_FILES]
    ]
    _table(["format", "records", "first", "last", "file"], rows, console)
    if len(files) > MOST_FILES:
        console.print(f"and {count(len(files) - MOST_FILES, 'more file')}", style="dim")
    console.print()
    for source in sources:
        span = f", {moment(source.first)} to {moment(source.last)}" if source.first else ""
        line = f"{source.name}: {count(source.events, 'event')} in {count(source.files, 'file')}"
        _say(line + span, "bold", console)
    if not sources:
        _say("No event lies in that period.", "yellow", console)
    if duplicates := sum(file.duplicates for file in files):
        _say(f"{count(duplicates, 'duplicate')} collapsed.", "", console)
    noted = defaultdict(list)
    for file in files:
        for note in file.notes:
            noted[note].append(_name(file, here))
    for note, names in noted.items():
        others = f" and {count(len(names) - 1, 'other')}" if names[1:] else ""
        _say(f"{names[0]}{others}: {note}", "yellow", console)
    show_unread(files, here, console)


def show_unread(files: list[LogFile], here: Path, console: Console) -> None:
    for file in files:
        if file.error:
            extent = "was only partly read" if file.records else "was not read"
            _say(f"{_name(file, here)} {extent}: {file.error}.", "red", console)


def show_page(rows: list[dict[str, Any]], offset: int, total: int, console: Console) -> None:
    """A table if that fits, or else each row as a block, so that no value is cut."""
    names = list(rows[0]) if rows else []
    cells = [[_cell(value) for value in row.values()] for row in rows]
    if rows and sum(width + 2 for width in _widths([names, *cells])) <= console.width:
        _table(names, cells, console)
    elif rows:
        margin = max(map(len, names)) + 2
        for row in cells:
            for name, cell in zip(names, row, strict=True):
                if cell:
                    line = Text.assemble((plain(name).ljust(margin), "bold"), plain(cell))
                    console.print(line, soft_wrap=True)
            console.print()
    if len(rows) == total:
        _say(count(total, "row"), "dim", console)
    else:
        shown = f"Rows {offset + 1:,} to {offset + len(rows):,}" if rows else "None"
        _say(f"{shown} of {total:,}: use --offset and --limit for others.", "dim", console)


def _cell(value: Any) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    return json.dumps(value, ensure_ascii=False)


def _name(file: LogFile, here: Path) -> str:
    return file.path.removeprefix(f"{here}{os.sep}")


def _widths(rows: list[list[str]]) -> list[int]:
    return [max(cell_len(plain(cell)) for cell in column) for column in zip(*rows, strict=True)]


def _table(names: list[str], rows: list[list[str]], console: Console) -> None:
    """Plain columns, since a Rich table would fold paths and ids that people copy."""
    widths = _widths([names, *rows])
    for place, row in enumerate([names, *rows]):
        cells = zip(map(plain, row), widths, strict=True)
        line = "".join(cell + " " * (width + 2 - cell_len(cell)) for cell, width in cells)
        _say(line.rstrip(), "" if place else "bold", console)


def _say(text: str, style: str, console: Console) -> None:
    console.print(Text(plain(text), style), soft_wrap=True)
