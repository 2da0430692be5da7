"""An example event as a rule sees it, and which of its values made a loaded rule fire."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from phasegate.cases.detection import Condition, Goal, LogSource
from phasegate.errors import PhasegateError
from phasegate.evidence.authoring.bench import Bench
from phasegate.evidence.authoring.fields import escaped, knowledge, preferred, role
from phasegate.evidence.render.events import as_json, load_rows
from phasegate.evidence.render.secrets import mask_value
from phasegate.evidence.sigma.describe import describe_event
from phasegate.evidence.sigma.matcher import ON_TEXT, passes
from phasegate.evidence.sigma.model import KEYWORDS, Node, Rule, leaves
from phasegate.evidence.sigma.values import texts

LONGEST_VALUE = 4000
LONGEST_EXCLUSION = 60
IMPLIED = {f"event.{name}" for name in ("source", "channel", "code", "kind", "action")}
"""The log source and the act say these already."""
STAND_INS = "q7~"
"""A letter, a digit and a mark. What a pattern accepts one of in its place, it does not need."""


@dataclass(frozen=True)
class Example:
    logsource: LogSource
    fields: dict[str, str]
    """Each field's first value, masked, with the common columns."""
    native: list[str]
    """The log's own fields that may be drafted from, best first."""
    rule: Rule | None
    """The strongest loaded rule that fires on this event alone, unless that is a weak one."""
    telling: list[Condition]
    """What made that rule fire, apart from the act."""

    def commonplace(self, tested: Iterable[str]) -> bool:
        """Whether a test of these fields says only that something was done, and by whom."""
        names = {name.partition("|")[0] for name in tested}
        if self.rule and names >= {each.name for each in self.telling if not each.negated}:
            return False
        # A line that holds no command is its program's stock sentence.
        stock = set() if "event.command_line" in self.fields else {"message"}
        return not any(role(name) in ("text", "trace", "manner", "other") for name in names - stock)


def example(bench: Bench, goal: Goal) -> Example:
    if not goal.events:
        raise PhasegateError("A design needs an example event: pick one first.")
    event = goal.events[0]
    firing = bench.condemning([event])
    named = [leaf[1] for each in firing for leaf in leaves(each.condition) if leaf[1] != KEYWORDS]
    description = describe_event(bench.store, event, also=named)
    fields = _masked(bench, event, description.fields)
    noise = knowledge()["noise_by_source"]
    sources = [key for part in description.logsource.items() for key in (part[0], " ".join(part))]
    unwanted = {name for source in sources for name in noise.get(source, [])}
    native = preferred([n for n in fields if fields[n].strip(" -") and n not in unwanted])
    logsource = LogSource(**description.logsource)
    searched = fields | {KEYWORDS: "\n".join(fields[name] for name in native)}
    for each in firing:
        if (reasons := _reasons(each.condition, searched)) is not None:
            telling = [found for node in reasons for found in _conditions(node, searched, native)]
            return Example(logsource, fields, native, each.rule, telling)
    return Example(logsource, fields, native, None, [])


def _masked(bench: Bench, event: str, fields: dict[str, list[str]]) -> dict[str, str]:
    """Leaves out any value that only its context shows is secret."""
    record = as_json(load_rows(bench.store, [event])[0]["fields"])
    secret = set(texts(record, open_objects=True))
    secret -= set(texts(mask_value(record), open_objects=True))
    masked = {name: str(mask_value(values[0], name)) for name, values in fields.items()}
    return {name: value for name, value in masked.items() if value not in secret}


def _reasons(node: Node, fields: dict[str, str]) -> list[Node] | None:
    """The tests by which the event meets a condition, or None if it does not."""
    match node:
        case ["and" | "or" as kind, children]:
            found = [_reasons(child, fields) for child in children]
            met = [each for each in found if each is not None]
            if kind == "or":
                return met[0] if met else None
            return [test for each in met for test in each] if met == found else None
        case ["not", child] if _reasons(child, fields) is None:
            excluded = child[1] if child[0] == "or" else [child]
            return [["not", each[1], t] for each in excluded if each[0] == "any" for t in each[2]]
        case ["any", name, tests] if name in fields:
            passed = [test for test in tests if passes(*test[:2])(fields[name])]
            return [["any", name, passed[0]]] if passed else None
        case ["exists" | "null" as kind, name] if (name in fields) == (kind == "exists"):
            return []
    return None


def _conditions(reason: Node, fields: dict[str, str], native: list[str]) -> Iterator[Condition]:
    """In the log's own fields where possible, since a SIEM knows no common columns."""
    kind, name, (operator, operand, _) = reason
    if name in IMPLIED or role(name) == "act":
        return
    if kind == "not":
        if name in native and role(name) != "manner" and len(str(operand)) <= LONGEST_EXCLUSION:
            if operator == "regex":
                yield Condition(field=f"{name}|re", values=[operand], negated=True)
            elif operator in ON_TEXT:
                yield _condition(name, operator, operand).model_copy(update={"negated": True})
        return
    value = fields[name]
    if operator in ON_TEXT:
        written = re.search(re.escape(operand), value, re.IGNORECASE)
        pieces = [written[0] if written else operand]
    elif "regex" in operator and role(name) != "manner":
        pieces, operator = _needed(passes(operator, operand), value[:LONGEST_VALUE]), "contains"
    else:
        pieces, operator = [], "equals"
    for piece in pieces or [value]:
        own = name != KEYWORDS and not name.startswith("event.")
        holders = [each for each in native if piece in fields[each] and role(each) != "act"]
        holders.sort(key=lambda each: fields[each] != value)
        holder = name if own or not holders else holders[0]
        how = operator if fields[holder] == value else "contains"
        if how == "contains" and role(holder) == "program" and fields[holder].endswith(piece):
            how = "endswith"
        yield _condition(holder, how, piece)


def _condition(name: str, operator: str, text: str) -> Condition:
    field = name if operator == "equals" else f"{name}|{operator}"
    return Condition(field=field, values=[escaped(text)])


def _needed(test: Callable[[str], object], value: str) -> list[str]:
    """The pieces of a value that a pattern cannot do without.

    It is worn away from each end in turn, because either of two pieces may be enough.
    """
    pieces: list[str] = []
    for places in (range(len(value) - 1, -1, -1), range(len(value))):
        text, kept = value, list(value)
        for at in places:
            trials = (text[:at] + other + text[at + 1 :] for other in STAND_INS)
            if worn := next((t for t in trials if t.lower() != text.lower() and test(t)), None):
                text, kept[at] = worn, "\0"
        pieces += [piece for piece in "".join(kept).split("\0") if len(piece.strip()) > 2]
    distinct = list({piece.lower(): piece for piece in pieces}.values())
    return [piece for piece in distinct if sum(piece in other for other in distinct) == 1]
