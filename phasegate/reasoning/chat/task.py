"""What a caller hands to a model: a task with its allowance, and tools."""

import math
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

from phasegate.settings import Price, Tier

FREE = Price(input=0, output=0)


@dataclass(frozen=True)
class Task:
    """One question to one agent. A case has at most one task for each round and role."""

    round: int
    role: str
    phase: str
    tier: Tier
    max_tokens: int
    """The longest reply to one request."""
    tokens: int | None = None
    cost: float | None = None
    seconds: float | None = None


@dataclass(frozen=True)
class ChatTool:
    name: str
    description: str
    parameters: type[BaseModel] | dict[str, Any]
    run: Callable[[dict[str, Any]], Awaitable[str]]
    """Its result is fenced as data. A PhasegateError goes back to the model as the result."""


class Allowance:
    """What is left of a task's tokens, money and time."""

    def __init__(self, task: Task, price: Price) -> None:
        self.price = price
        self.tokens = math.inf if task.tokens is None else task.tokens
        self.dollars = math.inf if task.cost is None else task.cost
        self.started = time.monotonic()
        self.deadline = self.started + (math.inf if task.seconds is None else task.seconds)

    @property
    def seconds(self) -> float:
        return self.deadline - time.monotonic()

    @property
    def hurried(self) -> bool:
        return self.seconds < time.monotonic() - self.started

    def cost(self, prompt: float, reply: float) -> float:
        return (prompt * self.price.input + reply * self.price.output) / 1e6

    def spend(self, prompt: int, reply: int) -> None:
        self.tokens -= prompt + reply
        self.dollars -= self.cost(prompt, reply)

    def longest_reply(self, prompt: int) -> float:
        return min(self.tokens - prompt, self._buys(self.cost(prompt, 0), self.price.output))

    def longest_prompt(self, reply: int) -> float:
        return min(self.tokens - reply, self._buys(self.cost(0, reply), self.price.input))

    def _buys(self, committed: float, price: float) -> float:
        return (self.dollars - committed) * 1e6 / price if price else math.inf
