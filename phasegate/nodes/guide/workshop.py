"""What the guide's nodes work with besides the state. A caller of the API can set none of it."""

import threading
from collections import OrderedDict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from langchain_core.messages import AIMessage

from phasegate.cases.record import Record
from phasegate.errors import PhasegateError
from phasegate.evidence.authoring.bench import Bench
from phasegate.nodes.guide.state import State
from phasegate.prompts.skills import Skill, Skills, load_skills
from phasegate.reasoning.chat.models import tier_models
from phasegate.reasoning.guide.protocol import GuideReasoner, Situation
from phasegate.reasoning.guide.rules import RulesGuide
from phasegate.settings import Settings, Tier, load_settings
from phasegate.workflows.guide import flaw
from phasegate.workflows.load import checked, load_workflow
from phasegate.workflows.schema import Workflow

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

OPEN_BENCHES = 8


@dataclass
class Workshop:
    """Its methods block."""

    source: str | Path | Workflow | None = None
    model: "str | BaseChatModel | None" = None
    extra_skills: Sequence[Skill] = ()
    given: Settings | None = None
    confined: bool = True
    _benches: OrderedDict[tuple[str, ...], Bench] = field(default_factory=OrderedDict)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    @cached_property
    def settings(self) -> Settings:
        return self.given or load_settings()

    @cached_property
    def record(self) -> Record:
        return Record(self.settings)

    @cached_property
    def skills(self) -> Skills:
        return load_skills(self.settings, self.extra_skills)

    @cached_property
    def models(self) -> "Mapping[Tier, str | BaseChatModel]":
        if self.model is None or isinstance(self.model, str):
            return tier_models(self.settings, self.model)
        return dict.fromkeys(tier_models(self.settings, "object"), self.model)

    @cached_property
    def workflow(self) -> Workflow:
        """The one that a new conversation begins with."""
        source = self.source or "guide"
        named = self.settings.workflows.get(source, source) if isinstance(source, str) else source
        workflow = load_workflow(named, "guide")
        if problem := flaw(workflow):
            raise PhasegateError(f"Workflow {workflow.name!r}: {problem}.")
        return workflow

    def workflow_of(self, state: State) -> Workflow:
        tools = self.source.tools if isinstance(self.source, Workflow) else {}
        kept = Workflow(**state.opening["workflow"], tools=tools)
        return checked(kept, "This conversation needs the workflow object that began it")

    def bench(self, state: State) -> Bench:
        case = state.opening["case"]
        key = (state.opening["id"], str(case), *state.logs)
        with self._lock:
            bench = self._benches.pop(key, None)
        bench = bench or Bench(self.settings, self.record, case, state.logs, confined=self.confined)
        with self._lock:
            self._benches[key] = bench
            if len(self._benches) > OPEN_BENCHES:
                self._benches.popitem(last=False)
        return bench

    def situation(self, state: State) -> Situation:
        workflow = self.workflow_of(state)
        history = [
            f"guide: {each.additional_kwargs.get('text', '')} {' '.join(_offers(each))}"
            if isinstance(each, AIMessage)
            else f"user: {each.text}"
            for each in state.messages
        ]
        return Situation(
            bench=self.bench(state),
            workflow=workflow,
            phase=workflow.phase(state.phase),
            work=state.made,
            turn=state.turn,
            said=state.said,
            history=history,
            revising=state.intent == "revise",
        )

    def reasoner(self, state: State) -> GuideReasoner:
        if not self.models:
            return RulesGuide()
        from phasegate.reasoning.chat.chat import Chat
        from phasegate.reasoning.guide.ledger import Ledger
        from phasegate.reasoning.guide.model import ModelGuide

        ledger = Ledger(self.settings, state.opening["case"])
        return ModelGuide(
            Chat(self.settings, self.models, ledger, state.opening["id"]), self.skills
        )

    def close(self) -> None:
        while self._benches:
            self._benches.popitem()[1].close()


def _offers(message: AIMessage) -> list[str]:
    components = message.additional_kwargs.get("components", [])
    options = (option for each in components for option in each.get("options", []))
    return [f"[{option['label'][:80]} -> {option['action']}]" for option in options]
