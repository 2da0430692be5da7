"""The order in which events are tied to the alert: the shortest chains first."""

from phasegate.evidence.brief.draft import ALERTED, Draft
from phasegate.evidence.brief.links.accounts import link_accounts, link_entities
from phasegate.evidence.brief.links.installs import (
    link_copies,
    link_installation,
    link_launched,
    link_launcher,
    link_writers,
)
from phasegate.evidence.brief.links.sessions import link_caller, link_onward, link_session, private
from phasegate.evidence.brief.links.trees import MOST_HOPS, link_scripts, link_tree, script_host
from phasegate.evidence.brief.processes import Process
from phasegate.evidence.brief.rows import Row, around, every, firsts, is_address, same

# Kerberos requests open no session, but name the port that they came from.
TICKETS = ("4768", "4769", "4771")


def link(draft: Draft) -> None:
    if not draft.anchor:
        link_entities(draft)
        return
    if draft.anchor.source != "syslog":
        _on_hosts(draft, draft.anchor)
    link_accounts(draft, draft.anchor)


def _on_hosts(draft: Draft, anchor: Row) -> None:
    subject = draft.trail.subject = (
        draft.owner(anchor) or _connector(draft, anchor) or script_host(draft, anchor)
    )
    if subject and anchor.kind == "process_start":
        draft.tie_rows(ALERTED, subject.starts)
    if subject:
        link_tree(draft, subject, anchor)
    installs = link_installation(draft, anchor)
    link_launched(draft, installs, anchor)
    for process in subject.lineage()[-1:] if subject else ():
        installs += link_launcher(draft, process)
    draft.trail.installs = installs
    link_writers(draft, anchor, installs)
    starts = [each.witness for each in subject.lineage() if each.starts] if subject else []
    sessions = firsts([anchor, *draft.alerted, *installs, *starts], lambda row: row.session)
    for row in [row for row in sessions if private(row)][:MOST_HOPS]:
        link_session(draft, row)
    if anchor.source == "windows" and anchor.code in TICKETS and is_address(anchor.src_ip):
        link_caller(draft, anchor)
    link_onward(draft)
    link_copies(draft)
    link_scripts(draft)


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
