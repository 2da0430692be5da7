"""Finds the record that an alert was raised on. No record is better than the wrong one."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from phasegate.cases.alert import Alert
from phasegate.cases.evidence import Query
from phasegate.evidence.alerts.clues import Clues
from phasegate.evidence.alerts.copies import not_the_alert
from phasegate.evidence.alerts.doubts import doubt
from phasegate.evidence.alerts.nearness import (
    CLOCK_SKEW,
    CLOSE,
    INSTANT,
    LATE,
    ROUNDED,
    SAME_MOMENT,
    SECOND,
    Candidate,
    Row,
    nearness_of,
    precision_of,
)
from phasegate.evidence.alerts.times import yearless_time
from phasegate.evidence.store import EventStore, literal
from phasegate.evidence.tools import recorded

WIDEST_OFFSET = timedelta(hours=14)
CANDIDATES = 600
UNIQUE_ID = 12
"""A shorter record id, such as a Windows record number, recurs in other logs."""

_PURPOSE = "The alerted record"
_TEXT = (
    "lower(concat_ws(' ', actor, session, src_ip, dst_ip, action, process, command_line, parent,"
    " object, detail, CASE WHEN source != 'windows' THEN fields END))"
)
_RECORD_NUMBER = re.compile(r'Record(?:ID|Number)":"?(\d+)')
_ACT = ("host", "action", "actor", "src_ip", "process", "command_line", "object")


class Located(NamedTuple):
    events: list[str]
    """The best first, then the same act as other channels logged it."""
    query: Query
    doubt: str | None = None
    """Why the record is only a best guess, if it is."""


def dated(store: EventStore, alert: Alert) -> Alert:
    """The alert, with the year of the logs if it is a sentence that gives a day and no year."""
    if alert.time or alert.shape != "sentence":
        return alert
    near = next((source.last for source in store.sources if source.last), None)
    return alert.model_copy(update={"time": near and yearless_time(alert.description, near)})


def locate(store: EventStore, alert: Alert) -> Located:
    """The alerted record. When there is none, the query's purpose says why."""
    clues = Clues(alert)
    time = alert.time and alert.time.astimezone(UTC).replace(tzinfo=None)
    found: list[Candidate] = []
    logged = not_the_alert(store, alert)
    for condition, by_id in _searches(alert, clues, time):
        rows = _rows(store, f"({condition}) AND {logged}", clues, time)
        fitted = (_weigh(row, alert, clues, time) for row in rows)
        found += [c for c in fitted if not c.fit.other_ends and (by_id or _acceptable(c, clues))]
        if any(by_id or (c.fit.agrees and not c.fit.misses and c.fit.values == 1) for c in found):
            break
    found = sorted({c.row["id"]: c for c in found}.values(), key=lambda c: -c.score)
    if not found:
        return Located(
            [], recorded(store, f"{_PURPOSE}: none fits", _select(_nearest(clues, time)))
        )
    if rivals := _rivals(found, clues, time):
        purpose = f"{_PURPOSE}: several different events fit, and an exact time would tell which"
        return Located([], recorded(store, purpose, _select(f"id IN {literal(rivals[:10])}")))
    events = [found[0].row["id"], *_twins(store, found[0].row)]
    query = recorded(store, _PURPOSE, _select(f"id IN {literal(events)}"))
    if by_id:
        return Located(events, query)
    recurs = ROUNDED < found[0].nearness < CLOSE and _recurs(store, found[0].row)
    return Located(events, query, doubt(alert, time, found, recurs))


def _searches(alert: Alert, clues: Clues, time: datetime | None) -> Iterator[tuple[str, bool]]:
    """Conditions from the cheapest to the widest, and whether each identifies a record alone."""
    ids = " OR ".join(
        f"contains(fields, {literal(id)})" for id in alert.record_ids if len(id) >= UNIQUE_ID
    )
    if time:
        moment = _between(time, SAME_MOMENT, SAME_MOMENT)
        if ids:
            yield f"{moment} AND ({ids})", True
    if ids:
        yield ids, True
    if time:
        yield moment, False
    conditions = [_on_host(clues)]
    if time:
        period = _between(time, WIDEST_OFFSET + CLOCK_SKEW, WIDEST_OFFSET + precision_of(time))
        conditions.append(f"(time IS NULL OR {period})")
    yield " AND ".join(conditions), False


def _rows(store: EventStore, condition: str, clues: Clues, time: datetime | None) -> list[Row]:
    """The likeliest events, a few of each act so that a noisy one cannot crowd out the rest."""
    held = " + ".join(f"contains(text, {literal(n)})::INT" for n in clues.needles()) or "0"
    distance = f"abs(epoch(time - {literal(time)}))" if time else "-epoch(time)"
    aligned = f"least({distance} % 900, 900 - {distance} % 900) > 2" if time else "true"
    act = f"hash({', '.join(_ACT)}, detail)"
    nearest = f"{distance}, file, record"
    ranked = store.rows(f"""
        SELECT id FROM (
            SELECT id, time, file, record, kind, {held} AS held, {act} AS act
            FROM (SELECT *, {_TEXT} AS text FROM events WHERE {condition})
        )
        QUALIFY row_number() OVER (PARTITION BY act, held, {aligned} ORDER BY {nearest}) <= 4
        ORDER BY held + coalesce(kind IN {literal(clues.kinds)}, false)::INT DESC, {nearest}
        LIMIT {CANDIDATES}
    """)
    order = {row["id"]: place for place, row in enumerate(ranked)}
    rows = store.rows(f"SELECT * FROM events WHERE {condition} AND id IN {literal(list(order))}")
    return sorted((row for row in rows if row["id"] in order), key=lambda row: order[row["id"]])


