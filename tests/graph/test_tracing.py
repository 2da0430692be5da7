import json
import re
import subprocess
import sys

import pytest

from tests.support.analyst import analyst
from tests.support.receiver import Receiver
from tests.support.servers import Server

SECRET = "Tr0ub4dor-and-3"
ALERT = f"deploy logged in to web1 from 203.0.113.50 at 2024-05-06T10:01:00Z, password={SECRET}"
IN_PYTHON = """
import asyncio, json, sys, phasegate
asyncio.run(phasegate.build_graph(model="any").ainvoke(json.loads(sys.argv[1])))
"""


@pytest.mark.parametrize("door", ["python", "server"])
def test_traces_carry_case_phase_round_and_role_and_no_secret(incident, monkeypatch, door):
    given = {"alert": ALERT, "logs": [str(incident[1])], "case": "watched"}
    with Receiver() as langsmith, analyst() as endpoint:
        env = {
            "LANGSMITH_TRACING": "true",
            "LANGSMITH_API_KEY": "lsv2-not-a-key",
            "LANGSMITH_ENDPOINT": langsmith.url,
            "LANGSMITH_DISABLE_RUN_COMPRESSION": "true",
        }
        if door == "server":
            with Server(incident[1].parent, "dev", **endpoint.env, **env) as server:
                server.sdk.runs.wait(None, "investigation", input=given, context={"model": "any"})
                langsmith.wait_for(b"Lock the account")
        else:
            for name, value in env.items():
                monkeypatch.setenv(name, value)
            subprocess.run([sys.executable, "-c", IN_PYTHON, json.dumps(given)], check=True)
    sent = b"".join(body for _, body, _ in langsmith.requests).decode(errors="replace")
    assert "MASKED_PASSWORD" in sent and SECRET not in sent
    assert set(re.findall(r'"role":"(access|critic|report)"', sent)) == {
        "access",
        "critic",
        "report",
    }
    assert all(part in sent for part in ('"case":"watched"', '"phase":"discovery"', '"round":1'))
