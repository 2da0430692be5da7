"""Run detections over the store in two passes: one to see what is there, and one to read it."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import islice
from sys import getsizeof
from typing import Any

from phasegate.evidence.sigma import logsources
from phasegate.evidence.sigma.logsources import SELECTORS, Stream
from phasegate.evidence.sigma.matcher import Column, evaluate
from phasegate.evidence.sigma.model import Detection, Hit
from phasegate.evidence.sigma.needs import Needs, can_meet, needs, settled
from phasegate.evidence.sigma.plan import Batch, Field, Plan, Row
from phasegate.evidence.store import EventStore

STREAM = f"hash({', '.join(SELECTORS)})"
BATCH_BYTES = 128 * 2**20
"""About how much is held before it is matched, so that memory does not grow with the logs."""
EVENT_BYTES = 400
READ_AHEAD = "32MB"

Events = dict[Row, list[tuple[int | None, str]]]
"""For each distinct row, the time and id of the events that have it."""


def find_streams(store: EventStore, where: str = "true") -> dict[int, Stream]:
    selectors = ", ".join(SELECTORS)
    rows = store.rows(
        f"SELECT {STREAM} AS stream, {selectors}, list_distinct(flatten(list(keys))) AS keys FROM "
        f"(SELECT DISTINCT {selectors}, json_keys(fields) AS keys FROM events WHERE {where}) "
        "GROUP BY ALL"
    )
    return {
        row["stream"]: Stream(
            keys=sorted(row["keys"]), **{name: row[name] or "" for name in SELECTORS}
        )
        for row in rows
    }


def detect(
    store: EventStore, detections: Sequence[Detection], wanted: Mapping[Detection, set[str]]
) -> dict[Detection, list[Hit]]:
    """The events that meet each detection, each with the `wanted` fields that it has."""
    hits: dict[Detection, list[Hit]] = defaultdict(list)
    plans = _plans(store, detections, wanted) if detections else []
    if not plans:
        return hits
    branches = [f"WHEN {STREAM} IN ({', '.join(map(str, streams))})" for _, streams in plans]
    numbers = " ".join(f"{when} THEN {index}" for index, when in enumerate(branches))
    reading = " ".join(f"WHEN {index} THEN {plan.sql()}" for index, (plan, _) in enumerate(plans))
    pending: list[Events] = [defaultdict(list) for _ in plans]

    cells: dict[str | None, str | None] = {}

    def flush() -> None:
        for (plan, _), events in zip(plans, pending, strict=True):
            if events:
                _match(plan, events, wanted, hits)
                events.clear()
        cells.clear()

    with store.cursor() as cursor:
        # Reading goes on in DuckDB's threads while a batch is being matched here.
        cursor.execute(f"SET streaming_buffer_size = '{READ_AHEAD}'")
        cursor.execute(
            f"SELECT plan, CASE plan {reading} END, epoch_us(time), id "
            f"FROM (SELECT *, CASE {numbers} END AS plan FROM events) WHERE plan IS NOT NULL"
        )
        held = 0
        while rows := cursor.fetchmany(256):
            known = len(cells)
            for index, row, time, event in rows:
                pending[index][tuple(map(cells.setdefault, row, row))].append((time, event))
            fresh = islice(reversed(cells), len(cells) - known)
            held += EVENT_BYTES * len(rows) + sum(map(getsizeof, fresh))
            if held > BATCH_BYTES:
                flush()
                held = 0
    flush()
    return hits


def _plans(
    store: EventStore, detections: Sequence[Detection], wanted: Mapping[Detection, set[str]]
) -> list[tuple[Plan, list[int]]]:
    """A plan for each set of streams that the same rules see in the same way."""
    groups: dict[Any, dict[Needs, list[Detection]]] = defaultdict(lambda: defaultdict(list))
    for detection in detections:
        groups[tuple(detection.logsource.items())][needs(detection.condition)].append(detection)
    streams = find_streams(store)
    alike: dict[Any, list[int]] = defaultdict(list)
    for number, stream in streams.items():
        declared, known = logsources.declared_for(stream), settled(stream)
        seen = tuple(
            (items, need, view)
            for items, group in groups.items()
            if (view := logsources.view(dict(items), stream, declared)) is not None
            for need in group
            if can_meet(need, known)
        )
        if seen:
            alike[stream.source, seen].append(number)
    plans = []
    for (source, seen), numbers in alike.items():
        plan = Plan(source, {key for number in numbers for key in streams[number].keys})
        for items, need, view in seen:
            for detection in groups[items][need]:
                plan.add(detection, view, wanted.get(detection, ()))
        plans.append((plan, numbers))
    return plans


def _match(
    plan: Plan,
    events: Events,
    wanted: Mapping[Detection, set[str]],
    hits: dict[Detection, list[Hit]],
) -> None:
    batch = Batch(plan, events)
    alike = list(events.values())
    everything = set(range(len(alike)))
    for detection, condition, fields in plan.rules:
        columns = _by_name(batch, fields)
        for row in evaluate(condition, everything, columns):
            found = ((name, columns(name).text(row)) for name in wanted.get(detection, ()))
            values = {name: text for name, text in found if text}
            hits[detection] += [Hit(time, event, values) for time, event in alike[row]]


def _by_name(batch: Batch, fields: dict[str, Field]) -> Callable[[str], Column]:
    return lambda name: batch[fields[name]]
