"""A host's processes as a tree, with or without GUIDs, and with pids that are reused."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from phasegate.evidence.brief.knowledge import is_a
from phasegate.evidence.brief.rows import (
    Logs,
    Row,
    among,
    base,
    between,
    either,
    every,
    named,
    on_host,
)

# Two channels can stamp one moment a few seconds apart.
SLACK = timedelta(seconds=5)
MOST_STARTS = 10_000
MOST_ANCESTORS = 12
MOST_DESCENDANTS = 300


@dataclass(eq=False)
class Process:
    """One run of a program. `starts` is empty when it began before the logs did."""

    host: str
    image: str
    pid: int | None
    guid: str
    command_line: str
    witness: Row
    """An event that names it."""
    starts: list[Row] = field(default_factory=list)
    until: datetime | None = None
    """When its pid was given to another process."""
    parent: "Process | None" = None
    children: list["Process"] = field(default_factory=list)

    @property
    def name(self) -> str:
        return base(self.image).lower()

    @property
    def since(self) -> datetime | None:
        return min((start.time for start in self.starts if start.time), default=None)

    @property
    def shared(self) -> bool:
        """A system host that acts for everyone. A copy under the same name elsewhere is not."""
        return is_a("shared_host", self.name) and not is_a("writable_path", self.image)

    def ancestors(self) -> list["Process"]:
        """Its parent, and so on up to the first shared host."""
        line: list[Process] = []
        current = self
        while current.parent and not current.shared and len(line) < MOST_ANCESTORS:
            current = current.parent
            if current is self or current in line:
                break
            line.append(current)
        return line

    def lineage(self) -> list["Process"]:
        """Itself and the ancestors that are its own, nearest first."""
        return [each for each in (self, *self.ancestors()) if not each.shared]

    def descendants(self) -> list["Process"]:
        found = dict.fromkeys([self])
        queue = [self]
        for process in queue:
            for child in process.children:
                if child not in found and len(found) <= MOST_DESCENDANTS:
                    found[child] = None
                    queue += [] if child.shared else [child]
        return list(found)[1:]


def events_of(processes: list[Process]) -> str:
    """SQL for what these processes of one host did."""
    if not processes:
        return "false"
    by_pid = [
        every(
            f"pid = {each.pid}",
            either("process IS NULL", named("process", each.image)) if each.image else "",
            "process_guid IS NULL" if each.guid else "",
            between(each.since and each.since - SLACK, each.until),
        )
        for each in processes
        if each.pid is not None
    ]
    guids = among("process_guid", (each.guid for each in processes if each.guid))
    starts = among("id", (row.id for each in processes if not each.guid for row in each.starts))
    return every(on_host(processes[0].host), either(guids, starts, *by_pid))


class Processes:
    """The processes of one host."""

    def __init__(self, logs: Logs, host: str) -> None:
        self.by_guid: dict[str, Process] = {}
        self.by_pid: dict[int | None, list[Process]] = defaultdict(list)
        self.started: list[Process] = []
        where = every(on_host(host), "kind = 'process_start'", "source <> 'syslog'")
        for row in logs.select("Processes started on the host", where, MOST_STARTS):
            self._start(row)
        for process in self.started:
            self._adopt(process)

    def owner(self, row: Row) -> Process | None:
        """The process that an event belongs to."""
        if row.kind == "process_start":
            for process in self.by_pid[row.pid]:
                if any(start.id == row.id for start in process.starts):
                    return process
        return self.find(row, row.process, row.pid, row.process_guid, row.command_line)

    def _start(self, row: Row) -> None:
        runs = self.by_pid[row.pid]
        process = self.by_guid.get(row.process_guid)
        if not process and runs and row.pid is not None and _twins(runs[-1], row):
            process = runs[-1]
        if not process:
            process = Process(row.host, row.process, row.pid, "", row.command_line, row)
            if runs and row.pid is not None:
                runs[-1].until = row.time
            runs.append(process)
            self.started.append(process)
        process.starts.append(row)
        if row.process_guid:
            process.guid, process.witness = row.process_guid, row
            process.command_line = row.command_line or process.command_line
            self.by_guid[process.guid] = process

    def _adopt(self, child: Process) -> None:
        row = child.witness
        parent = self.find(
            row, row.parent, row.parent_pid, row.parent_guid, row.parent_command_line
        )
        if parent and parent is not child:
            child.parent = parent
            parent.children.append(child)

    def find(
        self, row: Row, image: str, pid: int | None, guid: str, command_line: str
    ) -> Process | None:
        """The process that had this identity at the time of an event."""
        if guid in self.by_guid:
            return self.by_guid[guid]
        if not (image or guid or pid is not None):
            return None
        runs = self.by_pid[pid]
        fitting = [
            run
            for run in (runs if pid is not None else ())
            if not (guid and run.guid)
            and (not image or not run.image or run.name == base(image).lower())
            and (not run.since or run.since - SLACK <= row.at)
            and (not run.until or row.at <= run.until)
        ]
        if fitting:
            process = fitting[-1]
            process.image = process.image or image
        else:
            process = Process(row.host, image, pid, guid, command_line, row)
            process.until = min(
                (r.since for r in runs if r.since and r.since > row.at), default=None
            )
            runs.insert(0, process)
        if guid:
            process.guid = guid
            self.by_guid[guid] = process
        return process


def _twins(process: Process, row: Row) -> bool:
    """Whether a second channel logged the same start. Its clock may be off by hours."""
    first = process.starts[0]
    return (
        all((start.channel, start.code) != (row.channel, row.code) for start in process.starts)
        and process.name == row.program
        and (first.parent_pid == row.parent_pid or first.apart(row) < SLACK.seconds)
        and not (process.guid and row.process_guid)
    )
