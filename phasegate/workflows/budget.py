"""How a case's budget is shared out, with enough held back for the report."""

from dataclasses import dataclass

from phasegate.cases.work import Usage
from phasegate.workflows.schema import Budget

REPORT_TOKENS = 6000
REPORT_SHARE = 1 / 3
EXPERTS_SHARE = 2 / 3
"""Of what is left when a round's Experts start. The rest is for the Critic and the decision."""


@dataclass(frozen=True)
class Allowance:
    """What one task may still use. None is no limit."""

    tokens: int | None = None
    cost: float | None = None
    seconds: float | None = None


def reserve(budget: Budget) -> Usage:
    return Usage(
        input_tokens=min(REPORT_TOKENS, int((budget.tokens or 0) * REPORT_SHARE)),
        cost=(budget.cost or 0) * REPORT_SHARE,
        seconds=(budget.seconds or 0) * REPORT_SHARE,
    )


def allowance(budget: Budget, spent: Usage, experts: int = 0) -> Allowance:
    """What is left, for one task alone or for one of several Experts working side by side.

    Each Expert's part is fixed before they start, so no order of replies can overspend.
    """
    share, ways = (EXPERTS_SHARE, experts) if experts else (1, 1)
    return Allowance(
        tokens=budget.tokens and max(0, int((budget.tokens - spent.tokens) * share / ways)),
        cost=budget.cost and max(0, (budget.cost - spent.cost) * share / ways),
        seconds=budget.seconds and max(0, (budget.seconds - spent.seconds) * share),
    )
