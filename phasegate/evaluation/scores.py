"""How one report, and a set of them, measure up to the truth."""

from collections import Counter
from statistics import median

from pydantic import BaseModel

from phasegate.cases.case import Call, Step
from phasegate.cases.record import Record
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
    further_rounds: list[tuple[int, int, float]] = []
    """The tokens, calls in series and seconds of each round after the first."""


class Effort(BaseModel):
    """Medians."""

    count: int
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
    """Over every round after a case's first, from its Director to its decision."""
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


def _round(number: int, calls: list[Call], steps: list[Step]) -> tuple[int, int, float]:
    made = [call for call in calls if call.round == number and call.role != "report"]
    ends = [step.time for step in steps if step.node == "director_decision"]
    seconds = (ends[number - 1] - ends[number - 2]).total_seconds()
    return sum(call.input_tokens + call.output_tokens for call in made), in_series(made), seconds


def outcome(name: str, truth: Truth, report: Report, record: Record, seconds: float) -> Outcome:
    calls, steps = record.calls(report.case), record.steps(report.case)
    rounds = report.transitions[-1].round
    return Outcome(
        name=name,
        truth=truth.verdict,
        case=report.case,
        verdict=report.verdict,
        key_facts=len(truth.key_facts),
        missed=missed_facts(report, truth),
        rounds=rounds,
        traced=len({transition.source for transition in report.transitions}) > 1,
        calls=report.usage.calls,
        in_series=in_series(calls),
        tokens=report.usage.tokens,
        cost=report.usage.cost,
        seconds=round(seconds, 2),
        further_rounds=[_round(number, calls, steps) for number in range(2, rounds + 1)],
    )


def _effort(rows: list[tuple[float, float, float]]) -> Effort | None:
    if not rows:
        return None
    tokens, chain, seconds = (round(median(column), 2) for column in zip(*rows, strict=True))
    return Effort(count=len(rows), tokens=tokens, in_series=chain, seconds=seconds)


def score(outcomes: list[Outcome]) -> Scores:
    pairs = Counter((each.truth, each.verdict) for each in outcomes)
    facts = sum(each.key_facts for each in outcomes)
    ran = [each for each in outcomes if each.verdict]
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
        one_round=_effort([(o.tokens, o.in_series, o.seconds) for o in ran if o.rounds == 1]),
        further_round=_effort([each for o in ran for each in o.further_rounds]),
        cases=outcomes,
    )
