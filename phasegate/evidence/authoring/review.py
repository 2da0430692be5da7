"""Whether a draft is valid, does what it should, and does no harm."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import yaml
from sigma.collection import SigmaCollection
from sigma.exceptions import SigmaError
from sigma.rule import SigmaRule
from sigma.validation import SigmaValidator
from sigma.validators.core import condition, modifiers

from phasegate.cases.detection import Check, Draft, Goal, Review, Work
from phasegate.evidence.authoring.bench import Bench
from phasegate.evidence.authoring.copies import Copy, reread
from phasegate.evidence.authoring.example import Example, example
from phasegate.evidence.authoring.fields import role
from phasegate.evidence.authoring.sigma_text import compiled, selected
from phasegate.evidence.render.secrets import PLACEHOLDER
from phasegate.evidence.sigma.model import Compiled, Correlation, Detection, Filter, Skipped, leaves
from phasegate.evidence.sigma.rules import RuleSet

# Some of pySigma's other validators download ATT&CK data when they run.
VALIDATORS = (
    condition.DanglingDetectionValidator,
    condition.DanglingConditionValidator,
    modifiers.InvalidModifierCombinationsValidator,
)
WRITABLE = re.compile(r"[\\/](users|home|te?mp)[\\/]", re.IGNORECASE)
Found = list[Compiled | Skipped]


def is_record(example: str) -> bool:
    """A whole log record, as opposed to an event's id."""
    return not example.isalnum()


def review(bench: Bench, work: Work) -> Review:
    goal, draft = work.goal or Goal(aim="catch"), work.draft
    found = compiled(draft.files, bench.settings)
    if problems := list(_invalid(bench, goal, draft, found)):
        checks = [Check(name="Valid Sigma", result="fail", detail=text) for text in problems]
        return Review(digest=draft.digest, checks=checks)
    hits = selected(found, bench.store)
    checks = [Check(name="Valid Sigma", result="pass", detail="pySigma and the scanner accept it.")]
    checks += _examples(bench, goal, draft, found, hits)
    touched = hits
    if goal.aim == "silence":
        silenced = _silenced(bench, draft, hits)
        touched = hits if _reaches_any_rule(found) else {e for _, e in silenced}
        checks += _silencing(bench, goal, found, hits, silenced)
    elif bench.present(goal.events):
        checks += _worth(example(bench, goal), found)
    others = bench.unrelated(goal, sorted(touched - set(work.accepted)))
    checks += [_background(bench, hits, others), _past_cases(bench, goal, found)]
    return Review(digest=draft.digest, checks=checks, others=others)


def _check(name: str, passed: object, detail: str) -> Check:
    return Check(name=name, result="pass" if passed else "fail", detail=detail)


def _listed(names: Sequence[str]) -> str:
    return ", ".join(name[:40] for name in names[:5]) + " and more" * (len(names) > 5)


def _invalid(bench: Bench, goal: Goal, draft: Draft, found: Found) -> Iterator[str]:
    if not draft.files:
        yield "No file has been written."
    skipped = [each for each in found if isinstance(each, Skipped)]
    documents = [each for each in found if not isinstance(each, Skipped)]
    skipped += RuleSet(each for each in documents if not isinstance(each, Filter)).skipped
    yield from (f"{each.path}: {each.reason}" for each in skipped)
    if draft.files and not skipped:
        yield from _pysigma(draft)
    for file in draft.files:
        if PLACEHOLDER.search(file.content):
            yield f"{file.name} holds the placeholder of a masked secret, which no log does."
    for each in documents:
        if isinstance(each, Filter) != (goal.aim == "silence"):
            yield f"{each.rule.title}: to silence takes only filters, and to catch only rules."
        if each.rule.direction == "innocent":
            yield f"{each.rule.title}: an innocent rule can close an attack, so write it by hand."
    yield from _clashes(bench, documents)


def _pysigma(draft: Draft) -> Iterator[str]:
    text = "\n---\n".join(file.content for file in draft.files)
    try:
        documents: list[Any] = list(filter(None, yaml.safe_load_all(text)))
        collection = SigmaCollection.from_dicts(
            documents, collect_errors=True, collect_filters=True
        )
        yield from (f"pySigma: {error}" for error in collection.errors)
        if not collection.errors:
            rules = (rule for rule in collection.rules if isinstance(rule, SigmaRule))
            issues = SigmaValidator(VALIDATORS).validate_rules(rules)
            yield from (f"pySigma: {issue.description}." for issue in issues)
    except (SigmaError, yaml.YAMLError, ValueError) as error:
        yield f"pySigma: {error}"


def _clashes(bench: Bench, documents: list[Compiled]) -> Iterator[str]:
    """A rule would replace a built-in one of its id, and a file its installed namesake."""
    installed = bench.settings.home / "rules"
    in_use = {rule.id.lower(): rule for rule in bench.rules.rules}
    for each in documents:
        name, old = each.rule.path, in_use.get(each.rule.id.lower())
        if old and Path(old.path).name != name:
            yield f"{name}: the id {old.id} belongs to the rule {old.title}, so give it a new one."
    for name in {each.rule.path for each in documents}:
        ids = [each.rule.id for each in documents if each.rule.path == name]
        if (installed / name).exists():
            there = (installed / name).read_text("utf-8", "replace")
            if not any(id in there for id in ids):
                yield f"Another rule is installed as {name}, so give this file a new name."


