"""Takes a record out of whatever a collector, an export or a search tool wrapped it in."""

import re
from collections.abc import Callable
from typing import Any

import orjson

from phasegate.evidence.logs import auditd, windows
from phasegate.evidence.logs.lines import parse_line
from phasegate.evidence.logs.mapping import Format, Formats
from phasegate.evidence.logs.records import Record
from phasegate.evidence.logs.values import Fields, field
from phasegate.evidence.logs.windows_message import from_splunk, message_data

Opener = Callable[[Fields, Any], Fields | None]
IS_PRIMARY = field("parameters.name=primary_event.boolValue")
ATHENA_FIELD = re.compile(r"[{ ](\w+)=([^,{}]*)")
STAMPED = re.compile(r"\d{4}-\S+ (?:\S+ )?(?=\{)")
"""What CloudWatch's export to S3, and `aws logs tail`, put before each record."""


def _opened(value: Any) -> Any:
    """The object or list that a string spells in JSON, or else the value as it was."""
    if type(value) is str and value[:1] in ("{", "[") and value[-1] in "}]\r\n":
        try:
            return orjson.loads(value)
        except orjson.JSONDecodeError:
            pass
    return value


def _open_strings(record: Fields) -> Fields:
    found = {
        name: inner
        for name, value in record.items()
        if type(value) is str and value[:1] in "{[" and (inner := _opened(value)) is not value
    }
    return record | found if found else record


def _inner(_: Fields, value: Any) -> Fields | None:
    inner = _opened(value)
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


def _azure_stream(record: Fields, value: Any) -> Fields | None:
    """Defender's tables and a cluster's audit log, as Azure streams them to a hub or to storage."""
    category = str(record.get("category"))
    if category.startswith("kube-audit") and (properties := _inner(record, value)):
        return _inner(record, properties.get("log"))
    return _inner(record, value) if category.startswith("AdvancedHunting-") else None


def _winlog(record: Fields, value: Any) -> Fields | None:
    fresh = type(value) is dict and "EventID" not in record
    return windows.from_winlogbeat(record, value) if fresh else None


def _flat_winlog(record: Fields, _: Any) -> Fields | None:
    """Kibana's CSV, in which each name is a whole path."""
    data = {name.removeprefix("winlog.event_data."): value for name, value in record.items()}
    winlog = {name.removeprefix("winlog."): value for name, value in record.items()}
    return _winlog(record, winlog | {"event_data": data})


def _rendered(code: str, message: str) -> Opener:
    """A Windows event with a message and no data. The export's ProcessId is the logger's."""

    def open_message(record: Fields, _: Any) -> Fields | None:
        if code not in record or "EventID" in record:
            return None
        data = message_data(record[code], record.get(message))
        own = {name: value for name, value in record.items() if name != "ProcessId"}
        return data | own | {"EventID": record[code]}

    return open_message


def _raw(record: Fields, value: Any) -> Fields | None:
    if type(value) is str and (classic := from_splunk(value)):
        return {k: v for k, v in record.items() if k not in ("_raw", "EventID")} | classic
    return _inner(record, value) or _xml(record, value)


def _journal_message(record: Fields, value: Any) -> Fields | None:
    """journald gives a message with a control character or a stray byte as a list of numbers."""
    if type(value) is list and all(type(byte) is int and 0 <= byte < 256 for byte in value):
        return record | {"MESSAGE": bytes(value).decode(errors="replace")}
    return _syslog_message(record, value)


def _athena_identity(record: Fields, value: Any) -> Fields | None:
    """Athena's CSV writes a struct as `{type=IAMUser, arn=...}`. Its outer names come first."""
    if type(value) is not str or not value.startswith("{type="):
        return None
    pairs = reversed(ATHENA_FIELD.findall(value.partition("sessioncontext=")[0]))
    return record | {"useridentity": {name: held for name, held in pairs if held != "null"}}


def _workspace_events(record: Fields, value: Any) -> Fields | None:
    """Google lists an action's side effects beside it, in any order. The columns take the first."""
    if type(value) is not list or not all(type(event) is dict for event in value):
        return None
    ordered = sorted(value, key=lambda event: not IS_PRIMARY(event))
    return record | {"events": ordered} if ordered != value else None


_CLOUDWATCH = _beside("id", "timestamp", "ingestionTime", "logStreamName", "eventId")
ENVELOPES: dict[str, Opener] = {
    "AuditData": _inner,
    "auditData": _inner,
    "auditdata": _inner,
    "CloudTrailEvent": _inner,
    "useridentity": _athena_identity,
    "_source": _inner,
    "_raw": _raw,
    "result": _beside("preview", "offset", "lastrow"),
    "detail": _beside(
        *("version", "id", "detail-type", "source", "account", "time", "region", "resources")
    ),
    "event": _beside("time", "host", "source", "sourcetype", "index", "fields"),
    "@message": _beside("@timestamp", "@logStream", "@log", "@ptr"),
    "message": lambda record, value: _syslog_message(record, value) or _CLOUDWATCH(record, value),
    "events": _workspace_events,
    "SyslogMessage": _syslog_message,
    "MESSAGE": _journal_message,
    "Event": _event,
    "EventData": _event_data,
    "EventData_string": _xml,
    "properties": _azure_stream,
    "winlog": _winlog,
    "winlog.event_id": _flat_winlog,
    "log_name": lambda record, _: _winlog(record, record) if "event_id" in record else None,
    "MachineName": _rendered("Id", "Message"),
    "LogName": _rendered("EventCode", "Message"),
    # Event Viewer's CSV has no name for its last column.
    "Date and Time": _rendered("Event ID", "column6"),
}
_NAMES = frozenset(ENVELOPES)

CARRIERS = [
    field(path) for path in ("event.original", "_raw", "message", "@message", "log", "log_s")
]
"""Where a record of no particular product may hold the text of one that is."""


def recognise(record: Record, formats: Formats) -> tuple[Fields, Format]:
    """The fields are the record's own object only if nothing had to be unwrapped or opened."""
    fields = _unwrap(record.fields)
    if record.format and fields is record.fields:
        format = formats.named[record.format]
    else:
        format = formats.recognise(fields)
    if format.declared.fallback:
        fields, format = _look_closer(fields, format, formats)
    return _open_strings(fields) if format.declared.open_json else fields, format


def _unwrap(record: Fields) -> Fields:
    for _ in range(4):
        for name in sorted(_NAMES.intersection(record)):
            if inner := ENVELOPES[name](record, record[name]):
                record = inner
                break
        else:
            break
    return record


def _look_closer(record: Fields, format: Format, formats: Formats) -> tuple[Fields, Format]:
    if format.name == "generic":
        opened = _open_strings(record)
        if opened is not record and (better := formats.recognise(opened)) is not format:
            return opened, better
        if respelled := formats.recognise_any_case(opened):
            return respelled
    for carrier in CARRIERS:
        if type(line := carrier(record)) is not str:
            continue
        stamp = STAMPED.match(line)
        if carried := _inner(record, line[stamp.end() :] if stamp else line):
            fields = _unwrap(carried)
            if not (better := formats.recognise(fields)).declared.fallback:
                return fields, better
        elif format.name == "generic" and (parsed := parse_line(line, formats.specific)):
            return record | parsed[0], parsed[1]
    return record, format
