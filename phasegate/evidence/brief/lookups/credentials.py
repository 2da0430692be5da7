"""Look-up 2, for keys and sessions: who issued one, and the addresses and clients that used it."""

import re

from phasegate.evidence.brief.draft import Draft
from phasegate.evidence.brief.knowledge import SIGNS, is_a
from phasegate.evidence.brief.rows import (
    Row,
    among,
    around,
    base,
    by_actor,
    every,
    firsts,
    grouped,
    is_address,
    same,
)
from phasegate.evidence.brief.wording import (
    act,
    agent,
    clip,
    listed,
    offset,
    plural,
    span,
    times,
    when,
    who,
)

LOOKUP = "actor"
KEY_ID = re.compile(r'"accessKeyId":"(\w+)"')
VISIT_SECONDS = 1800


def look_up(draft: Draft, anchor: Row) -> None:
    if not anchor.actor or anchor.source in ("windows", "auditd", "syslog"):
        return
    if issued := draft.trail.issued:
        origin = f" from {issued.src_ip}" if is_address(issued.src_ip) else ""
        text = f"The alerted key was issued {offset(issued, anchor)} to {who(issued)}{origin}"
        draft.item(LOOKUP, f"{text}, by {act(issued)}", [issued])
    if anchor.by_provider:
        _provider(draft, anchor)
        return
    where = every(by_actor(anchor), around(anchor.time, 24 * 60, 24 * 60))
    uses = draft.logs.select("The account's use within a day", where)
    places = grouped((row for row in uses if is_address(row.src_ip)), lambda row: row.src_ip)
    neighbours = _neighbours(draft, anchor)
    if is_a("instance_session", anchor.actor):
        _instance(draft, anchor, places, neighbours)
    else:
        _moved(draft, anchor, uses)
        _console(draft, anchor)
        _took_instance_key(draft, anchor, neighbours)
    if len(places) > 1:
        shown = sorted(places.values(), key=len, reverse=True)[:4]
        where_from = (f"{rows[0].src_ip}{times(len(rows))}{_client(rows[0])}" for rows in shown)
        text = f"Within a day, {who(anchor)} acted from {listed(where_from, len(places) - 4)}"
        draft.item(LOOKUP, text, [rows[0] for rows in shown])
    _minted(draft, anchor)


def client(row: Row) -> str:
    """The product that a user agent names, without its version."""
    return re.split(r"[/\s]", row.user_agent.lstrip("["))[0]


def _client(row: Row) -> str:
    return f" with {clip(client(row), 40)}" if row.user_agent else ""


def _provider(draft: Draft, anchor: Row) -> None:
    text = f"The actor is the provider's own service, {who(anchor)}, and not a person"
    if is_address(anchor.src_ip) and anchor.source == "cloudtrail":
        return
    draft.lead(LOOKUP, "provider_service", text, [anchor])
    if service := draft.logs.field(anchor, "userIdentity", "invokedBy"):
        where = every(
            same("channel", service),
            "actor_type <> 'service' AND outcome IS DISTINCT FROM 'failure'",
            around(anchor.time, 10, 0),
        )
        asked = draft.logs.select("Requests to that service just before", where, 200)
        changes = [row for row in reversed(asked) if not is_a("read_action", row.action)]
        if shown := firsts(changes, lambda row: row.action)[:3]:
            text = (
                f"The service had work to do: {who(shown[0])} had called "
                f"{listed(map(act, shown))}, the last {offset(shown[0], anchor)}"
            )
            draft.item(LOOKUP, text, shown)


def _neighbours(draft: Draft, anchor: Row) -> list[Row]:
    """One event for each other account that got in from the alerted address."""
    if not is_address(anchor.src_ip):
        return []
    where = every(
        same("src_ip", anchor.src_ip),
        f"NOT {by_actor(anchor)} AND outcome IS DISTINCT FROM 'failure'",
        around(anchor.time, 60, 60),
    )
    rows = draft.logs.select("Other accounts at the same address", where, 200)
    others = firsts(sorted(rows, key=anchor.apart), lambda row: row.actor)
    if others:
        names = listed(map(who, others[:3]), len(others) - 3)
        text = f"Within the hour, {anchor.src_ip} was also used by {names}"
        draft.item(LOOKUP, text, others[:3], context=True)
    return others


