import json

import pytest

from phasegate.cases.case import Call
from phasegate.evaluation.scores import in_series
from tests.support.analyst import ATTACKER, analyst, break_in, conclusion, go
from tests.support.commands import document, phasegate
from tests.support.endpoint import Error


@pytest.fixture
def cases(tmp_path):
    """One break-in under three labels, so that the scores are known."""
    for name, verdict, facts in (
        ("a", "malicious", [{"value": ATTACKER}, {"value": "never-said"}]),
        ("b", "benign", ["DEPLOY"]),
        ("c", "malicious", ["deploy"]),
    ):
        folder = tmp_path / "cases" / name
        folder.mkdir(parents=True)
        break_in(folder / "logs")[0].rename(folder / "alert.json")
        (folder / "truth.json").write_text(json.dumps({"verdict": verdict, "key_facts": facts}))
    return tmp_path / "cases"


def test_each_kind_of_mistake_is_counted_apart(cases):
    (cases / "c" / "alert.json").write_text('"mallory opened vault7 at 2019-01-01T00:00:00Z"')
    scores = document("eval", cases)
    counted = [scores[key] for key in ("total", "right", "false_alarms", "abstentions")]
    assert counted == [3, 1, 1, 1]
    assert (scores["key_facts"], scores["cases"][0]["missed"]) == (0.5, ["never-said"])


def test_tokens_and_calls_in_series_are_measured(cases):
    script = {("director_decision", 1): [go("conclude"), go("conclude"), go("trace")]}
    with analyst(script | {"report": conclusion()}) as endpoint:
        scores = document("eval", cases, "--model", "any")
    assert (scores["one_round"]["in_series"], scores["further_round"]["in_series"]) == (5, 4)
    assert scores["traced"] == pytest.approx(1 / 3)
    read = sum(request.tokens for request in endpoint.requests)
    assert read < sum(case["tokens"] for case in scores["cases"]) < read * 1.2


def test_experts_working_side_by_side_count_once():
    made = [("director", 0), ("cloud", 0), ("cloud", 1), ("access", 0), ("critic", 0)]
    fixed = {"round": 1, "phase": "", "tier": "fast", "model": "", "request": {}}
    assert in_series([Call(role=role, turn=turn, **fixed) for role, turn in made]) == 4


def test_a_case_that_cannot_run_is_named_and_counts_against_the_score(cases):
    (cases / "a" / "logs" / "auth.log").unlink()
    done = phasegate("eval", cases, "--json")
    scores = json.loads(done.stdout)
    assert (done.returncode, scores["errors"], scores["right"], scores["total"]) == (1, 1, 1, 3)


def test_a_refused_key_stops_the_whole_run_at_once(cases):
    with analyst({"director": [Error(401)]}):
        done = phasegate("eval", cases, "--model", "any", "--json")
    assert (done.returncode, done.stdout) == (1, "")
    assert "OPENAI_API_KEY" in done.stderr


def test_a_missing_label_is_an_error(cases):
    (cases / "b" / "truth.json").unlink()
    assert "has no truth.json" in phasegate("eval", cases).stderr
