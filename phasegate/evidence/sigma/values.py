"""Find a field in a record, and spell its value as the texts that rules are tested on."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

import orjson

PUNCTUATION = re.compile(r"(?<=.)[\s._-]")
NUMBER = re.compile(r"(-?\d{1,30}(?:\.\d+)?)|0x[0-9a-f]{1,16}", re.IGNORECASE | re.ASCII)


@lru_cache(maxsize=8192)
def loose(name: str) -> str:
    """Exports differ in a name's case and punctuation: `id.orig_h`, `id_orig_h`, `Id Orig H`."""
    return PUNCTUATION.sub("", name).lower()


def spellings(keys: Iterable[str]) -> dict[str, list[str]]:
    grouped: dict[str, list[str]] = {}
    for key in keys:
        grouped.setdefault(loose(key), []).append(key)
    return grouped


def openings(path: Sequence[str], keys: dict[str, list[str]]) -> list[tuple[str, Sequence[str]]]:
    """The keys with which a dotted path may begin, best first, each with the rest of the path."""
    found: list[tuple[str, Sequence[str]]] = []
    for length in range(len(path), 0, -1):
        name = ".".join(path[:length])
        found += [
            (key, path[length:]) for key in sorted(keys.get(loose(name), []), key=name.__ne__)
        ]
    return found


def descend(value: Any, path: Sequence[str]) -> list[Any]:
    """Whatever lies at a path. Lists are searched item by item, unless the path gives an index."""
    if not path:
        return [value]
    if isinstance(value, list):
        if path[0].isdecimal():
            return [
                found for item in value[int(path[0]) :][:1] for found in descend(item, path[1:])
            ]
        return [found for item in _flat(value) for found in descend(item, path)]
    if not isinstance(value, dict):
        return []
    if path[0] in value and (found := descend(value[path[0]], path[1:])):
        return found
    for key, rest in openings(path, spellings(value)):
        if key != path[0] and (found := descend(value[key], rest)):
            return found
    # Cloud audit logs write parameters as [{"Name": ..., "Value": ...}].
    label = value.get("Name") or value.get("name") or value.get("key")
    if isinstance(label, str) and loose(label) == loose(path[0]):
        held = (item for key, item in value.items() if key.lower().endswith("value"))
        return [found for item in held for found in descend(item, path[1:])]
    return []


def texts(value: Any, *, open_objects: bool = False) -> Iterator[str]:
    """A text for each item of a list and none for null. An object is its JSON, unless opened."""
    for item in _flat(value, open_objects):
        if isinstance(item, str):
            yield item
        elif isinstance(item, float):
            yield repr(item).removesuffix(".0")
        elif item is not None:
            try:
                yield orjson.dumps(item).decode()
            except orjson.JSONEncodeError:
                # Nested too deeply to write out, which must not hide what it holds.
                yield from texts(item, open_objects=True)


def _flat(value: Any, open_objects: bool = False) -> Iterator[Any]:
    """No recursion, because a record's writer chooses how deep it goes."""
    pending = [value]
    while pending:
        item = pending.pop()
        if isinstance(item, list):
            pending += reversed(item)
        elif open_objects and isinstance(item, dict):
            pending += reversed(item.values())
        else:
            yield item


def number(text: str) -> float | None:
    found = NUMBER.fullmatch(text.strip())
    if not found:
        return None
    return float(found[1] or int(found[0], 16))
