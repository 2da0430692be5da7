"""The trail of one entity across all sources, and which entities have one worth following."""

import re

from phasegate.cases.alert import Entity
from phasegate.cases.evidence import Brief
from phasegate.evidence.brief.draft import Draft, Tie
from phasegate.evidence.brief.knowledge import Sign
from phasegate.evidence.brief.links.accounts import names
from phasegate.evidence.brief.links.order import link
from phasegate.evidence.brief.lookups import activity, commands, grants, logins, tree
from phasegate.evidence.brief.rows import (
    Row,
    among,
    around,
    either,
    every,
    grouped,
    holds,
    on_host,
    same,
)
from phasegate.evidence.brief.wording import clip, destination, doer, listed, times
from phasegate.evidence.store import EventStore, literal

DAY = 24 * 60
MOST_PARTIES = 4
MOST_DUG = 2
BY_TRAIL = "by way of"


def naming(entity: Entity) -> str:
    """SQL for the events that name an entity."""
    value = entity.value
    match entity.type:
        case "ip":
            return either(same("src_ip", value), same("dst_ip", value))
        case "key" | "session" | "logon_id":
            return either(same("session", value), names("actor", value))
        case "user" | "role":
            return either(names("actor", value), names("object", value))
        case "host":
            return on_host(value)
        case "process" | "file" | "domain" | "service" | "task":
            return holds("concat_ws(' ', process, parent, command_line, object, detail)", value)
    # As a whole word, or a short name would be found inside any longer one.
    word = rf"(^|[^\pL\pN]){re.escape(value)}($|[^\pL\pN])".replace("\\ ", " ")
    return every(holds("raw", value), f"regexp_matches(raw, {literal(word)}, 'i')")


def recognise(store: EventStore, text: str) -> list[Entity]:
    """The accounts and hosts of the logs that a sentence names by a bare word."""
    words = re.findall(r"\w[\w.@$-]*\w", text.lower())[:50]
    found = store.rows(
        "SELECT DISTINCT type, value FROM (SELECT unnest(['user', 'host']) AS type, unnest(["
        "lower(parse_filename(actor, 'both_slash')), lower(split_part(host, '.', 1))]) AS value "
        f"FROM events) WHERE {among('value', words)} ORDER BY ALL"
    )
    return [Entity(**each) for each in found]


def survey(draft: Draft, brief: Brief) -> None:
    """Put on the frontier each hostile address that something outside the brief also touched."""
    for entity in [each for each in brief.indicators if each.type == "ip"][:2]:
        outward = any(row.dst_ip == entity.value for row in draft.rows() if row.process)
        column = "dst_ip" if outward else "src_ip"
        if not outward and draft.anchor and draft.anchor.source == "windows":
            continue
        where = every(
            same(column, entity.value),
            "outcome IS DISTINCT FROM 'failure' AND coalesce(process, actor) IS NOT NULL",
            around(draft.logs.moment, DAY, DAY),
        )
        known = {_party(row) for row in draft.tied.values()}
        if any(_party(row) not in known for row in draft.logs.select("Others", where, 200)):
            draft.follow("ip", entity.value)


def _party(row: Row) -> tuple[str, str]:
    by_program = row.process and row.source != "syslog"
    return (row.host.lower(), row.program) if by_program else ("", row.actor.lower())


def follow(draft: Draft, brief: Brief, entity: Entity) -> None:
    """Tie and tell what is new about an entity, one account or program at a time."""
    where = every(naming(entity), around(draft.logs.moment, 7 * DAY, 7 * DAY))
    rows = draft.logs.select(f"Events that name {clip(entity.value)}", where)
    shown = {each for fact in (*brief.items, *brief.leads) for each in fact.events}
    fresh = [row for row in rows if row.id not in draft.ties]
    untold = fresh or [row for row in rows if row.id not in shown]
    tie = None
    if entity in (*brief.frontier, *brief.indicators):
        # A key that the actor made is theirs. An address or an account may have other users.
        tie = Tie("actor", f"{BY_TRAIL} {clip(entity.value)}", direct=entity.type == "key")
        draft.tie(tie, where)
    parties = list(grouped(untold, _party).values())
    name = entity.value.lower()
    parties.sort(key=lambda own: (own[0].account.lower() != name, all(row.failed for row in own)))
    for place, group in enumerate(parties[:MOST_PARTIES]):
        opening = f"On the trail of {clip(entity.value)}"
        if fresh and place < MOST_DUG:
            _dig(draft, group, opening, tie)
        else:
            _tell(draft, group, opening)
    if len(parties) > MOST_PARTIES:
        draft.omitted.append(f"{len(parties) - MOST_PARTIES:,} more accounts or programs name it.")


def _dig(draft: Draft, rows: list[Row], opening: str, tie: Tie | None) -> None:
    """Link from one party's first success as if it were the alert, and keep what that finds."""
    start = next((row for row in rows if row.outcome == "success"), rows[0])
    side = Draft(draft.logs, draft.alert, [start.id])
    side.hosts = draft.hosts
    link(side)
    side.tie_rows(Tie("actor", opening), rows)
    for lookup in (logins, commands, tree, grants):
        lookup.look_up(side, start)
    theirs = [row for row in side.rows() if tie is None or draft.ties.get(row.id, tie) is tie]
    activity.bursts(side, start, theirs)
    if tie:
        draft.tie_rows(tie, theirs)
    _tell(draft, [row for row in theirs if _party(row) == _party(start)], opening)
    draft.items += side.items
    for lead in side.leads:
        if lead.direction == "suspicious":
            sign = Sign(strength=lead.strength, techniques=tuple(lead.techniques))
            draft.lead(lead.lookup, sign, lead.text, draft.logs.by_id("", lead.events), tie)


def _tell(draft: Draft, rows: list[Row], opening: str) -> None:
    if rows and all(row.dst_ip and row.kind == "network" for row in rows):
        peers = list(grouped(rows, destination).values())
        places = (destination(each[0]) + times(len(each)) for each in peers[:3])
        host = f" on {clip(rows[0].host)}" if rows[0].host else ""
        text = f"{doer(rows[0])}{host} connected to {listed(places, len(peers) - 3)}"
        draft.item("timeline", text, [each[0] for each in peers[:3]])
    elif rows:
        activity.tell(draft, draft.anchor or rows[0], activity.telling(rows) or rows, opening)
