"""What every reader yields, and the limits that they share."""

from collections.abc import Iterator
from typing import IO, Any, NamedTuple

MEGABYTE = 1 << 20
LARGEST_RECORD = 16 * MEGABYTE
GREATEST_RATIO = 400
RATIO_APPLIES_FROM = 32 * MEGABYTE
BOMB = (
    f"expands to over {GREATEST_RATIO} times its size, as a decompression bomb does: "
    "unpack it yourself if you trust it"
)
INACCESSIBLE = "cannot be read now"
"""Begins the errors that may pass, such as a lock or a full disk, which are never cached."""


class UnreadableError(Exception):
    """The rest of a file cannot be read. The message says why."""


class Record(NamedTuple):
    fields: dict[str, Any]
    raw: bytes
    verbatim: bool = False
    """`raw` is the JSON of `fields`, so that one copy can serve for both."""
    format: str | None = None
    """Set where the file's syntax already tells."""
    parts: int = 1


class Rejected(NamedTuple):
    reason: str


Records = Iterator[Record | Rejected]
OVERSIZED = Rejected(f"larger than {LARGEST_RECORD // MEGABYTE} MB")
TOO_DEEP = Rejected("nested too deeply")


def split_lines(stream: IO[bytes]) -> Iterator[bytes | Rejected]:
    """The lines that are not blank. One past the limit is skipped without being held."""
    while line := stream.readline(LARGEST_RECORD):
        if len(line) == LARGEST_RECORD and not line.endswith(b"\n"):
            while line and not line.endswith(b"\n"):
                line = stream.readline(MEGABYTE)
            yield OVERSIZED
        elif not line.isspace():
            yield line.rstrip(b"\r\n")
