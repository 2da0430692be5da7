"""What a compiled rule is. It is plain data, so that it can be cached as JSON."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from phasegate.cases.evidence import Strength

KEYWORDS = ""
"""The name of the field that stands for every value of an event."""

Node = list[Any]
"""A condition, as one of:

    ["and" | "or", [node, ...]]    ["not", node]    ["exists" | "null", field]
    ["ref", field, other field, operator]    ["any", field, [test, ...]]

A test is [operator, operand, hint]. Text that passes it holds the hint, ignoring case.
"""

LogSource = dict[str, str]
STRENGTHS: dict[str, Strength] = {"medium": "moderate", "high": "strong", "critical": "strong"}
CITED = 100


@dataclass(frozen=True)
class Rule:
    id: str
    title: str
    description: str
    level: str
    techniques: list[str]
    path: str
    custom: dict[str, Any] = field(default_factory=dict)
    """What the rule's `phasegate:` block says."""

    @property
    def direction(self) -> Literal["suspicious", "innocent"]:
        return "innocent" if self.custom.get("direction") == "innocent" else "suspicious"

    @property
    def strength(self) -> Strength:
        return self.custom.get("strength") or STRENGTHS.get(self.level, "weak")


@dataclass(frozen=True)
class Match:
    rule: Rule
    events: list[str]
    """Ids, earliest first."""

    @property
    def sql(self) -> str:
        """A SELECT of the matched events, or of the earliest of very many."""
        ids = ", ".join(f"'{event}'" for event in self.events[:CITED])
        cut = f" /* first {CITED} of {len(self.events)} */" if len(self.events) > CITED else ""
        return (
            "SELECT id, time, host, actor, action, process, command_line, object, detail "
            f"FROM events WHERE id IN ({ids}){cut} ORDER BY time, id"
        )


@dataclass(frozen=True)
class Skipped:
    path: str
    reason: str


@dataclass(eq=False)
class Detection:
    """A rule about single events."""

    rule: Rule
    name: str | None
    logsource: LogSource
    condition: Node


@dataclass(eq=False)
class Filter:
    """A condition that events must also meet for some rules: all of them, if it names none."""

    rule: Rule
    name: str | None
    logsource: LogSource
    condition: Node
    rules: list[str]


@dataclass(eq=False)
class Correlation:
    """A rule about what other rules match within a span of time."""

    rule: Rule
    name: str | None
    type: str
    rules: list[str]
    seconds: int
    group_by: list[str]
    aliases: dict[str, dict[str, str]]
    fields: list[str]
    bounds: dict[str, float]
    percentile: int | None
    expression: Node | None
    """For a temporal rule, and/or/not over ["exists", rule] in place of bounds."""
    generate: bool


Compiled = Detection | Filter | Correlation


class Hit(NamedTuple):
    """An event that met a detection, with the values that correlations need of it."""

    time: int | None
    """Microseconds since 1970."""
    id: str
    values: dict[str, str]


def leaves(node: Node) -> Iterator[Node]:
    if node[0] == "not":
        yield from leaves(node[1])
    elif node[0] in ("and", "or"):
        for child in node[1]:
            yield from leaves(child)
    else:
        yield node
