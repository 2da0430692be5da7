"""Turn a rule's `detection` block into a condition, with pySigma as the parser."""

from collections.abc import Iterator
from typing import Any

import re2
from sigma import conditions, types
from sigma.policy import SigmaPolicy
from sigma.policy.regex_engine import RE2RegexEngine
from sigma.rule import SigmaDetections

from phasegate.evidence.sigma.matcher import compile_pattern
from phasegate.evidence.sigma.model import KEYWORDS, Node
from phasegate.evidence.sigma.values import number

Placeholders = dict[str, list[str]]
ANY = types.SpecialChars.WILDCARD_MULTI
WILDCARDS = {ANY: ".*", types.SpecialChars.WILDCARD_SINGLE: "."}
BY_SIZE = {"lt", "lte", "gt", "gte", "minute", "hour", "day", "week", "month", "year"}
BY_OPEN_ENDS = {
    (False, False): "equals",
    (False, True): "startswith",
    (True, False): "endswith",
    (True, True): "contains",
}


class QuietEngine(RE2RegexEngine):
    """pySigma's own engine lets RE2 write a bad pattern straight to the terminal."""

    def compile(self, pattern: str, flags: int = 0) -> Any:
        return re2.compile(_checked(pattern))


POLICY = SigmaPolicy(regex_engine=QuietEngine())


def compile_condition(block: dict[str, Any], placeholders: Placeholders) -> Node:
    detections = SigmaDetections.from_dict(_with_numbers(block), policy=POLICY)
    return _join("or", [_node(each.parsed, placeholders) for each in detections.parsed_condition])


def _with_numbers(value: Any, numeric: bool = False) -> Any:
    """Values such as `1.0` and `0x10` are kept as text, except where they are compared by size."""
    if isinstance(value, dict):
        return {
            str(key): _with_numbers(item, not BY_SIZE.isdisjoint(str(key).split("|")[1:]))
            for key, item in value.items()
        }
    if isinstance(value, list):
        return [_with_numbers(item, numeric) for item in value]
    parsed = number(value) if numeric and isinstance(value, str) else None
    return value if parsed is None else parsed


def _node(item: Any, placeholders: Placeholders) -> Node:
    match item:
        case conditions.ConditionNOT():
            return ["not", _node(item.args[0], placeholders)]
        case conditions.ConditionAND() | conditions.ConditionOR():
            link = "and" if isinstance(item, conditions.ConditionAND) else "or"
            return _join(link, [_node(arg, placeholders) for arg in item.args])
        case conditions.ConditionFieldEqualsValueExpression():
            return _leaf(item.field, item.value, placeholders)
        case conditions.ConditionValueExpression() if not isinstance(item.value, types.SigmaNull):
            return _leaf(KEYWORDS, item.value, placeholders)
    raise ValueError("a selection is empty")


def _join(link: str, nodes: list[Node]) -> Node:
    """Link nodes. Alternatives on one field merge, and what narrows most cheaply goes first."""
    children: list[Node] = []
    tests: dict[str, list[Node]] = {}
    for node in nodes:
        for child in node[1] if node[0] == link else [node]:
            if link == "or" and child[0] == "any":
                tests.setdefault(child[1], []).extend(child[2])
            else:
                children.append(child)
    children += [["any", name, merged] for name, merged in tests.items()]
    children.sort(key=_cost)
    return children[0] if len(children) == 1 else [link, children]


def _cost(node: Node) -> int:
    """The longer the hints that an event must hold, the fewer events are left for what follows."""
    if node[0] == "any":
        return -min((len(hint) for _, _, hint in node[2]), default=0)
    if node[0] in ("and", "or"):
        return (min if node[0] == "and" else max)(map(_cost, node[1]))
    return 1


def _leaf(name: str, value: types.SigmaType, placeholders: Placeholders) -> Node:
    def fill(placeholder: types.Placeholder) -> Iterator[Any]:
        if placeholder.name not in placeholders:
            raise ValueError(
                f"%{placeholder.name}% has no values: list them under [placeholders] in "
                "phasegate.toml"
            )
        yield from map(types.SigmaString, placeholders[placeholder.name])

    tests: list[Node]
    match value:
        case types.SigmaExpansion():
            return _join("or", [_leaf(name, each, placeholders) for each in value.values])
        case types.SigmaNull():
            return ["null", name]
        case types.SigmaExists():
            return ["exists", name] if value.exists else ["not", ["exists", name]]
        case types.SigmaFieldReference():
            return ["ref", name, value.field, BY_OPEN_ENDS[value.ends_with, value.starts_with]]
        case types.SigmaString():
            cased = isinstance(value, types.SigmaCasedString)
            tests = [_text(name, each.s, cased) for each in value.replace_placeholders(fill)]
        case types.SigmaRegularExpression():
            flags = "".join(sorted(value.sigma_to_re_flag[flag] for flag in value.flags))
            tests = [
                ["regex", _checked(f"(?{flags})" * bool(flags) + str(each)), ""]
                for each in value.regexp.replace_placeholders(fill)
            ]
        case types.SigmaCIDRExpression():
            tests = [["cidr", str(value.network), ""]]
        case types.SigmaCompareExpression():
            part = getattr(value.number, "timestamp_part", None)
            bound = [value.op.name.lower(), value.number.number, part and part.name.lower()]
            tests = [["compare", bound, ""]]
        case types.SigmaTimestampPart():
            tests = [["compare", ["eq", value.number, value.timestamp_part.name.lower()], ""]]
        case _:
            tests = [_text(name, [str(value)], cased=False)]
    return ["any", name, tests]


def _text(name: str, parts: list[Any], cased: bool) -> Node:
    """The cheapest test that is true of exactly the texts that a wildcard pattern covers."""
    parts = [part for part in parts if part != ""]
    if name == KEYWORDS:
        parts = [ANY, *parts, ANY]
    hint = max((part for part in parts if isinstance(part, str)), key=len, default="").casefold()
    solid = [part for part in parts if part is not ANY]
    if not cased and len(solid) <= 1 and all(isinstance(part, str) for part in solid):
        return [BY_OPEN_ENDS[parts[:1] == [ANY], parts[-1:] == [ANY]], hint, hint]
    pattern = "".join(
        WILDCARDS.get(part) or re2.escape(part if cased else part.casefold()) for part in parts
    )
    return ["regex" if cased else "folded_regex", _checked(rf"(?s)\A{pattern}\z"), hint]


def _checked(pattern: str) -> str:
    try:
        compile_pattern(pattern)
    except re2.error as error:
        problem = error.args[0].decode(errors="replace")
        raise ValueError(f"RE2 cannot run the pattern {pattern[:80]} ({problem})") from None
    return pattern
