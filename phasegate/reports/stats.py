"""Figures over every stored case, for the charts, `phasegate stats` and Prometheus."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import ceil
from typing import Any, NamedTuple

import sqlalchemy as sa
from pydantic import BaseModel

from phasegate.cases.record import Record
from phasegate.cases.tables import calls, cases, steps
from phasegate.cases.work import BANDS, band

BOUNDS: dict[str, Sequence[float]] = {
    "seconds": (0.1, 0.3, 1, 3, 10, 30, 100, 300),
    "rounds": (1, 2, 3, 4, 6, 10),
    "tokens": (0, 2_000, 4_000, 8_000, 16_000, 32_000, 64_000),
}
LONGEST = 4
"""Phases of this many rounds or more are compared as one group."""


class Spread(BaseModel):
    """One measure of a phase, taken once for each finished case that entered it."""

    median: float
    p90: float
    most: float
    total: float
    bounds: Sequence[float]
    counts: list[int]
    """Cases up to and including each bound, and last those beyond them all."""


class Quality(BaseModel):
    """How the cases ended that spent so many rounds in a phase."""

    rounds: str
    cases: int
    conclusive: int
    confidence: float
    judged: int
    """Cases whose true verdict a person recorded."""
    right: int


class PhaseStats(BaseModel):
    phase: str
    cases: int
    spreads: dict[str, Spread]
    quality: list[Quality]


class Stats(BaseModel):
    cases: int
    statuses: dict[str, int]
    verdicts: dict[str, int]
    judged: dict[str, int]
    phases: list[PhaseStats]
    transitions: dict[str, int]
    """How many each of reasoner, gate and operator decided."""
    verdicts_overruled: int
    bands: dict[str, int]
    usage: dict[str, float]


class Visit(NamedTuple):
    """One finished case's whole stay in one phase."""

    phase: str
    entered: int
    reports: int
    seconds: float
    rounds: int
    tokens: int
    verdict: str
    truth: str | None
    confidence: float | None


def stats(record: Record) -> Stats:
    with record.transaction() as connection:
        columns = (cases.c.status, cases.c.verdict, cases.c.truth)
        groups = connection.execute(sa.select(*columns, sa.func.count()).group_by(*columns)).all()
        finished = [group[1:] for group in groups if group.status == "finished"]
        return Stats(
            cases=sum(group[-1] for group in groups),
            statuses=_tally((group.status, group[-1]) for group in groups),
            verdicts=_tally(
                ((verdict, n) for verdict, _, n in finished),
                ("malicious", "benign", "inconclusive"),
            ),
            judged=_tally(
                ((_judgement(verdict, truth), n) for verdict, truth, n in finished if truth),
                ("right", "abstained", "false alarm", "missed attack"),
            ),
            phases=_phases(map(Visit._make, connection.execute(_visits()))),
            transitions=_transitions(connection),
            verdicts_overruled=_verdicts_overruled(connection),
            bands=_bands(connection),
            usage=_usage(connection),
        )


def _tally(pairs: Iterable[Sequence[Any]], names: Iterable[str] = ()) -> dict[str, int]:
    counts = Counter(dict.fromkeys(names, 0))
    for name, number in pairs:
        counts[name] += number
    return counts


def _judgement(verdict: str, truth: str) -> str:
    if verdict == truth:
        return "right"
    if verdict == "inconclusive":
        return "abstained"
    return "missed attack" if verdict == "benign" else "false alarm"


def _visits() -> sa.Select[Any]:
    s, c = steps.c, calls.c
    # Experts work side by side, so a node takes as long as its slowest part.
    waits = (
        sa.select(s.case, s.phase, s.round, s.node, sa.func.max(s.seconds).label("seconds"))
        .group_by(s.case, s.round, s.node, s.phase)
        .subquery()
    )
    stays = (
        sa.select(
            waits.c.case,
            waits.c.phase,
            sa.func.min(waits.c.round).label("entered"),
            sa.func.count().filter(waits.c.node == "report").label("reports"),
            sa.func.sum(waits.c.seconds).label("seconds"),
            sa.func.count(sa.distinct(waits.c.round)).label("rounds"),
        )
        .where(waits.c.round > 0)
        .group_by(waits.c.case, waits.c.phase)
        .subquery()
    )
    tokens = sa.select(sa.func.coalesce(sa.func.sum(c.input_tokens + c.output_tokens), 0))
    return (
        sa.select(
            *list(stays.c)[1:],
            tokens.where(c.case == stays.c.case, c.phase == stays.c.phase).scalar_subquery(),
            cases.c.verdict,
            cases.c.truth,
            cases.c.confidence,
        )
        .join_from(stays, cases, cases.c.id == stays.c.case)
        .where(cases.c.status == "finished")
    )


