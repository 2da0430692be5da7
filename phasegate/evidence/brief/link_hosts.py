"""Ties events to the alert through processes, services, tasks, files and logon sessions."""

import re

from phasegate.evidence.brief.draft import ALERTED, Draft, Role, Tie
from phasegate.evidence.brief.knowledge import is_a
from phasegate.evidence.brief.processes import MOST_DESCENDANTS, Process, events_of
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
    named,
    on_host,
    same,
)
from phasegate.evidence.brief.wording import clip
from phasegate.evidence.store import literal

INSTALLED = re.compile(
    r"\\Services\\([^\\]+)(?:\\|$)|(?:\\TaskCache\\Tree|\\System32\\Tasks)(\\.+?)(?:\\(?:Id|Index|SD))?$",
    re.IGNORECASE,
)
PROGRAM = re.compile(r"[^\\/\s\"'%<>]+\.(?:exe|bat|cmd|ps1|vbs|js|dll|sys)\b", re.IGNORECASE)
NETWORK_LOGONS = ("3", "8")
MOST_HOPS = 2
RELAUNCH_SECONDS = 10
MOST_PORTS = 50
WEB_PORTS = (53, 80, 443)


def link_hosts(draft: Draft, anchor: Row) -> None:
    subject = draft.trail.subject = draft.owner(anchor) or _connector(draft, anchor)
    if subject and anchor.kind == "process_start":
        draft.tie_rows(ALERTED, subject.starts)
    if subject:
        _tree(draft, subject)
    installs = _installation(draft, anchor)
    _launched(draft, installs, anchor)
    for process in subject.lineage()[-1:] if subject else ():
        installs += _launcher(draft, process)
    draft.trail.installs = installs
    _writers(draft, anchor, installs)
    starts = [each.witness for each in subject.lineage() if each.starts] if subject else []
    sessions = firsts([anchor, *draft.alerted, *installs, *starts], lambda row: row.session)
    for row in [row for row in sessions if _private(row)][:MOST_HOPS]:
        _session(draft, row)
    _onward(draft)


def _onward(draft: Draft) -> None:
    """What the tree did on other hosts: the logons that its connections made, and their sessions."""
    rows = draft.rows("alerted", "own", "descendant", "ancestor")
    ports = {(row.src_ip, row.src_port): row for row in rows if row.action == "network connection"}
    ends = [
        every(same("src_ip", address), same("src_port", port), around(row.time, 1, 1))
        for (address, port), row in ports.items()
        if port and is_address(address) and row.dst_port not in WEB_PORTS
    ]
    if ends:
        where = every("code = '4624'", either(*ends[:MOST_PORTS]))
        logons = [row for row in draft.logs.select("Logons by the tree", where) if _private(row)]
        for logon in [row for row in logons if not row.unattended][: MOST_HOPS * 2]:
            tie = Tie("session", f"the process tree logged on to {clip(logon.host)}")
            _visit(draft, tie, every(on_host(logon.host), same("session", logon.session)))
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
        draft.tie(tie, events_of(fresh[:MOST_DESCENDANTS]))


def tie_process(draft: Draft, process: Process, role: Role, chain: str, direct: bool) -> None:
    """Tie all that a process, its own ancestors and their descendants did."""
    if lineage := process.lineage():
        family = [*lineage, *lineage[-1].descendants()][:MOST_DESCENDANTS]
        draft.tie(Tie(role, chain, direct), events_of(family))


def _tree(draft: Draft, subject: Process) -> None:
    name = clip(subject.name) or "the alerted process"
    if subject.shared:
        return
    draft.tie(Tie("own", f"same process, {name}"), events_of([subject, *_relaunches(subject)[:3]]))
    if below := subject.descendants():
        draft.tie(Tie("descendant", f"descendant of {name}"), events_of(below))
        if len(below) >= MOST_DESCENDANTS:
            draft.omitted.append(f"Only the nearest {len(below)} descendants were followed.")
    if above := subject.lineage()[1:]:
        draft.tie(Tie("ancestor", f"ancestor of {name}"), events_of(above))
        beside = [each for each in above[-1].descendants() if each not in (subject, *above, *below)]
        if beside:
            # An installed agent starts many unrelated things. A shell or an implant has one user.
            direct = not all(_vouched(each) for each in above)
            draft.tie(Tie("sibling", f"shares an ancestor with {name}", direct), events_of(beside))
    _injectors(draft, subject.lineage())


def _vouched(process: Process) -> bool:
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


