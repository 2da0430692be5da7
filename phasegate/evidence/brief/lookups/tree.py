"""Look-up 3: the process's ancestors, children and siblings, and what each of them did."""

from collections.abc import Callable

from phasegate.evidence.brief.draft import MOST_CITED, Draft
from phasegate.evidence.brief.knowledge import SIGNS, is_a
from phasegate.evidence.brief.processes import Process
from phasegate.evidence.brief.rows import Row, base, firsts, grouped, is_address
from phasegate.evidence.brief.wording import (
    clip,
    command,
    destination,
    doer,
    listed,
    plural,
    target,
    times,
    when,
    who,
    within,
)

LOOKUP = "tree"
DOMAIN_PORTS = (53, 88, 135, 137, 389, 464, 636, 3268)
MOST_DOERS = 3
MOST_COMMANDS = 7


def look_up(draft: Draft, anchor: Row) -> None:
    subject = draft.trail.subject
    if subject:
        _ancestors(draft, subject)
        _arrival(draft, subject)
    for process in draft.trail.launched[:1]:
        row = process.witness
        text = f"It ran {when(row, anchor)} as {who(row) or 'an unrecorded account'}"
        draft.item(LOOKUP, f"{text}: {command(row)}", [row])
    rows = [row for row in draft.rows() if row.source != "syslog" and row.process]
    # What the alerted process did matters more than what its relatives did.
    order = ("alerted", "own", "descendant", "ancestor", "origin", "sibling", "session")
    rows = [row for row in rows if draft.ties[row.id].role in order]
    rows.sort(key=lambda row: order.index(draft.ties[row.id].role))
    _dump(draft, rows)
    _connections(draft, rows)
    _children(draft, anchor, rows)
    _discovery(draft, rows)
    for kind, verb, telling in _TOUCHES:
        _touches(draft, anchor, [row for row in rows if row.kind == kind and telling(row)], verb)


def _ancestors(draft: Draft, subject: Process) -> None:
    line = [each for each in subject.ancestors() if each.image]
    if not line:
        return
    family = [subject, *line][: MOST_CITED + 1]
    names = " > ".join(clip(base(each.image)) for each in reversed(family))
    rows = [each.witness for each in family[:-1]]
    top = next((each for each in reversed(family[1:]) if not each.shared), None)
    telling = top and not top.image.lower().startswith("c:\\windows\\sys")
    origin = f", beginning with {clip(top.image)}" if top and telling else ""
    if len(family) == 2 and not origin:
        names = ""
    if names:
        draft.item(LOOKUP, f"The process chain is {names}{origin}", rows)
    for ancestor in line[:3]:
        # A command line that is only the program's path adds nothing to the chain.
        if not ancestor.shared and len(ancestor.command_line) > len(ancestor.image) + 4:
            text = f"The ancestor {clip(base(ancestor.image))} was run as"
            draft.item(LOOKUP, f"{text} `{clip(ancestor.command_line, 320)}`", [ancestor.witness])


def _arrival(draft: Draft, subject: Process) -> None:
    """Whoever has just got a server to run commands asks first who they are. Software knows."""
    entry = next((each for each in subject.ancestors() if is_a("remote_entry", each.name)), None)
    # People log in over SSH all day, and their shells ask it at every start.
    if not entry or entry.name.startswith("sshd"):
        return
    for row in draft.rows("alerted", "descendant"):
        if row.kind == "process_start" and is_a("who_am_i", row.command_line):
            text = (
                f"A command that came through {clip(base(entry.image))} asked which account it ran "
                f"as, as intruders do on arrival: {command(row, 120)}"
            )
            draft.lead(LOOKUP, "arrival", text, [row, subject.witness])
            return


def _starts(draft: Draft, rows: list[Row]) -> list[Row]:
    """One event for each process started, however many channels logged it."""
    owners = (draft.owner(row) for row in rows if row.kind == "process_start")
    return [each.witness for each in dict.fromkeys(owners) if each and each.starts]


def _children(draft: Draft, anchor: Row, rows: list[Row]) -> None:
    told = [
        *draft.trail.launched[:1],
        *(draft.trail.subject.lineage() if draft.trail.subject else ()),
    ]
    starts = [
        row
        for row in _starts(draft, rows)
        if not is_a("console_helper", row.program) and draft.owner(row) not in told
    ]
    for role, opening in (
        ("descendant", "Below it ran"),
        ("sibling", "Beside it, before or after, its ancestors started"),
        ("origin", "The process behind it also ran"),
        ("session", "The same session also ran"),
    ):
        chosen = [
            row for row in starts if draft.ties.get(row.id) and draft.ties[row.id].role == role
        ]
        chosen.sort(key=anchor.apart)
        distinct = firsts(chosen, lambda row: row.command_line or row.process)
        # One run of each program comes before a second run of any.
        shown = firsts([*firsts(distinct, lambda row: row.program), *distinct], id)[:MOST_COMMANDS]
        if shown := sorted(within(560, shown, _brief), key=lambda row: row.at):
            commands = listed((_brief(row) for row in shown), len(distinct) - len(shown))
            draft.item(LOOKUP, f"{opening} {commands}", shown)


