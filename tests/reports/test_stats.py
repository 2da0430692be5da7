import json

import pytest
from prometheus_client.parser import text_string_to_metric_families
from typer.testing import CliRunner

from phasegate.cases.case import Call, Case, Setup, Step
from phasegate.cases.record import Record
from phasegate.cli.main import app
from phasegate.reports.stats import stats
from phasegate.server.dashboard.metrics import exposition
from phasegate.settings import load_settings


def store(record, id, rounds, scores=(), decided_by="reasoner", overruled=None, **ending):
    """A case of `rounds` discovery rounds, each of 3 seconds and 1,000 tokens."""
    case = Case(id=id, title=id, reasoner="model", phase="conclude", **ending)
    record.create(case, Setup(alert={"title": id}, logs=[], workflow={}))
    findings = [{"claim": "a NUL \x00 in a log", "credibility": score} for score in scores]
    for round in range(1, rounds + 1):
        at = {"round": round, "phase": "discovery"}
        for node, part, seconds, update in (
            ("broadcast_expert", "cloud", 2, {}),
            ("broadcast_expert", "access", 1.5, {}),
            ("critic", "", 1, {"findings": findings}),
            ("director_decision", "", 0, {"transition": {"decided_by": decided_by}}),
        ):
            record.add_step(id, Step(node=node, part=part, seconds=seconds, update=update, **at))
        spent = {"input_tokens": 900, "output_tokens": 100, "cost": 0.25}
        record.add_call(
            id, Call(role="critic", turn=0, tier="fast", model="m", request={}, **at, **spent)
        )
    report = {"report": {"overruled": overruled}}
    record.add_step(id, Step(round=rounds, node="report", phase="conclude", update=report))


@pytest.fixture
def record():
    record = Record(load_settings())
    done = {"status": "finished", "confidence": 0.8}
    store(record, "a", 1, [0.95, 0.5], verdict="malicious", truth="malicious", **done)
    store(record, "b", 1, [0.2], verdict="benign", truth="malicious", **done)
    store(record, "c", 5, decided_by="gate", overruled="why", verdict="inconclusive", **done)
    store(record, "d", 2, status="stopped")
    for round, proposed in ((1, None), (2, "trace")):
        update = {"transition": {"decided_by": "operator", "proposed": proposed}}
        record.add_step("d", Step(round=round, node="approval", phase="discovery", update=update))
    return record


def test_a_phase_is_measured_over_finished_cases_with_parallel_experts_counted_once(record):
    discovery, conclude = stats(record).phases
    assert (discovery.phase, discovery.cases, conclude.phase) == ("discovery", 3, "conclude")
    assert {name: (s.median, s.most) for name, s in discovery.spreads.items()} == {
        "seconds": (3, 15),
        "rounds": (1, 5),
        "tokens": (1000, 5000),
    }


def test_phase_length_is_set_against_the_outcome(record):
    quality = stats(record).phases[0].quality
    assert [(q.rounds, q.cases, q.conclusive, q.judged, q.right) for q in quality] == [
        ("1", 2, 2, 2, 1),
        ("4+", 1, 0, 0, 0),
    ]


def test_overrulings_scores_and_mistakes_are_counted(record):
    figures = json.loads(CliRunner().invoke(app, ["stats", "--json"]).stdout)
    assert figures["transitions"] == {"reasoner": 4, "gate": 5, "operator": 1}
    assert figures["verdicts_overruled"] == 1
    assert list(figures["bands"].values()) == [1, 0, 1, 0, 1]
    assert figures["judged"] == {"right": 1, "abstained": 0, "false alarm": 0, "missed attack": 1}
    assert "missed attack 1" in CliRunner().invoke(app, ["stats"]).stdout


def test_prometheus_reads_the_same_figures(record):
    families = text_string_to_metric_families(exposition(stats(record)).decode())
    values = {(s.name, *s.labels.values()): s.value for f in families for s in f.samples}
    assert values["phasegate_cases", "finished"] == 3
    assert values["phasegate_model_cost_dollars",] == 2.25
    assert values["phasegate_phase_rounds_bucket", "4.0", "discovery"] == 2
    assert values["phasegate_phase_rounds_bucket", "+Inf", "discovery"] == 3


def test_with_no_cases_stats_says_how_to_start():
    assert "phasegate investigate" in CliRunner().invoke(app, ["stats"]).stdout
