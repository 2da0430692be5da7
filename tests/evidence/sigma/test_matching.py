import base64

import pytest

from phasegate.evidence.sigma import engine
from tests.support.sigma import matches, rule

MISSING = object()


def encoded(text, codec="utf-8"):
    return base64.b64encode(text.encode(codec)).decode()


CASES = [
    ("v", "Abc", ["abc", "ABC", ["x", "abc"]], ["abcd", "", None, MISSING]),
    ("v", "ÉCOLE", ["école"], ["ecole"]),
    ("v", "a_c%", ["a_c%"], ["abc", "a_cd"]),
    ("v", "a?c*e", ["abce", "aéc\nde"], ["ace", "abcef"]),
    ("v", r"a\*", ["a*"], ["ab"]),
    ("v", r"dir\\*", ["dir\\x"], ["dir*"]),
    ("v", "*", ["", "x", 0], [None, MISSING]),
    ("v", "", [""], ["x", None, MISSING]),
    ("v", None, [None, MISSING], ["", 0]),
    ("v", 7, [7, "7", 7.0], [70, "07"]),
    ("v", True, [True, "True"], [False, 1]),
    ("v|exists", True, ["", None], [MISSING]),
    ("v|exists", False, [MISSING], ["", None]),
    ("v|cased", "Abc", ["Abc"], ["abc"]),
    ("v|contains|cased", "Abc", ["xAbcx"], ["xabcx"]),
    ("v|startswith", "abc", ["abcd"], ["dabc"]),
    ("v|endswith", "abc", ["dabc", ["abc", "d"]], ["abcd"]),
    ("v|contains", "abcd", ["xabcdx"], [["ab", "cd"]]),
    ("v|contains", '"on":true', [{"on": True}], [{"on": False}]),
    ("v|contains|all", ["one", "two"], ["two one", ["one", "two"]], ["one"]),
    ("v|neq", ["a", "b"], ["c", MISSING], ["A", "b"]),
    ("v|contains|windash", " -f", ["a /f", "a \u2013f", "a -f"], ["a +f"]),
    ("v|base64", "secret", [encoded("secret")], ["secret"]),
    (
        "v|base64offset|contains",
        "secret",
        [encoded("x" * n + "secret!") for n in range(3)],
        ["secret"],
    ),
    ("v|wide|base64offset|contains", "ping", [encoded("a ping b", "utf-16le")], [encoded("ping")]),
    ("v|utf16be|base64", "ping", [encoded("ping", "utf-16be")], [encoded("ping", "utf-16le")]),
    ("v|utf16|base64", "ping", [encoded("\ufeffping", "utf-16le")], [encoded("ping", "utf-16le")]),
    ("v|re", r"a\d+\\b\*?$", ["xa12\\b", "a1\\b*"], ["A1\\b", "a1\\bc"]),
    ("v|re|i", "^abc", ["ABC"], ["x\nabc"]),
    ("v|re|m", "^abc", ["x\nabc"], ["xabc"]),
    ("v|re|s", "a.c", ["a\nc"], ["ac"]),
    ("v|re", "^(a+)+$", ["aaa"], ["a" * 50_000 + "!"]),
    ("v|cidr", "192.0.2.0/25", ["192.0.2.9", "::ffff:192.0.2.9"], ["192.0.2.200", "x", "::1"]),
    ("v|cidr", "2001:db8::/32", ["2001:DB8:0:0:0:0:0:1"], ["2001:db9::1", "192.0.2.1"]),
    ("v|gt", 10, [11, "100", "0x10"], [10, "9", "many", MISSING]),
    ("v|gte", 1.5, [1.5], [1]),
    ("v|gte", "0x10", [16], [15]),
    ("v|lt", 10, [-1], [10, None]),
    ("v|lte", 10, [10], [10.5]),
    ("v|hour", 3, ["2024-03-05T03:59:00Z"], ["2024-03-05T04:03:00Z", "soon"]),
    ("v|hour|gte", 22, ["2024-03-05 23:00:00"], ["2024-03-05 21:00:00"]),
    ("v|week", 10, ["2024-03-05T03:59:00Z"], ["2024-03-15T03:59:00Z"]),
    ("v|fieldref", "other", ["SAME"], ["same thing", MISSING]),
    ("v|fieldref|startswith", "other", ["same thing"], ["the same"]),
    ("v|fieldref|neq", "other", ["else"], ["same"]),
    ("v.a.b", 1, [{"a": {"b": 1}}, {"a.b": 1}, [{"A": [{"b": 2}, {"B": 1}]}]], [{"a": 1}, "1"]),
    ("v.1", "b", [["a", "b"]], [["b", "a"], ["b"]]),
    ("v.To", "x", [[{"Name": "To", "Value": "x"}]], [[{"Name": "Cc", "Value": "x"}]]),
    ("V", "x", ["x"], ["y"]),
    ("|all", ["c:\\temp", 'say "hi'], [{"a": "C:\\Temp\\x", "b": ['say "hi"']}], ["c:\\temp"]),
]


