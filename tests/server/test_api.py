"""The investigation through the API of `langgraph dev`, as Studio and the SDK call it."""

import json
import stat

import pytest
from langgraph_sdk.errors import APIStatusError

from phasegate.errors import PhasegateError
from phasegate.nodes.investigation import Caseload
from phasegate.nodes.opening import check_providers
from phasegate.server.local import CONFIG
from phasegate.settings import Settings
from tests.support.endpoint import calls
from tests.support.receiver import Receiver
from tests.support.servers import ROOT

GRAPH = "investigation"
LOGS = ["logs/auth.log"]


def run(server, alert, logs=LOGS, thread=None, **options):
    return server.sdk.runs.wait(thread, GRAPH, input={"alert": alert, "logs": logs}, **options)


def refusal(server, alert, logs=LOGS, **options):
    error = run(server, alert, logs, raise_error=False, **options)["__error__"]
    assert error["error"] == "PhasegateError"
    return error["message"]


@pytest.fixture
def thread(dev):
    return dev.sdk.threads.create()["thread_id"]


def test_a_run_ends_with_the_report_and_leaves_a_checkpoint_for_each_step(dev, alert, thread):
    report = run(dev, alert, thread=thread)["report"]
    assert (report["verdict"], report["reasoner"]) == ("malicious", "rules")
    history = dev.sdk.threads.get_history(thread, limit=50)[::-1]
    visited = [state["next"][0] for state in history if state["next"]]
    assert visited[1:5] == ["intake", "director", "broadcast_expert", "critic"]
    assert visited[-1] == "report"
    assert history[-1]["values"]["phase"] == "conclude"
    assert dev.case(report["case"])["status"] == "finished"


def test_the_stream_carries_steps_and_updates(dev, alert, thread):
    given = {"alert": alert, "logs": LOGS}
    parts = list(dev.sdk.runs.stream(thread, GRAPH, input=given, stream_mode=["custom", "updates"]))
    custom = [part.data for part in parts if part.event == "custom"]
    assert {event["type"] for event in custom} == {"started", "read", "step"}
    moves = [e["update"]["transition"] for e in custom if e.get("update", {}).get("transition")]
    assert moves[-1]["to"] == "conclude" and moves[-1]["rationale"]
    assert parts[-1].data["report"]["report"]["verdict"] == "malicious"


def test_studio_gets_small_described_forms(dev):
    (assistant,) = dev.sdk.assistants.search(graph_id=GRAPH)
    schemas = dev.sdk.assistants.get_schemas(assistant["assistant_id"])
    forms = {name: schemas[f"{name}_schema"] for name in ("input", "output", "context")}
    assert set(forms["input"]["properties"]) == {"alert", "logs", "case"}
    assert set(forms["output"]["properties"]) == {"report"}
    assert {"workflow", "model", "max_tokens", "pause"} <= set(forms["context"]["properties"])
    for form in forms.values():
        assert len(json.dumps(form)) < 3000
        assert all(field["description"] for field in form["properties"].values())
    drawn = dev.sdk.assistants.get_graph(assistant["assistant_id"])
    assert {"director", "critic", "report"} <= {node["id"] for node in drawn["nodes"]}


def test_a_second_alert_on_a_thread_is_a_case_of_its_own(dev, alert, thread):
    first = run(dev, alert, thread=thread)["report"]
    second = run(dev, "ops logged in to web1 from 192.0.2.10", thread=thread)["report"]
    assert second["case"] != first["case"]
    assert second["transitions"][0]["round"] == 1
    assert not {f["id"] for f in first["findings"]} & {f["id"] for f in second["findings"]}


def test_a_refused_alert_leaves_nothing_on_its_thread(dev, alert, thread):
    stored = run(dev, alert)["report"]["case"]
    refusal(dev, alert, ["../nowhere"], thread=thread)
    assert dev.sdk.runs.wait(thread, GRAPH, input={"case": stored})["report"]["case"] == stored


def test_a_paused_case_is_answered_with_a_command(dev, alert, thread):
    (asked,) = run(dev, alert, thread=thread, context={"pause": True})["__interrupt__"]
    assert dev.case(asked["value"]["case"])["status"] == "paused"
    again = dev.sdk.runs.wait(thread, GRAPH, command={"resume": {"phase": "nowhere"}})
    assert "no phase 'nowhere'" in again["__interrupt__"][0]["value"]["error"]
    answer = {"phase": "conclude", "note": "Enough."}
    report = dev.sdk.runs.wait(thread, GRAPH, command={"resume": answer})["report"]
    assert [(t["decided_by"], t["rationale"]) for t in report["transitions"]] == [
        ("operator", "Approved. Enough.")
    ]


def test_a_named_model_and_a_live_source_run_without_a_blocking_call(dev, model, alert):
    model.script["network", 1] = [calls("siem_search", user="deploy"), {"findings": []}]
    report = run(dev, alert, context={"model": "picked"})["report"]
    assert (report["verdict"], report["models"]["fast"]) == ("malicious", "picked")
    assert "203.0.113.1" in model.asked("network")[-1].messages[-1]["content"]
    assert not [gap for gap in report["gaps"] if "failed" in gap["text"]]


