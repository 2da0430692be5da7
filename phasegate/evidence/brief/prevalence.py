"""Look-up 7, on hosts: how usual this is here and on peers, and what was going on just then."""

import re

from phasegate.evidence.brief.draft import Draft
from phasegate.evidence.brief.knowledge import SIGNS, is_a
from phasegate.evidence.brief.processes import Process
from phasegate.evidence.brief.rows import (
    Row,
    around,
    base,
    either,
    every,
    firsts,
    fits,
    machine,
    named,
    on_host,
    same,
)
from phasegate.evidence.brief.wording import clip, describe, doer, listed, offset, plural, span, who

LOOKUP = "prevalence"
# Ids, counters and dates differ from one run of a routine to the next.
VARYING = re.compile(
    r"\{?[0-9a-f]{8}-[0-9a-f-]{27}\}?|(?<=[a-z])[0-9a-f]{8,}|(?<![\d.])\d+(?![\d.])"
)
SETTLED_DAYS = 7
FRESH = ("service installed", "task created", "task updated")


def look_up(draft: Draft, anchor: Row) -> None:
    if not anchor.host or anchor.source == "syslog" or anchor.kind == "logon":
        return
    subject = draft.trail.subject
    if subject:
        _installed(draft, anchor, subject)
        _opens_many(draft, anchor)
    _recurrence(draft, anchor, subject)
    _upkeep(draft, anchor)


def _shape(row: Row) -> tuple[str, ...]:
    parts = (row.parent, row.process, row.command_line, row.object, row.detail)
    return (row.dst_ip, *(VARYING.sub("#", part.lower()) for part in parts))


def _autonomous(process: Process | None) -> bool:
    """Whether a process runs from a protected folder for reasons of its own."""
    if not process:
        return True
    line = [process, *process.ancestors()]
    own = process.lineage() or [process]
    return (
        all(is_a("protected_path", each.image) for each in line if not each.shared)
        and not any(is_a("remote_entry", each.name) for each in line)
        and not any(is_a(sort, own[-1].name) for sort in ("interpreter", "operator_tool"))
    )


def _installed(draft: Draft, anchor: Row, subject: Process) -> None:
    """An installed product at its own work: no person, script or remote caller set it going."""
    lineage = subject.lineage()
    if not lineage or not _autonomous(subject):
        return
    root = lineage[-1]
    acting = next((row for row in (anchor, *draft.rows("own")) if row.actor), anchor)
    if not acting.unattended or not _installed_long_since(draft, root):
        return
    if any(is_a("writable_path", each.command_line) for each in lineage) or any(
        is_a("self_check", row.program) for row in draft.rows()
    ):
        return
    starter = f", started by {clip(base(root.parent.image))}" if root.parent else ""
    text = (
        f"This is the work of the installed program {clip(root.image)}{starter}, running as "
        f"{who(acting)} with every program of the chain in a protected folder"
    )
    rows = [anchor, acting, root.witness]
    if is_a("installer", root.name):
        # An installer runs any package, so only where the package came from can vouch for it.
        update = next((row for row in draft.rows() if is_a("upkeep", row.detail)), None)
        if not update:
            return
        text, rows = f"{text}, for a package from {clip(update.detail)}", [*rows, update]
    draft.lead(LOOKUP, "installed_software", text, rows)


def _installed_long_since(draft: Draft, root: Process) -> bool:
    """Whether nothing shows the program being put there, or being started by someone's hand."""
    trail = draft.trail
    placed = any(base(row.object).lower() == root.name for row in trail.writes)
    if placed or trail.logons or any(row.action in FRESH for row in trail.installs):
        return False
    if not is_a("system_folder", root.image):
        return not root.parent or is_a("service_manager", root.parent.name)
    # Anyone can run a part of the system, or copy a program in among them.
    maker = draft.logs.field(root.witness, "Company") if root.starts else ""
    managed = root.parent and is_a("service_manager", root.parent.name)
    return bool(managed) and (not maker or "microsoft" in maker.lower())


