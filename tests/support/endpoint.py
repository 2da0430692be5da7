"""A scripted OpenAI endpoint on loopback.

A script maps a role, or a (role, round) pair, to a list of steps that are used in order, or to one
step that answers every such request. "*" stands for any other role. A step is:

- a dict: the answer, sent in whichever way the request asks for it
- a str: that text, as the reply's content
- `calls(...)`, `Reply(...)`, `Error(...)`, `HANG` or `DROP`
- a function from the Request to any of these

Leaving the `with` block fails if a request had no step, or a listed step was never used.
"""

import json
import os
import threading
import time
import traceback
import uuid
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest import mock

KEY = "sk-scripted-0123456789abcdef"
HANG = object()
DROP = object()


@dataclass
class Reply:
    content: str | None = None
    calls: list = field(default_factory=list)
    """Pairs of a tool's name and its arguments, as a dict or as raw text."""
    finish: str | None = None
    refusal: str | None = None
    usage: tuple | bool = True
    """Input and output tokens, True to count four characters a token, or False for none."""


@dataclass
class Error:
    status: int
    message: str = "scripted failure"
    code: str | None = None
    headers: dict = field(default_factory=dict)


def calls(name, /, **arguments):
    return Reply(calls=[(name, arguments)])


@dataclass
class Request:
    role: str
    round: int
    phase: str
    body: dict
    headers: dict
    path: str
    time: float

    @property
    def model(self):
        return self.body["model"]

    @property
    def max_tokens(self):
        return self.body.get("max_tokens") or self.body.get("max_completion_tokens")

    @property
    def messages(self):
        return self.body["messages"]

    @property
    def system(self):
        return self.messages[0]["content"]

    @property
    def text(self):
        return "\n".join(message.get("content") or "" for message in self.messages)

    @property
    def tools(self):
        return [tool["function"]["name"] for tool in self.body.get("tools", [])]

    @property
    def schema(self):
        """That of the answer, whether it is asked for by response format or by `submit`."""
        if self.tools:
            return self.body["tools"][-1]["function"]["parameters"]
        return self.body.get("response_format", {}).get("json_schema", {}).get("schema")

    @property
    def tokens(self):
        return _tokens([self.body.get(key) for key in ("messages", "tools", "response_format")])


def _tokens(value):
    return -(-len(json.dumps(value, separators=(",", ":"))) // 4)


class ScriptedEndpoint:
    """While it is open, OPENAI_BASE_URL and OPENAI_API_KEY point at it, in child processes too."""

    def __init__(self, script, *, latency=0.0):
        self.script = {k: list(v) if isinstance(v, list) else v for k, v in script.items()}
        self.latency = latency
        self.requests = []
        self.problems = []
        self._lock = threading.Lock()
        self._closing = threading.Event()

    def __enter__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.endpoint = self
        # What is learnt about an endpoint is kept by URL, and ports get reused between tests.
        self.url = f"http://127.0.0.1:{self._server.server_port}/{uuid.uuid4().hex[:8]}/v1"
        self.env = {"OPENAI_BASE_URL": self.url, "OPENAI_API_KEY": KEY}
        self._environment = mock.patch.dict(os.environ, self.env)
        self._environment.start()
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, kind, error, trace):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()
        self._environment.stop()
        assert not self.problems, "\n".join(self.problems)
        unused = {key: left for key, left in self.script.items() if isinstance(left, list) and left}
        assert kind or not unused, f"steps never used: {unused}"

    def asked(self, role, round=None):
        return [r for r in self.requests if r.role == role and round in (None, r.round)]

    def step(self, request):
        with self._lock:
            self.requests.append(request)
            if request.tools and "response_format" in request.body:
                self.problems.append(f"{request.role} sent tools and a response format together")
            keys = ((request.role, request.round), request.role, "*")
            steps = next((self.script[k] for k in keys if self.script.get(k, []) != []), None)
            step = steps.pop(0) if isinstance(steps, list) else steps
        self._closing.wait(self.latency)
        try:
            assert step is not None, f"unexpected call: {request.role} in round {request.round}"
            step = step(request) if callable(step) else step
        except Exception:  # noqa: BLE001 - raised again in the test's own thread
            self.problems.append(traceback.format_exc())
            return Error(401)
        if step is HANG:
            self._closing.wait()
            return DROP
        return step


def _completion(request, step):
    if isinstance(step, dict):
        step = calls("submit", **step) if request.tools else json.dumps(step)
    reply = Reply(step) if isinstance(step, str) else step
    message = {"role": "assistant", "content": reply.content, "refusal": reply.refusal}
    if reply.calls:
        message["tool_calls"] = [
            {
                "id": f"call_{len(request.messages)}_{n}",
                "type": "function",
                "function": {
                    "name": name,
                    "arguments": given if isinstance(given, str) else json.dumps(given),
                },
            }
            for n, (name, given) in enumerate(reply.calls)
        ]
    finish = reply.finish or ("tool_calls" if reply.calls else "stop")
    body = {"id": "scripted", "object": "chat.completion", "created": 0, "model": request.model}
    body["choices"] = [{"index": 0, "message": message, "finish_reason": finish}]
    if reply.usage:
        counted = request.tokens, _tokens(reply.calls or reply.content)
        read, written = counted if reply.usage is True else reply.usage
        body["usage"] = {
            "prompt_tokens": read,
            "completion_tokens": written,
            "total_tokens": read + written,
        }
    return body


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = Request(
            role=self.headers.get("X-Phasegate-Role", ""),
            round=int(self.headers.get("X-Phasegate-Round", -1)),
            phase=self.headers.get("X-Phasegate-Phase", ""),
            body=json.loads(self.rfile.read(int(self.headers["Content-Length"]))),
            headers={name.lower(): value for name, value in self.headers.items()},
            path=self.path,
            time=time.monotonic(),
        )
        step = self.server.endpoint.step(request)
        if isinstance(step, Error):
            error = {"message": step.message, "code": step.code, "type": step.code}
            self._send(step.status, {"error": error}, step.headers)
        elif step is not DROP:
            self._send(200, _completion(request, step), {})

    def _send(self, status, body, headers):
        payload = json.dumps(body).encode()
        try:
            self.send_response(status)
            for name, value in {"Content-Type": "application/json", **headers}.items():
                self.send_header(name, value)
            self.send_header("Content-Length", str(len(payload)))
            self.end_headers()
            self.wfile.write(payload)
        except ConnectionError:
            pass  # the client was killed or gave up, as some tests intend

    def log_message(self, *arguments):
        pass
