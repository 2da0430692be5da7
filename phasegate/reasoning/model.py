"""The model reasoner: one prompt and one typed reply for each task."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import cache, partial
from itertools import zip_longest
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, Field, create_model

from phasegate.cases.work import Finding, Verdict
from phasegate.evidence.tools import TOOLS
from phasegate.prompts import views
from phasegate.prompts.assembly import assemble
from phasegate.prompts.skills import Skills
from phasegate.reasoning.chat.chat import Chat
from phasegate.reasoning.chat.task import ChatTool, Task
from phasegate.reasoning.desk import Desk
from phasegate.reasoning.external import READ_MORE, ReadMore
from phasegate.reasoning.grounding import unsupported
from phasegate.reasoning.protocol import Decision, Directive, Note, Review, View
from phasegate.settings import Tier
from phasegate.workflows.checks import output_of
from phasegate.workflows.outputs import SUMMARY_WORDS, Answer, Conclusion, at_most
from phasegate.workflows.verdicts import Bar

Result = TypeVar("Result", bound=BaseModel)
OPENED_CHARACTERS = 3000


class Open(BaseModel):
    id: str = Field(description="An event id, a query id or an Expert's name")


@cache
def _directive(experts: tuple[str, ...], intent: bool) -> type[BaseModel]:
    """Only the fields that this phase acts on."""
    fields: dict[str, Any] = {"journal": (list[Note], at_most(2)), "question": (str, ...)}
    if experts:
        fields["expert"] = (Literal[experts], ...)
        fields["entity"] = (str, Directive.model_fields["entity"])
    if intent:
        fields["intent"] = (Literal["continue", "advance"], ...)
    return create_model("Directive", **fields)


@cache
def _decision(allowed: tuple[str, ...]) -> type[Decision]:
    choice: Any = Literal[allowed]
    return create_model("Decision", __base__=Decision, phase=(choice, ...))


class ModelReasoner:
    def __init__(self, chat: Chat, skills: Skills) -> None:
        self.chat, self.skills = chat, skills

    async def direct(self, view: View) -> Directive:
        experts = view.workflow.asked_in(view.phase)
        choice = tuple(expert.id for expert in experts) if view.phase.envelope.ask == "one" else ()
        schema = _directive(choice, view.phase.advance == "intent")
        tier = view.workflow.tiers.director
        reply = await self._ask(view, "director", tier, schema, experts=experts)
        return Directive(**reply.model_dump())

    async def answer(self, view: View, desk: Desk) -> Answer:
        async def check(answer: Answer) -> str | None:
            _, dropped = await asyncio.to_thread(desk.ground, answer.findings)
            faults = [f"'{claim.claim[:60]}' fails because {claim.reason}" for claim in dropped]
            return f"{'; '.join(faults)}. Submit every finding again." if faults else None

        envelope = view.phase.envelope
        schema: type[Answer] = output_of(view.workflow, view.phase)
        tools = [_offer(desk, name) for name in desk.kit]
        return await self._ask(
            view,
            "expert",
            envelope.tier,
            schema,
            role=desk.expert.id,
            tools=tools,
            check=check,
            recent=desk.share.text,
            expert=desk.expert,
            share=desk.share.text,
            first=view.state.round == 1,
        )

    async def review(self, view: View, findings: list[Finding]) -> Review:
        async def check(review: Review) -> str | None:
            missing = {finding.id for finding in findings} - {score.id for score in review.scores}
            return (
                f"Score every finding. Missing: {', '.join(sorted(missing))}" if missing else None
            )

        async def open_up(arguments: dict[str, Any]) -> str:
            return await asyncio.to_thread(_opened, view, str(arguments.get("id")))

        # Every finding's main event comes before any finding's second, in case room runs out.
        cited = [id for ids in zip_longest(*(f.events[:4] for f in findings)) for id in ids if id]
        events = await asyncio.to_thread(view.file.events, cited)
        replies = [r for r in view.state.answers.values() if r.round == view.state.round]
        ran = [id for reply in replies for id in reply.queries]
        queries = await asyncio.to_thread(view.file.record.queries, view.file.case, ran)
        about = "Read an event's raw record, a query and its result, or an Expert's tools."
        return await self._ask(
            view,
            "critic",
            view.workflow.tiers.critic,
            Review,
            tools=[ChatTool("open", about, Open, open_up)],
            check=check,
            findings=findings,
            events=list(events.values()),
            queries=list(queries.values()),
            part=view.file.briefs.get(view.state.round, view.brief),
        )

    async def decide(self, view: View, allowed: list[str], bars: dict[Verdict, Bar]) -> Decision:
        return await self._ask(
            view,
            "director_decision",
            view.workflow.tiers.director_decision,
            _decision(tuple(allowed)),
            allowed=[view.workflow.phase(id) for id in allowed],
            bars=bars,
        )

    async def conclude(
        self, view: View, findings: list[Finding], bars: dict[Verdict, Bar], evidence: str
    ) -> Conclusion:
        async def check(conclusion: Conclusion) -> str | None:
            if len(conclusion.summary.split()) > SUMMARY_WORDS:
                return f"The summary is over {SUMMARY_WORDS} words."
            loose = unsupported(" ".join([conclusion.summary, *conclusion.actions]), evidence)
            return f"These are not in the evidence: {', '.join(loose)[:300]}" if loose else None

        schema: type[Conclusion] = output_of(view.workflow, view.phase)
        tier = view.phase.envelope.tier
        return await self._ask(
            view, "report", tier, schema, check=check, findings=findings, bars=bars
        )

    async def _ask(
        self,
        view: View,
        agent: str,
        tier: Tier,
        schema: type[Result],
        *,
        role: str | None = None,
        tools: list[ChatTool] | None = None,
        check: Callable[[Result], Awaitable[str | None]] | None = None,
        recent: str = "",
        **values: Any,
    ) -> Result:
        state, envelope, allowance = view.state, view.phase.envelope, view.allowance
        alert = view.file.setup.alert
        alerted = await asyncio.to_thread(view.file.events, view.brief.alerted[:1])
        said = [alert.title, alert.description, state.question.text if state.question else ""]
        prompt = await asyncio.to_thread(
            assemble,
            agent,
            name=f"expert.{role}" if role else agent,
            phase=view.phase,
            skills=self.skills,
            recent="\n".join([*said, *(finding.claim for finding in state.findings), recent]),
            views=views,
            state=state,
            brief=view.brief,
            alert=alert,
            alerted=list(alerted.values()),
            **values,
        )
        limit = envelope.token_budget if allowance.tokens is None else allowance.tokens
        task = Task(
            round=state.round,
            role=role or agent,
            phase=state.phase,
            tier=tier,
            max_tokens=envelope.max_tokens,
            tokens=min(limit, envelope.token_budget),
            cost=allowance.cost,
            seconds=allowance.seconds,
        )
        return await self.chat.ask(task, prompt, schema, tools=tools, check=check)


def _offer(desk: Desk, name: str) -> ChatTool:
    run = partial(desk.use, name)
    if tool := desk.kit[name]:
        schema: Any = tool.tool_call_schema
        return ChatTool(name, tool.description, schema, run)
    built_in = ReadMore if name == READ_MORE else TOOLS[name]
    return ChatTool(name, built_in.__doc__ or name, built_in, run)


def _opened(view: View, id: str) -> str:
    """What the Critic's one tool shows. It reads the record, never the logs."""
    file = view.file
    if event := file.events([id]).get(id):
        text = event.raw
    elif query := file.record.queries(file.case, [id]).get(id):
        text = f"{query.purpose}\n{query.sql or ''}\n{query.total} rows in all\n{query.result}"
    elif reply := view.state.answers.get(id):
        tools = [*view.phase.envelope.tools, *view.workflow.expert(id).tools]
        text = f"Tools: {', '.join(tools)}. Queries run: {', '.join(reply.queries) or 'none'}."
    else:
        text = "This case has no event, query or Expert of that id."
    return views.cut(text, OPENED_CHARACTERS)