def _brief(row: Row) -> str:
    """A command by its program's name and first arguments."""
    _, found, arguments = row.command_line.lower().partition(row.program)
    arguments = row.command_line[len(row.command_line) - len(arguments) :].lstrip('"')
    return f"`{clip(base(row.process) + arguments, 170)}`" if found else command(row, 170)


def _connections(draft: Draft, rows: list[Row]) -> None:
    told = {row.dst_ip for row in draft.trail.callers}
    outbound = [
        row
        for row in rows
        if row.action == "network connection" and row.dst_port not in DOMAIN_PORTS
        if is_address(row.dst_ip) and row.dst_ip not in told
    ]
    for group in list(grouped(outbound, lambda row: row.program).values())[:MOST_DOERS]:
        by_peer = grouped(group, destination).values()
        peers = sorted((firsts(each, lambda r: r.src_port or r.id) for each in by_peer), key=len)
        peers = peers[::-1]
        shown = [max(each, key=lambda row: bool(row.process_guid)) for each in peers[:3]]
        places = (destination(each[0]) + times(len(each)) for each in peers[:3])
        text = f"{doer(shown[0])} connected to {listed(places, len(peers) - 3)}"
        if any(row.id in lead.events for lead in draft.leads for row in peers[0] + shown):
            continue
        if is_a("interpreter", group[0].program) or is_a("writable_path", group[0].process):
            sign = "beacon" if len(peers[0]) >= SIGNS["beacon"].least else "call_out"
            draft.lead(LOOKUP, sign, text, shown)
        else:
            draft.item(LOOKUP, text, shown)


def _dump(draft: Draft, rows: list[Row]) -> None:
    reach = SIGNS["dump_after_access"].minutes * 60
    opened = [r for r in rows if r.kind == "process_access" and is_a("lsass", r.object)]
    for dump in (row for row in rows if row.kind == "file" and is_a("dump_file", row.object)):
        for access in opened:
            if dump.apart(access) < reach and draft.owner(dump) is draft.owner(access):
                text = f"{doer(access)} opened lsass.exe and wrote the dump {clip(dump.object)}"
                draft.lead(LOOKUP, "dump_after_access", text, [dump, access])
                return


def _discovery(draft: Draft, rows: list[Row]) -> None:
    asked = [row for row in _starts(draft, rows) if is_a("discovery_tool", row.program)]
    tools = firsts(asked, lambda row: row.program)
    if len(tools) >= SIGNS["discovery_commands"].least:
        shown = tools[:MOST_CITED]
        text = f"The same process tree surveyed the host with {plural(len(asked), 'command')}"
        draft.lead(LOOKUP, "discovery_commands", f"{text}: {listed(map(_brief, shown))}", shown)


def _touches(draft: Draft, anchor: Row, rows: list[Row], verb: str) -> None:
    rows = [row for row in rows if row.object and not is_a("housekeeping", row.object)]
    told = {row.object.lower() for row in (anchor, *draft.trail.writes)}
    rows = [row for row in rows if row.object.lower() not in told]
    # The rest of a relative's files and keys is mostly noise.
    rows = [row for row in rows if draft.ties[row.id].role == "own" or _notable(row)]
    rows = [row for row in rows if not any(row.id in lead.events for lead in draft.leads)]
    for group in list(grouped(rows, lambda row: row.program).values())[:2]:
        distinct = firsts(group, lambda row: row.object.lower())
        distinct.sort(key=lambda row: (not _notable(row), anchor.apart(row)))
        shown = distinct[:3]
        things = listed(map(_thing, shown), len(distinct) - len(shown))
        draft.item(LOOKUP, f"{doer(group[0])} {verb} {things}", shown)


def _notable(row: Row) -> bool:
    return row.kind not in ("file", "registry") or any(
        is_a(name, row.object) for name in ("runnable", "archive_or_dump", "autostart")
    )


def _thing(row: Row) -> str:
    value = f" to `{clip(row.detail, 70)}`" if row.kind == "registry" else ""
    return target(row) + value


_TOUCHES: list[tuple[str, str, Callable[[Row], bool]]] = [
    ("file", "wrote", lambda row: row.source != "windows" or row.code in ("11", "15", "29")),
    ("registry", "set", lambda row: row.code in ("13", "4657") and "Binary" not in row.detail),
    ("pipe", "opened the pipe", lambda row: row.code == "17" and "Anonymous" not in row.object),
    ("remote_thread", "started a thread in", lambda row: True),
    ("dns", "looked up", lambda row: "." in row.object and row.object.lower() != row.host.lower()),
    (
        "image_load",
        "loaded",
        lambda row: is_a("writable_path", row.object) and row.object != row.process,
    ),
]
