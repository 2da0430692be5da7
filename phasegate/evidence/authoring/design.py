"""Conditions that an event suggests, how common each is in the logs, and a choice among them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml

from phasegate.cases.detection import Condition, Design, Goal, LogSource
from phasegate.errors import PhasegateError
from phasegate.evidence.authoring.bench import Bench
from phasegate.evidence.authoring.sigma_text import escaped, matching
from phasegate.evidence.render.secrets import PLACEHOLDER, mask_value
from phasegate.evidence.sigma.describe import describe_event

ROLES = ("act", "program", "text", "manner", "other", "origin")
LONGEST_VALUE = 4000
MOST_OTHERS = 12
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
    fields = {name: texts[0] for name, texts in description.fields.items() if name not in unwanted}
    ranked = sorted((_role(name), name) for name in fields if fields[name].strip(" -"))
    others = [name for (role, _), name in ranked if role == ROLES.index("other")][MOST_OTHERS:]
    proposed = [
        (ROLES[role], condition)
        for (role, _), name in ranked
        if role < len(ROLES) and name not in others
        for condition in _conditions(goal, ROLES[role], name, str(mask_value(fields[name], name)))
    ]
    whole, parts = matching(bench, logsource, [condition for _, condition in proposed])
    candidates = [
        Candidate(role, condition, events)
        for (role, condition), events in zip(proposed, parts, strict=True)
        if goal.events[0] in events
    ]
    return Survey(logsource, whole, candidates)


def propose(bench: Bench, goal: Goal, found: Survey) -> Design:
    """A filter pins all that it can. A rule names the act, then sheds background step by step."""
    if goal.aim == "catch":
        chosen = _for_rule(bench, goal, found)
    else:
        chosen = [each for each in found.candidates if each.role != "other"]
        chosen += [each for each in found.candidates if each.role == "other" and len(chosen) < 3]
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


def _for_rule(bench: Bench, goal: Goal, found: Survey) -> list[Candidate]:
    by_role = {role: [each for each in found.candidates if each.role == role] for role in ROLES}
    # The program alone is seldom the behaviour, even where these logs show it only once.
    words = sorted(by_role["text"], key=lambda each: not _is_switch(each))
    words = [each for each in words if each.condition.field == by_role["text"][0].condition.field]
    switches = [each for each in words if _is_switch(each)]
    chosen = [*by_role["act"], *by_role["program"][:1], *(switches[:2] or words[:1])]
    chosen += [] if words else by_role["manner"][:1]
    left = set(bench.unrelated(goal, found.events.intersection(*(c.events for c in chosen))))
    for roles in (("program", "text", "manner"), ("other", "origin")):
        options = [each for role in roles for each in by_role[role]]
        while left and options:
            best = min(options, key=lambda each: len(left & each.events))
            if left <= best.events:
                break
            chosen.append(best)
            left &= best.events
    return chosen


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

    if "|" in name or len(value) > LONGEST_VALUE or mask_value(name) != name:
        return
    if goal.aim == "silence" and role in ("program", "text"):
        pattern = _pattern(value)
        yield Condition(field=f"{name}|re|i", values=[pattern]) if pattern else condition("", value)
    elif role == "program" and (file := re.search(r"[\\/][^\\/]+$", value)):
        yield condition("|endswith", file[0])
    elif role == "text":
        yield from (condition("|contains", word) for word in _words(name, value))
    elif PLACEHOLDER.search(value):
        return
    elif "\n" in value:
        yield from (condition("|contains", id) for id in re.findall(GUID, value, re.IGNORECASE)[:1])
    elif role != "other" or (len(value) <= 80 and not VARYING.search(value)):
        yield condition("", value)


def _words(name: str, value: str) -> list[str]:
    """Switches and names that another run of the same attack would share."""
    if name.endswith("CommandLine"):
        value = re.sub(r'^\s*("[^"]*"|\S+)', "", value)
    words = [word.rstrip(".") for word in WORD.findall(PLACEHOLDER.sub(" ", value))]
    telling = [word for word in words if len(word) > (2 if word[0] in "-/" else 3)]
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
def _knowledge() -> dict[str, dict[str, list[str]]]:
    return dict(yaml.safe_load(Path(__file__).with_name("fields.yaml").read_bytes()))
