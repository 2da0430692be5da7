"""An Expert's task, whether it is one of a broadcast or asked alone."""

import asyncio
from contextlib import AsyncExitStack
from importlib import import_module
from typing import TYPE_CHECKING, Any, get_args

from phasegate.cases.evidence import Brief, Domain
from phasegate.cases.state import Reply, State, Update
from phasegate.errors import ReplyError
from phasegate.evidence.brief.share import share
from phasegate.evidence.render.secrets import mask_value
from phasegate.nodes.investigation import Investigation
from phasegate.reasoning.desk import Desk
from phasegate.reasoning.external import READ_MORE
from phasegate.reasoning.protocol import View
from phasegate.settings import LiveSource
from phasegate.workflows.schema import Envelope, Expert

if TYPE_CHECKING:
    from langchain_core.tools import BaseTool


def holds_data(run: Investigation, expert: Expert, brief: Brief) -> bool:
    """Whether anything that the Expert holds bears on the case. Rules can use only the brief."""
    if share(brief, expert.domains, Envelope().brief_tokens).text:
        return True
    read = {source.name for source in brief.coverage.sources}
    own = expert.tools or _live_sources(run, expert) or read & set(expert.sources)
    return bool(run.file.setup.models and own)


def _live_sources(run: Investigation, expert: Expert) -> dict[str, LiveSource]:
    sources = run.file.settings.live if run.file.setup.models else {}
    return {name: source for name, source in sources.items() if source.expert == expert.id}


async def expert(state: State, run: Investigation) -> Update:
    assert state.question and state.question.expert
    asked = run.workflow.expert(state.question.expert)
    phase = run.workflow.phase(state.phase)
    working = 1
    if phase.envelope.ask == "all":
        brief = run.file.brief(state.round)
        if not holds_data(run, asked, brief):
            return {"answers": {asked.id: Reply(round=state.round, status="no_data")}}
        working = sum(holds_data(run, peer, brief) for peer in run.workflow.asked_in(phase))
    view = run.view(state, state.usage, experts=working)
    async with AsyncExitStack() as task:
        tools: dict[str, BaseTool] = {}
        faults: list[str] = []
        if sources := _live_sources(run, asked):
            live = await asyncio.to_thread(import_module, "phasegate.reasoning.live")  # An extra.
            tools, faults = await task.enter_async_context(live.live_tools(sources))
        desk = _desk(view, asked, tools, faults)
        return {"answers": {asked.id: await _reply(run, view, desk)}}


def _desk(view: View, expert: Expert, live: dict[str, "BaseTool"], faults: list[str]) -> Desk:
    envelope, round = view.phase.envelope, view.state.round
    part, domains = view.brief, expert.domains
    if trail := view.file.briefs.get(round):
        # A trail crosses sources, and whoever follows it sees all of it.
        part, domains = trail, list(get_args(Domain))
    kit: dict[str, BaseTool | None] = {
        name: view.workflow.tools.get(name)
        for name in (*envelope.tools, *expert.tools)
        if view.file.setup.logs or name in view.workflow.tools
    }
    kit |= live
    if any(kit.values()):
        kit[READ_MORE] = None
    portion = share(part, domains, envelope.brief_tokens)
    return Desk(view.file, expert, round, view.brief, part, portion, kit, faults=faults)


async def _reply(run: Investigation, view: View, desk: Desk) -> Reply:
    if desk.faults and not desk.kit and not desk.share.text:
        return Reply(round=desk.round, status="failed", error=" ".join(desk.faults))
    try:
        answer = await run.reasoner.answer(view, desk)
    except ReplyError as error:
        return Reply(round=desk.round, status="failed", error=str(error), queries=list(desk.ran))
    findings, dropped = await asyncio.to_thread(desk.ground, answer.findings)
    remarks: Any = mask_value(answer.model_dump(mode="json", exclude={"findings"}), "")
    faults = list(dict.fromkeys([*desk.faults, *desk.refusals.values()]))
    if dropped and not findings:
        faults.append("None of its claims was grounded.")
    return Reply(
        round=desk.round,
        status="failed" if faults else "answered",
        findings=findings,
        dropped=dropped,
        queries=list(desk.ran),
        remarks=remarks,
        error=" ".join(faults) or None,
    )
