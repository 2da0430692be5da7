"""Recognises a record's format, and fills the common columns as its declaration says."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from phasegate.evidence.logs.columns import COLUMNS, account_type, number, text
from phasegate.evidence.logs.declarations import Declaration, EventType, Value
from phasegate.evidence.logs.values import (
    Fields,
    Getter,
    Test,
    compile_conditions,
    compile_value,
    field,
    head,
    paths,
    possible,
)

Row = list[Any]
PLACES = {name: place for place, name in enumerate(COLUMNS)}
ACTOR, ACTOR_TYPE = PLACES["actor"], PLACES["actor_type"]


@lru_cache(4096)
def _loose(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def loosen(record: Fields) -> Fields:
    """The record with `Source IP`, `source_ip` and `{"source": {"ip": ...}}` all as `sourceip`."""
    loose: Fields = {}
    for name, value in record.items():
        if type(value) is dict:
            loose |= {_loose(name + inner): held for inner, held in value.items()}
        else:
            loose[_loose(name)] = value
    return loose


class Plan(NamedTuple):
    """The columns of one type of event: those known beforehand, and how to get the rest."""

    constants: Row
    getters: list[tuple[int, Getter, Callable[[Any], Any] | None]]
    time: Getter | None
    true_time: Getter | None
    copies: Getter | None


class Mapped(NamedTuple):
    """An event whose time is still as the log spelled it."""

    row: Row
    stamp: Any
    true_stamp: Any
    copies: int
    utc: bool


class Format:
    """Most of a declaration cannot apply to a given record, and its names show which parts."""

    def __init__(self, declared: Declaration) -> None:
        self.declared = declared
        self.name = declared.name
        self._keys = [field(key) for key in declared.keys]
        self._heads = lru_cache(512)(self._find_heads)
        self._aliases = lru_cache(1024)(self._find_aliases)
        self._candidates = lru_cache(4096)(self._find_candidates)
        self._plan = lru_cache(4096)(self._make_plan)

    @cached_property
    def lines(self) -> list[re.Pattern[str]]:
        return [re.compile(pattern) for pattern in self.declared.lines]

    @cached_property
    def _spellings(self) -> dict[str, str]:
        declared = self.declared.model_dump_json()
        words = re.findall(r"\w+", declared) + re.findall(r'[^".]+', declared)
        return {word.lower(): word for word in reversed(words)}

    def respell(self, record: Any) -> Any:
        """The record with its names in this format's capitals."""
        if type(record) is not dict:
            return record
        return {self._spellings.get(k.lower(), k): self.respell(v) for k, v in record.items()}

    def complete(self, record: Fields) -> Fields:
        """Adds the declared fields that the record lacks, and returns them."""
        added = {}
        for name, get in self._aliases(self._heads(*record)):
            if name not in record and (value := get(record)) is not None:
                added[name] = record[name] = value
        return added

    def map(self, record: Fields) -> Mapped:
        """Every type whose conditions hold applies, the later over the earlier."""
        if self.declared.loose_names:
            record = loosen(record)
        met, doubtful = self._candidates(*[str(key(record) or "")[:200] for key in self._keys])
        groups: Fields = {}
        for index, test in doubtful:
            found: Fields = {}
            if test(record, found):
                met += (index,)
                groups.update(found)
        scope = record | groups if groups else record
        constants, getters, time, true_time, copies = self._plan(met, self._heads(*scope))
        row = constants.copy()
        for place, get, clean in getters:
            if (value := get(scope)) is not None:
                row[place] = clean(value) if clean else value if type(value) is str else text(value)
        for name, value in groups.items():
            if value and name in PLACES:
                row[PLACES[name]] = COLUMNS[name](value)
        if row[ACTOR] and not row[ACTOR_TYPE]:
            row[ACTOR_TYPE] = account_type(row[ACTOR][:256])
        return Mapped(
            row,
            time and time(record),
            true_time and true_time(record),
            (copies and number(copies(record))) or 1,
            self.declared.zone is not None,
        )

    def _find_heads(self, *names: str) -> frozenset[str]:
        """Names that the declaration never mentions are left out, so that plans are shared."""
        return frozenset(each for each in map(head, names) if each in self._mentioned)

    @cached_property
    def _mentioned(self) -> set[str]:
        declared = self.declared
        values = [declared.time, declared.true_time, declared.copies, *declared.fields.values()]
        for columns in (declared.columns, *(each.columns for each in declared.types)):
            values += columns.values()
        return {head(path) for value in values for path in paths(value)}

    def _find_aliases(self, heads: frozenset[str]) -> list[tuple[str, Getter]]:
        aliases = []
        for name, value in self.declared.fields.items():
            if get := _getter(value, heads):
                aliases.append((name, get))
                heads |= {head(name)}
        return aliases

    @cached_property
    def _tests(self) -> list[tuple[Test, EventType]]:
        keys = self.declared.keys
        return [
            (compile_conditions({k: v for k, v in each.when.items() if k in keys}), each)
            for each in self.declared.types
        ]

    def _find_candidates(self, *values: str) -> tuple[tuple[int, ...], list[tuple[int, Test]]]:
        """The types that these values of the keys settle, and those that need the record too."""
        keyed = dict(zip(self.declared.keys, values, strict=True))
        met, doubtful = [], []
        for index, (test, each) in enumerate(self._tests):
            if not test(keyed, {}):
                continue
            if rest := {path: wanted for path, wanted in each.when.items() if path not in keyed}:
                doubtful.append((index, compile_conditions(rest)))
            else:
                met.append(index)
        return tuple(met), doubtful

    def _make_plan(self, met: tuple[int, ...], heads: frozenset[str]) -> Plan:
        declared = self.declared
        columns: dict[str, Value] = {"source": "=generic", "kind": "=other"}
        columns |= declared.columns
        for index in sorted(met):
            columns |= declared.types[index].columns
        others = (declared.time, declared.true_time, declared.copies)
        plan = Plan([None] * len(COLUMNS), [], *(_getter(value, heads) for value in others))
        for name, value in columns.items():
            clean = COLUMNS[name]
            match possible(value, heads):
                case [str(first), *_] if first.startswith("="):
                    plan.constants[PLACES[name]] = clean(first[1:])
                case [_, *_] as kept:
                    getter = compile_value(kept)
                    plan.getters.append((PLACES[name], getter, None if clean is text else clean))
        return plan


