"""One turn of the guide: the phase's own work, then the reasoner's message and intent."""

import asyncio
from dataclasses import replace

from phasegate.errors import ModelError, PhasegateError
from phasegate.nodes.guide import jobs
from phasegate.nodes.guide.listen import CONSENT, action
from phasegate.nodes.guide.state import Json, State, complain, say
from phasegate.nodes.guide.workshop import Workshop
from phasegate.workflows.components import Button, Component, numbered
from phasegate.workflows.guide import Turn


async def respond(workshop: Workshop, state: State) -> Json:
    counts = {
        "turn": state.turn + 1,
        "turns_in_phase": state.turns_in_phase + 1,
        "unattended": [*state.unattended, state.phase],
    }
    now = await asyncio.to_thread(workshop.situation, state)
    reasoner = await asyncio.to_thread(workshop.reasoner, state)
    begun = jobs.Outcome(now.work)
    try:
        begun = await asyncio.to_thread(jobs.begin, now)
        now = replace(now, work=begun.work)
        if begun.text:
            now = replace(now, history=[*now.history, f"code: {begun.text}"])
        turn, skills = await reasoner.respond(now)
        kept = await asyncio.to_thread(jobs.keep, now, turn)
    except ModelError:
        raise
    except PhasegateError as error:
        if not begun.text:
            return counts | complain(state, error)
        # What code did stands, and the user must hear of it even if the model has failed.
        turn, skills, kept = Turn(message=str(error)), [], jobs.Outcome(begun.work)
    text = "\n".join(filter(None, [begun.text, turn.message.strip(), kept.text]))
    shown = [*begun.components, *kept.components, *filter(_harmless, turn.components)]
    if turn.intent == "continue" and not text and not shown and kept.work == now.work:
        return counts | complain(state, "The model's reply was empty: put it another way.")
    message = say(state.phase, text, shown, intent=turn.intent, skills=skills)
    # An offer that only repeats itself is left out when the guide is about to move on.
    news = text or kept.components or (shown and turn.intent == "continue")
    reworked = turn.intent == "revise" and kept.work != now.work
    return counts | {
        "messages": [message] if news else [],
        "work": kept.work.model_dump(mode="json"),
        "said": None,
        "intent": "continue" if reworked else turn.intent,
    }


async def decide(workshop: Workshop, state: State) -> Json:
    """The Director Decision, for a phase that does not advance by the agent's own intent."""
    now = await asyncio.to_thread(workshop.situation, state)
    reasoner = await asyncio.to_thread(workshop.reasoner, state)
    allowed = [now.workflow.phase(id) for id in dict.fromkeys([now.phase.id, *now.phase.exits])]
    turn = Turn.model_validate({"message": "", "intent": state.intent})
    try:
        phase, rationale = await reasoner.decide(now, turn, allowed)
    except ModelError:
        raise
    except PhasegateError as error:
        return complain(state, error)
    return {"proposal": {"phase": phase, "rationale": rationale}, "intent": "continue"}


def _harmless(component: Component) -> bool:
    """A reasoner could label an approval as anything, so only code may offer one."""
    options = [component] if isinstance(component, Button) else numbered([component])
    return not any(CONSENT.fullmatch(action(each.action)) for each in options)
