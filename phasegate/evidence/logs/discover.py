"""Finds the files that the user's paths name."""

import os
import stat
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from phasegate.errors import PhasegateError
from phasegate.evidence.logs.summary import Reading, printable

Allowed = Callable[[Path], bool]


class Found(NamedTuple):
    path: Path
    size: int
    version: tuple[int, ...]
    """Changes whenever the content does, even if the modification time is put back."""


def identify(path: Path) -> Found:
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise OSError(0, "not a regular file: save it to one first")
    version = (status.st_dev, status.st_ino, status.st_mtime_ns, status.st_ctime_ns)
    return Found(path, status.st_size, version)


def discover(
    paths: Sequence[Path | str], allowed: Allowed | None, home: Path
) -> tuple[list[Found], list[Reading]]:
    """Each file once, by absolute path, and an account of those that cannot be looked at."""
    found: dict[object, Found] = {}
    failed: list[Reading] = []

    def fail(error: OSError, path: Path | None = None) -> None:
        name = printable(path or error.filename)
        failed.append(Reading(path=name, format="unknown", error=error.strerror))

    def permitted(path: Path) -> bool:
        return allowed is None or allowed(_real(path))

    for given in paths:
        root = Path(os.path.abspath(os.path.expanduser(given)))  # noqa: PTH100, PTH111 - never raise
        if "\0" not in str(root) and not permitted(root):
            raise PhasegateError(f"{given} is outside the folders that logs may be read from.")
        if not given or not os.path.exists(root):  # noqa: PTH110
            raise PhasegateError(f"There is no log file or folder at {str(given)!r}.")
        for path in _walk(root, _real(home), permitted, fail) if root.is_dir() else [root]:
            try:
                file = identify(path)
                found.setdefault(file.version[:2] if file.version[1] else path, file)
            except OSError as error:
                fail(error, path)
    return list(found.values()), failed


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _walk(
    root: Path, home: Path, permitted: Allowed, fail: Callable[[OSError], None]
) -> Iterator[Path]:
    """Leaves out hidden names and Phasegate's own home, and follows each link once."""

    def wanted(folder: str, name: str) -> bool:
        return not name.startswith(".") and permitted(Path(folder, name))

    visited = {home} - {_real(root)}
    for folder, folders, names in os.walk(root, onerror=fail, followlinks=True):
        if (real := _real(Path(folder))) in visited:
            folders.clear()
            continue
        visited.add(real)
        folders[:] = sorted(filter(partial(wanted, folder), folders))
        yield from (Path(folder, name) for name in sorted(names) if wanted(folder, name))
