"""One task's calls. Each is stored before its reply is used, and replayed instead of repeated."""

import asyncio
import math
import random
import time
from collections import Counter, deque
from collections.abc import Callable
from dataclasses import replace
from typing import Protocol

from langchain_core.messages import AIMessage

from phasegate.cases.case import Call
from phasegate.errors import ReplyError
from phasegate.prompts.data import tokens
from phasegate.reasoning.chat.endpoint import Endpoint
from phasegate.reasoning.chat.faults import Fault, Unavailable
from phasegate.reasoning.chat.replies import cut_off, refusal, storable
from phasegate.reasoning.chat.requests import Lack, Request, terse
from phasegate.reasoning.chat.task import Allowance, Task

SHORTEST_REPLY = 400
TOOL_TURN = 1200
"""Tokens that a query and its result add to a conversation, roughly."""
OVERFLOWS = 4
SQUEEZE = 0.6

Builder = Callable[[set[Lack], bool], Request]
"""The request, given what the endpoint lacks and whether the answer is due."""


class CallStore(Protocol):
    """The part of the case record that keeps calls."""

    def add_call(self, case: str, call: Call, /) -> None: ...

    def calls(self, case: str, /, **equal: str | int) -> list[Call]: ...


class Calls:
    def __init__(
        self,
        endpoint: Endpoint,
        record: CallStore,
        case: str,
        task: Task,
        allowance: Allowance,
        skills: list[str],
        stored: list[Call],
    ) -> None:
        self.endpoint, self.record, self.case = endpoint, record, case
        self.task, self.allowance, self.skills = task, allowance, skills
        self.turn = max((call.turn for call in stored), default=-1) + 1
        # A request that got no reply is never replayed: the endpoint may have recovered since.
        self.stored = deque(sorted((c for c in stored if c.reply), key=lambda call: call.turn))
        self.lacks: set[Lack] = set()
        """Suspected by this task. The endpoint learns them once doing without has worked."""
        self.overflows = 0

    async def next(self, build: Builder, last: bool) -> tuple[Call, AIMessage]:
        """The next reply, from the record if it is there."""
        while True:
            call = self.stored.popleft() if self.stored else await self._live(build, last)
            self.allowance.spend(call.input_tokens, call.output_tokens)
            self.lacks |= set(call.request["lacks"])
            if not (window := call.request.get("truncated_at")):
                return call, AIMessage.model_validate(call.reply)
            self._overflowed(window)

    def worked(self, reply: AIMessage) -> None:
        self.endpoint.traits.lacks |= self.lacks - set(self.endpoint.settings.lacks)
        self.endpoint.traits.calls_tools |= bool(reply.tool_calls)

    def failure(self, reason: str) -> ReplyError:
        return ReplyError(f"No usable reply from {self.endpoint.name}: {reason}.")

    async def _live(self, build: Builder, last: bool) -> Call:
        await self.endpoint.open()
        failures: Counter[str] = Counter()
        while True:
            request = self._fitted(build, last)
            await self._wait(self.endpoint.settings.backoff, failures.total())
            started = time.monotonic()
            patience = min(self.endpoint.settings.timeout, self.allowance.seconds)
            outcome = await self.endpoint.send(request, self.task, self.case, patience)
            if isinstance(outcome, Fault) and outcome.kind == "filtered":
                outcome = AIMessage("", response_metadata={"finish_reason": "content_filter"})
            call = self._call(request, outcome, time.monotonic() - started)
            await asyncio.to_thread(self.record.add_call, self.case, call)
            self.turn += 1
            if isinstance(outcome, AIMessage):
                return call
            self._recover(request, outcome, failures)

    async def _wait(self, backoff: float, failures: int) -> None:
        pause = backoff * min(2 ** (failures - 1), 32) * random.uniform(1, 1.25) if failures else 0
        seconds = self.allowance.seconds
        if seconds > 0:
            waits = asyncio.gather(asyncio.sleep(pause), self.endpoint.wait_turn())
            try:
                await asyncio.wait_for(waits, None if seconds == math.inf else seconds)
                return
            except TimeoutError:
                pass
        raise self.failure("the task's time ran out")

    def _recover(self, request: Request, fault: Fault, failures: Counter[str]) -> None:
        """Prepare another try, or raise."""
        retries = self.endpoint.settings.retries
        if fault.kind == "overflow":
            return self._overflowed(fault.window)
        if fault.kind == "rejected" and (lack := _suspect(request, fault.text)):
            return self.lacks.add(lack)
        if fault.kind not in ("busy", "hang", "unreachable"):
            raise self.endpoint.fatal(fault)
        if self.allowance.seconds <= 0:
            raise self.failure("the task's time ran out")
        failures[fault.kind] += 1
        if failures.total() <= retries and (fault.kind == "busy" or failures[fault.kind] == 1):
            return None
        if fault.kind == "unreachable":
            raise self.endpoint.fatal(fault)
        raise Unavailable(
            f"{self.endpoint.name} at {self.endpoint.address.place} is unavailable "
            f"(try {failures.total()}: {fault.text[:200]})."
        )

    def _overflowed(self, window: int | None) -> None:
        self.overflows += 1
        if self.overflows > OVERFLOWS:
            raise self.failure("the prompt does not fit its context window, even when cut")
        self.endpoint.traits.window = window or self.endpoint.traits.window

    def _fitted(self, build: Builder, last: bool) -> Request:
        """A request that fits both the window and the allowance, and is the last if need be."""
        lacks, window = self.lacks | self.endpoint.lacks, self.endpoint.window or math.inf
        share = SQUEEZE**self.overflows
        longest = int(min(self.task.max_tokens * math.sqrt(share), window / 4))
        shortest = min(SHORTEST_REPLY, longest)
        request = build(lacks, last).cut_to(window - longest, share)
        two_more = self.allowance.longest_prompt(2 * shortest) >= 2 * request.size + TOOL_TURN
        if not two_more or self.allowance.hurried or request.size > window - longest:
            affordable = self.allowance.longest_prompt(shortest)
            request = build(lacks, True).cut_to(min(window - longest, affordable), share)
        if request.size + shortest > window:
            raise self.failure(f"the prompt does not fit a window of {window:,} tokens")
        room = min(self.allowance.longest_reply(request.size), window - request.size)
        if room < shortest - 1:
            raise self.failure("the task's token or cost budget ran out")
        return replace(request, max_tokens=int(min(longest, room)))

    def _call(self, request: Request, outcome: AIMessage | Fault, seconds: float) -> Call:
        body = request.body
        sent = storable(body | {"max_tokens": request.max_tokens, "lacks": sorted(request.lacks)})
        call = Call(
            **{name: getattr(self.task, name) for name in ("round", "role", "phase", "tier")},
            turn=self.turn,
            model=self.endpoint.name,
            skills=self.skills,
            request=sent,
            seconds=seconds,
        )
        if isinstance(outcome, Fault):
            said = "" if outcome.kind == "unauthorised" else f": {outcome.text}"
            return call.model_copy(update={"error": outcome.kind + said})
        call.reply = storable(outcome.model_dump(exclude_defaults=True))
        call.error = refusal(outcome) or ("cut off" if cut_off(outcome) else None)
        usage = outcome.usage_metadata
        written = outcome.text + terse(storable({"calls": outcome.tool_calls})["calls"] or "")
        call.input_tokens = (usage and usage["input_tokens"]) or tokens(terse(body))
        call.output_tokens = (usage and usage["output_tokens"]) or tokens(written)
        call.cost = self.allowance.cost(call.input_tokens, call.output_tokens)
        if window := _truncated_at(request, call.input_tokens):
            call.request["truncated_at"] = window
            call.error = f"the server read only {call.input_tokens:,} tokens of the prompt"
        return call


def _suspect(request: Request, complaint: str) -> Lack | None:
    """What to do without, after a rejection. The endpoint's words come first, then a guess."""
    if "max_completion_tokens" in complaint and "max_tokens" not in request.lacks:
        return "max_tokens"
    if request.tools:
        about_choice = "tool_choice" in complaint or "tool choice" in complaint
        return "tool_choice" if about_choice and "tool_choice" not in request.lacks else "tools"
    return "schema" if request.response_format else None


def _truncated_at(request: Request, read: int) -> int | None:
    """The window of a server that cut the prompt silently: it read a round number of tokens,
    and far fewer than were sent."""
    window: int = 2 ** round(math.log2(max(read, 1)))
    sent = sum(tokens(message.text) for message in request.messages)
    return window if window >= 2048 and abs(read - window) <= 16 and sent > read * 1.15 else None
