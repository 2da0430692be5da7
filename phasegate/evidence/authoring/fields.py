"""What each field is to a detection, as fields.yaml declares it."""

import re
from functools import cache
from pathlib import Path
from typing import Any

import yaml


@cache
def knowledge() -> dict[str, Any]:
    return dict(yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes()))


def role(field: str) -> str:
    """The field may carry Sigma modifiers."""
    return _place(field.partition("|")[0])[0]


def preferred(names: list[str]) -> list[str]:
    """Those that may be drafted from, best first."""
    order = [*knowledge()["roles"], "other"]
    usable = (name for name in names if role(name) != "noise" and "|" not in name)
    return sorted(usable, key=lambda name: (order.index(role(name)), _place(name)[1], name))


def escaped(value: str) -> str:
    """A log's value as a Sigma string that means exactly it."""
    return re.sub(r"[*?]|\\(?=[\\*?])", r"\\\g<0>", value)


def _place(name: str) -> tuple[str, int]:
    for found, patterns in knowledge()["roles"].items():
        for place, pattern in enumerate(patterns):
            if re.fullmatch(pattern, name, re.IGNORECASE):
                return found, place
    return "other", 0
