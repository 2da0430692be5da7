"""Correlation rules, over windows that slide and so have no boundary for a burst to straddle."""

from bisect import bisect_left, insort
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from phasegate.evidence.sigma.matcher import ON_NUMBERS
from phasegate.evidence.sigma.model import Correlation, Hit, Node
from phasegate.evidence.sigma.values import number

GROWING = ("event_count", "value_count", "value_sum", "temporal")
"""Types whose measure grows with the window, so that a lower bound is met at a known moment."""


@dataclass(frozen=True, eq=False, slots=True)
class Firing:
    """A window in which a correlation held. To another correlation it is like its last event."""

    time: int
    id: str
    values: dict[str, str]
    group: list["Member"]
    start: int
    stop: int


@dataclass(frozen=True, slots=True)
class Member:
    """A hit or firing of one of a correlation's rules."""

    time: int
    position: int
    """Its rule's place in the correlation's list."""
    value: tuple[str, ...]
    origin: Hit | Firing


def field_for(correlation: Correlation, name: str, reference: str) -> str:
    """What one of the correlation's rules calls a field."""
    return correlation.aliases.get(name, {}).get(reference, name)


def correlate(correlation: Correlation, inputs: Sequence[Sequence[Hit | Firing]]) -> list[Firing]:
    """`inputs` holds what each of the correlation's rules matched."""
    slide = _in_order if correlation.type == "temporal_ordered" else _within_bounds
    firings = []
    for group in _groups(correlation, inputs):
        for start, stop in slide(correlation, group):
            last = group[stop - 1]
            firings.append(
                Firing(last.time, last.origin.id, last.origin.values, group, start, stop)
            )
    return firings


def hits_behind(firings: Sequence[Hit | Firing]) -> list[Hit]:
    """The events in the firings' windows. Overlapping windows are walked once."""
    hits = [each for each in firings if isinstance(each, Hit)]
    inner: list[Hit | Firing] = []
    reached: dict[int, int] = defaultdict(int)
    for firing in sorted((f for f in firings if isinstance(f, Firing)), key=lambda f: f.start):
        done = reached[id(firing.group)]
        inner += [member.origin for member in firing.group[max(done, firing.start) : firing.stop]]
        reached[id(firing.group)] = max(done, firing.stop)
    return hits + hits_behind(inner) if inner else hits


def _groups(
    correlation: Correlation, inputs: Sequence[Sequence[Hit | Firing]]
) -> Iterator[list[Member]]:
    temporal = correlation.type.startswith("temporal")
    numeric = correlation.type in ("value_sum", "value_avg") or correlation.percentile is not None
    groups: dict[tuple[str, ...], dict[object, Member]] = defaultdict(dict)
    for position, (reference, found) in enumerate(zip(correlation.rules, inputs, strict=True)):
        keys = [field_for(correlation, name, reference) for name in correlation.group_by]
        fields = [field_for(correlation, name, reference) for name in correlation.fields]
        for origin in found if temporal else _apart(found):
            key = tuple(origin.values.get(name, "") for name in keys)
            value = tuple(origin.values.get(name, "") for name in fields)
            if origin.time is None or "" in key + value or (numeric and number(value[0]) is None):
                continue
            # An event that two of the rules match is still one event to count.
            identity = (origin.id, position) if temporal else origin.id
            groups[key][identity] = Member(origin.time, position, value, origin)
    for members in groups.values():
        yield sorted(members.values(), key=lambda m: (m.time, m.position, m.origin.id))


def _apart(found: Sequence[Hit | Firing]) -> Iterator[Hit | Firing]:
    """One burst fires in many overlapping windows, and is to be counted once."""
    reached: dict[int, int] = defaultdict(int)
    for each in found:
        if isinstance(each, Firing):
            if each.start < reached[id(each.group)]:
                continue
            reached[id(each.group)] = each.stop
        yield each


def _in_order(correlation: Correlation, group: list[Member]) -> Iterator[tuple[int, int]]:
    # For each rule, the latest start of a run that has reached it, and the event that did.
    runs: dict[int, list[tuple[int, str]]] = defaultdict(list)
    for index, member in enumerate(group):
        before = [start for start, event in runs[member.position - 1] if event != member.origin.id]
        if member.position and not before:
            continue
        start = max(before, default=index)
        runs[member.position] = [*runs[member.position][-1:], (start, member.origin.id)]
        complete = member.position == len(correlation.rules) - 1
        if complete and member.time - group[start].time <= correlation.seconds * 10**6:
            yield start, index + 1


def _within_bounds(correlation: Correlation, group: list[Member]) -> Iterator[tuple[int, int]]:
    """Part of a burst would meet an upper bound, so only a lower one sees part of a window."""
    span = correlation.seconds * 10**6
    early = (
        correlation.type in GROWING
        and not correlation.expression
        and correlation.bounds.keys() <= {"gt", "gte"}
    )
    window = Window(correlation)
    start = 0
    for stop, member in enumerate(group, 1):
        window.change(member, 1)
        while member.time - group[start].time > span:
            window.change(group[start], -1)
            start += 1
        whole = stop == len(group) or group[stop].time - group[start].time > span
        if early or whole:
            yield from window.firings(group, start, stop)


class Window:
    """Running measures of the members in a window."""

    def __init__(self, correlation: Correlation) -> None:
        self.correlation = correlation
        self.size = 0
        self.total = Fraction()
        self.counts: Counter[object] = Counter()
        self.ranked: list[float] = []
        self.judged = 0

    def change(self, member: Member, step: int) -> None:
        self.size += step
        key = member.value or self.correlation.rules[member.position]
        self.counts[key] += step
        if not self.counts[key]:
            del self.counts[key]
        amount = (number(member.value[0]) if member.value else None) or 0
        if self.correlation.percentile is None:
            self.total += step * Fraction(amount) if amount else 0
        elif step > 0:
            insort(self.ranked, amount)
        else:
            del self.ranked[bisect_left(self.ranked, amount)]

    def firings(self, group: list[Member], start: int, stop: int) -> Iterator[tuple[int, int]]:
        correlation = self.correlation
        if correlation.type == "value_percentile" and correlation.percentile is None:
            # The specification's form: each event is judged by its value's share of the window.
            for index in range(max(start, self.judged), stop):
                if self._meets(100 * self.counts[group[index].value] / self.size):
                    yield index, index + 1
            self.judged = stop
        elif (
            self._holds(correlation.expression)
            if correlation.expression
            else self._meets(self._measure())
        ):
            yield start, stop

    def _measure(self) -> float:
        if self.correlation.percentile is not None:
            below, part = divmod((self.size - 1) * self.correlation.percentile, 100)
            low, high = self.ranked[below], self.ranked[min(below + 1, self.size - 1)]
            return low + (high - low) * part / 100
        match self.correlation.type:
            case "event_count":
                return self.size
            case "value_sum":
                return float(self.total)
            case "value_avg":
                return float(self.total / self.size)
        return len(self.counts)

    def _meets(self, measure: float) -> bool:
        return all(
            ON_NUMBERS[name](measure, bound) for name, bound in self.correlation.bounds.items()
        )

    def _holds(self, node: Node) -> bool:
        if node[0] == "exists":
            return node[1] in self.counts
        if node[0] == "not":
            return not self._holds(node[1])
        return (all if node[0] == "and" else any)(map(self._holds, node[1]))