def _connector(draft: Draft, anchor: Row) -> Process | None:
    """The process behind a connection that a network sensor saw."""
    if anchor.kind == "logon" or not (anchor.src_ip and anchor.dst_ip):
        return None
    where = every(
        "kind = 'network' AND process IS NOT NULL",
        same("src_ip", anchor.src_ip),
        same("dst_ip", anchor.dst_ip),
        same("src_port", anchor.src_port) if anchor.src_port else around(anchor.time, 5, 5),
    )
    rows = draft.logs.select("The process behind the alerted connection", where, 5)
    return draft.owner(rows[0]) if rows else None


def installed_name(row: Row) -> str:
    """The service or task that an event is about, also by way of its registry key or file."""
    if row.kind in ("service", "task"):
        return row.object
    found = INSTALLED.search(row.object) if row.kind in ("registry", "file") else None
    return (found[1] or found[2]) if found else ""


def _installation(draft: Draft, anchor: Row) -> list[Row]:
    """Every record of the alerted service or task, and the commands that name it."""
    if not (name := installed_name(anchor)):
        return []
    records = every("kind IN ('service', 'task')", f"lower(object) = lower({literal(name)})")
    where = every(on_host(anchor.host), records, around(anchor.time, 60, 60))
    installs = draft.logs.select("Records of the same service or task", where, 50)
    twins = [row for row in installs if row.apart(anchor) < 2 and row.kind == anchor.kind]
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


def _launched(draft: Draft, installs: list[Row], anchor: Row) -> None:
    """What the alerted service, task or file went on to run."""
    commands = [row for row in (anchor, *installs) if row.detail and installed_name(row)]
    dropped = anchor.kind in ("file", "share") and is_a("runnable", anchor.object)
    if not (commands or dropped):
        return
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
        draft.tie(Tie("descendant", chain), events_of(below[:MOST_DESCENDANTS]))


def _launcher(draft: Draft, root: Process) -> list[Row]:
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


def _writers(draft: Draft, anchor: Row, installs: list[Row]) -> None:
    """Who wrote the programs that ran, and the file that the alert is about."""
    subject = draft.trail.subject
    lineage = subject.lineage() if subject else []
    texts = [row.detail for row in installs] + [each.command_line for each in lineage]
    names = [name for text in texts for name in PROGRAM.findall(text[:1000])]
    names += [each.name for each in lineage if each.name]
    if anchor.kind in ("image_load", "driver_load"):
        names.append(anchor.object)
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
    draft.trail.writes = firsts(rows, lambda row: base(row.object).lower())[-4:]
    for row in draft.trail.writes:
        chain = f"wrote {clip(base(row.object))}"
        draft.tie_rows(Tie("origin", chain), [row])
        writer = draft.owner(row)
        if writer and writer not in lineage:
            # An installer or a browser writes for everyone, so the rest of its work is not ours.
            if not _vouched(writer):
                tie_process(draft, writer, "origin", chain, direct=True)
        elif row.kind == "share" and _private(row):
            _session(draft, row)


def _private(row: Row) -> bool:
    """Whether an event's logon session is one actor's, unlike those that services share."""
    return bool(row.session and row.host) and not is_a("shared_session", row.session)


def _session(draft: Draft, row: Row) -> None:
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
    direct = remote or not draft.trail.subject or draft.trail.subject.shared
    draft.tie_rows(Tie("session", f"logon of session {clip(row.session)}"), logons)
    tie = Tie("session", f"same logon session, {clip(row.session)}", direct)
    _visit(draft, tie, session)
    if logon and remote and is_address(logon.src_ip) and not logon.unattended:
        visit = every(here, by_actor(logon), same("src_ip", logon.src_ip), around(logon.time, 5, 5))
        others = f"session IN (SELECT session FROM events WHERE {visit})"
        chain = f"same account from the same address, {logon.src_ip}"
        private = f"NOT {fits('session', 'shared_session')}"
        _visit(draft, Tie("session", chain), every(here, others, private))
    if logon and is_address(logon.src_ip):
        _caller(draft, logon)


def _caller(draft: Draft, logon: Row) -> None:
    """The process on the source host that holds the other end of a logon's connection."""
    outbound = every(
        "kind = 'network' AND process IS NOT NULL",
        f"NOT {on_host(logon.host)}",
        same("src_ip", logon.src_ip),
    )
    where = every(outbound, same("src_port", logon.src_port or -1), around(logon.time, 5, 1))
    rows = draft.logs.select("The connection behind the logon", where, 10)
    rows.sort(key=lambda row: not row.process_guid)
    process = draft.owner(rows[0]) if rows else None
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
