"""A record that is only a best guess says so, and cannot close the alert."""

import json
from pathlib import Path

import pytest

from benchmarks.scenarios.catalogue import write
from phasegate import investigate
from phasegate.evidence.alerts.parse import parse_alerts
from phasegate.evidence.brief.build import build_brief
from phasegate.evidence.store import open_logs
from phasegate.settings import load_settings
from tests.support.events import api, start, store_of

FOUND = "The alerted record was found."
LOGIN = "May  6 11:58:01 web-02 sshd[7]: Accepted password for ana from 192.0.2.4 port 5022 ssh2\n"


def coverage(store, alert):
    return build_brief(store, parse_alerts(alert)[0], []).coverage


def runs(*times):
    return store_of(*(start("powershell.exe", time, "powershell Get-Date") for time in times))


def started(time, title="PowerShell started"):
    entities = [{"type": "host", "value": "WS1"}, {"type": "process", "value": "powershell.exe"}]
    return {"title": title, "time": f"2030-05-06T{time}Z", "entities": entities}


def flow(source, destination):
    return {
        "timestamp": "2030-05-06T12:00:07.250000+0000",
        "flow_id": 1234567890123456,
        "event_type": "alert",
        "src_ip": source,
        "dest_ip": destination,
        "alert": {"signature": "Path traversal attempt", "signature_id": 1, "category": "Web"},
    }


ONCE = ["12:00:07.250"]
REPEATED = ["06:00:07.250", "12:00:07.250"]


@pytest.mark.parametrize(
    ("times", "alert"),
    [
        (REPEATED, started("12:00:07.250")),
        (REPEATED, started("12:04:31.118")),
        (REPEATED, "powershell.exe on WS1 at 2030-05-06 12:00"),
        (REPEATED, "powershell.exe on WS1 on May 6 at 12pm"),
        (ONCE, started("17:00:07.250")),
        (ONCE, "powershell.exe ran on WS1"),
        (ONCE, "powershell.exe ran Get-Date on WS1 at 12:01"),
        (ONCE, "powershell.exe ran unexpectedly on WS1 on 2030-05-06"),
    ],
)
def test_a_record_that_alone_fits_is_properly_found(times, alert):
    found = coverage(runs(*times), alert)
    assert (found.reason, found.guessed) == (FOUND, False)


@pytest.mark.parametrize(
    ("times", "alert", "says"),
    [
        (REPEATED, started("18:00:07.250"), "6 hours before"),
        (["00:00:07.250", "12:00:07.250"], started("23:00:07.250"), "timetable"),
        (ONCE, started("15:10:44.001"), "3 hours before"),
        (["11:55:07.250", "12:00:07.250"], started("12:04:31.118"), "1 other record"),
        (["12:00:07.250", "12:20:00.100"], "powershell.exe on WS1 at 2030-05-06 12:00", "1 other"),
        (REPEATED, "powershell.exe ran on WS1", "gives no full time"),
        (ONCE, "powershell.exe ran on WS1 yesterday", "yesterday"),
        (ONCE, "powershell.exe ran on WS1 at 9am", "9am"),
        (ONCE, "powershell.exe ran stealer on WS1", "does not hold stealer"),
        (ONCE, "powershell.exe downloaded a payload on WS1", "only that the program started"),
        (ONCE, started("12:00:07.250", "Invoke-Stealer was run"), "invoke-stealer"),
        (REPEATED, "powershell.exe ran Invoke-Stealer on WS1 at 2030-05-06 09:40", "not found"),
    ],
)
def test_a_guess_says_why_it_is_one(times, alert, says):
    found = coverage(runs(*times), alert)
    assert found.guessed and says in found.reason


def test_a_day_without_a_year_is_not_ignored():
    found = coverage(runs(*ONCE), "powershell.exe on WS1 on May 8 at 9am")
    assert not found.covered and "2030-05-08 09:00" in found.reason
    assert any("taken as 2030" in defect for defect in found.defects)


def test_another_run_of_a_routine_job_does_not_close_the_alert(tmp_path):
    case = write("false-alarm", tmp_path)
    assert investigate(case / "alert.json", case / "logs").verdict == "benign"
    place = json.loads((case / "truth.json").read_text())["alert_event"]
    lines = (case / place["file"]).read_text().splitlines(keepends=True)
    del lines[place["record"] - 1]
    (case / place["file"]).write_text("".join(lines))
    report = investigate(case / "alert.json", case / "logs")
    assert report.verdict == "inconclusive" and report.coverage.guessed


@pytest.mark.parametrize("ends", [("192.0.2.8", "192.0.2.9"), ("192.0.2.4", "192.0.2.9")])
def test_traffic_between_other_addresses_is_not_the_record(ends):
    found = coverage(store_of(flow(*ends)), flow("192.0.2.4", "192.0.2.5"))
    assert "not found" in found.reason


def test_a_sensor_s_alert_is_a_record_of_its_own_log():
    alert = flow("192.0.2.4", "192.0.2.5")
    assert coverage(store_of(alert), alert).reason == FOUND


@pytest.mark.parametrize("indent", [None, 2])
def test_an_alert_saved_among_the_logs_is_not_its_own_record(indent):
    alert = started("12:00:07.250") | {"description": "powershell.exe was started on WS1."}
    Path("alert.json").write_text(json.dumps(alert, indent=indent))
    Path("other.json").write_text(json.dumps(api("ListUsers")))
    found = coverage(open_logs(["alert.json", "other.json"], load_settings()), alert)
    assert not found.covered


def test_an_alert_with_a_time_is_not_said_to_lack_one():
    alert = {"title": "A bucket is public", "time": "2030-05-06T09:00:01Z"}
    assert "names no host" in coverage(runs(*REPEATED), alert).reason
    assert "no log spans" in coverage(runs(*ONCE), alert).reason


def test_a_yearless_log_takes_its_year_from_the_others_and_says_so():
    Path("auth.log").write_text(LOGIN)
    Path("trail.json").write_text(json.dumps(api("ListUsers")))
    for hint, year in [(None, 2030), (2021, 2021), (None, 2030), (None, 2030)]:
        store = open_logs(["auth.log", "trail.json"], load_settings(), year=hint)
        assert store.rows("SELECT time FROM events WHERE source = 'syslog'")[0]["time"].year == year
    defects = " ".join(coverage(store, "ana logged in to web-02").defects)
    assert "begin in 2030" in defects and "read as UTC" in defects
