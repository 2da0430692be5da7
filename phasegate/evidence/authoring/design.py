"""Conditions that an event suggests, how common each is in the logs, and a choice among them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from phasegate.cases.detection import MOST_CONDITIONS, Aim, Condition, Design, Goal
from phasegate.errors import PhasegateError
from phasegate.evidence.authoring.bench import Bench
from phasegate.evidence.authoring.copies import reread
from phasegate.evidence.authoring.example import LONGEST_VALUE, Example, example
from phasegate.evidence.authoring.fields import escaped, knowledge, preferred, role
from phasegate.evidence.authoring.sigma_text import matching
from phasegate.evidence.render.secrets import PLACEHOLDER

PINNED = ("act", "program", "text", "trace", "manner", "origin")
INCIDENTAL = ("origin", "place", "other")
"""What differs in the next run of the same attack. A rule takes these only when told to."""
MOST_OTHERS = 30
MOST_WORDS = 12
NEAR_MISSES = 5
GUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
VARYING = re.compile(
    rf"(?P<blob>[a-z0-9+/]{{60,}})|(?P<secret>(?-i:{PLACEHOLDER.pattern}))"
    rf"|{GUID}|(?=[a-f]*[0-9])[0-9a-f]{{6,}}(?![a-z0-9])|[0-9]{{4,}}",
    re.IGNORECASE,
)
WORD = re.compile(r"(?<![\w.$-])(?:--?|(?<!\S)/(?!\w+/))?\.?[A-Za-z][A-Za-z_.$-]{0,40}(?![\w$+=-])")
WHEREABOUTS = re.compile(r"[\\/](home|users)[\\/][^\\/\s]+|\w+://[^/\s]+|\S+@\S+", re.IGNORECASE)


@dataclass(frozen=True)
class Candidate:
    role: str
    """Its field's role, or `telling` if it made a loaded rule fire."""
    condition: Condition
    events: set[str]
    false_alarms: set[str]
    """Those of past cases that meet it too."""


@dataclass(frozen=True)
class Survey:
    example: Example
    events: set[str]
    candidates: list[Candidate]

    def having(self, *roles: str) -> list[Candidate]:
        return [each for each in self.candidates if each.role in roles]


def survey(bench: Bench, goal: Goal) -> Survey:
    """Conditions that hold of the goal's first event, in the order in which they are preferred."""
    event = example(bench, goal)
    surplus = [name for name in event.native if role(name) == "other"][MOST_OTHERS:]
    telling = event.telling if goal.aim == "catch" else []
    proposed = {str(each): ("telling", each) for each in telling}
    for name in event.native:
        for each in _conditions(goal.aim, event, name) if name not in surplus else ():
            proposed.setdefault(str(each), (role(name), each))
    conditions = [condition for _, condition in proposed.values()]
    whole, parts = matching(bench, event.logsource, conditions)
    with reread(bench.off_limits("catch") if goal.aim == "catch" else [], bench.settings) as past:
        _, alarms = matching(bench, event.logsource, conditions, past)
    candidates = [
        Candidate(*each, events, false_alarms)
        for each, events, false_alarms in zip(proposed.values(), parts, alarms, strict=True)
        if goal.events[0] in events
    ]
    return Survey(event, whole, candidates)


def propose(bench: Bench, goal: Goal, found: Survey) -> Design:
    """A rule starts from the behaviour, and a filter from all that it can pin. Both then narrow."""
    # Exports often give the act twice, under two names.
    acts = list({c.condition.values[0].strip(): c for c in found.having("act")}.values())
    if goal.aim == "catch":
        chosen = [*acts, *_behaviour(found)]
        options = [*filter(_is_switch, found.having("text")), *found.having("program", "manner")]
    else:
        chosen = [*acts, *found.having(*PINNED[1:])]
        options = found.having("place", "other")
        chosen += options[: max(0, 3 - len(chosen))]
    left = set(bench.unrelated(goal, found.events.intersection(*(c.events for c in chosen))))
    left |= set.intersection(*[each.false_alarms for each in chosen] or [set()])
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
        logsource=found.example.logsource,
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


