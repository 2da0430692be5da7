from datetime import UTC, datetime
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.sigma import matches, rule

FAIL = rule({"did": "fail"}, title="Fail", name="fail")
PASS = rule({"did": "pass"}, title="Pass", name="pass")


def at(second, did="fail", who="kim", **more):
    time = datetime.fromtimestamp(1_700_000_000 + second, UTC).isoformat()
    return {"timestamp": time, "did": did, "who": who} | more


def correlation(kind, rules, condition=None, name="found", **more):
    block = {"type": kind, "rules": rules, "group-by": ["who"], "timespan": "1m"} | more
    return {
        "title": name,
        "name": name,
        "correlation": block | ({"condition": condition} if condition else {}),
    }


def found(events, *correlations):
    return matches([FAIL, PASS, *correlations], events).get("found", [])


def test_a_count_slides_and_keeps_groups_apart():
    events = [at(0), at(55), at(62, who="KIM"), at(65), at(63, who="lee"), at(500)]
    assert found(events, correlation("event_count", ["fail"], {"gte": 3})) == [1, 2, 3]


def test_events_without_the_grouping_field_form_no_group():
    events = [at(n, who=None) for n in range(3)]
    assert found(events, correlation("event_count", ["fail"], {"gte": 2})) == []


def test_part_of_a_burst_does_not_meet_an_upper_bound():
    events = [at(n) for n in range(5)] + [at(500), at(501), at(900)]
    assert found(events, correlation("event_count", ["fail"], {"gt": 1, "lte": 3})) == [5, 6]


def test_an_event_that_two_rules_match_counts_once():
    twin = rule({"did|startswith": "f"}, name="twin")
    count = correlation("event_count", ["fail", "twin"], {"gte": 2})
    assert found([at(0)], twin, count) == []
    assert found([at(0)], twin, correlation("temporal_ordered", ["fail", "twin"])) == []


@pytest.mark.parametrize(
    ("kind", "condition", "hit", "miss"),
    [
        ("value_count", {"gte": 3}, [1, 2, 3], [1, 2, 2]),
        ("value_sum", {"gt": 10}, [5, "6"], [5, 5]),
        ("value_avg", {"gt": 10}, [1, 30], [30, 1, 1, 1]),
        ("value_median", {"gte": 5}, [1, 5, 6], [1, 2, 90]),
        ("value_percentile", {"percentile": 75, "eq": 4}, [1, 2, 3, 4, 5], [1, 2, 3, 5, 5]),
    ],
)
def test_measures_of_a_field(kind, condition, hit, miss):
    events = [at(n, v=v) for n, v in enumerate(hit)]
    events += [at(n, who="lee", v=v) for n, v in enumerate(miss)]
    measured = correlation(kind, ["fail"], condition | {"field": "v"})
    assert found(events, measured) == list(range(len(hit)))


def test_a_percentile_without_a_rank_finds_rare_values():
    events = [at(n, v="rare" if n == 4 else "usual") for n in range(20)]
    assert found(events, correlation("value_percentile", ["fail"], {"field": "v", "lte": 5})) == [4]


def test_order_matters_only_when_asked_for():
    events = [at(0, "pass"), at(10), at(0, who="lee"), at(10, "pass", who="lee"), at(200, "pass")]
    assert found(events, correlation("temporal", ["fail", "pass"])) == [0, 1, 2, 3]
    assert found(events, correlation("temporal_ordered", ["fail", "pass"])) == [2, 3]


def test_a_temporal_condition_can_ask_for_an_absence():
    events = [at(0), at(10, "pass"), at(0, who="lee")]
    assert found(events, correlation("temporal", ["fail", "pass"], "fail and not pass")) == [2]


def test_aliases_join_fields_with_different_names():
    events = [at(0, target="db"), at(5, "pass", origin="db"), at(6, "pass", origin="web")]
    aliases = {"place": {"fail": "target", "pass": "origin"}}
    joined = correlation("temporal", ["fail", "pass"], aliases=aliases, **{"group-by": ["place"]})
    assert found(events, joined) == [0, 1]


def test_a_burst_and_then_a_success_is_found_though_the_burst_goes_on():
    burst = correlation("event_count", ["fail"], {"gte": 3}, name="burst")
    chain = correlation("temporal_ordered", ["burst", "pass"])
    events = [at(0), at(1), at(2), at(3, "pass"), at(4), at(0, who="lee"), at(1, "pass", who="lee")]
    assert matches([chain, burst, FAIL, PASS], events) == {"found": [0, 1, 2, 3]}


def test_one_burst_counts_once_in_a_count_of_bursts():
    burst = correlation("event_count", ["fail"], {"gte": 3}, name="burst")
    twice = correlation("event_count", ["burst"], {"gte": 2}, timespan="1h")
    assert found([at(n) for n in range(5)], burst, twice) == []
    assert found([at(n) for n in (0, 1, 2, 300, 301, 302)], burst, twice) == list(range(6))


def test_rules_that_feed_a_correlation_are_silent_unless_it_generates_them():
    count = correlation("event_count", ["fail"], {"gte": 2})
    assert matches([FAIL, count], [at(0)]) == {}
    assert matches([FAIL, count | {"generate": True}], [at(0)]) == {"Fail": [0]}


@settings(max_examples=20)
@given(st.sets(st.integers(0, 300), min_size=1, max_size=12), st.integers(2, 4))
def test_a_count_agrees_with_trying_every_combination(seconds, least):
    seconds = sorted(seconds)
    close = [c for c in combinations(seconds, least) if c[-1] - c[0] <= 60]
    expected = sorted({seconds.index(second) for combination in close for second in combination})
    count = correlation("event_count", ["fail"], {"gte": least})
    assert found([at(second) for second in seconds], count) == expected
