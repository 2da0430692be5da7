"""Turns an alert file's content, or a sentence, into alerts."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import islice
from typing import Any

from phasegate.cases.alert import Alert, Entity
from phasegate.errors import PhasegateError
from phasegate.evidence.alerts.sentence import address, named_entities
from phasegate.evidence.alerts.shapes import Document
from phasegate.evidence.alerts.times import field_time, written_time
from phasegate.evidence.render.patterns import encodable
from phasegate.evidence.render.secrets import mask, mask_value
from phasegate.evidence.render.summary import one_line

MAX_SIZE = 10_000_000
MAX_ALERT_SIZE = 1_000_000
MAX_ALERTS = 1000
MAX_ENTITIES = 40
MAX_DESCRIPTION = 4000

_LISTS = ("findings", "alerts", "incidents", "detections")
_WRAPPERS = (
    "hits", "_source", "value", "results", "records", "items", "data", "detail", "sns",
    "message", "body",
)  # fmt: skip
_JSON_START = re.compile(r"\{|\[\s*(?:[\[\]{\"]|$|[\d\s,]+\]$)")
_PASTED = re.compile(r"(?m)^```\w*$|\x1b\[[\d;]*m")
"""Code fences and terminal colours."""
_SPACE = re.compile(r"[\s\ufeff]*")
_TITLE_COLUMN = re.compile(r"(?i)title|(?:alert|rule|search|display)[ _.]?name|signature")
_HEADING = re.compile(rf"{_TITLE_COLUMN.pattern}|time(?:stamp)?|description")
_TYPES = {
    "hostname": "host", "username": "user", "ip_address": "ip", "ipaddress": "ip",
    "hosts": "host", "users": "user", "ips": "ip",
}  # fmt: skip
_BLANKS = frozenset({"-", "unknown", "none", "null", "n/a", "<na>"})


def parse_alerts(content: str | bytes | dict[str, Any] | list[Any]) -> list[Alert]:
    """Every alert in the content, masked. Raises PhasegateError when there is none."""
    try:
        text = _text(content)
        documents = _documents(text)
        if documents is None:
            return [_typed(text)]
        found = list(islice((a for d in documents for a in _unwrapped(d)), MAX_ALERTS + 1))
        if len(found) > MAX_ALERTS:
            raise PhasegateError(f"There are more than {MAX_ALERTS:,} alerts: split the file.")
        if not found:
            raise PhasegateError("The alert is empty: give its JSON, or say what happened.")
        return [_typed(item) if isinstance(item, str) else _declared(item) for item in found]
    except RecursionError:
        raise PhasegateError("The alert's JSON is nested too deeply to be an alert.") from None


def _text(content: str | bytes | dict[str, Any] | list[Any]) -> str:
    if not isinstance(content, str | bytes):
        content = json.dumps(content, default=str)
    if len(content) > MAX_SIZE:
        raise PhasegateError(
            f"The alert is over {MAX_SIZE // 10**6} MB: check that it is the alert and not a log."
        )
    if isinstance(content, bytes):
        try:
            content = content.decode(json.detect_encoding(content))
        except UnicodeDecodeError as error:
            raise PhasegateError(
                f"The alert is not UTF-8 or UTF-16 text (byte {error.start:,}): save it as UTF-8."
            ) from None
    return _PASTED.sub("", re.sub(r"\r\n?", "\n", encodable(content).lstrip("\ufeff"))).rstrip()


def _documents(text: str) -> list[Any] | None:
    """The JSON values or table rows in the text, or None when it is prose."""
    if not _JSON_START.match(text.lstrip()):
        if re.search(r'(?m)^[ \t]*(?:\[\s*)?\{\s*"[^"\n]+"\s*:', text) and "\n" in text.strip():
            raise PhasegateError("The alert has text before its JSON (line 1): remove that text.")
        return _rows(text.strip())
    decoder, documents, place = json.JSONDecoder(), [], 0
    while (space := _SPACE.match(text, place)) and space.end() < len(text):
        try:
            document, place = decoder.raw_decode(text, space.end())
        except json.JSONDecodeError as error:
            raise PhasegateError(
                f"The alert is not valid JSON at line {error.lineno}, column {error.colno}:"
                f" {error.msg.removesuffix(' at')}."
            ) from None
        except ValueError:
            raise PhasegateError("The alert's JSON holds a number that is too long.") from None
        documents.append(document)
    return documents


def _rows(text: str) -> list[Any] | None:
    """The rows of a CSV export, which may have a few lines of its own above the header."""
    lines = text.split("\n")
    for place, header in enumerate(lines[:10]):
        delimiter = max(",;\t", key=header.count)
        columns = [column.strip('" ') for column in header.split(delimiter)]
        if len(columns) > 1 and any(map(_HEADING.fullmatch, columns)):
            table = io.StringIO("\n".join(lines[place:]))
            try:
                rows = list(csv.DictReader(table, delimiter=delimiter, restkey="more"))
            except csv.Error as error:
                raise PhasegateError(f"The alerts are not valid CSV: {error}.") from None
            return [row for row in rows if any(str(cell or "").strip() for cell in row.values())]
    return None


def _unwrapped(value: Any) -> Iterator[dict[str, Any] | str]:
    if isinstance(value, list):
        for item in value:
            yield from _unwrapped(item)
    elif isinstance(value, str):
        documents = _documents(value)
        yield from [value] if documents is None else _unwrapped(documents)
    elif not isinstance(value, dict):
        raise PhasegateError(
            f"An alert must be a JSON object or a sentence, not {json.dumps(value)}."
        )
    elif (inner := _wrapped(value)) is not None:
        yield from _unwrapped(inner)
    elif not ("flow_id" in value and value.get("event_type", "alert") != "alert"):
        # Suricata writes its flow and protocol records into the same file as its alerts.
        yield value


def _wrapped(record: dict[str, Any]) -> Any:
    """The alerts that the record only carries, or None when it is an alert itself."""
    keys = {key.lower(): value for key, value in record.items()}
    titled = any(_TITLE_COLUMN.fullmatch(key) for key in keys) or "rule" in keys
    for name in _LISTS if titled else _LISTS + _WRAPPERS:
        inner = keys.get(name)
        if isinstance(inner, list) and all(isinstance(item, dict) for item in inner):
            if inner or not titled:
                return inner
        elif isinstance(inner, str) and inner.startswith("{") and name in ("message", "body"):
            return inner
        elif isinstance(inner, dict) and name in _WRAPPERS:
            known = Document(inner).shape.name != "unknown"
            if known or name == "_source" or _wrapped(inner) is not None:
                return inner
    return None


def _declared(record: dict[str, Any]) -> Alert:
    _check_size(json.dumps(record))
    record = mask_value(record)
    document = Document(record)
    if not document.paths:
        raise PhasegateError("The alert is empty: its JSON holds no values.")
    shape = document.shape
    description = document.first(shape.description) or ""
    title = document.first(shape.title) or description or f"Alert with {', '.join(record)}"
    named = [(kind, v) for kind, paths in shape.entities.items() for v in document.values(paths)]
    if shape.name in ("generic", "unknown"):
        named = [*document.typed(), *named]
    if shape.name == "unknown" or not named:
        named += named_entities(f"{title}\n{description}"[:MAX_DESCRIPTION])
    if not named:
        named += named_entities("\n".join(document.values(["*"]))[:MAX_DESCRIPTION])
    time = _time(document.values(shape.time)) or _mentioned_time(description)
    if not time and (stated := document.first(["time"])) and stated.lower() not in _BLANKS:
        raise PhasegateError(
            f"The alert's time {stated[:40]!r} is not a full date: write it as YYYY-MM-DD HH:MM:SS."
        )
    own_ids = [value for kind, value in named if kind in ("record_id", "event_id")]
    return Alert(
        id=document.first(shape.id),
        shape=shape.name,
        title=one_line(title, 200),
        description=one_line(description, MAX_DESCRIPTION),
        time=time,
        severity=document.first(shape.severity),
        entities=_entities(named),
        record_ids=[*own_ids, *document.values(shape.record_ids)][:MAX_ENTITIES],
        raw=json.dumps(record, ensure_ascii=False, separators=(",", ":")),
    )


def _typed(text: str) -> Alert:
    _check_size(text)
    if not re.search(r"\w", text) or text.strip() in ("null", "None"):
        raise PhasegateError("The alert is empty: give its JSON, or say what happened.")
    if "\0" in text:
        raise PhasegateError("The alert is not text: check that it is the alert and not a log.")
    masked = mask(text.strip())
    description = one_line(masked, MAX_DESCRIPTION)
    return Alert(
        shape="sentence",
        title=one_line(masked.splitlines()[0], 200),
        description=description,
        time=written_time(description),
        entities=_entities(named_entities(description)),
        raw=masked,
    )


def _check_size(text: str) -> None:
    if len(text) > MAX_ALERT_SIZE:
        raise PhasegateError(
            f"One alert is over {MAX_ALERT_SIZE // 10**6} MB: check that it is not a log."
        )


def _time(values: list[str]) -> datetime | None:
    """The first value that is a time. An unclear one is an error only if no other is clear."""
    unclear = None
    for value in values:
        try:
            if (time := field_time(value[:100])) and time.year > 1970:
                return time
        except PhasegateError as error:
            unclear = unclear or error
    if unclear:
        raise unclear
    return None


def _mentioned_time(description: str) -> datetime | None:
    """A product's prose is not the user's to correct, so an unclear date in it is passed over."""
    try:
        return written_time(description[:MAX_DESCRIPTION])
    except PhasegateError:
        return None


def _entities(named: Iterable[tuple[str, str]]) -> list[Entity]:
    entities: dict[tuple[bool, str], Entity] = {}
    for kind, value in named:
        kind = _TYPES.get(kind, kind)
        if kind in ("ip", "host", "domain"):
            ip = address(value)
            kind, value = ("ip", ip) if ip else ("host" if kind == "ip" else kind, value)
        if value.lower() not in _BLANKS:
            entity = Entity(type=kind, value=value[:MAX_DESCRIPTION])
            entities.setdefault((kind == "host", value.lower()), entity)
    return list(entities.values())[:MAX_ENTITIES]
