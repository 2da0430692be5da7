"""The guide with a model. Code gathers what it should see, and checks what it returns."""

import asyncio
from typing import Any, Literal

from pydantic import create_model

from phasegate.errors import PhasegateError
from phasegate.evidence.authoring.design import near_misses, propose, survey
from phasegate.evidence.authoring.review import is_record
from phasegate.evidence.authoring.sigma_text import compiled, matching, write
from phasegate.evidence.render.events import event_line
from phasegate.evidence.render.secrets import mask
from phasegate.evidence.sigma.model import Skipped
from phasegate.evidence.tools import TOOLS
from phasegate.prompts.assembly import assemble
from phasegate.prompts.data import inert
from phasegate.prompts.skills import Skills
from phasegate.reasoning.chat.chat import Chat
from phasegate.reasoning.chat.task import ChatTool, Task
from phasegate.reasoning.guide.protocol import Situation
from phasegate.settings import Tier
from phasegate.workflows.components import CATALOG
from phasegate.workflows.guide import OUTPUTS, DesignTurn, DraftTurn, GoalTurn, Turn
from phasegate.workflows.schema import Phase

RECENT = 8
CITED = 12


class ModelGuide:
    def __init__(self, chat: Chat, skills: Skills) -> None:
        self.chat, self.skills = chat, skills

    async def respond(self, now: Situation) -> tuple[Turn, list[str]]:
        history = _history(now)
        prompt = assemble(
            "guide",
            name="guide",
            phase=now.phase,
            skills=self.skills,
            recent=history,
            catalog=CATALOG,
            now=now,
            history=history,
            said=now.said and inert(mask(now.said)),
            facts=await asyncio.to_thread(_facts, now),
        )

        async def check(turn: Turn) -> str | None:
            return await asyncio.to_thread(_complaint, now, turn)

        task = await self._task(now, "guide", now.phase.envelope.tier)
        tools = [_tool(now, name) for name in now.phase.envelope.tools if now.bench.opened]
        schema = OUTPUTS.get(now.job or "", Turn)
        turn = await self.chat.ask(task, prompt, schema, tools=tools or None, check=check)
        return turn, prompt.skills

    async def decide(self, now: Situation, turn: Turn, allowed: list[Phase]) -> tuple[str, str]:
        history = _history(now)
        prompt = assemble(
            "guide_decision",
            name="director_decision",
            phase=now.phase,
            skills=self.skills,
            recent=history,
            history=history,
            allowed=allowed,
        )
        ids: Any = Literal[tuple(phase.id for phase in allowed)]
        schema = create_model("Decision", rationale=(str, ...), phase=(ids, ...))
        task = await self._task(now, "director_decision", now.workflow.tiers.director_decision)
        decision = dict(await self.chat.ask(task, prompt, schema))
        return decision["phase"], decision["rationale"]

    async def _task(self, now: Situation, role: str, tier: Tier) -> Task:
        budget, envelope = now.workflow.budget, now.phase.envelope
        calls = await asyncio.to_thread(self.chat.record.calls, self.chat.case)
        earlier = [call for call in calls if (call.round, call.role) != (now.turn, role)]
        tokens = envelope.token_budget
        if budget.tokens:
            spent = sum(call.input_tokens + call.output_tokens for call in earlier)
            tokens = min(tokens, budget.tokens - spent)
        cost = budget.cost and budget.cost - sum(call.cost for call in earlier)
        seconds = budget.seconds and budget.seconds - sum(call.seconds for call in earlier)
        return Task(now.turn, role, now.phase.id, tier, envelope.max_tokens, tokens, cost, seconds)


def _history(now: Situation) -> str:
    return "\n".join(mask(line)[:900] for line in now.history[-RECENT:])


def _facts(now: Situation) -> dict[str, str]:
    """What an engineer would have open at this point, by heading."""
    bench, work, facts = now.bench, now.work, {}

    def lines(ids: list[str]) -> str:
        return "\n".join(map(event_line, bench.events(ids[:CITED])))

    if known := bench.known:
        facts["The case"] = f"{known.case.title}: {known.verdict}. {known.report.summary}"
    if not bench.opened:
        return facts | {"Logs": "None yet. Ask for them with a form whose field is named logs."}
    facts["Logs"] = ", ".join(f"{each.name} {each.events}" for each in bench.store.sources)
    if now.job == "goal":
        facts |= {"Alerted events": lines(bench.alerted), "The attack": lines(bench.attack)}
    if goal := work.goal:
        facts["Goal"] = f"{goal.aim}: {goal.behaviour}\n{lines(goal.events)}"
    if goal and goal.events and now.job == "design":
        found = survey(bench, goal)
        facts[f"Conditions that the event meets, with how many of {len(found.events)} do"] = (
            "\n".join(f"{len(c.events)} {str(c.condition)[:400]}" for c in found.candidates)
        )
        if found.candidates and not work.design:
            facts["A first design, by code"] = propose(bench, goal, found).model_dump_json(
                exclude_defaults=True
            )
    if design := work.design:
        facts["Design"] = design.model_dump_json(exclude_defaults=True)
    if goal and design and now.job == "draft":
        facts["Events that only just escape the design"] = lines(near_misses(bench, goal, design))
        if not work.draft.files:
            first = write(bench, goal, design)
            facts["The design as a file, by code"] = f"# {first.name}\n{first.content}"
    if work.draft.files:
        files = (f"# {file.name}\n{file.content}" for file in work.draft.files)
        facts["The draft"] = "\n".join(files)
    if review := work.review:
        facts["Review"] = "\n".join(f"{c.name}, {c.result}: {c.detail}" for c in review.checks)
        facts["Background that it matches"] = lines(review.others)
    return {heading: text for heading, text in facts.items() if text}


def _complaint(now: Situation, turn: Turn) -> str | None:
    bench, cited = now.bench, []
    match turn:
        case GoalTurn(goal=goal) if goal:
            cited = goal.events
        case DesignTurn(design=design) if design:
            try:
                whole, parts = matching(bench, design.logsource, design.conditions)
            except PhasegateError as error:
                return str(error)
            examples = set(now.work.goal.events if now.work.goal else [])
            if examples and not examples & whole.intersection(*parts):
                return "That design matches none of the goal's events."
        case DraftTurn():
            for each in compiled(turn.files, bench.settings):
                if isinstance(each, Skipped):
                    return f"{each.path} is not valid Sigma: {each.reason}"
            cited = [e for e in (*turn.must_match, *turn.must_not_match) if not is_record(e)]
    unknown = set(cited) - set(bench.present(cited))
    return f"The logs hold no event {', '.join(sorted(unknown))}." if unknown else None


def _tool(now: Situation, name: str) -> ChatTool:
    if lent := now.workflow.tools.get(name):

        async def call(arguments: dict[str, Any]) -> str:
            return mask(str(await lent.ainvoke(arguments)))

        return ChatTool(name, lent.description, lent.tool_call_schema, call)
    kind = TOOLS[name]

    async def run(arguments: dict[str, Any]) -> str:
        try:
            query = await asyncio.to_thread(kind.model_validate(arguments).run, now.bench.store)
        except PhasegateError as error:
            return mask(str(error))
        return query.result

    return ChatTool(name, kind.__doc__ or "", kind, run)
