"""A piece of indexing work, and the account of it that is kept beside its events."""

from datetime import date
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel, Field

from phasegate.cases.evidence import LogFile


def printable(path: Path | str) -> str:
    """A file's name need not be valid in any encoding."""
    return str(path).encode(errors="backslashreplace").decode()


class Job(NamedTuple):
    paths: list[Path]
    target: Path
    weight: int
    share: int = 0
    shares: int = 1
    """Several jobs can share out the members of a large archive."""


class Reading(LogFile):
    offsets: dict[str, int] = Field(default_factory=dict)
    """For each host, microseconds to add to the times that came from the collector's clock."""
    yearless: bool = False


class Summary(BaseModel):
    files: list[Reading]
    year_hint: int | date | None = None
    checksum: str = ""
