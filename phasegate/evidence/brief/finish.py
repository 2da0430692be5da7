"""Turns a draft into a brief: what explains what, the order of facts, and the indicators."""

import re

from phasegate.cases.alert import Entity
from phasegate.cases.evidence import Brief, Coverage, Item, Lead, Query
from phasegate.evidence.brief.draft import ALERTED, Draft
from phasegate.evidence.brief.knowledge import RANK, is_a
from phasegate.evidence.brief.lookups.commands import URL
from phasegate.evidence.brief.rows import Row, is_address
from phasegate.evidence.brief.wording import clip, describe, who

ORDER = ("record", "actor", "history", "tree", "commands", "timeline", "prevalence", "coverage")
MOST_EXPERTS = 3
MOST_INDICATORS = 15
CLOSE_SECONDS = 120
MOST_FOLLOWED = 2


def finish(draft: Draft, coverage: Coverage) -> Brief:
    leads = _distinct(sorted(draft.leads, key=lambda lead: _telling(draft, lead)))
    items = list({item.text: item for item in draft.items}.values())
    items.sort(key=lambda item: (item.context, ORDER.index(item.lookup)))
    _explain(draft, leads)
    _gather(draft, leads, items)
    indicators = _indicators(draft, leads)
    return Brief(
        alerted=[each for each, tie in draft.ties.items() if tie is ALERTED],
        entities=_entities(draft),
        coverage=coverage,
        items=items,
        leads=leads,
        queries=_queries(draft, [*leads, *items]),
        frontier=draft.frontier[:MOST_FOLLOWED],
        indicators=indicators[:MOST_INDICATORS],
        omitted=list(dict.fromkeys(draft.omitted)),
    )


def _entities(draft: Draft) -> list[Entity]:
    """The alert's own, and the account and host that the logs put behind it."""
    trail, found = draft.trail, []
    starts = [trail.subject.witness] if trail.subject and trail.subject.starts else []
    for row in (*draft.alerted[:1], *trail.logons, *starts):
        if row.actor and not row.unattended and not is_a("instance_session", row.actor):
            found.append(Entity(type="user", value=who(row)))
        if row.host:
            found.append(Entity(type="host", value=clip(row.host)))
    named = {entity.type for entity in draft.alert.entities}
    return [*draft.alert.entities, *dict.fromkeys(e for e in found if e.type not in named)]


def _telling(draft: Draft, lead: Lead) -> tuple[bool, bool, bool, int, bool, float]:
    """A busy intruder leaves many leads. Those at the alert's own moment tell its story."""
    rows = (draft.logs.seen[each] for each in lead.events)
    seconds = min(draft.anchor.apart(row) for row in rows) if draft.anchor else 0
    aside = lead.strength == "weak" or (seconds > CLOSE_SECONDS and not lead.addresses_analyst)
    place = lead.link == "nearby", not lead.direct, aside
    return *place, -RANK[lead.strength], lead.link != "alerted", seconds


def _distinct(leads: list[Lead]) -> list[Lead]:
    """Without those that only repeat what a lead at least as strong says of the same events."""
    kept: list[Lead] = []
    for lead in sorted(leads, key=lambda each: (-RANK[each.strength], -len(each.events))):
        if not any(_repeats(lead, other) for other in kept):
            kept.append(lead)
    return [lead for lead in leads if any(lead is each for each in kept)]


def _repeats(lead: Lead, other: Lead) -> bool:
    families = {each[:5] for each in lead.techniques} & {each[:5] for each in other.techniques}
    return lead.text == other.text or (
        (lead.direction, lead.domain, lead.direct) == (other.direction, other.domain, other.direct)
        and set(lead.events) <= set(other.events)
        and (bool(families) or (lead.direction == "innocent" and lead.events == other.events))
        and not lead.addresses_analyst
        and (lead.link != "alerted" or other.link == "alerted")
    )


