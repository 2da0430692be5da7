"""Runs SQL that we did not write, in a process that can be killed.

DuckDB's own `memory_limit` does not bound every allocation, so the operating system has to.
This module is also the child's, which is why it imports so little.
"""

import math
import subprocess
import sys
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

import duckdb
import orjson

from phasegate.evidence import children

if TYPE_CHECKING:
    from phasegate.evidence.store import EventStore

SECONDS = 30.0
MEMORY = 2 << 30
LONGEST_SQL = 1 << 20
LARGEST_PAGE = 32 << 20
NATIVE = {"varchar", "boolean", "tinyint", "smallint", "integer", "bigint", "float", "double"}
NATIVE |= {"utinyint", "usmallint", "uinteger", "ubigint"}


class Page(NamedTuple):
    """Rows hold JSON values, with times as ISO 8601 text in UTC."""

    columns: list[str]
    rows: list[list[Any]]
    total: int


def run(
    store: "EventStore", sql: str, limit: int, offset: int = 0, *, seconds: float = SECONDS
) -> Page:
    """One page of one SELECT over `events`. PhasegateError says why any other is refused."""
    from phasegate.errors import PhasegateError

    if len(sql) > LONGEST_SQL:
        raise PhasegateError(f"The query is longer than {LONGEST_SQL:,} characters: shorten it.")
    request = {
        "config": store.config,
        "definition": store.definition,
        "parts": [str(part) for part in store.parts],
        "sql": sql.encode(errors="replace").decode(),
        "window": [min(max(number, 0), 1 << 60) for number in (limit, offset)],
        "seconds": seconds,
    }
    with children.start(__name__) as child:
        try:
            answer = orjson.loads(child.communicate(orjson.dumps(request), seconds)[0])
        except subprocess.TimeoutExpired:
            answer = f"The query ran for more than {seconds:g} seconds: narrow it."
        except orjson.JSONDecodeError:
            answer = _too_big()
        finally:
            child.kill()
    if isinstance(answer, str):
        raise PhasegateError(answer)
    return Page(*answer)


def serve() -> None:
    request = orjson.loads(sys.stdin.buffer.read())
    _confine(request["seconds"])
    try:
        answer = orjson.dumps(_answer(_connect(request), request["sql"], *request["window"]))
    except (duckdb.OutOfMemoryException, MemoryError):
        answer = orjson.dumps(_too_big())
    except duckdb.PermissionException:
        answer = orjson.dumps("A query can read only the view `events`, and no file or address.")
    except (duckdb.Error, ValueError) as error:
        reason = " ".join(str(error).partition("\n\nLINE")[0].split())
        answer = orjson.dumps(f"The query failed: {_without_values(error, reason)[:600]}")
    if len(answer) > LARGEST_PAGE:
        answer = orjson.dumps(f"The page is over {LARGEST_PAGE >> 20} MB: ask for fewer rows.")
    sys.stdout.buffer.write(answer)


def _without_values(error: Exception, reason: str) -> str:
    """Errors met while running quote the logs, unmasked. Those met before quote only the query."""
    early = (duckdb.ParserException, duckdb.BinderException, duckdb.CatalogException)
    if isinstance(error, early) or not isinstance(error, duckdb.Error):
        return reason
    quotes = [place for place, character in enumerate(reason) if character in "'\""]
    return reason[: quotes[0]] + "(a value)" + reason[quotes[-1] + 1 :] if quotes else reason


def _too_big() -> str:
    return f"The query needs more than {MEMORY >> 30} GB of memory: narrow it."


def _confine(seconds: float) -> None:
    """The cap on processor time ends a child whose parent was killed first."""
    if sys.platform == "win32":
        return
    import resource

    caps = {
        resource.RLIMIT_AS: MEMORY,
        resource.RLIMIT_CPU: 2 * math.ceil(seconds) + 2,
        resource.RLIMIT_FSIZE: 0,
        resource.RLIMIT_CORE: 0,
    }
    for kind, cap in caps.items():
        with suppress(ValueError):  # A lower cap is in force already, or macOS has no such cap.
            resource.setrlimit(kind, (cap, cap))


def _connect(request: dict[str, Any]) -> duckdb.DuckDBPyConnection:
    connection = duckdb.connect(config=request["config"] | {"threads": 2, "temp_directory": ""})
    connection.execute("SET enable_progress_bar = false")
    connection.execute(request["definition"])
    paths = duckdb.ConstantExpression(request["parts"])
    connection.execute(f"SET allowed_paths = {paths}")
    connection.execute("SET enable_external_access = false; SET lock_configuration = true")
    return connection


def _answer(connection: duckdb.DuckDBPyConnection, sql: str, limit: int, offset: int) -> list[Any]:
    statements = connection.extract_statements(sql)
    if [statement.type for statement in statements] != [duckdb.StatementType.SELECT]:
        raise ValueError("give exactly one SELECT statement.")
    result = connection.sql(_without_semicolons(sql))
    kinds = [kind.id for kind in result.types]
    spelled = ", ".join(_spell(f"#{place}", kind) for place, kind in enumerate(kinds, 1))
    rows = [
        [
            value if value is None or _is_plain(kind) else orjson.loads(value)
            for value, kind in zip(row, kinds, strict=True)
        ]
        for row in result.limit(limit, offset).project(spelled).fetchall()
    ]
    if len(rows) < limit and (rows or not offset):
        total = offset + len(rows)
    else:
        total = result.aggregate("count(*)").fetchall()[0][0]
    return [result.columns, rows, total]


def _without_semicolons(sql: str) -> str:
    """DuckDB cannot page a statement that has a comment after its semicolon."""
    text = bytearray(sql.encode())
    for place, _ in duckdb.tokenize(sql):
        if text[place : place + 1] == b";":
            text[place] = ord(" ")
    return text.decode()


def _is_plain(kind: str) -> bool:
    return kind in NATIVE or kind.startswith("timestamp")


def _spell(column: str, kind: str) -> str:
    if kind.startswith("timestamp"):
        return f"replace({column}::TIMESTAMP::VARCHAR, ' ', 'T') || 'Z'"
    return column if kind in NATIVE else f"to_json({column})"
