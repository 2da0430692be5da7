"""Look-up 7, on hosts: how often the same thing happens here, and on peers."""

import re

from phasegate.evidence.brief.draft import Draft
from phasegate.evidence.brief.knowledge import SIGNS
from phasegate.evidence.brief.lookups.routine import autonomous
from phasegate.evidence.brief.rows import Row, every, firsts, machine, named, same
from phasegate.evidence.brief.wording import clip, listed, plural, span

LOOKUP = "prevalence"
# Ids, counters and dates differ from one run of a routine to the next. Addresses must not.
VARYING = re.compile(r"[0-9a-f]{8}-[0-9a-f-]{27}|(?<=[a-z])[0-9a-f]{8,}|(?<![\d.])\d+(?![\d.])")
SETTLED_DAYS = 7
MOST_ALIKE = 600


def look_up(draft: Draft, anchor: Row) -> None:
    if not anchor.host or anchor.kind == "logon" or not (anchor.process or anchor.object):
        return
    where = every(
        same("action", anchor.action),
        same("code", anchor.code),
        named("process", anchor.process) if anchor.process else "",
        named("object", anchor.object) if anchor.process and anchor.object else "",
        named("actor", anchor.account) if anchor.account and not anchor.unattended else "",
    )
    rows = draft.logs.select("Events like the alerted one, on every host", where, MOST_ALIKE)
    shape = _shape(anchor)
    alike = [row for row in rows if _shape(row) == shape]
    here = [row for row in alike if machine(row.host) == machine(anchor.host)]
    _recurrence(draft, anchor, here)
    if peers := firsts((row for row in alike if row not in here), lambda row: machine(row.host)):
        _peers(draft, anchor, peers, alike[-1].apart(alike[0]))
    elif len(alike) == 1 and draft.logs.total(where) <= len(rows):
        text = "No other event in the logs has the same form as the alerted one"
        draft.item(LOOKUP, text, alike, context=True)


def _shape(row: Row) -> tuple[str, ...]:
    parts = (row.parent, row.process, row.command_line, row.object)
    # For a process start the detail is a hash, which every update changes.
    detail = "" if row.command_line else row.detail if row.kind == "process_access" else None
    return (
        row.dst_ip,
        VARYING.sub("#", row.detail.lower()) if detail is None else detail,
        *(VARYING.sub("#", part.lower()) for part in parts),
    )


def _recurrence(draft: Draft, anchor: Row, here: list[Row]) -> None:
    before = (row for row in here if row.at.date() < anchor.at.date())
    days = firsts(before, lambda row: row.at.date())
    if len(days) >= SIGNS["long_recurred"].least and (anchor.at - days[0].at).days >= SETTLED_DAYS:
        text = (
            f"The same thing happened on this host on {plural(len(days), 'earlier day')}, "
            f"beginning {span(days[0].apart(anchor))} before"
        )
        draft.lead(LOOKUP, "long_recurred", text, [anchor, days[0], days[-1]])
    elif here and (length := here[-1].apart(here[0])) > 60:
        text = f"The same thing happens {len(here):,} times on this host in {span(length)}"
        draft.item(LOOKUP, text, [here[0], here[-1]], context=True)


def _peers(draft: Draft, anchor: Row, peers: list[Row], seconds: float) -> None:
    """An intruder repeats things across hosts too, so only unattended software gains by this."""
    hosts = listed((clip(row.host) for row in peers[:3]), len(peers) - 3)
    text = f"The same thing, in the same form, also happens on {hosts}"
    unattended = anchor.unattended or not anchor.actor
    if unattended and autonomous(draft.trail.subject) and not draft.trail.logons:
        # One wave across the fleet could be an intruder's. The same thing round the clock is not.
        fleet = SIGNS["fleet_routine"]
        if steady := len(peers) >= fleet.least and seconds >= fleet.minutes * 60:
            text += f", again and again over {span(seconds)}"
        draft.lead(LOOKUP, fleet if steady else "peers_share", text, [anchor, *peers[:3]])
    else:
        draft.item(LOOKUP, text, peers[:3])
