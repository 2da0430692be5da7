import json

import pytest

import phasegate
from benchmarks.scenarios.catalogue import SCENARIOS, write
from phasegate.cases.evidence import Brief, Coverage, Lead
from phasegate.reasoning.rules_weights import weigh
from tests.support.commands import document


def lead(words):
    """A lead from words such as "strong innocent loose T1003"."""
    strength, *rest = words.split()
    return Lead(
        id=words,
        lookup="detections",
        domain="endpoint",
        text=words,
        events=[],
        query="",
        direction="innocent" if "innocent" in rest else "suspicious",
        strength=strength,
        link="nearby" if "nearby" in rest else "chain",
        direct="loose" not in rest,
        techniques=[word for word in rest if word.startswith("T")],
        explains=["strong excused"] if "explaining" in rest else [],
    )


@pytest.mark.parametrize(
    ("leads", "verdict"),
    [
        ([], "inconclusive"),
        (["strong"], "malicious"),
        (["moderate"], "inconclusive"),
        (["moderate T1", "weak T2"], "malicious"),
        (["moderate T1", "moderate T1"], "inconclusive"),
        (["weak"] * 9, "inconclusive"),
        (["strong loose"] * 9, "inconclusive"),
        (["strong", "strong innocent"], "malicious"),
        (["strong excused", "strong innocent explaining"], "benign"),
        (["moderate", "strong innocent"], "inconclusive"),
        (["strong loose", "strong innocent"], "inconclusive"),
        (["strong nearby", "moderate innocent"], "benign"),
        (["weak", "moderate innocent"], "benign"),
        (["weak innocent"] * 9, "inconclusive"),
    ],
)
def test_leads_are_weighed(leads, verdict):
    brief = Brief(coverage=Coverage(covered=True, reason=""), leads=list(map(lead, leads)))
    assert weigh(brief).verdict == verdict


@pytest.mark.parametrize("name", SCENARIOS)
def test_each_scenario_gets_its_verdict_with_every_claim_grounded(name, tmp_path):
    case = write(name, tmp_path, seed=7)
    report = phasegate.investigate(case / "alert.json", [case / "logs"])
    assert report.verdict == json.loads((case / "truth.json").read_text())["verdict"]
    assert report.dropped == []
    assert report.actions
    assert (report.cause is not None) == (report.verdict == "benign")


def test_a_question_is_answered_by_following_what_it_names(tmp_path):
    case = write("stolen-key", tmp_path)
    first = phasegate.investigate(case / "alert.json", [case / "logs"])
    vague = document("ask", first.case, "Is this bad?", "--json")
    assert any("cannot read free text" in entry["text"] for entry in vague["journal"])
    named = document("ask", first.case, "What about 198.51.100.25?", "--json")
    assert any("trail of 198.51.100.25" in finding["claim"] for finding in named["findings"])


def test_the_summary_opens_with_the_reply_to_a_question(tmp_path):
    case = write("stolen-key", tmp_path)
    first = phasegate.investigate(case / "alert.json", [case / "logs"])
    assert "Examine and contain jenkins and build-01" in first.actions[-1]
    assert phasegate.ask(first.case, "Is this bad?").summary.startswith("Rules cannot read")
    reply = phasegate.ask(first.case, "What did ana do?").summary
    assert reply.startswith("On the trail of ana, ana ran")
