"""One Expert's part of a brief, within a budget of tokens."""

from collections.abc import Collection
from dataclasses import dataclass, field

from phasegate.cases.evidence import Brief, Item, Lead

CHARACTERS_A_TOKEN = 4
# The lines that say what was left out.
RESERVED = 240
NEARBY_SHOWN = 2


@dataclass(frozen=True)
class Share:
    """The text, and the ids of the events and queries that it shows."""

    text: str = ""
    events: list[str] = field(default_factory=list)
    queries: list[str] = field(default_factory=list)


def share(brief: Brief, domains: Collection[str], tokens: int) -> Share:
    """The facts of these domains. Empty when none of them bears on the case."""
    leads = [lead for lead in brief.leads if lead.domain in domains]
    items = [item for item in brief.items if item.domain in domains]
    if all(fact.context for fact in (*leads, *items)):
        return Share()
    tied = [lead for lead in leads if lead.link != "nearby"]
    nearby = [lead for lead in leads if lead.link == "nearby"]
    # Every Expert needs the alerted record, and an innocent lead must not lose out to noise.
    opening = [item for item in brief.items if item.lookup == "record"]
    weighty = [each for each in tied if each.strength != "weak" or each.direction == "innocent"]
    strong = [each for each in tied if each.strength == "strong"]
    wanted: list[Item] = [
        *opening[:1],
        *strong[:2],
        *weighty[:4],
        *(each for each in weighty if each.direction == "innocent"),
        *(item for item in items if not item.context and item.lookup != "timeline"),
        *(lead for lead in tied if lead.lookup != "detections"),
        *(item for item in items if not item.context),
        *weighty,
        *tied,
        *nearby[:NEARBY_SHOWN],
        *items,
    ]
    room = tokens * CHARACTERS_A_TOKEN - RESERVED
    chosen: dict[int, Item] = {}
    for fact in wanted:
        if id(fact) not in chosen and len(line(fact)) < room:
            chosen[id(fact)] = fact
            room -= len(line(fact)) + 1
    facts = [*opening[:1], *(item for item in items if item not in opening[:1]), *tied, *nearby]
    shown = [fact for fact in facts if id(fact) in chosen]
    lines = [line(fact) for fact in shown]
    if left := len(facts) - len(shown):
        lines.append(f"Left out for room: {left} lesser facts. Your tools reach every event.")
    lines += [f"Left out: {note}" for note in brief.omitted[:1] if len(note) < RESERVED // 2 + room]
    return Share(
        text="\n".join(lines),
        events=list(dict.fromkeys(each for fact in shown for each in fact.events)),
        queries=list(dict.fromkeys(fact.query for fact in shown)),
    )


def line(fact: Item) -> str:
    """A fact with its event ids, and for a lead its direction, strength and link."""
    mark = ""
    if isinstance(fact, Lead):
        link = {"alerted": "the alerted record", "nearby": "nearby only, not tied to the alert"}
        loose = "loosely tied: " if fact.link == "chain" and not fact.direct else ""
        chain = "tied to the alerted record" if fact.chain == link["alerted"] else fact.chain
        mark = f"LEAD ({fact.direction}, {fact.strength}; {loose}{link.get(fact.link, chain)}) "
    return f"- {mark}{fact.text} {''.join(f'[{each}]' for each in fact.events)}"
