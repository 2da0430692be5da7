"""SQL that we did not write, values in SQL that we did, and the two commands."""

import json
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from phasegate.cli.main import app
from phasegate.errors import PhasegateError
from phasegate.evidence import sandbox
from phasegate.evidence.store import literal, open_logs
from phasegate.settings import Settings
from tests.support.logs import trail_record, write_log


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    folder = tmp_path_factory.mktemp("it's [odd]=1*")
    log = write_log([trail_record(number) for number in (0, 0, 1, 2, 3, 4)], folder / "log")
    until = datetime(2024, 3, 5, 10, 0, 3, tzinfo=UTC)
    with open_logs([log], Settings(home=folder / "home"), until=until) as opened:
        yield opened


@given(st.text() | st.integers(-(2**63), 2**63) | st.booleans() | st.datetimes() | st.none())
def test_a_literal_is_the_value_and_nothing_else(store, value):
    assert store.rows(f"SELECT {literal(value)} AS value") == [{"value": value}]


def test_a_page_has_its_rows_in_order_and_the_total(store):
    sql = "SELECT time, copies, [record] AS places FROM events ORDER BY time DESC; -- newest"
    assert sandbox.run(store, sql, 2, 2) == (
        ["time", "copies", "places"],
        [["2024-03-05T10:00:01Z", 1, [3]], ["2024-03-05T10:00:00Z", 2, [1]]],
        4,
    )


@pytest.mark.parametrize(
    ("sql", "reason"),
    [
        ("SELECT 1; SELECT 2", "one SELECT"),
        ("COPY events TO 'written.csv'", "one SELECT"),
        ("SELECT * FROM read_text('other')", "no file"),
        ("SELECT * FROM glob('*')", "no file"),
        ("SELECT * FROM read_parquet('{cache}/logs/*.parquet')", "no file"),
        ("SELECT len(range(1000000000))", "memory"),
        ("SELECT repeat('x', 40000000)", "fewer rows"),
        ("SELECT actr FROM events", "actor"),
    ],
)
def test_other_sql_is_refused_with_the_reason(store, sql, reason):
    write_log("another case", "other")
    cache = literal(store.parts[0].parents[2])[1:-1]
    with pytest.raises(PhasegateError, match=reason):
        sandbox.run(store, sql.format(cache=cache), 10)


def test_an_error_does_not_quote_the_logs(store):
    with pytest.raises(PhasegateError, match="Conversion") as error:
        sandbox.run(store, "SELECT actor::INT FROM events", 10)
    assert "user/ana" not in str(error.value)


def test_an_endless_query_is_stopped(store):
    with pytest.raises(PhasegateError, match="seconds"):
        sandbox.run(store, "SELECT sum(hash(range)) FROM range(1e15::BIGINT)", 1, seconds=0.5)


def command(*arguments):
    return CliRunner().invoke(app, arguments, catch_exceptions=False).stdout


def test_logs_says_what_was_read(tmp_path):
    write_log("Mar  5 10:00:00 web1 cron[1]: a\nMar  6 10:00:00 web1 cron[1]: b\n")
    options = ("--year", "2020", "--zone", "+02:00", "--until", "2020-03-05")
    document = json.loads(command("logs", "log", "--json", *options))
    (file,) = document["files"]
    assert (file["path"], file["format"], file["records"]) == (str(tmp_path / "log"), "syslog", 2)
    assert file["first"] == "2020-03-05T08:00:00Z"
    assert document["sources"][0]["events"] == 1
    assert "no year" in command("logs", "log")


@pytest.mark.parametrize("options", [(), ("--json",)])
def test_query_masks_secrets_and_leaves_log_text_inert(options):
    write_log({"message": "\x1b[2J[bold]curl --password Hunter2Hunter2 now"})
    output = command("query", "SELECT detail, raw FROM events", "log", *options)
    assert "[bold]curl" in output
    assert "Hunter2" not in output
    assert "\x1b" not in output
