"""What to read from one kind of event for the rules that apply to it, and how to decode it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain
from operator import itemgetter

import orjson

from phasegate.evidence.logs.columns import COLUMNS
from phasegate.evidence.sigma.logsources import EVERYTHING, UNDECLARED, View
from phasegate.evidence.sigma.matcher import Column, Hints, Value
from phasegate.evidence.sigma.model import KEYWORDS, Detection, Node, leaves
from phasegate.evidence.sigma.values import descend, openings, spellings, texts
from phasegate.evidence.store import literal

COMMON = {"time", *COLUMNS}
UNESCAPED = re.compile(r"[ !#-%(-*,-.0-;=?-\[\]-_a-~]+")
"""Characters that every writer of JSON leaves as they are."""
LINE_SOURCES = ("syslog", "auditd", "web", "generic")
"""Sources whose own line of text is searched for keywords, as well as its fields."""

Row = tuple[str | None, ...]
Place = tuple[int, tuple[str, ...]]
"""A cell of the row, and the path within it."""
Field = tuple[Place, ...]
"""The places where a field may be. The first that has it wins."""


class Plan:
    """Rows are read as cells of JSON: top-level fields first, and then SQL expressions."""

    def __init__(self, source: str, keys: Iterable[str]) -> None:
        self.source = source
        self.keys = spellings(keys)
        self.extracted: dict[str, int] = {}
        self.computed: dict[str, int] = {}
        self.rules: list[tuple[Detection, Node, dict[str, Field]]] = []
        self._fields: dict[tuple[View, bool, str], Field] = {}
        self._hints: dict[Field, list[str]] = defaultdict(list)
        self._automata: dict[Field, Hints] = {}

    def add(self, detection: Detection, view: View, extra: Iterable[str]) -> None:
        native = detection.logsource.get("product") != EVERYTHING
        fields = {name: self.field(name, view, native) for name in extra}
        for leaf in leaves(detection.condition):
            for name in leaf[1 : 3 if leaf[0] == "ref" else 2]:
                fields[name] = self.field(name, view, native)
            if leaf[0] == "any":
                self._hints[fields[leaf[1]]] += map(itemgetter(2), leaf[2])
            elif leaf[1] == KEYWORDS:
                self._hints[fields[KEYWORDS]].append("")
        condition = detection.condition
        for where in filter(None, (declaration.where for declaration in view)):
            fields[where] = (self._compute(f"CASE WHEN {where} THEN true END"),)
            condition = ["and", [["exists", where], condition]]
        self.rules.append((detection, condition, fields))

    def field(self, name: str, view: View, native: bool = True) -> Field:
        key = (view, native, name)
        if key not in self._fields:
            mapped = next((each.fields[name] for each in view if name in each.fields), None)
            names = mapped or [name, *(place for each in view for place in each.places(name))]
            places = (self._places(each, native and not mapped) for each in names)
            self._fields[key] = tuple(dict.fromkeys(chain.from_iterable(places)))
        return self._fields[key]

    def _places(self, name: str | dict[str, str], native: bool) -> Field:
        if isinstance(name, dict):
            return (self._compute(name["sql"]),)
        if name == KEYWORDS:
            return (self._compute(KEYWORDS),)
        found = openings(name.split("."), self.keys)
        common: Field = ()
        if name.startswith("event.") and (column := name.removeprefix("event.")) in COMMON:
            common = (self._compute(f'"{column}"'),)
            own = native and self.source in UNDECLARED
            found = [(key, rest) for key, rest in found if own and key in ("event", name)]
        return tuple((self._extract(key), tuple(rest)) for key, rest in found) + common

    def _extract(self, key: str) -> int:
        return self.extracted.setdefault(key, len(self.extracted))

    def _compute(self, expression: str) -> Place:
        """Computed cells count back from the end of the row."""
        return self.computed.setdefault(expression, -1 - len(self.computed)), ()

    def sql(self) -> str:
        """An expression for the list of cells."""
        cells = [
            self._keywords() if expression == KEYWORDS else f"to_json({expression})"
            for expression in reversed(self.computed)
        ]
        computed = f"[{', '.join(f'{cell}::VARCHAR' for cell in cells)}]::VARCHAR[]"
        if not self.extracted:
            return computed
        pointers = ("/" + key.replace("~", "~0").replace("/", "~1") for key in self.extracted)
        extracted = f"json_extract(fields, [{', '.join(map(literal, pointers))}])::VARCHAR[]"
        return f"list_concat({extracted}, {computed})"

    def _keywords(self) -> str:
        """The whole event, but only where some keyword might be in it."""
        whole = "fields::VARCHAR"
        if self.source in LINE_SOURCES:
            line = "CASE WHEN starts_with(raw, '{') THEN 'null' ELSE to_json(raw)::VARCHAR END"
            whole = f"concat('[', fields::VARCHAR, ',', {line}, ']')"
        hints = self._hints[(self._compute(KEYWORDS),)]
        pieces = {max(UNESCAPED.findall(hint), key=len, default="") for hint in hints}
        pattern = literal("|".join(map(re.escape, sorted(pieces))))
        return f"(CASE WHEN regexp_matches({whole}, {pattern}, 'i') THEN {whole} END)"

    def column(self, field: Field, rows: Sequence[Row]) -> Column:
        if field not in self._automata:
            self._automata[field] = Hints(self._hints[field])
        if not field:
            return Column([None], [0] * len(rows), self._automata[field])
        distinct: dict[str | Row | None, int] = {}
        cells = map(itemgetter(*(cell for cell, _ in field)), rows)
        of_row = [distinct.setdefault(each, len(distinct)) for each in cells]
        values = [
            self._value(field, each if isinstance(each, tuple) else (each,)) for each in distinct
        ]
        return Column(values, of_row, self._automata[field])

    def _value(self, field: Field, cells: Row) -> Value:
        for (index, path), cell in zip(field, cells, strict=True):
            if cell and (found := descend(orjson.loads(cell), path)):
                return tuple(texts(found, open_objects=index == self.computed.get(KEYWORDS)))
        return None


class Batch(dict[Field, Column]):
    """Distinct rows of one plan. A field is decoded when a rule first reaches it."""

    def __init__(self, plan: Plan, rows: Iterable[Row]) -> None:
        self.plan = plan
        self.rows = list(rows)

    def __missing__(self, field: Field) -> Column:
        self[field] = self.plan.column(field, self.rows)
        return self[field]
