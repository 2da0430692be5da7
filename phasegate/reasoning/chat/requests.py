"""A task's conversation so far, as one request in a form that the endpoint can take."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from langchain_core.messages import (
    AIMessage,
    BaseMessage,
    HumanMessage,
    SystemMessage,
    ToolMessage,
    convert_to_openai_messages,
)
from pydantic import BaseModel

from phasegate.prompts.assembly import Prompt
from phasegate.prompts.data import cut, data_size
from phasegate.reasoning.chat.replies import SUBMIT, Move
from phasegate.reasoning.chat.schemas import Json, compact, response_format
from phasegate.reasoning.chat.task import ChatTool

Lack = Literal["tools", "tool_choice", "schema", "enforcement", "max_tokens"]
"""`enforcement`: it takes a response schema and ignores it. `max_tokens`: that older name."""

# Limits must hold for logs, whose ids and paths take more tokens than prose does.
CAUTIOUS_CHARS_PER_TOKEN = 3
LAST_TURN = "No more queries are possible. Give your answer now, from what you have seen."


def terse(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


@dataclass(frozen=True)
class Exchange:
    """A reply, and what we said to each of its moves, or to the whole if it had none."""

    reply: AIMessage
    moves: Sequence[Move]
    results: Sequence[str]


@dataclass(frozen=True)
class Request:
    """It has tools or a response format, never both: servers drop one or refuse the pair."""

    messages: list[BaseMessage]
    lacks: frozenset[Lack]
    tools: list[Json] = field(default_factory=list)
    response_format: Json | None = None
    max_tokens: int = 0

    @property
    def body(self) -> Json:
        messages = convert_to_openai_messages(self.messages)
        parts = {"messages": messages, "tools": self.tools, "response_format": self.response_format}
        return {key: part for key, part in parts.items() if part}

    @property
    def size(self) -> int:
        """A high estimate of its tokens."""
        return -(-len(terse(self.body)) // CAUTIOUS_CHARS_PER_TOKEN)

    def cut_to(self, size: float, share: float = 1) -> "Request":
        """With at most `share` of its data, and as near to `size` tokens as cutting data gets."""
        cuttable = [m for m in self.messages if isinstance(m, HumanMessage | ToolMessage)]
        texts = [message.text for message in cuttable]
        whole = data_size(texts)
        excess = max(0, self.size - size) * CAUTIOUS_CHARS_PER_TOKEN
        # The excess is measured as JSON, in which backslashes and quotes count twice.
        escaped = len(terse(texts)) / max(1, sum(map(len, texts)))
        kept, request = min(whole * share, whole - excess / escaped), self
        while kept < whole:
            shorter = dict(zip(map(id, cuttable), cut(texts, max(0, int(kept))), strict=True))
            messages = [
                m.model_copy(update={"content": shorter[id(m)]}) if id(m) in shorter else m
                for m in self.messages
            ]
            request = replace(self, messages=messages)
            if request.size <= size or kept <= 0:
                break
            kept -= (request.size - size) * CAUTIOUS_CHARS_PER_TOKEN
        return request


def build_request(
    prompt: Prompt,
    schema: type[BaseModel],
    tools: Sequence[ChatTool] | None,
    exchanges: Sequence[Exchange],
    lacks: Collection[Lack],
    last: bool,
) -> Request:
    """Native tools or a response schema, whichever the task prefers; else the other; else prose."""
    offered = [] if last else list(tools or [])
    functions = [
        {"name": tool.name, "description": tool.description, "parameters": compact(tool.parameters)}
        for tool in offered
    ] + [{"name": SUBMIT, "description": "Give your answer.", "parameters": compact(schema)}]
    native = "tools" not in lacks and (tools is not None or "schema" in lacks)
    system, constraint = prompt.system, None
    if not native:
        if "schema" not in lacks:
            constraint = response_format("answer", _one_call(functions) if offered else schema)
        if offered or {"schema", "enforcement", "tools"} & set(lacks):
            system += "\n\n" + _spelled_out(functions)
    messages: list[BaseMessage] = [SystemMessage(system), HumanMessage(prompt.user)]
    for exchange in exchanges:
        messages += _as_messages(exchange, native)
    if last and tools and exchanges:
        closing = f"{messages[-1].text}\n\n{LAST_TURN}"
        messages[-1] = messages[-1].model_copy(update={"content": closing})
    declared = [{"type": "function", "function": function} for function in functions]
    return Request(messages, frozenset(lacks), declared if native else [], constraint)


def _one_call(functions: list[Json]) -> Json:
    calls = [
        {
            "type": "object",
            "properties": {
                "name": {"type": "string", "enum": [function["name"]]},
                "arguments": function["parameters"],
            },
            "required": ["name", "arguments"],
        }
        for function in functions
    ]
    return {"type": "object", "properties": {"call": {"anyOf": calls}}, "required": ["call"]}


def _spelled_out(functions: list[Json]) -> str:
    if len(functions) == 1:
        return f"Reply with only a JSON object of this schema: {terse(functions[0]['parameters'])}"
    lines = [f"- {f['name']}: {f['description']} {terse(f['parameters'])}" for f in functions]
    form = '{"call":{"name":"...","arguments":{...}}}'
    return "\n".join([f"Reply with only the JSON {form}, to use one of these tools:", *lines])


def _as_messages(exchange: Exchange, native: bool) -> list[BaseMessage]:
    reply = exchange.reply
    if native and reply.tool_calls and exchange.moves and all(c["id"] for c in reply.tool_calls):
        # The reply goes back unchanged, since some providers sign their reasoning.
        results = zip(reply.tool_calls, exchange.results, strict=True)
        return [reply, *(ToolMessage(text, tool_call_id=call["id"]) for call, text in results)]
    said = [
        terse(m.arguments if m.name == SUBMIT else {"call": vars(m)}) for m in exchange.moves
    ] or [reply.text[:200].strip() or "..."]
    return [AIMessage("\n".join(said)), HumanMessage("\n\n".join(exchange.results))]