def _getter(value: Value, heads: frozenset[str]) -> Getter | None:
    kept = possible(value, heads)
    return compile_value(kept) if kept else None


class Formats:
    """Each record is recognised by itself, because one export often holds several tables."""

    def __init__(self, declarations: Sequence[Declaration]) -> None:
        self.named = {declared.name: Format(declared) for declared in declarations}
        self.specific = [each for each in self.named.values() if not each.declared.fallback]
        self._possible = lru_cache(1024)(self._find_possible)

    def recognise(self, record: Fields) -> Format:
        for test, format in self._possible(tuple(record), str):
            if test(record, {}):
                return format
        return self.named["generic"]

    def recognise_any_case(self, record: Fields) -> tuple[Fields, Format] | None:
        """Athena, Snowflake and the SIEMs built on them export names in lower case."""
        for test, format in self._possible(tuple(record), str.lower):
            if test(respelled := format.respell(record), {}):
                return respelled, format
        return None

    def _find_possible(
        self, names: tuple[str, ...], spell: Callable[[str], str]
    ) -> list[tuple[Test, Format]]:
        heads = {spell(head(name)) for name in names}
        return [
            (compile_conditions(conditions), format)
            for format in self.named.values()
            for conditions in format.declared.recognise
            if all(spell(head(path)) in heads for path in conditions)
        ]
