"""How well an event's time agrees with an alert's, which may be rounded, late or offset."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

from phasegate.evidence.alerts.clues import Fit

SAME_MOMENT = timedelta(seconds=2)
LATEST_ALERT = timedelta(hours=6)
CLOCK_SKEW = timedelta(minutes=5)

INSTANT, SECOND, CLOSE, OFFSET, ROUNDED, LATE = 4, 3.9, 2.5, 2.4, 2, 1.5
"""Points for nearness in time."""

Row = dict[str, Any]


class Candidate(NamedTuple):
    row: Row
    fit: Fit
    nearness: float
    """0 when time tells nothing, and negative when it rules the event out."""

    @property
    def score(self) -> float:
        return self.fit.score + self.nearness


def nearness_of(row: Row, time: datetime | None) -> float:
    if time is None or row["time"] is None:
        return 0
    late: timedelta = time - row["time"]
    seconds, precision = abs(late.total_seconds()), precision_of(time)
    # An exporter's own timestamp, which the alert may quote, can be far from the true time.
    if seconds < 0.001 or (time.microsecond and time.isoformat()[:23] in row["fields"]):
        return INSTANT
    if not time.microsecond and -timedelta(seconds=1) < late <= timedelta():
        return SECOND
    if precision <= timedelta(minutes=1) and abs(late) <= SAME_MOMENT:
        return CLOSE + (2 - seconds) / 4
    if -precision < late <= precision / 2:
        return ROUNDED - seconds / precision.total_seconds() / 10 if precision.days == 0 else 0
    quarters = round(seconds / 900)
    if (
        0 < quarters <= 56
        and abs(seconds - quarters * 900) < 1
        and (time.second or time.microsecond)
    ):
        return OFFSET - abs(seconds - quarters * 900) / 4 - 0.2 * bool(quarters % 4)
    if precision.days == 0 and timedelta() <= late <= LATEST_ALERT:
        return LATE / (1 + seconds / 600)
    return 0.5 / (1 + seconds / 60) if abs(late) <= CLOCK_SKEW else -10


def precision_of(time: datetime) -> timedelta:
    """How roughly a time seems to have been written."""
    if time.second or time.microsecond:
        return timedelta(seconds=1)
    if time.minute:
        return timedelta(minutes=1 if time.minute % 5 else 5)
    return timedelta(hours=1) if time.hour else timedelta(days=1)
