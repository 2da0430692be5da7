"""The investigation's wiring."""

from collections.abc import Callable, Coroutine, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

from langgraph.channels import EphemeralValue
from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.runtime import Runtime
from langgraph.types import Checkpointer, Send

from phasegate.cases.state import Input, Json, Output, State, Update
from phasegate.graph.drawing import DrawnGraph
from phasegate.graph.tracing import mask_traces
from phasegate.nodes.critic import critic
from phasegate.nodes.director import director
from phasegate.nodes.director_decision import director_decision
from phasegate.nodes.expert import expert
from phasegate.nodes.intake import intake
from phasegate.nodes.investigation import Caseload
from phasegate.nodes.opening import Context
from phasegate.nodes.operator import approval
from phasegate.nodes.report import report
from phasegate.nodes.steps import Work, take_step
from phasegate.settings import Settings, Tier
from phasegate.workflows.load import load_workflow
from phasegate.workflows.schema import Workflow

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

    from phasegate.prompts.skills import Skill

Graph = CompiledStateGraph[State, Context, Input, Output]
Node = Callable[..., Coroutine[Any, Any, Update]]
ASSIGNMENT = {"case", "phase", "round", "progress", "usage", "journal", "findings"}
"""The part of the state that a Send carries."""


def wire(caseload: Caseload, checkpointer: Checkpointer = None) -> Graph:
    mask_traces()
    graph = StateGraph(State, context_schema=Context, input_schema=Input, output_schema=Output)
    # A request that intake refuses must not linger, and be mixed into the thread's next one.
    graph.channels |= {name: EphemeralValue(object) for name in ("alert", "logs")}
    for name, node in _nodes(caseload).items():
        graph.add_node(name, node)
    onward = partial(_after_transition, caseload)

    graph.add_edge(START, "intake")
    graph.add_conditional_edges("intake", onward, ["director", "approval", "report"])
    graph.add_conditional_edges(
        "director", partial(_to_experts, caseload), ["broadcast_expert", "single_expert"]
    )
    graph.add_edge("broadcast_expert", "critic")
    graph.add_edge("single_expert", "critic")
    graph.add_edge("critic", "director_decision")
    graph.add_conditional_edges("director_decision", onward, ["director", "approval", "report"])
    graph.add_conditional_edges("approval", onward, ["director", "report"])
    graph.add_edge("report", END)
    compiled = graph.compile(checkpointer, name="investigation")
    compiled.__class__ = DrawnGraph
    return compiled


async def _to_experts(caseload: Caseload, state: State) -> str | list[Send]:
    workflow = (await caseload.opened(str(state.case))).workflow
    phase = workflow.phase(state.phase)
    if phase.envelope.ask == "one":
        return "single_expert"
    task = state.model_dump(mode="json", include=ASSIGNMENT | {"question"})
    return [
        Send("broadcast_expert", task | {"question": task["question"] | {"expert": asked.id}})
        for asked in workflow.asked_in(phase)
    ]


async def _after_transition(caseload: Caseload, state: State) -> str:
    if state.awaiting:
        return "approval"
    workflow = (await caseload.opened(str(state.case))).workflow
    return "director" if workflow.phase(state.phase).next else "report"


def _nodes(caseload: Caseload) -> dict[str, Node]:
    def serial(name: str, work: Work) -> Node:
        async def node(state: State) -> Update:
            return await take_step(caseload, name, work, state)

        return node

    def asked(name: str) -> Node:
        async def node(state: State | Json) -> Update:
            task = State.model_validate(state)
            assert task.question and task.question.expert
            return await take_step(caseload, name, expert, task, task.question.expert)

        return node

    async def take_in(state: State, runtime: Runtime[Context]) -> Update:
        return await intake(caseload, state, runtime)

    async def begin_round(state: State) -> Update:
        state = state.model_copy(update={"round": state.round + 1})
        return await take_step(caseload, "director", director, state)

    return {
        "intake": take_in,
        "director": begin_round,
        "broadcast_expert": asked("broadcast_expert"),
        "single_expert": asked("single_expert"),
        "critic": serial("critic", critic),
        "director_decision": serial("director_decision", director_decision),
        "approval": serial("approval", approval),
        "report": serial("report", report),
    }


def caseload_of(
    workflow: str | Path | Workflow | None = None,
    *,
    model: "str | BaseChatModel | None" = None,
    models: Mapping[Tier, "str | BaseChatModel"] | None = None,
    skills: Sequence["Skill"] = (),
    settings: Settings | None = None,
) -> Caseload:
    every = dict.fromkeys(get_args(Tier), model) if model else {}
    if settings and isinstance(workflow, str):
        workflow = settings.workflows.get(workflow, workflow)
    chosen = load_workflow(workflow, "investigation") if workflow else None
    return Caseload(chosen, every | dict(models or {}), skills, settings)


def build_graph(
    workflow: str | Path | Workflow | None = None,
    *,
    model: "str | BaseChatModel | None" = None,
    models: Mapping[Tier, "str | BaseChatModel"] | None = None,
    skills: Sequence["Skill"] = (),
    settings: Settings | None = None,
    checkpointer: Checkpointer = None,
) -> Graph:
    """The investigation as a compiled LangGraph graph, to be run with `ainvoke` or `astream`.

    Leave `checkpointer` out for a LangGraph server, which brings its own.
    """
    caseload = caseload_of(workflow, model=model, models=models, skills=skills, settings=settings)
    return wire(caseload, checkpointer)
