"""Look-up 1: the alerted record with its codes decoded, and the process that it is about."""

import re

from phasegate.evidence.brief.draft import Draft
from phasegate.evidence.brief.processes import Process
from phasegate.evidence.brief.rows import Row, base
from phasegate.evidence.brief.wording import agent, clip, command, describe, flattened, listed, who
from phasegate.evidence.render.codes import meanings

LOOKUP = "record"
CODES = (
    "LogonType", "SubStatus", "GrantedAccess", "Properties", "TicketEncryptionType",
    "AuditPolicyChanges", "UserAccountControl", "AccessList",
)  # fmt: skip
# Native fields that say more of a record than its common columns do.
FURTHER = (
    "requestParameters", "requestObject", "Parameters", "ModifiedProperties", "errorMessage",
    "responseElements", "DeviceProperties", "ApplicationId", "WorkstationName",
    "LogonProcessName", "TargetOutboundUserName", "ServiceType", "ServiceAccount", "ObjectServer",
    "additionalEventData", "recipientAccountId", "ExtendedProperties", "ClientAppId", "MemberName",
    "AttributeLDAPDisplayName", "AttributeValue", "StartFunction", "StartModule", "Signature",
)  # fmt: skip
MAKER = ("Description", "Company", "OriginalFileName", "IntegrityLevel")
MODULE = re.compile(r"([^\\|]+)\+|(UNKNOWN)")
# Every call to open a process passes through these.
PLUMBING = ("ntdll.dll", "kernelbase.dll", "kernel32.dll")


def look_up(draft: Draft, anchor: Row) -> None:
    record = draft.logs.fields(anchor)[0]
    when = f"At {anchor.time:%Y-%m-%d %H:%M:%S} UTC" if anchor.time else "At an unknown time"
    where = f" on {clip(anchor.host)}" if anchor.host else ""
    text = f"{when}{where}, {describe(anchor, 400)}"
    if region := record.get("awsRegion"):
        text += f" in {clip(str(region))}"
    text += _means(anchor, text)
    service = draft.logs.field(anchor, "userIdentity", "invokedBy")
    if service and service not in text:
        text += f", through {clip(service)}"
    codes = meanings(record) if anchor.source == "windows" else {}
    if said := [f"{name}: {codes[name]}" for name in CODES if name in codes]:
        text += f" ({clip('; '.join(said))})"
    draft.item(LOOKUP, text, [anchor])
    if more := flattened({name: record.get(name) for name in FURTHER}, text, 420):
        draft.item(LOOKUP, f"The alerted record also gives {more}", [anchor])
    if modules := call_trace(draft, anchor):
        draft.item(LOOKUP, f"Its call trace runs through {listed(modules[:6])}", [anchor])
    if subject := draft.trail.subject:
        _process(draft, anchor, subject)


def call_trace(draft: Draft, row: Row) -> list[str]:
    """The libraries through which one process opened another."""
    frames = map("".join, MODULE.findall(draft.logs.field(row, "CallTrace")[:4000]))
    return [clip(each) for each in dict.fromkeys(frames) if each.lower() not in PLUMBING]


def _means(anchor: Row, said: str) -> str:
    """The program, account, key and client, where the sentence does not have them yet."""
    if anchor.process and anchor.source != "syslog" and anchor.kind != "logon":
        path = "" if anchor.process.lower() in said.lower() else clip(anchor.process)
        return (path and f", running from {path}") + (anchor.account and f" as {who(anchor)}")
    means = {
        "the key": anchor.session if anchor.source == "cloudtrail" else "",
        "the client": agent(anchor.user_agent),
    }
    named = listed(f"{name} {clip(value, 130)}" for name, value in means.items() if value)
    return f", with {named}" if named and not anchor.by_provider else ""


def _older(draft: Draft, anchor: Row, subject: Process) -> None:
    """Of a process that began before the logs, its other records give the account and command."""
    acting = None if anchor.actor else next((r for r in draft.rows("own") if r.actor), None)
    rows, facts = [], []
    if acting:
        rows, facts = [acting], [f"runs as {who(acting)}"]
    if child := next((c.witness for c in subject.children if c.witness.parent_command_line), None):
        rows.append(child)
        facts.append(f"was run as `{clip(child.parent_command_line, 260)}`")
    if facts:
        draft.item(LOOKUP, f"That process, whose start is not logged, {listed(facts)}", rows)


def _process(draft: Draft, anchor: Row, subject: Process) -> None:
    start = subject.witness
    if subject.starts and anchor.kind != "process_start":
        account = f" as {who(start)}" if start.account else ""
        parent = clip(base(start.parent)) or "an unrecorded parent"
        text = f"That process was {command(start, 260)}, started by {parent}{account}"
        draft.item(LOOKUP, text, [start])
    elif not subject.starts and anchor.source != "syslog":
        _older(draft, anchor, subject)
    if subject.starts:
        record = draft.logs.fields(start)[0]
        maker = flattened({name: record.get(name) for name in MAKER}, subject.image, 200)
        if "Description" in maker:
            text = f"{clip(base(subject.image))} is logged with {maker}"
            draft.item(LOOKUP, text, [start], context=True)
