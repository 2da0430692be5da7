import json
import re

import pytest

from phasegate.errors import PhasegateError
from phasegate.evidence import sandbox
from phasegate.evidence.tools import TOOLS
from tests.support.events import api, ids, start, store_of, windows
from tests.support.secrets import ENCODINGS, OTHERS, PASSWORDS, SECRET, TOKEN


def run(store, tool, **arguments):
    query = TOOLS[tool](**arguments).run(store)
    assert re.findall(r"(?m)^\[(\w+)\]", query.result) == query.events
    return query


def test_pages_are_short_and_together_hold_every_row():
    store = store_of(*(api(f"Call{n}", f"12:00:{n:02}") for n in range(25)))
    seen = []
    while len(seen) < 25:
        query = run(store, "search", text="ana", offset=len(seen))
        assert "of 25." in query.result and len(query.result) < 2000 and query.events
        seen += query.events
    assert seen == ids(store)
    assert run(store, "search", text="ana", offset=99).total == 25


def test_repeats_are_collapsed_and_counted():
    store = store_of(*(api("GetUser", f"12:00:{n:02}") for n in range(12)))
    query = run(store, "search", text="getuser")
    assert query.events == ids(store)[:1]
    assert "12 alike" in query.result


@pytest.mark.parametrize(
    ("arguments", "found"),
    [
        ({"text": "C:\\Windows\\System32\\net.exe"}, [0]),
        ({"text": "C:\\\\Windows\\\\System32\\\\net.exe"}, [0]),
        ({"text": '"it\'s 100%" ana'}, [1]),
        ({"text": "'); DROP TABLE events; --"}, []),
        ({"text": "ana", "since": "2030-05-06T13:00:00Z"}, [1]),
        ({"text": "ana", "until": "2030-05-06T12:00:07Z"}, [0]),
        ({"text": "ana", "until": "2030-05-06"}, [0, 1]),
    ],
)
def test_search_takes_its_text_literally(arguments, found):
    store = store_of(start("net.exe"), start("cmd.exe", "14:00:00", "echo it's 100%"))
    assert run(store, "search", **arguments).events == [ids(store)[n] for n in found]


def test_a_pivot_matches_whole_values_only():
    store = store_of(api("A", ip="192.0.2.4"), api("B", ip="192.0.2.44"))
    assert run(store, "pivot", entity="192.0.2.4").events == ids(store)[:1]


def test_a_process_tree_is_not_misled_by_a_reused_pid():
    def created(time, image, pid, parent):
        return windows(
            4688, time, NewProcessName=image, NewProcessId=hex(pid), ProcessId=hex(parent)
        )

    store = store_of(
        created("09:00:00", "old.exe", 20, 4),
        created("10:00:00", "parent.exe", 20, 4),
        created("11:00:00", "self.exe", 30, 20),
        created("11:30:00", "child.exe", 40, 30),
        created("12:00:00", "later.exe", 30, 4),
        created("12:30:00", "stranger.exe", 50, 30),
    )
    assert run(store, "process_tree", event=ids(store)[2]).events == ids(store)[1:4]


def test_a_process_tree_starts_from_anything_that_the_process_did():
    store = store_of(
        start("a.exe", "10:00:00", ProcessGuid="{a}"),
        start("b.exe", "11:00:00", ProcessGuid="{b}", ParentProcessGuid="{a}"),
        windows(11, ProcessGuid="{b}", TargetFilename="C:\\x"),
    )
    assert run(store, "process_tree", event=f"[{ids(store)[2]}]").events == ids(store)[:2]


def test_counts_go_by_a_column_or_a_field_and_hide_secrets():
    store = store_of(
        api("A", more={"password": SECRET}), api("B", "12:00:08"), api("B", "12:00:09")
    )
    assert re.findall(r"\dx \w", run(store, "count_by", field="action").result) == ["2x B", "1x A"]
    assert (
        "1x A" in run(store, "count_by", field="eventName", rarest_first=True).result.split("\n")[1]
    )
    assert "1x MASKED_PASSWORD_" in run(store, "count_by", field="more.password").result


def test_a_long_record_opens_page_by_page():
    store = store_of(start("a.exe", command="word " * 900, Last="the end"))
    assert "Next: offset=3000" in run(store, "open_event", event=ids(store)[0]).result
    assert "the end" in run(store, "open_event", event=ids(store)[0], offset=3000).result


def test_every_query_can_be_rerun():
    store = store_of(start("a.exe", command="echo it's"), start("b.exe", "12:00:09", pid=7))
    for query in [
        run(store, "search", text="it's"),
        run(store, "pivot", entity="CORP\\ana"),
        run(store, "process_tree", event=ids(store)[0]),
        run(store, "count_by", field="Image"),
        run(store, "open_event", event=ids(store)[0]),
    ]:
        assert sandbox.run(store, query.sql, 10).total == query.total > 0


def test_sql_cites_only_events_that_exist():
    store = store_of(api("A"))
    query = run(store, "sql", query="SELECT id FROM events UNION ALL SELECT e'x\\n[abc] y'")
    assert (query.events, query.total) == (ids(store), 2)


def test_sql_never_sees_a_secret():
    plain = [form.format(SECRET) for form in PASSWORDS] + [form.format(TOKEN) for _, form in OTHERS]
    encoded = [encode(f"net user backup {SECRET} /add") for encode in ENCODINGS.values()]
    store = store_of(
        *(start("a.exe", command=text) for text in plain + encoded),
        api("A", requestParameters={"list": [{"Name": "Password", "Value": SECRET}]}),
        api("B", args=["sshpass", "-p", SECRET]),
    )
    leaks = " OR ".join(
        f"contains(concat(command_line, detail, fields, raw), '{part}')" for part in (SECRET, TOKEN)
    )
    assert len(store.rows(f"SELECT id FROM events WHERE {leaks}")) == len(plain) + 2
    query = run(
        store, "sql", query=f"SELECT record FROM events WHERE {leaks} OR raw NOT LIKE '%MASKED_%'"
    )
    assert query.result == "0 rows."
    assert (
        SECRET[::-1]
        not in run(store, "sql", query="SELECT reverse(command_line) FROM events").result
    )


@pytest.mark.parametrize(
    ("tool", "arguments", "advice"),
    [
        ("search", {"text": " "}, "between 1 and"),
        ("search", {"text": "a", "since": "yesterday"}, "Write times like"),
        ("pivot", {"entity": "MASKED_TOKEN_abc123"}, "masked value"),
        ("open_event", {"event": "nothing"}, "no event 'nothing'"),
        ("count_by", {"field": "a'); --"}, "Give a field"),
        ("count_by", {"field": "eventname"}, "mind its case"),
        ("sql", {"query": "DELETE FROM events"}, "one SELECT"),
        ("sql", {"query": "SELECT nothing FROM events"}, "nothing"),
        ("sql", {"query": "FROM stored"}, "only the view"),
        ("sql", {"query": "WITH unmasked AS (FROM unmasked) FROM unmasked"}, "only the view"),
        ("sql", {"query": "FROM query_table('stored')"}, "only the view"),
        ("sql", {"query": "SUMMARIZE stored"}, "only the view"),
        ("sql", {"query": "FROM 'log.json'"}, "only the view"),
    ],
)
def test_a_bad_argument_gets_advice(tool, arguments, advice):
    with pytest.raises(PhasegateError, match=advice):
        run(store_of(api("A")), tool, **arguments)


def test_the_schemas_stay_small():
    assert len(json.dumps([tool.model_json_schema() for tool in TOOLS.values()])) < 2200
