"""The guide with no model: it drafts from events, and converses through choices."""

import asyncio
import re
from textwrap import shorten

from phasegate.cases.detection import MOST_CONDITIONS, Aim, Condition, Design, Goal
from phasegate.errors import PhasegateError
from phasegate.evidence.authoring.bench import EXAMPLES, Bench
from phasegate.evidence.authoring.design import INCIDENTAL, near_misses, propose, survey
from phasegate.evidence.authoring.example import example
from phasegate.evidence.authoring.sigma_text import write
from phasegate.reasoning.guide.protocol import Situation
from phasegate.workflows.components import Component, Entry, Form, choice
from phasegate.workflows.guide import DesignTurn, DraftTurn, GoalTurn, Turn, doing
from phasegate.workflows.schema import Phase

AGREED = {"next", "yes", "y", "ok", "okay", "continue", "advance"}
AIMS: dict[Aim, str] = {
    "catch": "Catch it: write a rule that fires on such activity",
    "silence": "Silence it: write a filter for a false alarm",
}
EDIT = re.compile(r"(not )?([\w.@-]+(?:\|\w+)*): +(.+)")
MOST_OFFERED = 16
BY_CHOICES = "With no model named, I understand only the choices."


class RulesGuide:
    async def respond(self, now: Situation) -> tuple[Turn, list[str]]:
        jobs = {"goal": _goal, "design": _design, "draft": _draft}
        return await asyncio.to_thread(jobs.get(now.job or "", _converse), now), []

    async def decide(self, now: Situation, turn: Turn, allowed: list[Phase]) -> tuple[str, str]:
        if turn.intent == "advance" and now.phase.next:
            return now.phase.next, "The user chose to go on."
        return now.phase.id, "The user has not chosen to go on."


def _word(now: Situation) -> str:
    return (now.said or "").lower().strip(" .!")


def _onward(now: Situation) -> dict[str, str]:
    following = now.phase.next and now.workflow.phase(now.phase.next)
    return {"next": f"Go on to {following.label}"} if following else {}


def _back(now: Situation, job: str, label: str) -> dict[str, str]:
    phase = doing(now.workflow, job)
    return {f"navigate:{phase.id}": label} if phase and phase != now.phase else {}


def _goal(now: Situation) -> Turn:
    """Three questions, each asked only if it is open: the aim, some logs, and an example."""
    bench, goal, said = now.bench, now.work.goal, now.said or ""
    if goal and goal.events and now.said is None:
        options = _onward(now) | {aim: f"Start again. {label}" for aim, label in AIMS.items()}
        return Turn(message=f"To {goal.aim}: {goal.behaviour}", components=[choice("", options)])
    if goal and goal.events and _word(now) in AGREED:
        return Turn(message="", intent="advance")
    if aim := next((aim for aim in AIMS if _word(now).split()[:1] == [aim]), None):
        kept = goal.behaviour if goal and not goal.events else ""
        goal = Goal(aim=aim, behaviour=said[len(aim) :].strip() or kept)
    elif not goal:
        return _ask_aim(bench, "" if bench.known else said[:200])
    elif picked := bench.present([said.removeprefix("event:").strip()]):
        goal = Goal(aim=goal.aim, behaviour=_behaviour(bench, picked[0]), events=picked)
        return GoalTurn(message=f"To {goal.aim}: {goal.behaviour}", goal=goal, intent="advance")
    elif said and not said.startswith("logs:"):
        goal = Goal(aim=goal.aim, behaviour=said.removeprefix("words:").strip()[:200])
    return _ask_example(bench, goal)


def _ask_aim(bench: Bench, description: str) -> Turn:
    message, aims = "I can write a Sigma rule or a filter, test it, and install it.", list(AIMS)
    if known := bench.known:
        message = f"Case {known.case.id} is {known.verdict}. {known.report.summary}"
        aims.sort(reverse=known.verdict == "benign")
    options = {f"{aim} {description}".strip(): AIMS[aim] for aim in aims}
    return Turn(message=message, components=[choice("What do you want to do?", options)])


def _ask_example(bench: Bench, goal: Goal) -> Turn:
    def ask(message: str, component: Component) -> Turn:
        return GoalTurn(message=message, components=[component], goal=goal)

    if not bench.opened:
        logs = Form(fields=[Entry(name="logs", label="A file or folder of logs")])
        return ask("I draft from real events. Which logs hold one?", logs)
    catching = goal.aim == "catch"
    cited = [*bench.alerted, *(bench.attack if catching else [])]
    ids = bench.search(goal.behaviour) if goal.behaviour else list(dict.fromkeys(cited))
    ordinary = bench.ordinary(ids) if catching else set()
    caught = _caught(bench, ids) if catching else {}
    if not goal.behaviour:
        ids = sorted((id for id in ids if id not in ordinary), key=lambda id: id not in caught)
    if not ids:
        lacking = "No event holds any of those words. " * bool(goal.behaviour)
        words = Form(fields=[Entry(name="words", label="A command, API call or name")])
        return ask(f"{lacking}Which words would an event to {goal.aim} hold?", words)
    notes = dict.fromkeys(ids, "No rule flags it alone") if catching and bench.known else {}
    notes |= caught | dict.fromkeys(ordinary, "Innocent in this case")
    options = {
        f"event:{event.id}": (f"[{notes[event.id]}] " if event.id in notes else "") + event.summary
        for event in bench.events(ids[:EXAMPLES])
    }
    prompt = "Pick one, or type words to search the logs for."
    return ask(f"Which event shows what to {goal.aim}?", choice(prompt, options))


