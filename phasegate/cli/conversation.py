"""The terminal's side of the guide: one line in, the guide's turns out."""

import asyncio
import io
import sys
from contextlib import suppress
from typing import Any

from langchain_core.messages import AIMessage, HumanMessage
from langchain_core.runnables import RunnableConfig
from rich.console import Console

from phasegate.checkpoints.savers import open_saver
from phasegate.graph.guide import guide_thread, wire
from phasegate.graph.run import claimed
from phasegate.nodes.guide.state import COMPONENTS, State
from phasegate.nodes.guide.workshop import Workshop
from phasegate.reports.guide import show_phase, show_turn
from phasegate.reports.text import plain
from phasegate.workflows.components import Form, numbered

LEAVING = {"quit", "exit", "q"}
HINT = "Pick by number, or type. navigate:PHASE moves, and quit leaves with everything kept."


class Terminal:
    def __init__(self, workshop: Workshop, case: str | None) -> None:
        self.workshop, self.case = workshop, case
        self.console = Console(markup=False, emoji=False, highlight=False)
        self.config: RunnableConfig = {"configurable": {"thread_id": guide_thread(case)}}
        self.state = State()
        self.phase = ""

    async def open(self, logs: list[str], new: bool) -> None:
        async with open_saver(self.workshop.settings) as saver:
            saved = await wire(self.workshop, saver).aget_state(self.config)
            self.state = State(**saved.values)
            if new or not self.state.opening:
                # Bad input must be refused before it costs the stored conversation.
                self.workshop.workflow  # noqa: B018
                self.workshop.bench(State(opening={"id": "", "case": self.case}, logs=logs))
                await saver.adelete_thread(guide_thread(self.case))
                self.state = State()
        self.console.print(HINT, style="dim")
        if not self.state.opening:
            return await self.send({"case": self.case, "logs": logs, "messages": []})
        self.console.print("Continuing the stored conversation: --new starts again.", style="dim")
        if logs and logs != self.state.logs:
            self.workshop.bench(self.state.model_copy(update={"logs": logs}))
            return await self.send({"logs": logs, "messages": [f"navigate:{self.state.phase}"]})
        if saved.next:
            return await self.send(None)
        for message in self.state.messages[-1:]:
            self.show(message)

    async def send(self, content: Any) -> None:
        async with open_saver(self.workshop.settings) as saver:
            graph = wire(self.workshop, saver)
            steps = graph.astream(content, self.config, stream_mode="updates", durability="sync")
            async for step in steps:
                for update in filter(None, step.values()):
                    self.state.phases = update.get("phases", self.state.phases)
                    for message in update.get("messages", []):
                        self.show(message)
            self.state = State(**(await graph.aget_state(self.config)).values)

    def show(self, message: object) -> None:
        if isinstance(message, AIMessage):
            about = message.additional_kwargs
            if about["phase"] != self.phase:
                self.phase = about["phase"]
                show_phase(self.state.phases, self.phase, self.console)
            components = COMPONENTS.validate_python(about["components"])
            show_turn(about["text"], components, self.console, error=about.get("error", False))

    def read(self) -> str:
        """The user's next message. A form is asked field by field, unless they type a command."""
        shown = self.state.shown
        form = next((each for each in shown if isinstance(each, Form)), None)
        if not form or not form.fields or numbered(shown):
            return self._line("> ")
        lines = []
        for entry in form.fields:
            line = self._line(f"{plain(entry.name)}> ")
            if line.lower().startswith(("nav:", "navigate:", "complete:", "continue:")):
                return line
            lines.append(
                f"{entry.name}: {line.removeprefix(f'{entry.name}:').strip() or entry.value}"
            )
        return "continue:" + "\n".join(lines)

    def _line(self, prompt: str) -> str:
        self.console.print()
        line = input(prompt).strip()
        if not sys.stdin.isatty():
            self.console.print(plain(line), soft_wrap=True)
        if line.lower() in LEAVING:
            raise EOFError
        return line


def converse(
    runner: asyncio.Runner, workshop: Workshop, case: str | None, logs: list[str], *, new: bool
) -> None:
    """Input is read between runs of the loop, so that Ctrl-C at the prompt is an ordinary one."""
    terminal = Terminal(workshop, case)
    if isinstance(sys.stdin, io.TextIOWrapper) and not sys.stdin.isatty():
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace", newline=None)
    with suppress(ImportError):
        import readline  # noqa: F401 - importing it gives input() line editing
    for problem in workshop.skills.problems if workshop.models else []:
        print(plain(problem), file=sys.stderr)
    with claimed(workshop.settings, f"{case or ''} (guide)".strip()), suppress(EOFError):
        runner.run(terminal.open(logs, new))
        while True:
            if line := terminal.read():
                runner.run(terminal.send({"messages": [HumanMessage(line)]}))
