"""How a Sigma rule would name an event and its fields, for drafting rules from events."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import orjson

from phasegate.errors import PhasegateError
from phasegate.evidence.logs.columns import COLUMNS
from phasegate.evidence.sigma import logsources
from phasegate.evidence.sigma.engine import find_streams
from phasegate.evidence.sigma.model import LogSource
from phasegate.evidence.sigma.plan import Batch, Plan
from phasegate.evidence.store import EventStore, literal

PARTS = ("product", "category", "service")
DEEPEST = 16


@dataclass(frozen=True)
class Description:
    logsource: LogSource
    fields: dict[str, list[str]]
    """What each field name would be tested against: several texts for a list. Not masked."""


def describe_event(store: EventStore, event: str, also: Iterable[str] = ()) -> Description:
    """The narrowest log source that covers an event, and the fields that a rule could use."""
    this = f"id = {literal(event)}"
    streams = list(find_streams(store, this).values())
    if not streams:
        raise PhasegateError(f"These logs hold no event {event}.")
    declared = [
        each
        for each in logsources.declared_for(streams[0])
        if each.product != "any"
        and (not each.where or store.rows(f"SELECT 1 FROM events WHERE {this} AND ({each.where})"))
    ]
    best = max(declared, key=_narrowness, default=logsources.Declaration(logsources.EVERYTHING))
    logsource = {part: getattr(best, part) for part in PARTS if getattr(best, part)}
    record = orjson.loads(store.rows(f"SELECT fields FROM events WHERE {this}")[0]["fields"])
    plan = Plan(streams[0].source, streams[0].keys)
    names = [*best.fields, *_paths(record), *also, *(f"event.{column}" for column in COLUMNS)]
    fields = {name: plan.field(name, (best,), bool(declared)) for name in names}
    batch = Batch(
        plan,
        [tuple(store.rows(f"SELECT {plan.sql()} AS cells FROM events WHERE {this}")[0]["cells"])],
    )
    values = {name: batch[field].values[0] for name, field in fields.items()}
    return Description(logsource, {name: list(value) for name, value in values.items() if value})


def _narrowness(declaration: logsources.Declaration) -> tuple[bool, bool, bool, int, int]:
    codes, sources = (declaration.selectors.get(column, []) for column in ("code", "source"))
    product, category, service = (bool(getattr(declaration, part)) for part in PARTS)
    return product, category, service, -len(codes), -len(sources)


def _paths(value: Any, path: str = "", depth: int = 0) -> Iterator[str]:
    if isinstance(value, dict) and depth < DEEPEST:
        for key, item in value.items():
            yield from _paths(item, f"{path}.{key}" if path else key, depth + 1)
    elif isinstance(value, list) and depth < DEEPEST:
        for item in value:
            yield from _paths(item, path, depth + 1)
    elif path:
        yield path
