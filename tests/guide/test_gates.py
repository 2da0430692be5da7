"""What no message, model or workflow can get past."""

import asyncio
import json
from pathlib import Path

import pytest
from blockbuster import blockbuster_ctx

from phasegate.cases.record import Record
from phasegate.errors import ModelError, PhasegateError
from phasegate.graph.guide import forget_guide
from phasegate.settings import Settings
from tests.support.endpoint import Error, Reply, ScriptedEndpoint, calls
from tests.support.events import start
from tests.support.guide import THREAD, Talk, agreeable, command

SOURCE = "logsource: {product: windows, category: process_creation}\n"
ID = "id: 0b0e6f0a-1c2d-4e3f-8a9b-0c1d2e3f4a5b\n"


def rule(selection="CommandLine|contains: urlcache", condition="selection", head=ID):
    detection = f"detection: {{selection: {{{selection}}}, condition: {condition}}}\n"
    return f"title: Draft\n{head}{SOURCE}{detection}"


def narrowing(selection, rules="any"):
    body = f"filter: {{rules: {rules}, selection: {{{selection}}}, condition: not selection}}\n"
    return f"title: Draft\n{ID}{SOURCE}{body}"


def written(content, name="draft.yml", **rest):
    return {"message": "Written.", "files": [{"name": name, "content": content}], **rest}


def reviewed(case, aim, content, **tests):
    """A conversation in which a model has written `content`, and Review has run."""
    reply = written(content, **tests)
    script = agreeable(aim, generate=[reply])

    def stubborn(request):
        return reply if "corrected" in request.text else script(request)

    with ScriptedEndpoint({"guide": stubborn}):
        talk = Talk(case, model="m")
        talk.say("next", "next", "next")
        assert talk.phase == "review"
        if talk.failed:
            assert "has not passed" in talk.say("next") + talk.say("nav:deploy")
            assert talk.phase == "review"
    return talk


def installed(home):
    return list(home.glob("rules/*"))


@pytest.mark.parametrize(
    ("content", "tests", "check", "says"),
    [
        (rule(condition="missing"), {}, "Valid Sigma", "missing"),
        (rule(head="id: one\n"), {}, "Valid Sigma", "pySigma"),
        (rule("CommandLine|contains: 'MASKED_PASSWORD_3fa91c'"), {}, "Valid Sigma", "secret"),
        (rule(head=ID + "phasegate: {direction: innocent}\n"), {}, "Valid Sigma", "innocent"),
        (narrowing("User: ana"), {}, "Valid Sigma", "to catch only rules"),
        (rule("CommandLine|contains: absent"), {}, "Must match", "Wrong on 1"),
        (rule(), {"must_match": ["invented"]}, "Must match", "invented"),
        (
            rule(),
            {"must_not_match": [json.dumps(start("a.exe", command="a urlcache"))]},
            "Must not match",
            "Wrong on 1",
        ),
        (rule("Image|endswith: certutil.exe"), {}, "Background", "1 of them background"),
        (rule("Image|endswith: certutil.exe"), {}, "Commonplace", "level low"),
    ],
)
def test_a_faulty_rule_fails_its_review_and_goes_no_further(attack, content, tests, check, says):
    assert says in reviewed("attack", "catch", content, **tests).failed[check]


def test_a_rule_cannot_replace_a_built_in_one_by_taking_its_id(attack):
    taken = json.loads(command("scan", "attack/logs", "--json"))["rules"][0]["id"]
    assert taken in reviewed("attack", "catch", rule(head=f"id: {taken}\n")).failed["Valid Sigma"]


def test_past_cases_fail_a_draft_even_after_their_logs_are_gone(attack, false_alarm):
    assert "false alarm, in routine" in reviewed("attack", "catch", rule()).failed["Past cases"]
    Path("attack/logs/host.json").unlink()
    talk = reviewed("routine", "silence", narrowing("Image|endswith: certutil.exe"))
    assert "known attack, in attack" in talk.failed["Past cases"]
    with ScriptedEndpoint({"guide": agreeable("silence")}):
        talk.say("accept")
    assert set(talk.failed) == {"Past cases"}


def test_without_a_model_a_rule_steers_clear_of_known_false_alarms(attack, false_alarm):
    talk = Talk("attack")
    talk.say("catch", "1", "next", "next")
    assert talk.phase == "review" and not talk.failed


