"""Look-up 4: encoded commands opened, their addresses matched to connections, and secrets."""

import re

from phasegate.evidence.brief.draft import Draft
from phasegate.evidence.brief.rows import Row, among, either, every, firsts, is_address, on_host
from phasegate.evidence.brief.wording import clip, destination, doer, listed, plural
from phasegate.evidence.render.decode import decode
from phasegate.evidence.render.secrets import exposed

LOOKUP = "commands"
URL = re.compile(r"\b(?:https?|ftp|wss?|ldap)://([\w.-]+)[^\s'\"`;|)<>]*", re.IGNORECASE)
IP = re.compile(r"(?<![\w.])(?:\d{1,3}\.){3}\d{1,3}(?![\w.])")
ENCODED = re.compile(r"[A-Za-z0-9+/]{24}")
MOST_COMMANDS = 40
MOST_SHOWN = 2


def look_up(draft: Draft, anchor: Row) -> None:
    subject = draft.trail.subject
    lineage = subject.lineage() if subject else []
    texts = {each.command_line: each.witness for each in lineage if each.command_line}
    for text, row in texts.items():
        if kinds := exposed(text):
            said = f"A secret ({listed(kinds)}) is exposed in the command line `{clip(text, 200)}`"
            draft.lead(LOOKUP, "exposed_secret", said, [row], draft.ties.get(row.id))
            break
    for row in sorted(draft.rows(), key=anchor.apart):
        stored = row.detail if row.kind in ("service", "task", "registry") else ""
        texts.setdefault(stored or row.command_line, row)
    opened: set[str] = set()
    for text, row in [each for each in texts.items() if ENCODED.search(each[0])][:MOST_COMMANDS]:
        layers = decode(text)
        if layers and layers[-1] not in opened and len(opened) < MOST_SHOWN:
            opened.add(layers[-1])
            _decoded(draft, row, layers)


def _decoded(draft: Draft, row: Row, layers: list[str]) -> None:
    whole = "\n".join(layers)
    urls = {found[1].lower(): found[0] for found in URL.finditer(whole)}
    named = {address: address for address in IP.findall(whole) if is_address(address)} | urls
    depth = f" ({plural(len(layers), 'layer')})" if len(layers) > 1 else ""
    what = f"The encoded command of {doer(row)}{depth}"
    contacts = named and draft.logs.select(
        "Connections to the decoded addresses",
        every(
            either(on_host(row.host), "source IN ('zeek', 'suricata')"),
            "kind IN ('network', 'dns', 'http')",
            either(among("dst_ip", list(named)[:20]), among("lower(object)", list(named)[:20])),
        ),
        200,
    )
    if ours := [each for each in contacts or () if each.id in draft.ties]:
        contact = max(ours, key=lambda each: bool(each.process_guid))
        hidden = named.get(contact.dst_ip) or named[contact.object.lower()]
        count = len(firsts(ours, lambda each: each.src_port or each.id))
        text = (
            f"{what} hides {clip(hidden)}, and {doer(contact)} made {plural(count, 'connection')} "
            f"to {destination(contact) or clip(contact.object)}"
        )
        draft.lead(LOOKUP, "decoded_contact", text, [row, contact], draft.ties.get(contact.id))
    elif named:
        draft.item(LOOKUP, f"{what} names {listed(map(clip, list(named.values())[:3]))}", [row])
    draft.item(LOOKUP, f"{what} decodes to `{clip(layers[0], 220)}`", [row])
