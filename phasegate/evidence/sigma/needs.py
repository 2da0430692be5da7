"""What a condition demands of a stream, so that events which cannot meet it are never read."""

from phasegate.evidence.sigma.logsources import SELECTORS, UNDECLARED, VARIOUS, Stream
from phasegate.evidence.sigma.model import Node

COMMON = {f"event.{column}": column for column in SELECTORS}
COPIED = {"windows": {"EventID": "code"}, "cloudtrail": {"eventSource": "channel"}}
"""Native fields that a selector holds unchanged."""
KNOWN = {*COMMON, *(name for names in COPIED.values() for name in names)}

Needs = frozenset[tuple[str, frozenset[str]]]
"""Fields, each with the values of which it must have one."""


def needs(node: Node) -> Needs:
    if node[0] == "any" and node[1] in KNOWN and all(test[0] == "equals" for test in node[2]):
        return frozenset({(node[1], frozenset(test[1] for test in node[2]))})
    if node[0] == "and":
        return frozenset().union(*map(needs, node[1]))
    if node[0] != "or":
        return frozenset()
    branches = [dict(needs(child)) for child in node[1]]
    return frozenset(
        (name, frozenset().union(*(branch[name] for branch in branches)))
        for name in branches[0]
        if all(name in branch for branch in branches)
    )


def settled(stream: Stream) -> dict[str, str]:
    """The fields that have one known value throughout a stream."""
    shadowed = stream.source in UNDECLARED and not {"event", *COMMON}.isdisjoint(stream.keys)
    columns = COPIED.get(stream.source, {}) | ({} if shadowed else COMMON)
    values = {name: getattr(stream, column).casefold() for name, column in columns.items()}
    return {name: value for name, value in values.items() if value not in ("", VARIOUS)}


def can_meet(wanted: Needs, known: dict[str, str]) -> bool:
    return all(name not in known or known[name] in values for name, values in wanted)
