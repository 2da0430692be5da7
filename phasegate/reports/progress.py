"""A running case in the terminal, drawn from the graph's custom stream."""

from typing import Any, Self

from rich.console import Console
from rich.live import Live
from rich.spinner import Spinner
from rich.table import Table
from rich.text import Text

from phasegate.cases.evidence import Coverage, Event
from phasegate.cases.state import Question, Reply
from phasegate.cases.work import Transition
from phasegate.reports.outline import describe_decider, describe_move, describe_source
from phasegate.reports.text import count, prose

LABEL_WIDTH = 9
WORKERS = {
    "intake": "reading the logs",
    "director": "Director",
    "critic": "Critic",
    "director_decision": "Director Decision",
    "report": "writing the report",
}


class Progress:
    """Prints what has been settled, and on a terminal keeps one live line of who is at work."""

    def __init__(self, console: Console) -> None:
        self.console = console
        self._place = ""
        self._working: dict[tuple[str, str], str] = {}
        self._spinner = Spinner("dots", Text(WORKERS["intake"]), style="cyan")
        self._live = Live(self._spinner, console=console, transient=True, redirect_stdout=False)

    def __enter__(self) -> Self:
        if self.console.is_interactive:
            self._live.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._live.stop()

    def on(self, event: dict[str, Any]) -> None:
        match event.get("type"):
            case "read":
                self._read(event)
            case "started":
                node, part = event["node"], event.get("part") or ""
                self._place = f"{event['phase']}, round {event['round']}" if event["round"] else ""
                self._working[node, part] = WORKERS.get(node) or part or node
            case "step":
                self._working.pop((event["node"], event["part"]), None)
                self._step(event["round"], event["phase"], event["update"])
        parts = filter(None, [self._place, ", ".join(self._working.values())])
        self._spinner.update(text=Text(prose(": ".join(parts))))

    def _read(self, event: dict[str, Any]) -> None:
        coverage = Coverage(**event["coverage"])
        for source in coverage.sources:
            self._say("Read", f"{source.name}: {describe_source(source)}")
        for note in dict.fromkeys([*event["notes"], *coverage.defects]):
            self._say("Note", note, "yellow")
        if coverage.covered:
            self._say("Covered", coverage.reason, "green")
        else:
            self._say("Uncovered", coverage.reason, "bold yellow")
        for alerted in event["alerted"][:1]:
            self._say("Alerted", Event(**alerted).summary)

    def _step(self, round: int, phase: str, update: dict[str, Any]) -> None:
        if update.get("question"):
            self._say(f"Round {round}", f"{phase}: {Question(**update['question']).text}", "cyan")
        for expert, answer in update.get("answers", {}).items():
            reply = Reply(**answer)
            if reply.status == "failed":
                self._say("", f"{expert} failed: {reply.error}")
            elif reply.status == "answered":
                dropped = f", {len(reply.dropped)} dropped" if reply.dropped else ""
                self._say("", f"{expert}: {count(len(reply.findings), 'finding')}{dropped}")
        if update.get("transition"):
            move = Transition(**update["transition"])
            text = f"{describe_move(move)}, {describe_decider(move)}: {move.rationale}"
            self._say("Decided", text, "cyan" if move.decided_by == "reasoner" else "magenta")

    def _say(self, label: str, text: str, style: str = "dim") -> None:
        if not self.console.is_terminal:
            self.console.out(f"{label:{LABEL_WIDTH}} {prose(text)}", highlight=False)
            return
        row = Table.grid(padding=(0, 1))
        row.add_column(width=LABEL_WIDTH, style=style)
        row.add_column(overflow="fold")
        row.add_row(label, Text(prose(text)))
        self.console.print(row)
