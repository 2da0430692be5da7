"""Builds the brief for an alert, and extends it along one entity's trail."""

from datetime import UTC

from phasegate.cases.alert import Alert, Entity
from phasegate.cases.evidence import Brief
from phasegate.evidence.brief.draft import Draft
from phasegate.evidence.brief.finish import MOST_FOLLOWED, finish
from phasegate.evidence.brief.follow import follow, survey
from phasegate.evidence.brief.links.order import link
from phasegate.evidence.brief.lookups import (
    activity,
    actor,
    commands,
    coverage,
    credentials,
    detections,
    grants,
    habits,
    history,
    logins,
    prevalence,
    record,
    routine,
    steering,
    tree,
)
from phasegate.evidence.brief.rows import Logs
from phasegate.evidence.brief.wording import clip, who
from phasegate.evidence.locate import dated, locate
from phasegate.evidence.sigma.rules import Match
from phasegate.evidence.store import EventStore

LOOKUPS = (
    record,
    actor,
    credentials,
    grants,
    commands,
    tree,
    logins,
    activity,
    history,
    routine,
    prevalence,
    habits,
)


def build_brief(store: EventStore, alert: Alert, matches: list[Match]) -> Brief:
    """What an analyst would look up first, with each lead's link to the alert."""
    timed = dated(store, alert)
    located = locate(store, timed)
    draft = _linked(store, timed, located.events)
    if draft.anchor:
        for lookup in LOOKUPS:
            lookup.look_up(draft, draft.anchor)
    elif rows := sorted(draft.tied.values(), key=lambda row: row.at):
        activity.tell(draft, rows[len(rows) // 2], rows, "Around the alert's time")
    detections.look_up(draft, matches)
    covered = coverage.look_up(draft, located.doubt, year_assumed=timed.time != alert.time)
    steering.look_up(draft)
    brief = finish(draft, covered)
    survey(draft, brief)
    return brief.model_copy(update={"frontier": draft.frontier[:MOST_FOLLOWED]})


def trace(
    store: EventStore, alert: Alert, matches: list[Match], brief: Brief, entity: Entity
) -> Brief:
    """Only what the brief does not yet say about one entity."""
    draft = _linked(store, dated(store, alert), brief.alerted)
    known = set(draft.ties)
    follow(draft, brief, entity)
    fresh = (draft.ties.keys() | draft.logs.seen.keys()) - known
    narrowed = [
        Match(match.rule, events)
        for match in matches
        if (events := [each for each in match.events if each in fresh])
    ]
    detections.look_up(draft, narrowed)
    steering.look_up(draft)
    found = finish(draft, brief.coverage)
    # A lead that was merely nearby comes back if the trail has now tied it to the alert.
    told = {fact.text for fact in brief.items} | {x.text for x in brief.leads if x.link != "nearby"}
    found.items = [item for item in found.items if item.text not in told]
    found.leads = [lead for lead in found.leads if lead.text not in told]
    found.entities = _reached(draft, found)
    return found


def _reached(draft: Draft, trail: Brief) -> list[Entity]:
    """The accounts and hosts at which a trail found something suspicious."""
    entities = []
    for lead in trail.leads:
        if lead.direction == "suspicious" and lead.link != "nearby" and lead.strength != "weak":
            row = draft.logs.seen[lead.events[0]]
            named = {"user": who(row) if row.actor_type == "person" else "", "host": clip(row.host)}
            entities += [Entity(type=kind, value=value) for kind, value in named.items() if value]
    return list(dict.fromkeys(entities))


def _linked(store: EventStore, alert: Alert, alerted: list[str]) -> Draft:
    moment = alert.time and alert.time.astimezone(UTC).replace(tzinfo=None)
    draft = Draft(Logs(store, moment), alert, alerted)
    if draft.anchor and draft.anchor.time:
        draft.logs.moment = draft.anchor.time
    link(draft)
    return draft
