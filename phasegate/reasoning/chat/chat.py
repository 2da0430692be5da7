"""Ask a model for one typed answer, letting it use tools on the way."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Generic

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage
from pydantic import ValidationError

from phasegate.cases.case import Call
from phasegate.errors import ModelError, PhasegateError, ReplyError, describe
from phasegate.prompts.assembly import Prompt
from phasegate.prompts.data import data, inert
from phasegate.reasoning.chat.calls import Calls, CallStore
from phasegate.reasoning.chat.endpoint import Endpoint
from phasegate.reasoning.chat.replies import (
    SUBMIT,
    Move,
    Schema,
    cut_off,
    moves,
    refusal,
    validated,
)
from phasegate.reasoning.chat.requests import Exchange, Lack, Request, build_request
from phasegate.reasoning.chat.task import FREE, Allowance, ChatTool, Task
from phasegate.settings import Settings, Tier

TOOL_TURNS = 6
CALLS_A_TURN = 6
MISSTEPS = 2
"""Turns spent on unknown tools and repeated calls, after which the answer is due."""


class Chat:
    def __init__(
        self,
        settings: Settings,
        models: Mapping[Tier, str | BaseChatModel],
        record: CallStore,
        case: str,
    ) -> None:
        self.settings, self.record, self.case = settings, record, case
        self.endpoints = {tier: Endpoint(model, settings) for tier, model in models.items()}

    async def ask(
        self,
        task: Task,
        prompt: Prompt,
        schema: type[Schema],
        *,
        tools: Sequence[ChatTool] | None = None,
        check: Callable[[Schema], Awaitable[str | None]] | None = None,
    ) -> Schema:
        """With `tools`, even none, the answer comes through a `submit` tool.

        `check` returns a complaint, which the model has one chance to meet. If it cannot
        answer again, its first answer is returned.
        """
        endpoint = self.endpoints[task.tier]
        price = self.settings.prices.get(endpoint.name)
        if task.cost is not None and not price:
            raise ModelError(
                f"A cost budget needs the price of {endpoint.name}: "
                "add it under [prices] in phasegate.toml."
            )
        stored = await asyncio.to_thread(
            self.record.calls, self.case, round=task.round, role=task.role
        )
        allowance = Allowance(task, price or FREE)
        calls = Calls(endpoint, self.record, self.case, task, allowance, prompt.skills, stored)
        conversation = Conversation(calls, prompt, schema, tools)
        answer = await conversation.answer()
        if check and (complaint := await check(answer)):
            conversation.object(f"{inert(complaint)}\nGive the whole answer again, corrected.")
            try:
                return await conversation.answer()
            except ReplyError:
                return answer
        return answer


class Conversation(Generic[Schema]):
    def __init__(
        self, calls: Calls, prompt: Prompt, schema: type[Schema], tools: Sequence[ChatTool] | None
    ) -> None:
        self.calls, self.prompt, self.schema, self.tools = calls, prompt, schema, tools
        self.exchanges: list[Exchange] = []
        self.made: list[Move] = []
        self.latest: tuple[AIMessage, list[Move]] = (AIMessage(""), [])
        self.tool_turns = self.missteps = 0
        self.repaired = self.answered = False

    @property
    def due(self) -> bool:
        spent = self.tool_turns >= TOOL_TURNS or self.missteps >= MISSTEPS
        return spent or self.answered or not self.tools

    async def answer(self) -> Schema:
        while True:
            call, reply = await self.calls.next(self._request, self.due)
            if reason := refusal(reply):
                raise self.calls.failure(reason)
            made = [] if cut_off(reply) and reply.tool_calls else moves(reply, self.schema)
            self.latest = reply, made
            submitted = next((move for move in made if move.name == SUBMIT), None)
            if submitted:
                try:
                    answer = validated(self.schema, submitted.arguments)
                except ValidationError as error:
                    self._unusable(call, f"it did not fit the schema ({describe(error)[:400]})")
                    continue
                self.calls.worked(reply)
                self.answered = True
                return answer
            if made and not self.due:
                self.calls.worked(reply)
                await self._use_tools(reply, made)
            elif made:
                self._unusable(call, "it called a tool when only the answer was left to give")
            elif cut_off(reply):
                self._unusable(call, "it was cut off at the token limit, so it must be shorter")
            else:
                self._unusable(call, "it was not valid JSON of the form asked for")

    def object(self, complaint: str) -> None:
        """Answer the latest reply with a complaint."""
        reply, made = self.latest
        results = [complaint if n == 0 else "Not run." for n in range(len(made) or 1)]
        self.exchanges.append(Exchange(reply, made, results))

    def _request(self, lacks: set[Lack], last: bool) -> Request:
        return build_request(self.prompt, self.schema, self.tools, self.exchanges, lacks, last)

    def _unusable(self, call: Call, reason: str) -> None:
        """Allow one repair, unless the fault is the endpoint's for ignoring what it was sent."""
        reply, _ = self.latest
        called = reply.tool_calls or reply.invalid_tool_calls
        if "tools" in call.request and not called and not self._known_to_call_tools():
            self.calls.lacks.add("tools")
            return
        if self.repaired:
            raise self.calls.failure(reason)
        if "response_format" in call.request and not cut_off(reply):
            self.calls.lacks.add("enforcement")
        self.repaired = True
        self.object(f"That reply cannot be used: {inert(reason)}. Answer again.")

    def _known_to_call_tools(self) -> bool:
        # While replaying, the record says what came next, whatever has been learnt since.
        if self.calls.stored:
            return "tools" in self.calls.stored[0].request
        reply, _ = self.latest
        thought_too_long = cut_off(reply) and not reply.text
        return self.calls.endpoint.traits.calls_tools or thought_too_long

    async def _use_tools(self, reply: AIMessage, made: list[Move]) -> None:
        before = len(self.made)
        results = [
            await self._result(move) if n < CALLS_A_TURN else "Not run: too many calls at once."
            for n, move in enumerate(made)
        ]
        self.exchanges.append(Exchange(reply, made, results))
        self.tool_turns += 1
        self.missteps += len(self.made) == before

    async def _result(self, move: Move) -> str:
        tools = {tool.name: tool for tool in self.tools or []}
        if move.name not in tools:
            return f"There is no such tool. Use one of: {', '.join([*tools, SUBMIT])}."
        if move in self.made:
            return "You have made this call already, and its result is above."
        self.made.append(move)
        tool = tools[move.name]
        arguments = {name: value for name, value in move.arguments.items() if value is not None}
        try:
            if isinstance(tool.parameters, type):
                tool.parameters.model_validate(arguments)
            return data(await tool.run(arguments))
        except ValidationError as error:
            return f"Wrong arguments: {inert(describe(error))}."
        except ModelError:
            raise
        except PhasegateError as error:
            return f"The tool failed:\n{data(error)}"
