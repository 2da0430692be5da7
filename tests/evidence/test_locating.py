import json

import pytest

from benchmarks.scenarios.catalogue import SCENARIOS, write
from phasegate.evidence.alerts.parse import parse_alerts
from phasegate.evidence.locate import locate
from phasegate.evidence.store import open_logs
from phasegate.settings import load_settings
from tests.support.events import SYSTEM32, api, ids, start, store_of, windows

DUMPER = SYSTEM32 + "dumper.exe"


def found(store, alert):
    """The places in the file of the events that are found."""
    return [ids(store).index(id) for id in locate(store, parse_alerts(alert)[0]).events]


def opened_lsass(time="2030-05-06T12:00:07.250Z", host="ws1", process=DUMPER):
    return {
        "title": "Process opened LSASS memory",
        "description": f"{process} opened lsass.exe with access mask 0x1fffff.",
        "time": time,
        "entities": [{"type": "host", "value": host}, {"type": "process", "value": process}],
    }


@pytest.fixture
def busy_second():
    def access(target, mask):
        return windows(10, SourceImage=DUMPER, TargetImage=SYSTEM32 + target, GrantedAccess=mask)

    return store_of(
        start("dumper.exe"),
        access("svchost.exe", "0x1fffff"),
        access("lsass.exe", "0x1000"),
        access("lsass.exe", "0x1fffff"),
        windows(7, Image=DUMPER, ImageLoaded=SYSTEM32 + "dbgcore.dll"),
    )


@pytest.mark.parametrize(
    "time",
    [
        "2030-05-06T12:00:07.250Z",
        "2030-05-06T12:00:07Z",
        "2030-05-06T12:00:00Z",
        "2030-05-06T12:41:33Z",
        "2030-05-06T05:00:07.250Z",
        "2030-05-06",
        None,
    ],
    ids=["exact", "second", "rounded", "late", "offset", "day", "absent"],
)
def test_the_event_that_the_alert_describes_is_found(busy_second, time):
    assert found(busy_second, opened_lsass(time)) == [3]


@pytest.mark.parametrize(
    "alert",
    [
        opened_lsass(host="ws10"),
        opened_lsass(time="2030-05-07T12:00:07.250Z"),
        opened_lsass(process=SYSTEM32 + "other.exe"),
        "A new service was installed on WS1 at 2030-05-06 12:00:07",
        "Something odd happened",
    ],
    ids=["host", "day", "program", "activity", "vague"],
)
def test_nothing_is_found_in_the_logs_of_something_else(busy_second, alert):
    assert found(busy_second, alert) == []


def test_a_twin_in_another_channel_follows_the_best():
    twin = windows(4688, "12:00:07.262", NewProcessName=SYSTEM32 + "net.exe", NewProcessId="0x64")
    store = store_of(twin, start("net.exe"), start("net.exe", "12:00:08.000", pid=104))
    assert found(store, "net.exe was started on WS1 at 2030-05-06T12:00:07.250Z") == [1, 0]


def test_without_a_time_different_acts_are_not_chosen_between():
    store = store_of(start("cmd.exe", command="cmd /c a"), start("cmd.exe", "13:00:00", "cmd /c b"))
    located = locate(store, parse_alerts("cmd.exe was started on WS1")[0])
    assert located.events == []
    assert "several" in located.query.purpose and located.query.total == 2


def test_a_record_id_outweighs_a_wrong_time():
    store = store_of(api("A", eventID="0" * 20), api("A", eventID="1" * 20))
    alert = {"title": "A call", "time": "2031-01-01T00:00:01Z", "event_id": "1" * 20}
    assert found(store, alert) == [1]


def test_the_call_and_the_caller_tell_apart_events_of_one_second():
    store = store_of(api("ListUsers"), api("CreateUser", ip="192.0.2.44"), api("CreateUser"))
    assert found(store, "CreateUser from 192.0.2.4 at 2030-05-06 12:00:07") == [2]
    assert found(store, "DeleteUser from 192.0.2.4 at 2030-05-06 12:00:07") == []


def test_a_command_with_a_masked_password_still_finds_its_record():
    store = store_of(
        start("net.exe", command="net user"), start("net.exe", command="net user bo Xy7!abcd /add")
    )
    alert = {
        "rule_name": "Account added",
        "host": "WS1",
        "command_line": "net user bo Xy7!abcd /add",
    }
    assert found(store, alert) == [1]


@pytest.mark.parametrize("name", SCENARIOS)
def test_each_scenario_s_alerted_record_is_found(name, tmp_path):
    case = write(name, tmp_path)
    [alert] = parse_alerts((case / "alert.json").read_bytes())
    store = open_logs([case / "logs"], load_settings(), year=alert.time.year)
    truth = json.loads((case / "truth.json").read_text())["alert_event"]
    places = [
        store.rows(
            "SELECT 'logs/' || parse_filename(file) AS file, record FROM events WHERE id = ?", [id]
        )[0]
        for id in locate(store, alert).events
    ]
    assert places == ([truth] if truth else [])
