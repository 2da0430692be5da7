"""Look-up 7, on hosts: signs that installed software, an installer or an update did this."""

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
    holds,
    on_host,
    same,
)
from phasegate.evidence.brief.wording import clip, describe, doer, listed, offset, plural, when, who

LOOKUP = "prevalence"
FRESH = ("service installed", "task created", "task updated")
PRODUCT = re.compile(r"[a-z]:\\program files(?: \(x86\))?\\[^\\]+\\", re.IGNORECASE)
DEVICE_SET_UP = "(channel = 'System' AND code IN ('20001', '20003'))"


def look_up(draft: Draft, anchor: Row) -> None:
    if not anchor.host or anchor.source == "syslog" or anchor.kind == "logon":
        return
    if subject := draft.trail.subject:
        _installed(draft, anchor, subject)
        _monitor(draft, anchor, subject)
        _opens_many(draft, anchor)
    if anchor.action == "service installed" and not draft.trail.logons:
        _set_up(draft, anchor)
    if anchor.kind == "account" and anchor.unattended and not draft.trail.logons:
        _first_boot(draft, anchor)
    _upkeep(draft, anchor)


def autonomous(process: Process | None) -> bool:
    """Whether a process runs from a protected folder for reasons of its own."""
    if not process:
        return True
    line, own = [process, *process.ancestors()], process.lineage() or [process]
    # An updater unpacks its next version into a temporary folder, and runs it from there.
    updating = any(is_a("updater", each.command_line or each.name) for each in own[-1:])
    placed = own[-1:] if updating else own
    return (
        all(is_a("protected_path", each.image) for each in placed)
        and not any(is_a("writable_path", each.command_line) for each in placed)
        and not any(is_a("remote_entry", each.name) for each in line)
        and not any(is_a(sort, own[-1].name) for sort in ("interpreter", "operator_tool"))
    )


def _installed(draft: Draft, anchor: Row, subject: Process) -> None:
    """An installed product at its own work: no person, script or remote caller set it going."""
    # What a shared host does may be on anyone's behalf, but its start is the system's own.
    idle = anchor.kind == "process_start" and not subject.children
    root = (subject.lineage() or [subject])[-1]
    if (subject.shared and not idle) or not autonomous(subject) or not _long_since(draft, root):
        return
    acting = next((row for row in (anchor, *draft.rows("own")) if row.actor), anchor)
    if not (acting.unattended or root.parent):
        return
    if any(is_a("self_check", row.program) for row in draft.rows()):
        return
    starter = f" by {clip(base(root.parent.image))}" if root.parent else " before the logs begin"
    account = f", and runs as {who(acting)}" if acting.actor else ""
    text = (
        f"This is the work of {clip(root.image)}, an installed program in a protected folder that "
        f"was started{starter}{account}"
    )
    rows = [anchor, acting, root.witness]
    if is_a("installer", root.name):
        # An installer runs any package, so only where the package came from can vouch for it.
        update = next((row for row in draft.rows() if is_a("upkeep", row.detail)), None)
        if not update:
            return
        text, rows = f"{text}, for a package from {clip(update.detail)}", [*rows, update]
    draft.lead(LOOKUP, "installed_software", text, rows)


def _long_since(draft: Draft, root: Process) -> bool:
    """Whether nothing shows the program being put there, or being started by someone's hand."""
    trail = draft.trail
    placed = any(base(row.object).lower() == root.name for row in trail.writes)
    remote = any(row.src_ip for row in trail.logons if row.detail.startswith("type 3"))
    if placed or remote or any(row.action in FRESH for row in trail.installs):
        return False
    managed = bool(root.parent and is_a("service_manager", root.parent.name))
    if not is_a("system_folder", root.image):
        return managed or not root.parent
    # Anyone can run a part of the system, or copy a program in among them.
    maker = draft.logs.field(root.witness, "Company") if root.starts else ""
    return managed and (not maker or "microsoft" in maker.lower())


