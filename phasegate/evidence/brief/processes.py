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
LOOK_BACK = 30
MOST_STARTS = 10_000
MOST_ANCESTORS = 12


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
                if child not in found:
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
        self.by_start: dict[str, Process] = {}
        self.started: list[Process] = []
        self.pids = _pids(logs, host)
        where = every(on_host(host), "kind = 'process_start'", "source <> 'syslog'")
        for row in logs.select("Processes started on the host", where, MOST_STARTS):
            self._start(row)
        for process in self.started:
            self._adopt(process)

    def owner(self, row: Row) -> Process | None:
        """The process that an event belongs to."""
        if row.kind == "process_start":
            return self.by_start.get(row.id) or self._of(row)
        return self._of(row)

    def _of(self, row: Row) -> Process | None:
        return self.find(row, row.process, row.pid, row.process_guid, row.command_line)

    def _start(self, row: Row) -> None:
        pid = self.pids.get(row.process_guid) if row.pid is None else row.pid
        candidates = [*self.by_pid[pid][-1:], *reversed(self.started[-LOOK_BACK:])]
        twin = next((each for each in candidates if _twins(each, row, pid)), None)
        process = self.by_guid.get(row.process_guid) or twin
        if not process:
            process = Process(row.host, row.process, None, "", row.command_line, row)
            self.started.append(process)
        if process.pid is None and pid is not None:
            process.pid = pid
            for earlier in self.by_pid[pid][-1:]:
                earlier.until = row.time
            self.by_pid[pid].append(process)
        self.by_start[row.id] = process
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
        pid = self.pids.get(guid) if pid is None else pid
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


def _pids(logs: Logs, host: str) -> dict[str, int]:
    """Some exports lose the pid from most records, and keep it in a few."""
    found = logs.store.rows(
        "SELECT guid, min(number) AS pid FROM ("
        "SELECT unnest([process_guid, parent_guid]) AS guid, unnest([pid, parent_pid]) AS number "
        f"FROM events WHERE {on_host(host)}) WHERE guid IS NOT NULL "
        "GROUP BY guid HAVING count(number) BETWEEN 1 AND count(*) - 1"
    )
    return {each["guid"]: each["pid"] for each in found}


def _twins(process: Process, row: Row, pid: int | None) -> bool:
    """Whether a second channel logged the same start."""
    if any((start.channel, start.code) == (row.channel, row.code) for start in process.starts):
        return False
    if process.name != row.program or (process.guid and row.process_guid):
        return False
    first = process.starts[0]
    close = first.apart(row) < SLACK.seconds
    if pid is None or process.pid is None:
        return close and first.command_line == row.command_line
    # With both pids the same, the two channels' clocks may be hours apart.
    return pid == process.pid and (close or first.parent_pid == row.parent_pid)
