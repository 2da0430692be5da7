"""The event store: every log of a case as one DuckDB view, `events`."""

import math
from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, date, datetime
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Self

import duckdb

from phasegate.cases.evidence import LogFile, Source
from phasegate.errors import PhasegateError
from phasegate.evidence.logs.cache import Cache
from phasegate.evidence.logs.columns import COLUMNS
from phasegate.evidence.logs.discover import Allowed
from phasegate.evidence.logs.load import Loaded, load
from phasegate.evidence.logs.workers import cores
from phasegate.settings import Settings

HELD_IN_MEMORY = 2 << 20
"""Up to this many bytes of Parquet are copied into a table, which answers small queries sooner."""


def literal(value: object) -> str:
    """A value as SQL text. A list gives `(a, b)`, for IN."""
    match value:
        case None:
            return "NULL"
        case bool() | int():
            return str(value).upper()
        case float():
            return repr(value) if math.isfinite(value) else f"'{value}'::DOUBLE"
        case datetime():
            utc = value.astimezone(UTC).replace(tzinfo=None) if value.tzinfo else value
            return f"TIMESTAMP '{utc}'"
        case list() | tuple() | set() | frozenset():
            items = map(literal, value)
            ordered = items if isinstance(value, Sequence) else sorted(items)
            return f"({', '.join(ordered) or 'NULL'})"
    quoted = "'" + str(value).encode(errors="replace").decode().replace("'", "''") + "'"
    return f"({quoted})".replace("\0", "' || chr(0) || '") if "\0" in quoted else quoted


class EventStore:
    config: ClassVar[dict[str, Any]] = {
        "autoinstall_known_extensions": False,
        "autoload_known_extensions": False,
        "python_enable_replacements": False,
        "memory_limit": "1GB",
        # A thread that parses JSON holds about 70 MB, so many cores would exceed that limit.
        "threads": min(cores(), 4),
    }

    def __init__(
        self, loaded: Loaded, cache: Cache, since: datetime | None, until: datetime | None
    ) -> None:
        self._cache = cache
        self.parts = loaded.parts
        """The Parquet files behind the view."""
        self._connection = duckdb.connect(
            config=self.config | {"temp_directory": str(cache.folder / "spill")}
        )
        stored = _parts(loaded)
        self._connection.execute(stored + REPEATS)
        duplicates = dict(self._connection.execute(DUPLICATES).fetchall())
        events = _events(bool(duplicates), since, until)
        self.definition = f"{stored}{REPEATS if duplicates else ''}CREATE VIEW events AS {events}"
        """Statements that give another connection the same events."""
        small = sum(part.stat().st_size for part in self.parts) <= HELD_IN_MEMORY
        self._connection.execute(f"CREATE {'TABLE' if small else 'VIEW'} events AS {events}")
        self.files: list[LogFile] = [
            LogFile(**dict(file) | {"duplicates": duplicates.get(file.path, 0)})
            for file in loaded.files
        ]

    @cached_property
    def sources(self) -> list[Source]:
        rows = self.rows(
            "SELECT source AS name, count(DISTINCT file) AS files, count(*) AS events,"
            " min(time) AS first, max(time) AS last FROM events GROUP BY 1 ORDER BY 3 DESC, 1"
        )
        for row in rows:
            row |= {end: row[end] and row[end].replace(tzinfo=UTC) for end in ("first", "last")}
        return [Source(**row) for row in rows]

    def cursor(self) -> duckdb.DuckDBPyConnection:
        """A connection for one thread."""
        return self._connection.cursor()

    def rows(self, sql: str, params: Sequence[Any] = ()) -> list[dict[str, Any]]:
        """The answer to SQL that we wrote. Times come back without a zone, in UTC."""
        with self.cursor() as cursor:
            cursor.execute(sql, params)
            names = [column[0] for column in cursor.description]
            return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]

    def close(self) -> None:
        self._connection.close()
        self._cache.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


REPEATS = """
CREATE TABLE repeats AS
SELECT id, sum(copies)::BIGINT AS total,
    min(file) AS first_file, min((file, record))[2] AS first_record
FROM stored WHERE id IN (SELECT id FROM stored GROUP BY id HAVING count(*) > 1) GROUP BY id;
"""
DUPLICATES = """
SELECT file, count(*) FROM stored JOIN repeats USING (id)
WHERE file != first_file OR record != first_record GROUP BY file
"""


def _parts(loaded: Loaded) -> str:
    shifted = defaultdict(list)
    for file in loaded.files:
        for host, offset in file.offsets.items():
            shifted[offset].append(f"{file.path} {host}")
    cases = "".join(
        f" WHEN concat(file, ' ', host) IN {literal(places)} THEN time + to_microseconds({offset})"
        for offset, places in shifted.items()
    )
    time = f"CASE WHEN exact THEN time{cases} ELSE time END" if cases else "time"
    parts = ", ".join(literal(part) for part in loaded.parts)
    return (
        "SET GLOBAL TimeZone = 'UTC'; SET GLOBAL parquet_metadata_cache = true;"
        f"CREATE VIEW stored AS SELECT * REPLACE ({time} AS time)"
        f" FROM read_parquet([{parts}], hive_partitioning = false);"
    )


def _events(repeated: bool, since: datetime | None, until: datetime | None) -> str:
    """Events with no time stay, whatever the period: nothing shows that they lie outside it."""
    conditions = [
        f"(time IS NULL OR time {operator} {literal(bound)})"
        for operator, bound in ((">=", since), ("<=", until))
        if bound
    ]
    if repeated:
        conditions.append("(total IS NULL OR (file = first_file AND record = first_record))")
    return f"""
        SELECT id, time, file, record,
            {"coalesce(total, copies)" if repeated else "copies"} AS copies, {", ".join(COLUMNS)},
            fields, coalesce(raw, '{{' || substr(fields, added + 2)) AS raw
        FROM stored {"LEFT JOIN repeats USING (id)" if repeated else ""}
        WHERE {" AND ".join(conditions) or "true"}
    """


def open_logs(
    paths: Sequence[Path | str],
    settings: Settings,
    *,
    since: datetime | None = None,
    until: datetime | None = None,
    year: int | date | None = None,
    allowed: Allowed | None = None,
) -> EventStore:
    """Reads files, folders and archives, or takes them from the cache.

    `year` is a hint for logs that give none: a year or, better, the alert's date. `allowed` is
    asked about the real path of each file and folder.
    """
    if since and until and literal(since) > literal(until):
        raise PhasegateError("--since is later than --until: swap them.")
    hint = year.date() if isinstance(year, datetime) else year
    try:
        cache = Cache(settings)
        loaded = load(paths, settings, cache, hint, allowed)
    except OSError as error:
        raise PhasegateError(
            f"Cannot index the logs in {settings.home} ({error.strerror or error}): "
            "free some space, or set PHASEGATE_HOME to a writable folder."
        ) from error
    if not any(file.records for file in loaded.files):
        cache.close()
        raise PhasegateError(_nothing_read(paths, loaded))
    return EventStore(loaded, cache, since, until)


def _nothing_read(paths: Sequence[Path | str], loaded: Loaded) -> str:
    if not paths:
        return "No logs were given: name a log file, folder or archive."
    reasons = [f"{file.path}: {file.error or 'holds no records'}" for file in loaded.files[:3]]
    names = ", ".join(map(str, paths[:3]))
    return f"No readable logs in {names} ({'; '.join(reasons) or 'no files were found'})."
