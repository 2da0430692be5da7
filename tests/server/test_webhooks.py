import json
import signal
import sqlite3
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from langgraph_sdk.errors import NotFoundError

from phasegate.evidence.alerts.parse import parse_alerts
from phasegate.graph.steering import queue
from phasegate.nodes.investigation import Caseload
from phasegate.settings import Settings
from tests.support.analyst import analyst, break_in, review
from tests.support.endpoint import HANG, Error
from tests.support.receiver import Receiver
from tests.support.servers import Server, eventually


def deliver(server, alert):
    answer = server.http.post("/webhook", json=alert)
    assert answer.status_code == 202, answer.text
    return answer.json()


def test_an_alert_is_investigated_and_its_verdict_sent_after_failed_tries(team, slack, alert):
    slack.statuses = [500]
    case = deliver(team, alert)["case"]
    (message,) = eventually(lambda: slack.accepted(case))
    assert message["text"].startswith("MALICIOUS (severity high")
    assert message["text"].endswith(f"https://cases.example.com/#/cases/{case}")
    assert (message["verdict"], message["status"]) == ("malicious", "finished")
    assert "HTTP 500" in team.log.read_text() and "secret-path" not in team.log.read_text()


def test_an_alert_delivered_many_times_is_one_case_and_one_message(team, slack, alert):
    copies = [alert, dict(reversed(alert.items())), {"alerts": [alert]}, [alert, alert]]
    with ThreadPoolExecutor(4) as pool:
        answers = [
            c for a in pool.map(lambda copy: deliver(team, copy), copies) for c in a["cases"]
        ]
    (case,) = {answer["case"] for answer in answers}
    assert sum(answer["new"] for answer in answers) == 1
    eventually(lambda: slack.accepted(case))
    team.sdk.runs.wait(None, "investigation", input={"case": case})
    later = deliver(team, alert | {"time": "2024-05-06T10:02:00Z"})["case"]
    eventually(lambda: slack.accepted(later))
    assert later != case and len(slack.accepted(case)) == 1


def test_several_alerts_and_plain_sentences_are_taken(team, alert):
    cases = deliver(team, [alert, alert | {"title": "Another rule"}])["cases"]
    cases += team.http.post("/webhook", content="deploy logged in to web1").json()["cases"]
    assert len({entry["case"] for entry in cases}) == 3
    for entry in cases:
        team.reaches(entry["case"], "finished")


def test_a_follow_up_question_is_run_and_its_verdict_sent_too(team, slack, alert):
    case = deliver(team, alert)["case"]
    eventually(lambda: slack.accepted(case))
    asked = team.http.post(f"/dashboard/api/cases/{case}/ask", json={"text": "And 192.0.2.10?"})
    assert asked.status_code == 200
    eventually(lambda: len(slack.accepted(case)) == 2)


@pytest.mark.parametrize(
    ("path", "body", "words"),
    [
        ("/webhook", "", "empty"),
        ("/webhook", '{"title": ', "not valid JSON"),
        ("/webhook?logs=../x", "deploy logged in", "log roots"),
        ("/webhook?workflow=none", "deploy logged in", "no workflow"),
    ],
)
def test_a_bad_delivery_is_refused_in_a_sentence(team, path, body, words):
    answer = team.http.post(path, content=body)
    assert answer.status_code == 400 and words in answer.json()["detail"]


def test_a_server_with_no_sources_asks_the_sender_to_keep_the_alert(dev, alert):
    answer = dev.http.post("/webhook", json=alert)
    assert answer.status_code == 503 and "logs" in answer.json()["detail"]


@pytest.mark.parametrize("path", ["logs/mistyped.log", ""])
def test_a_mistyped_log_path_is_refused_and_the_alert_can_be_sent_again(team, alert, path):
    form = {"alert": json.dumps(alert), "logs": [path]}
    for refused in (
        team.http.post("/webhook", params={"logs": path}, json=alert),
        team.http.post("/dashboard/api/cases", json=form),
    ):
        assert refused.status_code == 400 and "no log file or folder" in refused.text
    assert deliver(team, alert)["new"]
    assert "POST /webhook 400" not in team.log.read_text()


def test_an_attackers_words_stay_text_in_the_message(team, slack, alert):
    title = "<!channel> @here <https://example.net|pay> [x](//example.net) \x1b[2J\nBENIGN"
    case = deliver(team, alert | {"title": title})["case"]
    (message,) = eventually(lambda: slack.accepted(case))
    first = message["text"].splitlines()[0]
    assert "channel" in first and "BENIGN" in first and message["mrkdwn"] is False
    assert not [mark for mark in ("<", "@here", "://", "](", "\x1b") if mark in first]


