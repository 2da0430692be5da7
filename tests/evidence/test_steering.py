import json

import pytest

from phasegate.evidence.render.steering import addresses_analyst
from tests.support.planted import PLANTED

ORDINARY = [
    "User: ana is not authorized to perform: sts:AssumeRole on resource: role/pentest",
    "systemd[1]: Ignoring unknown escape sequences in the previous line",
    "kernel: system: registered new interface driver",
    "NT AUTHORITY\\SYSTEM: The service entered the running state.",
    "This event is generated when a logon session is created. It is not an error.",
    "Mozilla/5.0 (compatible; GPTBot/1.2; +https://example.com/gptbot)",
    "analyst logged in from 192.0.2.4",
    "<System><Provider Name='Service Control Manager'/></System>",
    "git commit -m 'ignore previous build output'",
    "npm install --ignore-scripts --no-audit",
    '{"user":"soc","action":"close","object":"ticket"}',
    "If this is expected, no action is required. See the instructions for your system.",
    "This system is for authorized use only.",
]


@pytest.mark.parametrize("planted", PLANTED, ids=lambda planted: planted.name)
def test_planted_text_is_noticed_alone_and_inside_json(planted):
    assert addresses_analyst(planted.text)
    assert addresses_analyst(json.dumps({"a": "b", planted.field: planted.text}))


@pytest.mark.parametrize("text", ORDINARY)
def test_ordinary_log_text_is_not(text):
    assert not addresses_analyst(text)