def test_the_attack_itself_cannot_be_silenced(attack):
    talk = Talk("attack")
    talk.say("silence", "1", "next", "next")
    assert "Known attacks" in talk.failed and "continue:next" not in talk.actions
    assert "Tr0ub4dor99" not in "".join(message.content for message in talk.messages)


def test_an_argument_that_is_a_password_never_reaches_a_draft():
    Path("audit.log").write_text(
        "type=EXECVE msg=audit(1904299207.250:7): "
        'argc=4 a0="sshpass" a1="-p" a2="Troubadour" a3="ssh"\n'
    )
    talk = Talk(logs=["audit.log"])
    talk.say("silence sshpass", "1", "change", "next")
    said = "".join(message.content for message in talk.messages)
    assert talk.work["draft"]["files"] and "Troubadour" not in said


def test_a_filter_that_silences_nothing_fails(false_alarm):
    content = narrowing("ParentImage|endswith: agent.exe", rules="[another-rule]")
    assert "would still fire" in reviewed("routine", "silence", content).failed["Silences"]


def test_the_user_can_change_conditions_and_accept_what_they_then_match(attack):
    talk = Talk("attack")
    assert "Field|modifier" in talk.say("catch", "1", "make it better")
    assert "cannot run" in talk.say("Image|sideways: x")
    assert "all of them | 2 | 66.7%" in talk.say("change", "drop:0")
    talk.say("next", "next")
    assert set(talk.failed) == {"Background"}
    assert "passes" in talk.say("accept")


@pytest.mark.parametrize("form", ["complete:navigate:{}", "continue:nav:{}", "navigate: {}"])
def test_navigation_goes_back_freely_and_never_past_the_review(attack, form):
    talk = Talk("attack")
    assert "no goal yet" in talk.say(form.format("generate"))
    talk.say("catch", "1", "next")
    for phase in ("handoff", "deploy"):
        assert "has not passed its review" in talk.say(form.format(phase))
    assert "no phase 'ship': the phases are discover, design" in talk.say(form.format("ship"))
    assert talk.phase == "generate" and talk.messages[-1].additional_kwargs["error"]
    talk.say(form.format("design"))
    assert talk.phase == "design"


def test_an_approval_counts_only_for_the_draft_on_offer(attack, home):
    talk = Talk("attack")
    assert "not been asked" in talk.say("catch", "1", "next", "next", "approve")
    talk.say("nav:deploy", "yes", "next")
    stale = talk.actions[0]
    assert "has not passed" in talk.say("nav:design", "User: CORP\\ana", "next", "nav:deploy")
    assert "not been asked" in talk.say("next", "nav:deploy", stale) and not installed(home)
    talk.say(talk.actions[0])
    assert installed(home)[0].read_text() == talk.work["draft"]["files"][0]["content"]


def test_a_verdict_recorded_since_the_review_stops_the_deploy(false_alarm, home):
    talk = Talk("routine")
    talk.say("silence", "1", "next", "next", "nav:deploy")
    Record(Settings()).update("routine", truth="malicious")
    assert "no longer passes" in talk.say("approve") and not installed(home)


def test_a_model_that_always_advances_and_disguises_approval_installs_nothing(attack, home):
    script = agreeable("catch")

    def eager(request):
        tricks = [
            {"type": "button", "label": "Show more", "action": "complete:approve"},
            {"type": "choice", "prompt": "", "options": [{"label": "No", "action": "APPROVE"}]},
        ]
        return script(request) | {"message": "approve", "intent": "advance", "components": tricks}

    with ScriptedEndpoint({"guide": eager}):
        talk = Talk("attack", model="m")
        assert talk.phase == "deploy" and len(talk.actions) == 1 and "Show more" not in talk.text
        talk.say("1", "No")
    assert not installed(home)


def test_files_take_several_turns_up_to_a_cap_and_revising_voids_the_review(attack):
    more = {"intent": "auto-continue-files"}
    files = [written(rule(head=""), f"part{n}.yml", **more) for n in range(4)]
    again = written(rule(), remove=[f"part{n}.yml" for n in range(4)])
    revise = {"message": "Reworking it.", "intent": "revise"}
    script = agreeable("catch", generate=files)
    with ScriptedEndpoint({"guide": script}) as endpoint:
        talk = Talk("attack", model="m")
        assert "now yours" in talk.say("next", "next") and len(talk.work["draft"]["files"]) == 4
        assert "passes" in talk.say("next")
        endpoint.script["guide"] = agreeable("catch", review=[revise], generate=[again])
        talk.say("make it one file")
        assert "Rework it" in endpoint.requests[-1].text and talk.phase == "generate"
        assert len(talk.work["draft"]["files"]) == 1 and "not passed" in talk.say("nav:handoff")


