"""Turns one file's timestamps into UTC, and says what had to be assumed."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import UTC, date, datetime, timedelta, tzinfo
from itertools import pairwise
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from dateutil import parser

from phasegate.errors import PhasegateError
from phasegate.evidence.logs.records import UnreadableError

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
NAIVE_EPOCH = EPOCH.replace(tzinfo=None)
NO_DATE = NAIVE_EPOCH.replace(year=1900)
MICROSECOND = timedelta(microseconds=1)
SECOND = 1_000_000
QUARTER_HOUR = 900 * SECOND
PLAUSIBLE = range(86_400 * SECOND, 7_258_118_400 * SECOND)
"""1970 to 2200. Outside lie the zeros that Windows (1601) and others write for "never"."""

MONTHS = {names[0].lower(): n for n, names in enumerate(parser.parserinfo.MONTHS, 1)}
NUMBER = re.compile(r"(?:/Date\()?(\d{9,19})(?:[.,](\d+))?(?:[+-]\d{4})?(?:\)/)?")
YEARLESS = re.compile(r"([A-Za-z]{3}) +(\d\d?) (\d\d:\d\d:\d\d(?:\.\d+)?)")
APACHE = re.compile(r"(\d\d)/([A-Za-z]{3})/(\d{4}):(.+)")
NUMERIC_DATE = re.compile(r"(\d\d?)([/.-])(\d\d?)\2(?:\d{4}|\d\d)\b")
SERIAL_DAY = re.compile(r"[345]\d{4}(?:[.,]\d+)?")
ZONE_HOURS = {"EST": -5, "EDT": -4, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7, "CDT": -5}
ZONE_HOURS |= {"CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "JST": 9, "AEST": 10, "AEDT": 11}

CHANGEABLE = "to change it."
"""How a note ends when it tells of something assumed."""


class Assumptions(NamedTuple):
    """What the user has said about timestamps that do not say it themselves."""

    year: int | None = None
    year_hint: int | date | None = None
    zone: str | None = None
    day_first: bool | None = None


def find_zone(name: str | None) -> tzinfo:
    try:
        if name and name[0] in "+-":
            return datetime.strptime(name, "%z").tzinfo or UTC
        return ZoneInfo(name) if name else UTC
    except (KeyError, ValueError, OSError):
        raise PhasegateError(
            f"{name!r} is not a time zone: give a name such as Europe/Paris, or an offset, +02:00."
        ) from None


def moment(microseconds: int) -> datetime:
    return EPOCH + microseconds * MICROSECOND


class Clock:
    def __init__(self, assumptions: Assumptions, modified: float) -> None:
        self._given = assumptions
        self._zone = find_zone(assumptions.zone)
        self._modified = datetime.fromtimestamp(modified, UTC)
        self._day_first = assumptions.day_first
        self._year: int | None = None
        self._month = 0
        self._zoneless = False
        self._differences: Counter[tuple[str | None, int]] = Counter()
        self.first_year: int | None = None

    def study(self, stamps: Sequence[Any]) -> None:
        """Settles, from many stamps together, what one alone leaves open."""
        texts = [stamp for stamp in stamps if type(stamp) is str and not stamp[:4].isdigit()]
        if self._day_first is None:
            self._day_first = _day_first([m for t in texts if (m := NUMERIC_DATE.match(t))])
        if self._year is None:
            dates = [found for text in texts if (found := YEARLESS.fullmatch(text))]
            days = [(MONTHS.get(day[1].lower(), 1), int(day[2])) for day in dates]
            if days:
                self._year = self.first_year = self._starting_year(days)

    def _starting_year(self, days: list[tuple[int, int]]) -> int:
        turns = sum(_turn(a[0], b[0]) for a, b in pairwise(days))
        anchor = self._given.year or self._given.year_hint
        if anchor is None:
            latest = self._modified + timedelta(days=1)
            anchor = latest.year - (days[-1] > (latest.month, latest.day))
        if isinstance(anchor, int):
            return anchor - turns
        # Around New Year, the log that is next to an alert can begin or end in another year.
        for year in (*range(anchor.year - turns, anchor.year + 2), anchor.year - turns - 1):
            month = 12 * (anchor.year - year) + anchor.month
            if days[0][0] - 2 <= month <= 12 * turns + days[-1][0] + 2:
                return year
        return anchor.year - turns

    def read(self, stamp: Any, utc: bool) -> int | None:
        """Microseconds since 1970. `utc` says that the format defines zoneless times as UTC."""
        try:
            try:
                time = datetime.fromisoformat(stamp) if stamp[4] == "-" else self._parse(stamp)
            except (ValueError, TypeError, LookupError):
                time = self._parse(str(stamp))
            if time.tzinfo is not None:
                since = (time - EPOCH) // MICROSECOND
            elif utc or self._zone is UTC:
                since = (time - NAIVE_EPOCH) // MICROSECOND
            else:
                since = (time.replace(tzinfo=self._zone) - EPOCH) // MICROSECOND
        except (ValueError, ArithmeticError, KeyError):
            return None
        if since not in PLAUSIBLE:
            return None
        if time.tzinfo is None and not utc:
            self._zoneless = True
        return since

    def _parse(self, stamp: str) -> datetime:
        stamp = stamp.strip()
        if len(stamp) > 64:
            raise ValueError(stamp)
        if found := YEARLESS.fullmatch(stamp):
            month = MONTHS[found[1].lower()]
            self._year = (self._year or self._modified.year) + _turn(self._month or month, month)
            self._month = month
            return datetime.fromisoformat(f"{self._year}-{month:02}-{found[2]:0>2} {found[3]}")
        if (found := NUMBER.fullmatch(stamp)) and len(found[1]) != 14:
            unit = max(0, len(found[1]) - 9) // 3 * 3
            digits = (found[1] + (found[2] or "")).ljust(len(found[1]) + 6, "0")
            return moment(int(digits[: len(found[1]) - unit + 6]))
        if found := APACHE.fullmatch(stamp):
            day, name, year, rest = found.groups()
            rest = rest.replace(" ", "")
            return datetime.fromisoformat(f"{year}-{MONTHS[name.lower()]:02}-{day} {rest}")
        if SERIAL_DAY.fullmatch(stamp):
            seconds = round((float(stamp.replace(",", ".")) - 25569) * 86_400, 3)
            return NAIVE_EPOCH + timedelta(seconds=seconds)
        day_first = bool(self._day_first and NUMERIC_DATE.match(stamp))
        # dateutil follows POSIX, in which GMT+2 is two hours behind; logs mean ahead.
        stamp = re.sub(r"(?:GMT|UTC)(?=[+-]\d)", "", stamp.replace(" @ ", " "))
        # The default's year makes a stamp with no date implausible, and so unreadable.
        return parser.parse(stamp, default=NO_DATE, dayfirst=day_first, tzinfos=_abbreviation)

    def compare(self, host: str | None, logged: int, true: int) -> None:
        self._differences[host, round((true - logged) / QUARTER_HOUR)] += 1

    def offsets(self, hosts: Iterable[str | None]) -> dict[str | None, int]:
        """How far each host's collector is behind the true clock, where it is not right.

        A host with nothing to compare follows the rest of the file, if that is of one mind.
        """
        by_host: dict[str | None, Counter[int]] = defaultdict(Counter)
        overall: Counter[int] = Counter()
        for (host, quarters), count in self._differences.items():
            by_host[host][quarters] += count
            overall[quarters] += count
        return {host: offset for host in hosts if (offset := _agreed(by_host.get(host, overall)))}

    def notes(self, offsets: Iterable[int]) -> list[str]:
        notes = []
        if self.first_year:
            origin = (
                "the alert or else the other logs" if self._given.year_hint else "the file's date"
            )
            basis = "as set" if self._given.year else f"going by {origin}; set --year to change it"
            notes.append(f"Times have no year: taken to begin in {self.first_year}, {basis}.")
        if hours := sorted({f"{-offset / (3600 * SECOND):+g}" for offset in offsets}):
            notes.append(
                f"The collector's clock is {' or '.join(hours)} hours from "
                "Sysmon's UtcTime: all events were put on Sysmon's clock."
            )
        elif self._zoneless and not self._differences:
            advice = ", as set" if self._given.zone else "; set --zone to change it"
            notes.append(f"Times have no zone: read as {self._zone}{advice}.")
        return notes


def _agreed(differences: Counter[int]) -> int:
    for quarters, count in differences.most_common(1):
        if count > 0.8 * differences.total() and abs(quarters) <= 26 * 4:
            return quarters * QUARTER_HOUR
    return 0


def _turn(before: int, after: int) -> int:
    """1 when the months show a new year, and -1 for a straggler from the old one."""
    return (before - after > 6) - (after - before > 10)


def _day_first(dates: list[re.Match[str]]) -> bool | None:
    for found in dates:
        if int(found[1]) > 12 or int(found[3]) > 12 or found[2] == ".":
            return int(found[3]) <= 12
    for found in dates:
        if int(found[1]) != int(found[3]):
            raise UnreadableError(
                f"the date {found[0]} could have the day or the month first: "
                "set PHASEGATE_READING__DAY_FIRST to true or false"
            )
    return None


def _abbreviation(name: str | None, offset: int | None) -> int | None:
    """A zone that is unknown, or means several (CST, IST, BST), makes the time unreadable."""
    return offset if offset is not None or name is None else ZONE_HOURS[name] * 3600
