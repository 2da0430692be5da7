import json
import stat
from pathlib import Path

import pytest

import phasegate as library
from phasegate.cases.record import Record
from phasegate.errors import PhasegateError
from phasegate.graph.steering import queue
from phasegate.nodes.investigation import Caseload
from phasegate.server.export import export_cases
from phasegate.settings import Settings
from tests.support.commands import document, phasegate


@pytest.fixture
def record(alert):
    """Three cases over the same logs, of which two have a recorded verdict."""
    caseload = Caseload()
    Path("logs/alert.json").unlink()
    for case, truth in [("one", "malicious"), ("two", "benign"), ("unjudged", None)]:
        queue(caseload, library.read_alerts(alert)[0], ["logs"], case=case)
        caseload.record.update(case, truth=truth)
    return caseload.record


def export(record, folder="out"):
    return export_cases(Settings(), record, Path(folder))


def test_exported_verdicts_are_scored_by_eval_after_the_logs_have_gone(record):
    assert phasegate("export", "out").stdout == "Wrote 2 cases to out\n"
    Path("logs/auth.log").unlink()
    scored = {case["case"][-3:]: case for case in document("eval", "out")["cases"]}
    assert {name: (case["truth"], case["verdict"]) for name, case in scored.items()} == {
        "one": ("malicious", "malicious"),
        "two": ("benign", "malicious"),
    }
    assert stat.S_IMODE(Path("out/one").stat().st_mode) == 0o700
    assert Path("out/one/logs/auth.log").samefile("out/two/logs/auth.log")
    assert sorted(export(record).written) == ["one", "two"]


def test_exporting_again_corrects_the_verdict_and_keeps_added_key_facts(record):
    export(record)
    Path("out/two/truth.json").write_text('{"verdict": "benign", "key_facts": ["web1"]}')
    record.update("two", truth="malicious")
    export(record)
    truth = json.loads(Path("out/two/truth.json").read_text())
    assert truth == {"verdict": "malicious", "key_facts": ["web1"]}


def test_a_folder_that_holds_something_else_is_left_alone(record):
    Path("out/one").mkdir(parents=True)
    Path("out/one/truth.json").write_text("mine")
    exported = export(record)
    assert exported.written == ["two"] and "something else" in exported.skipped["one"]
    assert Path("out/one/truth.json").read_text() == "mine"


def test_a_case_whose_logs_have_gone_is_left_out_by_name(record):
    Path("logs").rename("elsewhere")
    assert "no log file or folder" in export(record).skipped["one"]
    assert not list(Path("out").iterdir())


def test_a_file_that_the_case_could_not_read_is_not_exported(record, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside") / "private.log"
    outside.write_text("private")
    Path("logs/link.log").symlink_to(outside)
    export(record, "logs/out")
    assert [path.name for path in Path("logs/out/one/logs").iterdir()] == ["auth.log"]


def test_with_no_recorded_verdict_it_says_where_to_record_one():
    with pytest.raises(PhasegateError, match="record one on the dashboard"):
        export(Record(Settings()))
