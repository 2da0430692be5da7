"""Ties events to the alert through its process tree, and through code injected into or from it."""

from phasegate.evidence.brief.draft import MOST_PROCESSES, Draft, Role, Tie
from phasegate.evidence.brief.knowledge import is_a
from phasegate.evidence.brief.processes import SLACK, Process, events_of
from phasegate.evidence.brief.rows import (
    Row,
    around,
    between,
    either,
    every,
    firsts,
    holds,
    named,
    on_host,
)
from phasegate.evidence.brief.wording import clip

MOST_HOPS = 2
RELAUNCH_SECONDS = 10
SCRIPT_HOSTS = ("powershell.exe", "pwsh.exe")
MOST_SCRIPT_HOSTS = 4
TELLING = 120


def link_tree(draft: Draft, subject: Process, anchor: Row) -> None:
    name = clip(subject.name) or "the alerted process"
    _foreign_code(draft, [subject, *subject.ancestors()][-1], anchor)
    if subject.shared:
        _injected(draft)
        return
    draft.tie_processes(Tie("own", f"same process, {name}"), [subject, *_relaunches(subject)[:3]])
    if below := subject.descendants():
        draft.tie_processes(Tie("descendant", f"descendant of {name}"), below)
    if above := subject.lineage()[1:]:
        draft.tie_processes(Tie("ancestor", f"ancestor of {name}"), above)
        own = {subject, *above, *below}
        beside = [each for each in above[-1].descendants() if each not in own]
        if beside:
            # An installed agent starts many unrelated things. A shell or an implant has one user.
            direct = not all(vouched(each) for each in above)
            draft.tie_processes(Tie("sibling", f"shares an ancestor with {name}", direct), beside)
    _injectors(draft, subject.lineage())
    _injected(draft)


def tie_process(draft: Draft, process: Process, role: Role, chain: str, direct: bool) -> None:
    """Tie all that a process, its own ancestors and their descendants did."""
    if lineage := process.lineage():
        family = [*lineage, *lineage[-1].descendants()]
        draft.tie_processes(Tie(role, chain, direct), family)


def vouched(process: Process) -> bool:
    """Whether it is an installed program that takes no commands from outside."""
    open_to_orders = is_a("interpreter", process.name) or is_a("remote_entry", process.name)
    return is_a("protected_path", process.image) and not open_to_orders


def _relaunches(subject: Process) -> list[Process]:
    """A program that asks for elevation is started a second time, beside the first."""
    return [
        each
        for each in (subject.parent.children if subject.parent and subject.starts else ())
        if each is not subject
        and each.command_line == subject.command_line
        and each.witness.account == subject.witness.account
        and each.witness.apart(subject.witness) < RELAUNCH_SECONDS
    ]


def _foreign_code(draft: Draft, host: Process, anchor: Row) -> None:
    """A shared host is nobody's, except for an unsigned library that it has only just loaded."""
    if host.shared:
        unsigned = "kind = 'image_load' AND detail = 'unsigned'"
        where = every(events_of([host]), unsigned, around(anchor.time, 1, 0.1))
        draft.tie(Tie("origin", f"unsigned code that {clip(host.name)} had just loaded"), where)


def _injected(draft: Draft) -> None:
    """A process that the tree started a thread in is the tree's from then on."""
    threads = [row for row in draft.rows() if row.kind == "remote_thread"][:MOST_HOPS]
    for thread in threads:
        pid = draft.logs.field(thread, "TargetProcessId")
        guid = draft.logs.field(thread, "TargetProcessGuid").strip("{}").lower()
        victim = draft.processes(thread.host).find(
            thread, thread.object, int(pid) if pid.isdecimal() else None, guid, ""
        )
        if victim and not victim.shared:
            where = every(
                events_of([victim, *victim.descendants()[:MOST_PROCESSES]]),
                between(thread.time, None),
            )
            draft.tie(Tie("descendant", f"{clip(victim.name)} was injected into"), where)


def _injectors(draft: Draft, lineage: list[Process]) -> None:
    """A process that was injected into does the injector's bidding, whatever its own ancestry."""
    targets = either(*(named("object", each.name) for each in lineage))
    where = every(on_host(lineage[0].host), "kind = 'remote_thread'", targets)
    threads = draft.logs.select("Threads started in the alerted process tree", where, 20)
    pids = {str(each.pid) for each in lineage}
    for thread, record in zip(threads, draft.logs.fields(*threads), strict=True):
        injector = draft.owner(thread)
        if str(record.get("TargetProcessId")) in pids and injector and not injector.shared:
            chain = f"{clip(injector.name)} injected into the alerted process tree"
            tie_process(draft, injector, "origin", chain, direct=True)


def script_host(draft: Draft, row: Row) -> Process | None:
    """The process behind a script's record that gives a command line and no pid."""
    if row.kind != "script" or not row.command_line:
        return None
    words = row.command_line.replace('"', "").split()[1:]
    fitting = [
        each
        for each in draft.processes(row.host).started
        if each.name in SCRIPT_HOSTS
        and each.command_line.replace('"', "").split()[1:] == words
        and each.witness.at <= row.at + SLACK
    ]
    return fitting[-1] if fitting and (words or len(fitting) == 1) else None


def link_scripts(draft: Draft) -> None:
    """PowerShell's older log names its process only by the command line."""
    hosts = [row for row in draft.rows() if row.kind == "script" or row.program in SCRIPT_HOSTS]
    # A short command line is as likely to be another window's.
    telling = firsts((r for r in hosts if len(r.command_line) > TELLING), lambda r: r.command_line)
    tails = [
        every(on_host(row.host), holds("command_line", row.command_line.strip('"')[-TELLING:]))
        for row in telling[:MOST_SCRIPT_HOSTS]
    ]
    if tails:
        where = every("kind = 'script' AND coalesce(pid, 0) = 0", either(*tails))
        where = every(where, around(draft.logs.moment, 60, 60))
        draft.tie(Tie("sibling", "script run by a process tied to the alert"), where)