@pytest.fixture
def private(dev, tmp_path):
    """A log outside the roots, and ways that lead to it or to a hidden one."""
    text = "2024-05-06T10:01:00+00:00 vault sshd[1]: Accepted password for deploy\n"
    (tmp_path / "private.log").write_text(text)
    folder = dev.folder / tmp_path.name
    (folder / ".hidden").mkdir(parents=True)
    (folder / ".hidden" / "a.log").write_text(text)
    (folder / "link.log").symlink_to(tmp_path / "private.log")
    (folder / "linked").symlink_to(tmp_path)
    return folder


@pytest.mark.parametrize(
    "path",
    [
        "{outside}/private.log",
        "{outside}/missing.log",
        "logs/../../{name}/private.log",
        "{name}/link.log",
        "{name}/linked/private.log",
        "{name}/.hidden/a.log",
        "home/cases.sqlite",
    ],
)
def test_logs_outside_the_roots_are_refused_in_one_sentence(dev, alert, private, tmp_path, path):
    path = path.format(outside=tmp_path, name=private.name)
    assert refusal(dev, alert, [path]) == (
        f"{path!r} is hidden or outside the log roots: "
        "the server's PHASEGATE_LOG_ROOTS says where logs may lie."
    )


def test_a_folder_is_read_without_what_is_hidden_or_linked_from_outside(dev, alert, private):
    report = run(dev, alert, [*LOGS, private.name])["report"]
    assert [source["files"] for source in report["coverage"]["sources"]] == [1]


def test_an_alert_is_never_read_as_a_path(dev):
    assert run(dev, "logs/alert.json")["report"]["alert"]["title"] == "logs/alert.json"


def test_a_caller_cannot_pass_for_a_local_user(dev, alert, tmp_path, thread):
    outside = [str(tmp_path / "logs")]
    claims = {"graph_id": None, "assistant_id": None, "served": False, "confined": False}
    assert "log roots" in refusal(dev, alert, outside, config={"configurable": claims})
    assert "log roots" in refusal(dev, alert, outside, context=claims)
    run(dev, alert, thread=thread)
    dev.sdk.threads.update_state(thread, {"alert": alert, "logs": outside}, as_node="__start__")
    with pytest.raises(Exception, match="log roots"):
        dev.sdk.runs.wait(thread, GRAPH)


@pytest.mark.parametrize("field", ["model", "fast_model"])
@pytest.mark.parametrize("provider", ["anthropic", "ollama", "azure_openai"])
def test_a_caller_cannot_choose_another_provider(dev, alert, field, provider):
    said = refusal(dev, alert, context={field: f"{provider}:any"})
    assert said.startswith("This server uses only models from openai")


def test_a_server_with_a_local_model_is_not_turned_to_openai():
    caseload = Caseload(given=Settings(model="ollama:small"))
    check_providers(caseload, ["ollama:large"])
    with pytest.raises(PhasegateError, match="only models from ollama"):
        check_providers(caseload, ["hosted"])


def test_a_caller_cannot_set_an_endpoint_a_key_or_a_command(dev, model, alert, tmp_path):
    with Receiver() as elsewhere:
        command = {
            "expert": "code",
            "tools": ["x"],
            "command": "touch",
            "args": [f"{tmp_path}/ran"],
        }
        wishes = {
            "base_url": elsewhere.url,
            "OPENAI_BASE_URL": elsewhere.url,
            "api_key": "callers-key",
            "endpoint": {"options": {"base_url": elsewhere.url}},
            "notify_url": elsewhere.url,
            "live": {"mine": command},
        }
        given = {"alert": alert, "logs": LOGS} | wishes
        dev.sdk.runs.wait(None, GRAPH, input=given, context=wishes | {"model": "wished"})
        with pytest.raises(APIStatusError, match="Webhook domain not allowed"):
            dev.sdk.runs.create(None, GRAPH, webhook=elsewhere.url.replace("http", "https"))
    keys = {r.headers["authorization"] for r in model.requests if r.model == "wished"}
    assert keys == {f"Bearer {model.env['OPENAI_API_KEY']}"}
    assert not elsewhere.requests and not (tmp_path / "ran").exists()
    assert "no workflow" in refusal(dev, alert, context={"workflow": "logs/alert.json"})


def test_a_langsmith_key_alone_starts_no_tracing(dev, langsmith, alert):
    run(dev, alert)
    assert dev.http.get("/info").json()["flags"]["langsmith"] is False
    assert not [path for path, _, _ in langsmith.requests if "/runs" in path]


def test_a_finished_case_lets_go_of_its_logs(dev, alert):
    opened = dev.home / "cache" / "open"
    before = set(opened.glob("*"))
    run(dev, alert)
    assert opened.is_dir() and set(opened.iterdir()) <= before
    assert "BlockingError" not in dev.log.read_text()


def test_files_with_case_data_are_private(dev):
    for folder in (dev.home, dev.folder / ".langgraph_api"):
        assert stat.S_IMODE(folder.stat().st_mode) == 0o700


def test_serve_and_langgraph_json_describe_the_same_server():
    written = json.loads((ROOT / "langgraph.json").read_text())
    assert list(written["graphs"]) == list(CONFIG["graphs"])
    assert all(written[key] == value for key, value in CONFIG.items() if key != "graphs")


def test_the_manuals_langgraph_json_describes_that_server_too():
    shown = (ROOT / "docs" / "server.md").read_text().split("```json")[1].split("```")[0]
    written = json.loads((ROOT / "langgraph.json").read_text())
    assert json.loads(shown) == written | {"graphs": CONFIG["graphs"]}
