"""Ties events to the alert through services, tasks and files: who made them, and what they ran."""

import re

from phasegate.evidence.brief.draft import ALERTED, Draft, Tie
from phasegate.evidence.brief.knowledge import is_a
from phasegate.evidence.brief.links.sessions import link_session, private
from phasegate.evidence.brief.links.trees import MOST_HOPS, tie_process, vouched
from phasegate.evidence.brief.processes import Process
from phasegate.evidence.brief.rows import (
    Row,
    among,
    around,
    base,
    either,
    every,
    firsts,
    fits,
    holds,
    machine,
    named,
    on_host,
)
from phasegate.evidence.brief.wording import clip
from phasegate.evidence.store import literal

INSTALLED = re.compile(
    r"\\Services\\([^\\]+)(?:\\|$)"
    r"|(?:\\TaskCache\\Tree|\\System32\\Tasks)(\\.+?)(?:\\(?:Id|Index|SD))?$",
    re.IGNORECASE,
)
WRITE_DATA = 0x2
PROGRAM = re.compile(
    r"(?<![^\\/\s\"'%<>])[^\\/\s\"'%<>]{1,99}\.(?:exe|bat|cmd|ps1|vbs|js|dll|sys)\b", re.IGNORECASE
)


def installed_name(row: Row) -> str:
    """The service or task that an event is about, also by way of its registry key or file."""
    if row.kind in ("service", "task"):
        return row.object
    found = INSTALLED.search(row.object) if row.kind in ("registry", "file") else None
    return (found[1] or found[2]) if found else ""


def link_installation(draft: Draft, anchor: Row) -> list[Row]:
    """Every record of the alerted service or task, and the commands that name it."""
    if not (name := installed_name(anchor)):
        return []
    records = every("kind IN ('service', 'task')", f"lower(object) = lower({literal(name)})")
    where = every(on_host(anchor.host), records, around(anchor.time, 60, 60))
    installs = draft.logs.select("Records of the same service or task", where, 50)
    twins = [row for row in installs if row.apart(anchor) < 2 and row.action == anchor.action]
    draft.tie_rows(ALERTED, twins)
    tie = Tie("object", f"same service or task, {clip(name, 80)}")
    draft.tie_rows(tie, installs)
    keys = either(holds("object", f"\\Services\\{name}\\"), holds("object", f"\\Tasks{name}"))
    draft.tie(tie, every(on_host(anchor.host), keys, around(anchor.time, 2, 2)))
    word = rf"[\s\"'\\=]{re.escape(base(name))}($|[\s\"'])".replace("\\ ", " ")
    commands = every(
        "kind = 'process_start'",
        f"regexp_matches(command_line, {literal(word)}, 'i')",
        fits("command_line", "install_command"),
        either(on_host(anchor.host), holds("command_line", machine(anchor.host))),
        around(anchor.time, 2, 0.2),
    )
    for row in draft.logs.select("Commands that name the service or task", commands, 2):
        if creator := draft.owner(row):
            draft.trail.callers.append(row)
            tie_process(draft, creator, "origin", "created the service or task", direct=True)
    return installs


def _runs(install: Row, process: Process) -> bool:
    """Whether a process is what a service or task was set to run."""
    wanted, ran = (
        re.findall(r"[^\s\"']+", text.lower()) for text in (install.detail, process.command_line)
    )
    programs = [name.lower() for name in PROGRAM.findall(install.detail)]
    if wanted and "%comspec%" in wanted[0]:
        programs.insert(0, "cmd.exe")
    if not wanted or process.name not in (*programs[:1], base(wanted[0]), base(wanted[0]) + ".exe"):
        return False
    return not ran or len(wanted) == 1 or "%" in wanted[-1] or base(wanted[-1]) == base(ran[-1])


