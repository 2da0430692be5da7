import os
from datetime import UTC, datetime

import pytest

from phasegate.errors import PhasegateError
from tests.support.logs import read_log, read_paths, trail_record, write_log

NEW_YEAR = "Dec 31 23:59:59 web1 cron[1]: a\nJan  1 00:00:01 web1 cron[1]: b\n"


def times(content, **options):
    return [event["time"] for event in read_log(content, **options)[1]]


def stamped(*stamps):
    return [{"time": stamp, "n": number} for number, stamp in enumerate(stamps)]


def test_every_spelling_of_a_time_gives_the_same_moment():
    stamps = [
        *("2024-03-15T10:00:00Z", "2024-03-15 12:00:00+02:00", "2024-03-15 10:00:00 UTC"),
        *(1710496800, 1710496800000, "1710496800000000000", "/Date(1710496800000)/"),
        *("3/15/2024 10:00:00 AM", "15 March 2024 10:00", "Mar 15, 2024 @ 10:00:00.000"),
        *("Fri, 15 Mar 2024 06:00:00 EDT", "2024/03/15 12:00 GMT+2", "20240315100000"),
        "45366.4166666667",
    ]
    assert times(stamped(*stamps)) == ["2024-03-15 10:00:00"] * len(stamps)


def test_a_time_that_cannot_be_known_is_left_empty_and_noted():
    file, events = read_log(stamped("1601-01-01T00:00:00Z", "10:00", "2024-03-15 10:00 IST", 7))
    assert [event["time"] for event in events] == [None] * 4
    assert file.notes == ["4 of its events have no time that can be read."]


def test_other_dates_in_the_file_settle_which_is_the_day():
    assert times(stamped("05/03/2024 10:00", "15/03/2024 10:00"))[0] == "2024-03-05 10:00:00"
    assert times(stamped("05/03/2024 10:00", "05/15/2024 10:00"))[0] == "2024-05-03 10:00:00"


def test_an_ambiguous_date_is_refused_until_the_order_is_set():
    log = stamped("05/03/2024 10:00")
    with pytest.raises(PhasegateError, match=r"05/03/2024 could have.*DAY_FIRST"):
        times(log)
    assert times(log, reading={"day_first": True}) == ["2024-03-05 10:00:00"]


def test_a_missing_year_comes_from_the_setting_or_the_alert_or_the_file():
    path = write_log(NEW_YEAR)
    saved = datetime(2022, 1, 2, tzinfo=UTC).timestamp()
    os.utime(path, (saved, saved))
    for options, first in [
        ({}, 2021),
        ({"year": 2024}, 2023),
        ({"year": 2024, "reading": {"year": 2019}}, 2018),
        ({"year": datetime(2024, 12, 31, tzinfo=UTC)}, 2024),
        ({"year": datetime(2024, 1, 1, tzinfo=UTC)}, 2023),
    ]:
        (file,), events = read_paths(path, **options)
        assert [int(event["time"][:4]) for event in events] == [first, first + 1]
        assert str(first) in file.notes[0]


def test_a_rotated_log_from_december_precedes_an_alert_in_january():
    december = NEW_YEAR.splitlines()[0]
    assert times(december, year=datetime(2024, 1, 3, tzinfo=UTC)) == ["2023-12-31 23:59:59"]
    assert times(december, year=datetime(2024, 6, 3, tzinfo=UTC)) == ["2024-12-31 23:59:59"]


def test_the_zone_applies_only_where_the_format_leaves_it_open():
    log = [*stamped("2024-07-05 12:00:00"), trail_record(eventTime="2024-07-05 10:00:00")]
    file, events = read_log(log, reading={"zone": "Europe/Paris"})
    assert [event["time"] for event in events] == ["2024-07-05 10:00:00"] * 2
    assert "Europe/Paris" in file.notes[0]
    with pytest.raises(PhasegateError, match="not a time zone"):
        read_log(log, reading={"zone": "Paris"})


def test_sysmon_puts_each_hosts_other_events_on_the_true_clock():
    def host(name, hour):
        logged = {"Hostname": name, "TimeCreated": f"2024-03-05T{hour}:00:01Z"}
        return [
            logged | {"EventID": 4624, "Channel": "Security"},
            logged | {"EventID": 1, "Channel": "Sysmon", "UtcTime": "2024-03-05 10:00:00"},
        ]

    file, events = read_log(host("west", "05") + host("london", "10"))
    assert [event["time"][11:] for event in events] == ["10:00:01", "10:00:00"] * 2
    assert "-5 hours" in file.notes[0]
    assert file.first == file.last == datetime(2024, 3, 5, 10, 0, 1, tzinfo=UTC)


def test_a_period_keeps_its_ends_and_events_with_no_time():
    since, until = (datetime(2024, 3, 5, 10, 0, second, tzinfo=UTC) for second in (1, 2))
    log = [*map(trail_record, range(4)), {"note": "undated"}]
    assert [e["record"] for e in read_log(log, since=since, until=until)[1]] == [2, 3, 5]
    with pytest.raises(PhasegateError, match="swap"):
        read_log(log, since=until, until=since)
