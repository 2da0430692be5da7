"""JSON Schemas as models are sent them. They are paid for on every request, so they are small."""

from functools import lru_cache
from typing import Any

from langchain_core.utils.json_schema import dereference_refs
from pydantic import BaseModel

Json = dict[str, Any]

# What OpenAI's strict mode accepts. A schema that needs anything else is sent without it.
STRICT_KEYS = {"type", "description", "enum", "anyOf", "items", "properties", "required"}
STRICT_KEYS |= {"pattern", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"}
STRICT_KEYS |= {"multipleOf", "minItems", "maxItems", "additionalProperties"}
WASTE = {"title", "$defs", "$schema", "examples", "discriminator"}


def compact(source: type[BaseModel] | Json, *, strict: bool = False) -> Json:
    """The schema with references inlined, and without titles or what goes without saying.

    `strict` requires every property and forbids others, as OpenAI's strict mode demands.
    """
    whole = dereference_refs(source) if isinstance(source, dict) else _inlined(source)
    schema = _trimmed(whole, strict)
    schema.pop("description", None)
    return {"type": "object", "properties": {}, **schema}


def response_format(name: str, source: type[BaseModel] | Json) -> Json:
    """Strict for a model's schema wherever strict mode can express it."""
    schema = compact(source, strict=True)
    strict = not isinstance(source, dict) and _is_strict(schema)
    body = {"name": name, "strict": strict, "schema": schema if strict else compact(source)}
    return {"type": "json_schema", "json_schema": body}


@lru_cache(maxsize=256)
def _inlined(model: type[BaseModel]) -> Json:
    return dereference_refs(model.model_json_schema())


def _trimmed(node: Any, strict: bool) -> Any:
    if not isinstance(node, dict):
        return node
    schema = {key: value for key, value in node.items() if key not in WASTE}
    if "const" in schema:
        schema["enum"] = [schema.pop("const")]
    if options := schema.pop("anyOf", None) or schema.pop("oneOf", None):
        if not strict and schema.get("default", ...) is None:
            options = [option for option in options if option != {"type": "null"}]
        options = [_trimmed(option, strict) for option in options]
        schema = options[0] | schema if len(options) == 1 else schema | {"anyOf": options}
    if strict or not schema.get("default"):
        schema.pop("default", None)
    for key in {"items", "additionalProperties"} & schema.keys():
        schema[key] = _trimmed(schema[key], strict)
    if properties := schema.get("properties"):
        schema["properties"] = {name: _trimmed(part, strict) for name, part in properties.items()}
        schema.pop("additionalProperties", None)
        if strict:
            schema |= {"required": list(properties), "additionalProperties": False}
    return schema


def _is_strict(schema: Json) -> bool:
    if schema.keys() - STRICT_KEYS or not schema.keys() & {"type", "anyOf"}:
        return False
    if schema.get("type") == "object" and schema.get("additionalProperties") is not False:
        return False
    parts = [*schema.get("properties", {}).values(), *schema.get("anyOf", [])]
    return all(map(_is_strict, parts + ([schema["items"]] if "items" in schema else [])))
