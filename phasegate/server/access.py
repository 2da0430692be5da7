"""Who may call the server. The guard wraps every route, the server's own included."""

import base64
import binascii
import hmac
from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from ipaddress import ip_address
from pathlib import Path
from time import monotonic
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from phasegate.errors import PhasegateError
from phasegate.evidence.roots import confine
from phasegate.settings import Settings

IN_PROCESS = "/noauth"
"""The root path that marks LangGraph's calls to itself. No request from outside can set it."""
PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip")
SHORTEST_TOKEN = 16
POLICY_VIOLATION = 1008


@dataclass
class Refusal:
    status: int
    reason: str
    headers: dict[str, str] = field(default_factory=dict)


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ip_address(host or "").is_loopback
    except ValueError:
        return False


def check_logs(paths: Sequence[str], settings: Settings) -> None:
    """Refuse a mistyped path now: a stored case keeps its paths, and could never be run."""
    confine(paths, settings)
    for path in paths:
        if not path or not Path(path).expanduser().exists():
            raise PhasegateError(f"There is no log file or folder at {path!r}.")


def check_exposure(host: str | None, settings: Settings) -> None:
    """Refuse to start unprotected. `host` is None when the server does not say where it listens."""
    if settings.token:
        token = settings.token.get_secret_value()
        if len(token) < SHORTEST_TOKEN or not (token.isascii() and token.isprintable()):
            raise PhasegateError(
                f"PHASEGATE_TOKEN needs at least {SHORTEST_TOKEN} ASCII characters: "
                "`openssl rand -hex 24` makes one."
            )
    elif not is_loopback(host):
        raise PhasegateError(
            f"Other machines could reach {host or 'this server'}, so it needs a token: "
            "set PHASEGATE_TOKEN, for instance to the output of `openssl rand -hex 24`."
        )


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self.app, self.limits = app, settings.server
        self.token = settings.token.get_secret_value().encode() if settings.token else None
        self.minute = 0
        self.requests: Counter[str] = Counter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self.app
        if scope["type"] != "lifespan" and scope.get("root_path") != IN_PROCESS:
            call = HTTPConnection(scope)
            # Refused calls are not counted, so a stranger cannot use up a caller's allowance.
            refusal = self._stranger(call) or self._foreign_page(call) or self._unwelcome(call)
            if refusal and scope["type"] == "websocket":
                answer = WebSocketClose(POLICY_VIOLATION)
            elif refusal:
                answer = JSONResponse({"detail": refusal.reason}, refusal.status, refusal.headers)
        await answer(scope, receive, send)

    def _stranger(self, call: HTTPConnection) -> Refusal | None:
        if self.token is None:
            if _local(call):
                return None
            return Refusal(403, "Without PHASEGATE_TOKEN this server answers only on localhost.")
        if self._needs_no_token(call) or any(
            hmac.compare_digest(offered, self.token) for offered in _credentials(call)
        ):
            return None
        return Refusal(
            401,
            "Send the server's token as a bearer token, as x-api-key, or as the password.",
            {"WWW-Authenticate": 'Basic realm="Phasegate"'},
        )

    def _needs_no_token(self, call: HTTPConnection) -> bool:
        method = call.scope.get("method")
        if method == "OPTIONS":  # A browser's preflight never carries credentials.
            asks = "access-control-request-method" in call.headers
            return asks and call.headers.get("origin") in self.limits.origins
        return method == "GET" and self.limits.open_health and call.scope["path"] == "/ok"

    def _foreign_page(self, call: HTTPConnection) -> Refusal | None:
        """A browser lends its user's address and password to any page, but says which page."""
        headers = call.headers
        origin, site = headers.get("origin"), headers.get("sec-fetch-site")
        if origin is None:
            followed_link = headers.get("sec-fetch-dest") == "document" and (
                call.scope.get("method") == "GET" and call.scope["path"] == "/"
            )
            ours = site in (None, "none", "same-origin") or followed_link
        else:
            same_host = site is None and origin.partition("://")[2] == headers.get("host")
            ours = site == "same-origin" or same_host or origin in self.limits.origins
        return None if ours else Refusal(403, "Other web pages may not call this server.")

    def _unwelcome(self, call: HTTPConnection) -> Refusal | None:
        if call.scope["path"].split("/")[1:2] == ["deploy"]:
            # The development server would upload the working folder with a key of the caller's.
            return Refusal(403, "This server does not deploy itself: use `langgraph deploy`.")
        minute, second = divmod(int(monotonic()), 60)
        if minute != self.minute:
            self.minute, self.requests = minute, Counter()
        caller = call.client.host if call.client else ""
        self.requests[caller] += 1
        if self.requests[caller] <= (most := self.limits.requests_per_minute):
            return None
        reason = f"One address may make {most:,} requests a minute."
        return Refusal(429, reason, {"Retry-After": str(60 - second)})


class SizeLimit:
    """Reads a body before the app does: LangGraph turns Starlette's own refusal into a 500."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self.app, self.megabytes = app, settings.server.request_megabytes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        read: deque[Message] = deque()
        size, more = 0, scope["type"] == "http"
        while more:
            read.append(await receive())
            size, more = size + len(read[-1].get("body", b"")), read[-1].get("more_body", False)
            if size > self.megabytes * 10**6:
                reason = f"A request may hold at most {self.megabytes:g} MB."
                return await JSONResponse({"detail": reason}, 413)(scope, receive, send)

        async def replay() -> Message:
            return read.popleft() if read else await receive()

        await self.app(scope, replay, send)


def _local(call: HTTPConnection) -> bool:
    """From this machine, through no proxy, and to a name that DNS cannot be made to rebind."""
    try:
        named = urlsplit("//" + call.headers.get("host", "")).hostname
    except ValueError:
        return False
    proxied = any(header in call.headers for header in PROXY_HEADERS)
    return not proxied and is_loopback(named) and is_loopback(call.client and call.client.host)


def _credentials(call: HTTPConnection) -> list[bytes]:
    scheme, _, value = call.headers.get("authorization", "").encode("latin-1").partition(b" ")
    if scheme.lower() == b"basic":
        try:
            value = base64.b64decode(value).partition(b":")[2]
        except binascii.Error:
            value = b""
    return [value.strip(), call.headers.get("x-api-key", "").encode("latin-1")]