def _phases(visits: Iterable[Visit]) -> list[PhaseStats]:
    by_phase: dict[str, list[Visit]] = defaultdict(list)
    for visit in visits:
        by_phase[visit.phase].append(visit)
    return [
        PhaseStats(
            phase=phase,
            cases=len(stays),
            spreads={
                name: _spread(sorted(getattr(stay, name) for stay in stays), bounds)
                for name, bounds in BOUNDS.items()
            },
            quality=_quality(stays),
        )
        for phase, stays in sorted(by_phase.items(), key=lambda pair: _usual_place(pair[1]))
    ]


def _usual_place(stays: list[Visit]) -> tuple[bool, float]:
    """Cases may follow different workflows, so phases are ordered by when they tend to come."""
    return any(stay.reports for stay in stays), sum(stay.entered for stay in stays) / len(stays)


def _spread(ordered: list[float], bounds: Sequence[float]) -> Spread:
    buckets = Counter(bisect_left(bounds, value) for value in ordered)
    return Spread(
        median=ordered[ceil(0.5 * len(ordered)) - 1],
        p90=ordered[ceil(0.9 * len(ordered)) - 1],
        most=ordered[-1],
        total=sum(ordered),
        bounds=bounds,
        counts=[buckets[n] for n in range(len(bounds) + 1)],
    )


def _quality(stays: list[Visit]) -> list[Quality]:
    by_length: dict[int, list[Visit]] = defaultdict(list)
    for stay in stays:
        by_length[min(stay.rounds, LONGEST)].append(stay)
    return [
        Quality(
            rounds=f"{rounds}+" if rounds == LONGEST else str(rounds),
            cases=len(group),
            conclusive=sum(stay.verdict != "inconclusive" for stay in group),
            confidence=sum(stay.confidence or 0 for stay in group) / len(group),
            judged=sum(stay.truth is not None for stay in group),
            right=sum(stay.truth == stay.verdict for stay in group),
        )
        for rounds, group in sorted(by_length.items())
    ]


def _update(connection: sa.Connection) -> sa.ColumnElement[Any]:
    if connection.dialect.name == "sqlite":
        return steps.c["update"]
    # Postgres stores JSON that holds a NUL, as log text may, but refuses to look inside it.
    text = sa.cast(steps.c["update"], sa.Text)
    return sa.cast(sa.func.replace(text, r"\u0000", r"\u0020"), sa.JSON)


def _counted(connection: sa.Connection, values: sa.Select[Any]) -> Sequence[Sequence[Any]]:
    (value,) = values.subquery().c
    grouped = sa.select(value, sa.func.count()).group_by(value)
    return [row for row in connection.execute(grouped) if row[0] is not None]


def _transitions(connection: sa.Connection) -> dict[str, int]:
    """Each proposal counts once, and an operator's step only where it changed the course."""
    decider = _update(connection)["transition", "decided_by"].as_string().label("decider")
    redirected = _update(connection)["transition", "proposed"].as_string().is_not(None)
    chosen = sa.select(decider).where(
        steps.c.node.in_(["director_decision", "approval"]),
        (steps.c.node == "director_decision") | ((decider == "operator") & redirected),
    )
    return _tally(_counted(connection, chosen), ("reasoner", "gate", "operator"))


def _verdicts_overruled(connection: sa.Connection) -> int:
    # A gate can only make a verdict inconclusive, which spares opening every other report.
    undecided = sa.select(cases.c.id).where(cases.c.verdict == "inconclusive")
    overruled = sa.select(sa.func.count(sa.distinct(steps.c.case))).where(
        steps.c.case.in_(undecided),
        steps.c.node == "report",
        _update(connection)["report", "overruled"].as_string().is_not(None),
    )
    return connection.scalar(overruled) or 0


def _bands(connection: sa.Connection) -> dict[str, int]:
    each = sa.func.json_each if connection.dialect.name == "sqlite" else sa.func.json_array_elements
    findings = each(_update(connection)["findings"]).table_valued(sa.column("value", sa.JSON))
    scores = (
        sa.select(findings.c.value["credibility"].as_float().label("score"))
        .join_from(steps, findings, sa.true())
        .where(steps.c.node == "critic")
    )
    counted = _counted(connection, scores)
    return _tally(((band(score), n) for score, n in counted), (name for _, name in BANDS))


def _usage(connection: sa.Connection) -> dict[str, float]:
    names = ("input_tokens", "output_tokens", "cost")
    sums = (sa.func.coalesce(sa.func.sum(calls.c[name]), 0) for name in names)
    row = connection.execute(sa.select(sa.func.count(), *sums).select_from(calls)).one()
    return dict(zip(("calls", *names), row, strict=True))