def _behaviour(found: Survey) -> list[Candidate]:
    """What made a rule fire. Failing that, the program and how it was used."""
    telling, programs = found.having("telling"), found.having("program")
    tested = {each.condition.name for each in telling if not each.condition.negated}
    if found.example.rule:
        roles = [role(name) for name in tested]
        enough = "text" in roles or "trace" in roles or roles.count("program") > 1
        rest = [each for each in programs if each.condition.name not in tested]
        return [*telling, *([] if enough else rest[:1])]
    own = [each for each in found.having("text") if not each.condition.name.startswith("Parent")]
    main = [each for each in own if each.condition.field == own[0].condition.field]
    words = sorted(main, key=lambda each: (not _is_switch(each), len(each.events)))[:2]
    # A program alone is seldom the behaviour, even where these logs show it only once.
    return [*programs[:1], *(words or found.having("manner")[:2] or programs[1:2])]


def _is_switch(candidate: Candidate) -> bool:
    return candidate.condition.values[0].startswith(("-", "/"))


def _merged(conditions: list[Condition]) -> list[Condition]:
    values: dict[str, list[str]] = {}
    order = preferred([each.name for each in conditions])
    for each in sorted(conditions, key=lambda each: [*order, each.name].index(each.name)):
        if not each.negated:
            values.setdefault(each.field, []).extend(each.values)
    merged = [
        Condition(field=f"{field}|all" if len(every) > 1 else field, values=every)
        for field, every in values.items()
    ]
    return [*merged, *(each for each in conditions if each.negated)][:MOST_CONDITIONS]


def _conditions(aim: Aim, event: Example, name: str) -> Iterator[Condition]:
    def condition(modifier: str, text: str) -> Condition:
        return Condition(field=name + modifier, values=[escaped(text)])

    kind, value = role(name), event.fields[name]
    if name in knowledge()["presence"]:
        yield condition("|exists", "true")
    elif aim == "silence" and kind == "trace":
        # Such as the command within a task's XML.
        pieces = event.fields.get("event.detail", "").split()[:MOST_WORDS]
        steady = (each for each in pieces if each in value and not VARYING.search(each))
        yield from (condition("|contains", each) for each in dict.fromkeys(steady))
    elif aim == "silence" and len(value) > LONGEST_VALUE:
        return
    elif aim == "silence" and (kind in ("program", "text") or name in knowledge()["numbered"]):
        pattern = _pattern(value)
        yield Condition(field=f"{name}|re|i", values=[pattern]) if pattern else condition("", value)
    elif aim == "catch" and kind == "act" and " " in value.strip():
        # Entra ends some of its operations' names with a space, which only some exports keep.
        yield condition("|startswith", value.strip())
    elif kind == "program" and (file := re.search(r"[\\/][^\\/]+$", value)):
        yield condition("|endswith", file[0])
    elif kind in ("text", "trace"):
        yield from (condition("|contains", word) for word in _words(event, name))
    elif PLACEHOLDER.search(value):
        return
    elif "\n" in value:
        ids = re.findall(GUID, value, re.IGNORECASE) if kind == "manner" else []
        yield from (condition("|contains", id) for id in ids[:1])
    elif kind != "other" or (len(value) <= 80 and not VARYING.search(value)):
        yield condition("", value)


def _words(event: Example, name: str) -> list[str]:
    """Switches and names that another run of the same attack, by someone else, would share."""
    value, command = event.fields[name], event.fields.get("event.command_line")
    if name.endswith("CommandLine"):
        value = re.sub(r'^\s*("[^"]*"|\S+)', "", value)
    elif command and command in value:
        value = command
    who = " ".join(event.fields.get(f"event.{column}", "") for column in ("actor", "host"))
    dull = {*knowledge()["dull_words"], *re.split(r"[\s\\@]", who.lower())}
    text = WHEREABOUTS.sub("~", PLACEHOLDER.sub(" ", value))
    words = (word.rstrip(".") for word in WORD.findall(text))
    long = (word for word in words if len(word) > (2 if word[0] in "-/" else 3))
    return list(dict.fromkeys(word for word in long if word.lower() not in dull))[:MOST_WORDS]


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
    # With its id left open, a value that is nothing but an id would pin nothing.
    named = any(map(str.isalpha, VARYING.sub("", value))) or PLACEHOLDER.search(value)
    return f"^{''.join(parts)}{_literal(value[end:])}$" if parts and named else None


def _literal(text: str) -> str:
    return re.sub(r"[\\.^$|?*+()\[\]{}]", r"\\\g<0>", text)
