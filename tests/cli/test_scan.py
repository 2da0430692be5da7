import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from phasegate.cli.main import app
from phasegate.evidence import sandbox
from phasegate.evidence.sigma.rules import load_rules
from phasegate.evidence.store import open_logs
from phasegate.settings import Settings
from tests.support.sigma import as_yaml, rule, write_events

TITLE = "Odd [red]title\x1b[2J"


@pytest.fixture
def logs():
    Path("rules").mkdir()
    Path("rules/broken.yml").write_text("title: [")
    Path("rules/mine.yml").write_text(
        as_yaml(
            rule({"step": "refund"}, title=TITLE, id="odd", level="low"),
            rule({"step": "refund"}, title="Routine", phasegate={"direction": "innocent"}),
        )
    )
    days = ("2024-03-05T10:00:00Z", "2024-03-07T10:00:00Z")
    return write_events([{"timestamp": day, "step": "refund", "ip": "192.0.2.1"} for day in days])


def scan(logs, *options):
    arguments = ["scan", str(logs), "--rules", "rules", "--no-builtin", *options]
    return CliRunner().invoke(app, arguments, catch_exceptions=False).stdout


def test_json_lists_matches_worst_first_without_innocent_rules(logs):
    Path("bad.txt").write_text("192.0.2.1")
    document = json.loads(scan(logs, "--indicators", "bad.txt", "--json"))
    assert [
        (r["title"], r["level"], r["matches"], len(r["events"])) for r in document["rules"]
    ] == [
        ("Listed address 192.0.2.1", "high", 2, 2),
        (TITLE, "low", 2, 2),
    ]
    assert [each["path"] for each in document["skipped"]] == ["rules/broken.yml"]


@pytest.mark.parametrize("option", ["--since", "--until"])
def test_a_period_narrows_the_scan(logs, option):
    assert json.loads(scan(logs, option, "2024-03-06", "--json"))["rules"][0]["matches"] == 1


def test_rule_text_is_inert_in_the_terminal(logs):
    shown = scan(logs)
    assert "Odd [red]title\\x1b[2J" in shown
    assert "\x1b" not in shown
    assert "Skipped rules/broken.yml" in shown


def test_a_matchs_query_can_be_rerun(logs):
    with open_logs([logs], Settings()) as store:
        match = load_rules([Path("rules")], Settings(), builtin=False).scan(store)[0]
        assert [row[0] for row in sandbox.run(store, match.sql, 10, 0).rows] == match.events
