"""Look-up 7, for accounts: whether the key, the address and the client are the usual ones."""

from collections import Counter
from datetime import timedelta

from phasegate.evidence.brief.draft import Draft
from phasegate.evidence.brief.knowledge import SIGNS, is_a
from phasegate.evidence.brief.links.accounts import names
from phasegate.evidence.brief.lookups.credentials import client
from phasegate.evidence.brief.rows import Row, between, by_actor, every, fits, is_address, same
from phasegate.evidence.brief.wording import clip, listed, plural, span, who

LOOKUP = "prevalence"
# What happened within this time of the alert may be the same intrusion, and proves no habit.
SETTLED = timedelta(hours=12)
# A key or an address that is as old as the account's history is trusted sooner than a later one.
FROM_THE_START = timedelta(days=1)
LATECOMER = timedelta(days=14)


def look_up(draft: Draft, anchor: Row) -> None:
    origin = next((row for row in (*draft.trail.logons, anchor) if is_address(row.src_ip)), None)
    if not origin or not origin.time or not origin.actor or origin.by_provider:
        return
    # An intruder on someone's workstation has their usual address too.
    if origin.source == "windows" and anchor is not origin:
        return
    # One event for each day, address, key and client keeps months of history small.
    history = every(
        by_actor(origin),
        same("source", origin.source),
        "src_ip IS NOT NULL AND outcome IS DISTINCT FROM 'failure'",
        between(None, origin.time - SETTLED),
    )
    sample = (
        f"id IN (SELECT arg_min(id, time) FROM events WHERE {history} "
        "GROUP BY time::DATE, src_ip, session, user_agent, action)"
    )
    past = [
        r for r in draft.logs.select("The account's earlier days", sample) if is_address(r.src_ip)
    ]
    here = [row for row in past if row.src_ip == origin.src_ip]
    keyed = [row for row in past if row.session == origin.session]
    # A private key stays on its owner's device, unlike a token, which works for whoever holds it.
    if is_a("key_fingerprint", origin.session) and _settled("known_key", keyed, past):
        _known_key(draft, origin, keyed, here)
    elif _settled("known_address", here, past):
        _known_address(draft, anchor, origin, here)
    elif not here and _days(past) >= SIGNS["new_address"].least:
        _newcomer(draft, origin, past)
    elif is_a("key_fingerprint", origin.session):
        _only_key(draft, origin)


def _days(rows: list[Row]) -> int:
    return len({row.at.date() for row in rows})


def _settled(sign: str, uses: list[Row], past: list[Row]) -> bool:
    """An intruder who keeps coming back has a habit too, but one that began late."""
    if _days(uses) < SIGNS[sign].least:
        return False
    began = uses[0].at.date() - past[0].at.date()
    return began <= FROM_THE_START or uses[-1].at - uses[0].at >= LATECOMER


def _usual(rows: list[Row]) -> list[Row]:
    counts = Counter(row.src_ip for row in rows)
    return [next(r for r in rows if r.src_ip == address) for address, _ in counts.most_common(2)]


def _known_key(draft: Draft, origin: Row, keyed: list[Row], here: list[Row]) -> None:
    usual = _usual(keyed)
    text = (
        f"{who(origin)} logged in with the key {clip(origin.session)}, which the account used on "
        f"{plural(_days(keyed), 'earlier day')} from {listed(row.src_ip for row in usual)}"
    )
    settled = _days(here) >= SIGNS["known_key_and_address"].least
    if not here:
        text += f", though never before from {origin.src_ip}"
    sign = "known_key_and_address" if settled else "known_key"
    draft.lead(LOOKUP, sign, text, [origin, *usual, keyed[-1]])


def _only_key(draft: Draft, origin: Row) -> None:
    """At the start of the logs there is no past, but an account's only key is its owner's."""
    where = every(by_actor(origin), "kind = 'logon' AND outcome = 'success' AND src_ip IS NOT NULL")
    logins = draft.logs.select("All of the account's logins", where)
    made = every(fits("action", "account_action"), names("object", origin.actor))
    if (
        all(row.session == origin.session for row in logins)
        and _days(logins) >= SIGNS["only_key"].least
        and logins[-1].at - logins[0].at >= LATECOMER
        and not draft.logs.select("The making of the account", made, 1)
    ):
        text = (
            f"{who(origin)} logged in with the key {clip(origin.session)}, the only one that the "
            f"account uses on {_days(logins)} days of these logs, mostly from "
            f"{listed(row.src_ip for row in _usual(logins))}"
        )
        draft.lead(LOOKUP, "only_key", text, [origin, *_usual(logins), logins[-1]])


def _known_address(draft: Draft, anchor: Row, origin: Row, here: list[Row]) -> None:
    text = (
        f"{who(origin)} has worked from {origin.src_ip} on {plural(_days(here), 'earlier day')}, "
        f"beginning {span(here[0].apart(origin))} before"
    )
    rows = [origin, here[0], here[-1]]
    if origin.user_agent and all(client(row) != client(origin) for row in here):
        draft.item(LOOKUP, f"{text}, but never with {clip(client(origin))}", rows)
        return
    sign = SIGNS["known_address"]
    alike = [row for row in here if row.action == anchor.action]
    if _days(alike) >= sign.least and anchor.kind != "logon":
        text += f", and called {clip(anchor.action)} from there on {_days(alike)} of them"
        sign, rows = SIGNS["known_key_and_address"], [*rows, alike[0]]
    draft.lead(LOOKUP, sign, text, rows)


def _newcomer(draft: Draft, origin: Row, past: list[Row]) -> None:
    usual = _usual(past)
    text = (
        f"{origin.src_ip} is new for {who(origin)}, who on {plural(_days(past), 'earlier day')} "
        f"came mostly from {listed(row.src_ip for row in usual)}"
    )
    strange = origin.user_agent and all(client(row) != client(origin) for row in past)
    if strange:
        text += f" with {clip(client(usual[0]))}, and never with {clip(client(origin))}"
    draft.lead(
        LOOKUP, "new_address_and_agent" if strange else "new_address", text, [origin, *usual]
    )
