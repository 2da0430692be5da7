"""Applies the declarations in shapes.yaml to an alert's JSON."""

import re
from collections.abc import Iterator
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import cache
from importlib.resources import files
from typing import Any

import orjson
import yaml
from pydantic import BaseModel, ConfigDict

_TYPE_KEYS = ("type", "Type", "kind")


class Shape(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: str
    when: list[str]
    unless: list[str] = []
    id: list[str] = []
    title: list[str]
    description: list[str]
    time: list[str]
    severity: list[str]
    record_ids: list[str] = []
    entities: dict[str, list[str]] = {}


class Document:
    """An alert's values, by path."""

    def __init__(self, record: dict[str, Any]) -> None:
        self.paths: dict[str, list[str]] = {}
        for path, value in _flatten(record, ""):
            self.paths.setdefault(path[1:], []).append(value)
        self.shape = next(shape for shape in _shapes() if self._fits(shape))

    def values(self, patterns: list[str]) -> list[str]:
        matched = (
            value
            for pattern in patterns
            for path, values in self.paths.items()
            if fnmatchcase(path, pattern.lower())
            for value in values
        )
        return list(dict.fromkeys(matched))

    def first(self, patterns: list[str]) -> str | None:
        return next(iter(self.values(patterns)), None)

    def typed(self) -> Iterator[tuple[str, str]]:
        """Entities that state their own type: `{"type": "host", "value": ...}`, or by key."""
        for path, values in self.paths.items():
            if found := re.fullmatch(r"entities(?::([\w -]+)\.value|\.(\w+))", path):
                listed = any(other.startswith("entities:") for other in self.paths)
                if found[1] or not listed:
                    yield from ((found[1] or found[2], value) for value in values)

    def _fits(self, shape: Shape) -> bool:
        return all(self.values([path]) for path in shape.when) and not self.values(shape.unless)


def _flatten(value: Any, path: str, typed: bool = False) -> Iterator[tuple[str, str]]:
    if isinstance(value, str) and value[:1] in ("{", "["):
        with suppress(orjson.JSONDecodeError):
            value = orjson.loads(value)
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _flatten(item, f"{path}.{key.strip().lower().replace('/', '.')}", typed)
    elif isinstance(value, list):
        for item in value:
            yield from _flatten(item, path, typed)
            # Only the outermost list is also read by type, or paths would double at each level.
            if isinstance(item, dict) and not typed:
                kind = next((item[key] for key in _TYPE_KEYS if item.get(key)), None)
                if isinstance(kind, str):
                    yield from _flatten(item, f"{path}:{kind.strip().lower()}", True)
    elif value is not None and (text := str(value).strip()):
        yield path, text


@cache
def _shapes() -> list[Shape]:
    text = files(__package__).joinpath("shapes.yaml").read_text("utf-8")
    return [Shape(name=name, **shape) for name, shape in yaml.safe_load(text).items()]
