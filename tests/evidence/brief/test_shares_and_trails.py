from typing import get_args

import pytest

from phasegate.cases.alert import Alert, Entity
from phasegate.cases.evidence import Domain
from phasegate.evidence import sandbox
from phasegate.evidence.brief.build import trace
from phasegate.evidence.brief.share import share
from tests.support.briefs import (
    HOUR,
    NOON,
    Process,
    alerted,
    audited,
    brief_of,
    call,
    case,
    connected,
    event,
    leads,
    ssh,
    started,
    told,
)

EXPLORER = Process("C:\\Windows\\explorer.exe", 10)
SHELL = Process("powershell.exe", 20, command="powershell.exe it's wicked")
AWAY = "203.0.113.9"
TREE = [
    alerted(started(SHELL, EXPLORER)),
    connected(SHELL, AWAY, 1),
    *(started(Process(f"{n}.exe", 30 + n), SHELL, n) for n in range(9)),
]
USERS_RULE = """
title: Our own rule
level: high
logsource: {product: phasegate}
detection: {one: {event.command_line|contains: wicked}, condition: one}
"""


def holders(brief):
    return [domain for domain in get_args(Domain) if share(brief, [domain], 1400).text]


def test_one_expert_holds_all_that_one_source_says():
    assert holders(brief_of(*TREE)) == ["endpoint"]


def test_the_threat_expert_has_data_only_when_a_users_rule_ties_to_the_alert():
    assert holders(brief_of(*TREE, rules=USERS_RULE)) == ["endpoint", "threat"]
    apart = brief_of(alerted(call("ListUsers")), started(SHELL, EXPLORER), rules=USERS_RULE)
    assert holders(apart) == ["cloud"]


def test_a_share_keeps_to_its_budget_and_says_what_it_left_out():
    brief = brief_of(*TREE)
    whole, cut = share(brief, ["endpoint"], 1400), share(brief, ["endpoint"], 150)
    assert len(cut.text) <= 600 < len(whole.text)
    assert "Left out" in cut.text and "Left out" not in whole.text
    assert "LEAD (suspicious, strong; the alerted record)" in cut.text
    assert all(f"[{id}]" in cut.text for id in cut.events)


def test_each_fact_cites_a_query_that_reruns_and_returns_one_of_its_events():
    with case(*TREE) as (store, _, _, brief):
        queries = {query.id: query for query in brief.queries}
        pages = {id: sandbox.run(store, query.sql, 100) for id, query in queries.items()}
    for fact in (*brief.leads, *brief.items):
        assert pages[fact.query].total == queries[fact.query].total
        assert {row[0] for row in pages[fact.query].rows} & set(fact.events)


def test_a_hostile_address_is_followed_to_the_way_in():
    guesses = [ssh("Failed", -HOUR - 5 * n, "deploy", AWAY) for n in range(1, 13)]
    logs = *guesses, ssh("Accepted", -HOUR, "deploy", AWAY), alerted(call("wicked", ip=AWAY))
    with case(*logs) as (store, alert, matches, brief):
        assert brief.frontier == [Entity(type="ip", value=AWAY)]
        trail = trace(store, alert, matches, brief, brief.frontier[0])
    assert [lead.link for lead in leads(trail, "deploy failed 12 sign-ins")] == ["chain"]
    assert not leads(trail, "did wicked")


def test_an_address_that_nothing_else_used_is_not_worth_a_round():
    assert brief_of(alerted(call("wicked", ip=AWAY))).frontier == []


def test_a_key_that_the_actor_made_is_theirs():
    key = "AKIAEXAMPLE00000BEN1"
    made = call("CreateAccessKey", responseElements={"accessKey": {"accessKeyId": key}})
    logs = alerted(made), call("wicked", 60, "ben", AWAY, key)
    with case(*logs) as (store, alert, matches, brief):
        trail = trace(store, alert, matches, brief, brief.frontier[0])
    assert [lead.link for lead in leads(brief, "did wicked")] == ["nearby"]
    assert [lead.direct for lead in leads(trail, "did wicked")] == [True]


def test_following_an_unrelated_entity_does_not_tie_it():
    logs = alerted(call("ListUsers")), call("wicked", 60, "ben", AWAY, "AKIAEXAMPLE00000BEN1")
    with case(*logs) as (store, alert, matches, brief):
        trail = trace(store, alert, matches, brief, Entity(type="user", value="ben"))
    assert "ben called wicked" in told(trail)
    assert all(lead.link == "nearby" for lead in trail.leads)


@pytest.mark.parametrize(
    ("times", "user", "covered"),
    [((-9, 9), "ana", True), ((-9, 9), "ben", False), ((-HOUR, -9), "ana", False)],
)
def test_without_the_record_logs_must_span_the_alert_and_hold_its_entities(times, user, covered):
    entities = [Entity(type="user", value=user), Entity(type="action", value="DeleteTrail")]
    alert = Alert(title="Trail deleted", time=NOON, entities=entities)
    brief = brief_of(*(call("ListUsers", at) for at in times), alert=alert)
    assert (brief.alerted, brief.coverage.covered) == ([], covered)


def test_cleared_logs_and_a_log_that_ends_at_the_alert_are_defects():
    brief = brief_of(event(1102, -60, SubjectUserName="ana"), alerted(audited(SHELL, EXPLORER)))
    assert brief.coverage.covered
    cleared, ended = brief.coverage.defects
    assert "cleared by ana" in cleared
    assert "end at the alert" in ended
