"""Run detections by seeing what streams the store holds, and reading what rules need."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from sys import getsizeof
from typing import Any

from duckdb import DuckDBPyConnection

from phasegate.evidence.sigma import logsources
from phasegate.evidence.sigma.logsources import Stream
from phasegate.evidence.sigma.matcher import Column, evaluate
from phasegate.evidence.sigma.model import Detection, Hit
from phasegate.evidence.sigma.needs import Needs, can_meet, needs, settled
from phasegate.evidence.sigma.plan import Batch, Field, Plan, Row
from phasegate.evidence.store import EventStore, literal

BATCH_BYTES = 128 * 2**20
"""About how much is held before it is matched, so that memory does not grow with the logs."""
EVENT_BYTES = 400
READ_AHEAD = "32MB"
PARSER_BYTES = 400 * 2**20
"""How much of DuckDB's memory one query may fill with parsed JSON."""
PARSED_GROWTH = 6
"""A document, its tree, and the copies made of its cells, against its text."""
VECTOR = 2048

Hits = dict[Detection, list[Hit]]
Wanted = Mapping[Detection, set[str]]
Plans = list[tuple[Plan, list[int]]]
"""Each with the numbers of its streams."""
Events = dict[Row, list[tuple[int | None, str]]]
"""For each distinct row, the time and id of the events that have it."""


def _labelled(where: str = "true") -> str:
    """The events, each with its stream's selectors as `labels` and their hash as `stream`."""
    labels = ", ".join(logsources.selectors().values())
    return f"(SELECT *, [{labels}] AS labels, hash({labels}) AS stream FROM events WHERE {where})"


def find_streams(store: EventStore, where: str = "true") -> dict[int, Stream]:
    rows = store.rows(
        f"""
        SELECT stream, labels, sum(events) AS events, sum(size) AS size,
            list_sort(list_distinct(flatten(list(keys)))) AS keys
        FROM (
            SELECT stream, labels, json_keys(fields) AS keys,
                count(*) AS events, sum(strlen(fields)) AS size
            FROM {_labelled(where)} GROUP BY ALL
        ) GROUP BY ALL
        """
    )
    return {row.pop("stream"): Stream(*row.pop("labels"), **row) for row in rows}


def detect(store: EventStore, detections: Sequence[Detection], wanted: Wanted) -> Hits:
    """The events that meet each detection, each with the `wanted` fields that it has."""
    hits: Hits = defaultdict(list)
    streams = find_streams(store) if detections else {}
    threads = store.rows("SELECT current_setting('threads') AS threads")[0]["threads"]
    for plans in _passes(_plans(streams, detections, wanted), streams, PARSER_BYTES // threads):
        for plan, events in _batches(store, plans):
            _match(plan, events, wanted, hits)
    return hits


def _passes(plans: Plans, streams: dict[int, Stream], budget: int) -> Iterator[Plans]:
    """Plans that can share a query. Each keeps its last vector of parsed JSON, in every thread."""
    together: Plans = []
    held = 0
    for plan, numbers in plans:
        size = sum(streams[number].size for number in numbers)
        events = sum(streams[number].events for number in numbers)
        parsed = PARSED_GROWTH * size * min(events, VECTOR) // events
        if together and held + parsed > budget:
            yield together
            together, held = [], 0
        together.append((plan, numbers))
        held += parsed
    if together:
        yield together


def _batches(store: EventStore, plans: Plans) -> Iterator[tuple[Plan, Events]]:
    choice = " ".join(
        f"WHEN stream IN {literal(numbers)} THEN {index}"
        for index, (_, numbers) in enumerate(plans)
    )
    reading = " ".join(f"WHEN {index} THEN {plan.sql()}" for index, (plan, _) in enumerate(plans))
    every = literal([number for _, numbers in plans for number in numbers])
    with store.cursor() as cursor:
        # Reading goes on in DuckDB's threads while a batch is being matched here.
        cursor.execute(f"SET streaming_buffer_size = '{READ_AHEAD}'")
        cursor.execute(
            f"SELECT plan, CASE plan {reading} END, epoch_us(time), id "
            f"FROM (SELECT *, CASE {choice} END AS plan FROM {_labelled()} WHERE stream IN {every})"
        )
        while batch := _fill(cursor):
            yield from ((plans[index][0], batch.pop(index)) for index in list(batch))


def _fill(cursor: DuckDBPyConnection) -> dict[int, Events]:
    """The next events, by plan. Equal cells are held once."""
    batch: dict[int, Events] = defaultdict(lambda: defaultdict(list))
    cells: dict[str | None, str | None] = {}
    held = 0
    while held < BATCH_BYTES and (rows := cursor.fetchmany(256)):
        known = len(cells)
        for index, row, time, event in rows:
            batch[index][tuple(map(cells.setdefault, row, row))].append((time, event))
        fresh = islice(reversed(cells), len(cells) - known)
        held += EVENT_BYTES * len(rows) + sum(map(getsizeof, fresh))
    return batch


def _plans(streams: dict[int, Stream], detections: Sequence[Detection], wanted: Wanted) -> Plans:
    """A plan for each set of streams that the same rules see in the same way."""
    groups: dict[Any, dict[Needs, list[Detection]]] = defaultdict(lambda: defaultdict(list))
    for detection in detections:
        groups[tuple(detection.logsource.items())][needs(detection.condition)].append(detection)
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


def _match(plan: Plan, events: Events, wanted: Wanted, hits: Hits) -> None:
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
