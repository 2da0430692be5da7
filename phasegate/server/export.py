"""Recorded verdicts, written as the folders that `phasegate eval` reads."""

import json
import os
import shutil
import tempfile
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from phasegate.cases.case import Case, Setup
from phasegate.cases.record import Record
from phasegate.errors import PhasegateError
from phasegate.evidence.logs.discover import Found, discover
from phasegate.evidence.roots import under_roots
from phasegate.settings import Settings


@dataclass
class Exported:
    written: list[str] = field(default_factory=list)
    skipped: dict[str, str] = field(default_factory=dict)
    """Why, by case."""


def export_cases(settings: Settings, record: Record, folder: Path) -> Exported:
    """A case that is there already keeps its logs, and only its verdict is brought up to date."""
    labelled = [
        case
        for case in record.cases()[0]
        # An evaluation's own cases took their verdicts from such a folder.
        if case.truth and not case.id.startswith("eval-")
    ]
    if not labelled:
        raise PhasegateError("No case has its true verdict yet: record one on the dashboard.")
    exported = Exported()
    copies: dict[Found, Path] = {}
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for case in labelled:
            try:
                _export(settings, case, record.setup(case.id), folder / case.id, copies)
                exported.written.append(case.id)
            except PhasegateError as error:
                exported.skipped[case.id] = str(error)
    except OSError as error:
        place = error.filename or folder
        raise PhasegateError(f"Cannot export to {folder}: {place}: {error.strerror}.") from None
    return exported


def _export(
    settings: Settings, case: Case, setup: Setup, place: Path, copies: dict[Found, Path]
) -> None:
    alert, truth = place / "alert.json", place / "truth.json"
    if not place.exists():
        files = _logs(settings, setup, place.parent)
        # Built aside, so that an interrupted export leaves no half a case.
        with tempfile.TemporaryDirectory(dir=place.parent, prefix=".phasegate-") as aside:
            draft = Path(aside, case.id)
            draft.mkdir(mode=0o700)
            for file, name in files.items():
                _copy(file.path, draft / "logs" / name, copies.get(file))
            (draft / alert.name).write_bytes(setup.alert.raw.encode())
            (draft / truth.name).write_text("{}")
            draft.rename(place)
        copies |= {file: place / "logs" / name for file, name in files.items()}
    elif not alert.is_file() or alert.read_bytes() != setup.alert.raw.encode():
        raise PhasegateError(f"{place} holds something else: move it, or export elsewhere.")
    try:
        written = {"key_facts": []} | json.loads(truth.read_bytes())  # People add key facts.
    except (ValueError, TypeError):
        raise PhasegateError(f"{truth} is not a JSON object: repair it.") from None
    truth.write_text(json.dumps(written | {"verdict": case.truth}, indent=2) + "\n")


def _logs(settings: Settings, setup: Setup, folder: Path) -> dict[Found, Path]:
    """The files that the case may read, each with its name below their common folder."""

    def allowed(path: Path) -> bool:
        exported = path.is_relative_to(folder.resolve())
        return not exported and (not setup.confined or under_roots(path, settings))

    files, failed = discover(setup.logs, allowed, settings.home)
    if failed:
        raise PhasegateError(f"Its log {failed[0].path} cannot be read: {failed[0].error}.")
    if not files:
        raise PhasegateError("It has no local logs.")
    top = os.path.commonpath([file.path.parent for file in files])
    return {file: file.path.relative_to(top) for file in files}


def _copy(source: Path, target: Path, earlier: Path | None) -> None:
    """Cases often share their logs, so a second copy is a link to the first where it can be."""
    target.parent.mkdir(parents=True, exist_ok=True)
    if earlier:
        with suppress(OSError):
            return target.hardlink_to(earlier)
    shutil.copy2(source, target)
