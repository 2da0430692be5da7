"""What the nodes work with besides the state: a case's evidence, workflow and reasoner."""

import asyncio
import threading
from collections import OrderedDict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from phasegate.cases.case import Setup
from phasegate.cases.record import Record
from phasegate.cases.state import State
from phasegate.cases.work import Usage
from phasegate.errors import PhasegateError
from phasegate.reasoning.casefile import Casefile
from phasegate.reasoning.protocol import Reasoner, View
from phasegate.reasoning.rules import RulesReasoner
from phasegate.settings import Settings, Tier, load_settings
from phasegate.workflows.budget import allowance, reserve
from phasegate.workflows.load import checked
from phasegate.workflows.schema import Workflow

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

    from phasegate.prompts.skills import Skill

OPEN_CASES = 256
OBJECT = "python:"
"""Begins the stored name of a chat model that was passed in as an object."""


@dataclass
class Investigation:
    file: Casefile
    workflow: Workflow
    reasoner: Reasoner

    def view(self, state: State, spent: Usage, experts: int = 0) -> View:
        """The case as a reasoner sees it. Only the last phase may spend the report's reserve."""
        budget = self.workflow.budget
        used = state.progress.used(spent)
        if state.phase != self.workflow.last.id:
            used += reserve(budget)
        brief = self.file.brief(state.round)
        return View(self.file, self.workflow, state, brief, allowance(budget, used, experts))


@dataclass
class Caseload:
    """The cases that one graph has open, and what only Python can give them. Its methods block."""

    workflow: Workflow | None = None
    models: Mapping[Tier, "str | BaseChatModel"] = field(default_factory=dict)
    skills: Sequence["Skill"] = ()
    given: Settings | None = None
    served: bool = False
    """Its callers come through a server, so nothing that they send is trusted."""
    _open: OrderedDict[str, Investigation] = field(default_factory=OrderedDict)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    @cached_property
    def settings(self) -> Settings:
        return self.given or load_settings()

    @cached_property
    def record(self) -> Record:
        return Record(self.settings)

    def get(self, case: str) -> Investigation:
        with self._lock:
            if case in self._open:
                self._open.move_to_end(case)
                return self._open[case]
        return self.hold(self.prepare(case, self.record.setup(case)))

    async def opened(self, case: str) -> Investigation:
        """As `get`, from the event loop. A case that is open costs no trip to a thread."""
        return self._open.get(case) or await asyncio.to_thread(self.get, case)

    def hold(self, run: Investigation) -> Investigation:
        with self._lock:
            run = self._open.setdefault(run.file.case, run)
            if len(self._open) > OPEN_CASES:
                self._open.popitem(last=False)
        return run

    def release(self, case: str) -> None:
        with self._lock:
            self._open.pop(case, None)

    def close(self) -> None:
        for run in self._open.values():
            run.file.close()
        if "record" in vars(self):
            self.record.engine.dispose()

    def prepare(self, case: str, setup: Setup) -> Investigation:
        workflow = self._workflow(case, setup)
        file = Casefile(case, setup, self.record, self.settings)
        reasoner = self._model_reasoner(file) if setup.models else RulesReasoner()
        if self.settings.live and not setup.models:
            file.notes.append("Live sources need a model, so the rules read only the local logs.")
        file.briefs  # noqa: B018 - read here, so that taking a view never blocks
        return Investigation(file, workflow, reasoner)

    def _workflow(self, case: str, setup: Setup) -> Workflow:
        """The one that the case began with. Tools and schemas cannot be stored, so are lent."""
        lent = self.workflow
        python = {"tools": lent.tools, "outputs": lent.outputs} if lent else {}
        origin = f"Case {case} needs the workflow object that began it"
        return checked(Workflow(**setup.workflow, **python), origin)

    def _model_reasoner(self, file: Casefile) -> Reasoner:
        from phasegate.prompts.skills import load_skills
        from phasegate.reasoning.chat.chat import Chat
        from phasegate.reasoning.model import ModelReasoner

        models: dict[Tier, str | BaseChatModel] = dict(file.setup.models)
        for tier, name in file.setup.models.items():
            if name.startswith(OBJECT):
                if tier not in self.models:
                    raise PhasegateError(
                        f"Case {file.case} began with a chat model object: "
                        "pass it again as `model=`, or name a model."
                    )
                models[tier] = self.models[tier]
        skills = load_skills(self.settings, self.skills)
        file.notes += skills.problems
        return ModelReasoner(Chat(self.settings, models, self.record, file.case), skills)
