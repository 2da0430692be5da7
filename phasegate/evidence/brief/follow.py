"""The trail of one entity across all sources, and which entities have one worth following."""

from phasegate.cases.alert import Entity
from phasegate.cases.evidence import Brief
from phasegate.evidence.brief import activity, credentials
from phasegate.evidence.brief.draft import Draft, Tie
from phasegate.evidence.brief.link_accounts import names
from phasegate.evidence.brief.link_processes import tie_process
from phasegate.evidence.brief.rows import Row, around, either, every, grouped, holds, on_host, same
from phasegate.evidence.brief.wording import clip, destination, doer, listed, times

DAY = 24 * 60
MOST_ACTORS = 4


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
    return holds("raw", value)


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
    return (row.host.lower(), row.program) if row.process else ("", row.actor.lower())


def follow(draft: Draft, brief: Brief, entity: Entity) -> None:
    """Tie and tell what is new about an entity."""
    where = every(naming(entity), around(draft.logs.moment, 7 * DAY, 7 * DAY))
    rows = draft.logs.select(f"Events that name {clip(entity.value)}", where)
    fresh = [row for row in rows if row.id not in draft.ties]
    if entity in (*brief.frontier, *brief.indicators):
        # A key that the actor made is theirs. An address or an account may have other users.
        direct = entity.type == "key"
        chain = f"involves {clip(entity.value)}, which is tied to the alert"
        draft.tie(Tie("actor", chain, direct), where)
        for process in list(dict.fromkeys(draft.owner(row) for row in fresh if row.process))[:2]:
            if process:
                tie_process(draft, process, "origin", chain, direct)
    shown = {each for fact in (*brief.items, *brief.leads) for each in fact.events}
    untold = fresh or [row for row in rows if row.id not in shown]
    parties = sorted(grouped(untold, _party).values(), key=lambda group: group[0].failed)
    for group in parties[:MOST_ACTORS]:
        _tell(draft, entity, group)
    if len(parties) > MOST_ACTORS:
        draft.omitted.append(f"{len(parties) - MOST_ACTORS:,} more accounts or programs name it.")


def _tell(draft: Draft, entity: Entity, rows: list[Row]) -> None:
    first = rows[0]
    if all(row.dst_ip and row.kind == "network" for row in rows):
        peers = list(grouped(rows, destination).values())
        places = listed(
            (destination(each[0]) + times(len(each)) for each in peers[:3]), len(peers) - 3
        )
        host = f" on {clip(first.host)}" if first.host else ""
        draft.item(
            "timeline", f"{doer(first)}{host} connected to {places}", [e[0] for e in peers[:3]]
        )
        return
    activity.tell(draft, draft.anchor or first, rows, f"On the trail of the {clip(entity.type)}")
    activity.bursts(draft, first, rows)
    credentials.foreign_grants(draft, first, rows)
