"""Linux audit logs, in which one event is several lines that may be out of order."""

import re
from collections.abc import Iterator
from ipaddress import ip_address
from typing import IO, Any

from phasegate.evidence.logs.records import Record, Records, Rejected, split_lines

HEADER = re.compile(
    r"(?:node=(?P<node>\S+) )?type=(?P<type>\S+) "
    r"(?:msg=)?audit\((?P<time>[^()]+):(?P<serial>\d+)\) ?:?"
)
PAIR = re.compile(
    r"(?<![^\s'{(\x1d])([\w\[\]-]+)="
    r"""(?:"((?:[^"\\]|\\"(?![\s'\x1d]|$)|\\)*+)"|(?!')([^\s'\x1d]*))"""
)
HEX = re.compile(r"(?:[0-9A-F]{2})+")
ARGUMENT = re.compile(r"a(\d{1,6})(?:\[\d+\])?")
ENCODED = {"proctitle", "cmd", "comm", "exe", "name", "cwd", "acct", "key", "path", "data"}
OPEN_EVENTS = 256
"""How many later events may begin before one is taken to be complete."""
MOST_LINES = 4096

Line = tuple[re.Match[str], str]


def read_audit(stream: IO[bytes]) -> Records:
    events: dict[tuple[str, ...], list[Line]] = {}
    try:
        for line in split_lines(stream):
            if isinstance(line, Rejected):
                yield line
            elif header := HEADER.match(text := line.decode(errors="replace")):
                key = header.group("node", "time", "serial")
                events.setdefault(key, []).append((header, text))
                if len(events[key]) >= MOST_LINES:
                    yield _event(events.pop(key))
                elif len(events) > OPEN_EVENTS:
                    yield _event(events.pop(next(iter(events))))
            elif not text.startswith(("----", "time->")):
                yield Rejected("no audit header")
    except Exception:
        yield from map(_event, events.values())
        raise
    yield from map(_event, events.values())


def from_line(text: str) -> dict[str, Any] | None:
    """An audit line that came by way of syslog."""
    header = HEADER.match(text)
    return _event([(header, text)]).fields if header else None


def _event(lines: list[Line]) -> Record:
    """One flat record. `type` lists every line's type, and `a0`... are the command's arguments."""
    first = lines[0][0]
    kinds = list(dict.fromkeys(header["type"] for header, _ in lines))
    fields: dict[str, Any] = {name: value for name, value in first.groupdict().items() if value}
    arguments: dict[int, str] = {}
    paths = []
    for header, text in sorted(lines, key=lambda line: line[0]["type"] != "SYSCALL"):
        pairs = dict(_pairs(text[header.end() :], header["type"]))
        if header["type"] == "EXECVE":
            for name, value in pairs.items():
                if argument := ARGUMENT.fullmatch(name):
                    arguments[int(argument[1])] = arguments.get(int(argument[1]), "") + value
        elif header["type"] == "PATH":
            paths.append(pairs)
        else:
            fields = pairs | fields
    if paths:
        target = next((path for path in paths if path.get("nametype") != "PARENT"), paths[0])
        fields = target | fields | {"paths": [path.get("name") for path in paths]}
    if arguments:
        fields |= {f"a{place}": value for place, value in arguments.items()}
        fields["command"] = " ".join(value for _, value in sorted(arguments.items()))
    fields |= _socket(fields.get("saddr", ""))
    fields["type"] = kinds if len(kinds) > 1 else kinds[0]
    fields["event"] = next((kind for kind in ("EXECVE", "SYSCALL") if kind in kinds), first["type"])
    raw = "\n".join(text for _, text in lines).encode()
    return Record(fields, raw, format="auditd", parts=len(lines))


def _pairs(text: str, kind: str) -> Iterator[tuple[str, str]]:
    """The kernel writes in hex, without quotes, any value that holds a space or a quote."""
    for name, quoted, bare in PAIR.findall(text):
        encoded = name in ENCODED or (kind == "EXECVE" and ARGUMENT.fullmatch(name))
        if encoded and HEX.fullmatch(bare):
            yield name, bytes.fromhex(bare).decode(errors="replace").replace("\0", " ")
        else:
            yield name, quoted or bare


def _socket(address: str) -> dict[str, str]:
    """The address and port in a hex `struct sockaddr`."""
    span = {"0200": slice(8, 16), "0A00": slice(16, 48)}.get(address[:4])
    if not span or len(address) < span.stop or not HEX.fullmatch(address):
        return {}
    return {
        "laddr": str(ip_address(bytes.fromhex(address[span]))),
        "lport": str(int(address[4:8], 16)),
    }
