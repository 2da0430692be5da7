"""Keeps indexed logs between runs.

Each open store works from hard links in a folder of its own, so that nothing another process
evicts or replaces can be taken from under it.
"""

import hashlib
import os
import shutil
import tempfile
import time
import weakref
from contextlib import suppress
from pathlib import Path

import xxhash
from filelock import FileLock, Timeout
from pydantic import ValidationError

from phasegate.evidence.logs.summary import Summary
from phasegate.settings import Settings

UNCLAIMED_SECONDS = 60
"""A folder younger than this may belong to a store that is about to lock it."""


def _checksum(path: Path, summary: Summary) -> str:
    """Covers both halves of an entry, so that two writers' halves are never paired."""
    digest = xxhash.xxh3_64(summary.model_dump_json(exclude={"checksum"}).encode())
    with path.open("rb") as file:
        return hashlib.file_digest(file, lambda: digest).hexdigest()


class Cache:
    def __init__(self, settings: Settings) -> None:
        self._kept = settings.folder("cache", "logs")
        self._limit = settings.reading.cache_gigabytes * 1e9
        self.folder = Path(tempfile.mkdtemp(dir=settings.folder("cache", "open")))
        lock = FileLock(self.folder / "lock", thread_local=False)
        lock.acquire()
        self.close = weakref.finalize(self, _release, lock, self.folder)

    def get(self, part: Path) -> Summary | None:
        """Puts an entry at `part`, unless it is missing or damaged."""
        kept = self._kept / part.name
        with suppress(OSError, ValidationError):
            summary = Summary.model_validate_json(kept.with_suffix(".json").read_bytes())
            _link(kept, part)
            if _checksum(part, summary) == summary.checksum:
                os.utime(part)
                return summary
        part.unlink(missing_ok=True)
        return None

    def put(self, part: Path, summary: Summary) -> None:
        """A failure to keep the events only means that they are read again next time."""
        kept, staged = self._kept / part.name, self.folder / "staged"
        with suppress(OSError):
            staged.unlink(missing_ok=True)
            summary.checksum = _checksum(part, summary)
            staged.write_text(summary.model_dump_json(), "utf-8")
            staged.replace(kept.with_suffix(".json"))
            _link(part, staged)
            staged.replace(kept)

    def trim(self) -> None:
        """Evicts the least recently used entries, and clears up after killed processes."""
        entries = []
        for path in self._kept.glob("*.parquet"):
            with suppress(OSError):
                entries.append((path.stat().st_mtime, path.stat().st_size, path))
        total = 0
        for _, size, path in sorted(entries, reverse=True):
            total += size
            if total > self._limit:
                with suppress(OSError):
                    path.with_suffix(".json").unlink(missing_ok=True)
                    path.unlink()
        for folder in self.folder.parent.iterdir():
            with suppress(OSError, Timeout):
                if time.time() - folder.stat().st_mtime > UNCLAIMED_SECONDS:
                    lock = FileLock(folder / "lock")
                    lock.acquire(blocking=False)
                    _release(lock, folder)


def _link(source: Path, target: Path) -> None:
    try:
        target.hardlink_to(source)
    except OSError:
        shutil.copyfile(source, target)


def _release(lock: FileLock, folder: Path) -> None:
    lock.release()
    shutil.rmtree(folder, ignore_errors=True)
