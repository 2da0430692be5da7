"""Compile Sigma YAML, a document at a time, into the plain data that the cache holds."""

import re
from typing import Any, ClassVar, Literal

import yaml
from pydantic import BaseModel, ConfigDict, Field, JsonValue, ValidationError, field_validator
from sigma import correlations
from sigma.exceptions import SigmaError
from sigma.rule.base import SigmaYAMLLoader, check_alias_expansion

from phasegate.cases.evidence import Cause, Domain, Strength, short_id
from phasegate.errors import describe
from phasegate.evidence.sigma.conditions import Placeholders, compile_condition
from phasegate.evidence.sigma.model import Node
from phasegate.evidence.sigma.values import number

Entry = dict[str, Any]
"""A `kind`, with that kind's fields as in model.py, or `skipped` with a `reason`."""

TECHNIQUE = re.compile(r"attack\.(t\d{4}(?:\.\d{3})?)", re.IGNORECASE)
BOUNDS = correlations.SigmaCorrelationConditionOperator.operators()
SCALARS = {
    "null": r"~|null|Null|NULL|",
    "bool": r"true|True|TRUE|false|False|FALSE",
    "int": r"0|-?[1-9][0-9]{0,14}",
    "float": r"-?(0|[1-9][0-9]*)\.[0-9]*[1-9]",
    "merge": r"<<",
}


class Loader(SigmaYAMLLoader):
    """Values stay as written. YAML 1.1 would turn `yes`, `0x1410` and `0755` into other things."""

    yaml_implicit_resolvers: ClassVar[dict[Any, Any]] = {  # type: ignore[misc]
        None: [
            (f"tag:yaml.org,2002:{tag}", re.compile(f"({form})$")) for tag, form in SCALARS.items()
        ]
    }


class Lenient(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, defer_build=True)