@pytest.mark.parametrize(("field", "value", "hits", "misses"), CASES, ids=[c[0] for c in CASES])
def test_a_selection_means_what_the_specification_says(field, value, hits, misses):
    events = [{"other": "same"} | ({} if v is MISSING else {"v": v}) for v in hits + misses]
    assert matches([rule({field: value})], events) == {"Rule": list(range(len(hits)))}


def test_a_filter_on_a_missing_field_removes_nothing():
    detection = {"a": {"x": 1}, "b": {"absent": "y"}, "condition": "a and not b"}
    assert matches([rule(detection)], [{"x": 1}, {"x": 2}]) == {"Rule": [0]}


def test_keywords_search_values_and_not_names():
    detection = {"words": ["needle"], "condition": "words"}
    events = [{"a": {"b": ["a NEEDLE here"]}}, {"needle": 1}]
    assert matches([rule(detection)], events) == {"Rule": [0]}


def test_values_stay_as_written():
    text = """
    title: Rule
    logsource: {product: shop}
    detection: {s: {ok: yes, mask: 0x1410, mode: 0755, day: 2024-03-05}, condition: s}
    """
    event = {"ok": "yes", "mask": "0x1410", "mode": "0755", "day": "2024-03-05"}
    assert matches(text, [event]) == {"Rule": [0]}


def test_placeholders_take_their_values_from_the_settings(tmp_path):
    (tmp_path / "phasegate.toml").write_text('[placeholders]\nadmins = ["root", "adm_*"]')
    events = [{"who": "adm_kim"}, {"who": "kim"}]
    assert matches([rule({"who|expand": "%admins%"})], events) == {"Rule": [0]}


def test_field_names_and_keywords_are_never_sql():
    name = "a'); DROP TABLE events; --\"/~"
    detection = {"s": {name: 1}, "k": ["it's (a"], "condition": "s or k"}
    assert matches([rule(detection)], [{name: 1}, {"b": "It's (a"}, {"b": 1}]) == {"Rule": [0, 1]}


def test_batches_do_not_change_the_result(monkeypatch):
    monkeypatch.setattr(engine, "BATCH_BYTES", 1)
    events = [{"v": f"item{n % 7}"} for n in range(1000)]
    assert matches([rule({"v|endswith": "em3"})], events) == {"Rule": list(range(3, 1000, 7))}


def test_deep_nesting_neither_hides_a_value_nor_ends_the_scan():
    objects = '{"v":' + '{"a":' * 900 + '"needle"' + "}" * 901
    lists = '{"w":' + "[" * 900 + '{"a":"needle"}' + "]" * 900 + "}"
    selections = [{"v|contains": "needle"}, {"w.a": "needle"}]
    assert matches([rule(selections)], [objects, lists]) == {"Rule": [0, 1]}
