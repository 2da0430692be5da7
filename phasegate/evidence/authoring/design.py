"""Conditions that an event suggests, how common each is in the logs, and a choice among them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from phasegate.cases.detection import Condition, Design, Goal, LogSource
from phasegate.errors import PhasegateError
from phasegate.evidence.authoring.bench import Bench
from phasegate.evidence.authoring.copies import reread
from phasegate.evidence.authoring.sigma_text import escaped, matching
from phasegate.evidence.render.events import as_json, load_rows
from phasegate.evidence.render.secrets import PLACEHOLDER, mask_value
from phasegate.evidence.sigma.describe import describe_event
from phasegate.evidence.sigma.values import texts

ROLES = ("act", "program", "text", "trace", "manner", "other", "origin", "hearsay")
PINNED = ("act", "program", "text", "manner", "origin")
SHEDDING = (("text", "trace", "manner"), ("program",), ("other",), ("origin", "hearsay"))
"""Where further conditions come from: last, what an attacker changes most easily."""
LONGEST_VALUE = 4000
MOST_OTHERS = 30
MOST_WORDS = 12
NEAR_MISSES = 5
GUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
VARYING = re.compile(
    rf"(?P<blob>[a-z0-9+/]{{60,}})|(?P<secret>(?-i:{PLACEHOLDER.pattern}))"
    rf"|{GUID}|(?=[a-f]*[0-9])[0-9a-f]{{6,}}(?![a-z0-9])|[0-9]{{4,}}",
    re.IGNORECASE,
)
WORD = re.compile(r"(?<![\w.$-])(?:--?|(?<!\S)/)?[A-Za-z][A-Za-z_.$-]{0,40}(?![\w$+=-])")


@dataclass(frozen=True)
class Candidate:
    role: str
    condition: Condition
    events: set[str]
    false_alarms: set[str]
    """Those of past cases that meet it too."""


@dataclass(frozen=True)
class Survey:
    logsource: LogSource
    events: set[str]
    candidates: list[Candidate]


def survey(bench: Bench, goal: Goal) -> Survey:
    """Conditions that hold of the goal's first event, in the order in which they are preferred."""
    if not goal.events:
        raise PhasegateError("A design needs an example event: pick one first.")
    description = describe_event(bench.store, goal.events[0])
    logsource = LogSource(**description.logsource)
    unwanted = {name for part in logsource.parts.items() for name in _noise_of(*part)}
    fields = _masked(bench, goal.events[0], description.fields)
    fields = {name: value for name, value in fields.items() if name not in unwanted}
    ranked = sorted((_role(name), name) for name in fields if fields[name].strip(" -"))
    others = [name for (role, _), name in ranked if role == ROLES.index("other")][MOST_OTHERS:]
    proposed = [
        (ROLES[role], condition)
        for (role, _), name in ranked
        if role < len(ROLES) and name not in others
        for condition in _conditions(goal, ROLES[role], name, fields[name])
    ]
    conditions = [condition for _, condition in proposed]
    whole, parts = matching(bench, logsource, conditions)
    with reread(bench.off_limits("catch") if goal.aim == "catch" else [], bench.settings) as past:
        _, alarms = matching(bench, logsource, conditions, past)
    candidates = [
        Candidate(role, condition, events, false_alarms)
        for (role, condition), events, false_alarms in zip(proposed, parts, alarms, strict=True)
        if goal.events[0] in events
    ]
    return Survey(logsource, whole, candidates)


def propose(bench: Bench, goal: Goal, found: Survey) -> Design:
    """A rule starts from the act, and a filter from all that it can pin. Both then narrow."""
    by_role = {role: [each for each in found.candidates if each.role == role] for role in ROLES}
    if goal.aim == "catch":
        chosen = _behaviour(by_role)
    else:
        chosen = [each for each in found.candidates if each.role in PINNED]
        chosen += by_role["other"][: max(0, 3 - len(chosen))]
    left = set(bench.unrelated(goal, found.events.intersection(*(c.events for c in chosen))))
    left |= set.intersection(*[each.false_alarms for each in chosen] or [set()])
    for roles in SHEDDING:
        options = [each for role in roles for each in by_role[role]]
        while left and options:
            still = [left & (each.events | each.false_alarms) for each in options]
            fewest = min(still, key=len)
            if fewest == left:
                break
            chosen.append(options[still.index(fewest)])
            left = fewest
    if not chosen:
        raise PhasegateError("This event has no field that a rule could rest on: pick another.")
    rules = bench.firing_on(goal.events[:1]) if goal.aim == "silence" else []
    return Design(
        logsource=found.logsource,
        conditions=_merged([each.condition for each in chosen]),
        rules=[each.rule.id for each in rules],
    )