def _explain(draft: Draft, leads: list[Lead]) -> None:
    """An innocent lead accounts only for suspicious ones on the very events that it cites."""
    alerted = {each for each, tie in draft.ties.items() if tie is ALERTED}
    firm = [lead for lead in leads if lead.direction == "innocent" and lead.strength != "weak"]
    agreeing = [lead for lead in firm if alerted & set(lead.events)]
    for innocent in firm:
        own, behaviours = set(innocent.events), set(draft.signs[innocent.id].explains)
        # A rule knows the behaviour that it excuses. A join knows only who acted, or how often.
        reach = RANK[innocent.strength] - (innocent.lookup != "detections")
        if innocent in agreeing:
            own |= alerted
            reach = max(reach, len(agreeing))
        innocent.explains = [
            lead.id
            for lead in leads
            if lead.direction == "suspicious"
            and lead.link != "nearby"
            and not lead.addresses_analyst
            and set(lead.events) <= own
            and (RANK[lead.strength] <= reach or not behaviours.isdisjoint(lead.techniques))
        ]


def _gather(draft: Draft, leads: list[Lead], items: list[Item]) -> None:
    """Only a source with a tied lead of its own is worth another Expert."""
    facts = [*leads, *items]
    if not facts:
        return
    home = draft.domain(draft.anchor) if draft.anchor else facts[0].domain
    asked = [home, *(lead.domain for lead in leads if lead.direct and lead.strength != "weak")]
    asked.insert(1, "threat" if any(lead.domain == "threat" for lead in leads) else home)
    kept = list(dict.fromkeys(asked))[:MOST_EXPERTS]
    for fact in facts:
        if fact.domain not in kept or fact.context:
            fact.domain = home


def _queries(draft: Draft, facts: list[Item]) -> list[Query]:
    """Each cited query, showing the events that were cited from it."""
    cited: dict[str, list[Row]] = {}
    for fact in facts:
        page = cited.setdefault(fact.query, [])
        returned = draft.logs.returned[fact.query]
        page += [draft.logs.seen[i] for i in fact.events if i in returned]
        page[:] = dict.fromkeys(page)
    return [
        draft.logs.queries[query].model_copy(
            update={
                "events": [row.id for row in rows],
                "result": "\n".join(f"[{row.id}] {describe(row)}" for row in rows),
            }
        )
        for query, rows in cited.items()
    ]


def _indicators(draft: Draft, leads: list[Lead]) -> list[Entity]:
    explained = {each for lead in leads for each in lead.explains}
    familiar = " ".join(lead.text for lead in leads if lead.direction == "innocent")
    found: list[tuple[str, str]] = []
    for lead in leads:
        if lead.direction == "suspicious" and lead.direct and lead.id not in explained:
            # The events after a lead's first may be the innocent ones that it contrasts with.
            row = draft.logs.seen[lead.events[0]]
            if lead.strength != "weak" or row.kind == "network":
                hosts = (url[1] for url in URL.finditer(lead.text) if row.source == "windows")
                found += _marks(draft, row)
                found += [("domain", host) for host in hosts if re.search(r"\.[a-z]", host)]
    return [
        Entity(type=kind, value=clip(value, 260))
        for kind, value in dict.fromkeys(found)
        if value not in familiar
    ]


def _marks(draft: Draft, row: Row) -> list[tuple[str, str]]:
    address = row.dst_ip if row.kind == "network" and row not in draft.trail.callers else row.src_ip
    marks = [("ip", address)] if is_address(address) else []
    if row.source == "cloudtrail" and row.session:
        marks.append(("key", row.session))
    if row.kind == "file":
        marks.append(("file", row.object))
    if is_a("writable_path", row.process) and not row.process.startswith("\\device"):
        marks.append(("file", row.process))
        marks += [("hash", each) for each in re.findall(r"SHA256=(\w{64})", row.detail)]
    return marks
