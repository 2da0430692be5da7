"""Look-up 4: encoded commands opened, their addresses matched to connections, and secrets."""

import re

from phasegate.evidence.brief.draft import Draft
from phasegate.evidence.brief.knowledge import is_a
from phasegate.evidence.brief.rows import Row, among, base, every, firsts, fits, grouped, is_address
from phasegate.evidence.brief.wording import clip, destination, doer, listed, times
from phasegate.evidence.render.decode import decode
from phasegate.evidence.render.secrets import exposed

LOOKUP = "commands"
URL = re.compile(r"\b(?:https?|ftp|wss?|ldap)://([\w.-]+)[^\s'\"`;|)<>]*", re.IGNORECASE)
IP = re.compile(r"(?<![\w.])(?:\d{1,3}\.){3}\d{1,3}(?![\w.])")
ENCODED = re.compile(r"[A-Za-z0-9+/]{24}")
CALL = re.compile(
    r"\b((?:Invoke|Find)-(?!Expression|Command -ScriptBlock \$)\w+)(?= +-| *\|)[^\r\n;|]*",
    re.IGNORECASE,
)
MODULE_CALL = re.compile(r"(?<![\w\]:$-])([a-z]{4,12}::[a-z]{3,20})\b[^\r\n;|]{0,400}")
TAIL = 300
MOST_COMMANDS = 40
MOST_SHOWN = 2
TYPED = range(8, 600)


def look_up(draft: Draft, anchor: Row) -> None:
    subject = draft.trail.subject
    lineage = [each for each in (subject.lineage() if subject else ()) if each.command_line]
    texts = {each.command_line: (clip(base(each.image)), each.witness) for each in lineage}
    for text, (_, row) in texts.items():
        if kinds := exposed(text):
            said = f"A secret ({listed(kinds)}) is exposed in the command line `{clip(text, 200)}`"
            draft.lead(LOOKUP, "exposed_secret", said, [row])
            break
    for row in sorted(draft.rows(), key=anchor.apart):
        if row.kind in ("service", "task", "registry") and row.detail:
            texts.setdefault(row.detail, (clip(base(row.object)), row))
        elif row.command_line and row.command_line not in texts:
            texts[row.command_line] = (doer(row), row)
    _scripts(draft, anchor)
    _invoked(draft, anchor)
    opened: list[tuple[str, Row, list[str]]] = []
    told: set[frozenset[str]] = set()
    for text in [each for each in texts if ENCODED.search(each)][:MOST_COMMANDS]:
        # One payload is often wrapped anew for each launch, and always names the same servers.
        if (layers := decode(text)) and (mark := frozenset(_named(layers) or layers)) not in told:
            told.add(mark)
            opened.append((*texts[text], layers))
    for name, row, layers in opened[:MOST_SHOWN]:
        _decoded(draft, f"The encoded command of {name}", row, layers)


def _scripts(draft: Draft, anchor: Row) -> None:
    """What was typed or sent to a shell. Long blocks are mostly libraries being loaded."""
    typed = [
        row
        for row in sorted(draft.rows(), key=anchor.apart)
        if row.code == "4104" and len(row.detail) in TYPED and row not in draft.alerted
        if not is_a("shell_chatter", row.detail)
    ]
    if shown := firsts(typed, lambda row: row.detail)[:3]:
        scripts = listed(f"`{clip(row.detail, 200)}`" for row in shown)
        draft.item(LOOKUP, f"{doer(shown[0])} ran {scripts}", shown)


def _invoked(draft: Draft, anchor: Row) -> None:
    """A toolkit is a long library. Its closing call, or a `module::command`, says what it did."""
    if not any(row.kind == "script" for row in draft.rows()):
        return
    # A toolkit logs more than a chain summarises, so these are read afresh.
    scripts = among("id", (each for each, tie in draft.ties.items() if tie.direct))
    where = every(scripts, "kind = 'script'", fits("raw", "tool_call"))
    rows = sorted(draft.logs.select("Scripts that call a tool", where, 300), key=anchor.apart)
    calls: dict[str, tuple[str, Row]] = {}
    for row, record in zip(rows, draft.logs.fields(*rows), strict=True):
        text = str(record.get("ScriptBlockText") or record.get("Payload") or row.detail)
        closing = [each for each in CALL.finditer(text) if each.end() > len(text) - TAIL]
        for call in filter(None, [MODULE_CALL.search(text), *closing[-1:]]):
            calls.setdefault(call[1].lower(), (call[0], row))
    if shown := list(calls.values())[:3]:
        said = listed(f"`{clip(call, 170)}`" for call, _ in shown)
        draft.item(LOOKUP, f"The scripts of {doer(shown[0][1])} hold {said}", [r for _, r in shown])


def _named(layers: list[str]) -> dict[str, str]:
    """Each host that the decoded text names, with the fullest form in which it does."""
    whole = "\n".join(layers)
    addresses = {address: address for address in IP.findall(whole) if is_address(address)}
    return addresses | {found[1].lower(): found[0] for found in URL.finditer(whole)}


def _decoded(draft: Draft, what: str, row: Row, layers: list[str]) -> None:
    named = dict(list(_named(layers).items())[:20])
    contacts = [
        each
        for each in draft.rows()
        if each.kind in ("network", "dns")
        and (each.dst_ip in named or each.object.lower() in named)
    ]
    if contacts:
        # The process that runs the payload counts before an ancestor that reached the same server.
        busiest = max(
            grouped(contacts, lambda each: (each.program, each.dst_port)).values(),
            key=lambda group: (draft.ties[group[0].id].role != "ancestor", len(group)),
        )
        contact = max(busiest, key=lambda each: bool(each.process_guid))
        hidden = named.get(contact.dst_ip) or named[contact.object.lower()]
        count = len(firsts(busiest, lambda each: each.src_port or each.id))
        reached = f"connected to {destination(contact)}" if contact.dst_ip else "looked it up"
        text = f"{what} hides {clip(hidden)}, and {doer(contact)} {reached}{times(count)}"
        draft.lead(LOOKUP, "decoded_contact", text, [contact, row])
    elif named:
        draft.item(LOOKUP, f"{what} names {listed(map(clip, list(named.values())[:3]))}", [row])
    depth = f", the first of {len(layers)} layers" if len(layers) > 1 else ""
    draft.item(LOOKUP, f"{what} decodes to `{clip(layers[0], 300)}`{depth}", [row])
