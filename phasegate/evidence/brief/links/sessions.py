"""Ties events to the alert through logon sessions, back to their source and on to other hosts."""

import re

from phasegate.evidence.brief.draft import Draft, Tie
from phasegate.evidence.brief.knowledge import is_a
from phasegate.evidence.brief.links.trees import MOST_HOPS, tie_process
from phasegate.evidence.brief.rows import (
    Row,
    among,
    around,
    base,
    by_actor,
    either,
    every,
    firsts,
    fits,
    holds,
    is_address,
    machine,
    on_host,
    same,
)
from phasegate.evidence.brief.wording import clip

NETWORK_LOGONS = ("3", "8")
MOST_PORTS = 50
SENSORS = ("zeek", "suricata")
WEB_PORTS = (53, 80, 443)


def private(row: Row) -> bool:
    """Whether an event's logon session is one actor's, unlike those that services share."""
    return bool(row.session and row.host) and not is_a("shared_session", row.session)


def link_session(draft: Draft, row: Row) -> None:
    """A logon id to its logon, to the rest of that visit, and to the process at the far end."""
    here = on_host(row.host)
    session = every(here, same("session", row.session), around(row.time, 24 * 60, 24 * 60))
    found = draft.logs.select("The session's logon", every(session, "kind = 'logon'"), 20)
    logons = firsts(sorted(found, key=lambda each: each.code != "4624"), lambda each: each.code)
    logons = [each for each in logons if each.code in ("4624", "USER_LOGIN")]
    logon = logons[0] if logons else row if is_address(row.src_ip) and row.kind == "share" else None
    draft.trail.logons += logons
    remote = bool(logon) and (
        row.kind == "share" or draft.logs.field(logons[0], "LogonType") in NETWORK_LOGONS
    )
    # A desktop session also holds everything that the system starts for its user.
    subject = draft.trail.subject
    # A shared host acts for the session, but its own start is only the system's doing.
    direct = remote or not subject or (subject.shared and draft.anchor not in subject.starts)
    draft.tie_rows(Tie("session", f"logon of session {clip(row.session)}"), logons)
    tie = Tie("session", f"same logon session, {clip(row.session)}", direct)
    _visit(draft, tie, session)
    if logon and remote:
        _other_sessions(draft, logon)
    if logon and is_address(logon.src_ip):
        link_caller(draft, logon)


def _other_sessions(draft: Draft, logon: Row) -> None:
    """One remote tool opens several sessions: one to copy a file, another to start it."""
    if is_address(logon.src_ip) and not logon.unattended:
        here = on_host(logon.host)
        visit = every(here, by_actor(logon), same("src_ip", logon.src_ip), around(logon.time, 5, 5))
        others = f"session IN (SELECT session FROM events WHERE {visit})"
        chain = f"same account from the same address, {logon.src_ip}"
        own = f"NOT {fits('session', 'shared_session')}"
        _visit(draft, Tie("session", chain), every(here, others, own))


def link_caller(draft: Draft, logon: Row) -> None:
    """The process on the source host that holds the other end of a logon's connection."""
    outbound = every(
        "kind = 'network' AND process IS NOT NULL",
        f"NOT {on_host(logon.host)}",
        same("src_ip", logon.src_ip),
    )
    where = every(outbound, same("src_port", logon.src_port or -1), around(logon.time, 5, 1))
    rows = draft.logs.select("The connection behind the logon", where, 10)
    # Sysmon cannot name a process that has ended by the time that it logs the connection.
    rows.sort(key=lambda row: ("unknown process" in row.process, not row.process_guid))
    process = draft.owner(rows[0]) if rows else None
    if rows and not logon.unattended:
        orders = every(
            on_host(rows[0].host),
            by_actor(logon),
            "kind IN ('script', 'process_start')",
            holds("concat_ws(' ', command_line, detail)", machine(logon.host)),
            around(logon.time, 0.5, 0.2),
        )
        draft.tie(Tie("origin", "named this host just as the account logged on to it"), orders)
    if process and not process.shared:
        draft.trail.callers.append(rows[0])
        chain = f"{clip(process.name)} on the source host made the logon"
        tie_process(draft, process, "origin", chain, direct=True)
    elif process and not logon.unattended:
        # File sharing goes through the kernel, which hides the program that asked for it.
        where = every(on_host(process.host), by_actor(logon), around(logon.time, 0.5, 0.5))
        active = draft.logs.select("The account on the source host", where, 200)
        owners = dict.fromkeys(draft.owner(row) for row in active if row.kind == "network")
        for each in [each for each in owners if each and not each.shared][:MOST_HOPS]:
            chain = f"{clip(each.name)} was active as the same account on the source host"
            tie_process(draft, each, "origin", chain, direct=False)


def link_onward(draft: Draft) -> None:
    """What the tree did on other hosts: the logons that it made, and their sessions."""
    rows = draft.rows("alerted", "own", "descendant", "ancestor")
    ports = {(row.src_ip, row.src_port): row for row in rows if row.action == "network connection"}
    ends = [
        every(same("src_ip", address), same("src_port", port), around(row.time, 1, 1))
        for (address, port), row in ports.items()
        if port and is_address(address) and row.dst_port not in WEB_PORTS
    ]
    if {source.name for source in draft.logs.store.sources} & set(SENSORS):
        flows = [
            every(same("src_ip", address), same("src_port", port), same("dst_ip", row.dst_ip))
            for (address, port), row in ports.items()
        ]
        tie = Tie("object", "a sensor's record of the tree's connection")
        draft.tie(tie, every(among("source", SENSORS), either(*flows[:MOST_PORTS])))
    if ends:
        where = every("code = '4624'", either(*ends[:MOST_PORTS]))
        logons = [row for row in draft.logs.select("Logons by the tree", where) if private(row)]
        for logon in [row for row in logons if not row.unattended][: MOST_HOPS * 2]:
            tie = Tie("session", f"the process tree logged on to {clip(logon.host)}")
            _visit(draft, tie, every(on_host(logon.host), same("session", logon.session)))
            _other_sessions(draft, logon)
    if started := [row for row in draft.rows("descendant") if private(row)]:
        borrowed = "code = '4624' AND detail LIKE 'type 9%'"
        where = every(on_host(started[0].host), among("session", (r.session for r in started)))
        draft.tie(Tie("descendant", "a logon made for a child process"), every(where, borrowed))
    for row in [row for row in rows if is_a("install_command", row.command_line)][:MOST_HOPS]:
        where = every("kind IN ('service', 'task')", around(row.time, 0.2, 0.5))
        words = set(re.split(r"[\s\"'\\=]+", row.command_line.lower()))
        made = draft.logs.select("Services and tasks changed just then", where, 50)
        made = [each for each in made if each.object and base(each.object).lower() in words]
        draft.tie_rows(Tie("object", "the service or task that the command names"), made)


def _visit(draft: Draft, tie: Tie, where: str) -> None:
    """Tie a session's events, and all that the processes which it started did."""
    rows = draft.tie(tie, where)
    started = dict.fromkeys(draft.owner(row) for row in rows if row.kind == "process_start")
    if fresh := [each for each in started if each and not each.shared]:
        # A tool that starts a process with stolen credentials is itself outside the new session.
        above = [ancestor for each in fresh for ancestor in each.lineage()[1:]]
        draft.tie_processes(tie, list(dict.fromkeys([*fresh, *above])))