def _weigh(row: Row, alert: Alert, clues: Clues, time: datetime | None) -> Candidate:
    fit = clues.fit(row)
    nearness = nearness_of(row, time)
    number = _RECORD_NUMBER.search(row["fields"] or "")
    if number and number[1] in alert.record_ids and nearness >= 0:
        nearness += INSTANT
    return Candidate(row, fit, nearness)


def _acceptable(candidate: Candidate, clues: Clues) -> bool:
    """The further an event is from the alert's time, the more of the alert it must bear out."""
    row, fit, nearness = candidate
    if fit.foreign or nearness < 0:
        return False
    specific = fit.hits > bool(clues.hosts) or (bool(clues.values) and fit.values == 1)
    if nearness >= INSTANT and row["time"] and row["time"].microsecond:
        if fit.agrees and fit.hits >= fit.misses:
            return True
        return specific and not fit.misses and fit.values >= 0.5
    if fit.disagrees or clues.commands & set(fit.lacks):
        return False
    if nearness >= CLOSE and fit.misses:
        return fit.agrees and fit.hits > fit.misses + 1
    if nearness >= SECOND and (fit.hits or fit.agrees):
        return fit.values >= 0.5 or (fit.agrees and fit.hits > 1)
    # A product lists the entities of a whole incident, which no one record holds.
    whole = not fit.misses or fit.hits > fit.misses + 3
    told = fit.agrees and (specific or fit.hits > 0) if clues.describes else specific
    return whole and told and fit.values >= 0.5


def _rivals(found: list[Candidate], clues: Clues, time: datetime | None) -> list[str]:
    """Different acts that fit equally well, where time cannot choose between them.

    All that one address or key did belongs together, so any of it will do.
    """
    best = found[0]
    if best.nearness > LATE or {"ip", "key"} & clues.entities.keys():
        return []

    def distance(row: Row) -> float:
        return abs((row["time"] - time).total_seconds()) if time and row["time"] else 0

    acts = {
        tuple(row[name] for name in _ACT): row["id"]
        for row, fit, _ in found
        if fit.score == best.fit.score
        and distance(row) <= 2 * distance(best.row)
        and (row["code"] == best.row["code"] or row["kind"] != best.row["kind"])
    }
    return list(acts.values()) if len(acts) > 1 else []


def _twins(store: EventStore, row: Row) -> list[str]:
    same = {"process_start": "pid", "service": "object", "task": "object"}.get(row["kind"])
    if not same or None in (row[same], row["time"], row["host"]):
        return []
    twins = store.rows(f"""
        SELECT first(id ORDER BY abs(epoch(time - {literal(row["time"])})), id) AS id FROM events
        WHERE {_between(row["time"], SAME_MOMENT, SAME_MOMENT)} AND kind = {literal(row["kind"])}
            AND action = {literal(row["action"])} AND lower(host) = lower({literal(row["host"])})
            AND {same} = {literal(row[same])} AND lower(channel) != lower({literal(row["channel"])})
        GROUP BY channel ORDER BY channel
    """)
    return [twin["id"] for twin in twins]


def _recurs(store: EventStore, row: Row) -> bool:
    """Whether the same act comes round by whole quarter hours, which mimics an offset clock."""
    same = " AND ".join(f"{name} IS NOT DISTINCT FROM {literal(row[name])}" for name in _ACT)
    apart = f"round(abs(epoch(time - {literal(row['time'])})))"
    period = _between(row["time"], WIDEST_OFFSET, WIDEST_OFFSET)
    beat = f"{apart} > 0 AND {apart} % 900 = 0"
    return bool(store.rows(f"SELECT 1 FROM events WHERE {period} AND {same} AND {beat} LIMIT 1"))


def _between(time: datetime, before: timedelta, after: timedelta) -> str:
    return f"time BETWEEN {literal(time - before)} AND {literal(time + after)}"


def _on_host(clues: Clues) -> str:
    """Other sources can name the host elsewhere than in that column."""
    named = f"split_part(lower(host), '.', 1) IN {literal(clues.hosts)}"
    return f"(host IS NULL OR source != 'windows' OR {named})" if clues.hosts else "true"


def _nearest(clues: Clues, time: datetime | None) -> str:
    """A condition that a reader can rerun to see what the logs hold instead."""
    held = [f"contains({_TEXT}, {literal(needle)})" for needle in clues.needles()[:3]]
    period = [_between(time, CLOCK_SKEW, CLOCK_SKEW)] if time else []
    return " AND ".join([*period, *held, _on_host(clues)]) if period or held else "false"


def _select(condition: str) -> str:
    return f"SELECT * FROM events WHERE {condition} ORDER BY time, file, record"
