"""Look-up 1: the alerted record, with its codes decoded."""

from phasegate.evidence.brief.draft import Draft
from phasegate.evidence.brief.rows import Row, base
from phasegate.evidence.brief.wording import clip, command, describe, who
from phasegate.evidence.render.codes import meanings
from phasegate.evidence.render.secrets import mask_value

LOOKUP = "record"
CODES = ("LogonType", "SubStatus", "GrantedAccess", "Properties", "TicketEncryptionType")
# Where sources keep the arguments of a call, when the `detail` column holds something else.
ARGUMENTS = ("requestParameters", "Parameters", "ModifiedProperties", "target", "requestObject")


def look_up(draft: Draft, anchor: Row) -> None:
    when = f"At {anchor.time:%Y-%m-%d %H:%M:%S} UTC" if anchor.time else "At an unknown time"
    where = f" on {clip(anchor.host)}" if anchor.host else ""
    text = f"{when}{where}, {describe(anchor, 320)}"
    if anchor.process and anchor.source != "syslog" and anchor.kind != "logon":
        if anchor.kind != "process_start":
            text += f", running from {clip(anchor.process)}"
        if anchor.account:
            text += f" as {who(anchor)}"
    if anchor.source == "windows":
        codes = meanings(draft.logs.fields(anchor)[0])
        if said := [f"{name}: {codes[name]}" for name in CODES if name in codes]:
            text += f" ({clip('; '.join(said))})"
    elif anchor.user_agent:
        text += f", with the client {clip(anchor.user_agent, 80)}"
    draft.item(LOOKUP, text, [anchor])
    _arguments(draft, anchor, text)
    subject = draft.trail.subject
    if subject and subject.starts and anchor.kind != "process_start" and not subject.shared:
        start = subject.witness
        account = f" as {who(start)}" if start.account else ""
        parent = clip(base(start.parent)) or "an unrecorded parent"
        draft.item(
            LOOKUP, f"That process was {command(start, 260)}, started by {parent}{account}", [start]
        )


def _arguments(draft: Draft, anchor: Row, said: str) -> None:
    record = draft.logs.fields(anchor)[0]
    values = _leaves(mask_value({name: record.get(name) for name in ARGUMENTS}), "")
    fresh = [f"{name}={clip(value, 130)}" for name, value in values if clip(value, 130) not in said]
    if fresh:
        draft.item(LOOKUP, f"The alerted call also gave {clip(', '.join(fresh), 420)}", [anchor])


def _leaves(value: object, name: str) -> list[tuple[str, str]]:
    """The values in nested arguments, each under its nearest name."""
    if isinstance(value, dict):
        if "Name" in value:
            return _leaves(value.get("Value", value.get("NewValue")), str(value["Name"]))
        return [leaf for key, item in value.items() for leaf in _leaves(item, key)]
    if isinstance(value, list):
        return [leaf for item in value[:10] for leaf in _leaves(item, name)]
    return [] if value in (None, "") else [(name, str(value))]
