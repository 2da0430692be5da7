"""Windows events in their several shapes, each brought to one flat record."""

import re
import warnings
from typing import IO, Any
from xml.etree import ElementTree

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

CHUNK = 64 * 1024
XML_EVENT = re.compile(rb"<Event[ >]")
WINLOGBEAT = {
    "EventID": "event_id",
    "Channel": "channel",
    "Provider_Name": "provider_name",
    "Computer": "computer_name",
    "EventRecordID": "record_id",
    "Keywords": "keywords",
}


def read_evtx(file: IO[bytes]) -> Records:
    """Walks every chunk, as the header of a file copied from a live host counts too few."""
    try:
        with warnings.catch_warnings(record=True) as skipped:
            warnings.simplefilter("always")
            for entry in PyEvtxParser(file, number_of_threads=1, skip_errors=True).records_json():
                raw = entry["data"].encode()
                try:
                    yield Record(orjson.loads(raw), raw, True)
                except ValueError:
                    yield Rejected("a damaged EVTX record")
        yield from (Rejected("a damaged EVTX record or chunk") for _ in skipped)
    except (RuntimeError, OSError, ValueError) as error:
        raise UnreadableError(f"not valid EVTX ({error})") from None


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


def from_xml(text: str) -> Fields | None:
    """An `<Event>`, or only its data. A DTD could define entities that expand without end."""
    if "<!DOCTYPE" in text:
        return None
    try:
        root = ElementTree.fromstring(re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f]", "\ufffd", text))
    except (ElementTree.ParseError, ValueError):
        return None
    fields: Fields = {}
    for element in root.iter():
        tag = element.tag.rpartition("}")[2]
        if len(element):
            continue
        if tag == "Data" and "Name" not in element.attrib:
            if not isinstance(fields.get("Data"), list):
                fields["Data"] = []
            fields["Data"].append(element.text or "")
        elif tag == "Data":
            fields[element.attrib["Name"]] = element.text or ""
        else:
            fields.update({f"{tag}_{name}": value for name, value in element.attrib.items()})
            if element.text:
                fields.setdefault(tag, element.text)
    return fields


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
    return _data(data) | system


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
