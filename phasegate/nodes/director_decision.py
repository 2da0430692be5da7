"""Director Decision: a separate call proposes the next phase, and the gates rule on it."""

import asyncio

from phasegate.cases.state import Progress, State, Update
from phasegate.cases.work import Transition, Usage
from phasegate.errors import ReplyError
from phasegate.evidence.render.secrets import mask
from phasegate.nodes.investigation import Investigation
from phasegate.nodes.steps import shortfall
from phasegate.reasoning.grounds import bars
from phasegate.workflows.budget import reserve
from phasegate.workflows.gates import Standing, budget_spent, rule_on


async def director_decision(state: State, run: Investigation) -> Update:
    record, case = run.file.record, run.file.case
    spent = await asyncio.to_thread(record.usage, case)
    standing, gaps = _standing(state, run, spent), []
    if reason := budget_spent(standing):
        transition = _forced(standing, run.workflow.last.id, reason)
    elif standing.phase.advance == "intent":
        advance = state.question is None or state.question.intent == "advance"
        to, intent = (standing.following, "advance") if advance else (state.phase, "continue")
        transition = rule_on(standing, to, f"The Director's intent was to {intent}.")
    else:
        barred = await asyncio.to_thread(bars, run.file, state, state.findings)
        try:
            decision = await run.reasoner.decide(run.view(state, spent), standing.allowed, barred)
            transition = rule_on(standing, decision.phase, mask(decision.rationale)[:600])
        except ReplyError as error:
            gaps = shortfall("The Director Decision", error)
            transition = _forced(standing, standing.following, "No usable decision was proposed.")
    progress = state.progress.model_copy(update={"in_phase": standing.rounds_in_phase})
    update = {"gaps": gaps, "usage": await asyncio.to_thread(record.usage, case)}
    if run.file.setup.pause:
        return update | {"transition": transition, "progress": progress, "awaiting": True}
    return update | move(transition, progress)


def move(transition: Transition, progress: Progress) -> Update:
    """The update that makes a transition take effect."""
    if transition.to != transition.source:
        progress = progress.model_copy(update={"in_phase": 0})
    return {
        "transition": transition,
        "phase": transition.to,
        "progress": progress,
        "awaiting": False,
    }


def _forced(standing: Standing, to: str, reason: str) -> Transition:
    ruled = rule_on(standing, to, reason)
    return ruled.model_copy(update={"decided_by": "gate", "proposed": None})


def _standing(state: State, run: Investigation, spent: Usage) -> Standing:
    workflow, progress = run.workflow, state.progress
    phase = workflow.phase(state.phase)
    used, rounds = progress.used(spent), state.round - progress.first_round
    answered = {name for name, reply in state.answers.items() if reply.status != "failed"}
    owing = [e.id for e in workflow.asked_in(phase) if e.id in progress.holders]
    return Standing(
        workflow=workflow,
        phase=phase,
        round=state.round,
        rounds_used=rounds,
        rounds_in_phase=progress.in_phase + 1,
        fruitless=progress.fruitless,
        unanswered=tuple(name for name in owing if name not in answered),
        overlooked=any(objection.type == "overlooked" for objection in state.objections),
        spent=used,
        needed=used * (1 / rounds) + reserve(workflow.budget),
    )
