"""How one report, and a set of them, measure up to the truth."""

from collections import Counter
from statistics import median

from pydantic import BaseModel

from phasegate.cases.case import Call
from phasegate.cases.report import Report
from phasegate.cases.work import Verdict
from phasegate.evaluation.folders import Truth
from phasegate.workflows.schema import ROLES

READ_CHARACTERS = 6000


class Outcome(BaseModel):
    """A case that could not be run has an error and no verdict, and counts as wrong."""

    name: str
    truth: Verdict
    case: str | None = None
    verdict: Verdict | None = None
    error: str | None = None
    key_facts: int
    missed: list[str]
    rounds: int = 0
    traced: bool = False
    calls: int = 0
    in_series: int = 0
    tokens: int = 0
    cost: float = 0
    seconds: float = 0


class Effort(BaseModel):
    """Medians."""

    cases: int
    tokens: float
    in_series: float
    seconds: float


class Scores(BaseModel):
    total: int
    right: int
    attacks_closed_as_benign: int
    false_alarms: int
    abstentions: int
    errors: int
    key_facts: float | None
    """The share of all the cases' key facts that were found."""
    traced: float
    overall: Effort | None
    one_round: Effort | None
    further_round: Effort | None
    """What a longer case took beyond the one-round median, for each round after its first."""
    cases: list[Outcome]


def missed_facts(report: Report, truth: Truth) -> list[str]:
    said = " ".join([report.summary, *(finding.claim for finding in report.findings)])
    read = said[:READ_CHARACTERS].casefold()
    return [fact for fact in truth.key_facts if fact.casefold() not in read]


def in_series(calls: list[Call]) -> int:
    """The longest chain of calls. A round's Experts work side by side, so the busiest counts."""
    turns = Counter((call.round, call.role) for call in calls)
    experts: Counter[int] = Counter()
    for (round, role), made in turns.items():
        if role not in ROLES:
            experts[round] = max(experts[round], made)
    return experts.total() + sum(made for (_, role), made in turns.items() if role in ROLES)


def outcome(name: str, truth: Truth, report: Report, calls: list[Call], seconds: float) -> Outcome:
    return Outcome(
        name=name,
        truth=truth.verdict,
        case=report.case,
        verdict=report.verdict,
        key_facts=len(truth.key_facts),
        missed=missed_facts(report, truth),
        rounds=report.transitions[-1].round,
        traced=len({transition.source for transition in report.transitions}) > 1,
        calls=report.usage.calls,
        in_series=in_series(calls),
        tokens=report.usage.tokens,
        cost=report.usage.cost,
        seconds=round(seconds, 2),
    )


def _effort(rows: list[tuple[float, float, float]]) -> Effort | None:
    if not rows:
        return None
    tokens, chain, seconds = (round(median(column), 2) for column in zip(*rows, strict=True))
    return Effort(cases=len(rows), tokens=tokens, in_series=chain, seconds=seconds)


def score(outcomes: list[Outcome]) -> Scores:
    pairs = Counter((each.truth, each.verdict) for each in outcomes)
    facts = sum(each.key_facts for each in outcomes)
    ran = [each for each in outcomes if each.verdict]
    one = _effort([(o.tokens, o.in_series, o.seconds) for o in ran if o.rounds == 1])
    further = [
        (
            (o.tokens - one.tokens) / (o.rounds - 1),
            (o.in_series - one.in_series) / (o.rounds - 1),
            (o.seconds - one.seconds) / (o.rounds - 1),
        )
        for o in ran
        if one and o.rounds > 1
    ]
    return Scores(
        total=len(outcomes),
        right=sum(each.truth == each.verdict for each in outcomes),
        attacks_closed_as_benign=pairs["malicious", "benign"],
        false_alarms=pairs["benign", "malicious"],
        abstentions=pairs["benign", "inconclusive"] + pairs["malicious", "inconclusive"],
        errors=len(outcomes) - len(ran),
        key_facts=1 - sum(len(each.missed) for each in outcomes) / facts if facts else None,
        traced=sum(each.traced for each in outcomes) / len(outcomes),
        overall=_effort([(o.tokens, o.in_series, o.seconds) for o in ran]),
        one_round=one,
        further_round=_effort(further),
        cases=outcomes,
    )
