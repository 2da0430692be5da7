"""Each format's records fill the common columns."""

import json
from pathlib import Path

import pytest
import yaml

from phasegate.errors import PhasegateError
from phasegate.evidence.store import open_logs
from phasegate.settings import Settings
from tests.support.logs import read_log, read_paths, trail_record, write_log

SAMPLES = yaml.safe_load(Path(__file__).with_name("samples.yml").read_text("utf-8"))


@pytest.fixture(scope="module")
def sampled(tmp_path_factory):
    """All the samples in one store, which is far quicker than a store for each."""
    folder = tmp_path_factory.mktemp("samples")
    for name, sample in SAMPLES.items():
        write_log(sample["log"], folder / "logs" / name)
    with open_logs([folder / "logs"], Settings(home=folder / "home"), year=2024) as store:
        rows = store.rows(
            "SELECT * REPLACE (time::VARCHAR AS time) FROM events ORDER BY record DESC"
        )
    return {Path(row["file"]).name: row for row in rows}


@pytest.mark.parametrize("name", SAMPLES)
def test_a_record_fills_its_columns(sampled, name):
    wanted = {"time": "2024-03-05 10:00:00"} | SAMPLES[name]["gives"]
    assert {column: sampled[name][column] for column in wanted} == wanted


def test_raw_is_the_line_as_logged_and_fields_gain_the_native_names():
    line = '{"EventID": 4624,  "Channel": "Security", "Hostname": "pc-é1", "SourceName": "Audit"}'
    _, (event,) = read_log(f"{line}\n{line}\n")
    assert event["raw"] == line
    assert json.loads(event["fields"]) == json.loads(line) | {
        "Computer": "pc-é1",
        "Provider_Name": "Audit",
    }


def test_one_file_can_hold_several_formats():
    file, events = read_log([trail_record(), {"note": "hello"}])
    assert [event["source"] for event in events] == ["cloudtrail", "generic"]
    assert "Holds several formats: 1 cloudtrail, 1 generic." in file.notes


DOOR = """
name: door
lines: ['(?P<at>\\S+) door=(?P<door>\\S+) badge=(?P<badge>\\S+) (?P<result>\\w+)']
time: at
columns: {actor: badge, object: door, kind: =logon}
types:
  - when: {result: denied}
    columns: {outcome: =failure}
"""
SWIPE = "2024-03-05T10:00:00Z door=lab badge=ana denied\n"


def test_a_user_adds_a_format_and_a_change_to_it_is_noticed():
    log = write_log(SWIPE)
    for actor, expected in (("badge", "ana"), ("door", "lab")):
        write_log(DOOR.replace("actor: badge", f"actor: {actor}"), "door.yml")
        (file,), (event,) = read_paths(log, reading={"formats": ["door.yml"]})
        assert (file.format, event["actor"], event["outcome"]) == ("door", expected, "failure")


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("actor:", "who:", "not a column"),
        ("(?P<door>", "(?P<door", "pattern"),
        ("time: at", "time: [at", "line"),
        ("time: at", "tiem: at", "tiem"),
        ("=logon", "=login", "process_start"),
    ],
)
def test_a_mistake_in_a_format_names_its_file_and_place(old, new, complaint):
    write_log(DOOR.replace(old, new), "door.yml")
    with pytest.raises(PhasegateError, match=rf"door\.yml.*{complaint}"):
        read_log(SWIPE, reading={"formats": ["door.yml"]})
