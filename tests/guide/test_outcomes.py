"""From a case to an installed rule or filter, by the command line, with both reasoners."""

import json
import re
import shlex
import sys
import textwrap
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sigma.types import SigmaString

from phasegate.errors import PhasegateError
from phasegate.evidence.authoring.fields import escaped
from tests.support.commands import phasegate
from tests.support.endpoint import ScriptedEndpoint
from tests.support.guide import EXAMPLES, Talk, agreeable, closed, command, git, hits
from tests.support.servers import Server

both = pytest.mark.parametrize("reasoner", ["rules", "model"])
ONWARD = "next\n" * 4 + "approve\n"


def guided(case, aim, reasoner, *options):
    if reasoner == "rules":
        return command("guide", case, *options, input=f"{aim}\n1\n{ONWARD}")
    with ScriptedEndpoint({"guide": agreeable(aim)}):
        return command("guide", case, "--model", "m", *options, input=f"next\n{ONWARD}")


def distinct(columns, events, logs):
    sql = f"SELECT DISTINCT {columns} FROM events WHERE id IN {list(events)} ORDER BY 1"
    return json.loads(command("query", sql, logs, "--json"))["rows"]


@pytest.fixture
def folder(request):
    if request.param.startswith("case-"):
        return request.getfixturevalue("corpus") / "cases" / request.param
    return EXAMPLES / request.param


@both
@pytest.mark.parametrize("folder", ["stolen-key", "case-0bdf2a"], indirect=True)
def test_an_attack_leads_to_a_rule_that_fires_on_it_and_not_on_background(folder, reasoner):
    report, before = closed(folder, "malicious"), hits(folder / "logs")
    assert "Installed" in guided("c", "catch", reasoner)
    after = hits(folder / "logs")
    fired = {event for _, event in after - before}
    cited = {event for finding in report.findings for event in finding.events}
    assert before < after and fired & cited
    assert len(distinct("host, actor, session", fired, folder / "logs")) == 1


@both
@pytest.mark.parametrize("folder", ["false-alarm", "case-c185de"], indirect=True)
def test_a_false_alarm_leads_to_a_filter_that_silences_it(folder, reasoner):
    report, before = closed(folder, "benign"), hits(folder / "logs")
    assert "Installed" in guided("c", "silence", reasoner)
    after = hits(folder / "logs")
    silenced = sorted({event for _, event in before - after})
    assert after < before and report.alerted[0] in set(silenced) - {event for _, event in after}
    assert len(distinct("command_line, parent", silenced, folder / "logs")) == 1


@both
def test_a_filter_silences_recurrences_and_no_imitation(false_alarm, reasoner):
    guided("routine", "silence", reasoner)
    left = {event for _, event in hits("routine/logs")}
    assert re.findall(r"WS\d", str(distinct("host", left, "routine/logs"))) == ["WS3", "WS4"]


@given(st.text("a\\*?", min_size=1))
def test_any_value_is_written_so_that_sigma_reads_it_literally(value):
    assert SigmaString(escaped(value)).s == [value]


def test_handoff_commits_to_a_new_branch_and_touches_nothing_else(attack):
    repo = Path("detections")
    git(".", "init", "-q", repo)
    (repo / "a.txt").write_text("committed")
    git(repo, "add", "."), git(repo, "commit", "-qm", "First")
    (repo / "b.txt").write_text("staged"), git(repo, "add", ".")
    (repo / "a.txt").write_text("edited")
    hook = repo / ".git/hooks/reference-transaction"
    hook.write_text("#!/bin/sh\ntouch hook-ran\n"), hook.chmod(0o755)

    def snapshot():
        kept = [repo / ".git/index", repo / ".git/HEAD", *repo.glob("[!.]*")]
        return {path: path.read_bytes() for path in kept}, git(repo, "rev-parse", "HEAD")

    before = snapshot()
    command("guide", "attack", "--repo", repo, input="catch\n1\nnext\nnext\nnext\nnav:handoff\n")
    assert snapshot() == before
    [branch] = git(repo, "branch", "--list", "phasegate/*").split()
    changed = git(repo, "diff", "--name-only", "HEAD", branch).split()
    assert [path.split("/")[0] for path in changed] == ["rules", "tests"]
    commit = git(repo, "show", branch)
    assert "Case attack (malicious)" in commit and "Background (pass)" in commit
    assert "203.0.113.9" in commit and "Tr0ub4dor99" not in commit


def test_handoff_takes_an_empty_repository_and_refuses_a_plain_folder(attack, monkeypatch):
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(Path.cwd()))
    Path("empty").mkdir()
    with pytest.raises(PhasegateError, match="not a git working tree"):
        command("guide", "attack", "--repo", "empty", input="")
    git("empty", "init", "-q")
    said = command("guide", "attack", "--repo", "empty", input="catch\n1\nnext\nnext\nnext\n")
    assert "Committed" in said and "stored conversation" not in said


