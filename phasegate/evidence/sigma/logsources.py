"""Which events a rule's log source means, and where its fields are in them."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from phasegate.evidence.sigma.model import LogSource
from phasegate.evidence.sigma.values import loose
from phasegate.evidence.store import literal

EVERYTHING = "phasegate"
"""The product whose rules run on every event."""
UNDECLARED = ("generic", "ecs", "ocsf")
"""Rules for a log source that nothing declares run on these, and on a user's own formats."""
SELECTORS = ("source", "channel", "code", "kind")
VARIOUS = "(various)"


@dataclass
class Stream:
    """Events that agree on every selector, and the top-level fields that any of them has."""

    source: str
    channel: str
    code: str
    kind: str
    keys: list[str]
    events: int = 0
    size: int = 0
    """Bytes of JSON, for all the events."""


@dataclass(frozen=True, eq=False)
class Declaration:
    """One entry of logsources.yaml."""

    product: str | None = None
    category: str | None = None
    service: str | None = None
    selectors: dict[str, list[str]] = field(default_factory=dict)
    has: list[str] = field(default_factory=list)
    where: str | None = None
    within: list[str] = field(default_factory=list)
    prefix: str = ""
    fields: dict[str, list[Any]] = field(default_factory=dict)

    def places(self, name: str) -> list[str]:
        """Where else a field may be that `fields` does not list."""
        bare = [name.removeprefix(self.prefix)] if self.prefix else []
        return bare + [f"{holder}.{name}" for holder in self.within]

    def covers(self, stream: Stream) -> bool:
        return all(
            any(fnmatchcase(getattr(stream, column).lower(), pattern) for pattern in patterns)
            for column, patterns in self.selectors.items()
        ) and set(map(loose, self.has)) <= set(map(loose, stream.keys if self.has else ()))


View = tuple[Declaration, ...]
"""The declarations through which a rule sees a stream."""


@cache
def declarations() -> list[Declaration]:
    groups = yaml.load(Path(__file__).with_suffix(".yaml").read_bytes(), yaml.CSafeLoader)
    return [_declare(group | each) for group in groups for each in group.pop("each", [{}])]


@cache
def selectors() -> dict[str, str]:
    """SQL for each selector. An unknown log's `code` may be a mere serial number."""
    found = {name: f"coalesce({name}, '')" for name in SELECTORS}
    for name in ("channel", "code"):
        declared = {value for each in declarations() for value in each.selectors.get(name, ())}
        found[name] = (
            f"CASE WHEN source = 'generic' AND lower({name}) NOT IN {literal(declared)} "
            f"THEN '{VARIOUS}' ELSE {found[name]} END"
        )
    return found


def declared_for(stream: Stream) -> list[Declaration]:
    return _named((each for each in declarations() if each.covers(stream)), stream)


def view(logsource: LogSource, stream: Stream, declared: list[Declaration]) -> View | None:
    """How a rule sees a stream, or None if the rule is not about it."""
    if logsource.get("product") == EVERYTHING:
        return ()
    found = _select(logsource, declared)
    undeclared = stream.source in UNDECLARED or stream.source not in _sources()
    if found is None and undeclared and not _is_known(tuple(logsource.items())):
        return ()
    return found


def problem(logsource: LogSource) -> str | None:
    """Why no event could ever be of this log source."""
    return _problem(tuple(logsource.items()))


@cache
def _problem(items: tuple[tuple[str, str], ...]) -> str | None:
    logsource = dict(items)
    product = logsource.get("product", "")
    if product and product not in _products():
        return _misspelt("product", product, _products())
    if product == EVERYTHING:
        return None
    # Any name may be a syslog program's, but that is no reason to think it a product's service.
    own = [each for each in declarations() if each.product or each.category or not product]
    own = [each for each in own if not product or each.product in (None, product)]
    for part in ("category", "service"):
        known = {getattr(each, part) for each in own} - {None}
        if part in logsource and (slip := _misspelt(part, logsource[part], known)):
            return slip
    any_channel = Stream("", logsource.get("service", ""), "", "", [])
    if not product or _select(logsource, _named(own, any_channel)) is not None:
        return None
    return f"no log is known as {'/'.join(logsource.values())}: docs/rules.md lists the log sources"


def _misspelt(part: str, name: str, known: set[str]) -> str | None:
    alike = get_close_matches(name, known, n=1, cutoff=0.85)
    # A service may be any program or channel, and `crond` is no slip for `cron`.
    if not alike or name in known or (part == "service" and (alike[0] in name or name in alike[0])):
        return None
    return f"its {part} is {name}: did you mean {alike[0]}?"


def _named(declared: Iterable[Declaration], stream: Stream) -> list[Declaration]:
    return [
        replace(each, service=stream.channel.lower()) if each.service == "$channel" else each
        for each in declared
    ]


@cache
def _sources() -> set[str]:
    return {source for each in declarations() for source in each.selectors.get("source", ())}


@cache
def _products() -> set[str]:
    return {EVERYTHING, *(each.product for each in declarations() if each.product)} - {"any"}


def _select(logsource: LogSource, declared: Iterable[Declaration]) -> View | None:
    product = logsource.get("product")
    fitting = [each for each in declared if not product or each.product in (None, product)]
    wanted = [key for key in ("category", "service") if key in logsource]
    chosen = [
        next((each for each in fitting if getattr(each, key) == logsource[key]), None)
        for key in wanted
    ] or [next((each for each in fitting if not each.category and not each.service), None)]
    return None if None in chosen else tuple(filter(None, chosen))


@cache
def _is_known(items: tuple[tuple[str, str], ...]) -> bool:
    logsource = dict(items)
    return logsource.get("product") in _products() or _select(logsource, declarations()) is not None


def _declare(entry: dict[str, Any]) -> Declaration:
    def listed(value: Any) -> list[Any]:
        return value if isinstance(value, list) else [value]

    selectors = {
        column: [str(pattern).lower() for pattern in listed(entry.pop(column))]
        for column in SELECTORS
        if column in entry
    }
    fields = {name: listed(places) for name, places in entry.pop("fields", {}).items()}
    return Declaration(**entry, selectors=selectors, fields=fields)
