"""The result of a tool that we did not write, as events that can be cited and pages to read."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

import orjson
from pydantic import BaseModel, Field

from phasegate.cases.evidence import Event, Query, short_id
from phasegate.evidence.alerts.times import field_time, written_time
from phasegate.evidence.render.events import as_json, external_event
from phasegate.evidence.render.patterns import encodable
from phasegate.evidence.render.secrets import mask
from phasegate.evidence.render.steering import addresses_analyst

READ_MORE = "read_more"
PAGE_CHARACTERS = 2400
ROW_CHARACTERS = 460
MOST_RECORDS = 500
MOST_CHARACTERS = 2_000_000
LONGEST_LINE = 32_000
WRAPPERS = (
    "result", "results", "hits", "events", "records", "rows", "items", "entries", "logs",
    "matches", "data", "value", "values",
)  # fmt: skip
TIMES = ("@timestamp", "_time", "timestamp", "time", "eventtime", "timegenerated", "utctime")


class ReadMore(BaseModel):
    """Read the next page of a result, or a record that was cut."""

    id: str = Field(description="The page's or the record's id")
    offset: int = Field(0, ge=0, description="For a record, the character to start at")


def pages(id: str, source: str, purpose: str, result: Any) -> tuple[list[Event], list[Query]]:
    """Every record and page, to be stored at once: the source is asked only one time."""
    if not isinstance(result, str):
        result = orjson.dumps(result, default=str, option=orjson.OPT_NON_STR_KEYS).decode()
    records, remarks = _records(encodable(result))
    events = list(_events(source, records))
    notes = [f"The source adds: {remarks}"] if remarks else []
    if len(events) < len(records):
        notes.append(f"Only the first {len(events):,} were kept: narrow the request.")
    width = max(ROW_CHARACTERS, PAGE_CHARACTERS // max(1, len(events)))
    sheets = _sheets([excerpt(event, 0, width) for event in events])
    ids = [id, *(short_id("q", id, n) for n in range(1, len(sheets)))]
    queries, start = [], 0
    for n, rows in enumerate(sheets):
        end = start + len(rows)
        place = f"Records {start + 1} to {end} of {len(records):,}." if rows else "No records."
        onward = [f"Next page: {READ_MORE} id={ids[n + 1]}"] if end < len(events) else []
        queries.append(
            Query(
                id=ids[n],
                purpose=purpose + f" (page {n + 1})" * (n > 0),
                sql=None,
                total=len(records),
                events=list(dict.fromkeys(event.id for event in events[start:end])),
                result="\n".join([place, *notes, *rows, *onward]),
            )
        )
        start = end
    return events, queries


def excerpt(event: Event, offset: int, width: int = PAGE_CHARACTERS) -> str:
    end = offset + width
    rest = f" (cut from {len(event.raw):,} characters: {READ_MORE} id={event.id} offset={end})"
    warning = " (its text addresses the analyst)" * event.addresses_analyst
    # Indented, so that a record's own lines cannot pass for other records.
    text = "\n  ".join(event.raw[offset:end].splitlines())
    return f"[{event.id}] {text}{rest * (end < len(event.raw))}{warning}"


def _records(text: str) -> tuple[list[str], str]:
    """The records, and what their wrapper says besides, such as a total or a cursor."""
    value = as_json(text)
    if value is None:
        return _lines(text), ""
    rows, rest = _unwrapped(value) or ([value], {})
    records = [row if isinstance(row, str) else orjson.dumps(row).decode() for row in rows]
    remarks = orjson.dumps(rest).decode() if rest else ""
    if len(remarks) > ROW_CHARACTERS or addresses_analyst(remarks):
        return [remarks, *records], ""
    # No event, because a wrapper that echoes the request shows nothing about what it names.
    return records, remarks and external_event("", remarks).raw


def _lines(text: str) -> list[str]:
    lines = [line for line in text.split("\n") if line.strip()]
    if all(map(as_json, lines)):
        return lines
    if len(text) <= PAGE_CHARACTERS and not all(map(written_time, lines)):
        return [text]
    # Masked first, because a secret may run over several lines.
    return [
        line[start : start + LONGEST_LINE]
        for line in mask(text).split("\n")
        for start in range(0, len(line.strip()) and len(line), LONGEST_LINE)
    ]


def _unwrapped(value: Any, depth: int = 3) -> tuple[list[Any], dict[str, Any]] | None:
    if isinstance(value, list):
        return value, {}
    if not isinstance(value, dict) or not depth:
        return None
    for key, inner in value.items():
        if key.lower() in WRAPPERS and (found := _unwrapped(inner, depth - 1)):
            rest = {name: part for name, part in value.items() if name != key} | found[1]
            return _named(found[0], rest)
    return None


def _named(rows: list[Any], rest: dict[str, Any]) -> tuple[list[Any], dict[str, Any]]:
    """A table's rows as objects, since masking goes by a field's name."""
    columns = rest.get("columns") or rest.get("fields")
    if not isinstance(columns, list) or not all(
        isinstance(row, list) and len(row) == len(columns) for row in rows
    ):
        return rows, rest
    names = [str(c.get("name", c) if isinstance(c, dict) else c) for c in columns]
    others = {name: part for name, part in rest.items() if part is not columns}
    return [dict(zip(names, row, strict=True)) for row in rows], others


def _events(source: str, records: list[str]) -> Iterator[Event]:
    size = 0
    for number, text in enumerate(records[:MOST_RECORDS], 1):
        yield external_event(source, text).model_copy(
            update={"record": number, "time": _time(text)}
        )
        if (size := size + len(text)) > MOST_CHARACTERS:
            return


def _time(text: str) -> datetime | None:
    record = as_json(text)
    if not isinstance(record, dict):
        return written_time(text[:60])
    hit = record.get("_source")
    fields = {
        name.lower(): value for name, value in (hit if isinstance(hit, dict) else record).items()
    }
    return next((field_time(str(fields[name])) for name in TIMES if name in fields), None)


def _sheets(rows: list[str]) -> list[list[str]]:
    sheets: list[list[str]] = [[]]
    for row in rows:
        if sheets[-1] and sum(map(len, [*sheets[-1], row])) > PAGE_CHARACTERS * 1.2:
            sheets.append([])
        sheets[-1].append(row)
    return sheets
