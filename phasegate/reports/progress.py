"""A running case in the terminal, drawn from the graph's custom stream."""

from typing import Any, Self

from rich.console import Console
from rich.live import Live
from rich.spinner import Spinner
from rich.table import Table
from rich.text import Text

from phasegate.cases.case import Step
from phasegate.cases.evidence import Coverage, Event
from phasegate.reports.outline import describe_source
from phasegate.reports.steps import tell, worker
from phasegate.reports.text import prose

LABEL_WIDTH = 9


class Progress:
    """Prints what has been settled, and on a terminal keeps one live line of who is at work."""

    def __init__(self, console: Console) -> None:
        self.console = console
        self._place = ""
        self._working: dict[tuple[str, str], str] = {}
        self._spinner = Spinner("dots", Text("Reading the logs"), style="cyan")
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
                self._place = (
                    f"{event['phase']}, round {event['round']}: " if event["round"] else ""
                )
                self._working[node, part] = worker(node, part)
            case "step":
                self._working.pop((event["node"], event["part"]), None)
                self._step(Step.model_validate(event))
        if self._working:
            self._spinner.update(text=Text(f"{self._place}{', '.join(self._working.values())}"))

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

    def _step(self, step: Step) -> None:
        told = tell(step)
        if step.node == "director":
            self._say(f"Round {step.round}", f"{step.phase}: {told.text}", "cyan")
        elif step.update.get("transition"):
            self._say("Decided", told.text, "cyan" if told.tone == "reasoner" else "magenta")
        elif told.tone != "idle" and step.node not in ("intake", "report"):
            self._say("", f"{told.who}: {told.text}")

    def _say(self, label: str, text: str, style: str = "dim") -> None:
        if not self.console.is_terminal:
            self.console.out(f"{label:{LABEL_WIDTH}} {prose(text)}", highlight=False)
            return
        row = Table.grid(padding=(0, 1))
        row.add_column(width=LABEL_WIDTH, style=style)
        row.add_column(overflow="fold")
        row.add_row(label, Text(prose(text)))
        self.console.print(row)
