"""Alerts as a local user gives them: a file, or the alert itself."""

import os
import re
from pathlib import Path
from typing import Any

from phasegate.cases.alert import Alert
from phasegate.errors import PhasegateError
from phasegate.evidence.alerts.parse import MAX_SIZE, parse_alerts

# One word, or a name with spaces that ends as alert files do and has a folder or just two words.
LOOKS_LIKE_A_PATH = re.compile(
    r"[^\s{\[]\S*|(?:(?:\S+ )?\S*[/\\].*|\S+ \S+(?: \(\d+\))?)\.(?:json|jsonl|ndjson|csv|txt)", re.I
)


def read_alerts(source: str | Path | dict[str, Any] | list[Any]) -> list[Alert]:
    """Every alert in a file, in JSON text or data, or in a sentence."""
    if isinstance(source, str) and len(source) < 4096:
        # os.path.exists says False for a name that is too long, where Path.exists would raise.
        named = os.path.exists(source) or LOOKS_LIKE_A_PATH.fullmatch(source)  # noqa: PTH110
        source = Path(source) if named else source
    if not isinstance(source, Path):
        return parse_alerts(source)
    try:
        with source.expanduser().open("rb") as file:
            return parse_alerts(file.read(MAX_SIZE + 1))
    except OSError as error:
        raise PhasegateError(
            f"Cannot read the alert {source} ({error.strerror}): give a file, or a sentence."
        ) from None
    except PhasegateError as error:
        raise PhasegateError(f"{source}: {error}") from None
