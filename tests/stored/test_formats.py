"""What a release stored must open, whole, in every later one."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from phasegate import fork, resume
from phasegate.cases import tables
from tests.stored.freeze import LOGS
from tests.support.analyst import analyst, break_in
from tests.support.commands import document

FORMATS = sorted(path.parent for path in Path(__file__).parent.glob("*/cases.sql"))


@pytest.fixture(params=FORMATS, ids=lambda folder: folder.name)
def stored(request, home, tmp_path):
    """Restores a format's home, and gives the report that its finished case had."""
    home.mkdir()
    logs = break_in(tmp_path / "incident")[1].parent

    def read(name):
        return (request.param / name).read_text().replace(LOGS, str(logs))

    for name in ("cases", "checkpoints"):
        with closing(sqlite3.connect(home / f"{name}.sqlite")) as database:
            database.executescript(read(f"{name}.sql"))
    return json.loads(read("finished.json"))


def holds(new, old):
    """Everything in the old document is in the new, which may have gained keys."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_the_current_format_has_a_fixture():
    assert tables.FORMAT in [folder.name for folder in FORMATS]


def test_a_finished_case_opens_whole_and_forks(stored):
    assert holds(document("show", "finished"), stored)
    assert fork("finished", 1).verdict == stored["verdict"]


def test_a_paused_case_takes_its_answer(stored):
    assert resume("paused", phase="conclude").verdict == "malicious"


def test_a_mid_run_checkpoint_resumes_where_it_stopped(stored):
    steps = []
    with analyst() as endpoint:
        report = resume("mid-run", on_event=steps.append)
    assert [request.role for request in endpoint.requests] == [
        "critic",
        "director_decision",
        "report",
    ]
    assert steps[0]["node"] == "critic"
    assert (report.verdict, len(report.findings)) == ("malicious", 2)
