"""The Experts' tools. Their docstrings and schemas are sent with every call, so they are short."""

import re
from abc import ABC, abstractmethod
from datetime import timedelta
from typing import Annotated, Any

import orjson
from pydantic import AfterValidator, BaseModel, ConfigDict

from phasegate.cases.evidence import Query
from phasegate.errors import PhasegateError
from phasegate.evidence import masked_sql
from phasegate.evidence.alerts.times import field_time
from phasegate.evidence.logs.columns import COLUMNS
from phasegate.evidence.paging import LINE, ROWS, Line, cell, event_lines, fetch, page, table_lines
from phasegate.evidence.render.events import as_json, event_line, load_rows, masked_row, render
from phasegate.evidence.render.secrets import PLACEHOLDER
from phasegate.evidence.render.summary import WIDTH, one_line, short_blobs
from phasegate.evidence.store import EventStore, literal

RECORD_PAGE = 3000
GENERATIONS = 8
LONGEST_TEXT = 500

Offset = Annotated[int, AfterValidator(lambda offset: min(max(offset, 0), 10**12))]

_ACT = "host, action, outcome, actor, src_ip, process"
_EVERYTHING = "lower(concat_ws(' ', action, kind, source, actor, session, pid, fields))"
_TERM = re.compile(r'"([^"]+)"|(\S+)')


def _without_titles(schema: dict[str, Any]) -> None:
    for field in schema["properties"].values():
        field.pop("title", None)
        field.pop("default", None)


class Tool(BaseModel, ABC):
    model_config = ConfigDict(
        extra="forbid", coerce_numbers_to_str=True, json_schema_extra=_without_titles
    )

    @abstractmethod
    def run(self, store: EventStore) -> Query:
        """One page of the answer. PhasegateError tells the model what to change."""


class Search(Tool):
    """Events holding all the words or "phrases". Times are ISO."""

    text: str
    since: str = ""
    until: str = ""
    offset: Offset = 0

    def run(self, store: EventStore) -> Query:
        where = " AND ".join([*_period(self.since, self.until), *_holding(self.text)])
        alike = f"{_ACT}, command_line, dst_ip, object, detail"
        return _collapsed(store, f"Search for {self.text}", where, alike, self.offset)


class Pivot(Tool):
    """What one address, user, host, key, session, file or hash did, across all logs."""

    entity: str
    since: str = ""
    until: str = ""
    offset: Offset = 0

    def run(self, store: EventStore) -> Query:
        value = _searchable(self.entity)
        escaped = re.sub(
            r"[^\w\s]",
            lambda mark: "\\" + mark[0] if mark[0].isascii() else mark[0],
            _escaped(value),
        )
        whole = literal(f"(?:^|[^a-z0-9]|\\\\[nrt]){escaped}(?:$|[^a-z0-9])")
        named = f"lower(actor) = {literal(value)} OR regexp_matches({_EVERYTHING}, {whole})"
        where = " AND ".join([*_period(self.since, self.until), f"({named})"])
        return _collapsed(
            store, f"Pivot on {self.entity}", where, f"{_ACT}, command_line", self.offset
        )


class ProcessTree(Tool):
    """Ancestors and children of an event's process."""

    event: str
    offset: Offset = 0

    def run(self, store: EventStore) -> Query:
        row = _row(store, self.event)
        if row["pid"] is None and row["process_guid"] is None:
            raise PhasegateError(f"Event {row['id']} names no process: try pivot on its actor.")
        own = row if row["kind"] == "process_start" else _start(store, row, "pid", "process_guid")
        notes = {(own or row)["id"]: " (itself)" if own else " (its start is not in the logs)"}
        ancestor = own
        for generation in range(1, GENERATIONS + 1):
            ancestor = ancestor and _start(store, ancestor, "parent_pid", "parent_guid")
            if not ancestor or ancestor["id"] in notes:
                break
            notes[ancestor["id"]] = f" (ancestor {generation})"
        sql = (
            f"SELECT id, time, pid, parent_pid, actor, process, command_line FROM events"
            f" WHERE id IN {literal(list(notes))} OR ({_children(store, row)}) ORDER BY time, id"
        )
        rows, total = fetch(store, sql, self.offset)
        lines = event_lines(store, {r["id"]: notes.get(r["id"], " (child)") for r in rows})
        return page(f"Process tree of {row['id']}", sql, lines, total, self.offset)


