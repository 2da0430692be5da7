"""Tells a record that was found from one that is only the best guess."""

from datetime import datetime, timedelta

from phasegate.cases.alert import Alert
from phasegate.evidence.alerts.nearness import (
    CLOSE,
    ROUNDED,
    SAME_MOMENT,
    Candidate,
    precision_of,
)
from phasegate.evidence.alerts.times import unused_time
from phasegate.evidence.brief.wording import clip, listed, plural, span

PROMPT = timedelta(minutes=30)
"""How long a product may take to raise an alert, before its record could as well be another."""


def doubt(alert: Alert, time: datetime | None, found: list[Candidate], recurs: bool) -> str | None:
    """Why the first candidate may be the wrong record. `recurs`: its act runs to a timetable."""
    best = found[0]
    exact = best.nearness >= CLOSE
    reasons = []
    if best.fit.lacks:
        reasons.append(f"it does not hold {listed(map(clip, best.fit.lacks[:3]))}")
    elif not exact and best.fit.presumed:
        reasons.append("it shows only that the program started")
    if not exact:
        reasons += _of_time(alert, time, found, recurs)
    if not reasons:
        return None
    return f"The record taken is only a best guess: {_offset(best, time)}, and {reasons[0]}."


def _of_time(
    alert: Alert, time: datetime | None, found: list[Candidate], recurs: bool
) -> list[str]:
    best = found[0]
    others = [other for other in found[1:] if _is_repeat(other, best)]
    reasons = []
    if not time:
        if words := unused_time(alert.description, best.row["time"]):
            return [f'"{words}" was not used, since it is not a full date']
    elif not best.row["time"]:
        reasons.append("nothing shows that it happened then")
    elif best.nearness > ROUNDED:
        others = [each for each in others if each.nearness > ROUNDED or _near(each, time, PROMPT)]
        reasons += ["the same act recurs on a timetable"] * recurs
    elif _within(best, time):
        others = [each for each in others if _within(each, time)]
    elif _near(best, time, PROMPT):
        others = [each for each in others if _near(each, time, 2 * PROMPT)]
    else:
        reasons.append("that is longer than an alert usually takes")
    return [f"{plural(len(others), 'other record')} would fit as well"] if others else reasons


def _is_repeat(other: Candidate, best: Candidate) -> bool:
    """Whether it fits as well, and is more than another log's account of the same moment."""
    times = other.row["time"], best.row["time"]
    together = all(times) and abs(times[0] - times[1]) <= SAME_MOMENT
    alike = all(other.row[name] == best.row[name] for name in ("channel", "code", "action"))
    return other.fit.score >= best.fit.score and (alike or not together)


def _near(candidate: Candidate, time: datetime, reach: timedelta) -> bool:
    return not candidate.row["time"] or abs(time - candidate.row["time"]) <= reach


def _within(candidate: Candidate, time: datetime) -> bool:
    """Whether the alert's time could be the record's, rounded."""
    precision, late = precision_of(time), time - (candidate.row["time"] or time)
    return -precision < late <= (timedelta() if precision.days else precision / 2)


def _offset(best: Candidate, time: datetime | None) -> str:
    if not time or not best.row["time"]:
        return "it has no time" if time else "the alert gives no full time"
    late = (time - best.row["time"]).total_seconds()
    if abs(late) < 1:
        return "it is at the alert's time"
    return f"it is {span(abs(late))} {'before' if late > 0 else 'after'} the alert's time"
