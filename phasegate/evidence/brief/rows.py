"""Events as the look-ups see them, and a record of each question that they put to the store."""

import ipaddress
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, fields
from datetime import datetime, timedelta
from typing import Any, TypeVar

import orjson

from phasegate.cases.evidence import Query, short_id
from phasegate.evidence.brief.knowledge import is_a, pattern
from phasegate.evidence.store import EventStore, literal

K = TypeVar("K", bound=Hashable)
LIMIT = 1500
SHOWN = "id, time, host, actor, action, outcome, src_ip, dst_ip, process, command_line, object"


@dataclass(eq=False, slots=True)
class Row:
    """An event's common columns. Text that the log does not give is empty."""

    query: str
    """The recorded query that first returned it."""
    id: str
    time: datetime | None
    pid: int | None
    parent_pid: int | None
    src_port: int | None
    dst_port: int | None
    copies: int
    source: str
    channel: str
    code: str
    action: str
    outcome: str
    kind: str
    host: str
    actor: str
    actor_type: str
    session: str
    src_ip: str
    dst_ip: str
    user_agent: str
    process: str
    process_guid: str
    command_line: str
    parent: str
    parent_guid: str
    parent_command_line: str
    object: str
    detail: str

    @property
    def at(self) -> datetime:
        """Its time, for ordering: an event without one comes first."""
        return self.time or datetime(1970, 1, 1)  # noqa: DTZ001 - the store's times are naive UTC

    @property
    def failed(self) -> bool:
        return self.outcome == "failure"

    @property
    def program(self) -> str:
        return base(self.process).lower()

    @property
    def account(self) -> str:
        """The actor without a Windows domain, which logs often keep in a field of its own."""
        return "SYSTEM" if self.actor == "S-1-5-18" else self.actor.rpartition("\\")[2]

    @property
    def unattended(self) -> bool:
        """Whether the actor is a machine or a service, and not someone's account."""
        return self.actor_type in ("machine", "service") or is_a("system_account", self.actor)

    @property
    def by_provider(self) -> bool:
        """Whether the cloud provider acted, and not a customer's service with a secret to steal."""
        return self.actor_type == "service" and is_a("provider_actor", self.actor)

    @property
    def in_console(self) -> bool:
        """A web console lists things and is refused all the time, without its user asking."""
        return self.source == "cloudtrail" and is_a("console_agent", self.user_agent)

    @property
    def only_views(self) -> bool:
        """Whether the call reads settings, and neither changes anything nor takes data."""
        return is_a("read_action", self.action) and not is_a("data_read", self.action)

    def apart(self, other: "Row") -> float:
        return abs((self.at - other.at).total_seconds())


_NAMES = [field.name for field in fields(Row)][1:]
_COLUMNS = ", ".join(
    f'"{name}"' if place < _NAMES.index("source") else f"coalesce(\"{name}\", '')"
    for place, name in enumerate(_NAMES)
)


