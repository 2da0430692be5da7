"""Evaluate conditions over a batch of rows, as set algebra on the distinct values of each field.

One Aho-Corasick pass over a field's distinct values shows which of them hold which hints. Most
tests then have no candidate at all, and the rest are checked on a few values.
"""

import operator
from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import datetime
from functools import cached_property, lru_cache
from ipaddress import ip_address, ip_network
from typing import Any

import re2
from ahocorasick_rs import AhoCorasick

from phasegate.evidence.sigma.model import Node
from phasegate.evidence.sigma.values import number

Value = tuple[str, ...] | None
"""A field's texts: none when it is null, several when it is a list. None when it is missing."""

BETWEEN_TEXTS = "\uffff"
"""Not a character, so no hint runs from one item of a list into the next."""
SHORTEST_HINT = 3
"""Shorter hints occur so often that finding them costs more than it saves."""
ON_TEXT: dict[str, Callable[[str, str], bool]] = {
    "equals": operator.eq,
    "contains": operator.contains,
    "startswith": str.startswith,
    "endswith": str.endswith,
}
ON_NUMBERS: dict[str, Callable[[float, float], bool]] = {
    "lt": operator.lt,
    "lte": operator.le,
    "gt": operator.gt,
    "gte": operator.ge,
    "eq": operator.eq,
    "neq": operator.ne,
}


class Hints:
    """The hints of every test on one field."""

    def __init__(self, hints: Iterable[str]) -> None:
        self.hints = [hint for hint in set(hints) if len(hint) >= SHORTEST_HINT]

    @cached_property
    def automaton(self) -> AhoCorasick:
        return AhoCorasick(self.hints, store_patterns=True)

    def within(self, text: str) -> set[str]:
        return set(self.automaton.find_matches_as_strings(text, overlapping=True))


class Column:
    """One field of a batch: its distinct values, and which rows hold each."""

    def __init__(self, values: list[Value], of_row: list[int], hints: Hints) -> None:
        self.values = values
        self.of_row = of_row
        self.hints = hints

    @cached_property
    def folded(self) -> list[str]:
        return [BETWEEN_TEXTS.join(value or ()).casefold() for value in self.values]

    @cached_property
    def rows(self) -> list[list[int]]:
        rows: list[list[int]] = [[] for _ in self.values]
        for row, value in enumerate(self.of_row):
            rows[value].append(row)
        return rows

    @cached_property
    def holders(self) -> dict[str, set[int]]:
        holders = defaultdict(set)
        for value, folded in enumerate(self.folded):
            for hint in self.hints.within(folded):
                holders[hint].add(value)
        return holders

    def texts(self, row: int) -> tuple[str, ...]:
        return self.values[self.of_row[row]] or ()

    def text(self, row: int) -> str:
        return self.folded[self.of_row[row]]

    def among(self, rows: set[int]) -> set[int]:
        if len(rows) == len(self.of_row):
            return set(range(len(self.values)))
        return set(map(self.of_row.__getitem__, rows))

    def holding(self, values: set[int], rows: set[int]) -> set[int]:
        if len(rows) * len(self.values) < len(values) * len(self.of_row):
            return {row for row in rows if self.of_row[row] in values}
        return rows.intersection(row for value in values for row in self.rows[value])

    def passing(self, tests: list[Node], rows: set[int]) -> set[int]:
        passed: set[int] = set()
        present = None
        for name, operand, hint in tests:
            indexed = len(hint) >= SHORTEST_HINT
            if indexed and hint not in self.holders:
                continue
            if indexed and (name == "contains" or len(self.holders[hint]) <= len(rows)):
                candidates = self.holders[hint]
            else:
                present = present or self.among(rows)
                folded = self.folded
                candidates = {value for value in present if hint in folded[value]}
            if name == "contains" and hint:
                passed |= candidates
            elif candidates := candidates - passed:
                test = passes(name, operand)
                passed.update([v for v in candidates if any(map(test, self.values[v] or ()))])
        return self.holding(passed, rows) if passed else passed


def evaluate(node: Node, rows: set[int], columns: Callable[[str], Column]) -> set[int]:
    """Those of the rows that meet the condition."""
    if not rows:
        return rows
    kind = node[0]
    if kind == "any":
        return columns(node[1]).passing(node[2], rows)
    if kind == "and":
        for child in node[1]:
            rows = evaluate(child, rows, columns)
        return rows
    if kind == "or":
        return set().union(*(evaluate(child, rows, columns) for child in node[1]))
    if kind == "not":
        return rows - evaluate(node[1], rows, columns)
    column = columns(node[1])
    if kind == "ref":
        other, related = columns(node[2]), ON_TEXT[node[3]]
        return {
            row
            for row in rows
            for text in column.texts(row)
            if any(related(text.casefold(), theirs.casefold()) for theirs in other.texts(row))
        }
    if kind == "exists":
        return column.holding({v for v in column.among(rows) if column.values[v] is not None}, rows)
    return column.holding({v for v in column.among(rows) if not column.values[v]}, rows)


def passes(name: str, operand: Any) -> Callable[[str], object]:
    if name in ON_TEXT:
        related = ON_TEXT[name]
        return lambda text: related(text.casefold(), operand)
    if name == "cidr":
        network = _network(operand)
        return lambda text: (found := address(text)) is not None and found in network
    if name == "compare":
        relation, bound, part = operand
        return lambda text: (
            (found := _time_part(text, part) if part else number(text)) is not None
            and ON_NUMBERS[relation](found, bound)
        )
    search = compile_pattern(operand).search
    return lambda text: search((text.casefold() if name == "folded_regex" else text).encode())


_network = lru_cache(maxsize=1024)(ip_network)


@lru_cache(maxsize=4096)
def compile_pattern(pattern: str) -> Any:
    """RE2 takes time in proportion to the text, whatever the pattern."""
    options = re2.Options()
    options.log_errors = False
    return re2.compile(pattern.encode(), options)


@lru_cache(maxsize=65536)
def address(text: str) -> Any:
    """The IP address that a text spells, if any, with IPv4 taken out of its IPv6 wrapping."""
    try:
        found = ip_address(text)
    except ValueError:
        return None
    return getattr(found, "ipv4_mapped", None) or found


def _time_part(text: str, part: str) -> int | None:
    try:
        time = datetime.fromisoformat(text)
    except ValueError:
        return None
    return time.isocalendar().week if part == "week" else int(getattr(time, part))
