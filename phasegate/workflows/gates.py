"""Gates on transitions: pure functions that accept or overrule a proposed phase."""

from collections.abc import Callable
from dataclasses import dataclass, field

from phasegate.cases.work import Transition, Usage
from phasegate.workflows.schema import Phase, Workflow

FRUITLESS_ROUNDS = 2


@dataclass(frozen=True)
class Standing:
    """How a case stands at the end of a round."""

    workflow: Workflow
    phase: Phase
    round: int
    rounds_used: int
    rounds_in_phase: int
    fruitless: int = 0
    unanswered: tuple[str, ...] = ()
    """Experts of this phase that hold data and have not answered."""
    overlooked: bool = False
    """This round's review raised something that the Experts missed."""
    spent: Usage = field(default_factory=Usage)
    needed: Usage = field(default_factory=Usage)
    """What one more round and the report would take."""

    @property
    def may_stay(self) -> bool:
        most = self.phase.envelope.max_rounds
        return most is None or self.rounds_in_phase < most

    @property
    def following(self) -> str:
        return self.phase.next or self.phase.id

    @property
    def allowed(self) -> list[str]:
        stay = [self.phase.id] if self.may_stay else []
        return stay + [id for id in self.phase.exits if id != self.phase.id]


Ruling = tuple[str, str] | None
Gate = Callable[[Standing, str], Ruling]


def budget_spent(case: Standing) -> str | None:
    """Why no further round fits, if none does."""
    budget, after = case.workflow.budget, case.spent + case.needed
    for name, limit, total in (
        ("round", budget.rounds, case.rounds_used + 1),
        ("token", budget.tokens, after.tokens),
        ("cost", budget.cost, after.cost),
        ("time", budget.seconds, after.seconds),
    ):
        if limit is not None and total > limit:
            return f"Another round would pass the {name} budget of {limit:,g}."
    return None


def declared(case: Standing, to: str) -> Ruling:
    if to in case.allowed:
        return None
    if to == case.phase.id:
        return case.following, f"The {to} phase has had its {case.rounds_in_phase} rounds."
    return case.following, f"The workflow declares no move from {case.phase.id} to {to[:40]!r}."


def least_rounds(case: Standing, to: str) -> Ruling:
    least = case.phase.envelope.min_rounds
    if to != case.phase.id and case.rounds_in_phase < least:
        return case.phase.id, f"The {case.phase.id} phase takes at least {least} rounds."
    return None


def experts_answered(case: Standing, to: str) -> Ruling:
    if to != case.phase.id and case.unanswered and case.may_stay:
        return case.phase.id, f"Experts with data have yet to answer: {', '.join(case.unanswered)}."
    return None


def objections_followed(case: Standing, to: str) -> Ruling:
    last = case.workflow.last.id
    working = [id for id in (case.following, *case.allowed) if id != last]
    if to == last and case.overlooked and working:
        return working[0], "The Critic raised something that the Experts overlooked."
    return None


def still_finding(case: Standing, to: str) -> Ruling:
    """Send a fruitless case onward, so that it can neither stay nor turn back."""
    owed = case.rounds_in_phase < case.phase.envelope.min_rounds
    if case.fruitless >= FRUITLESS_ROUNDS and not owed and to != case.workflow.last.id:
        return case.following, f"{case.fruitless} rounds in a row found no new evidence."
    return None


def within_budget(case: Standing, to: str) -> Ruling:
    reason = budget_spent(case)
    return (case.workflow.last.id, reason) if reason else None


OPTIONAL_GATES: dict[str, Gate] = {
    "objections_followed": objections_followed,
    "experts_answered": experts_answered,
    "still_finding": still_finding,
}


def rule_on(case: Standing, proposed: str, rationale: str) -> Transition:
    """The transition that stands. Each gate sees the one before's ruling, so budgets win."""
    optional = [gate for name, gate in OPTIONAL_GATES.items() if name in case.phase.gates]
    to, why = proposed, rationale
    for gate in (declared, least_rounds, *optional, within_budget):
        if (ruling := gate(case, to)) and ruling[0] != to:
            to, why = ruling
    overruled = to != proposed
    return Transition(
        round=case.round,
        source=case.phase.id,
        to=to,
        rationale=why if overruled else rationale,
        decided_by="gate" if overruled else "reasoner",
        proposed=proposed if overruled else None,
    )
