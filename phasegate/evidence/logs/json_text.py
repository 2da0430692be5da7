"""JSON as lines, as an array, or as documents one after another, in bounded memory."""

import io
import json
import re
from contextlib import suppress
from typing import IO, Any

import orjson

from phasegate.evidence.logs.records import (
    LARGEST_RECORD,
    MEGABYTE,
    TOO_DEEP,
    Record,
    Records,
    Rejected,
    UnreadableError,
    split_lines,
)

BATCHES = (
    *("Records", "records", "Events", "events", "value", "items", "entries", "logEvents"),
    *("Results", "results", "hits", "data", "logs", "Findings"),
)
"""Names under which APIs return a list of records."""

PAGING = re.compile(
    r"(?i)@odata\..*|.*(token|link|cursor|count|metadata)|kind|etag|apiVersion|schema|stats|took"
    r"|timed_out|_shards|_scroll_id|total|max_score|messageType|owner|logGroup|logStream|next"
    r"|subscriptionFilters|preview|init_offset|messages|fields|highlighted|meta|links|page|status"
    r"|searchedLogStreams|statistics|queryLanguage|policyLevel"
)
"""All that may stand beside a batch. Anything else makes the object a record with a list in it."""

BATCH_START = re.compile(
    rf'\{{(?:\s*"[^"]*"\s*:\s*(?:"[^"]*"|[\w.]+)\s*,){{0,8}}\s*"(?:{"|".join(BATCHES)})"\s*:\s*\['
)
BETWEEN = re.compile(r"[\s,\[\]\ufeff\x1e]*")
FLAT = "[^{}]{0,20000}+"
AFTER_BATCH = re.compile(rf'[\s,]*+\](?:\s*+,\s*+(?:"{FLAT}(?:\{{{FLAT}\}}{FLAT})?)?)?\s*+\}}')
STRAY = re.compile(r"[^\n{]+")
MOST_BROKEN = 1000
COSTS_ONE = MEGABYTE // 4
"""A long broken record counts once for each stretch of this size, so that none wastes much time."""
BROKEN = Rejected(f"not valid JSON, nested too deeply, or over {LARGEST_RECORD // MEGABYTE} MB")
NOT_AN_OBJECT = Rejected("not a JSON object")
DEEPEST_BATCH, WIDEST_BATCH = 16, 8
WHOLE = 8 * MEGABYTE
"""A document below this size is first tried in one piece, which is quicker."""

LENIENT = json.JSONDecoder(strict=False, parse_constant=str)


def parse(text: bytes) -> tuple[Any, bytes]:
    """The value, and valid JSON for it. Bad bytes and half characters must not hide a record."""
    try:
        return orjson.loads(text), text
    except orjson.JSONDecodeError:
        value = LENIENT.decode(text.decode("utf-8-sig", "replace").rstrip(", "))
        text = json.dumps(value, ensure_ascii=False).encode(errors="replace")
        return orjson.loads(text), text


def read_lines(stream: IO[bytes]) -> Records:
    for line in split_lines(stream):
        if isinstance(line, Rejected):
            yield line
        else:
            yield from _document(line, keep=True)


