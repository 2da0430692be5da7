"""From a model's name to a LangChain chat model."""

import asyncio
import importlib
import os
from collections.abc import AsyncIterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, get_args
from urllib.parse import urlsplit

from phasegate.errors import ModelError
from phasegate.settings import Endpoint, Settings, Tier

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

TIERS: tuple[Tier, ...] = get_args(Tier)
OPENAI = "https://api.openai.com/v1"
CONNECT_SECONDS = 5
# Prefix -> the extra that installs it, its module and its class.
PROVIDERS = {
    "anthropic": ("anthropic", "langchain_anthropic", "ChatAnthropic"),
    "bedrock_converse": ("aws", "langchain_aws", "ChatBedrockConverse"),
    "google_genai": ("google", "langchain_google_genai", "ChatGoogleGenerativeAI"),
    "ollama": ("ollama", "langchain_ollama", "ChatOllama"),
}


def tier_models(
    settings: Settings, model: str | None = None, tiers: Mapping[Tier, str] | None = None
) -> dict[Tier, str]:
    """The model of each tier, or nothing if the user named none.

    Arguments win over settings. A tier left unnamed borrows the next stronger model, if any.
    """
    general = model or settings.model
    named = dict.fromkeys(TIERS, general) if general else {}
    for chosen in ({} if model else settings.models, tiers or {}):
        named |= {tier: name for tier, name in chosen.items() if name}
    if not named:
        return {}
    return {
        tier: next(named[other] for other in (*TIERS[n:], *TIERS[::-1]) if other in named)
        for n, tier in enumerate(TIERS)
    }


@dataclass(frozen=True)
class Address:
    """Where a named model is served, by the name's prefix and the environment."""

    provider: str
    model: str
    url: str = ""
    key: str = field(default="", repr=False)
    key_variable: str = "the provider's key"

    @classmethod
    def of(cls, name: str) -> "Address":
        """Only a known prefix is a provider, because `llama3:8b` is a model's whole name."""
        prefix, _, rest = name.partition(":")
        if prefix in PROVIDERS and rest:
            return cls(prefix, rest)
        if prefix == "azure_openai" and rest:
            root = _required("AZURE_OPENAI_ENDPOINT", name).split("/openai")[0].rstrip("/")
            variable = "AZURE_OPENAI_API_KEY"
            return cls(prefix, rest, f"{root}/openai/v1", _required(variable, name), variable)
        model, variable = rest if prefix == "openai" and rest else name, "OPENAI_API_KEY"
        if url := _variable("OPENAI_BASE_URL") or _variable("OPENAI_API_BASE"):
            return cls("openai", model, url, _variable(variable) or "no-key", variable)
        key = _required(variable, name, ", or OPENAI_BASE_URL for a server of your own")
        return cls("openai", model, OPENAI, key, variable)

    def __post_init__(self) -> None:
        if not (self.key.isascii() and self.key.isprintable()):
            raise ModelError(f"{self.key_variable} holds characters that no key has: set it again.")
        if self.url and not self.url.startswith(("http://", "https://")):
            raise ModelError("The model endpoint's URL must begin with http:// or https://.")

    @property
    def place(self) -> str:
        """For messages: without any password or query that the URL holds."""
        parts = urlsplit(self.url)
        host = parts.netloc.rpartition("@")[2]
        return f"{parts.scheme}://{host}{parts.path}" if self.url else self.provider

    @property
    def compatible(self) -> bool:
        """Somebody else's implementation of OpenAI's API."""
        return self.provider == "openai" and self.url.rstrip("/") != OPENAI


class Clients:
    """The models of one event loop. Connections belong to a loop, and close when it does."""

    def __init__(self) -> None:
        self.models: dict[tuple[Address, str], BaseChatModel] = {}
        self.http: Any = None
        self.lock = asyncio.Lock()
        self.lifetime = self._until_shutdown()

    async def _until_shutdown(self) -> AsyncIterator[None]:
        # A loop finalises its async generators as it shuts down, and offers no other such hook.
        loop = asyncio.get_running_loop()
        try:
            yield
        finally:
            del _clients[loop]
            if self.http:
                await self.http.aclose()

    def build(self, address: Address, options: dict[str, Any]) -> "BaseChatModel":
        if address.provider in PROVIDERS:
            return _other_provider(address, options)
        import openai
        from langchain_openai import ChatOpenAI

        self.http = self.http or openai.DefaultAsyncHttpxClient()
        ours: dict[str, Any] = {
            "model": address.model,
            "base_url": address.url,
            "api_key": address.key,
            "http_async_client": self.http,
            "timeout": openai.Timeout(None, connect=CONNECT_SECONDS),
            "max_retries": 0,
            "use_responses_api": None if address.url == OPENAI else False,
        }
        return ChatOpenAI(**ours | options)


_clients: dict[asyncio.AbstractEventLoop, Clients] = {}


async def connect(address: Address, endpoint: Endpoint) -> "BaseChatModel":
    loop = asyncio.get_running_loop()
    if loop not in _clients:
        _clients[loop] = Clients()
        await anext(_clients[loop].lifetime)
    clients, key = _clients[loop], (address, repr(endpoint.options))
    async with clients.lock:
        if key not in clients.models:
            try:
                built = await asyncio.to_thread(clients.build, address, endpoint.options)
            except ValueError as error:
                raise ModelError(
                    f"Cannot set up the model {address.model} ({type(error).__name__}): "
                    f"check its URL, {address.key_variable} and endpoint.options."
                ) from None
            clients.models[key] = built
    return clients.models[key]


def _other_provider(address: Address, options: dict[str, Any]) -> "BaseChatModel":
    extra, module, name = PROVIDERS[address.provider]
    try:
        kind: type[BaseChatModel] = getattr(importlib.import_module(module), name)
    except ImportError:
        raise ModelError(
            f"Models from {address.provider} need an extra: pip install 'phasegate[{extra}]'."
        ) from None
    ours = {"model": address.model} | ({"max_retries": 0} if extra == "anthropic" else {})
    return kind(**ours | options)


def _variable(name: str) -> str:
    return os.environ.get(name, "").strip()


def _required(variable: str, model: str, otherwise: str = "") -> str:
    if value := _variable(variable):
        return value
    raise ModelError(f"The model {model} needs {variable} to be set{otherwise}.")
