"""A server that shares its home with the command line, another server, or a full disk."""

import resource

import pytest

from phasegate.cases.record import Record
from phasegate.graph.run import claimed
from phasegate.settings import Settings
from tests.support.analyst import analyst, review
from tests.support.commands import phasegate
from tests.support.endpoint import HANG
from tests.support.servers import Server, eventually

LOGS = {"logs": "logs/auth.log"}


def test_the_command_line_leaves_a_case_to_its_server_until_that_dies(tmp_path, alert, monkeypatch):
    with (
        analyst({"critic": HANG}) as model,
        Server(tmp_path, "serve", PHASEGATE_MODEL="m", **model.env) as server,
    ):
        case = server.http.post("/webhook", params=LOGS, json=alert).json()["case"]
        eventually(lambda: model.asked("critic"))
        model.script["critic"] = review
        monkeypatch.setenv("PHASEGATE_HOME", str(server.home))
        monkeypatch.chdir(tmp_path)
        for command in ("resume", "delete"):
            refused = phasegate(command, case)
            assert refused.returncode == 1 and "is being run by the server" in refused.stderr
        assert len(model.asked("critic")) == 1

        server.kill()
        assert "MALICIOUS" in phasegate("resume", case).stdout
        assert len(model.asked("director")) == 1


def test_a_second_server_on_one_home_is_refused(team):
    second = Server(team.folder, "serve").launch()
    try:
        assert second.process.wait(90) == 1
    finally:
        second.kill()
    assert second.log.read_text().startswith("Another server is using")


def test_a_home_that_cannot_be_written_stops_the_server_and_the_command_line(tmp_path, alert):
    server = Server(tmp_path, "serve", PHASEGATE_HOME=Settings().home)
    (Settings().folder("locks") / "server").mkdir()  # Permissions would not stop root.
    try:
        assert server.launch().process.wait(90) == 1
    finally:
        server.kill()
    command = phasegate("investigate", "logs/alert.json", "logs/auth.log")
    for said in (server.log.read_text(), command.stderr):
        assert said.endswith("set PHASEGATE_HOME to a writable folder.\n")


def test_the_dashboard_leaves_a_case_to_the_command_line(team, alert):
    case = team.http.post("/webhook", json=alert).json()["case"]
    team.reaches(case, "finished")
    settings = Settings(home=team.home)
    Record(settings).update(case, status="stopped")
    with claimed(settings, case):
        refused = team.http.post(f"/dashboard/api/cases/{case}/resume")
    assert "another process" in refused.text and team.case(case)["status"] == "stopped"


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_a_full_disk_tells_the_sender_to_try_again(tmp_path, alert):
    with Server(tmp_path, "serve") as server:
        pid, size = server.process.pid, resource.RLIMIT_FSIZE
        usual = resource.prlimit(pid, size)
        resource.prlimit(pid, size, (1, usual[1]))
        assert server.http.post("/webhook", params=LOGS, json=alert).status_code == 503
        resource.prlimit(pid, size, usual)
        server.reaches(
            server.http.post("/webhook", params=LOGS, json=alert).json()["case"], "finished"
        )
