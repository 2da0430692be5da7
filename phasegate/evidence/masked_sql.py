"""Runs a model's SQL over events that are masked already.

Masking the answer would come too late: a query can slice, reverse or encode a secret first.
"""
# ruff: noqa: E501

import copy
import re
from collections.abc import Iterator
from threading import Lock
from typing import Any
from weakref import WeakKeyDictionary

import orjson

from phasegate.errors import PhasegateError
from phasegate.evidence import sandbox
from phasegate.evidence.render.events import FREE_TEXT, masked_row
from phasegate.evidence.render.patterns import encodable
from phasegate.evidence.render.secret_forms import FORMS, HARMLESS_TOKENS
from phasegate.evidence.store import EventStore, literal

MAX_SUSPECTS = 50_000

_MASKED = (*FREE_TEXT, "fields", "raw")
_TABLE_FUNCTIONS = ("unnest", "json_each", "json_tree", "range", "generate_series")
_ASCII_IN_BASE64 = r"(?:[A-Za-f][A-HQ-Xg-nw-z0-3][A-Za-z0-9+/_-]{2}){5}"
_SIGNS = [
    *(re.sub(r"\?P<\w+>", "?:", form) for kind, form in FORMS if kind),
    r"(?i)(?:pass(?:word|wd|phrase|code)?s?\d?|pwd|secret(?:_?(?:string|binary|value|text))?|token|cookies?"
    r"|authorization|password_?(?:value|data)|key_?material|key[_-]?data"
    r"|(?:private|secret|api|account|access|signing|encryption|master|subscription|license|storage)[_-]?key(?:_?pem)?)"
    r"""(?:["'\]=:<>&]| +\S)""",
    _ASCII_IN_BASE64,
    r"H4sI|[A-Za-z0-9+/]{70}|(?i:(?:[2-7][0-9a-f]|00){8})|%[2-7][0-9A-Fa-f]\D",
    r"(?:\\+x|\\+u00|&#x?|0x[0-9A-Fa-f]{2}, ?0x)[0-9A-Fa-f]{2}|(?i:\[char\])|(?:\d{2,3}, ?){7}",
]  # fmt: skip
"""A quick sieve, run inside DuckDB, for the records that are worth masking."""

_views: WeakKeyDictionary[EventStore, str] = WeakKeyDictionary()
_lock = Lock()


def run(store: EventStore, sql: str, limit: int, offset: int) -> sandbox.Page:
    _check_tables(store, sql)
    with _lock:
        if store not in _views:
            _views[store] = _masked_view(store)
        masked = copy.copy(store)
        masked.definition += _views[store]
    return sandbox.run(masked, sql, limit, offset)


def _masked_view(store: EventStore) -> str:
    """Statements that put masked copies in place of the events that hold a secret."""
    harmless = literal(f"(?i)(?:{HARMLESS_TOKENS})_?token|%%\\d+")
    text = f"regexp_replace(replace(fields, '\\\"', '\"'), {harmless}, '', 'g')"
    signs = literal("|".join(f"(?:{sign})" for sign in _SIGNS))
    changed, seen = [], 0
    with store.cursor() as cursor:
        cursor.execute(
            f"SELECT id, {', '.join(_MASKED)} FROM events WHERE regexp_matches({text}, {signs})"
        )
        while batch := cursor.fetchmany(500):
            if (seen := seen + len(batch)) > MAX_SUSPECTS:
                raise PhasegateError("These logs are too large for sql: use search and count_by.")
            rows = (masked_row(dict(zip(("id", *_MASKED), row, strict=True))) for row in batch)
            changed += [row for row in rows if "MASKED_" in row["fields"] + row["raw"]]
    shape = orjson.dumps([dict.fromkeys(("id", *_MASKED), "VARCHAR")]).decode()
    columns = ", ".join(f"if(m.id IS NULL, e.{name}, m.{name}) AS {name}" for name in _MASKED)
    return f""";
        ALTER VIEW events RENAME TO unmasked;
        CREATE TABLE masked AS
        SELECT unnest(from_json({literal(orjson.dumps(changed).decode())}, '{shape}'), max_depth := 2);
        CREATE VIEW events AS
        SELECT e.* REPLACE ({columns}) FROM unmasked e LEFT JOIN masked m ON e.id = m.id
    """


def _check_tables(store: EventStore, sql: str) -> None:
    """The masked view stands on unmasked tables and files, which a query must not name."""
    [row] = store.rows("SELECT json_serialize_sql(?::VARCHAR) AS tree", [encodable(sql)])
    try:
        tree = orjson.loads(row["tree"])
    except orjson.JSONDecodeError:
        raise PhasegateError("The query is nested too deeply: simplify it.") from None
    if tree["error"]:
        raise PhasegateError(f"Give exactly one SELECT over events: {tree['error_message'][:200]}")
    beneath = {"stored", "repeats", "unmasked", "masked"}
    for node in _nodes(tree):
        if node.get("type") == "BASE_TABLE":
            name = node["table_name"].lower()
            allowed = name.isidentifier() and name not in beneath and not node.get("schema_name")
        elif node.get("type") == "TABLE_FUNCTION":
            allowed = node["function"].get("function_name") in _TABLE_FUNCTIONS
        else:
            continue
        if not allowed:
            raise PhasegateError("A query can read only the view `events`.")


def _nodes(tree: Any) -> Iterator[dict[str, Any]]:
    pending = [tree]
    while pending:
        node = pending.pop()
        if isinstance(node, dict):
            yield node
            pending += node.values()
        elif isinstance(node, list):
            pending += node