class Logs:
    """The store, remembering each query so that a fact can cite the one behind it."""

    def __init__(self, store: EventStore, moment: datetime | None) -> None:
        self.store = store
        self.moment = moment
        self.queries: dict[str, Query] = {}
        self.returned: dict[str, set[str]] = {}
        self.seen: dict[str, Row] = {}
        self._fields: dict[str, dict[str, Any]] = {}

    def select(self, purpose: str, where: str, limit: int = LIMIT) -> list[Row]:
        """Events in time order. Past the limit, each kind keeps those nearest the alert."""
        distance = f"abs(epoch(time - {literal(self.moment)})), id" if self.moment else "time, id"
        with self.store.cursor() as cursor:
            found = cursor.execute(
                f"SELECT {_COLUMNS}, count(*) OVER () FROM events WHERE {where} ORDER BY "
                f"row_number() OVER (PARTITION BY kind, action ORDER BY {distance}), {distance} "
                f"LIMIT {limit}"
            ).fetchall()
        query = self.record(purpose, _listing(where), found[0][-1] if found else 0)
        self.returned[query] = {values[0] for values in found}
        # One object for each event, so that rows from different queries compare as themselves.
        rows = [
            self.seen.get(values[0]) or self.seen.setdefault(values[0], Row(query, *values[:-1]))
            for values in found
        ]
        return sorted(rows, key=lambda row: row.at)

    def by_id(self, purpose: str, ids: Iterable[str]) -> list[Row]:
        """These events, in the order asked for."""
        wanted = list(dict.fromkeys(ids))
        if missing := [each for each in wanted if each not in self.seen]:
            self.select(purpose, among("id", missing), len(missing))
        return [self.seen[each] for each in wanted if each in self.seen]

    def record(self, purpose: str, sql: str, total: int) -> str:
        query = Query(id=short_id("q", sql), purpose=purpose, sql=sql, total=total)
        return self.queries.setdefault(query.id, query).id

    def total(self, where: str) -> int:
        """How many events an earlier `select` matched, whatever its limit."""
        return self.queries[short_id("q", _listing(where))].total

    def fields(self, *rows: Row) -> list[dict[str, Any]]:
        """Each record under its native field names."""
        if missing := [row.id for row in rows if row.id not in self._fields]:
            for found in self.store.rows(
                f"SELECT id, fields FROM events WHERE {among('id', missing)}"
            ):
                record = orjson.loads(found["fields"] or "{}")
                self._fields[found["id"]] = record if isinstance(record, dict) else {}
        return [self._fields.get(row.id, {}) for row in rows]

    def field(self, row: Row, *path: str) -> str:
        value: Any = self.fields(row)[0]
        for name in path:
            value = value.get(name) if isinstance(value, dict) else None
        if isinstance(value, dict | list):
            return orjson.dumps(value).decode()
        return "" if value is None else str(value)


def _listing(where: str) -> str:
    return f"SELECT {SHOWN} FROM events WHERE {where} ORDER BY time, id"


def base(path: str) -> str:
    return path.rpartition("\\")[2].rpartition("/")[2]


def is_address(value: str) -> bool:
    """Whether this is another machine's address, and not loopback or the name of a service."""
    try:
        address = ipaddress.ip_address(value)
    except ValueError:
        return False
    return not (address.is_loopback or address.is_unspecified or address.is_link_local)


def machine(host: str) -> str:
    """One spelling of a host that is logged with and without its domain."""
    return host.lower() if is_address(host) else host.lower().partition(".")[0]


def grouped(rows: Iterable[Row], key: Callable[[Row], K]) -> dict[K, list[Row]]:
    groups: dict[K, list[Row]] = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return dict(groups)


def firsts(rows: Iterable[Row], key: Callable[[Row], Hashable]) -> list[Row]:
    """The first row for each value of the key."""
    return [group[0] for group in grouped(rows, key).values()]


def among(column: str, values: Iterable[object]) -> str:
    listed = list(dict.fromkeys(values))
    return f"{column} IN {literal(listed)}" if listed else "false"


def same(column: str, value: object) -> str:
    return f"{column} = {literal(value)}" if value else f"{column} IS NULL"


def holds(column: str, value: str) -> str:
    return f"contains(lower({column}), {literal(value.lower())})"


def named(column: str, name: str) -> str:
    """A path, or an account in a domain, whose last part is this name."""
    return f"lower(parse_filename({column}, 'both_slash')) = {literal(base(name).lower())}"


def fits(column: str, name: str) -> str:
    return f"regexp_matches({column}, {literal(pattern(name))}, 'i')"


def on_host(host: str) -> str:
    if not host or is_address(host):
        return same("host", host)
    return f"lower(split_part(host, '.', 1)) = {literal(machine(host))}"


def by_actor(row: Row) -> str:
    if row.source == "windows":
        return named("actor", row.account)
    return f"lower(actor) = {literal(row.actor.lower())}"


def between(first: datetime | None, last: datetime | None) -> str:
    bounds = [
        f"time {sign} {literal(bound)}" for sign, bound in ((">=", first), ("<=", last)) if bound
    ]
    return " AND ".join(bounds) or "true"


def around(moment: datetime | None, before: float, after: float) -> str:
    """Within so many minutes of a moment."""
    if moment is None:
        return "true"
    return between(moment - timedelta(minutes=before), moment + timedelta(minutes=after))


def every(*conditions: str) -> str:
    return " AND ".join(filter(None, conditions))


def either(*conditions: str) -> str:
    return "(" + (" OR ".join(f"({each})" for each in conditions if each) or "false") + ")"
