"""JSON as lines, as an array, or as documents one after another, in bounded memory."""

import io
import json
import re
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
)
"""All that may stand beside a batch. Anything else makes the object a record with a list in it."""

BATCH_START = re.compile(rf'\{{\s*"(?:{"|".join(BATCHES)})"\s*:\s*\[(?=\s*\{{)')
BETWEEN = re.compile(r"[\s,\[\]\ufeff\x1e]*")
AFTER_BATCH = re.compile(r'\s*\](?:\s*,\s*"[^{}]*(?:\{[^{}]*\}[^{}]*)?)?\s*\}')
NEXT_OBJECT = r"\n{indent}\{{|(?<=\}},)\{{"
NOT_AN_OBJECT = Rejected("not a JSON object")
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


def read_documents(stream: IO[bytes]) -> Records:
    """Takes objects off the front of a moving window, stepping into arrays and batches."""
    reader = io.TextIOWrapper(stream, "utf-8", "replace")
    window, at, ended, in_batch = "", 0, False, False
    wanted = MEGABYTE // 4
    failure = None
    while True:
        while not ended and len(window) - at < wanted:
            more, failure = _fill(reader, wanted)
            window, at, ended = window[at:] + more, 0, bool(failure) or not more
        if in_batch and (close := AFTER_BATCH.match(window, at)):
            at, in_batch = close.end(), False
        start = at
        at = BETWEEN.match(window, at).end()  # type: ignore[union-attr]
        if at == len(window):
            if ended:
                break
            continue
        if not in_batch and (batch := BATCH_START.match(window, at)):
            at, in_batch = batch.end(), True
            continue
        if window[at] != "{" and (line_end := window.find("\n", at)) > 0:
            yield NOT_AN_OBJECT
            at = line_end
            continue
        try:
            end = LENIENT.raw_decode(window, at)[1]
        except RecursionError:
            raise UnreadableError(f"a record is {TOO_DEEP.reason}") from None
        except ValueError:
            if not ended and len(window) - at < LARGEST_RECORD:
                wanted = min(2 * max(wanted, len(window) - at), LARGEST_RECORD)
                continue
            yield Rejected(f"not valid JSON, or larger than {LARGEST_RECORD // MEGABYTE} MB")
            indent = re.escape(window[start:at].rpartition("\n")[2])
            resumed = re.compile(NEXT_OBJECT.format(indent=indent)).search(window, at + 1)
            if not resumed and not ended:
                raise UnreadableError("no further record can be found after a broken one") from None
            at = resumed.start() if resumed else len(window)
        else:
            yield from _document(window[at:end].encode(), keep=False)
            at = end
    if failure:
        raise failure


def _fill(reader: IO[str], size: int) -> tuple[str, UnreadableError | None]:
    """What can be read, and the damage that ended it."""
    pieces = []
    try:
        while size > 0 and (piece := reader.read(8192)):
            pieces.append(piece)
            size -= len(piece)
    except UnreadableError as error:
        return "".join(pieces), error
    return "".join(pieces), None


def _document(text: bytes, keep: bool) -> Records:
    try:
        value, text = parse(text)
        if type(value) is dict and (len(value) > 8 or _batch(value) is None):
            yield Record(value, text if keep else orjson.dumps(value), True)
        else:
            yield from _unbatch(value)
    except (RecursionError, orjson.JSONEncodeError):
        yield TOO_DEEP
    except ValueError:
        yield Rejected("not valid JSON")


def _unbatch(value: Any) -> Records:
    if type(value) is list:
        for item in value:
            yield from _unbatch(item)
    elif type(value) is not dict:
        yield NOT_AN_OBJECT
    elif len(value) <= 8 and (batch := _batch(value)) is not None:
        yield from _unbatch(batch)
    else:
        try:
            yield Record(value, orjson.dumps(value), True)
        except orjson.JSONEncodeError:
            yield TOO_DEEP


def _batch(value: dict[str, Any]) -> list[Any] | None:
    match value:
        case {"hits": {"hits": list(hits)}}:
            return hits
        case {"tables": list(tables)} if len(value) < 3:
            return tables
        case {"columns": [{"name": _}, *_] as columns, "rows": [[*_], *_] as rows}:
            names = [str(c.get("name") if type(c) is dict else c) for c in columns]
            return [dict(zip(names, r, strict=False)) if type(r) is list else r for r in rows]
    for name in BATCHES:
        if type(batch := value.get(name)) is list and all(
            key == name or PAGING.fullmatch(key) for key in value
        ):
            return batch if not batch or type(batch[0]) is dict else None
    return None
