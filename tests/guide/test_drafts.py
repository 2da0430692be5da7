"""With no model, a rule does what its title says."""

import json
from pathlib import Path

import pytest
import yaml

import phasegate
from tests.support.guide import EXAMPLES, Talk, closed, command

STOLEN_KEY = EXAMPLES / "stolen-key"


@pytest.fixture
def report():
    return closed(STOLEN_KEY, "malicious")


def drafted(talk):
    return yaml.safe_load(talk.work["draft"]["files"][0]["content"])


def sudo_lines(*runs):
    lines = (
        f"2030-05-06T10:00:0{n}+00:00 web sudo: {user} : TTY=pts/0 ; PWD=/home/{user} ; USER=root"
        f" ; COMMAND=/usr/bin/{run}\n"
        for n, (user, run) in enumerate(runs)
    )
    Path("auth.log").write_text("".join(lines))
    return "auth.log"


def test_a_rule_keeps_the_telling_value_and_leaves_out_who_and_where(report):
    talk = Talk("c")
    talk.say("catch", "1", "next", "next", "navigate:deploy", "approve")
    assert drafted(talk)["title"].startswith("Keys or cloud credentials gathered")
    log = sudo_lines(
        ("ana", "systemctl status ci-deploy"), ("bob", "cat /home/bob/.aws/credentials")
    )
    [rule] = json.loads(command("scan", log, "--no-builtin", "--json"))["rules"]
    sql = f"SELECT actor FROM events WHERE id IN {rule['events']}"
    [row] = json.loads(command("query", sql, log, "--json"))["rows"]
    assert "bob" in str(row)


def test_a_title_is_not_borrowed_once_the_telling_value_is_dropped(report):
    talk = Talk("c")
    talk.say("catch", "1", "change", "drop:1", "next")
    assert (drafted(talk)["title"], drafted(talk)["level"]) == ("sudo", "low")


def test_with_no_rule_to_learn_from_the_words_come_from_the_command_alone():
    talk = Talk(logs=[sudo_lines(("carol", "shred /home/david/ledger.sqlite"))])
    talk.say("catch shred", "1", "next")
    assert drafted(talk)["detection"]["selection"]["message|contains|all"] == [
        "shred",
        "ledger.sqlite",
    ]


def test_a_commonplace_rule_says_so_and_adds_no_weight_to_its_own_case(report):
    talk = Talk("c")
    assert "Commonplace" in talk.say("catch", f"event:{report.alerted[0]}", "next", "next")
    assert (drafted(talk)["title"], drafted(talk)["level"]) == ("ListBuckets", "low")
    assert "Installed" in talk.say("nav:deploy", "approve")
    again = phasegate.investigate(str(STOLEN_KEY / "alert.json"), [STOLEN_KEY / "logs"], case="d")
    assert again.confidence == report.confidence
    assert [each.claim for each in again.findings] == [each.claim for each in report.findings]


def test_an_innocent_event_is_not_offered_and_fails_as_background(report):
    talk = Talk("c")
    assert "PutObject" not in talk.say("catch")
    assert "[Innocent in this case] PutObject" in talk.say("PutObject")
    talk.say("1", "next", "next")
    assert "Background" in talk.failed
