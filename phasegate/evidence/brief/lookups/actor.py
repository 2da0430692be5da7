"""Look-up 2, on hosts: the logon behind the alert, where it came from, and the process there."""

from phasegate.evidence.brief.draft import Draft
from phasegate.evidence.brief.knowledge import is_a
from phasegate.evidence.brief.links.sessions import NETWORK_LOGONS
from phasegate.evidence.brief.rows import (
    Row,
    among,
    around,
    base,
    by_actor,
    every,
    firsts,
    holds,
    is_address,
    machine,
    on_host,
)
from phasegate.evidence.brief.wording import (
    clip,
    command,
    deed,
    describe,
    destination,
    listed,
    offset,
    when,
    who,
    within,
)
from phasegate.evidence.render.codes import meanings

LOOKUP = "actor"
EXECUTION = ("process_start", "service", "task")
DESKTOP_LOGONS = ("7", "10")
MEANWHILE = 10


def look_up(draft: Draft, anchor: Row) -> None:
    for logon in firsts(draft.trail.logons, lambda row: (row.account, row.src_ip)):
        _logon(draft, anchor, logon)
    for row in draft.trail.callers:
        _caller(draft, row)
    subject = draft.trail.subject
    if subject and subject.shared and not draft.trail.logons:
        _visitors(draft, anchor)
    acting = subject.witness if subject and subject.starts else anchor
    if acting.source == "windows" and acting.account and not acting.unattended:
        _remote_desktop(draft, acting)
        _meanwhile(draft, acting)


def _logon(draft: Draft, anchor: Row, logon: Row) -> None:
    record = draft.logs.fields(logon)[0]
    kind = meanings(record).get("LogonType") if logon.source == "windows" else None
    workstation = logon.object if machine(logon.object) != machine(logon.host) else ""
    ways = (kind and f"{kind} logon", record.get("AuthenticationPackageName"), workstation)
    how = ", ".join(str(way) for way in ways if way)
    text = f"{'The machine account ' if logon.unattended else ''}{who(logon)} logged on"
    text += f" to {clip(logon.host)}" if logon.host else ""
    text += f" from {logon.src_ip}" if is_address(logon.src_ip) else ""
    text += f" ({clip(how)})" if how else ""
    remote = str(record.get("LogonType")) in NETWORK_LOGONS and not logon.unattended
    ran = [
        row
        for row in draft.rows()
        if row.kind in EXECUTION and row.session == logon.session and row.host == logon.host
    ]
    if remote and ran and is_address(logon.src_ip):
        text += f", and through that session {describe(ran[0], 90)}"
        draft.lead(LOOKUP, "remote_execution", text, [logon, ran[0]])
    elif logon is not anchor:
        draft.item(LOOKUP, f"{text} {offset(logon, anchor)}, opening the alerted session", [logon])


def _caller(draft: Draft, row: Row) -> None:
    if row.kind != "network":
        draft.item(LOOKUP, f"On {clip(row.host)}, {describe(row)} as {who(row)}", [row])
        return
    text = (
        f"The logon's connection to {destination(row)} was made by {clip(row.process)} "
        f"on {clip(row.host)} ({row.src_ip})"
    )
    if is_a("writable_path", row.process) or is_a("interpreter", base(row.process)):
        kind = (
            "a script host" if is_a("interpreter", row.program) else "a program in a user's folder"
        )
        draft.lead(LOOKUP, "remote_source_program", f"{text}, {kind}", [row])
        if not is_a("interpreter", row.program):
            _elsewhere(draft, base(row.process))
    else:
        draft.item(LOOKUP, text, [row])


def _elsewhere(draft: Draft, program: str) -> None:
    """A program that logs on to other hosts is worth following if more of it is in the logs."""
    names = holds("concat_ws(' ', process, command_line, object)", program)
    where = every(among("kind", (*EXECUTION, "file", "share", "network")), names)
    if any(row.id not in draft.ties for row in draft.logs.select("The program's traces", where)):
        draft.follow("process", program)


def _visitors(draft: Draft, anchor: Row) -> None:
    """A shared host does not log for whom it acts, so only the timing suggests a remote caller."""
    where = every(
        on_host(anchor.host),
        "code = '4624' AND detail LIKE 'type 3%' AND src_ip IS NOT NULL",
        around(anchor.time, 0.2, 0.1),
    )
    rows = draft.logs.select("Network logons just then", where, 20)
    people = [row for row in rows if not row.unattended and is_address(row.src_ip)]
    if row := min(people, key=anchor.apart, default=None):
        text = f"Nothing ties it to the alert, but {describe(row)} {offset(row, anchor)}"
        draft.item(LOOKUP, text, [row], context=True)


def _meanwhile(draft: Draft, acting: Row) -> None:
    """What the account did in other sessions and on other hosts, which no chain reaches."""
    kinds = among("kind", ("process_start", "service", "task", "account", "share", "logon"))
    where = every(by_actor(acting), kinds, around(acting.time, MEANWHILE, MEANWHILE))
    rows = draft.logs.select("The account's other activity just then", where, 200)
    rows = [
        row
        for row in sorted(rows, key=acting.apart)
        if not ((tie := draft.ties.get(row.id)) and tie.direct)
        and (row.kind != "logon" or is_address(row.src_ip))
        and (row.parent or not row.process or row.kind == "logon")
        and not is_a("service_manager", base(row.parent))
        and not is_a("console_helper", row.program)
    ]

    def words(row: Row) -> str:
        did = f"ran {command(row, 110)}" if row.kind == "process_start" else deed(row, 50)
        origin = f" from {row.src_ip}" if is_address(row.src_ip) else ""
        return f"{did} on {clip(row.host)}{origin} {when(row, acting)}"

    distinct = firsts(rows, lambda row: (row.action, row.program))
    if shown := sorted(within(480, distinct[:4], words), key=lambda row: row.at):
        text = f"Without a firm tie to the alert, {who(acting)} also {listed(map(words, shown))}"
        draft.item(LOOKUP, text, shown, context=True)


def _remote_desktop(draft: Draft, acting: Row) -> None:
    """Reconnecting to a desktop keeps its old logon id, so only the account joins the two."""
    where = every(
        on_host(acting.host),
        by_actor(acting),
        "code IN ('4624', '4778') AND src_ip IS NOT NULL",
        around(acting.time, 12 * 60, 0.2),
    )
    rows = draft.logs.select("The account's remote desktop connections", where, 30)
    found = [
        (row, record.get("SessionName"))
        for row, record in zip(rows, draft.logs.fields(*rows), strict=True)
        if is_address(row.src_ip)
        and (row.code == "4778" or str(record.get("LogonType")) in DESKTOP_LOGONS)
    ]
    if found:
        row, name = max(found, key=lambda each: (bool(each[1]), each[0].at))
        session = f" (session {clip(str(name))})" if name else ""
        text = f"{who(row)} had connected by remote desktop from {row.src_ip}{session}"
        draft.item(LOOKUP, f"{text} {when(row, acting)}", [row])
