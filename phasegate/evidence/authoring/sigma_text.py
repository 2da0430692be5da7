"""From a design to Sigma YAML, and from Sigma YAML to the events that it selects."""

import re
import uuid
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import yaml

from phasegate.cases.detection import Condition, Design, Goal, LogSource, RuleFile
from phasegate.cases.work import now
from phasegate.errors import PhasegateError
from phasegate.evidence.authoring.bench import Bench
from phasegate.evidence.authoring.copies import Reread
from phasegate.evidence.authoring.example import Example, example
from phasegate.evidence.authoring.wording import description, title
from phasegate.evidence.sigma.files import read_text
from phasegate.evidence.sigma.model import Compiled, Detection, Filter, Skipped
from phasegate.evidence.sigma.rules import RuleSet, compile_rules
from phasegate.evidence.store import EventStore
from phasegate.settings import Settings

IDS = uuid.UUID("1f3c8a52-6b0e-4d77-9c1a-52d0e4b7a9f3")
EVERY_EVENT = Condition(field="event.kind|exists", values=["true"])


def write(bench: Bench, goal: Goal, design: Design) -> RuleFile:
    """The design as a rule or a filter. The same goal always gets the same id and file name."""
    id, event = uuid.uuid5(IDS, goal.model_dump_json()), example(bench, goal)
    catching = goal.aim == "catch"
    origin = f" Drafted from case {bench.known.case.id}." if bench.known else ""
    head = {
        "title": title(event, design, catching=catching),
        "id": str(id),
        "status": "experimental",
        "description": description(design, catching=catching) + origin,
        "date": now().date(),
    }
    documents = [head | _rule(event, design)] if catching else _filters(bench, goal, design, head)
    words = re.findall(r"[a-z0-9]+", f"{'' if catching else 'filter'} {goal.behaviour}".lower())
    slug = "_".join(words)[:60].strip("_")
    return RuleFile(name=f"{slug or 'rule'}_{id.hex[:8]}.yml", content=dump(documents))


def dump(documents: Iterable[dict[str, Any]]) -> str:
    return yaml.safe_dump_all(documents, sort_keys=False, width=2**20)


def _rule(event: Example, design: Design) -> dict[str, Any]:
    body = {"logsource": design.logsource.parts, "detection": _detection(design.conditions)}
    if event.commonplace(each.field for each in design.conditions if not each.negated):
        # As a lead it would only restate the alert, and so add weight to any verdict.
        return body | {"level": "low", "phasegate": {"lead": False}}
    tags = [f"attack.{name.lower()}" for name in event.rule.techniques] if event.rule else []
    # A high level makes a strong lead, which forbids a benign verdict. One case cannot earn that.
    return ({"tags": tags} if tags else {}) | body | {"level": "medium"}


def _filters(
    bench: Bench, goal: Goal, design: Design, head: dict[str, Any]
) -> list[dict[str, Any]]:
    """A filter reaches only rules of its own log source, so there is one for each source."""
    firing = {each.rule.id: each.logsource for each in bench.firing_on(goal.events)}
    targets = defaultdict(list)
    for rule in design.rules or ["any"]:
        targets[tuple(firing.get(rule, design.logsource.parts).items())].append(rule)
    detection = _detection(design.conditions)
    condition = detection["condition"]
    detection["condition"] = f"not ({condition})" if " " in condition else f"not {condition}"
    del head["status"]
    return [
        head
        | {
            "id": str(uuid.uuid5(IDS, f"{head['id']}{n}")) if n else head["id"],
            "logsource": dict(logsource),
            "filter": {"rules": "any" if "any" in rules else rules, **detection},
        }
        for n, (logsource, rules) in enumerate(targets.items())
    ]


def _detection(conditions: Sequence[Condition]) -> dict[str, Any]:
    selections: dict[str, dict[str, Any]] = {}
    for each in conditions:
        values = [_typed(each.field, value) for value in each.values]
        name = "selection"
        if each.negated or each.field in selections.get(name, {}):
            name = f"{'exclusion' if each.negated else name}_{len(selections)}"
        selections.setdefault(name, {})[each.field] = values if len(values) > 1 else values[0]
    terms = (f"not {name}" if name.startswith("exclusion") else name for name in selections)
    return {**selections, "condition": " and ".join(terms)}


def _typed(field: str, value: str) -> str | int | bool:
    if field.endswith("|exists"):
        return value.lower() == "true"
    numeric = "|" not in field or field.endswith(("|gt", "|gte", "|lt", "|lte"))
    return int(value) if numeric and re.fullmatch(r"0|[1-9][0-9]{0,8}", value) else value


def matching(
    bench: Bench, logsource: LogSource, conditions: Sequence[Condition], past: Reread | None = None
) -> tuple[set[str], list[set[str]]]:
    """The log source's events, and those of them that meet each condition, in one scan."""
    every = [EVERY_EVENT, *conditions]
    text = dump(
        {
            "title": each.field,
            "id": n,
            "logsource": logsource.parts,
            "detection": _detection([each]),
        }
        for n, each in enumerate(every)
    )
    rules = compile_rules(text, bench.settings)
    if rules.skipped:
        raise PhasegateError(f"That design cannot run: {rules.skipped[0].reason.rstrip('.')}.")
    store = past.store if past else bench.store
    found = {match.rule.id: set(match.events) for match in (rules.scan(store) if store else [])}
    whole, *parts = (found.get(str(n), set()) for n in range(len(every)))
    return whole, parts


def compiled(files: Iterable[RuleFile], settings: Settings) -> list[Compiled | Skipped]:
    return [each for file in files for each in read_text(file.content, file.name, settings)]


def selected(found: Iterable[Compiled | Skipped], store: EventStore | None) -> set[str]:
    """The events that rules fire on, or that filters would take away from a rule."""
    rules = RuleSet(
        Detection(each.rule, each.name, each.logsource, ["not", each.condition])
        if isinstance(each, Filter)
        else each
        for each in found
    )
    return {event for match in rules.scan(store) for event in match.events} if store else set()
