"""Windows events in their several shapes, each brought to one flat record."""

import html
import io
import re
import struct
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

FILE_HEADER = 4096
CHUNK = 64 * 1024
MOST_IN_CHUNK = CHUNK // 28
ELEMENT = re.compile(
    r"""<Data Name=["']([^"'<>]+)["']>(.*?)(?:</Data>|\Z)|<(\w++)([^<>]*+)>([^<]*)""", re.DOTALL
)
ATTRIBUTE = re.compile(r"""\s(?!xmlns)(\w+)=(["'])([^"']*)\2""")
ENTITY = re.compile(r"&(?:amp|lt|gt|quot|apos|#\d{1,7}|#x[0-9a-fA-F]{1,6});")
XML_EVENT = re.compile(rb"<Event[ >]")
WINLOGBEAT = {
    "EventID": "event_id",
    "Channel": "channel",
    "Provider_Name": "provider_name",
    "Computer": "computer_name",
    "EventRecordID": "record_id",
    "Keywords": "keywords",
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
    rest = b""
    while block := stream.read1(MEGABYTE):  # type: ignore[attr-defined]
        *events, rest = (rest + block).split(b"</Event>")
        for event in events:
            start = XML_EVENT.search(event)
            text = event[start.start() if start else 0 :].decode(errors="replace") + "</Event>"
            fields = from_xml(text)
            yield Record(fields, text.encode()) if fields else Rejected("not valid XML")
        if len(rest) > LARGEST_RECORD:
            raise UnreadableError(f"an event is {OVERSIZED.reason}")
    if XML_EVENT.search(rest):
        yield Rejected("cut short")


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


def from_winlogbeat(record: Fields) -> Fields:
    winlog = record["winlog"]
    data = _mapping(winlog.get("event_data") or winlog.get("user_data"))
    system = {name: winlog[theirs] for name, theirs in WINLOGBEAT.items() if theirs in winlog}
    return record | data | system


def _mapping(value: Any) -> Fields:
    return value if type(value) is dict else {}
