"""Finds stretches of encoded text, and opens one layer of each."""
# ruff: noqa: E501

import base64
import codecs
import html
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import unquote_to_bytes

MAX_DEPTH = 6
MAX_INFLATED = 256_000
"""Bytes that compressed blobs may add to one text, over all its layers."""

_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffd]")
_ARITHMETIC = re.compile(r"[)\]]%\d|\$\w{1,30}%\d")
_WORD = re.compile(r"[A-Za-z]{2}")
_ESCAPED_BYTE = re.compile(r"(?<!%)%[0-9A-Fa-f]{2}")


class Blob(NamedTuple):
    start: int
    end: int
    text: str
    opaque: bool
    """False where the encoded form can be read as it stands, as a URL can."""
    whole: bool
    """False when a limit stopped the decoding, so that the rest may hold anything."""


def _base64(run: str) -> bytes:
    digits = run.rstrip("=")
    return base64.b64decode(digits[: len(digits) - (len(digits) % 4 == 1)] + "==", b"-_")


def _hex(run: str) -> bytes:
    # auditd separates a command's arguments with NUL, where UTF-16 has one in every other byte.
    data = bytes.fromhex(re.sub(r"\\x|0x|[, ]", "", run))
    return data if data[1:4:2] == b"\0\0" or data[:1] == b"\x1f" else data.replace(b"\0", b" ")


def _numbers(run: str) -> bytes:
    return bytes(int(number) for number in re.findall(r"\d+", run))


def _percent(run: str) -> bytes:
    is_url = _ESCAPED_BYTE.search(run) and not _ARITHMETIC.search(run)
    return unquote_to_bytes(run.replace("+", " ")) if is_url else b""


# Each expression is anchored or bounded so that a failed attempt is never repeated along a run.
_ENCODINGS: list[tuple[re.Pattern[str], Callable[[str], bytes], bool]] = [
    (re.compile(r"(?<![\w%])(?:[0-9A-Fa-f]{2}){8,}+(?![\w+/])"), _hex, True),
    (re.compile(r"(?:(?:\\x|0x)[0-9A-Fa-f]{2}(?:, ?)?){6,}"), _hex, True),
    (re.compile(r"(?<![A-Za-z0-9+/])[A-Za-z0-9+/]{16,}={0,2}"), _base64, True),
    (re.compile(r"(?<![\w-])[\w-]{16,}={0,2}", re.ASCII), _base64, True),
    (re.compile(r"(?<![A-Za-z0-9+])[A-Za-z0-9+]{16,}={0,2}"), _base64, True),
    (re.compile(r"(?i)(?:\[char\] ?)?\b\d{2,3}(?: ?[,+] ?(?:\[char\] ?)?\d{2,3}\b){7,}"), _numbers, True),
    (re.compile(r"(?:\\u00[0-9A-Fa-f]{2}){4,}"), lambda run: bytes.fromhex(run.replace("\\u00", "")), True),
    (re.compile(r"(?:&#x?[0-9A-Fa-f]{2,4};){4,}"), lambda run: html.unescape(run).encode(), True),
    (re.compile(r"""(?<![^\s"'])[^\s"'%]*+%[^\s"']{2,}"""), _percent, False),
]  # fmt: skip


def _readable(data: bytes) -> str | None:
    wide = data.startswith(codecs.BOM_UTF16_LE) or data[1:4:2] == b"\0\0"
    text = data.decode("utf-16-le" if wide else "utf-8", "replace").lstrip("\ufeff").rstrip("\0")
    tolerated = len(text) // 50
    foreign = len(text) - len(text.encode("ascii", "ignore"))
    if len(_UNPRINTABLE.findall(text)) > tolerated or (foreign and len(text) < 24):
        return None
    return text if _WORD.search(text) else None


class Opener:
    """Opens the blobs of one text and of its layers, within one allowance for inflation."""

    def __init__(self) -> None:
        self._allowance = MAX_INFLATED

    def blobs(self, text: str) -> list[Blob]:
        """The blobs that hold readable text, in order and without overlap."""
        found: list[Blob] = []
        rest = text
        for expression, unpack, opaque in _ENCODINGS:
            opened = [
                Blob(*run.span(), content[0], opaque, content[1])
                for run in expression.finditer(rest)
                if (content := self._open(run[0], unpack))
            ]
            if opened:
                found += opened
                rest = replace(rest, [(b.start, b.end, " " * (b.end - b.start)) for b in opened])
        return sorted(found)

    def layers(self, text: str, prepare: Callable[[str], str], depth: int = 0) -> Iterator[str]:
        """Every layer under the text, outermost first. `prepare` sees each before it is searched."""
        if depth < MAX_DEPTH:
            for blob in self.blobs(prepare(text)):
                yield blob.text
                yield from self.layers(blob.text, prepare, depth + 1)

    def _open(self, run: str, unpack: Callable[[str], bytes]) -> tuple[str, bool] | None:
        try:
            data = unpack(run)
        except ValueError:
            return None
        if text := _readable(data):
            return text, True
        # 47 takes a gzip or zlib header; -15 is the bare stream of .NET's DeflateStream.
        for window in (47, -15):
            with suppress(zlib.error):
                stream = zlib.decompressobj(window)
                limit = max(self._allowance, 200)
                inflated = stream.decompress(data, limit)
                self._allowance -= len(inflated)
                if (stream.eof or window > 0 or len(inflated) > 100) and (
                    text := _readable(inflated)
                ):
                    return text, len(inflated) < limit
        return None


def replace(text: str, spans: list[tuple[int, int, str]]) -> str:
    """The text with each span replaced. Of spans that overlap, the first covers them all."""
    parts, done = [], 0
    for start, end, new in sorted(spans, key=lambda span: (span[0], -span[1])):
        if start >= done:
            parts += [text[done:start], new]
        done = max(done, end)
    return "".join([*parts, text[done:]])
