"""A draft's title and description. Both come from its conditions, so they claim nothing more."""

import re

from phasegate.cases.detection import Condition, Design
from phasegate.evidence.authoring.example import Example
from phasegate.evidence.authoring.fields import knowledge, role

LONGEST_TITLE = 72
LONGEST_NAME = 56
OPAQUE = re.compile(r"\d*|S-1-5-21-[\d-]+|[0-9a-f-]{36}")
VERBS = {
    "": "is",
    "contains": "contains",
    "startswith": "starts with",
    "endswith": "ends with",
    "re": "matches",
}


def title(event: Example, design: Design, *, catching: bool) -> str:
    """A loaded rule lends its title only while the design keeps all that made it fire."""
    tested = [each for each in design.conditions if not each.negated]
    acts = [each for each in tested if role(each.field) == "act"]
    clauses = [each.values[0][:LONGEST_TITLE] for each in acts[-1:]]
    if acts and (acts[-1].name == "EventID" or acts[-1].name.startswith("objectRef")):
        clauses = [event.fields.get("event.action", "event")]
    # A filter pins whole commands, of which no part is more telling than another.
    unsaid = ("act",) if catching else ("act", "text", "trace")
    for each in tested:
        if role(each.field) not in unsaid and (names := _names(each)):
            link = knowledge()["links"].get(each.name, "with") if clauses else ""
            clauses.append(f"{link} {', '.join(names)}".strip())
    while len(clauses) > 1 and len(" ".join(clauses)) > LONGEST_TITLE:
        clauses.pop()
    text = " ".join(clauses) or f"{'/'.join(design.logsource.parts.values())} event"
    if not catching:
        return f"Filter: known benign {text}"
    if event.rule and all(map(design.holds, event.telling)):
        return f"{event.rule.title} ({text})"
    return text


def description(design: Design, *, catching: bool) -> str:
    source = "/".join(design.logsource.parts.values())
    tests = "; ".join(map(_clause, design.conditions))
    return f"{'Matches' if catching else 'Leaves out'} {source} events in which {tests}."


def _clause(condition: Condition) -> str:
    name, *modifiers = condition.field.split("|")
    verb = VERBS.get(modifiers[0] if modifiers else "", "passes " + "|".join(modifiers))
    short = all(len(value) <= 2 * LONGEST_NAME for value in condition.values) and verb != "matches"
    values = (" and " if "all" in modifiers else " or ").join(
        f"`{_plain(value)}`" for value in condition.values
    )
    text = f"{name} {verb} {values if short else 'the value below'}"
    return f"it is not so that {text}" if condition.negated else text


def _names(condition: Condition) -> list[str]:
    """Its values that can stand in a title: short ones, with a program's folders left off."""
    if {"re", "exists"} & set(condition.field.split("|")):
        return []
    names = [" ".join(_plain(value).split()) for value in condition.values]
    if role(condition.field) == "program" or condition.name.endswith("Issuer.arn"):
        names = [re.split(r"[\\/]", name.rstrip("\\/"))[-1] for name in names]
    elif role(condition.field) == "other" and "|" not in condition.field:
        names = [f"{condition.name.rpartition('.')[2]} {name}" for name in names]
    return [name for name in names if len(name) <= LONGEST_NAME and not OPAQUE.fullmatch(name)]


def _plain(value: str) -> str:
    return re.sub(r"\\([\\*?])", r"\1", value)
