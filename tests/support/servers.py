"""The real servers, each on a free loopback port and with its own home and working folder."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import httpx
from langgraph_sdk import get_sync_client

ROOT = Path(__file__).parents[2]
BIN = Path(sys.executable).parent
TOKEN = "a-token-for-tests-0123456789"
FOREIGN = ("PHASEGATE_", "OPENAI_", "AZURE_OPENAI_", "LANGSMITH_", "LANGCHAIN_")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def eventually(condition, seconds=90):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still not true after {seconds} s"
        time.sleep(0.05)
    return value


class Server:
    """`with Server(folder, door, PHASEGATE_MODEL=...) as server`. A door is dev, serve or aegra.

    It works in `folder`, which is therefore its log root, and its home is `folder/home`.
    `server.http` is an httpx client and `server.sdk` a LangGraph one, both with any token.
    """

    def __init__(self, folder, door="dev", *arguments, python=sys.executable, **env):
        self.folder, self.door, self.python = Path(folder), door, python
        self.arguments, self.port = arguments, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = {k: v for k, v in os.environ.items() if not k.startswith(FOREIGN)}
        self.env |= {"PHASEGATE_HOME": str(self.folder / "home")}
        self.env |= {name: str(value) for name, value in env.items()}
        self.home = Path(self.env["PHASEGATE_HOME"])
        self.log = self.folder / f".server-{self.port}.log"
        token = self.env.get("PHASEGATE_TOKEN")
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        self.http = httpx.Client(base_url=self.url, headers=headers, timeout=90, trust_env=False)
        self.sdk = get_sync_client(url=self.url, api_key=token, timeout=90)

    def __enter__(self):
        return self.start()

    def __exit__(self, *raised):
        self.kill()
        self.http.close()
        self.sdk.close()

    def start(self):
        return self.launch().ready()

    def launch(self):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                [*self._command(), *self.arguments],
                cwd=self.folder,
                env=self.env,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        return self

    def ready(self):
        try:
            eventually(self._answers)
        except BaseException:
            self.kill()
            raise
        return self

    def kill(self):
        """As `kill -9` would, along with its children."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def case(self, case):
        return self.http.get(f"/dashboard/api/cases/{case}").raise_for_status().json()["case"]

    def reaches(self, case, status):
        eventually(lambda: self.case(case)["status"] == status)

    def _answers(self):
        assert self.process.poll() is None, self.log.read_text()[-4000:]
        with suppress(httpx.TransportError):
            return self.http.get("/info").is_success

    def _command(self):
        port = ["--port", str(self.port)]
        if self.door == "serve":
            return [BIN / "phasegate", "serve", *port]
        if self.door == "aegra":
            self.env["AEGRA_CONFIG"] = str(ROOT / "langgraph.json")
            return [self.python, "-m", "uvicorn", "aegra_api.main:app", *port]
        self.env |= {"LANGGRAPH_CLI_NO_ANALYTICS": "1", "LANGGRAPH_NO_VERSION_CHECK": "true"}
        # The project's own file, but for the paths that are relative to the checkout.
        config = self.folder / ".langgraph.json"
        text = (ROOT / "langgraph.json").read_text()
        config.write_text(text.replace('"./', json.dumps(f"{ROOT}/")[:-1]))
        quiet = ["--no-browser", "--no-reload", "--n-jobs-per-worker", "4"]
        return [BIN / "langgraph", "dev", "--config", config, *quiet, *port]
