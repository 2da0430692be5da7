import json
from pathlib import Path

import pytest

from phasegate import PhasegateError, Workflow, load_workflow
from phasegate.workflows.load import workflow_path

ROOT = Path(__file__).parents[2]
BUILT_IN = workflow_path("investigation").read_text()


@pytest.mark.parametrize(
    ("old", "new", "place", "problem"),
    [
        ("next: trace", "next: tracing", "phases[0].next", "unknown phase 'tracing'"),
        ("[search, open_event]", "[grep]", "phases[0].envelope.tools", "unknown tool 'grep'"),
        ("tier: standard", "tier: huge", "phases[1].envelope.tier", "not 'huge'"),
        ("output: trail", "output: poem", "phases[1].envelope.output", "unknown output"),
        ("output: trail", "output: conclusion", "phases[1].envelope.output", "extend Answer"),
        ("[objections_followed, still_finding]", "[luck]", "phases[1].gates", "unknown gate"),
        ("  rounds: 6", "  rounds: null", "budget.rounds", "has no bound"),
        ("  - id: cloud", "  - id: critic", "experts[1].id", "already in use"),
        ("max_rounds: 3", "max_round: 3", "phases[1].envelope.max_round", "not permitted"),
    ],
)
def test_a_fault_is_named_with_its_file_line_and_place(tmp_path, old, new, place, problem):
    (tmp_path / "mine.yaml").write_text(BUILT_IN.replace(old, new))
    line = BUILT_IN[: BUILT_IN.index(old)].count("\n") + 1
    with pytest.raises(PhasegateError) as error:
        load_workflow("mine.yaml")
    assert str(error.value).startswith(f"mine.yaml, line {line}, {place}: ")
    assert problem in str(error.value)


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("next: trace", "next: conclude", "'trace' is unreachable"),
        ("next: conclude", "next: discovery", "loop with no bound"),
        ("    next: conclude\n", "", "needs a `next`"),
        ("phases:", "phases: [", "not valid YAML"),
        ("next: trace", "next: trace\n    next: conclude", "line 8, .* 'next' is given twice"),
        (BUILT_IN, "", "not a workflow"),
    ],
)
def test_an_order_that_cannot_run_is_refused(tmp_path, old, new, problem):
    (tmp_path / "mine.yaml").write_text(BUILT_IN.replace(old, new))
    with pytest.raises(PhasegateError, match=problem):
        load_workflow("mine.yaml")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_is_the_same_workflow(tmp_path, encoding):
    (tmp_path / "mine.yaml").write_text(BUILT_IN, encoding, newline="\r\n")
    assert load_workflow("mine.yaml").hash == load_workflow().hash


def test_the_published_schema_is_current():
    published = json.loads((ROOT / "docs" / "workflow.schema.json").read_text())
    assert published == Workflow.model_json_schema()
