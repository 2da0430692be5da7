"""One model: sending it a request, and what this process has learnt about it."""

import asyncio
import os
import time
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage
from langchain_core.rate_limiters import InMemoryRateLimiter
from langchain_core.runnables import Runnable
from pydantic import SecretStr

from phasegate.errors import ModelError
from phasegate.evidence.render.secrets import tidy
from phasegate.reasoning.chat.faults import Fault, classify
from phasegate.reasoning.chat.models import Address, connect
from phasegate.reasoning.chat.requests import Lack, Request
from phasegate.reasoning.chat.task import Task
from phasegate.settings import Settings

REPLY_LIMITS = ("max_tokens", "max_output_tokens", "num_predict", "max_new_tokens")
LONGEST_WAIT = 60


@dataclass
class Traits:
    """Learnt by one task, so that no other pays to find it out."""

    lacks: set[Lack] = field(default_factory=set)
    calls_tools: bool = False
    window: int | None = None
    quiet_until: float = 0
    """Retry-After speaks to every task, not only the one that was told."""


@cache
def _traits(address: Address) -> Traits:
    return Traits()


@cache
def _limiter(per_second: float) -> InMemoryRateLimiter:
    limiter = InMemoryRateLimiter(requests_per_second=per_second, check_every_n_seconds=0.02)
    limiter.available_tokens = 1
    return limiter


def model_name(model: str | BaseChatModel) -> str:
    if isinstance(model, str):
        return model
    names = (getattr(model, name, None) for name in ("model_name", "model", "model_id"))
    return next((name for name in names if isinstance(name, str)), type(model).__name__)


class Endpoint:
    """Nothing is looked up before the first request, so a replay needs no endpoint or key."""

    def __init__(self, model: str | BaseChatModel, settings: Settings) -> None:
        self.model, self.name, self.settings = model, model_name(model), settings.endpoint
        self.address = Address(type(model).__name__, self.name)
        self.traits = Traits()

    async def open(self) -> BaseChatModel:
        client = self.model
        if isinstance(client, str):
            self.address = Address.of(client)
            self.traits = _traits(self.address)
            client = await connect(self.address, self.settings)
        if not _speaks_openai(client):
            self.traits.lacks.add("schema")
        return client

    @property
    def lacks(self) -> set[Lack]:
        return self.traits.lacks | set(self.settings.lacks)

    @property
    def window(self) -> int | None:
        return min(filter(None, [self.settings.context_window, self.traits.window]), default=None)

    async def wait_turn(self) -> None:
        await asyncio.sleep(max(0, self.traits.quiet_until - time.monotonic()))
        if self.settings.requests_per_second:
            await _limiter(self.settings.requests_per_second).aacquire()

    async def send(
        self, request: Request, task: Task, case: str, seconds: float
    ) -> AIMessage | Fault:
        client = await self.open()
        about = {"case": case, "phase": task.phase, "round": task.round, "role": task.role}
        try:
            async with asyncio.timeout(seconds):
                return await self._bound(client, request, task).ainvoke(
                    request.messages,
                    {"run_name": task.role, "metadata": about, "tags": ["nostream"]},
                )
        except Exception as error:  # noqa: BLE001 - any provider's model, so any exception
            if completion := getattr(error, "completion", None):
                return _unfinished(completion)
            text = self._scrubbed(str(error), client) or f"no reply in {seconds:.3g} seconds"
            fault = classify(error, text)
        if fault.wait:
            self.traits.quiet_until = time.monotonic() + min(fault.wait, LONGEST_WAIT)
        return fault

    def fatal(self, fault: Fault) -> ModelError:
        place, model = self.address.place, self.address.model
        sentences = {
            "unreachable": f"Cannot reach the model at {place}: check that the URL is right, "
            "that the server is running, and that its certificate is trusted.",
            "unauthorised": f"{place} refused the key for {model}: "
            f"check {self.address.key_variable}.",
            "unknown_model": f"{place} does not serve a model named {model!r}: "
            "check the name, and the URL's path (often /v1).",
            "quota": f"The account at {place} is out of quota or credit: add some, then resume.",
        }
        rejected = f"{place} rejected the request to {model}: {fault.text.rstrip('.')}."
        return ModelError(sentences.get(fault.kind, rejected))

    def _bound(
        self, client: BaseChatModel, request: Request, task: Task
    ) -> Runnable[Any, AIMessage]:
        changes: dict[str, Any] = {"disable_streaming": True}
        options: dict[str, Any] = {}
        if self.address.compatible and "max_tokens" not in request.lacks:
            # ChatOpenAI renames the limit to max_completion_tokens, which many servers ignore.
            extra = getattr(client, "extra_body", None) or {}
            changes["extra_body"] = {**extra, "max_tokens": request.max_tokens}
        else:
            fields = type(client).model_fields
            changes |= {name: request.max_tokens for name in REPLY_LIMITS if name in fields}
        if _speaks_openai(client):
            about = {"Role": task.role, "Round": str(task.round), "Phase": task.phase}
            options["extra_headers"] = {f"X-Phasegate-{key}": about[key] for key in about}
        if request.response_format:
            options["response_format"] = request.response_format
        client = client.model_copy(update=changes) if _keeps_no_state(client) else client
        if request.tools:
            choice = None if "tool_choice" in request.lacks else "any"
            return client.bind_tools(request.tools, tool_choice=choice, **options)
        return client.bind(**options)

    def _scrubbed(self, text: str, client: BaseChatModel) -> str:
        keys = [v.get_secret_value() for v in vars(client).values() if isinstance(v, SecretStr)]
        keys += [value for name, value in os.environ.items() if name.endswith("_API_KEY")]
        for key in keys:
            text = text.replace(key, "[key]") if len(key) > 3 else text
        return tidy(text[:4000], 500)


def _speaks_openai(client: BaseChatModel) -> bool:
    # By name, so that another provider's user does not pay for importing langchain_openai.
    return any(kind.__name__ == "BaseChatOpenAI" for kind in type(client).__mro__)


def _keeps_no_state(client: BaseChatModel) -> bool:
    """A provider's model is only configuration. A stand-in may count its calls, and a copy
    would lose the count."""
    return any(name in type(client).model_fields for name in REPLY_LIMITS)


def _unfinished(completion: Any) -> AIMessage:
    """The SDK raises on a cut-off or filtered reply, which has been paid for all the same."""
    choice, usage = completion.choices[0], completion.usage
    reply = AIMessage(choice.message.content or "")
    reply.response_metadata["finish_reason"] = choice.finish_reason
    if usage:
        reply.usage_metadata = {
            "input_tokens": usage.prompt_tokens,
            "output_tokens": usage.completion_tokens,
            "total_tokens": usage.total_tokens,
        }
    return reply
