"""Recognises a record's format, and fills the common columns as its declaration says."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from phasegate.evidence.logs.columns import COLUMNS, account_type
from phasegate.evidence.logs.declarations import Declaration, EventType, Value
from phasegate.evidence.logs.values import (
    Fields,
    Getter,
    Test,
    compile_conditions,
    compile_value,
    field,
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
    getters: list[tuple[int, Getter, Callable[[Any], Any]]]


class Format:
    def __init__(self, declared: Declaration) -> None:
        self.declared = declared
        self.name = declared.name
        self.time = compile_value(declared.time)
        self.true_time = compile_value(declared.true_time)
        self.copies = compile_value(declared.copies)
        self.aliases = [(name, compile_value(value)) for name, value in declared.fields.items()]
        self._keys = [field(key) for key in declared.keys]
        self._candidates = lru_cache(4096)(self._find_candidates)
        self._plan = lru_cache(4096)(self._make_plan)

    @cached_property
    def lines(self) -> list[re.Pattern[str]]:
        return [re.compile(pattern) for pattern in self.declared.lines]

    @cached_property
    def _spellings(self) -> dict[str, str]:
        words = re.findall(r"\w+", self.declared.model_dump_json())
        return {word.lower(): word for word in reversed(words)}

    def respell(self, record: Any) -> Any:
        """Gives back the capitals that this format's names have lost."""
        if type(record) is not dict:
            return record
        return {self._spellings.get(k, k): self.respell(value) for k, value in record.items()}

    def row(self, record: Fields) -> Row:
        """Every type whose conditions hold applies, the later over the earlier."""
        met, doubtful = self._candidates(*[str(key(record) or "")[:200] for key in self._keys])
        groups: Fields = {}
        for index, test in doubtful:
            found: Fields = {}
            if test(record, found):
                met += (index,)
                groups.update(found)
        plan = self._plan(met)
        row = plan.constants.copy()
        scope = record | groups if groups else record
        for place, get, clean in plan.getters:
            if (value := get(scope)) is not None:
                row[place] = clean(value)
        for name, value in groups.items():
            if value and name in PLACES:
                row[PLACES[name]] = COLUMNS[name](value)
        if row[ACTOR] and not row[ACTOR_TYPE]:
            row[ACTOR_TYPE] = account_type(row[ACTOR][:256])
        return row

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

    def _make_plan(self, met: tuple[int, ...]) -> Plan:
        columns: dict[str, Value] = {"source": "=generic", "kind": "=other"}
        columns |= self.declared.columns
        for index in sorted(met):
            columns |= self.declared.types[index].columns
        plan = Plan([None] * len(COLUMNS), [])
        for name, value in columns.items():
            if isinstance(value, str) and value.startswith("="):
                plan.constants[PLACES[name]] = COLUMNS[name](value[1:])
            elif value:
                plan.getters.append((PLACES[name], compile_value(value), COLUMNS[name]))
        return plan


class Formats:
    """Each record is recognised by itself, because one export often holds several tables."""

    def __init__(self, declarations: Sequence[Declaration]) -> None:
        self.named = {declared.name: Format(declared) for declared in declarations}
        self._possible = lru_cache(1024)(self._find_possible)

    def recognise(self, record: Fields) -> Format:
        for test, format in self._possible(tuple(record), str):
            if test(record, {}):
                return format
        return self.named["generic"]

    def recognise_lowered(self, record: Fields) -> tuple[Fields, Format] | None:
        """Athena, Snowflake and the SIEMs built on them export names in lower case."""
        for test, format in self._possible(tuple(record), str.lower):
            if test(respelled := format.respell(record), {}):
                return respelled, format
        return None

    def _find_possible(
        self, names: tuple[str, ...], spell: Callable[[str], str]
    ) -> list[tuple[Test, Format]]:
        heads = {name.partition(".")[0] for name in names}
        return [
            (compile_conditions(conditions), format)
            for format in self.named.values()
            for conditions in format.declared.recognise
            if all(spell(path.partition(".")[0]) in heads for path in conditions)
        ]