def _monitor(draft: Draft, anchor: Row, subject: Process) -> None:
    """A system monitor that someone opened at the desk, and that behaves as the real one does."""
    lineage, top = subject.lineage(), subject.ancestors()[-1:]
    if not (top and is_a("desktop_shell", top[0].name)):
        return
    rows = draft.rows("alerted", "own", "descendant")
    driver = next((row for row in rows if is_a("monitor_driver", row.object)), None)
    if driver and lineage and all(is_a("monitor", each.name) for each in lineage):
        text = (
            f"{clip(base(subject.image))} is a system monitor, which looks into every process: "
            f"it was started from the desktop and brought its own driver, {clip(driver.object)}"
        )
        looks = [row for row in rows if row.kind == "process_access"][:1]
        draft.lead(LOOKUP, "monitor", text, [anchor, driver, lineage[-1].witness, *looks])


def _opens_many(draft: Draft, anchor: Row) -> None:
    if anchor.kind != "process_access":
        return
    own = [row for row in draft.rows("alerted", "own") if row.kind == anchor.kind]
    targets = firsts(
        (r for r in own if r.detail == anchor.detail), lambda r: base(r.object).lower()
    )
    if len(targets) >= SIGNS["opens_many"].least:
        text = (
            f"{doer(anchor)} opened {plural(len(targets), 'different program')} with the same "
            f"access, such as {listed(clip(base(row.object)) for row in targets[:3])}"
        )
        draft.lead(LOOKUP, "opens_many", text, targets[:3])


def _set_up(draft: Draft, anchor: Row) -> None:
    """A service that came with a device, or with the other services of one product."""
    near = every(on_host(anchor.host), around(anchor.time, *[SIGNS["set_up"].minutes] * 2))
    if product := PRODUCT.match(anchor.detail.lstrip('"')):
        where = every(near, "action = 'service installed'", holds("detail", product[0]))
        rows = draft.logs.select("Services from the same folder", where, 20)
        others = firsts((row for row in rows if row.object != anchor.object), lambda r: r.object)
        text = (
            f"It is part of one product's set-up, with {listed(clip(r.object) for r in others[:3])}"
        )
    elif is_a("system_driver", anchor.detail) and anchor.unattended:
        where = every(near, DEVICE_SET_UP, holds("fields", base(anchor.detail)))
        others = draft.logs.select("Devices set up with this driver", where, 3)
        text = f"Plug and Play was setting up a device whose driver is {clip(base(anchor.detail))}"
    else:
        return
    if others:
        draft.lead(LOOKUP, "set_up", text, [anchor, *others[:3]])


def _first_boot(draft: Draft, anchor: Row) -> None:
    """Set-up makes the built-in groups under the image's name, and then names the computer."""
    file = f"file = (SELECT file FROM events WHERE {same('id', anchor.id)})"
    named = f"(SELECT min(time) FROM events WHERE {every(file, on_host(anchor.host))})"
    where = every(
        file,
        "code = '4731' AND detail LIKE 'S-1-5-32-%'",
        around(anchor.time, SIGNS["first_boot"].minutes, 0),
        # The old name ends before the new one begins, so this is no other computer's set-up.
        f"host IN (SELECT host FROM events WHERE {file} GROUP BY host HAVING max(time) < {named})",
    )
    for row in draft.logs.select("Built-in groups being made just before", where, 1):
        text = (
            f"Windows was being installed: set-up made the built-in groups {offset(row, anchor)} "
            f"under the image's name, {clip(row.host)}, and then named the host {clip(anchor.host)}"
        )
        draft.lead(LOOKUP, "first_boot", text, [anchor, row])


def _upkeep(draft: Draft, anchor: Row) -> None:
    """A boot or an update just before, which sets off much that is otherwise rare."""
    update = every("kind = 'process_start'", fits("command_line", "upkeep"))
    where = every(
        on_host(anchor.host),
        either("kind = 'boot'", update, DEVICE_SET_UP),
        around(anchor.time, SIGNS["after_upkeep"].minutes, 0),
    )
    rows = draft.logs.select("Boots, updates and new devices just before", where, 20)
    row = next((row for row in reversed(rows) if row.id not in draft.ties), None)
    if not row:
        return
    what = {"boot": "the host started", "process_start": f"an update ran: {describe(row, 170)}"}
    text = f"Just before, {when(row, anchor)}, {what.get(row.kind, 'a device was set up')}"
    unattended = anchor.unattended or not anchor.actor
    if unattended and autonomous(draft.trail.subject) and not draft.trail.logons:
        draft.lead(LOOKUP, "after_upkeep", text, [row], draft.ties[anchor.id])
    else:
        draft.item(LOOKUP, text, [row], context=True)