def near_misses(bench: Bench, goal: Goal, design: Design) -> list[str]:
    """Unrelated events that only just escape the design, each in a different way."""
    whole, parts = matching(bench, design.logsource, design.conditions)
    by_misses: dict[tuple[bool, ...], list[str]] = {}
    for event in sorted(whole - whole.intersection(*parts)):
        by_misses.setdefault(tuple(event not in part for part in parts), []).append(event)
    closest = sorted(by_misses, key=sum)[: NEAR_MISSES * 2]
    kinds = [bench.unrelated(goal, by_misses[misses][:50]) for misses in closest]
    return [events[0] for events in kinds if events][:NEAR_MISSES]


def _masked(bench: Bench, event: str, fields: dict[str, list[str]]) -> dict[str, str]:
    """Each field's first value, masked, leaving out any that only its context shows is secret."""
    record = as_json(load_rows(bench.store, [event])[0]["fields"])
    secret = set(texts(record, open_objects=True))
    secret -= set(texts(mask_value(record), open_objects=True))
    masked = {name: str(mask_value(values[0], name)) for name, values in fields.items()}
    return {name: value for name, value in masked.items() if value not in secret}


def _behaviour(by_role: dict[str, list[Candidate]]) -> list[Candidate]:
    """A program alone is seldom the behaviour, even where these logs show it only once."""
    own = [each for each in by_role["text"] if not each.condition.field.startswith("Parent")]
    main = [each for each in own if each.condition.field == own[0].condition.field]
    words = sorted(main, key=lambda each: (not _is_switch(each), len(each.events)))[:2]
    how = words or by_role["manner"][:2] or by_role["program"][1:2]
    return [*by_role["act"], *by_role["program"][:1], *how]


def _is_switch(candidate: Candidate) -> bool:
    return candidate.condition.values[0].startswith(("-", "/"))


def _merged(conditions: list[Condition]) -> list[Condition]:
    values: dict[str, list[str]] = {}
    for each in conditions:
        values.setdefault(each.field, []).extend(each.values)
    return [
        Condition(field=f"{field}|all" if len(every) > 1 else field, values=every)
        for field, every in values.items()
    ]


def _conditions(goal: Goal, role: str, name: str, value: str) -> Iterator[Condition]:
    def condition(modifier: str, text: str) -> Condition:
        return Condition(field=name + modifier, values=[escaped(text)])

    if "|" in name or (goal.aim == "silence" and len(value) > LONGEST_VALUE):
        return
    if name in _knowledge()["presence"]:
        yield condition("|exists", "true")
    elif goal.aim == "silence" and role in ("program", "text"):
        pattern = _pattern(value)
        yield Condition(field=f"{name}|re|i", values=[pattern]) if pattern else condition("", value)
    elif role == "program" and (file := re.search(r"[\\/][^\\/]+$", value)):
        yield condition("|endswith", file[0])
    elif role in ("text", "trace"):
        yield from (condition("|contains", word) for word in _words(name, value))
    elif PLACEHOLDER.search(value):
        return
    elif "\n" in value:
        ids = re.findall(GUID, value, re.IGNORECASE) if role == "manner" else []
        yield from (condition("|contains", id) for id in ids[:1])
    elif role != "other" or (len(value) <= 80 and not VARYING.search(value)):
        yield condition("", value)


def _words(name: str, value: str) -> list[str]:
    """Switches and names that another run of the same attack would share."""
    if name.endswith("CommandLine"):
        value = re.sub(r'^\s*("[^"]*"|\S+)', "", value)
    words = [word.rstrip(".") for word in WORD.findall(PLACEHOLDER.sub(" ", value))]
    long = (word for word in words if len(word) > (2 if word[0] in "-/" else 3))
    telling = (word for word in long if word.lower() not in _knowledge()["dull_words"])
    return list(dict.fromkeys(telling))[:MOST_WORDS]


def _pattern(value: str) -> str | None:
    """The value with only its ids, numbers and secrets left open, or None if it has none.

    A Sigma wildcard there would also let through whatever an attacker put in their place.
    """
    parts, end = [], 0
    for run in VARYING.finditer(value):
        if not run["blob"]:
            opening = r"[^\s;&|]+" if run["secret"] else "[0-9a-f-]+"
            parts += [_literal(value[end : run.start()]), opening]
            end = run.end()
    return f"^{''.join(parts)}{_literal(value[end:])}$" if parts else None


def _literal(text: str) -> str:
    return re.sub(r"[\\.^$|?*+()\[\]{}]", r"\\\g<0>", text)


def _role(name: str) -> tuple[int, int]:
    """The role's place in ROLES, or one past them for noise, and the field's place within it."""
    for role, patterns in _knowledge()["roles"].items():
        for place, pattern in enumerate(patterns):
            if re.fullmatch(pattern, name, re.IGNORECASE):
                return (ROLES.index(role) if role in ROLES else len(ROLES)), place
    return ROLES.index("other"), 0


def _noise_of(part: str, value: str) -> list[str]:
    by_source = _knowledge()["noise_by_source"]
    return [*by_source.get(part, []), *by_source.get(f"{part} {value}", [])]


@cache
def _knowledge() -> dict[str, Any]:
    return dict(yaml.safe_load(Path(__file__).with_name("fields.yaml").read_bytes()))
