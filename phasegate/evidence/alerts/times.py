"""An alert's time. One without a zone is UTC, and one that could be two dates is refused."""
# ruff: noqa: E501

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from dateutil import parser

from phasegate.errors import PhasegateError

ZONES = {
    "UTC": 0, "GMT": 0, "Z": 0, "WET": 0, "WEST": 1, "BST": 1, "CET": 1, "CEST": 2, "EET": 2,
    "EEST": 3, "MSK": 3, "SGT": 8, "HKT": 8, "JST": 9, "KST": 9, "AEST": 10, "AEDT": 11,
    "NZST": 12, "NZDT": 13, "EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8,
    "PDT": -7,
}  # fmt: skip
_UNCLEAR_ZONES = ("CST", "IST", "ET", "CT", "MT", "PT")

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_DATE = re.compile(
    rf"(?i)(?<![\w./\\-])(?:\d{{4}}[-/.]\d\d?[-/.]\d\d?|(?P<first>\d\d?)(?P<mark>[-/.])(?P<second>\d\d?)"
    rf"(?:(?P=mark)\d{{4}}|/\d\d)|{_DAY}[ /-](?:of )?{_MONTH},?[ /-]\d{{4}}|{_MONTH} {{1,2}}{_DAY},? \d{{4}})"
    r"(?!\d|[./-]\w)"
)
_CLOCK = re.compile(
    r"(?:(?<![\w:.+-])|(?<=\dT)|(?<=\d{4}:))"
    r"(?P<clock>\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[AaPp][Mm]\b)?|\d\d? ?[AaPp][Mm]\b)"
    rf"(?: ?\(?(?P<zone>{'|'.join([*ZONES, *_UNCLEAR_ZONES])}|utc|z)\b)?"
    r"(?: ?(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?(?![\d:]))?(?![\d:])"
)
_NAMED_MONTH = r"(?:january|february|march|april|june|july|august|september|october|november|december|jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec)"
_YEARLESS = re.compile(
    rf"(?i)(?<![\w.:/\\-])(?:{_NAMED_MONTH} {{1,2}}{_DAY}|{_DAY} (?:of )?{_NAMED_MONTH})(?![\w:-]|\.\d)"
)
_RELATIVE = re.compile(
    r"(?i)(?<![\w./\\-])(?:yesterday|today|tonight|(?:last|this) (?:night|morning|afternoon|evening|week(?:end)?|month)"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day|\w+ (?:minute|hour|day|week)s? ago|(?<=on )\d\d?/\d\d?)(?![\w/-])"
)
_EPOCH = re.compile(r"(?:/Date\()?(\d{10})(?:\.?(\d+))?(?:\)/)?")


def field_time(value: str) -> datetime | None:
    """The time in a field that holds nothing else."""
    if epoch := _EPOCH.fullmatch(value):
        fraction = timedelta(microseconds=int((epoch[2] or "")[:6].ljust(6, "0")))
        return datetime.fromtimestamp(int(epoch[1]), UTC) + fraction
    try:
        time = datetime.fromisoformat(value)
        return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return written_time(value)


def written_time(text: str) -> datetime | None:
    """The first full date in a text, with the time of day that stands nearest to it."""
    date = _DATE.search(text)
    if not date:
        return None
    first, second = int(date["first"] or 0), int(date["second"] or 0)
    if first != second and max(first, second) <= 12:
        raise PhasegateError(
            f"The alert's date {date[0]} could be day first or month first: write it as YYYY-MM-DD."
        )
    clock = min(
        _CLOCK.finditer(text),
        key=lambda found: min(abs(found.start() - date.end()), abs(found.end() - date.start())),
        default=None,
    )
    written = f"{date[0]} {clock['clock'] if clock else ''}".strip()
    try:
        return (parser.parse(written) - _offset(clock)).replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        raise PhasegateError(
            f"The alert's time {written} does not exist: write it as YYYY-MM-DD HH:MM:SS."
        ) from None


def yearless_time(text: str, near: datetime) -> datetime | None:
    """A day and month in a text, in the year that puts them nearest to a known time."""
    if not (day := _YEARLESS.search(text)):
        return None
    times = []
    for year in range(near.year - 1, near.year + 2):
        with suppress(PhasegateError):
            times.append(written_time(f"{text[: day.end()]} {year}{text[day.end() :]}"))
    return min(filter(None, times), key=lambda time: abs(time - near), default=None)


def unused_time(text: str, record: datetime | None) -> str | None:
    """Words that say when, short of a date. A time of day that the record bears out is not one."""
    if words := _RELATIVE.search(text) or _YEARLESS.search(text):
        return words[0]
    clock = _CLOCK.search(text)
    with suppress(PhasegateError):
        time = clock and record and written_time(f"{record:%Y-%m-%d} {clock[0]}")
        if time and record and abs(time.replace(tzinfo=None) - record) <= timedelta(minutes=5):
            return None
    return clock[0] if clock else None


def _offset(clock: re.Match[str] | None) -> timedelta:
    if not clock:
        return timedelta()
    if clock["sign"]:
        offset = timedelta(hours=int(clock["hours"]), minutes=int(clock["minutes"] or 0))
        return offset if clock["sign"] == "+" else -offset
    if clock["zone"] in _UNCLEAR_ZONES:
        raise PhasegateError(
            f"The alert's time zone {clock['zone']} could be several: give an offset such as -06:00."
        )
    return timedelta(hours=ZONES[(clock["zone"] or "Z").upper()])
