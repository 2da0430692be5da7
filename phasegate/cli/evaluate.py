"""`phasegate eval`."""

import json
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from phasegate.cli.investigate import Model, Rules, WorkflowFile
from phasegate.cli.logs import Json

if TYPE_CHECKING:
    from phasegate.evaluation.scores import Outcome, Scores


def evaluate(
    cases: Annotated[
        list[Path],
        typer.Argument(metavar="CASES...", help="Folders of alert.json, logs/ and truth.json."),
    ],
    model: Model = None,
    workflow: WorkflowFile = None,
    rules: Rules = None,
    jobs: Annotated[int, typer.Option(min=1, max=64, help="Cases to run at once.")] = 1,
    upload: Annotated[
        bool, typer.Option("--upload", help="Send the scores and traces to LangSmith.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Score investigations against cases whose verdict is known."""
    import asyncio

    from phasegate.evaluation import experiment
    from phasegate.evaluation.folders import labelled_cases
    from phasegate.settings import load_settings

    run = experiment.evaluate(
        labelled_cases(cases),
        load_settings(),
        model=model,
        workflow=workflow,
        rules=rules or (),
        jobs=jobs,
        upload=upload,
        done=_show_outcome,
    )
    with redirect_stdout(sys.stderr):  # langsmith prints to standard output.
        scores = asyncio.run(run)
    if as_json:
        print(json.dumps(scores.model_dump(mode="json"), indent=2))
    else:
        _show_scores(scores)
    if scores.errors:
        raise typer.Exit(1)


def _show_outcome(each: "Outcome") -> None:
    from phasegate.reports.text import plain

    mark = "right" if each.verdict == each.truth else "WRONG"
    if each.verdict == "inconclusive" != each.truth:
        mark = "open"
    facts = f"facts {each.key_facts - len(each.missed)}/{each.key_facts}"
    told = each.error or f"{each.truth} -> {each.verdict}, {facts}, rounds {each.rounds}"
    print(plain(f"{mark:5}  {each.name}  {told}"), file=sys.stderr)


def _show_scores(scores: "Scores") -> None:
    rows = {
        "Verdicts right": f"{scores.right} of {scores.total} ({scores.right / scores.total:.0%})",
        "Attacks closed as benign": scores.attacks_closed_as_benign,
        "False alarms": scores.false_alarms,
        "Abstentions": scores.abstentions,
        "Could not be run": scores.errors,
        "Key facts": "none given" if scores.key_facts is None else f"{scores.key_facts:.0%}",
        "Cases traced": f"{scores.traced:.0%}",
    }
    for label, effort in (
        ("Median case", scores.overall),
        ("Median one-round case", scores.one_round),
        ("Each further round", scores.further_round),
    ):
        if effort:
            rows[label] = (
                f"{effort.tokens:,.0f} tokens, {effort.in_series:g} calls in series, "
                f"{effort.seconds:.1f} s"
            )
    print("\n".join(f"{label:26}{value}" for label, value in rows.items()))