class Block(Lenient):
    """The `phasegate:` block, which says how a match bears on a verdict."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, JsonValue]

    direction: Literal["suspicious", "innocent"] | None = None
    strength: Strength | None = None
    domain: Domain | None = None
    says: str | None = None
    lead: bool | None = None
    cause: Cause | None = None


class Source(Lenient):
    product: str | None = None
    category: str | None = None
    service: str | None = None


class Correlating(Lenient):
    model_config = ConfigDict(extra="forbid")

    type: Literal[
        "event_count",
        "value_count",
        "temporal",
        "temporal_ordered",
        "value_sum",
        "value_avg",
        "value_percentile",
        "value_median",
    ]
    rules: list[str] = []
    timespan: str
    group_by: list[str] = Field([], alias="group-by")
    aliases: dict[str, dict[str, str]] = {}
    condition: dict[str, Any] | str = {}
    generate: bool = False

    @field_validator("rules", "group_by", mode="before")
    @classmethod
    def _one_or_many(cls, value: Any) -> Any:
        return _listed(value)


class Document(Lenient):
    title: str
    id: str | None = None
    name: str | None = None
    status: str | None = None
    description: str | None = None
    level: Literal["informational", "low", "medium", "high", "critical"] = "medium"
    tags: list[str] | None = None
    generate: bool = False
    phasegate: Block | None = None
    logsource: Source | None = None
    detection: dict[str, Any] | None = None
    filter: dict[str, Any] | None = None
    correlation: Correlating | None = None

    @field_validator("level", mode="before")
    @classmethod
    def _any_case(cls, level: Any) -> str:
        return str(level or "medium").lower()


def compile_yaml(content: str | bytes, placeholders: Placeholders) -> list[Entry]:
    """An entry for each document. A bad document costs only itself."""
    entries: list[Entry] = []
    try:
        for document in yaml.load_all(content, Loader):
            if document is not None:
                entries.append(_entry(document, placeholders))
    except (yaml.YAMLError, SigmaError, TypeError, ValueError, RecursionError) as error:
        entries.append({"kind": "skipped", "reason": f"not valid YAML: {_yaml_problem(error)}"})
    return entries or [{"kind": "skipped", "reason": "the file holds no rule"}]


def _yaml_problem(error: Exception) -> str:
    if isinstance(error, yaml.MarkedYAMLError) and error.problem_mark:
        return f"line {error.problem_mark.line + 1}: {error.problem}"
    if isinstance(error, yaml.reader.ReaderError):
        return f"{error.reason} at byte {error.position}; save it as UTF-8"
    return str(error)


def _entry(document: Any, placeholders: Placeholders) -> Entry:
    if not isinstance(document, dict):
        return {"kind": "skipped", "reason": "not a Sigma rule: it has no title or detection"}
    try:
        check_alias_expansion(document)
        if "action" in document:
            raise ValueError("`action` is no longer part of Sigma: write each rule in full")
        return _compile(Document.model_validate(document), placeholders)
    except ValidationError as error:
        reason = describe(error)
    except RecursionError:
        reason = "its condition is nested too deeply"
    except (SigmaError, ValueError) as error:
        reason = str(error)
    except (TypeError, AttributeError, KeyError) as error:
        # pySigma trusts the shape of a selection, and fails in these ways when it is wrong.
        reason = f"it is malformed ({error})"
    title = document.get("title")
    return {"kind": "skipped", "reason": f"{title}: {reason}" if isinstance(title, str) else reason}


def _compile(document: Document, placeholders: Placeholders) -> Entry:
    if document.status in ("deprecated", "unsupported"):
        raise ValueError(f"its status is {document.status}")
    tags = map(TECHNIQUE.fullmatch, document.tags or [])
    rule = {
        "id": document.id or document.name or short_id("rule-", document.title),
        "title": document.title,
        "description": (document.description or "").strip(),
        "level": document.level,
        "techniques": [tag[1].upper() for tag in tags if tag],
        "custom": document.phasegate.model_dump(exclude_none=True) if document.phasegate else {},
    }
    entry: Entry = {"rule": rule, "name": document.name}
    if document.correlation:
        generate = document.generate or document.correlation.generate
        return entry | _correlation(document.correlation) | {"generate": generate}
    named = document.logsource.model_dump(exclude_none=True) if document.logsource else {}
    if not named:
        raise ValueError("it needs a logsource with a product, category or service")
    entry["logsource"] = {key: value.lower() for key, value in named.items()}
    if document.filter:
        if "rules" not in document.filter:
            raise ValueError("a filter needs `rules`: ids, names, or `any`")
        rules = [str(name) for name in _listed(document.filter.pop("rules")) if name != "any"]
        condition = compile_condition(document.filter, placeholders)
        return entry | {"kind": "filter", "rules": rules, "condition": condition}
    if not document.detection:
        raise ValueError("it has no detection, correlation or filter")
    document.detection.pop("timeframe", None)
    condition = compile_condition(document.detection, placeholders)
    return entry | {"kind": "detection", "condition": condition}


def _correlation(block: Correlating) -> Entry:
    rules, expression, condition = block.rules, None, block.condition
    if isinstance(condition, str):
        if block.type != "temporal":
            raise ValueError("only a temporal correlation takes and/or/not as its condition")
        extended = correlations.SigmaExtendedCorrelationCondition(condition)
        rules, expression = extended.get_referenced_rules(), _expression(extended.parsed)
        condition = {}
    if unknown := condition.keys() - BOUNDS - {"field", "percentile"}:
        raise ValueError(f"unknown in its condition: {', '.join(sorted(unknown))}")
    bounds = {name: number(str(value)) for name, value in condition.items() if name in BOUNDS}
    fields = [str(name) for name in _listed(condition.get("field"))]
    percentile = 50 if block.type == "value_median" else condition.get("percentile")
    everything: dict[str, float | None] = {"gte": len(rules)}
    if block.type.startswith("temporal") and not expression:
        bounds = bounds or everything
    if not rules:
        raise ValueError("a correlation needs `rules`")
    if None in bounds.values() or not (bounds or expression):
        raise ValueError("its condition needs a numeric bound, such as `gte: 10`")
    if block.type == "temporal_ordered" and bounds != everything:
        raise ValueError("an ordered correlation needs all of its rules: remove its condition")
    if block.type.startswith("value") and not fields:
        raise ValueError(f"{block.type} needs a `field` in its condition")
    if percentile is not None and percentile not in range(101):
        raise ValueError("`percentile` is a whole number from 0 to 100")
    return {
        "kind": "correlation",
        "type": block.type,
        "rules": rules,
        "seconds": correlations.SigmaCorrelationTimespan(block.timespan).seconds,
        "group_by": block.group_by,
        "aliases": block.aliases,
        "fields": fields if block.type.startswith("value") else [],
        "bounds": bounds,
        "percentile": percentile,
        "expression": expression,
    }


def _expression(item: Any) -> Node:
    if isinstance(item, correlations.SigmaRuleReference):
        return ["exists", item.reference]
    children = [_expression(arg) for arg in item.args]
    if isinstance(item, correlations.CorrelationConditionNOT):
        return ["not", children[0]]
    return ["and" if isinstance(item, correlations.CorrelationConditionAND) else "or", children]


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]
