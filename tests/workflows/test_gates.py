# ruff: noqa: E501
import pytest
from hypothesis import given
from hypothesis import strategies as st

from phasegate.cases.evidence import Lead
from phasegate.cases.work import Finding, Usage
from phasegate.workflows.budget import allowance
from phasegate.workflows.gates import Standing, rule_on
from phasegate.workflows.load import load_workflow
from phasegate.workflows.schema import Budget
from phasegate.workflows.verdicts import Grounds, bar


def standing(phase, budget=None, min_rounds=1, **facts):
    workflow = load_workflow().model_copy(update={"budget": Budget(**budget or {})})
    current = workflow.phase(phase)
    envelope = current.envelope.model_copy(update={"min_rounds": min_rounds})
    current = current.model_copy(update={"envelope": envelope})
    counts = {"round": 1, "rounds_used": 1, "rounds_in_phase": 1}
    return Standing(workflow, current, **counts | facts)


@pytest.mark.parametrize(
    ("phase", "proposed", "facts", "to", "says"),
    [
        ("discovery", "trace", {}, "trace", None),
        ("discovery", "conclude", {}, "conclude", None),
        ("discovery", "discovery", {}, "discovery", None),
        ("trace", "discovery", {}, "discovery", None),
        ("discovery", "celebrate", {}, "trace", "declares no move"),
        ("discovery", "discovery", {"rounds_in_phase": 2}, "trace", "has had its 2 rounds"),
        ("trace", "conclude", {"min_rounds": 2}, "trace", "at least 2"),
        ("discovery", "conclude", {"unanswered": ("cloud",)}, "discovery", "cloud"),
        ("discovery", "trace", {"unanswered": ("cloud",), "rounds_in_phase": 2}, "trace", None),
        ("discovery", "conclude", {"overlooked": True}, "trace", "overlooked"),
        ("trace", "conclude", {"overlooked": True}, "trace", "overlooked"),
        ("trace", "trace", {"fruitless": 2}, "conclude", "no new evidence"),
        ("trace", "discovery", {"fruitless": 2}, "conclude", "no new evidence"),
        ("trace", "conclude", {"fruitless": 2, "overlooked": True}, "conclude", None),
        ("trace", "trace", {"rounds_used": 6}, "conclude", "round budget"),
        ("trace", "trace", {"needed": Usage(input_tokens=150_001)}, "conclude", "token budget"),
        ("trace", "trace", {"budget": {"cost": 1}, "spent": Usage(cost=1.5)}, "conclude", "cost"),
        ("trace", "trace", {"budget": {"seconds": 9}, "spent": Usage(seconds=10)}, "conclude", "time"),
    ],
)  # fmt: skip
def test_a_proposal_stands_unless_a_gate_says_why_not(phase, proposed, facts, to, says):
    transition = rule_on(standing(phase, **facts), proposed, "Mine.")
    assert transition.to == to
    assert transition.decided_by == ("gate" if says else "reasoner")
    assert (says or "Mine.") in transition.rationale


ROUND = st.tuples(
    st.sampled_from(["discovery", "trace", "conclude", "elsewhere"]),
    st.booleans(),
    st.booleans(),
    st.integers(0, 3),
)


@given(st.lists(ROUND, min_size=9, max_size=9), st.integers(1, 9))
def test_any_run_of_proposals_concludes_within_the_budget_by_declared_moves(rounds, most):
    phase, in_phase = "discovery", 0
    for number, (proposed, failed, overlooked, fruitless) in enumerate(rounds[:most], 1):
        case = standing(
            phase,
            {"rounds": most},
            rounds_used=number,
            rounds_in_phase=in_phase + 1,
            unanswered=("cloud",) * failed,
            overlooked=overlooked,
            fruitless=fruitless,
        )
        to = rule_on(case, proposed, "").to
        assert to in case.allowed
        phase, in_phase = to, in_phase + 1 if to == phase else 0
        if phase == "conclude":
            break
    assert phase == "conclude"


@given(st.integers(1, 10**6), st.integers(0, 2 * 10**6), st.integers(1, 9))
def test_experts_together_are_never_allowed_more_than_is_left(limit, spent, experts):
    each = allowance(Budget(tokens=limit), Usage(input_tokens=spent), experts).tokens
    assert 0 <= each * experts <= max(0, limit - spent)


def finding(direction, events=("e1",), credibility=0.8, **more):
    facts = {"id": "f1", "claim": "", "expert": "cloud", "round": 1, "queries": []}
    return Finding(direction=direction, events=events, credibility=credibility, **facts | more)


def lead(id, direction="suspicious", strength="strong", link="chain", events=("e9",), **more):
    facts = {"lookup": "", "domain": "cloud", "text": "", "query": "q", "events": events}
    return Lead(id=id, direction=direction, strength=strength, link=link, **facts, **more)


INNOCENT = [finding("innocent")]
EXCUSE = lead("excuse", "innocent", events=["e1"], explains=["bad"])


@pytest.mark.parametrize(
    ("verdict", "grounds", "refused"),
    [
        ("malicious", {"findings": [finding("suspicious")]}, None),
        ("malicious", {"findings": [finding("suspicious")], "uncovered": "No."}, "not cover"),
        ("malicious", {"findings": [finding("suspicious", credibility=0.4)]}, "restating"),
        ("malicious", {"findings": [finding("suspicious", nearby=True)]}, "restating"),
        ("malicious", {"findings": [finding("suspicious")], "idle": {"f1"}}, "restating"),
        ("benign", {"findings": INNOCENT}, None),
        ("benign", {"findings": INNOCENT, "guessed": "A guess."}, "some other event"),
        ("malicious", {"findings": [finding("suspicious")], "guessed": "A guess."}, None),
        ("benign", {}, "finding nothing"),
        ("benign", {"findings": [finding("innocent", events=[])]}, "finding nothing"),
        ("benign", {"findings": INNOCENT, "uncovered": "No."}, "not cover"),
        ("benign", {"findings": INNOCENT, "failed": ("cloud",)}, "no answer"),
        ("benign", {"findings": INNOCENT, "steering": {"e2"}}, "addresses the analyst"),
        ("benign", {"findings": INNOCENT, "leads": [lead("bad")]}, "explanation"),
        ("benign", {"findings": [finding("innocent", ["e9"])], "leads": [lead("bad")]}, "explanation"),
        ("benign", {"findings": INNOCENT, "leads": [lead("bad"), EXCUSE]}, None),
        ("benign", {"findings": [finding("innocent", ["e5"])], "leads": [lead("bad"), EXCUSE]}, "explanation"),
        ("benign", {"findings": INNOCENT, "leads": [lead("bad", addresses_analyst=True), EXCUSE]}, "explanation"),
        ("benign", {"findings": INNOCENT, "leads": [lead("bad", link="nearby")]}, None),
        ("benign", {"findings": INNOCENT, "leads": [lead("bad", strength="moderate")]}, None),
        ("benign", {"findings": INNOCENT, "leads": [lead(id, strength="moderate") for id in "ab"]}, "explanation"),
        ("benign", {"findings": INNOCENT, "leads": [lead(id, strength="moderate", techniques=["T1"]) for id in "ab"]}, None),
        ("inconclusive", {"uncovered": "No."}, None),
    ],
)  # fmt: skip
def test_a_verdict_stands_only_on_its_grounds(verdict, grounds, refused):
    why = bar(Grounds(**{"uncovered": None, "findings": [], "leads": []} | grounds), verdict)
    assert refused in why.reason if refused else why is None