def _caught(bench: Bench, ids: list[str]) -> dict[str, str]:
    """The title of the strongest rule that finds each event hostile by itself, if one does."""
    matched = {each.rule.id: set(each.events) for each in bench.alarms}
    rules = [each.rule for each in bench.condemning(ids)]
    return {id: rule.title for rule in reversed(rules) for id in ids if id in matched[rule.id]}


def _behaviour(bench: Bench, event: str) -> str:
    """What one event shows. A case's title may name what only several events do."""
    fields = example(bench, Goal(aim="catch", events=[event])).fields
    program = re.split(r"[\\/]", fields.get("event.process", ""))[-1]
    act = shorten(f"{program} {fields.get('event.action', 'event')}", 80, placeholder="")
    return _caught(bench, [event]).get(event, act)


def _design(now: Situation) -> Turn:
    goal, design = now.work.goal, now.work.design
    if not goal:
        raise PhasegateError("There is no goal yet to design for.")
    if design and _word(now) in AGREED:
        return Turn(message="", intent="advance")
    found = survey(now.bench, goal)
    design = design or propose(now.bench, goal, found)
    spare = [each for each in found.candidates if not design.holds(each.condition)][:MOST_OFFERED]
    changes = {f"drop:{n}": f"Drop {each}" for n, each in enumerate(design.conditions)}
    changes = changes if len(changes) > 1 else {}
    for n, each in enumerate(spare):
        incidental = goal.aim == "catch" and each.role in INCIDENTAL
        changes[f"add:{n}"] = f"Add {each.condition}" + " (the next attack may differ)" * incidental
    if _word(now) in ("change", "revise"):
        prompt = "Pick a change, or type a condition such as `Image|endswith: \\cmd.exe`."
        if goal.aim == "silence":
            prompt += " `rules: ID, ID` names the rules to narrow."
        return Turn(message="", components=[choice(prompt, changes | _onward(now))])
    if now.said:
        design = _changed(
            design, [c.condition for c in spare], now.said, offered=now.said in changes
        )
    options = _onward(now) | {"change": "Change the conditions"}
    options |= _back(now, "goal", "Pick another event")
    message = "A filter, for events" if goal.aim == "silence" else "A rule, for events"
    message += " that meet all of these conditions."
    return DesignTurn(message=message, design=design, components=[choice("", options)])


def _changed(design: Design, spare: list[Condition], said: str, *, offered: bool) -> Design:
    conditions, rules = list(design.conditions), design.rules
    verb, _, rest = said.partition(":")
    if offered and verb == "drop":
        del conditions[int(rest)]
    elif offered:
        conditions.append(spare[int(rest)])
    elif verb == "rules":
        rules = rest.replace(",", " ").split()
    elif edit := EDIT.fullmatch(said):
        conditions = [each for each in conditions if each.field != edit[2] or edit[1]]
        conditions.append(Condition(field=edit[2], values=[edit[3]], negated=bool(edit[1])))
    else:
        raise PhasegateError(f"{BY_CHOICES} A condition is typed as `Field|modifier: value`.")
    if len(conditions) > MOST_CONDITIONS:
        raise PhasegateError(f"A design has at most {MOST_CONDITIONS} conditions: drop one first.")
    return Design(logsource=design.logsource, conditions=conditions, rules=rules)


def _draft(now: Situation) -> Turn:
    bench, goal, design = now.bench, now.work.goal, now.work.design
    if now.said and now.work.draft.files:
        return _converse(now)
    if not goal or not design:
        raise PhasegateError("There is no design yet to write from.")
    return DraftTurn(
        message=f"Here is the {'rule' if goal.aim == 'catch' else 'filter'}.",
        files=[write(bench, goal, design)],
        remove=[file.name for file in now.work.draft.files],
        must_match=goal.events,
        must_not_match=near_misses(bench, goal, design),
        components=[choice("", _onward(now) | _back(now, "design", "Change the design"))],
    )


def _converse(now: Situation) -> Turn:
    if _word(now) in AGREED and now.phase.next:
        return Turn(message="", intent="advance")
    if _word(now) == "revise":
        return Turn(message="", intent="revise")
    message = BY_CHOICES if now.said else "" if now.job else now.phase.description
    stuck = now.job == "review" and not now.work.reviewed
    options = ({} if stuck else _onward(now)) | _back(now, "design", "Change the design")
    return Turn(message=message, components=[choice("", options)])