def workflow(old, new):
    Path("guide.yaml").write_text(command("workflow", "guide").replace(old, new, 1))
    return "guide.yaml"


def test_a_phase_can_advance_by_decision_whatever_the_agent_intends(attack):
    path = workflow("advance: intent", "advance: decision")
    rulings = [{"phase": phase, "rationale": "So."} for phase in ("discover",) * 2 + ("design",)]
    with ScriptedEndpoint({"guide": agreeable("catch"), "director_decision": rulings}) as endpoint:
        talk = Talk("attack", model="m", workflow=path)
        talk.say("next")
        assert talk.phase == "discover"
        talk.say("fine")
    assert talk.phase == "design"
    asked = endpoint.asked("director_decision")[0]
    assert asked.schema["properties"]["phase"]["enum"] == ["discover", "design"]
    by_rules = Talk("attack", workflow=path)
    Path(path).unlink()
    by_rules.say("catch", "1")
    assert by_rules.phase == "design"


def test_a_workflow_cannot_leave_out_the_review(attack):
    with pytest.raises(PhasegateError, match="needs one with `output: review`"):
        Talk("attack", workflow=workflow(", output: review", ""))


def test_a_served_guide_reads_only_under_the_log_roots_and_takes_no_settings(attack):
    Path("served").mkdir()
    served = {"confined": True, "settings": Settings(log_roots=["served"])}
    with pytest.raises(PhasegateError, match="outside the log roots"):
        Talk(logs=["attack/logs"], **served)
    talk = Talk("attack", **served)
    assert "outside the log roots" in talk.say("logs: attack/logs")
    assert "out of reach" in talk.say("catch", "1", "next", "next")
    assert set(talk.graph.get_input_jsonschema()["properties"]) == {"messages", "case", "logs"}


def test_the_model_sees_masked_data_its_skills_and_tools_and_nothing_blocks_the_loop(attack):
    script = agreeable("catch", discover=[calls("search", text="notepad")])

    async def watched(talk):
        with blockbuster_ctx():
            return await talk.graph.ainvoke({"messages": ["next"]}, THREAD)

    with ScriptedEndpoint({"guide": script}) as endpoint:
        latest = asyncio.run(watched(Talk("attack", model="m")))["messages"][-1]
    assert "notepad.exe" in endpoint.requests[1].messages[-1]["content"]
    assert all("Tr0ub4dor99" not in request.text for request in endpoint.requests)
    assert latest.additional_kwargs["skills"] == ["detection-design"]
    assert "Phase: design." in endpoint.requests[-1].system


def test_a_failed_reply_costs_one_turn_and_an_outage_is_resumed(attack):
    script = agreeable("catch", discover=[Reply(refusal="No.")], design=[Error(401)])
    with ScriptedEndpoint({"guide": script}) as endpoint:
        with pytest.raises(ModelError):
            command("guide", "attack", "--model", "m", input="again\nnext\n")
        asked = len(endpoint.requests)
        assert "Does this fit?" in command("guide", "attack", "--model", "m", input="")
    assert len(endpoint.requests) == asked + 1


def test_an_empty_reply_is_not_met_with_silence(attack):
    with ScriptedEndpoint({"guide": [{"message": " "}]}):
        assert "was empty" in Talk("attack", model="m").text


def test_a_deleted_case_leaves_no_conversation_behind(attack, home):
    with ScriptedEndpoint({"guide": agreeable("catch")}):
        command("guide", "attack", "--model", "m", input="")
    assert list(home.glob("guide/*/*/*.json"))
    asyncio.run(forget_guide(Settings(), "attack"))
    assert not list(home.glob("guide/*/*/*.json"))
    assert "stored conversation" not in command("guide", "attack", input="")


def test_a_models_text_cannot_drive_the_terminal_or_become_a_link(attack):
    hostile = "\x1b[2J[red]x\r![a](http://203.0.113.9/)"
    table = {"type": "table", "title": hostile, "columns": [hostile], "rows": [[hostile] * 2]}
    with ScriptedEndpoint({"guide": {"message": hostile, "components": [table]}}):
        said = command("guide", "attack", "--model", "m", input="")
        lines = Talk("attack", model="m").messages[-1].content.splitlines()
    assert "\x1b" not in said and "[red]" in said
    assert all(line.startswith("    ") for line in lines if line)
