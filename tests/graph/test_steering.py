import asyncio
import json

import pytest
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

import phasegate
from phasegate import Paused, PhasegateError, ask, fork, investigate, resume
from phasegate.graph import steering
from phasegate.workflows.load import workflow_path
from tests.support.analyst import analyst, conclusion, finding, traced


def test_a_paused_case_waits_at_each_transition_and_repeats_no_call(incident):
    with traced() as endpoint:
        first = investigate(*incident, model="any", pause=True)
        second = resume(first.case)
        report = resume(first.case)
    assert [paused.transition.to for paused in (first, second)] == ["trace", "conclude"]
    assert [move.decided_by for move in report.transitions] == ["operator", "operator"]
    assert len(endpoint.requests) == 9


def test_the_operator_can_redirect_with_a_note(incident, record):
    with analyst() as endpoint:
        case = investigate(*incident, model="any", pause=True).case
        assert (record.case(case).status, record.case(case).phase) == ("paused", "discovery")
        with pytest.raises(PhasegateError, match="no phase 'tarce'"):
            resume(case, phase="tarce")
        assert isinstance(resume(case, phase="trace", note="Look at sysmaint."), Paused)
        move = resume(case).transitions[0]
    assert (move.to, move.proposed, move.decided_by) == ("trace", "conclude", "operator")
    assert "The operator says: Look at sysmaint." in endpoint.asked("director", 2)[0].text


def test_the_graph_interrupts_and_asks_again_after_a_bad_answer(incident):
    graph = phasegate.build_graph(checkpointer=InMemorySaver())
    given = {"alert": json.loads(incident[0].read_text()), "logs": [str(incident[1])]}

    def run(input):
        thread = {"configurable": {"thread_id": "one"}}
        return asyncio.run(graph.ainvoke(input, thread, context={"pause": True}))

    assert run(given)["__interrupt__"][0].value["transition"]["from"] == "discovery"
    assert "no phase" in run(Command(resume={"phase": "x"}))["__interrupt__"][0].value["error"]
    report = run(Command(resume={"phase": "conclude", "note": "Enough."}))["report"]
    assert report["transitions"][0]["decided_by"] == "operator"
    assert report["journal"][-1]["text"] == "Enough."


def test_a_second_alert_on_a_thread_is_a_new_case_with_nothing_left_over(incident):
    graph = phasegate.build_graph(checkpointer=InMemorySaver())
    thread = {"configurable": {"thread_id": "one"}}
    first, second = (
        asyncio.run(graph.ainvoke({"alert": alert, "logs": [str(incident[1])]}, thread))["report"]
        for alert in (incident[0].read_text(), "mallory opened vault7 at 2019-01-01T00:00:00Z")
    )
    assert first["case"] != second["case"]
    assert (second["verdict"], second["transitions"][0]["round"]) == ("inconclusive", 1)
    assert ATTACK not in str(graph.get_state(thread).values["findings"])


ATTACK = "203.0.113.50"


def test_a_case_keeps_its_workflow_when_the_file_changes(incident, tmp_path):
    file = tmp_path / "mine.yaml"
    file.write_text(workflow_path("investigation").read_text().replace("conclude", "wrap-up"))
    case = investigate(*incident, workflow=file, pause=True).case
    file.write_text("nonsense")
    assert resume(case, phase="wrap-up").transitions[-1].to == "wrap-up"


def test_a_note_left_while_the_case_runs_reaches_the_director(incident, record):
    def note_then_answer(request):
        steering.note(record, "noted", "web1 is a bastion.")
        return finding(request)

    with traced({("access", 1): note_then_answer}) as endpoint:
        report = investigate(*incident, model="any", case="noted")
    assert "web1 is a bastion." in endpoint.asked("director", 2)[0].text
    assert [entry.author for entry in report.journal].count("operator") == 1


def test_a_question_continues_a_finished_case_with_a_fresh_budget(incident, record):
    workflow = phasegate.load_workflow().model_copy(update={"budget": phasegate.Budget(rounds=1)})
    with analyst({("report", 2): conclusion(summary="Yes, an account was made.")}) as endpoint:
        before = investigate(*incident, model="any", workflow=workflow)
        after = ask(before.case, "Was an account made?")
    assert "Was an account made?" in endpoint.asked("access", 2)[0].text
    assert after.summary == "Yes, an account was made."
    assert after.findings[1:] == before.findings and after.findings[0].round == 2
    assert [(move.to, move.decided_by) for move in after.transitions][1] == ("trace", "operator")
    assert record.report(before.case) == after


def test_a_fork_reruns_from_a_round_and_leaves_the_original_whole(incident, record):
    with traced():
        original = investigate(*incident, model="first")
    steps = record.steps(original.case)
    with analyst() as endpoint:
        forked = fork(original.case, 2, model="second", note="Try the other angle.")
    assert {(request.round, request.model) for request in endpoint.requests} == {(2, "second")}
    assert "Try the other angle." in endpoint.asked("director")[0].text
    assert forked.transitions[0] == original.transitions[0]
    assert record.case(forked.case).parent == original.case
    assert (record.steps(original.case), record.report(original.case)) == (steps, original)


def test_a_rules_case_can_be_forked_to_a_model_from_its_first_round(incident):
    original = investigate(*incident)
    with analyst():
        assert fork(original.case, 1, model="any").reasoner == "model"
    with pytest.raises(PhasegateError, match="has rounds 1 to"):
        fork(original.case, 9)
