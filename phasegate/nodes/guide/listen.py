"""Reads the user's message. Navigation and approval are acted on here, and never by a reasoner."""

import re
import uuid
from pathlib import Path

from langchain_core.messages import HumanMessage

from phasegate.errors import PhasegateError
from phasegate.nodes.guide import jobs
from phasegate.nodes.guide.move import enter
from phasegate.nodes.guide.state import Json, State, complain, say
from phasegate.nodes.guide.workshop import Workshop
from phasegate.reasoning.guide.protocol import Situation
from phasegate.workflows.components import Button, numbered
from phasegate.workflows.guide import barred

LONGEST_MESSAGE = 100_000
PREFIX = re.compile(r"\s*(?:complete|continue):", re.IGNORECASE)
NAVIGATION = re.compile(r"nav(?:igate)?:(.*)", re.IGNORECASE | re.DOTALL)
CONSENT = re.compile(r"(approve|accept)(?::(\w+))?", re.IGNORECASE)


def action(text: str) -> str:
    prefix = PREFIX.match(text)
    return text[prefix.end() if prefix else 0 :].strip()


def listen(workshop: Workshop, state: State) -> Json:
    # Replies are replayed by turn, so a new message must never reuse the number of a failed one.
    update: Json = {"turn": state.turn + 1, "unattended": [], "waiting": False, "said": None}
    update |= {"intent": "continue", "proposal": {}}
    update |= {"case": state.opening["case"]} if state.opening else _open(workshop, state)
    state = state.model_copy(update=update)
    workshop.bench(state)
    latest = state.messages[-1] if state.messages else None
    if not isinstance(latest, HumanMessage):
        return update | {"waiting": state.turns_in_phase > 0}
    try:
        return update | _act(workshop, state, latest.text)
    except PhasegateError as error:
        return update | complain(state, error)


def _open(workshop: Workshop, state: State) -> Json:
    workflow = workshop.workflow
    first = workflow.phases[0].id
    opening = {"id": uuid.uuid4().hex, "case": state.case or None}
    return {
        "opening": opening | {"workflow": workflow.model_dump(mode="json")},
        "phase": first,
        "phases": [{"id": phase.id, "label": phase.label} for phase in workflow.phases],
    }


def _act(workshop: Workshop, state: State, text: str) -> Json:
    if len(text) > LONGEST_MESSAGE:
        raise PhasegateError(f"A message has at most {LONGEST_MESSAGE:,} characters.")
    options = numbered(state.shown)
    picks = {str(n): each.action for n, each in enumerate(options, 1)}
    picks |= {each.label.lower(): each.action for each in options if not each.label.isdigit()}
    said = action(picks.get(text.strip().lower(), text))
    now = workshop.situation(state)
    if navigation := NAVIGATION.fullmatch(said):
        to = now.workflow.phase(navigation[1].strip().lower()[:60])
        if reason := barred(now.workflow, now.phase, to, now.work, max(1, state.turns_in_phase)):
            raise PhasegateError(f"Cannot go to {to.label}: {reason}.")
        return enter(to)
    if (consent := CONSENT.fullmatch(said)) and (consent[2] or now.work.draft.files):
        return _consent(state, now, consent[1].lower(), consent[2] or now.work.draft.digest)
    if said.startswith("logs:"):
        path = Path(said.removeprefix("logs:").strip().strip("'\""))
        logs = [*state.logs, str(path if workshop.confined else path.expanduser().absolute())]
        workshop.bench(state.model_copy(update={"logs": logs}))
        return {"logs": logs, "work": state.work | {"review": None}}
    return {"said": said or None}


def _consent(state: State, now: Situation, verb: str, digest: str) -> Json:
    """It counts only as the answer to code's own offer, for the draft as it now stands."""
    offered = {each.action for each in state.shown if isinstance(each, Button)}
    if f"{verb}:{digest}" not in offered or digest != now.work.draft.digest:
        raise PhasegateError(f"Nothing was done: you have not been asked to {verb} that draft.")
    if verb == "accept":
        return {"work": jobs.accept(now.work).model_dump(mode="json")}
    done = jobs.deploy(now)
    message = say(state.phase, done.text, done.components)
    return {"work": done.work.model_dump(mode="json"), "messages": [message], "waiting": True}
