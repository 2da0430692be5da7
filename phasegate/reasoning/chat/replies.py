"""What a model's reply says, however it chose to say it."""

import json
import re
from dataclasses import dataclass
from typing import Any, TypeVar

from langchain_core.messages import AIMessage
from pydantic import BaseModel, ValidationError

Schema = TypeVar("Schema", bound=BaseModel)

SUBMIT = "submit"
CUT_OFF = {"length", "max_tokens", "max_output_tokens"}
REFUSED = {"content_filter", "refusal", "safety", "guardrail_intervened", "content_filtered"}
THINKING = re.compile(r"\A.*</think>", re.DOTALL)
OPENING = re.compile(r"\{\s*[\"}]")


@dataclass(frozen=True)
class Move:
    """A use of a tool, or of `submit`."""

    name: str
    arguments: dict[str, Any]


def moves(reply: AIMessage, schema: type[BaseModel]) -> list[Move]:
    """Native tool calls, a call written as JSON, or a bare answer. Nothing for anything else."""
    if reply.invalid_tool_calls:
        return []
    if reply.tool_calls:
        return [Move(call["name"], call["args"]) for call in reply.tool_calls]
    written = _json_object(reply.text)
    if written is None:
        return []
    call = written.get("call", written)
    if not written.keys() & schema.model_fields.keys() and isinstance(call, dict):
        name, arguments = call.get("name"), call.get("arguments")
        if isinstance(name, str) and isinstance(arguments, dict):
            return [Move(name, arguments)]
    return [Move(SUBMIT, written)]


def validated(schema: type[Schema], arguments: dict[str, Any]) -> Schema:
    """Models write null for what they mean to leave out, so that is the second reading."""
    try:
        return schema.model_validate(arguments)
    except ValidationError:
        return schema.model_validate(_without_nulls(arguments))


def cut_off(reply: AIMessage) -> bool:
    return bool(_endings(reply) & CUT_OFF)


def refusal(reply: AIMessage) -> str | None:
    if reply.additional_kwargs.get("refusal"):
        return "the model refused to answer"
    return "the provider's content filter stopped it" if _endings(reply) & REFUSED else None


def _endings(reply: AIMessage) -> set[str]:
    about = reply.response_metadata
    keys = ("finish_reason", "stop_reason", "stopReason", "done_reason")
    reasons = [*map(about.get, keys), (about.get("incomplete_details") or {}).get("reason")]
    return {str(reason).lower() for reason in reasons}


def _json_object(text: str) -> dict[str, Any] | None:
    """The first object, past any thinking, prose or fence. Half of one is never completed."""
    text = THINKING.sub("", text)
    if not (opening := OPENING.search(text)):
        return None
    try:
        found: dict[str, Any] = json.JSONDecoder(strict=False).raw_decode(text, opening.start())[0]
        return storable(found)
    except (ValueError, RecursionError):
        return None


def storable(value: dict[str, Any]) -> dict[str, Any]:
    """As plain JSON, without the lone surrogates that an escape in a reply can spell."""
    text = json.dumps(value, ensure_ascii=False, default=str)
    plain: dict[str, Any] = json.loads(text.encode(errors="replace"))
    return plain


def _without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nulls(part) for key, part in value.items() if part is not None}
    return [_without_nulls(part) for part in value] if isinstance(value, list) else value