def _examples(
    bench: Bench, goal: Goal, draft: Draft, found: Found, hits: set[str]
) -> Iterator[Check]:
    wanted = list(dict.fromkeys([*goal.events, *draft.must_match]))
    every = [*wanted, *draft.must_not_match]
    outcome = {id: id in hits for id in bench.present(e for e in every if not is_record(e))}
    if records := [Copy(each, each) for each in every if is_record(each)]:
        with reread(records, bench.settings) as again:
            matched = selected(found, again.store)
            outcome |= {key: id in matched for key, id in again.ids.items()}
    for name, examples, right in (
        ("Must match", wanted, True),
        ("Must not match", draft.must_not_match, False),
    ):
        if unknown := [each for each in examples if each not in outcome]:
            yield _check(name, False, f"Not in the logs, or not a record: {_listed(unknown)}.")
        elif wrong := [each for each in examples if outcome[each] != right]:
            yield _check(
                name, False, f"Wrong on {len(wrong)} of {len(examples)}: {_listed(wrong)}."
            )
        elif examples:
            yield _check(name, True, f"Right on {len(examples)} of {len(examples)}.")
        else:
            yield Check(name=name, result="fail" if right else "note", detail="No event is given.")


def _worth(event: Example, found: Found) -> Iterator[Check]:
    if event.rule:
        detail = f"{event.rule.title} fires on the example already, so this is mainly for a SIEM."
        yield Check(name="Overlap", result="note", detail=detail)
    if any(isinstance(each, Correlation) for each in found):
        return
    for each in found:
        if isinstance(each, Detection) and event.commonplace(n[1] for n in leaves(each.condition)):
            detail = "It tests the act and not what made it hostile, so expect it on ordinary work."
            if each.rule.strength == "weak":
                yield Check(name="Commonplace", result="note", detail=f"{detail} Its level is low.")
            else:
                yield _check("Commonplace", False, f"{detail} Narrow it, or give it level low.")


def _reaches_any_rule(found: Found) -> bool:
    return any(isinstance(each, Filter) and not each.rules for each in found)


def _silenced(bench: Bench, draft: Draft, hits: set[str]) -> set[tuple[str, str]]:
    """Each rule and event that `scan` reports now, and would not with the filter."""

    def alarms(extra: Found) -> set[tuple[str, str]]:
        loud = RuleSet([*bench.alarm_sources(hits), *extra]).scan(bench.store, innocent=False)
        return {(each.rule.title, event) for each in loud for event in each.events}

    return alarms([]) - alarms(compiled(draft.files, bench.settings))


def _silencing(
    bench: Bench, goal: Goal, found: Found, hits: set[str], silenced: set[tuple[str, str]]
) -> Iterator[Check]:
    firing = {(m.rule.title, e) for m in bench.alarms for e in goal.events if e in m.events}
    titles = _listed(sorted({title for title, _ in silenced}))
    if firing and not firing & silenced:
        yield _check("Silences", False, f"{min(firing)[0]} would still fire.")
    elif silenced:
        yield _check("Silences", True, f"{len(silenced):,} of the hits of: {titles}.")
    else:
        detail = "No rule loaded here fires on these events, so it acts only in your SIEM."
        yield Check(name="Silences", result="note", detail=detail)
    if firing & silenced and (left := firing - silenced):
        yield Check(name="Silences", result="note", detail=f"{min(left)[0]} would still fire.")
    hidden = [event for event in (*bench.cited, *bench.nearby) if event in hits]
    if hidden:
        yield _check("Known attacks", False, f"It would hide, in these logs: {_listed(hidden)}.")
    for each in found:
        if isinstance(each, Filter) and len({leaf[1] for leaf in leaves(each.condition)}) < 2:
            detail = "It rests on one field, which an attacker has only to copy."
            yield Check(name="Width", result="note", detail=detail)
        if isinstance(each, Filter) and any(
            role(leaf[1]) == "program" and WRITABLE.search(str(leaf[2:]))
            for leaf in leaves(each.condition)
        ):
            detail = "It trusts a program in a folder that users can write to."
            yield Check(name="Width", result="note", detail=detail)


def _background(bench: Bench, hits: set[str], others: list[str]) -> Check:
    total = sum(source.events for source in bench.store.sources)
    where = (
        "the case stored (its logs are gone or out of reach)"
        if bench.from_copies
        else "the logs hold"
    )
    unmeant = f"{len(others):,}" if others else "none"
    detail = f"It matches {len(hits):,} of the {total:,} events that {where}"
    detail += f", {unmeant} of them background."
    return _check("Background", not others, detail)


def _past_cases(bench: Bench, goal: Goal, found: Found) -> Check:
    """On each case's own copies of its events, so that it needs none of their logs."""
    sources = {event.source for event in bench.events(goal.events)}
    copies = bench.off_limits(goal.aim)
    with reread(copies, bench.settings) as again:
        hits = selected(found, again.store)
    struck = [copy for copy in copies if again.ids.get(copy.key) in hits]
    unread = [copy for copy in copies if copy.key not in again.ids and copy.source in sources]
    name = "Past cases"
    harm = "fires on a known false alarm" if goal.aim == "catch" else "would hide a known attack"
    if struck:
        return _check(name, False, f"It {harm}, in {_cases_of(struck)}.")
    if unread:
        detail = f"Events of {_cases_of(unread)} cannot be read again, so were not tested."
        return Check(name=name, result="note", detail=detail)
    kind = "false alarms" if goal.aim == "catch" else "attacks"
    cases = {copy.key.split()[0] for copy in copies if copy.key in again.ids}
    return _check(name, True, f"It matches none of the known {kind} (cases tested: {len(cases)}).")


def _cases_of(copies: list[Copy]) -> str:
    return _listed(sorted({copy.key.split()[0] for copy in copies}))