def test_deploy_prints_a_query_from_each_installed_backend(false_alarm, monkeypatch):
    import sigma.backends

    Path("plugins/demo").mkdir(parents=True)
    Path("plugins/demo/__init__.py").write_text(
        "from sigma.backends.test import TextQueryTestBackend as _Base\n"
        "class DemoBackend(_Base): pass\n"
        "del _Base\n"
    )
    places = [*sigma.backends.__path__, str(Path("plugins").absolute())]
    monkeypatch.setattr(sigma.backends, "__path__", places)
    monkeypatch.delitem(sys.modules, "sigma.backends.demo", raising=False)
    query = guided("routine", "silence", "rules").partition("# demo\n")[2]
    assert "agent.exe" in query and "not" not in query.split("\n")[0].split()


def test_the_conversation_survives_a_restart_and_piped_input_from_windows(attack, home):
    first = phasegate("guide", "attack", input="\ufeff1\r\n\r\n1\r\n1\r\n")
    assert first.returncode == 0 and "[Generate]" in first.stdout, first.stderr
    second = phasegate("guide", "attack", input="1\n1\n1\napprove\n")
    assert "[Discover]" not in second.stdout and len(list(home.glob("rules/*.yml"))) == 1
    assert "[Discover]" in command("guide", "attack", "--new", input="")


def test_with_no_case_a_description_finds_its_example(attack):
    talk = Talk()
    assert "Which logs" in talk.say("catch")
    assert "nowhere" in talk.say("continue:logs: nowhere")
    assert "Which words" in talk.say("continue:logs: attack/logs")
    talk.say("downloads with certutil urlcache", "1", "next", "next")
    assert talk.work["goal"]["events"] == attack.alerted and not talk.failed


def test_a_served_guide_takes_a_description_to_an_installed_rule(attack, tmp_path):
    with Server(tmp_path) as server:
        thread = server.sdk.threads.create()["thread_id"]

        def say(text, **more):
            content = {"messages": [{"role": "user", "content": text}], **more}
            return server.sdk.runs.wait(thread, "guide", input=content)

        say("downloads with urlcache", logs=["attack/logs"], repository="elsewhere")
        for _ in range(4):
            say("1")
        assert "no repository is set" in say("1")["messages"][-1]["content"]
        assert say("complete:navigate:deploy")["phase"] == "deploy"
        say("approve")
    [rule] = json.loads(command("scan", "attack/logs", "--no-builtin", "--json"))["rules"]
    assert rule["events"] == attack.alerted


def test_a_case_whose_logs_are_gone_is_drafted_from_its_stored_events(attack):
    Path("attack/logs").rename("moved")
    assert "gone" in " ".join(guided("attack", "catch", "rules").split())
    [rule] = json.loads(command("scan", "moved", "--no-builtin", "--json"))["rules"]
    assert rule["events"] == attack.alerted


@both
def test_the_documented_steps_add_a_validate_phase_with_its_skill(attack, reasoner):
    page = (EXAMPLES.parent / "docs/guide.md").read_text()
    steps = page.split("### Adding a Validate phase")[1].split("\n## ")[0]
    for lead, language, body in re.findall(r"(.*?)   ```(\w+)\n(.*?)   ```", steps, re.DOTALL):
        text = textwrap.dedent(body)
        path = Path(named[-1]) if (named := re.findall(r"`([\w/]+\.\w+)`", lead)) else None
        if language == "diff":
            lines = text.splitlines(keepends=True)
            old, new = ("".join(each[1:] for each in lines if each[0] != sign) for sign in "+-")
            workflow = Path("guide.yaml").read_text()
            assert workflow.count(old) == 1
            Path("guide.yaml").write_text(workflow.replace(old, new))
        elif language != "sh":
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
        elif ">" in text:
            _, *arguments, _, target = shlex.split(text)
            Path(target).write_text(command(*arguments))
        else:
            arguments = shlex.split(text.replace("CASE", "attack"))[1:]
    with ScriptedEndpoint({"guide": agreeable("catch")}) as endpoint:
        options, opening = (["--model", "m"], "next") if reasoner == "model" else ([], "catch\n1")
        said = command(*arguments, *options, input=f"{opening}\nnext\n{ONWARD}")
    assert re.findall(r"\[(\w+)\]", said)[1:4] == ["Design", "Validate", "Generate"]
    assert "Installed" in said
    with_skill = {r.phase for r in endpoint.requests if "do not log the design's" in r.system}
    assert with_skill == ({"validate"} if reasoner == "model" else set())
