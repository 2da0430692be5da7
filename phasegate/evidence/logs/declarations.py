"""What a format's YAML file may say. docs/logs.md describes the language."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Annotated, Literal, TypeAlias

import yaml
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from phasegate.errors import PhasegateError, describe
from phasegate.evidence.logs.columns import CHOICES, COLUMNS

BUILT_IN = Path(__file__).with_name("formats")
LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
"""Every scalar stays text, so that `0x0`, `no` and `4624` mean what they show."""


Conditions: TypeAlias = dict[str, str | list[str]]


class Declared(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Derived(Declared):
    """A field's value, cut down by a pattern or translated by a table."""

    of: str | list[str]
    match: str | None = None
    map: dict[str, str] = {}
    hex: bool = False


Value: TypeAlias = str | Derived | list[str | Derived]


def _check_columns(columns: dict[str, Value]) -> dict[str, Value]:
    for name, value in columns.items():
        if name not in COLUMNS:
            raise ValueError(f"{name} is not a column; choose from {', '.join(COLUMNS)}")
        constant = isinstance(value, str) and value.startswith("=") and value[1:]
        if constant and name in CHOICES and constant not in CHOICES[name]:
            raise ValueError(f"{name} must be one of {', '.join(CHOICES[name])}")
    return columns


Columns = Annotated[dict[str, Value], AfterValidator(_check_columns)]


class EventType(Declared):
    """Columns for the records that meet every condition."""

    when: Conditions
    columns: Columns = {}


class Declaration(Declared):
    name: str
    recognise: list[Annotated[Conditions, Field(min_length=1)]] = []
    lines: list[str] = []
    multiline: bool = False
    fields: dict[str, Value] = {}
    open_json: bool = True
    loose_names: bool = False
    time: Value = []
    true_time: Value = []
    copies: Value = []
    zone: Literal["UTC"] | None = None
    keys: list[str] = []
    columns: Columns = {}
    types: list[EventType] = []
    fallback: bool = False


def load_declarations(paths: Sequence[Path]) -> list[Declaration]:
    """The user's formats, which are tried first, and then the built-in ones."""
    own = [declared for path in paths for declared in _read(path.expanduser())]
    replaced = {declared.name for declared in own}
    kept = [declared for declared in _built_in() if declared.name not in replaced]
    return sorted(own + kept, key=lambda declared: declared.fallback)


@cache
def _built_in() -> list[Declaration]:
    return _read(BUILT_IN, trusted=True)


def _read(path: Path, trusted: bool = False) -> list[Declaration]:
    if path.is_dir():
        return [each for file in sorted(path.glob("*.y*ml")) for each in _read(file, trusted)]
    try:
        documents = yaml.load_all(path.read_bytes(), LOADER)
        declared = [Declaration.model_validate(document) for document in documents if document]
        if not trusted:
            for pattern in _patterns([each.model_dump() for each in declared]):
                re.compile(pattern)
    except OSError as error:
        problem = error.strerror
    except yaml.YAMLError as error:
        problem = " ".join(str(error).split())
    except ValidationError as error:
        problem = describe(error)
    except re.error as error:
        problem = f"the pattern {error.pattern!r} has an error, {error}"
    else:
        return declared
    raise PhasegateError(f"Fix the log format {path}: {problem}.")


def _patterns(node: object, key: str = "") -> list[str]:
    if isinstance(node, dict):
        return [pattern for name, child in node.items() for pattern in _patterns(child, name)]
    if isinstance(node, list):
        return [pattern for child in node for pattern in _patterns(child, key)]
    if isinstance(node, str) and (key in ("lines", "match") or node.startswith("~")):
        return [node.removeprefix("~")]
    return []
