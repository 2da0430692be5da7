"""Look-up 1: the alerted record, with its codes decoded."""

from phasegate.evidence.brief.draft import Draft
from phasegate.evidence.brief.rows import Row, base
from phasegate.evidence.brief.wording import clip, command, describe, flattened, who
from phasegate.evidence.render.codes import meanings

LOOKUP = "record"
CODES = ("LogonType", "SubStatus", "GrantedAccess", "Properties", "TicketEncryptionType")
# Where sources keep the arguments of a call, when the `detail` column holds something else.
ARGUMENTS = ("requestParameters", "requestObject", "Parameters", "ModifiedProperties")


def look_up(draft: Draft, anchor: Row) -> None:
    when = f"At {anchor.time:%Y-%m-%d %H:%M:%S} UTC" if anchor.time else "At an unknown time"
    where = f" on {clip(anchor.host)}" if anchor.host else ""
    text = f"{when}{where}, {describe(anchor, 360)}"
    if anchor.process and anchor.source != "syslog" and anchor.kind != "logon":
        if anchor.kind != "process_start" or anchor.process.lower() not in text.lower():
            text += f", running from {clip(anchor.process)}"
        if anchor.account:
            text += f" as {who(anchor)}"
    if anchor.source == "windows":
        codes = meanings(draft.logs.fields(anchor)[0])
        if said := [f"{name}: {codes[name]}" for name in CODES if name in codes]:
            text += f" ({clip('; '.join(said))})"
    elif anchor.user_agent and not anchor.by_provider:
        text += f", with the client {clip(anchor.user_agent, 80)}"
    draft.item(LOOKUP, text, [anchor])
    if anchor.source != "windows":
        record = draft.logs.fields(anchor)[0]
        if more := flattened([record.get(name) for name in ARGUMENTS], text, 320):
            draft.item(LOOKUP, f"The alerted record also gives {more}", [anchor])
    subject = draft.trail.subject
    if subject and subject.starts and anchor.kind != "process_start" and not subject.shared:
        start = subject.witness
        account = f" as {who(start)}" if start.account else ""
        parent = clip(base(start.parent)) or "an unrecorded parent"
        draft.item(
            LOOKUP, f"That process was {command(start, 260)}, started by {parent}{account}", [start]
        )