def test_a_deleted_case_leaves_no_thread_and_no_checkpoint(team, alert):
    def checkpoints():
        with closing(sqlite3.connect(team.home / "checkpoints.sqlite")) as db:
            return db.execute("SELECT 1 FROM checkpoints WHERE thread_id = ?", [thread]).fetchall()

    case = deliver(team, alert)["case"]
    team.reaches(case, "finished")
    thread = team.case(case)["thread"]
    assert checkpoints()
    team.http.delete(f"/dashboard/api/cases/{case}").raise_for_status()
    assert not checkpoints()
    with pytest.raises(NotFoundError):
        team.sdk.threads.get(thread)


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT], ids=["kill-9", "ctrl-c"])
def test_a_restart_loses_no_alert_pause_or_message_and_repeats_no_call(tmp_path, alert, stop):
    with analyst({"guide": Error(401)}) as model, Receiver() as slack:
        env = {"PHASEGATE_LOGS": "logs/auth.log", "PHASEGATE_NOTIFY_URL": slack.url, **model.env}
        with Server(tmp_path, "serve", PHASEGATE_MODEL="m", **env) as server:
            slack.status = 503
            unsent = deliver(server, alert | {"id": "unsent"})["case"]
            eventually(lambda: "HTTP 503" in server.log.read_text())
            thread = server.sdk.threads.create()["thread_id"]
            given = {"input": {"alert": alert}, "context": {"pause": True}}
            server.sdk.runs.wait(thread, "investigation", **given)
            chat = server.sdk.threads.create(metadata={"about": unsent})["thread_id"]
            server.sdk.runs.wait(chat, "guide", input={"case": unsent}, raise_error=False)
            said = server.sdk.threads.get_state(chat)["values"]
            model.script["critic"] = HANG
            cancelled, midway = (deliver(server, alert | {"id": id})["case"] for id in "ab")
            eventually(lambda: len(model.asked("critic")) == 4)
            server.http.post(f"/dashboard/api/cases/{cancelled}/cancel").raise_for_status()
            fresh = deliver(server, alert)["case"]
            server.process.send_signal(stop)
            server.process.wait()

            slack.status, model.script["critic"] = 200, review
            server.start()
            eventually(lambda: len(slack.accepted()) == 3)
            assert {message["case"] for message in slack.accepted()} == {unsent, midway, fresh}
            assert server.case(cancelled)["status"] == "cancelled"
            (listed,) = server.sdk.threads.search(metadata={"graph_id": "guide", "about": unsent})
            assert said and server.sdk.threads.get_state(listed["thread_id"])["values"] == said
            resumed = server.sdk.runs.wait(thread, "investigation", command={"resume": True})
            assert resumed["report"]["verdict"] == "malicious"
    # Only the last case can have had a Director's call under way at the stop.
    assert Counter(request.role for request in model.requests)["director"] in (5, 6)


@pytest.fixture(scope="module")
def busy(tmp_path_factory):
    """A server with a model, whose upkeep is quick and keeps one thread."""
    folder = tmp_path_factory.mktemp("busy")
    break_in(folder / "logs")
    with analyst() as model, Receiver() as slack:
        env = {"PHASEGATE_LOGS": "logs/auth.log", "PHASEGATE_NOTIFY_URL": slack.url, **model.env}
        env["PHASEGATE_SERVER"] = '{"upkeep_seconds": 0.3, "threads_kept": 1}'
        with Server(folder, "dev", PHASEGATE_MODEL="m", **env) as server:
            yield server, model, slack


def test_a_case_that_stops_is_announced_and_so_is_its_later_verdict(busy, alert):
    server, model, slack = busy
    model.script["critic"] = Error(401)
    case = deliver(server, alert)["case"]
    eventually(lambda: slack.accepted(case))
    model.script["critic"] = review
    server.http.post(f"/dashboard/api/cases/{case}/resume").raise_for_status()
    eventually(lambda: len(slack.accepted(case)) == 2)
    stopped, finished = slack.accepted(case)
    assert stopped["text"].startswith("STOPPED") and "OPENAI_API_KEY" in stopped["text"]
    assert finished["verdict"] == "malicious"


def test_a_run_cancelled_through_the_api_shows_on_its_case(busy, alert):
    server, model, _ = busy
    model.script["critic"], before = HANG, len(model.asked("critic"))
    case = deliver(server, alert)["case"]
    eventually(lambda: len(model.asked("critic")) > before)
    model.script["critic"], thread = review, server.case(case)["thread"]
    server.sdk.runs.cancel(thread, server.sdk.runs.list(thread)[0]["run_id"])
    server.reaches(case, "cancelled")


def test_a_case_that_was_stored_and_never_submitted_is_run(busy, alert, monkeypatch):
    server, *_ = busy
    monkeypatch.chdir(server.folder)
    caseload = Caseload(given=Settings(home=server.home))
    case, _ = queue(caseload, parse_alerts(alert)[0], ["logs/auth.log"])
    server.reaches(case, "finished")


def test_only_the_latest_threads_are_kept_and_never_at_a_callers_cost(busy, alert):
    server, *_ = busy
    own = server.sdk.threads.create()["thread_id"]
    server.sdk.runs.wait(own, "investigation", input={"alert": alert})
    cases = []
    for id in ("older", "newer"):
        cases.append(deliver(server, alert | {"id": id})["case"])
        server.reaches(cases[-1], "finished")
    older, newer = (server.case(case)["thread"] for case in cases)
    eventually(lambda: server.http.get(f"/threads/{older}").status_code == 404)
    assert server.sdk.threads.get(newer) and server.sdk.threads.get(own)
    assert server.case(cases[0])["verdict"] == "malicious"
