"""Runs a model's SQL over events that are masked already.

Masking the answer would come too late: a query can slice, reverse or encode a secret first.
"""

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
from phasegate.evidence.render.secrets import mask
from phasegate.evidence.store import EventStore, literal

MAX_SUSPECTS = 20_000
MAX_BLOBS = 500_000

_MASKED = (*FREE_TEXT, "fields", "raw")
_TOO_LARGE = "These logs hold too many possible secrets to mask for sql: use search and count_by."
_TABLE_FUNCTIONS = ("unnest", "json_each", "json_tree", "range", "generate_series")
_BY_FORM = "|".join("(?:" + re.sub(r"\?P<\w+>", "?:", form) + ")" for kind, form in FORMS if kind)
_NAME = (
    r"(?:pass(?:word|wd|phrase|code)?s?\d?|pwd|secret(?:_?(?:string|binary|value|text))?|token"
    r"|cookies?|authorization|password_?(?:value|data)|key_?material|key[_-]?(?:data|pem)"
    r"|(?:private|secret|api|account|access|signing|encryption|master|subscription|license|storage)"
    r"[ _-]?key)"
)
_BY_NAME = rf"""(?i){_NAME}(?:["'\]>&\\]| ?[=:])|-[\w.-]*{_NAME}[ \\]"""
_RUN = r"[A-Za-z0-9+/_-]"
_ASCII_IN_BASE64 = rf"(?:[A-Za-f][A-HQ-Xg-nw-z0-3]{_RUN}{{2}}){{4}}"
_ENCODED = (
    rf"{_RUN}*(?:{_ASCII_IN_BASE64}|H4sI|[A-Za-z0-9+/]{{32}}|(?i:[2-7][0-9a-f]|00){{8}}){_RUN}*"
    r"""|[^\s"'%]*%[2-7][0-9A-Fa-f][^\s"']*"""
    r"|(?i:(?:\\+x|\\+u00|&#x?|0x|\[char\] ?)[0-9a-f]{2,4}[;,+ ]*){4,}|(?:\d{2,3}, ?){7,}\d+"
)
"""Quick sieves, run inside DuckDB, for the records and the blobs that are worth masking."""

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
    changed, seen = [], 0
    with store.cursor() as cursor:
        cursor.execute(f"SELECT id, {', '.join(_MASKED)} FROM events WHERE {_suspect(store)}")
        while batch := cursor.fetchmany(500):
            if (seen := seen + len(batch)) > MAX_SUSPECTS:
                raise PhasegateError(_TOO_LARGE)
            rows = (masked_row(dict(zip(("id", *_MASKED), row, strict=True))) for row in batch)
            changed += [row for row in rows if "MASKED_" in row["fields"] + row["raw"]]
    shape = orjson.dumps([dict.fromkeys(("id", *_MASKED), "VARCHAR")]).decode()
    columns = ", ".join(f"if(m.id IS NULL, e.{name}, m.{name}) AS {name}" for name in _MASKED)
    rows_json = literal(orjson.dumps(changed).decode())
    return f""";
        ALTER VIEW events RENAME TO unmasked;
        CREATE TABLE masked AS SELECT unnest(from_json({rows_json}, '{shape}'), max_depth := 2);
        CREATE VIEW events AS
        SELECT e.* REPLACE ({columns}) FROM unmasked e LEFT JOIN masked m ON e.id = m.id
    """


def _suspect(store: EventStore) -> str:
    """A condition that every record with a secret meets. One blob recurs in many records."""
    blobs = store.rows(
        f"SELECT DISTINCT unnest(regexp_extract_all(fields, {literal(_ENCODED)})) AS blob"
        f" FROM events LIMIT {MAX_BLOBS + 1}"
    )
    if len(blobs) > MAX_BLOBS:
        raise PhasegateError(_TOO_LARGE)
    # JSON's doubled backslashes, and the letter of a \\n before a blob, are not part of it.
    secret = [
        blob
        for blob in (row["blob"] for row in blobs)
        if any(mask(text) != text for text in (blob.replace("\\\\", "\\"), blob[1:]))
    ]
    harmless = literal(f"(?i)(?:{HARMLESS_TOKENS})[ _]?token")
    text = "replace(fields, '\\\"', '\"')"
    conditions = [
        f"regexp_matches({text}, {literal(_BY_FORM)})",
        f"regexp_matches(regexp_replace({text}, {harmless}, '', 'g'), {literal(_BY_NAME)})",
    ]
    if secret:
        found = f"regexp_extract_all(fields, {literal(_ENCODED)})"
        conditions.append(f"list_has_any({found}, [{', '.join(map(literal, secret))}])")
    return " OR ".join(conditions)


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
