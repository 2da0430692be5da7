import json
import sys

import pytest

from tests.support import siem
from tests.support.analyst import analyst, break_in
from tests.support.postgres import postgres
from tests.support.receiver import Receiver
from tests.support.servers import TOKEN, Server


@pytest.fixture(scope="package")
def model():
    endpoint = analyst()
    with endpoint:
        yield endpoint


@pytest.fixture(scope="package")
def langsmith():
    with Receiver() as receiver:
        yield receiver


@pytest.fixture(scope="package")
def dev(tmp_path_factory, model, langsmith):
    """`langgraph dev` with no .env file, no model named, and a LangSmith key lying about."""
    folder = tmp_path_factory.mktemp("dev")
    break_in(folder / "logs")
    source = {"expert": "network", "tools": ["search"], "command": sys.executable}
    env = {
        "PHASEGATE_LIVE": json.dumps({"siem": source | {"args": siem.ARGUMENTS}}),
        "LANGSMITH_API_KEY": "lsv2-not-a-key",
        "LANGSMITH_ENDPOINT": langsmith.url,
    }
    with Server(folder, "dev", **model.env, **env) as server:
        yield server


@pytest.fixture(scope="package")
def slack():
    with Receiver() as receiver:
        yield receiver


@pytest.fixture(scope="package")
def team(tmp_path_factory, slack):
    """`phasegate serve` with a token, its settings in the working folder's own files."""
    folder = tmp_path_factory.mktemp("team")
    break_in(folder / "logs")
    (folder / ".env").write_text(f"PHASEGATE_NOTIFY_URL={slack.url}/services/secret-path\n")
    (folder / "phasegate.toml").write_text(
        'logs = ["logs/auth.log"]\n'
        '[server]\npublic_url = "https://cases.example.com"\nrequest_megabytes = 0.1\n'
    )
    with Server(folder, "serve", PHASEGATE_TOKEN=TOKEN) as server:
        yield server


@pytest.fixture
def alert(tmp_path, request):
    """About the servers' logs, and different in each test."""
    written = json.loads(break_in(tmp_path / "logs")[0].read_text())
    return written | {"id": request.node.name}


@pytest.fixture(scope="package")
def database():
    with postgres() as new_database:
        yield new_database
