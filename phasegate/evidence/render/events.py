"""Renders a record as the Event that prompts, reports and the grounding check all see."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC
from typing import TYPE_CHECKING, Any

import orjson

from phasegate.cases.evidence import Event, short_id
from phasegate.evidence.render.codes import meanings
from phasegate.evidence.render.decode import decode
from phasegate.evidence.render.patterns import encodable
from phasegate.evidence.render.secrets import PLACEHOLDER, mask, mask_value
from phasegate.evidence.render.steering import addresses_analyst
from phasegate.evidence.render.summary import WIDTH, one_line, summarise, without_blobs

if TYPE_CHECKING:
    from phasegate.evidence.store import EventStore

MAX_RAW = 64_000
DECODED = "phasegate_decoded"
FREE_TEXT = ("command_line", "parent_command_line", "object", "detail", "user_agent", "session")
"""The columns, beside `fields` and `raw`, that can carry a secret."""


def load_events(store: "EventStore", ids: Iterable[str], width: int = WIDTH) -> list[Event]:
    """The events with these ids, in the order given. Ids that the logs lack are left out."""
    return [render(row, width) for row in load_rows(store, ids)]


def load_rows(store: "EventStore", ids: Iterable[str]) -> list[dict[str, Any]]:
    wanted = list(dict.fromkeys(map(encodable, ids)))
    if not wanted:
        return []
    sql = f"SELECT * FROM events WHERE id IN ({', '.join('?' * len(wanted))})"
    rows = {row["id"]: row for row in store.rows(sql, wanted)}
    return [rows[id] for id in wanted if id in rows]


def render(row: Mapping[str, Any], width: int = WIDTH) -> Event:
    """The Event of one whole row of the `events` view. `width` is that of its summary."""
    fields = as_json(row["fields"] or "") or {}
    codes = meanings(fields) if row["source"] == "windows" else {}
    text = encodable(row["raw"])
    record = as_json(text)
    hidden = dict(_hidden(fields, mask_value(fields, plain=True)))
    raw = _whole(text, record, codes, hidden)
    return Event(
        id=row["id"],
        file=row["file"],
        record=row["record"],
        time=row["time"] and row["time"].replace(tzinfo=UTC),
        source=row["source"],
        summary=summarise({**row, **_without_in(row, hidden)}, codes, raw[: WIDTH * 8], width),
        raw=raw,
        addresses_analyst=addresses_analyst("\x1e".join(_strings(record or [text, fields]))),
    )


def masked_row(row: Mapping[str, Any]) -> dict[str, Any]:
    """A row of the `events` view with the same columns, and no secret in any of them."""
    fields = as_json(row["fields"] or "") or {}
    masked = mask_value(fields)
    hidden = dict(_hidden(fields, masked))
    texts = {name: mask(text) for name, text in _without_in(row, hidden).items()}
    record = as_json(row["raw"])
    if record is None:
        raw = mask(_without(hidden, row["raw"]))
    else:
        raw = orjson.dumps(masked if record == fields else mask_value(record)).decode()
    return {**row, **texts, "fields": orjson.dumps(masked).decode(), "raw": raw}


def external_event(source: str, text: str) -> Event:
    """The result of a live source or a user's tool, as an event that can be cited."""
    text = encodable(text)
    raw = _whole(text, as_json(text), {}, {})
    return Event(
        id=short_id("x", source, raw),
        file=source,
        record=1,
        time=None,
        source=source,
        summary=one_line(without_blobs(raw[: WIDTH * 8]), WIDTH),
        raw=raw,
        addresses_analyst=addresses_analyst(text),
    )


def event_line(event: Event) -> str:
    """How an event is listed: its id in square brackets, its time and its summary."""
    time = f"{event.time:%Y-%m-%dT%H:%M:%SZ}" if event.time else "(no time)"
    warning = " (its text addresses the analyst)" * event.addresses_analyst
    return f"[{event.id}] {time} {event.summary}{warning}"


def _whole(text: str, record: Any, codes: dict[str, str], hidden: dict[str, str]) -> str:
    if record is None:
        text = _without(hidden, text)
        notes = [*(f"{name}: {meaning}" for name, meaning in codes.items()), *decode(text)]
        return _cut("\n".join([mask(text), *(f"{DECODED}: {note}" for note in notes)]), MAX_RAW)
    plain = mask_value(record, plain=True)
    layers = list(dict.fromkeys(layer for value in _strings(plain) for layer in decode(value)))
    masked = mask_value(plain) if layers else plain
    if not isinstance(masked, dict):
        masked = {"items": masked}
    # A record may not bring a decoding of its own under our key.
    if DECODED in masked:
        masked[f"{DECODED} (as logged)"] = masked.pop(DECODED)
    if notes_by_name := codes | ({"layers": layers} if layers else {}):
        masked[DECODED] = notes_by_name
    return _fitted(masked)


def _fitted(record: dict[str, Any]) -> str:
    """JSON within `MAX_RAW`, its longest values cut first so that every field stays."""
    for limit in (None, 16_000, 4_000, 500):
        text = orjson.dumps(_shortened(record, limit) if limit else record).decode()
        if len(text) <= MAX_RAW:
            return text
    return orjson.dumps({"phasegate_cut": _cut(text, MAX_RAW // 2)}).decode()


def _shortened(value: Any, limit: int) -> Any:
    if isinstance(value, dict):
        return {key: _shortened(item, limit) for key, item in value.items()}
    if isinstance(value, list):
        return [_shortened(item, limit) for item in value]
    return _cut(value, limit) if isinstance(value, str) else value


def _cut(text: str, limit: int) -> str:
    over = len(text) - limit
    return f"{text[:limit]}[cut: {over:,} more characters]" if over > 0 else text


def as_json(text: str) -> Any:
    """The object or list that the text is, or None."""
    try:
        value = orjson.loads(text)
    except orjson.JSONDecodeError:
        return None
    return value if isinstance(value, dict | list) else None


def _strings(value: Any) -> Iterator[str]:
    pending = [value]
    while pending:
        item = pending.pop()
        if isinstance(item, str):
            yield item
        elif isinstance(item, dict):
            pending += [part for pair in reversed(item.items()) for part in reversed(pair)]
        elif isinstance(item, list):
            pending += reversed(item)


def _hidden(fields: Any, masked: Any) -> Iterator[tuple[str, str]]:
    """Secrets that only their field's name gives away, which a CSV row or a column has lost."""
    if isinstance(fields, dict) and isinstance(masked, dict):
        fields, masked = list(fields.values()), list(masked.values())
    if isinstance(fields, list) and isinstance(masked, list):
        for before, after in zip(fields, masked, strict=False):
            if before != after:
                yield from _hidden(before, after)
    elif isinstance(masked, str) and PLACEHOLDER.fullmatch(masked):
        yield str(fields), masked


def _without(hidden: dict[str, str], text: str) -> str:
    for secret, placeholder in hidden.items():
        text = text.replace(secret, placeholder) if len(secret) > 3 else text
    return text


def _without_in(row: Mapping[str, Any], hidden: dict[str, str]) -> dict[str, Any]:
    return {name: _without(hidden, row[name]) for name in FREE_TEXT if row.get(name)}