def link_launched(draft: Draft, installs: list[Row], anchor: Row) -> None:
    """What the alerted service, task or file went on to run."""
    commands = [row for row in (anchor, *installs) if row.detail and installed_name(row)]
    dropped = anchor.kind in ("file", "share") and is_a("runnable", anchor.object)
    if not (commands or dropped):
        return
    commands = firsts(commands, lambda row: row.detail)
    for process in draft.processes(anchor.host).started:
        if (process.witness.at - anchor.at).total_seconds() < -10:
            continue
        by_manager = not process.parent or is_a("service_manager", process.parent.name)
        if (by_manager and any(_runs(row, process) for row in commands)) or (
            dropped
            and base(anchor.object).lower() in f"{process.image} {process.command_line}".lower()
        ):
            draft.trail.launched.append(process)
    del draft.trail.launched[3:]
    below = [each for top in draft.trail.launched for each in (top, *top.descendants())]
    if below:
        chain = f"launched by the alerted {'file' if dropped else 'service or task'}"
        draft.tie_processes(Tie("descendant", chain), below)


def link_launcher(draft: Draft, root: Process) -> list[Row]:
    """The creation of the service or task that started a tree."""
    if not (root.starts and root.parent and is_a("service_manager", root.parent.name)):
        return []
    where = every(
        on_host(root.host),
        "kind IN ('service', 'task') AND detail IS NOT NULL",
        around(root.since, 7 * 24 * 60, 0.2),
    )
    rows = draft.logs.select("Services and tasks created on the host", where, 200)
    installs = [row for row in rows if _runs(row, root)][-3:]
    draft.tie_rows(Tie("origin", f"the service or task that launched {clip(root.name)}"), installs)
    return installs


def _writes(row: Row) -> bool:
    access = re.fullmatch(r"0x[0-9a-f]+", row.detail.lower())
    return row.kind != "share" or not access or bool(int(access[0], 16) & WRITE_DATA)


def link_copies(draft: Draft) -> None:
    """What became of the programs that a tied session copied to a share."""
    copies = [r for r in draft.rows() if r.kind == "share" and is_a("runnable", r.object)]
    for row in firsts(filter(_writes, copies), lambda row: row.object.lower())[:MOST_HOPS]:
        uses = either(
            every("kind IN ('file', 'image_load')", named("object", row.object)),
            every("kind = 'process_start'", named("process", row.object)),
        )
        tie = Tie("origin", f"{clip(base(row.object))}, which the session copied there")
        draft.tie(tie, every(on_host(row.host), uses, around(row.time, 1, 60)))


def link_writers(draft: Draft, anchor: Row, installs: list[Row]) -> None:
    """Who wrote the programs that ran, and the file that the alert is about."""
    subject = draft.trail.subject
    lineage = subject.lineage() if subject else []
    texts = [row.detail for row in installs] + [each.command_line for each in lineage]
    names = [name for text in texts for name in PROGRAM.findall(text[:1000])]
    names += [each.name for each in lineage if each.name]
    # The kernel writes what a remote client copies to a share.
    copied = anchor.kind == "file" and subject and subject.name == "system"
    if copied or anchor.kind in ("image_load", "driver_load"):
        names.append(anchor.object)
    names += [row.object for row in draft.rows("origin") if row.kind == "image_load"]
    # An archive's name stays in the path of a program that is run from inside it.
    names += re.findall(r"Temp\d_([^\\]+\.zip)", " ".join(each.image for each in lineage))
    if not names:
        return
    where = every(
        on_host(anchor.host),
        "kind IN ('file', 'share') AND code NOT IN ('23', '26', '4656', '4658', '4663')",
        among("lower(parse_filename(object, 'both_slash'))", (base(n).lower() for n in names)),
        around(anchor.time, 7 * 24 * 60, 0.1),
    )
    rows = draft.logs.select("Who wrote the files involved", where, 100)
    rows = [row for row in rows if row is not anchor and _writes(row)]
    # Where a share and the kernel both log a copy, the share's record names the client.
    rows.sort(key=lambda row: row.kind != "share")
    draft.trail.writes = firsts(rows, lambda row: base(row.object).lower())[-4:]
    for row in draft.trail.writes:
        chain = f"wrote {clip(base(row.object))}"
        draft.tie_rows(Tie("origin", chain), [row])
        writer = draft.owner(row)
        if writer and writer not in lineage:
            # An installer or a browser writes for everyone, so the rest of its work is not ours.
            if not vouched(writer):
                tie_process(draft, writer, "origin", chain, direct=True)
        elif row.kind == "share" and private(row):
            link_session(draft, row)
