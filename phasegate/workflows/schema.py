"""What a workflow is: its phases, their envelopes, its Experts and its budget."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field
from pydantic.json_schema import SkipJsonSchema

from phasegate.cases.evidence import Domain, short_id
from phasegate.errors import PhasegateError
from phasegate.settings import Tier

Name = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_-]{0,39}$")]
ROLES = ("director", "critic", "director_decision", "report")


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)


class Envelope(Part):
    """What a phase may do and spend."""

    ask: Literal["all", "one"] = "all"
    """Put the question to every Expert, or to the one that the Director picks."""
    experts: list[str] | None = None
    """The Experts that may be asked. By default, all."""
    tier: Tier = "standard"
    """The model tier of this phase's agents."""
    max_tokens: int = Field(1500, ge=64)
    """The longest reply to one call."""
    token_budget: int = Field(16000, ge=500)
    """The most that one agent's task may use, over all its calls."""
    brief_tokens: int = Field(2000, ge=100)
    """The size of an Expert's share of the brief."""
    tools: list[str] = []
    output: str | None = None
    """The name of the output schema."""
    min_rounds: int = Field(1, ge=1)
    max_rounds: int | None = Field(None, ge=1)
    """Rounds in a row, after which the case moves on."""
    may_follow: list[str] = []
    """Phases that may follow, besides `next`."""


class Phase(Part):
    id: Name
    label: str
    description: str
    """What the phase is for. Every prompt carries it."""
    next: str | None = None
    """None for the last phase."""
    advance: Literal["decision", "intent"] = "decision"
    """Who proposes the move: a separate Director Decision call, or the working agent itself."""
    advice: str = ""
    """When to leave the phase, for whoever proposes the move."""
    gates: list[str] = []
    """Optional gates. Declared transitions, rounds and budgets are always enforced."""
    envelope: Envelope = Envelope()

    @property
    def exits(self) -> list[str]:
        return list(dict.fromkeys(filter(None, [self.next, *self.envelope.may_follow])))


class Expert(Part):
    id: Name
    description: str
    """What it knows. The Director and the Expert itself both read this."""
    domains: list[Domain] = []
    """The parts of the brief that it is given."""
    sources: list[str] = []
    """Log sources that it also answers for, whenever they were read."""
    tools: list[str] = []
    """Tools of its own, on top of the phase's. An Expert that has any is always asked."""


class Budget(Part):
    """Limits for the whole case. Enough is always held back for the report."""

    rounds: int | None = Field(6, ge=1)
    tokens: int | None = Field(150_000, ge=1)
    cost: float | None = Field(None, gt=0)
    """US dollars, from the prices in the settings."""
    seconds: float | None = Field(None, gt=0)


class Tiers(Part):
    director: Tier = "strong"
    critic: Tier = "standard"
    director_decision: Tier = "fast"


@dataclass(frozen=True)
class Vocabulary:
    """The names that one kind of workflow can use."""

    tools: frozenset[str]
    gates: frozenset[str]
    outputs: dict[str, type[BaseModel]]


class Workflow(Part):
    """The authority on phase order. The first phase is the initial one."""

    name: Name
    kind: Literal["investigation", "guide"] = "investigation"
    phases: list[Phase] = Field(min_length=2)
    experts: list[Expert] = []
    critic: bool = True
    """Whether findings are reviewed. Unreviewed ones count as plausible."""
    tiers: Tiers = Tiers()
    budget: Budget = Budget()
    tools: SkipJsonSchema[dict[str, Any]] = Field({}, exclude=True)
    """From Python only: LangChain tools, by the name that envelopes and Experts use."""
    outputs: SkipJsonSchema[dict[str, type[BaseModel]]] = Field({}, exclude=True)
    """From Python only: further output schemas, by name."""

    def phase(self, id: str) -> Phase:
        for phase in self.phases:
            if phase.id == id:
                return phase
        known = ", ".join(phase.id for phase in self.phases)
        raise PhasegateError(f"There is no phase {id!r}: the phases are {known}.")

    def expert(self, id: str) -> Expert:
        return next(expert for expert in self.experts if expert.id == id)

    def asked_in(self, phase: Phase) -> list[Expert]:
        named = phase.envelope.experts
        return [expert for expert in self.experts if named is None or expert.id in named]

    @property
    def last(self) -> Phase:
        return next(phase for phase in self.phases if phase.next is None)

    @cached_property
    def hash(self) -> str:
        return short_id("", self.model_dump_json())
