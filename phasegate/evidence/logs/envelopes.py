"""Takes a record out of whatever a collector, an export or a search tool wrapped it in."""

import re
from collections.abc import Callable
from typing import Any

import orjson

from phasegate.evidence.logs import auditd, windows
from phasegate.evidence.logs.lines import parse_line
from phasegate.evidence.logs.mapping import Format, Formats
from phasegate.evidence.logs.values import Fields

Opener = Callable[[Fields, Any], Fields | None]
MESSAGE_FIELD = re.compile(r"^(\w+): (.*?)\r?$", re.MULTILINE)


def opened(value: Any) -> Any:
    """The object or list that a string spells in JSON, or else the value as it was."""
    if type(value) is str and value[:1] in ("{", "[") and value[-1] in "}]\r\n":
        try:
            return orjson.loads(value)
        except orjson.JSONDecodeError:
            pass
    return value


def open_strings(record: Fields) -> Fields:
    found = {
        name: inner
        for name, value in record.items()
        if type(value) is str and value[:1] in "{[" and (inner := opened(value)) is not value
    }
    return record | found if found else record


def _inner(_: Fields, value: Any) -> Fields | None:
    inner = opened(value)
    return inner if type(inner) is dict and inner else None


def _beside(*allowed: str) -> Opener:
    """For a name so common that it marks an envelope only among that envelope's other names."""
    names = set(allowed)
    return lambda record, value: _inner(record, value) if len(record.keys() - names) == 1 else None


def _xml(record: Fields, value: Any) -> Fields | None:
    if type(value) is str and value.startswith(("<Event", "<DataItem", "<UserData")):
        inner = windows.from_xml(value)
        return inner and {k: v for k, v in record.items() if v is not value} | inner
    return None


def _syslog_message(record: Fields, value: Any) -> Fields | None:
    """Sysmon for Linux, auditd and auoms can all send their records through syslog."""
    if type(value) is str and (audit := auditd.from_line(value)):
        return {k: v for k, v in record.items() if v is not value} | audit
    return _xml(record, value)


def _event(_: Fields, value: Any) -> Fields | None:
    found = type(value) is dict and type(value.get("System")) is dict
    return windows.from_dump(value) if found else None


def _event_data(record: Fields, value: Any) -> Fields | None:
    if type(record.get("System")) is dict:
        return windows.from_dump(record)
    if data := _inner(record, value):
        return data | {name: held for name, held in record.items() if held is not value}
    return _xml(record, value)


def _defender_stream(record: Fields, value: Any) -> Fields | None:
    hunting = str(record.get("category")).startswith("AdvancedHunting-")
    return _inner(record, value) if hunting else None


def _winlog(record: Fields, value: Any) -> Fields | None:
    fresh = type(value) is dict and "EventID" not in record
    return windows.from_winlogbeat(record) if fresh else None


def _get_winevent(record: Fields, _: Any) -> Fields | None:
    """PowerShell's Get-WinEvent drops the data's names, but Sysmon repeats them in its message."""
    if "Id" not in record or "EventID" in record:
        return None
    named = MESSAGE_FIELD.findall(str(record.get("Message")))
    return dict(reversed(named)) | record | {"EventID": record["Id"]}


_CLOUDWATCH = _beside("id", "timestamp", "ingestionTime", "logStreamName", "eventId")
ENVELOPES: dict[str, Opener] = {
    "AuditData": _inner,
    "auditData": _inner,
    "auditdata": _inner,
    "CloudTrailEvent": _inner,
    "_source": _inner,
    "_raw": lambda record, value: _inner(record, value) or _xml(record, value),
    "result": _beside("preview", "offset", "lastrow"),
    "detail": _beside(
        *("version", "id", "detail-type", "source", "account", "time", "region", "resources")
    ),
    "event": _beside("time", "host", "source", "sourcetype", "index", "fields"),
    "@message": _beside("@timestamp", "@logStream", "@log", "@ptr"),
    "message": lambda record, value: _syslog_message(record, value) or _CLOUDWATCH(record, value),
    "SyslogMessage": _syslog_message,
    "MESSAGE": _syslog_message,
    "Event": _event,
    "EventData": _event_data,
    "EventData_string": _xml,
    "properties": _defender_stream,
    "winlog": _winlog,
    "MachineName": _get_winevent,
}
_NAMES = frozenset(ENVELOPES)


def unwrap(record: Fields) -> Fields:
    """The record itself when nothing wraps it."""
    for _ in range(4):
        for name in sorted(_NAMES.intersection(record)):
            if inner := ENVELOPES[name](record, record[name]):
                record = inner
                break
        else:
            break
    return record


def embedded_line(record: Fields, formats: Formats) -> tuple[Fields, Format] | None:
    """A SIEM's row that only carries a line of some text format."""
    for name in ("_raw", "message", "@message", "log"):
        if type(line := record.get(name)) is str:
            known = (each for each in formats.named.values() if not each.declared.fallback)
            if parsed := parse_line(line, known):
                return record | parsed[0], parsed[1]
    return None