def _opens_many(draft: Draft, anchor: Row) -> None:
    if anchor.kind != "process_access":
        return
    own = [row for row in draft.rows("alerted", "own") if row.kind == anchor.kind]
    targets = firsts(
        (r for r in own if r.detail == anchor.detail), lambda r: base(r.object).lower()
    )
    if len(targets) >= SIGNS["opens_many"].least:
        text = (
            f"{doer(anchor)} opened {plural(len(targets), 'different program')} with the same access, "
            f"such as {listed(clip(base(row.object)) for row in targets[:3])}, as a monitor does"
        )
        draft.lead(LOOKUP, "opens_many", text, targets[:3])


def _recurrence(draft: Draft, anchor: Row, subject: Process | None) -> None:
    where = every(
        same("kind", anchor.kind),
        same("code", anchor.code),
        named("process", anchor.process) if anchor.process else "",
        named("object", anchor.object) if anchor.process and anchor.object else "",
        named("actor", anchor.account) if anchor.account and not anchor.unattended else "",
    )
    rows = draft.logs.select("Events like the alerted one, on every host", where, 600)
    alike = [row for row in rows if _shape(row) == _shape(anchor)]
    here = [row for row in alike if machine(row.host) == machine(anchor.host)]
    peers = firsts((row for row in alike if row not in here), lambda row: machine(row.host))
    earlier = firsts(
        (row for row in here if row.at.date() < anchor.at.date()), lambda r: r.at.date()
    )
    routine = _autonomous(subject) and not draft.trail.logons
    if len(earlier) >= SIGNS["long_recurred"].least and (
        (anchor.at - earlier[0].at).days >= SETTLED_DAYS
    ):
        text = (
            f"The same thing happened on this host on {plural(len(earlier), 'earlier day')}, "
            f"beginning {span(earlier[0].apart(anchor))} before"
        )
        draft.lead(LOOKUP, "long_recurred", text, [anchor, earlier[0], earlier[-1]])
    elif len(here) > 1 and here[-1].apart(here[0]) > 60:
        text = f"It occurs {len(here):,} times on this host in {span(here[-1].apart(here[0]))}"
        draft.item(LOOKUP, text, [here[0], here[-1]], context=True)
    if peers:
        hosts = listed((clip(row.host) for row in peers[:3]), len(peers) - 3)
        text = f"The same thing, in the same form, also happens on {hosts}"
        if routine and (anchor.unattended or not anchor.actor):
            draft.lead(LOOKUP, "peers_share", text, [anchor, *peers[:3]])
        else:
            draft.item(LOOKUP, text, peers[:3])
    elif len(alike) == 1 and draft.logs.total(where) <= len(rows):
        text = "No other event in the logs has the same form as the alerted one"
        draft.item(LOOKUP, text, alike, context=True)


def _upkeep(draft: Draft, anchor: Row) -> None:
    """A boot or an update just before, which sets off much that is otherwise rare."""
    update = every("kind = 'process_start'", fits("command_line", "upkeep"))
    where = every(
        on_host(anchor.host),
        either("kind = 'boot'", update),
        around(anchor.time, SIGNS["after_upkeep"].minutes, 0),
    )
    rows = [
        r
        for r in draft.logs.select("Boots and updates just before", where, 20)
        if r.id not in draft.ties
    ]
    if not rows:
        return
    row = rows[-1]
    what = "the host started" if row.kind == "boot" else f"an update ran: {describe(row, 170)}"
    text = f"Just before ({offset(row, anchor)}), {what}"
    subject = draft.trail.subject
    if (anchor.unattended or not anchor.actor) and _autonomous(subject) and not draft.trail.logons:
        draft.lead(LOOKUP, "after_upkeep", text, [row], draft.ties[anchor.id])
    else:
        draft.item(LOOKUP, text, [row], context=True)
