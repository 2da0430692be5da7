import json
import socket
import subprocess
import sys

import pytest

from tests.support.analyst import ATTACKER, break_in
from tests.support.commands import document, phasegate


@pytest.fixture
def incident(tmp_path):
    return break_in(tmp_path / "incident")


def test_it_says_what_it_read_and_then_gives_the_verdict(incident, tmp_path):
    done = phasegate("investigate", *incident, "--case", "one", "--output", "report.html")
    assert done.stderr.startswith("Read") and "alerted record was found" in done.stderr
    screen = "\n".join(done.stdout.splitlines()[:24])
    assert all(word in screen for word in ("MALICIOUS", "rules", "Scope", "Next", ATTACKER))
    assert "Accepted password" in (tmp_path / "report.html").read_text()
    assert "malicious" in phasegate("list").stdout.splitlines()[1]
    assert "already exists" in phasegate("investigate", *incident, "--case", "one").stderr
    assert phasegate("delete", "one").returncode == 0
    assert document("list") == {"cases": [], "total": 0}


def test_the_document_resolves_its_citations_and_its_queries_rerun(incident):
    report = document("investigate", "-", incident[1], input=incident[0].read_text())
    assert report.keys() >= {"case", "verdict", "confidence", "reasoner", "summary", "timeline"}
    assert report.keys() >= {"gaps", "actions", "indicators", "nearby", "usage"}
    assert report["transitions"][0].keys() >= {"round", "from", "to", "rationale", "decided_by"}
    lines = incident[1].read_text().splitlines()
    for event in report["events"].values():
        assert event["raw"] == lines[event["record"] - 1]
    first = report["findings"][0]
    assert set(first["events"]) <= report["events"].keys()
    rerun = phasegate("query", report["queries"][first["queries"][0]]["sql"], incident[1], "--json")
    assert any(id in rerun.stdout for id in first["events"])


def test_a_file_of_several_alerts_gives_several_cases(incident, tmp_path):
    alert = json.loads(incident[0].read_text())
    (tmp_path / "two.json").write_text(json.dumps([alert, alert | {"title": "Another"}]))
    cases = document("investigate", "two.json", incident[1], "--case", "pair")["cases"]
    assert [(case["case"], case["alert"]["title"]) for case in cases] == [
        ("pair-1", "Unusual SSH login"),
        ("pair-2", "Another"),
    ]


def test_a_pause_is_answered_from_the_command_line(incident):
    paused = document("investigate", *incident, "--pause")
    assert paused["status"] == "paused"
    assert "no report yet" in phasegate("show", paused["case"]).stderr
    report = document("resume", paused["case"], "--phase", "conclude", "--note", "Seen enough.")
    assert report["transitions"][-1]["decided_by"] == "operator"


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["missing.json", "incident"], "Cannot read the alert missing.json"),
        (["my alerts/new one.json", "incident"], "Cannot read the alert"),
        (["empty.json", "incident"], "empty"),
        (["", "incident"], "empty"),
        (["incident/alert.json", "nowhere"], "nowhere"),
        (["incident/alert.json", "bare"], "bare"),
        (["incident/alert.json"], "No logs"),
        (["incident/alert.json", "incident", "--output", "report.pdf"], ".html"),
        (["incident/alert.json", "incident", "--case", "../up"], "cannot be a case id"),
    ],
)
def test_bad_input_is_one_sentence_and_begins_no_case(incident, tmp_path, home, arguments, says):
    (tmp_path / "empty.json").touch()
    (tmp_path / "bare").mkdir()
    done = phasegate("investigate", *arguments, "--json")
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (1, "", 1)
    assert says in done.stderr
    assert not (home / "checkpoints.sqlite").exists()


def test_one_unreadable_file_among_many_is_named_as_a_gap(incident):
    broken = incident[1].with_name("broken.log.gz")
    broken.write_bytes(b"\x1f\x8b\x08\x00 not really gzip")
    report = document("investigate", *incident, broken)
    assert report["verdict"] == "malicious"
    assert any("broken.log.gz" in gap["text"] for gap in report["gaps"])


def test_an_unreachable_model_leaves_the_case_resumable(incident, monkeypatch):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{unused.getsockname()[1]}/v1")
        done = phasegate("investigate", *incident, "--model", "any", "--case", "down")
    assert done.returncode == 1 and "Traceback" not in done.stderr
    assert "phasegate resume down" in done.stderr.splitlines()[-1]
    assert document("list")["cases"][0]["status"] == "stopped"


WATCHED = """
import os, sys
def watch(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname"):
        os._exit(77)
sys.addaudithook(watch)
from phasegate.cli.main import main
main()
"""


@pytest.mark.parametrize("command", ["investigate", "eval"])
def test_with_no_model_named_nothing_opens_a_connection(tmp_path, monkeypatch, command):
    (tmp_path / "case").mkdir()
    alert, log = break_in(tmp_path / "case" / "logs")
    alert = alert.rename(tmp_path / "case" / "alert.json")
    (tmp_path / "case" / "truth.json").write_text('{"verdict": "malicious"}')
    monkeypatch.setenv("OPENAI_API_KEY", "sk-present")
    monkeypatch.setenv("LANGSMITH_API_KEY", "present")
    arguments = [alert, log] if command == "investigate" else ["case"]
    assert subprocess.run([sys.executable, "-c", WATCHED, command, *arguments]).returncode == 0
