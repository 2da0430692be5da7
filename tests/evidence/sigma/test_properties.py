"""The engine against a plain evaluator that reads a rule one event at a time, without pySigma."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.sigma import matches, rule

PIECES = ["a", "B", "ab", "abc", "É", "é", " ", "_", "%", ".", "\\", '"', "*", "?", "\n", "1"]
words = st.lists(st.sampled_from(PIECES), max_size=4).map("".join)
scalars = words | st.sampled_from([None, 1, 11, True])
records = st.fixed_dictionaries(
    {},
    optional={
        "x": scalars,
        "y": scalars | st.lists(words, min_size=1, max_size=2),
        "z": st.lists(st.fixed_dictionaries({}, optional={"k": words}), max_size=2),
    },
)
names = st.sampled_from(["x", "y", "z.k"])
MODIFIERS = ["", "|contains", "|startswith", "|endswith", "|contains|all", "|cased", "|neq"]
items = st.one_of(
    st.tuples(
        st.builds(str.__add__, names, st.sampled_from(MODIFIERS)),
        st.lists(words, min_size=1, max_size=3),
    ),
    st.tuples(names, st.sampled_from([None, 1, True])),
    st.tuples(names.map("{}|exists".format), st.booleans()),
    st.tuples(names.map("{}|fieldref".format), names),
    st.tuples(names.map("{}|re".format), st.sampled_from(["^a", "B+", "b.?c", "[é1]"])),
)
maps = st.lists(items, min_size=1, max_size=2).map(dict)
selections = (
    maps
    | st.lists(maps, min_size=1, max_size=2)
    | st.lists(words.map("ab{}".format), min_size=1, max_size=2)
)
conditions = st.recursive(
    st.sampled_from(["s1", "s2", "t", "1 of s*", "all of s*", "1 of them", "all of them"]),
    lambda inner: (
        inner.map("not {}".format)
        | st.builds("{} {} {}".format, inner, st.sampled_from(["and", "or"]), inner)
        | inner.map("({})".format)
    ),
    max_leaves=4,
)
detections = st.fixed_dictionaries(
    {"s1": selections, "s2": selections, "t": selections, "condition": conditions}
)


def held(event, name):
    if name == "z.k":
        return [item["k"] for item in event.get("z", []) if "k" in item]
    value = event.get(name, [])
    return value if isinstance(value, list) else [value]


def spelled(values):
    return [str(v).lower() if isinstance(v, bool) else str(v) for v in values if v is not None]


def fits(pattern, text, modifiers):
    tokens = re.findall(r"\\[\\*?]|.", str(pattern), re.DOTALL)
    body = "".join({"*": ".*", "?": "."}.get(token) or re.escape(token[-1]) for token in tokens)
    before = ".*" if {"contains", "endswith"} & set(modifiers) else ""
    after = ".*" if {"contains", "startswith"} & set(modifiers) else ""
    flags = re.DOTALL if "cased" in modifiers else re.DOTALL | re.IGNORECASE
    return re.fullmatch(before + body + after, text, flags) is not None


def item_holds(key, wanted, event):
    name, *modifiers = key.split("|")
    texts = spelled(held(event, name))
    if "exists" in modifiers:
        return bool(held(event, name)) == wanted
    if "fieldref" in modifiers:
        return any(a.lower() == b.lower() for a in texts for b in spelled(held(event, wanted)))
    if "re" in modifiers:
        return any(re.search(wanted, text) for text in texts)
    if wanted is None:
        return not texts
    patterns = wanted if isinstance(wanted, list) else [wanted]
    each = [any(fits(pattern, text, modifiers) for text in texts) for pattern in patterns]
    return (all(each) if "all" in modifiers else any(each)) != ("neq" in modifiers)


def selected(selection, event):
    if isinstance(selection, list):
        return any(selected(each, event) for each in selection)
    if isinstance(selection, dict):
        return all(item_holds(key, wanted, event) for key, wanted in selection.items())
    texts = spelled(held(event, "x") + held(event, "y") + held(event, "z.k"))
    return any(fits(selection, text, ["contains"]) for text in texts)


def holds(detection, event):
    """Python gives and, or and not the precedence that Sigma does."""
    expression = detection["condition"]
    for quantified, plain in {
        "1 of s*": "(s1 or s2)",
        "all of s*": "(s1 and s2)",
        "1 of them": "(s1 or s2 or t)",
        "all of them": "(s1 and s2 and t)",
    }.items():
        expression = expression.replace(quantified, plain)
    return eval(expression, {name: selected(detection[name], event) for name in ("s1", "s2", "t")})


@settings(max_examples=40)
@given(st.lists(detections, min_size=6, max_size=6), st.lists(records, min_size=25, max_size=25))
def test_the_engine_agrees_with_a_plain_evaluator(drawn, events):
    expected = {
        f"rule {n}": found
        for n, detection in enumerate(drawn)
        if (found := [at for at, event in enumerate(events) if holds(detection, event)])
    }
    rules = [rule(detection, title=f"rule {n}") for n, detection in enumerate(drawn)]
    assert matches(rules, events) == expected
