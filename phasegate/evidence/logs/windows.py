"""Windows events in their several shapes, each brought to one flat record."""

import html
import io
import re
import struct
from collections.abc import Iterator
from itertools import pairwise
from typing import IO, Any

import orjson
from evtx import PyEvtxParser

from phasegate.evidence.logs.records import (
    LARGEST_RECORD,
    MEGABYTE,
    OVERSIZED,
    Record,
    Records,
    Rejected,
    UnreadableError,
)
from phasegate.evidence.logs.values import Fields
from phasegate.evidence.logs.windows_message import SPLUNK_HEADER

FILE_HEADER = 4096
CHUNK = 64 * 1024
MOST_IN_CHUNK = CHUNK // 28
ELEMENT = re.compile(
    r"""<Data Name=["']([^"'<>]+)["']>(.*?)(?:</Data>|\Z)|<(\w++)([^<>]*+)>([^<]*)""", re.DOTALL
)
ATTRIBUTE = re.compile(r"""\s(?!xmlns)(\w+)=(["'])([^"']*)\2""")
ENTITY = re.compile(r"&(?:amp|lt|gt|quot|apos|#\d{1,7}|#x[0-9a-fA-F]{1,6});")
XML_EVENT = re.compile(rb"<Event[ >]")
SPLUNK_EVENT = re.compile(b"(?m)^" + SPLUNK_HEADER.pattern.encode())
WINLOGBEAT = {
    "event_id": "EventID",
    "channel": "Channel",
    "log_name": "Channel",
    "provider_name": "Provider_Name",
    "source_name": "Provider_Name",
    "computer_name": "Computer",
    "record_id": "EventRecordID",
    "keywords": "Keywords",
}


def read_evtx(stream: IO[bytes]) -> Records:
    """Walks every chunk, as the header of a file copied from a live host counts too few."""
    header = stream.read(FILE_HEADER)
    declared = int.from_bytes(header[42:44], "little")
    place = 0
    for place, chunk in enumerate(iter(lambda: stream.read(CHUNK), b""), 1):
        if chunk.startswith(b"ElfChnk\0"):
            yield from _read_chunk(header, chunk.ljust(CHUNK, b"\0"))
        elif place <= declared:
            yield Rejected("a damaged EVTX chunk, with an unknown number of records")
    if place < declared:
        raise UnreadableError("cut short: its header counts more chunks than it holds")


def _read_chunk(header: bytes, chunk: bytes) -> Records:
    """A chunk's header numbers its records, which shows how many were lost."""
    first, last = struct.unpack_from("<QQ", chunk, 8)
    missing = last - first + 1 if first else 0
    try:
        entries = PyEvtxParser(io.BytesIO(header + chunk), number_of_threads=1).records_json()
    except (RuntimeError, OSError, ValueError) as error:
        raise UnreadableError(f"not valid EVTX ({error})") from None
    for _ in range(MOST_IN_CHUNK):
        try:
            raw = next(entries)["data"].encode()  # type: ignore[index]
            fields = orjson.loads(raw)
        except StopIteration:
            break
        except (RuntimeError, OSError, ValueError):
            continue
        missing -= 1
        yield Record(fields, raw, True)
    yield from [Rejected("a damaged EVTX record")] * (missing if missing < MOST_IN_CHUNK else 1)


def read_xml(stream: IO[bytes]) -> Records:
    """Event Viewer's and wevtutil's XML, which may have no root element."""
    for text in _events(stream, XML_EVENT):
        event, end, _ = text.partition("</Event>")
        if end and (fields := from_xml(event + end)):
            yield Record(fields, (event + end).encode())
        else:
            yield Rejected("not a whole <Event>")


def read_splunk(stream: IO[bytes]) -> Records:
    for text in _events(stream, SPLUNK_EVENT):
        yield Record({"_raw": text.strip()}, text.strip().encode())


def _events(stream: IO[bytes], start: re.Pattern[bytes]) -> Iterator[str]:
    """The text from each start to the next."""
    rest, failure = b"", None
    try:
        while block := stream.read1(MEGABYTE):  # type: ignore[attr-defined]
            rest += block
            starts = [found.start() for found in start.finditer(rest)]
            yield from (rest[a:b].decode(errors="replace") for a, b in pairwise(starts))
            rest = rest[max(starts, default=0) :]
            if len(rest) > LARGEST_RECORD:
                rest = b""
                raise UnreadableError(f"an event is {OVERSIZED.reason}")
    except UnreadableError as error:
        failure = error
    if rest:
        yield rest.decode(errors="replace")
    if failure:
        raise failure


def from_xml(text: str) -> Fields:
    """An `<Event>`, or only its data.

    An XML parser would refuse too much: Sysmon for Linux leaves `&` and `<` unescaped, and syslog
    cuts long messages short.
    """
    fields: Fields = {}
    unnamed = []
    for named, data, tag, attributes, content in ELEMENT.findall(text):
        if named:
            fields.setdefault(named, _unescape(data))
        elif tag == "Data" and "Name=" not in attributes:
            unnamed.append(_unescape(content))
        elif tag != "Data":
            for name, _, value in ATTRIBUTE.findall(attributes):
                fields.setdefault(f"{tag}_{name}", _unescape(value))
            if content.strip():
                fields.setdefault(tag, _unescape(content))
    return fields | {"Data": unnamed} if unnamed else fields


def _unescape(text: str) -> str:
    return ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text


def from_dump(event: Fields) -> Fields:
    """The JSON that the evtx library and evtx_dump make of an event's XML."""
    system: Fields = {}
    for name, value in event["System"].items():
        if type(value) is dict:
            for attribute, held in _mapping(value.get("#attributes", value)).items():
                system[f"{name.removesuffix('_attributes')}_{attribute.lstrip('@')}"] = held
            value = value.get("#text")
        if value is not None:
            system[name] = value
    data = event.get("EventData") or _mapping(event.get("UserData"))
    data = _data(data)
    return data | {f"Data_{name}": data[name] for name in system if name in data} | system


def _data(data: Any) -> Fields:
    fields: Fields = {}
    for name, value in _mapping(data).items():
        if name == "#attributes":
            continue
        if type(value) is dict:
            fields |= {name: value["#text"]} if "#text" in value else _data(value)
        elif type(value) is list and all(type(v) is dict and "@Name" in v for v in value):
            fields |= {str(item["@Name"]): item.get("#text") for item in value}
        else:
            fields[name] = value
    return fields


def from_winlogbeat(record: Fields, winlog: Fields) -> Fields:
    data = _mapping(winlog.get("event_data") or winlog.get("user_data"))
    system = {name: winlog[theirs] for theirs, name in WINLOGBEAT.items() if theirs in winlog}
    return record | data | system


def _mapping(value: Any) -> Fields:
    return value if type(value) is dict else {}
