"""The guide's wiring."""

import asyncio
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Checkpointer

from phasegate.cases.case import thread_id
from phasegate.checkpoints.savers import open_saver
from phasegate.graph.tracing import mask_traces
from phasegate.nodes.guide.listen import listen
from phasegate.nodes.guide.move import move
from phasegate.nodes.guide.respond import decide, respond
from phasegate.nodes.guide.state import Input, Json, Output, State
from phasegate.nodes.guide.workshop import Workshop
from phasegate.prompts.skills import Skill
from phasegate.reasoning.guide.ledger import Ledger
from phasegate.settings import Settings
from phasegate.workflows.schema import Workflow

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

Guide = CompiledStateGraph[State, None, Input, Output]


def guide_thread(case: str | None) -> str:
    """The thread of the command line's conversation about a case, or about none."""
    return thread_id(f"guide {case or ''}")


async def forget_guide(settings: Settings, case: str) -> None:
    """Remove the command line's conversation about a case, and the model calls of any."""
    async with open_saver(settings) as saver:
        await saver.adelete_thread(guide_thread(case))
    await asyncio.to_thread(Ledger(settings, case).forget)


def wire(workshop: Workshop, checkpointer: Checkpointer = None) -> Guide:
    mask_traces()

    async def listening(state: State) -> Json:
        return await asyncio.to_thread(listen, workshop, state)

    async def responding(state: State) -> Json:
        return await respond(workshop, state)

    async def deciding(state: State) -> Json:
        return await decide(workshop, state)

    async def moving(state: State) -> Json:
        return move(workshop, state)

    def after_turn(state: State) -> str:
        if state.waiting:
            return END
        phase = workshop.workflow_of(state).phase(state.phase)
        decided = phase.advance == "decision" and phase.exits
        return (
            "director_decision" if decided and state.intent in ("continue", "advance") else "move"
        )

    def whose_turn(state: State) -> str:
        return END if state.waiting else "respond"

    graph = StateGraph(State, input_schema=Input, output_schema=Output)
    graph.add_node("listen", listening)
    graph.add_node("respond", responding)
    graph.add_node("director_decision", deciding)
    graph.add_node("move", moving)

    graph.add_edge(START, "listen")
    graph.add_conditional_edges("listen", whose_turn, ["respond", END])
    graph.add_conditional_edges("respond", after_turn, ["director_decision", "move", END])
    graph.add_edge("director_decision", "move")
    graph.add_conditional_edges("move", whose_turn, ["respond", END])
    return graph.compile(checkpointer, name="guide")


def build_guide(
    workflow: str | Path | Workflow | None = None,
    *,
    model: "str | BaseChatModel | None" = None,
    skills: Sequence[Skill] = (),
    settings: Settings | None = None,
    checkpointer: Checkpointer = None,
    confined: bool = True,
) -> Guide:
    """The guide. Without a checkpointer, as under a server, something else must keep its state.

    Logs must lie under the log roots, unless `confined` is False.
    """
    return wire(Workshop(workflow, model, skills, settings, confined), checkpointer)
