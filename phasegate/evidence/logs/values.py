"""Compiles a declaration's paths, values and conditions into functions of a record."""

import re
from collections.abc import Callable, Set
from fnmatch import translate
from functools import cache, lru_cache
from itertools import groupby
from typing import Any

from phasegate.evidence.logs.columns import number, text
from phasegate.evidence.logs.declarations import Conditions, Derived, Value

Fields = dict[str, Any]
Getter = Callable[[Fields], Any]
Test = Callable[[Fields, Fields], bool]
"""Takes a record, and a dictionary that receives the named groups of the patterns it met."""

BLANK = ("", "-", "?", "(null)", "<unknown process>")
PLACEHOLDER = re.compile(r"\{([^{}]+)\}")
NESTED = re.compile(r"(\w+)\.[\w.]+")
LONGEST_COMMAND = 40_000
SEARCHED = 8192
"""Characters of a value that patterns look at, which bounds their time on hostile text."""


def filled(value: Any) -> Any:
    """The value, or None for the many ways in which logs say that there is none."""
    if type(value) is str:
        return None if value in BLANK else value
    return value if value or value == 0 else None


@cache
def field(path: str) -> Getter:
    """A dotted path. Exports flatten some or all of the dots into names, so both are tried."""
    steps = path.split(".")
    splits = [(".".join(steps[:at]), ".".join(steps[at:])) for at in range(1, len(steps))]
    ways = [(name, field(rest), _below(rest)) for name, rest in splits]

    def get(record: Fields) -> Any:
        if path in record:
            value = record[path]
            return value if type(value) is str and value not in BLANK else filled(value)
        for name, inside, below in ways:
            if node := record.get(name):
                found = inside(node) if type(node) is dict else below(node)
                if found is not None:
                    return found
        return None

    return get


@cache
def _below(path: str) -> Callable[[Any], Any]:
    """In a list, `Name=x` picks items by name, and any other step the first that fits."""
    inside = field(path)
    step, _, rest = path.partition(".")
    key, picks, wanted = step.partition("=")
    further = _below(rest) if rest else filled

    def get(node: Any) -> Any:
        if type(node) is dict:
            return inside(node)
        if type(node) is not list:
            return None
        if step.isdigit():
            return further(node[int(step)]) if int(step) < len(node) else None
        for item in node:
            if type(item) is dict and (not picks or item.get(key) == wanted):
                found = further(item) if picks else inside(item)
                if found is not None:
                    return found
        return None

    return get


def possible(value: Value | list[str], heads: Set[str]) -> list[str | Derived]:
    """The alternatives that a record can fill if its names begin with these heads."""
    kept: list[str | Derived] = []
    for each in value if isinstance(value, list) else [value]:
        if isinstance(each, Derived):
            if sources := possible(each.of, heads):
                kept.append(each.model_copy(update={"of": sources}))
        elif all(head(path) in heads for path in paths(each)):
            kept.append(each)
    return kept


def paths(value: Value | list[str]) -> list[str]:
    if isinstance(value, str):
        return [] if value.startswith("=") else PLACEHOLDER.findall(value) or [value]
    if isinstance(value, Derived):
        return paths(value.of)
    return [path for each in value for path in paths(each)]


def head(path: str) -> str:
    return path.partition(".")[0]


def compile_value(value: Value | list[str]) -> Getter:
    if isinstance(value, Derived):
        return _derived(value)
    if isinstance(value, list):
        return _first([_siblings(parent, list(run)) for parent, run in groupby(value, _parent)])
    if value.startswith("="):
        constant = value[1:]
        return lambda _: constant
    return _template(value) if "{" in value else field(value)


def _parent(value: str | Derived) -> str | None:
    found = isinstance(value, str) and NESTED.fullmatch(value)
    return found[1] if found else None


def _siblings(parent: str | None, values: list[Any]) -> Getter:
    """Of many paths into one object, tries only those that its names make possible."""
    every = _first([compile_value(value) for value in values])
    if parent is None or len(values) < 8:
        return every
    inner: list[str] = [path.partition(".")[2] for path in values]

    @lru_cache(1024)
    def narrowed(*names: str) -> Getter:
        return compile_value(possible(inner, set(map(head, names))))

    def get(record: Fields) -> Any:
        node = record.get(parent, ())
        if type(node) is dict:
            return narrowed(*node)(node)
        return None if node is None else every(record)

    return get


def _first(getters: list[Getter]) -> Getter:
    if len(getters) == 1:
        return getters[0]

    def get(record: Fields) -> Any:
        for getter in getters:
            if (found := getter(record)) is not None:
                return found
        return None

    return get


def _template(template: str) -> Getter:
    start, *rest = PLACEHOLDER.split(template)
    parts = list(zip(map(field, rest[::2]), rest[1::2], strict=True))

    def get(record: Fields) -> str | None:
        result: str = start
        for getter, after in parts:
            if (found := getter(record)) is None:
                return None
            result += text(found) + after
        return result

    return get


def _derived(derived: Derived) -> Getter:
    source = compile_value(derived.of)
    pattern = re.compile(derived.match, re.DOTALL) if derived.match else None
    table = list(derived.map.values())
    globs = re.compile(
        "|".join(f"(?P<v{n}>{translate(k)})" for n, k in enumerate(derived.map)), re.I
    )

    def derive(found: str) -> Any:
        if pattern:
            if not (match := pattern.search(found, 0, LONGEST_COMMAND)):
                return None
            found = " ".join(filter(None, match.groups())) if pattern.groups else match[0]
        if derived.hex:
            found = hex(number(found) or 0)
        if table:
            match = globs.match(found, 0, SEARCHED)
            return filled(table[int(str(match.lastgroup)[1:])]) if match else None
        return filled(found)

    remembered = lru_cache(512)(derive)

    def get(record: Fields) -> Any:
        if (found := source(record)) is None:
            return None
        found = found if type(found) is str else text(found)
        return remembered(found) if len(found) < 200 else derive(found)

    return get


def compile_conditions(conditions: Conditions) -> Test:
    tests = [_condition(path, wanted) for path, wanted in conditions.items()]

    def holds(record: Fields, groups: Fields) -> bool:
        for test in tests:  # noqa: SIM110 - twice as fast as all(), and it runs for every record
            if not test(record, groups):
                return False
        return True

    return holds


def _condition(path: str, wanted: str | list[str]) -> Test:
    get = field(path)
    if wanted == "*":
        return lambda record, _: get(record) is not None
    options = [wanted] if isinstance(wanted, str) else wanted
    exact = {option.lower() for option in options if not option.startswith("~")}
    patterns = [re.compile(option[1:], re.DOTALL) for option in options if option.startswith("~")]

    def holds(record: Fields, groups: Fields) -> bool:
        found = get(record)
        found = "" if found is None else text(found)
        for pattern in patterns:
            if match := pattern.search(found, 0, SEARCHED):
                groups.update(match.groupdict())
                return True
        return bool(exact) and found.lower() in exact

    return holds