class CountBy(Tool):
    """Counts by a column or a record's field (a.b), of events holding `text`."""

    field: str
    text: str = ""
    rarest_first: bool = False
    offset: Offset = 0

    def run(self, store: EventStore) -> Query:
        name = self.field.strip().removeprefix("fields.")
        is_column = name in (*COLUMNS, "file")
        if not is_column and not re.fullmatch(r"[\w@$ -]+(?:\.[\w@$ -]+)*", name):
            raise PhasegateError(f"Give a field such as a.b, or one of: {', '.join(COLUMNS)}.")
        paths = dict.fromkeys(["/" + name.replace(".", "/"), "/" + name])
        value = (
            name
            if is_column
            else f"coalesce({', '.join(f'fields ->> {literal(p)}' for p in paths)})"
        )
        where = " AND ".join([f"{value} IS NOT NULL", *(_holding(self.text) if self.text else [])])
        sql = (
            f"SELECT {value} AS value, count(*) AS events, min(time) AS first, max(time) AS last,"
            f" min(id) AS example FROM events WHERE {where} GROUP BY 1"
            f" ORDER BY 2 {'ASC' if self.rarest_first else 'DESC'}, 1"
        )
        rows, total = fetch(store, sql, self.offset)
        if (
            not total
            and not is_column
            and not store.rows(f"FROM events WHERE {value} IS NOT NULL LIMIT 1")
        ):
            raise PhasegateError(
                f"No record has the field {name}: mind its case, or use {', '.join(COLUMNS)}."
            )
        lines = []
        for row, example in zip(rows, load_rows(store, (r["example"] for r in rows)), strict=True):
            # Apart from its record, a secret would no longer look like one.
            masked = masked_row(example)
            shown = (
                masked[name]
                if is_column
                else store.rows(
                    f"SELECT {value} AS v FROM (SELECT ? AS fields)", [masked["fields"]]
                )[0]["v"]
            )
            span = (
                f" {row['first']:%Y-%m-%dT%H:%M} to {row['last']:%Y-%m-%dT%H:%M}"
                if row["first"]
                else ""
            )
            lines.append(
                Line(f"[{example['id']}] {row['events']}x {cell(shown, LINE)}{span}", example["id"])
            )
        purpose = f"Count by {name}" + f" of events with {self.text}" * bool(self.text)
        return page(purpose, sql, lines, total, self.offset)


class OpenEvent(Tool):
    """One event's whole record, decoded."""

    event: str
    offset: Offset = 0

    def run(self, store: EventStore) -> Query:
        event = render(_row(store, self.event))
        record = one_line(short_blobs(_without_message(event.raw)), len(event.raw))
        end = self.offset + RECORD_PAGE
        more = f"\n{len(record) - end:,} more characters. Next: offset={end}." * (end < len(record))
        line = Line(f"{event_line(event)}\nRecord: {record[self.offset : end]}{more}", event.id)
        sql = f"SELECT raw FROM events WHERE id = {literal(event.id)}"
        query = page(f"Open {event.id}", sql, [line], 1, self.offset)
        return query.model_copy(update={"result": line.text})


class Sql(Tool):
    """DuckDB SELECT on events(id,time,source,kind,action,outcome,host,actor,session,src_ip,dst_ip,process,pid,command_line,parent,object,detail,fields JSON)."""  # noqa: E501

    query: str
    offset: Offset = 0

    def run(self, store: EventStore) -> Query:
        answer = masked_sql.run(store, self.query, ROWS, self.offset)
        names = [
            n if n not in answer.columns[:i] else f"{n}_{i}" for i, n in enumerate(answer.columns)
        ]
        rows = [dict(zip(names, row, strict=True)) for row in answer.rows]
        return page("SQL query", self.query, _lines(store, rows), answer.total, self.offset)


TOOLS: dict[str, type[Tool]] = {
    "search": Search,
    "pivot": Pivot,
    "process_tree": ProcessTree,
    "count_by": CountBy,
    "open_event": OpenEvent,
    "sql": Sql,
}


def recorded(store: EventStore, purpose: str, sql: str) -> Query:
    """The first page of SQL that we wrote."""
    rows, total = fetch(store, sql, 0)
    return page(purpose, sql, _lines(store, rows), total)


def _lines(store: EventStore, rows: list[dict[str, Any]]) -> list[Line]:
    """Whole events are summarised, and other rows are shown as they are."""
    if rows and {"id", "fields", "raw", *COLUMNS} <= rows[0].keys():
        lines = event_lines(
            store, {str(row["id"]): "" for row in rows}, WIDTH if len(rows) < 5 else LINE
        )
        if len(lines) == len(rows):
            return lines
    return table_lines(store, rows)


