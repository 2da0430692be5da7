"""Reports written to a file, in the format that its suffix names."""

import json
import os
import tempfile
from collections.abc import Callable
from pathlib import Path

from phasegate.cases.report import Report
from phasegate.errors import PhasegateError
from phasegate.reports.html import page
from phasegate.reports.markdown import markdown


def document(reports: list[Report]) -> str:
    """One report as JSON, or several under `cases`. It is ASCII, so any terminal can print it."""
    cases = [report.model_dump(mode="json") for report in reports]
    return json.dumps(cases[0] if len(cases) == 1 else {"cases": cases}, indent=2) + "\n"


FORMATS: dict[str, Callable[[list[Report]], str]] = {
    ".html": lambda reports: page(*reports),
    ".md": lambda reports: "\n---\n\n".join(map(markdown, reports)),
    ".json": document,
}


def check_output(path: Path | str) -> None:
    """Refuse a place that `write` could not use, before any work is done for it."""
    path = Path(path)
    if path.suffix.lower() not in FORMATS:
        problem = f"end its name with one of {', '.join(FORMATS)}"
    elif not os.access(path.parent, os.W_OK | os.X_OK) or not path.parent.is_dir():
        problem = f"{path.parent} is not a folder that you can write to"
    elif path.exists() and not path.is_file():
        problem = "it is not a regular file"
    else:
        return
    raise PhasegateError(f"Cannot write the report to {path}: {problem}.")


def write(reports: list[Report], path: Path | str) -> None:
    """Replace the file in one step, leaving it readable by its owner alone."""
    check_output(path)
    path = Path(path)
    content = FORMATS[path.suffix.lower()](reports).encode()
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".phasegate-") as folder:
            draft = Path(folder) / path.name
            draft.touch(0o600)
            draft.write_bytes(content)
            draft.replace(path)
    except OSError as error:
        raise PhasegateError(f"Cannot write the report to {path}: {error.strerror}.") from None
