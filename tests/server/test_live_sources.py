"""Investigations over a real MCP server process."""

import json
import re
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

import phasegate
from phasegate.errors import PhasegateError
from phasegate.reasoning.external import pages
from phasegate.workflows.load import load_workflow
from phasegate.workflows.schema import Budget
from tests.support import siem
from tests.support.analyst import analyst, claim, conclusion
from tests.support.endpoint import calls
from tests.support.receiver import Receiver
from tests.support.servers import eventually, free_port, listening

STDIO = {"command": sys.executable, "args": siem.ARGUMENTS, "env": {"SIEM_LOG": "siem.log"}}
NOTHING = {"findings": []}


def configure(transport=STDIO, tools=("search",), **more):
    entries = {"expert": "network", "tools": list(tools), **transport, **more}
    written = {key: json.dumps(value, separators=(",", "=")) for key, value in entries.items()}
    lines = [f"{key} = {value}" for key, value in written.items()]
    Path("phasegate.toml").write_text("\n".join(["[live.siem]", *lines]))


def last(request):
    return request.messages[-1]["content"]


def next_page(request):
    return calls("read_more", id=re.search(r"Next page: read_more id=(\w+)", last(request))[1])


def cite_last_record(request):
    id, source = re.findall(r"\[(x\w+)\] .*?(203\.0\.113\.\d+)", last(request))[-1]
    return {"findings": [claim(f"Someone at {source} tried the password of deploy.", [id])]}


def failures(report):
    return [gap.text for gap in report.gaps if "Expert failed" in gap.text]


def test_a_case_with_no_local_logs_pages_through_a_result_and_cites_one_record(alert):
    configure()
    steps = [calls("siem_search", user="deploy"), next_page, cite_last_record]
    with analyst({"network": steps}) as model:
        report = phasegate.investigate(alert, model="m")
    first, second, third = model.asked("network")
    assert first.tools == ["siem_search", "read_more", "submit"]
    assert "Records 1 to" in last(second) and "of 60" in last(third)
    assert report.verdict == "malicious" and not failures(report)
    (finding,) = report.findings
    event, query = report.events[finding.events[0]], report.queries[finding.queries[0]]
    assert event.file == "siem_search" and event.record > 20
    assert event.time.second == event.record - 1
    assert "page 2" in query.purpose and query.total == 60
    assert siem.PASSWORD not in report.model_dump_json() + third.text
    (asked,) = Path("siem.log").read_text().splitlines()
    assert "OPENAI_API_KEY" not in asked


def test_the_rest_of_a_long_record_can_be_read(alert):
    def read_on(request):
        id, offset = re.search(r"read_more id=(\w+) offset=(\d+)", last(request)).groups()
        return calls("read_more", id=id, offset=int(offset))

    configure(tools=["history"])
    with analyst({"network": [calls("siem_history"), read_on, NOTHING]}) as model:
        phasegate.investigate(alert, model="m")
    assert ["sysmaint" in last(request) for request in model.asked("network")[1:]] == [False, True]


def test_a_tool_that_is_not_allowed_is_neither_offered_nor_run(alert):
    configure(tools=["search", "absent"])
    with analyst({"network": [calls("siem_purge"), NOTHING]}) as model:
        report = phasegate.investigate(alert, "logs/auth.log", model="m")
    assert "siem_purge" not in model.asked("network")[0].tools
    assert "siem_search" not in model.asked("access")[0].tools
    assert not Path("siem.log").exists()
    assert "has no tool named absent" in failures(report)[0]


def test_a_source_over_http_gets_its_headers(alert, monkeypatch):
    port = free_port()
    monkeypatch.setenv("SIEM_LOG", "siem.log")
    monkeypatch.setenv("SIEM_TOKEN", "from-the-environment")
    headers = {"Authorization": "Bearer ${SIEM_TOKEN}"}
    configure({"url": f"http://127.0.0.1:{port}/mcp", "headers": headers})
    with subprocess.Popen([sys.executable, *siem.ARGUMENTS, str(port)]) as server:
        try:
            eventually(lambda: listening(port))
            with analyst({"network": [calls("siem_search", user="deploy"), cite_last_record]}):
                assert phasegate.investigate(alert, model="m").verdict == "malicious"
        finally:
            server.kill()
    assert Path("siem.log").read_text() == "search deploy Bearer from-the-environment\n"


