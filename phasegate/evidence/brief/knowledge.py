"""The thresholds, strengths and name patterns of `knowledge.yaml`."""

import re
from functools import cache
from importlib.resources import files
from typing import Literal

import yaml
from pydantic import BaseModel, ConfigDict

from phasegate.cases.evidence import Cause, Strength

RANK: dict[Strength, int] = {"weak": 1, "moderate": 2, "strong": 3}


class Sign(BaseModel):
    """What a kind of lead means, and what it takes to raise one."""

    model_config = ConfigDict(frozen=True)

    direction: Literal["suspicious", "innocent"] = "suspicious"
    strength: Strength
    techniques: tuple[str, ...] = ()
    cause: Cause | None = None
    explains: tuple[str, ...] = ()
    """Techniques that an innocent lead accounts for on its own events, at any strength."""
    least: int = 1
    minutes: float = 0


class _Knowledge(BaseModel):
    signs: dict[str, Sign]
    patterns: dict[str, str]


_KNOWN = _Knowledge(**yaml.safe_load((files(__package__) / "knowledge.yaml").read_text("utf-8")))
SIGNS = _KNOWN.signs


def pattern(name: str) -> str:
    """A pattern's text, without the spaces that folding it in YAML leaves."""
    return _KNOWN.patterns[name].replace(" ", "")


@cache
def _compiled(name: str) -> re.Pattern[str]:
    return re.compile(pattern(name), re.IGNORECASE)


def is_a(name: str, value: str | None) -> bool:
    """Whether a value fits the named pattern."""
    return bool(value and _compiled(name).search(value))