def _instance(
    draft: Draft, anchor: Row, places: dict[str, list[Row]], neighbours: list[Row]
) -> None:
    """An instance's role belongs to one machine, so a second address means it was taken."""
    person = next((row for row in neighbours if row.actor_type == "person"), None)
    agents = [
        rows for rows in places.values() if any(is_a("instance_agent", r.user_agent) for r in rows)
    ]
    home = next(iter(agents or places.values()), None)
    away = [rows[0] for rows in places.values() if rows is not home]
    opening = f"The instance's role session {who(anchor)} was used from {anchor.src_ip}"
    if home and any(row.src_ip == anchor.src_ip for row in away):
        text = f"{opening}{_client(anchor)}, while the instance itself calls from {home[0].src_ip}"
        if person:
            text += f", and {anchor.src_ip} is where {who(person)} works from"
        rows = [anchor, home[0], *([person] if person else [])]
        draft.lead(LOOKUP, "instance_key_elsewhere", text, rows)
    elif is_a("desktop_agent", anchor.user_agent):
        text = f"{opening} by a desktop's client, {clip(agent(anchor.user_agent), 80)}"
        draft.lead(LOOKUP, "desktop_instance_key", text, [anchor])
    elif agents and is_a("instance_agent", anchor.user_agent):
        if len(agents[0]) >= SIGNS["instance_agent"].least:
            text = f"{opening} by its management agent, like {plural(len(agents[0]), 'call')} there"
            draft.lead(LOOKUP, "instance_agent", text, [anchor, agents[0][0], agents[0][-1]])
    elif person:
        text = f"{opening}, an address that {who(person)} also works from"
        draft.lead(LOOKUP, "instance_key_shared_address", text, [anchor, person])


def _took_instance_key(draft: Draft, anchor: Row, neighbours: list[Row]) -> None:
    """The actor ran something on an instance, whose key then turned up at the actor's address."""
    for use in (row for row in neighbours if is_a("instance_session", row.actor)):
        sent = [row for row in draft.rows() if row.at <= use.at and not row.only_views]
        order = next((r for r in reversed(sent) if r.object == base(use.actor)), None)
        if order and is_a("instance_command", order.action):
            text = (
                f"{who(order)} called {act(order)} {when(order, anchor)}, and {when(use, order)} "
                f"that instance's role session {who(use)} called {clip(use.action)} from "
                f"{use.src_ip} too"
            )
            draft.lead(LOOKUP, "instance_key_elsewhere", text, [order, use])
            return


def _moved(draft: Draft, anchor: Row, uses: list[Row]) -> None:
    """A session that changes both address and client has probably changed hands."""
    own = [row for row in uses if row.session == anchor.session and is_address(row.src_ip)]
    if not (anchor.session and own and is_address(anchor.src_ip)):
        return
    first = own[0]
    before = [row for row in own if row.at < anchor.at and row.src_ip != anchor.src_ip]
    if not before or first.src_ip == anchor.src_ip:
        return
    last = before[-1]
    recent = last.apart(anchor) <= SIGNS["session_moved"].minutes * 60
    if recent and all(row.user_agent and _system(row) != _system(anchor) for row in before):
        text = (
            f"The session or key that {who(last)} used from {last.src_ip} "
            f"({clip(agent(last.user_agent), 70)}) was used {span(last.apart(anchor))} later from "
            f"{anchor.src_ip} ({clip(agent(anchor.user_agent), 70) or 'no client named'})"
        )
        draft.lead(LOOKUP, "session_moved", text, [anchor, last])


def _system(row: Row) -> str:
    """A user agent without its version numbers, which change with every update."""
    return re.sub(r"[\d._]+", "", row.user_agent)


def _console(draft: Draft, anchor: Row) -> None:
    session = ("userIdentity", "sessionContext", "attributes")
    verified = draft.logs.field(anchor, *session, "mfaAuthenticated").lower() == "true"
    if not (verified and anchor.in_console and anchor.only_views):
        return
    calls = [row for row in draft.rows() if row.in_console and row.apart(anchor) < VISIT_SECONDS]
    views = [row for row in calls if row.only_views]
    if len(views) >= SIGNS["console_reading"].least:
        share = "all" if len(views) == len(calls) else f"{len(views):,} of the"
        text = (
            f"{who(anchor)} was browsing the web console after a multi-factor sign-in "
            f"(mfaAuthenticated), and {share} {len(calls):,} calls then only viewed settings"
        )
        draft.lead(LOOKUP, "console_reading", text, [anchor, views[0], views[-1]])


def _minted(draft: Draft, anchor: Row) -> None:
    """A key that the actor made, and that was then used, has a trail of its own."""
    calls = [r for r in draft.rows() if is_a("credential_action", r.action) and not r.failed]
    calls = [row for row in calls if row is not draft.trail.issued]
    # A lasting key matters more than a role's session.
    calls = sorted(calls, key=lambda row: (row.action != "CreateAccessKey", anchor.apart(row)))[:20]
    draft.logs.fields(*calls)
    made = {
        key: row
        for row in calls
        for key in KEY_ID.findall(draft.logs.field(row, "responseElements"))
        if key != anchor.session
    }
    uses = draft.logs.select("Use of new keys", among("session", made), 200) if made else []
    used = {use.session: use for use in reversed(uses)}
    if key := next((key for key in made if key in used), None):
        text = (
            f"{who(made[key])} obtained the key {clip(key)} by {act(made[key])}, and "
            f"{when(used[key], made[key])} it was used for {clip(used[key].action)}"
        )
        draft.item(LOOKUP, text, [made[key], used[key]])
        draft.follow("key", key)
