import asyncio
import json
import sqlite3

import pytest

import phasegate
from phasegate import Budget, PhasegateError, investigate, load_workflow
from phasegate.workflows.load import workflow_path
from tests.support.analyst import analyst, claim, go, review, shown_events
from tests.support.endpoint import HANG, calls


def crowded(**budget):
    """Six Experts that all hold data, so that they spend side by side."""
    workflow = load_workflow()
    experts = [expert.model_copy(update={"domains": ["access"]}) for expert in workflow.experts]
    return workflow.model_copy(update={"experts": experts, "budget": Budget(**budget)})


def spendthrift(request):
    if request.tools in ([], ["submit"]) or isinstance(request.body.get("tool_choice"), dict):
        return {"findings": [claim("An attack.", shown_events(request)[:3])]}
    return calls("search", text="deploy", offset=len(request.messages))


GREEDY = {"*": spendthrift, "director_decision": lambda r: go(r.schema["properties"]["phase"]["enum"][0])}  # noqa: E501  # fmt: skip


@pytest.mark.parametrize("limit", [9_000, 30_000])
def test_the_token_cap_holds_with_experts_in_parallel_and_the_report_is_written(incident, limit):
    with analyst(GREEDY) as endpoint:
        report = investigate(*incident, model="any", workflow=crowded(tokens=limit))
    assert report.usage.tokens <= limit
    assert endpoint.asked("report")
    assert report.transitions[-1].decided_by == "gate"


def test_the_cost_cap_holds_at_the_prices_in_the_settings(incident, tmp_path):
    with pytest.raises(PhasegateError, match="needs prices"):
        investigate(*incident, model="any", workflow=crowded(cost=0.3))
    (tmp_path / "phasegate.toml").write_text("[prices.any]\ninput = 10\noutput = 30\n")
    with analyst(GREEDY) as endpoint:
        report = investigate(*incident, model="any", workflow=crowded(cost=0.3))
    usage = report.usage
    assert usage.cost == pytest.approx((usage.input_tokens * 10 + usage.output_tokens * 30) / 1e6)
    assert 0.1 < usage.cost <= 0.3 and endpoint.asked("report")


def test_the_time_cap_ends_experts_that_hang(incident):
    with analyst({"*": HANG}):
        report = investigate(*incident, model="any", workflow=crowded(seconds=8))
    assert report.verdict == "inconclusive"
    assert "time budget" in report.transitions[-1].rationale


def test_a_budget_in_the_context_overrides_the_workflows(incident):
    given = {"alert": json.loads(incident[0].read_text()), "logs": [str(incident[1])]}
    with analyst({"director_decision": go("trace")}):
        run = phasegate.build_graph().ainvoke(given, context={"model": "any", "max_rounds": 2})
        last = asyncio.run(run)["report"]["transitions"][-1]
    assert (last["round"], last["decided_by"]) == (2, "gate")


def test_fifty_rounds_keep_prompts_bounded_and_checkpoints_linear(incident, tmp_path, home):
    text = workflow_path("investigation").read_text().replace(", still_finding", "")
    text = text.replace("max_rounds: 3", "max_rounds: 50").replace("  rounds: 6", "  rounds: 50")
    (tmp_path / "long.yaml").write_text(text.replace("tokens: 150000", "tokens: null"))

    def wordy(request):
        said = f"In round {request.round} {'the attacker tried again and again, ' * 8}"
        return {"findings": [claim(f"{said}{n}.", shown_events(request)[:2]) for n in range(3)]}

    with analyst({"*": wordy, "critic": review, "director_decision": go("trace")}) as endpoint:
        report = investigate(*incident, model="any", workflow="long.yaml")
    assert report.transitions[-1].round == 50 and len(report.findings) == 150
    for role in ("director", "access", "critic", "director_decision"):
        sizes = {request.round: request.tokens for request in endpoint.asked(role)}
        assert sizes[49] <= sizes[20] * 1.05
    assert max(request.tokens + request.max_tokens for request in endpoint.requests) < 8000

    with sqlite3.connect(home / "checkpoints.sqlite") as saved:
        rows = saved.execute("SELECT length(checkpoint) FROM checkpoints ORDER BY checkpoint_id")
        sizes = [size for (size,) in rows]
    fifth = len(sizes) // 5
    assert sum(sizes[4 * fifth : 5 * fifth]) < 1.05 * sum(sizes[2 * fifth : 3 * fifth])
