import json
import sys

import psycopg
import pytest

import phasegate as library
from phasegate.cases.record import Record
from phasegate.errors import PhasegateError
from phasegate.settings import load_settings
from tests.support.commands import document, phasegate, start
from tests.support.servers import Server, free_port


@pytest.fixture
def url(database, monkeypatch):
    url = database()
    monkeypatch.setenv("PHASEGATE_DATABASE_URL", url.replace("postgresql:", "postgres:"))
    return url


def count(url, table):
    with psycopg.connect(url) as connection:
        return connection.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


def test_one_url_moves_the_record_and_the_checkpoints(url, alert, home):
    paused = library.investigate(alert, "logs/auth.log", pause=True)
    assert library.resume(paused.case, phase="conclude").verdict == "malicious"
    assert count(url, "steps") and count(url, "checkpoints")
    assert not list(home.glob("*.sqlite"))
    assert phasegate("stats").returncode == 0
    assert phasegate("delete", paused.case).returncode == 0
    assert not any(count(url, table) for table in ("steps", "events", "checkpoints"))


def test_machines_that_start_together_on_an_empty_database_all_succeed(url, alert, monkeypatch):
    started = []
    for machine in "abc":
        monkeypatch.setenv("PHASEGATE_HOME", machine)
        started.append(start("investigate", json.dumps(alert), "logs/auth.log", "--json"))
    for process in started:
        out, error = process.communicate()
        assert process.returncode == 0, error
        assert json.loads(out)["verdict"] == "malicious"
    assert count(url, "cases") == 3


def test_a_server_goes_on_after_losing_its_connections_and_takes_any_text(url, alert, tmp_path):
    with Server(tmp_path, "serve", PHASEGATE_DATABASE_URL=url) as server:
        with psycopg.connect(url) as connection:
            connection.execute(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
                "WHERE datname = current_database() AND pid <> pg_backend_pid()"
            )
        with (tmp_path / "logs/auth.log").open("a") as log:
            log.write("2024-05-06T10:02:30+00:00 web1 sudo: deploy : COMMAND=/bin/ca\0t x\n")
        odd = alert | {"title": "Null \0 in the title"}
        case = server.http.post("/webhook?logs=logs/auth.log", json=odd).json()["case"]
        server.reaches(case, "finished")
        assert server.http.get("/dashboard/api/stats").status_code == 200
    assert document("show", case)["verdict"] == "malicious"
    assert count(url, "checkpoints")


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ("postgresql://me:s3cret@127.0.0.1:{port}/cases", "Connection refused"),
        ("postgresql://me:s3cret%zz@127.0.0.1:{port}/cases", "percent-encode"),
        ("postgresql://me:my@s3cret@127.0.0.1:{port}/cases", "percent-encode"),
        ("postgresql://127.0.0.1:s3cret/x@127.0.0.1:{port}/cases", "percent-encode"),
        ("mysql://me:s3cret@127.0.0.1:{port}/cases", "postgresql://user"),
    ],
)
def test_a_url_that_cannot_be_used_is_named_without_its_password(monkeypatch, given, words):
    monkeypatch.setenv("PHASEGATE_DATABASE_URL", given.format(port=free_port()))
    with pytest.raises(PhasegateError, match=words) as raised:
        Record(load_settings())
    assert "s3cret" not in str(raised.value) and "\n" not in str(raised.value)


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.setenv("PHASEGATE_DATABASE_URL", f"postgresql://127.0.0.1:{free_port()}/cases")
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(PhasegateError, match=r'pip install "\.\[postgres\]"'):
        Record(load_settings())