@pytest.mark.parametrize(
    ("transport", "words"),
    [
        ({"command": "./no-such-program"}, "No such file"),
        ({"command": sys.executable, "args": ["-c", "exit('no licence')"]}, "(no licence)"),
        ({"command": "sleep", "args": ["600"], "timeout": 0.2}, "no answer in 0.2 s"),
        (STDIO | {"env": {"KEY": "${UNSET_KEY}"}}, "needs the variable UNSET_KEY"),
        ({"url": "{closed}/mcp"}, "is down"),
        ({"url": "{refusing}/mcp?key=hidden-key"}, "(HTTP 401)"),
    ],
    ids=["missing", "exits", "silent", "variable", "closed", "refusing"],
)
def test_a_source_that_is_down_is_a_gap(alert, transport, words):
    with Receiver() as refusing, analyst({"report": conclusion("benign")}) as model:
        refusing.status = 401
        places = {"closed": f"http://127.0.0.1:{free_port()}", "refusing": refusing.url}
        url = {"url": transport["url"].format(**places)} if "url" in transport else {}
        configure(transport | url)
        report = phasegate.investigate(alert, model="m")
    (gap,) = failures(report)
    assert "live source siem" in gap and words in gap and "hidden-key" not in gap
    assert report.verdict == "inconclusive" and not model.asked("network")


@pytest.mark.parametrize(("tool", "words"), [("slow", "no answer in"), ("crash", "out of memory")])
def test_a_source_that_hangs_or_dies_in_a_call_is_a_gap_and_leaves_no_process(alert, tool, words):
    configure(tools=[tool], timeout=8)
    with analyst({("network", 1): [calls(f"siem_{tool}"), NOTHING]}):
        report = phasegate.investigate(alert, "logs/auth.log", model="m", workflow=one_round())
    assert words in failures(report)[0] and report.verdict == "malicious"
    assert not [c for c in psutil.Process().children() if siem.__file__ in c.cmdline()]


@pytest.mark.parametrize(("users", "failed"), [(["?"], True), (["?", "nobody"], False)])
def test_a_refused_request_is_a_gap_unless_the_model_repairs_it(alert, users, failed):
    configure()
    steps = [*(calls("siem_search", user=user) for user in users), NOTHING]
    with analyst({"network": steps}) as model:
        report = phasegate.investigate(alert, model="m", workflow=one_round())
    assert "not a user name" in last(model.asked("network")[1])
    assert bool(failures(report)) == failed and report.verdict == "inconclusive"


def one_round():
    workflow = load_workflow("investigation")
    return workflow.model_copy(update={"budget": Budget(rounds=1)})


def test_the_rules_say_that_live_sources_need_a_model(alert):
    configure()
    with pytest.raises(PhasegateError, match="Live sources need a model"):
        phasegate.investigate(alert)
    events = []
    phasegate.investigate(alert, "logs/auth.log", on_event=events.append)
    (read,) = (event for event in events if event["type"] == "read")
    assert any("Live sources need a model" in note for note in read["notes"])


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"tools": []}, "live.siem.tools"),
        ({"url": "http://127.0.0.1:1"}, "either command or url"),
        ({"expert": "netwrok"}, "must be one of access"),
    ],
)
def test_a_faulty_source_is_refused_by_name(alert, change, words):
    configure(**change)
    with pytest.raises(PhasegateError, match=words):
        phasegate.investigate(alert, "logs/auth.log")


ROWS = [{"user": "ana", "password": "hunter2-hunter2"}, {"user": "ben", "password": "x9$kLm-2020"}]


@pytest.mark.parametrize(
    "result",
    [
        ROWS,
        {"query": "*", "results": ROWS},
        {"took": 3, "hits": {"total": 2, "hits": [{"_source": row} for row in ROWS]}},
        {
            "columns": [{"name": "user"}, {"name": "password"}],
            "rows": [[*r.values()] for r in ROWS],
        },
        "\r\n".join(map(json.dumps, ROWS)),
        "\n".join(f"2024-05-06 10:00:00 {r['user']} password={r['password']}" for r in ROWS),
    ],
    ids=["list", "wrapped", "hits", "table", "json lines", "log lines"],
)
def test_each_record_of_a_list_is_a_masked_event(result):
    (ana, ben), (page,) = pages("q1", "siem", "search", result)
    assert "ana" in ana.raw and "ben" in ben.raw and page.events == [ana.id, ben.id]
    assert "hunter2" not in page.result and "x9$kLm" not in page.result


def test_an_empty_result_that_echoes_its_request_is_no_event():
    events, (page,) = pages("q1", "siem", "search", {"query": "user=deploy", "results": []})
    assert (events, page.total) == ([], 0)


def test_pages_hold_every_kept_record_once_and_say_what_was_left_out():
    events, sheets = pages(
        "q1", "siem", "search", [{"n": n, "text": "y " * 300} for n in range(700)]
    )
    assert [id for page in sheets for id in page.events] == [event.id for event in events]
    assert len(events) == 500 and "Only the first 500" in sheets[0].result
    assert max(len(page.result) for page in sheets) < 3200
    assert f"read_more id={events[0].id} offset=" in sheets[0].result
