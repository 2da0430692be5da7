"""Opens compressed files and archives as streams. No member's name ever reaches the disk."""

import bz2
import io
import lzma
import shutil
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any, NamedTuple, cast

import pyarrow as pa
from isal import igzip
from isal.igzip_lib import IsalError

from phasegate.evidence.logs.records import (
    BOMB,
    GREATEST_RATIO,
    INACCESSIBLE,
    MEGABYTE,
    RATIO_APPLIES_FROM,
    UnreadableError,
)

HEAD = 64 * 1024
DEEPEST = 5
MOST_MEMBERS = 200_000
COMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": igzip.open,
    b"\x28\xb5\x2f\xfd": lambda stream: pa.CompressedInputStream(stream, "zstd"),
    b"BZh91AY": bz2.open,
    b"\xfd7zXZ\0": lzma.open,
}
DAMAGE: tuple[type[Exception], ...] = (
    *(OSError, EOFError, ValueError, NotImplementedError, OverflowError),
    *(
        zlib.error,
        cast("type[Exception]", IsalError),
        lzma.LZMAError,
        tarfile.TarError,
        zipfile.BadZipFile,
    ),
)


class BombError(UnreadableError):
    """Ends the whole file on disk, and not only the member being read."""


class Member(NamedTuple):
    """A file's content, whose stream must be used before the next member is asked for."""

    name: str
    head: bytes
    stream: IO[bytes]

    def converted(self, convert: Callable[[bytes], bytes]) -> "Member":
        replay = Replay(self.stream, convert)
        return Member(self.name, replay.head, replay.buffered())


class Failed(NamedTuple):
    name: str
    reason: str


class Replay(io.RawIOBase):
    """A stream passed through a function, whose first bytes can be seen before they are read."""

    def __init__(self, stream: Any, convert: Callable[[bytes], bytes]) -> None:
        self._stream = stream
        self._convert = convert
        self._failure: UnreadableError | None = None
        self.head = b""
        while len(self.head) < HEAD and (more := self._more(HEAD)):
            self.head += more
        self._unread = self.head

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._unread or self._more(len(buffer))
        if not data and self._failure:
            raise self._failure
        data, self._unread = data[: len(buffer)], data[len(buffer) :]
        buffer[: len(data)] = data
        return len(data)

    def _more(self, size: int) -> bytes:
        """Damage is held back until what came before it has been read."""
        try:
            while not self._failure and (data := self._stream.read1(size)):
                if converted := self._convert(data):
                    return converted
        except UnreadableError as error:
            self._failure = error
        except DAMAGE as error:
            self._failure = UnreadableError(explain(error))
        return b""

    def buffered(self) -> IO[bytes]:
        return io.BufferedReader(self, 4 * HEAD if len(self.head) >= HEAD else HEAD)


@contextmanager
def seekable(stream: IO[bytes], scratch: Path) -> Iterator[IO[bytes]]:
    if stream.seekable():
        stream.seek(0)
        yield stream
        return
    with tempfile.SpooledTemporaryFile(32 * MEGABYTE, dir=str(scratch)) as copy:
        shutil.copyfileobj(stream, copy)
        copy.seek(0)
        yield copy


class Unpacker:
    """The members of one file on disk, with one allowance for all that it expands to."""

    def __init__(self, file: IO[bytes], scratch: Path) -> None:
        self._file = file
        self._scratch = scratch
        self._unpacked = [0] * (DEEPEST + 1)
        self._members = 0
        self._bomb: BombError | None = None

    def members(self, name: str) -> Iterator[Member | Failed]:
        try:
            yield from self._open(name, self._file, 0)
        except BombError as error:
            yield Failed(name, str(error))

    def _open(self, name: str, source: IO[bytes], depth: int) -> Iterator[Member | Failed]:
        self._members += 1
        if self._members > MOST_MEMBERS:
            raise BombError(f"holds more than {MOST_MEMBERS:,} files: unpack it first")
        if depth > DEEPEST:
            yield Failed(name, f"packed more than {DEEPEST} layers deep: unpack it first")
            return
        try:
            if depth:
                replay = Replay(source, partial(self._count, depth))
                head, stream = replay.head, replay.buffered()
            else:
                head, stream = source.read(HEAD), source
                source.seek(0)
            yield from self._layer(Member(name, head, stream), depth + 1)
        except BombError:
            raise
        except UnreadableError as error:
            yield Failed(name, str(error))
        except DAMAGE as error:
            yield Failed(name, explain(error))

    def _layer(self, outer: Member, depth: int) -> Iterator[Member | Failed]:
        name, head, stream = outer
        opener = next((o for magic, o in COMPRESSORS.items() if head.startswith(magic)), None)
        if opener:
            yield from self._open(name, opener(stream), depth)
        elif head.startswith((b"PK\3\4", b"PK\5\6")):
            with seekable(stream, self._scratch) as whole, zipfile.ZipFile(whole) as archive:
                yield from self._zip(name, archive, depth)
        elif head[257:262] == b"ustar":
            with tarfile.open(fileobj=stream, mode="r|", bufsize=HEAD) as tar:
                for entry in tar:
                    if entry.isfile() and _wanted(entry.name) and (inner := tar.extractfile(entry)):
                        yield from self._open(f"{name}!{entry.name}", inner, depth)
        else:
            yield outer
            if self._bomb:
                raise self._bomb

    def _zip(self, name: str, archive: zipfile.ZipFile, depth: int) -> Iterator[Member | Failed]:
        if "xl/workbook.xml" in archive.namelist():
            raise UnreadableError("an Excel workbook: save it as CSV")
        for entry in archive.infolist():
            inner = f"{name}!{entry.filename}"
            if entry.is_dir() or not _wanted(entry.filename):
                continue
            if entry.flag_bits & 1:
                yield Failed(inner, "encrypted: unpack it with its password first")
                continue
            try:
                yield from self._open(inner, archive.open(entry), depth)
            except DAMAGE as error:
                yield Failed(inner, explain(error))

    def _count(self, depth: int, data: bytes) -> bytes:
        self._unpacked[depth] += len(data)
        packed = max(self._file.tell(), self._unpacked[0])
        self._unpacked[0] = packed
        if self._unpacked[depth] > max(RATIO_APPLIES_FROM, GREATEST_RATIO * packed):
            self._bomb = BombError(BOMB)
            raise self._bomb
        return data


def _wanted(name: str) -> bool:
    """macOS adds a file of its own metadata for each file that it packs."""
    return not PurePosixPath(name).name.startswith(("._", ".DS_Store"))


def explain(error: Exception) -> str:
    if isinstance(error, OSError) and error.errno:
        return f"{INACCESSIBLE} ({error.strerror})"
    return f"damaged or cut short ({error})"