def _collapsed(store: EventStore, purpose: str, where: str, alike: str, offset: int) -> Query:
    sql = (
        f"SELECT first(id ORDER BY time, id) AS id, count(*) AS events, min(time) AS first,"
        f" max(time) AS last, {alike} FROM events WHERE {where} GROUP BY ALL ORDER BY 3, 1"
    )
    rows, total = fetch(store, sql, offset)
    notes = {row["id"]: _repeats(row) for row in rows}
    return page(purpose, sql, event_lines(store, notes), total, offset)


def _without_message(raw: str) -> str:
    """Windows' rendered Message doubles a record, where the fields say the same."""
    record = as_json(raw)
    message = record.get("Message") if isinstance(record, dict) else None
    if not isinstance(message, str):
        return raw
    repeated = {v for v in record.values() if isinstance(v, str) and v != message and v in message}
    if sum(map(len, repeated)) < len(message) / 2:
        return raw
    return orjson.dumps(record | {"Message": "(repeats the fields)"}).decode()


def _repeats(row: dict[str, Any]) -> str:
    until = f" until {row['last']:%m-%dT%H:%M:%S}" if row["last"] else ""
    return f" ({row['events']} alike{until})" if row["events"] > 1 else ""


def _searchable(text: str) -> str:
    if not text.strip() or len(text) > LONGEST_TEXT:
        raise PhasegateError(f"Give between 1 and {LONGEST_TEXT} characters to look for.")
    if PLACEHOLDER.search(text):
        raise PhasegateError("A masked value cannot be looked for: use the text beside it.")
    return text.strip().lower()


def _escaped(text: str) -> str:
    """As `fields` spells it. A path copied from a record has its backslashes doubled already."""
    return re.sub(r"\\+", r"\\\\", text).replace('"', '\\"')


def _holding(text: str) -> list[str]:
    terms = (phrase or word for phrase, word in _TERM.findall(_searchable(text)))
    return [
        f"(contains({_EVERYTHING}, {literal(_escaped(term))})"
        + f" OR contains(lower(actor), {literal(term)})" * ("\\" in term)
        + ")"
        for term in terms
    ]


def _period(since: str, until: str) -> list[str]:
    conditions = []
    for operator, written in ((">=", since.strip()), ("<", until.strip())):
        if not written:
            continue
        time = field_time(written) if re.match(r"[12]\d{3}-\d\d-\d\d", written) else None
        if time is None:
            raise PhasegateError(f"Write times like 2030-01-31T14:00:00Z, not {written[:40]!r}.")
        if operator == "<":
            # The day or second that is named counts as a whole.
            time += timedelta(days=1) if len(written) == 10 else timedelta(seconds=1)
        conditions.append(f"time {operator} {literal(time)}")
    return conditions


def _row(store: EventStore, event: str) -> dict[str, Any]:
    for row in load_rows(store, [event.strip("[] ")]):
        return row
    raise PhasegateError(f"There is no event {event[:40]!r}: give an id shown in square brackets.")


def _starts_on(row: dict[str, Any]) -> str:
    return (
        f"kind = 'process_start' AND lower(host) IS NOT DISTINCT FROM lower({literal(row['host'])})"
    )


def _start(store: EventStore, row: dict[str, Any], pid: str, guid: str) -> dict[str, Any] | None:
    """The start of the process that the row names. Pids are reused, so the latest before it."""
    image = row["process" if pid == "pid" else "parent"]
    name = literal(re.split(r"[\\/]", image or "")[-1].lower())
    by_pid = (
        f"pid = {literal(row[pid])} AND time <= {literal(row['time'])}"
        f" AND ends_with(lower(process), {name})" + " AND process_guid IS NULL" * bool(row[guid])
    )
    rows = store.rows(
        f"SELECT * EXCLUDE (fields, raw) FROM events WHERE {_starts_on(row)}"
        f" AND (process_guid = {literal(row[guid])} OR ({by_pid}))"
        f" ORDER BY process_guid = {literal(row[guid])} DESC NULLS LAST, time DESC LIMIT 1"
    )
    return rows[0] if rows else None


def _children(store: EventStore, row: dict[str, Any]) -> str:
    if row["process_guid"]:
        return f"{_starts_on(row)} AND parent_guid = {literal(row['process_guid'])}"
    own = row if row["kind"] == "process_start" else _start(store, row, "pid", "process_guid")
    if own and own["process_guid"]:
        return _children(store, own)
    starts, time = _starts_on(row), literal(row["time"])
    reused = (
        f"SELECT coalesce(min(time), 'infinity') FROM events WHERE {starts}"
        f" AND pid = {literal(row['pid'])} AND time > {time} + INTERVAL 1 SECOND"
    )
    since = f" AND time >= {literal(own['time'])}" if own else ""
    return f"{starts} AND parent_pid = {literal(row['pid'])}{since} AND time < ({reused})"
