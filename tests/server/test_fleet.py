"""Two Aegra workers on real Postgres and Redis."""

import re
import threading
from collections import Counter
from contextlib import ExitStack

import httpx
import psycopg
import pytest

from tests.support.analyst import analyst, break_in, review
from tests.support.endpoint import HANG
from tests.support.postgres import aegra_python, fleet_environment, redis
from tests.support.receiver import Receiver
from tests.support.servers import TOKEN, Server, eventually

CASES = 6
QUICK_RECOVERY = {
    "LEASE_DURATION_SECONDS": 9,
    "HEARTBEAT_INTERVAL_SECONDS": 2,
    "REAPER_INTERVAL_SECONDS": 2,
}


@pytest.fixture(scope="module")
def fleet(tmp_path_factory, database):
    """Each worker has a home of its own and half the cases' worth of jobs. They share the logs."""
    python, folder = aegra_python(), tmp_path_factory.mktemp("fleet")
    break_in(folder / "logs")
    with ExitStack() as stack:
        model, slack = stack.enter_context(analyst()), stack.enter_context(Receiver())
        env = fleet_environment(database(), stack.enter_context(redis())) | model.env
        env |= QUICK_RECOVERY | {"WORKER_COUNT": 1, "N_JOBS_PER_WORKER": CASES // 2}
        env |= {"PHASEGATE_LOGS": "logs/auth.log", "PHASEGATE_NOTIFY_URL": slack.url}
        env |= {"PHASEGATE_TOKEN": TOKEN, "PHASEGATE_MASK_KEY": TOKEN, "PHASEGATE_MODEL": "m"}
        workers = [
            stack.enter_context(
                Server(folder, "aegra", python=python, PHASEGATE_HOME=folder / f".{name}", **env)
            )
            for name in "ab"
        ]
        yield model, slack, *workers


def test_aegra_does_not_start_without_a_token(tmp_path):
    server = Server(tmp_path, "aegra", python=aegra_python()).launch()
    assert server.process.wait() != 0
    assert "so it needs a token" in server.log.read_text()


def test_on_aegra_every_route_needs_the_token_and_logs_stay_confined(fleet, alert, tmp_path):
    *_, worker = fleet
    for path in ("/", "/health", "/info", "/dashboard/api/cases", "/assistants"):
        assert httpx.get(worker.url + path, trust_env=False).status_code == 401
        assert worker.http.get(path).status_code == 200
    foreign = {"Origin": "https://pages.example.net", "Content-Type": "text/plain"}
    assert worker.http.post("/threads", content="{}", headers=foreign).status_code == 403
    thread = worker.sdk.threads.create()["thread_id"]
    given = {"alert": alert, "logs": [str(tmp_path / "logs")]}
    run = worker.sdk.runs.create(thread, "investigation", input=given)["run_id"]
    said = eventually(lambda: worker.sdk.runs.get(thread, run)["error_message"])
    assert "outside the log roots" in said


def test_on_aegra_a_case_is_cancelled_resumed_and_deleted_from_either_worker(fleet, alert):
    model, _, one, other = fleet
    model.script["critic"], before = HANG, len(model.asked("critic"))
    case = one.http.post("/webhook", json=alert).json()["case"]
    eventually(lambda: len(model.asked("critic")) > before)
    page = f"/dashboard/api/cases/{case}"
    other.http.post(f"{page}/cancel").raise_for_status()
    assert one.case(case)["status"] == "cancelled"
    model.script["critic"] = review
    other.http.post(f"{page}/resume").raise_for_status()
    one.reaches(case, "finished")
    thread = one.case(case)["thread"]
    one.http.delete(page).raise_for_status()
    assert other.http.get(f"/threads/{thread}").status_code == 404


def test_every_case_finishes_when_a_worker_is_killed_in_mid_round(fleet, alert):
    model, slack, doomed, survivor = fleet
    killed, before = threading.Event(), len(model.requests)
    model.script["critic"] = lambda request: killed.wait() and review(request)
    alerts = [alert | {"title": f"Login number {n}"} for n in range(CASES)]
    cases = [entry["case"] for entry in doomed.http.post("/webhook", json=alerts).json()["cases"]]

    def asked():
        return Counter(
            (re.search(r"Login number (\d)", request.text)[1], request.role)
            for request in model.requests[before:]
            if request.role != "director_decision"
        )

    # Neither worker can hold them all, so both are now waiting for a Critic.
    eventually(lambda: sum(role == "critic" for _, role in asked()) == CASES)
    doomed.kill()
    killed.set()
    eventually(lambda: all(slack.accepted(case) for case in cases))

    repeated = [role for (_, role), times in asked().items() for _ in range(times - 1)]
    assert repeated == ["critic"] * (CASES // 2)
    assert [len(slack.accepted(case)) for case in cases] == [1] * CASES
    with psycopg.connect(survivor.env["DATABASE_URL"]) as connection:
        listed = 'SELECT array_agg(node ORDER BY place) FROM steps WHERE "case" = %s'
        paths = {tuple(connection.execute(listed, [case]).fetchone()[0]) for case in cases}
    experts = ("broadcast_expert",) * 6
    assert paths == {("intake", "director", *experts, "critic", "director_decision", "report")}
    assert {survivor.case(case)["verdict"] for case in cases} == {"malicious"}
    assert "upkeep failed" not in survivor.log.read_text()
