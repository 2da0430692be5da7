import asyncio
import json

import pytest
from langchain_core.tools import tool
from langchain_openai import ChatOpenAI

import phasegate
from phasegate import Answer, Envelope, Expert, Phase, PhasegateError, Workflow, investigate
from phasegate.workflows.load import load_workflow
from tests.support.analyst import (
    TIERS,
    analyst,
    claim,
    finding,
    go,
    review,
    shown_events,
    traced,
)
from tests.support.endpoint import Error, calls


def moves(report):
    return [(move.source, move.to, move.decided_by) for move in report.transitions]


def test_model_cap_tools_and_schema_change_with_the_phase(incident):
    with traced() as endpoint:
        report = investigate(*incident, models=TIERS)
    wide, narrow = endpoint.asked("access")
    (final,) = endpoint.asked("report")
    assert [r.model for r in (wide, narrow, final)] == ["quick", "middling", "deep"]
    assert wide.max_tokens < narrow.max_tokens < final.max_tokens
    assert "sql" in narrow.tools and "sql" not in wide.tools and not final.tools
    fields = [set(request.schema["properties"]) for request in (wide, narrow, final)]
    assert "worth_tracing" in fields[0] - fields[1] and "unresolved" in fields[1] - fields[0]
    assert "verdict" in fields[2]
    assert moves(report) == [("discovery", "trace", "reasoner"), ("trace", "conclude", "reasoner")]
    assert report.usage.calls == len(endpoint.requests) == 9


def test_the_decision_is_its_own_call_limited_to_the_allowed_phases(incident):
    stay = {("director_decision", 1): go("discovery")}
    with analyst(stay) as endpoint:
        investigate(*incident, models=TIERS)
    first, second = (r.schema["properties"]["phase"] for r in endpoint.asked("director_decision"))
    assert first["enum"] == ["discovery", "trace", "conclude"]
    assert second["enum"] == ["trace", "conclude"]


def test_an_expert_with_no_data_says_so_without_a_call(incident, record):
    with analyst() as endpoint:
        report = investigate(*incident, model="any")
    steps = record.steps(report.case, node="broadcast_expert")
    said = {step.part: step.update["answers"][step.part]["status"] for step in steps}
    assert said.pop("access") == "answered"
    assert set(said.values()) == {"no_data"} and len(said) == 5
    assert not any(endpoint.asked(expert) for expert in said)


def test_a_key_in_the_environment_alone_sends_nothing(incident):
    with analyst() as endpoint:
        report = investigate(*incident)
    assert (report.reasoner, report.verdict, endpoint.requests) == ("rules", "malicious", [])


def test_each_transition_is_streamed_as_a_step(incident):
    events = []
    with traced():
        report = investigate(*incident, model="any", on_event=events.append)
    streamed = [e["update"]["transition"] for e in events if "transition" in e.get("update", ())]
    assert streamed == report.model_dump(mode="json")["transitions"]
    assert streamed[0]["rationale"] == "On to trace."


def test_a_failed_expert_is_asked_again_and_then_becomes_a_gap(incident, monkeypatch):
    monkeypatch.setenv("PHASEGATE_ENDPOINT__RETRIES", "0")
    with analyst({"access": Error(500)}):
        report = investigate(*incident, model="any")
    assert moves(report)[0] == ("discovery", "discovery", "gate")
    assert report.verdict == "inconclusive"
    assert any("access Expert failed" in gap.text for gap in report.gaps)


def test_what_the_critic_raises_is_followed_up_and_reported(incident):
    raised = {"type": "overlooked", "text": "Nobody looked at sysmaint.", "cites": []}
    with analyst({("critic", 1): lambda r: review(r, objections=[raised])}) as endpoint:
        report = investigate(*incident, model="any")
    assert moves(report)[0] == ("discovery", "trace", "gate")
    assert raised["text"] in endpoint.asked("director", 2)[0].text
    assert [objection.text for objection in report.objections] == [raised["text"]]


def test_the_critic_can_open_a_query_an_event_and_an_experts_tools(incident):
    search = calls("search", text="sysmaint")
    steps = [
        calls("open", id="access"),
        lambda r: calls("open", id=r.messages[-1]["content"].split("run: ")[1][:9]),
        review,
    ]
    with analyst({"access": [search, finding], "critic": steps}) as endpoint:
        investigate(*incident, model="any")
    _, tools, query = (request.messages[-1]["content"] for request in endpoint.asked("critic"))
    assert "search, open_event" in tools
    assert "SELECT" in query and "useradd" in query


def test_only_credible_findings_reach_the_timeline(incident):
    with analyst({"critic": lambda request: review(request, score=0.49)}):
        report = investigate(*incident, model="any")
    assert (report.findings, report.timeline, len(report.doubted)) == ([], [], 1)
    assert report.verdict == "inconclusive" and "malicious" in report.overruled


def test_a_chat_model_object_can_be_passed(incident):
    with analyst() as endpoint:
        report = investigate(*incident, model=ChatOpenAI(model="mine", base_url=endpoint.url))
    assert report.verdict == "malicious"
    assert {request.model for request in endpoint.requests} == {"mine"}


def test_the_plain_call_works_under_a_running_loop(incident):
    async def cell():
        return investigate(*incident)

    assert "Unusual SSH login" in asyncio.run(cell())._repr_html_()


def test_the_graph_runs_alone_and_draws_itself(incident):
    graph = phasegate.build_graph()
    given = {"alert": json.loads(incident[0].read_text()), "logs": [str(incident[1])]}
    assert asyncio.run(graph.ainvoke(given))["report"]["verdict"] == "malicious"
    assert "critic --> director_decision" in graph.get_graph().draw_mermaid()


class Owned(Answer):
    owner: str


@tool
def inventory(host: str) -> str:
    """Who owns a host."""
    return f"{host} belongs to the payments team, password=Hunter2Hunter2"


def own_workflow():
    envelope = Envelope(output="owned", max_rounds=1)
    return Workflow(
        name="assets",
        phases=[
            Phase(id="look", label="Look", description="Look.", next="end", advance="intent",
                  envelope=envelope),
            Phase(id="end", label="End", description="Report."),
        ],
        experts=[Expert(id="assets", description="the inventory", tools=["inventory"])],
        tools={"inventory": inventory},
        outputs={"owned": Owned},
    )  # fmt: skip


def test_a_workflow_built_in_python_uses_its_own_expert_tool_and_schema(incident):
    def answer(request):
        cited = shown_events(request)[-1:]
        return {"findings": [claim("web1 belongs to payments.", cited)], "owner": "payments"}

    with analyst({"assets": [calls("inventory", host="web1"), answer]}) as endpoint:
        report = investigate(*incident, model="any", workflow=own_workflow())
    assert not endpoint.asked("director_decision")
    assert moves(report) == [("look", "end", "reasoner")]
    assert "payments team" in report.events[report.findings[0].events[0]].raw
    assert "assets, owner: payments" in endpoint.asked("report")[0].text
    assert not any("Hunter2" in request.text for request in endpoint.requests)


def test_the_rules_reasoner_refuses_a_schema_that_it_cannot_fill(incident):
    with pytest.raises(PhasegateError, match="cannot fill the output schema 'owned'"):
        investigate(*incident, workflow=own_workflow())


def test_a_workflow_can_do_without_the_critic(incident):
    workflow = load_workflow().model_copy(update={"critic": False})
    with analyst() as endpoint:
        report = investigate(*incident, model="any", workflow=workflow)
    assert not endpoint.asked("critic")
    assert (report.verdict, report.findings[0].credibility) == ("malicious", 0.5)
