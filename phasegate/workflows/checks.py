"""What makes a well-formed workflow unable to run, and where."""

from collections.abc import Collection, Iterable, Iterator
from graphlib import CycleError, TopologicalSorter

from phasegate.workflows.gates import OPTIONAL_GATES
from phasegate.workflows.guide import GUIDE
from phasegate.workflows.outputs import Answer, Conclusion, Survey, Trail
from phasegate.workflows.schema import ROLES, Phase, Vocabulary, Workflow

Place = tuple[str | int, ...]
Problem = tuple[Place, str]

INVESTIGATION = Vocabulary(
    tools=frozenset({"search", "pivot", "process_tree", "count_by", "open_event", "sql"}),
    gates=frozenset(OPTIONAL_GATES),
    outputs={"survey": Survey, "trail": Trail, "conclusion": Conclusion},
)
VOCABULARIES = {"investigation": INVESTIGATION, "guide": GUIDE}


def problems(workflow: Workflow) -> Iterator[Problem]:
    """Each check relies on those before it, so only the first problem is meaningful."""
    yield from _names(workflow)
    yield from _order(workflow)
    if workflow.kind == "investigation":
        yield from _investigation(workflow)


def output_of(workflow: Workflow, phase: Phase) -> type:
    """The schema that an investigation's phase answers in."""
    name = phase.envelope.output or ("survey" if phase.next else "conclusion")
    return (INVESTIGATION.outputs | workflow.outputs)[name]


def _unknown(
    place: Place, what: str, names: Iterable[str | None], known: Collection[str]
) -> Iterator[Problem]:
    for name in names:
        if name is not None and name not in known:
            yield place, f"unknown {what} {name!r} (known: {', '.join(sorted(known)) or 'none'})"


def _names(workflow: Workflow) -> Iterator[Problem]:
    vocabulary = VOCABULARIES[workflow.kind]
    phases = [phase.id for phase in workflow.phases]
    experts = [expert.id for expert in workflow.experts]
    tools = vocabulary.tools | set(workflow.tools)
    for section, ids, taken in (("phases", phases, ()), ("experts", experts, ROLES)):
        for n, id in enumerate(ids):
            if id in (*ids[:n], *taken):
                yield (section, n, "id"), f"the id {id!r} is already in use"
    for n, phase in enumerate(workflow.phases):
        at, envelope = ("phases", n), phase.envelope
        yield from _unknown((*at, "next"), "phase", [phase.next], phases)
        yield from _unknown((*at, "gates"), "gate", phase.gates, vocabulary.gates)
        for key, what, names, known in (
            ("may_follow", "phase", envelope.may_follow, phases),
            ("experts", "Expert", envelope.experts or [], experts),
            ("tools", "tool", envelope.tools, tools),
            ("output", "output schema", [envelope.output], vocabulary.outputs | workflow.outputs),
        ):
            yield from _unknown((*at, "envelope", key), what, names, known)
        if envelope.max_rounds and envelope.max_rounds < envelope.min_rounds:
            yield (*at, "envelope", "max_rounds"), "max_rounds is below min_rounds"
    for n, expert in enumerate(workflow.experts):
        yield from _unknown(("experts", n, "tools"), "tool", expert.tools, tools)


def _cycle(edges: dict[str, list[str]]) -> list[str]:
    try:
        TopologicalSorter(edges).prepare()
    except CycleError as error:
        return list(reversed(error.args[1]))
    return []


def _order(workflow: Workflow) -> Iterator[Problem]:
    places = {phase.id: ("phases", n) for n, phase in enumerate(workflow.phases)}
    if loop := _cycle({phase.id: [phase.next] for phase in workflow.phases if phase.next}):
        yield (*places[loop[0]], "next"), f"`next` makes a loop with no bound: {' -> '.join(loop)}"
    reached = [workflow.phases[0].id]
    for id in reached:
        reached += [exit for exit in workflow.phase(id).exits if exit not in reached]
    for phase in workflow.phases:
        if phase.id not in reached:
            yield places[phase.id], f"phase {phase.id!r} is unreachable from {reached[0]!r}"
    for phase in workflow.phases[:-1]:
        if phase.next is None:
            yield places[phase.id], f"phase {phase.id!r} needs a `next`, as it is not the last"


def _investigation(workflow: Workflow) -> Iterator[Problem]:
    edges = {}
    for n, phase in enumerate(workflow.phases):
        base = Answer if phase.next else Conclusion
        if not issubclass(output_of(workflow, phase), base):
            yield ("phases", n, "envelope", "output"), f"this schema must extend {base.__name__}"
        if phase.next and not workflow.asked_in(phase):
            yield ("phases", n), f"phase {phase.id!r} has no Expert to ask"
        stays = [phase.id] if phase.next and phase.envelope.max_rounds is None else []
        edges[phase.id] = phase.exits + stays
    if workflow.budget.rounds is None and (loop := _cycle(edges)):
        yield ("budget", "rounds"), f"the loop {' -> '.join(loop)} has no bound: set budget.rounds"