class Window:
    """The unread part of a text, of which only as much is held as the next record needs."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._reader = io.TextIOWrapper(stream, "utf-8", "replace")
        self.text = ""
        self.at = self.tried = 0
        self.ended = False
        self.failure: UnreadableError | None = None

    @property
    def ahead(self) -> int:
        return len(self.text) - self.at

    def hold(self, wanted: int) -> None:
        if self.ended or self.ahead >= wanted:
            return
        pieces, size = [self.text[self.at :]], 0
        try:
            # Small reads, because one that meets damage loses all that it had gathered.
            while size < wanted and (piece := self._reader.read(4096)):
                pieces.append(piece)
                size += len(piece)
        except UnreadableError as error:
            self.failure = error
        self.text, self.at, self.ended = "".join(pieces), 0, size < wanted

    def skip(self, pattern: re.Pattern[str]) -> str:
        match = pattern.match(self.text, self.at)
        self.at = match.end() if match else self.at
        return match[0] if match else ""

    def take_object(self) -> str | None:
        """None if what comes next is broken or too large."""
        while True:
            try:
                end = LENIENT.raw_decode(self.text, self.at)[1]
            except json.JSONDecodeError as error:
                self.tried = error.pos - self.at
                ran_out = len(self.text) - error.pos < 16 or error.msg.startswith("Unterminated")
                if self.ended or self.ahead >= LARGEST_RECORD or not ran_out:
                    return None
                self.hold(min(2 * self.ahead, LARGEST_RECORD))
            except (RecursionError, ValueError):
                self.tried = self.ahead
                return None
            else:
                start, self.at = self.at, end
                return self.text[start:end]

    def resume(self, gap: str, in_batch: bool) -> None:
        """Finds the next record by its indent or, all on one line, by its first name."""
        if "\n" in gap or not (gap or in_batch):
            mark = re.escape("\n" + gap.rpartition("\n")[2]) + r"(?=\{)"
        else:
            opening = self.text[self.at : self.at + 100].partition(":")[0]
            mark = rf",\s*(?={re.escape(opening)})"
        while not (found := re.compile(mark).search(self.text, self.at)) and not self.ended:
            self.at = max(self.at, len(self.text) - 200)
            self.hold(MEGABYTE)
        self.at = found.start() if found else len(self.text)


def read_documents(stream: IO[bytes]) -> Records:
    window = Window(stream)
    window.hold(WHOLE)
    if window.ended and not window.failure:
        with suppress(orjson.JSONDecodeError):
            yield from _unbatch(orjson.loads(window.text))
            return
    yield from _one_by_one(window)
    if window.failure:
        raise window.failure


def _one_by_one(window: Window) -> Records:
    """Steps into arrays, and into a batch that is too large or too damaged to take whole."""
    in_batch, broken = False, 0
    while window.ahead or not window.ended:
        window.hold(MEGABYTE // 4)
        in_batch = in_batch and not window.skip(AFTER_BATCH)
        gap = window.skip(BETWEEN)
        if not window.ahead:
            continue
        if window.text[window.at] != "{":
            window.skip(STRAY)
            broken += in_batch
            yield NOT_AN_OBJECT
        elif text := window.take_object():
            yield from _document(text.encode(), keep=False)
        elif not in_batch and window.skip(BATCH_START):
            in_batch = True
        else:
            yield BROKEN
            broken += 1 + window.tried // COSTS_ONE
            window.resume(gap, in_batch)
        if broken >= MOST_BROKEN:
            raise UnreadableError("given up, as too much of it is not valid JSON")
    closed = broken and "".join(window.text[-100:].split()).endswith("]}")
    if in_batch and not closed and not window.failure:
        raise UnreadableError("cut short: its list of records never ends")


def _document(text: bytes, keep: bool) -> Records:
    try:
        value, text = parse(text)
        if type(value) is dict and (len(value) > WIDEST_BATCH or _batch(value) is None):
            yield Record(value, text if keep else orjson.dumps(value), True)
        else:
            yield from _unbatch(value)
    except (RecursionError, orjson.JSONEncodeError):
        yield TOO_DEEP
    except ValueError:
        yield Rejected("not valid JSON")


def _unbatch(value: Any, depth: int = 0) -> Records:
    if depth > DEEPEST_BATCH:
        yield TOO_DEEP
    elif type(value) is list:
        for item in value:
            yield from _unbatch(item, depth + 1)
    elif type(value) is not dict:
        yield NOT_AN_OBJECT
    elif len(value) <= WIDEST_BATCH and (batch := _batch(value)) is not None:
        yield from _unbatch(batch, depth + 1)
    else:
        try:
            yield Record(value, orjson.dumps(value), True)
        except orjson.JSONEncodeError:
            yield TOO_DEEP


def _batch(value: dict[str, Any]) -> list[Any] | None:
    match value:
        case {"hits": {"hits": list(hits)}}:
            return hits
        case {"eventType": "com.okta.event_hook", "data": {"events": list(events)}}:
            return events
        case {"results": [[{"field": _}, *_], *_] as rows}:
            return [_from_cells(row) for row in rows]
        case {"tables": list(tables)} if len(value) < 3:
            return tables
        case {"columns": [{"name": _}, *_] as columns, "rows": [[*_], *_] as rows}:
            names = [str(c.get("name") if type(c) is dict else c)[:200] for c in columns]
            return [dict(zip(names, r, strict=False)) if type(r) is list else r for r in rows]
    for name in BATCHES:
        if type(batch := value.get(name)) is list and all(
            key == name or PAGING.fullmatch(key) for key in value
        ):
            return batch if not batch or type(batch[0]) is dict else None
    return None


def _from_cells(row: Any) -> Any:
    """A row of CloudWatch Logs Insights."""
    if type(row) is not list or not all(type(cell) is dict for cell in row):
        return row
    return {str(cell.get("field")): cell.get("value") for cell in row}
