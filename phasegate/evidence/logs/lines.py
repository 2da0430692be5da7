"""Text logs: lines that a format's pattern describes, and any other text."""

import re
from collections.abc import Iterable
from typing import IO, Any

from phasegate.evidence.logs.mapping import Format
from phasegate.evidence.logs.records import LARGEST_RECORD, Record, Records, Rejected, split_lines

DECORATION = re.compile(r"^(?:[\0\ufeff]|\x1b\[[\d;]*m)+")


def parse_line(line: str, formats: Iterable[Format]) -> tuple[dict[str, Any], Format] | None:
    for format in formats:
        for pattern in format.lines:
            if match := pattern.match(line):
                return {name: value for name, value in match.groupdict().items() if value}, format
    return None


def read_text(stream: IO[bytes], format: Format) -> Records:
    """A line that fits no pattern continues the one before, or else is kept as plain text."""
    held: dict[str, Any] = {}
    lines: list[str] = []
    size = 0

    def release() -> Records:
        if len(lines) > 1:
            held["message"] = "\n".join([held.get("message", ""), *lines[1:]])
        if lines:
            yield Record(held, "\n".join(lines).encode(), format=format.name)
        lines.clear()

    try:
        for line in split_lines(stream):
            if isinstance(line, Rejected):
                yield from release()
                yield line
                continue
            text = line.decode(errors="replace")
            if parsed := parse_line(DECORATION.sub("", text).replace("\xa0", " "), [format]):
                yield from release()
                held, size = parsed[0], len(text)
                lines.append(text)
            elif lines and format.declared.multiline and size < LARGEST_RECORD // 256:
                lines.append(text)
                size += len(text)
            else:
                yield from release()
                yield Record({"message": text}, text.encode(), format="generic")
    except Exception:
        yield from release()
        raise
    yield from release()
