"""One page of a query's answer, as the text that an Expert reads."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import orjson

from phasegate.cases.evidence import Query, short_id
from phasegate.evidence.render.events import event_line, load_rows, render
from phasegate.evidence.render.secrets import mask, mask_value
from phasegate.evidence.render.summary import one_line, short_blobs
from phasegate.evidence.store import EventStore

ROWS = 12
CHARACTERS = 3200
"""About 800 tokens."""
LINE = 240


class Line(NamedTuple):
    text: str
    event: str | None = None


def fetch(store: EventStore, sql: str, offset: int) -> tuple[list[dict[str, Any]], int]:
    """A page of rows of our own SQL, and how many there are in all."""
    rows = store.rows(f"SELECT * FROM ({sql}) LIMIT {ROWS + 1} OFFSET {offset}")
    if len(rows) <= ROWS and (rows or not offset):
        return rows, offset + len(rows)
    return rows[:ROWS], store.rows(f"SELECT count(*) AS total FROM ({sql})")[0]["total"]


def event_lines(store: EventStore, notes: Mapping[str, str], width: int = LINE) -> list[Line]:
    """A line for each event id, ending in its note."""
    events = (render(row, width) for row in load_rows(store, notes))
    return [Line(event_line(event) + notes[event.id], event.id) for event in events]


def table_lines(store: EventStore, rows: Sequence[Mapping[str, Any]]) -> list[Line]:
    """Rows of any shape. Only one that holds a real event's id starts with square brackets."""
    ids = (v for row in rows for v in row.values() if isinstance(v, str) and v.isalnum())
    real = {row["id"] for row in load_rows(store, ids)}
    lines = []
    for row in rows:
        event = next((v for v in row.values() if isinstance(v, str) and v in real), None)
        cells = {n: v for n, v in row.items() if v is not None and v != event}
        width = max(60, CHARACTERS // min(len(rows), 5) // max(len(cells), 1))
        text = " ".join(f"{one_line(n, 40)}={cell(v, width)}" for n, v in cells.items())
        lines.append(Line(f"{f'[{event}]' if event else '-'} {one_line(text, CHARACTERS)}", event))
    return lines


def cell(value: Any, width: int) -> str:
    masked = mask_value(value)
    text = orjson.dumps(masked, default=str).decode() if isinstance(masked, dict | list) else masked
    return one_line(short_blobs(str(text)), width)


def page(purpose: str, sql: str, lines: Sequence[Line], total: int, offset: int = 0) -> Query:
    """As many of the lines as fit, under a heading that says how many rows there are."""
    shown: list[Line] = []
    for line in lines:
        if shown and sum(len(kept.text) for kept in [*shown, line]) > CHARACTERS:
            break
        shown.append(line)
    end = offset + len(shown)
    if len(shown) == total:
        heading = f"{total} row{'s' * (total != 1)}."
    elif not shown:
        heading = f"{total} rows in all, and none from offset {offset}."
    else:
        heading = f"Rows {offset + 1}-{end} of {total}." + f" Next: offset={end}." * (end < total)
    return Query(
        id=short_id("q", sql, offset),
        purpose=one_line(mask(purpose), 200),
        sql=sql,
        total=total,
        events=list(dict.fromkeys(line.event for line in shown if line.event)),
        result="\n".join([heading, *(line.text for line in shown)]),
    )
