import asyncio
import signal
import sqlite3
import threading

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from phasegate import PhasegateError, investigate, resume
from phasegate.cases import tables
from phasegate.cases.record import Record
from phasegate.graph import deletion
from phasegate.settings import load_settings
from tests.support.analyst import analyst, conclusion, finding, review, traced
from tests.support.commands import document, phasegate, start
from tests.support.endpoint import HANG, Error, calls


def held(reached):
    return lambda request: reached.set() or HANG


@pytest.mark.parametrize(
    ("how", "key", "before", "after"),
    [
        (signal.SIGKILL, ("access", 2), [calls("search", text="sysmaint")], finding),
        (signal.SIGKILL, ("report", 2), [], conclusion()),
        (signal.SIGINT, ("critic", 1), [], review),
    ],
)
def test_a_killed_case_resumes_and_repeats_no_finished_call(incident, how, key, before, after):
    reached = threading.Event()
    with traced({key: [*before, held(reached), after]}) as endpoint:
        running = start("investigate", *incident, "--model", "any", "--case", "cut")
        assert reached.wait(120)
        busy = phasegate("resume", "cut")
        running.send_signal(how)
        _, said = running.communicate(timeout=60)
        report = document("resume", "cut")
    assert "another process" in busy.stderr
    assert how == signal.SIGKILL or (running.returncode, "resume cut" in said) == (130, True)
    assert report["verdict"] == "malicious" and len(report["transitions"]) == 2
    assert len(endpoint.requests) == report["usage"]["calls"] + 1 == 10 + len(before)


@pytest.mark.parametrize("lose_checkpoints", [False, True])
def test_a_case_stopped_by_its_endpoint_resumes(incident, home, record, lose_checkpoints):
    with traced({("critic", 2): [Error(401), review]}) as endpoint:
        with pytest.raises(PhasegateError, match="phasegate resume halted"):
            investigate(*incident, model="any", case="halted")
        assert record.case("halted").status == "stopped"
        if lose_checkpoints:
            (home / "checkpoints.sqlite").unlink()
        assert resume("halted").verdict == "malicious"
    assert len(endpoint.requests) == 10


def test_a_mistyped_model_can_be_replaced_on_resume(incident):
    with analyst({"director": Error(404, code="model_not_found")}), pytest.raises(PhasegateError):
        investigate(*incident, model="tpyo", case="mistyped")
    with analyst():
        assert set(resume("mistyped", model="right").models.values()) == {"right"}


def test_a_case_opens_after_its_logs_are_deleted(incident, home):
    report = investigate(*incident)
    incident[1].unlink()
    assert document("show", report.case) == report.model_dump(mode="json")
    assert "Accepted password" in phasegate("show", report.case, "--event", *report.alerted).stdout


def test_deleting_a_case_leaves_none_of_its_text(incident, home, record):
    case = investigate(*incident).case
    asyncio.run(deletion.delete(load_settings(), record, case))
    record.engine.dispose()
    assert not any(b"deploy" in path.read_bytes() for path in home.glob("*.sqlite*"))


def test_case_data_is_private_to_its_owner(incident, home):
    investigate(*incident)
    assert {path.stat().st_mode & 0o077 for path in (home, *home.glob("*.sqlite*"))} == {0}


def test_the_migrations_build_the_tables_that_the_code_uses(record):
    with record.transaction() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": "record_format"})
        assert context.get_current_revision() == tables.FORMAT
        assert compare_metadata(context, tables.metadata) == []


def test_a_record_from_a_later_version_is_refused(home, record):
    with sqlite3.connect(home / "cases.sqlite") as stored:
        stored.execute("UPDATE record_format SET version_num = '9999'")
    with pytest.raises(PhasegateError, match="format 9999, newer"):
        Record(load_settings())
