"""The commands that run a case: `investigate`, `resume`, `ask` and `fork`."""

import json
import sys
from collections.abc import Callable, Coroutine
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from phasegate.cli.cases import CaseId, Output, deliver
from phasegate.cli.logs import Json, Since, Until, Year, Zone

if TYPE_CHECKING:
    from phasegate.cases.report import Report
    from phasegate.graph.run import Paused

Run = Callable[..., Coroutine[Any, Any, "Report | Paused"]]
Model = Annotated[
    str | None, typer.Option(metavar="NAME", help="Reason with this model, in every tier.")
]
Rules = Annotated[
    list[Path] | None, typer.Option(metavar="DIR", help="Further Sigma rules. Repeatable.")
]
WorkflowFile = Annotated[
    str | None, typer.Option("--workflow", metavar="FILE", help="A workflow's file or name.")
]
Note = Annotated[str | None, typer.Option(metavar="TEXT", help="A note for the Director.")]
NewId = Annotated[str | None, typer.Option("--case", metavar="ID", help="The new case's id.")]


def investigate(
    alert: Annotated[
        str, typer.Argument(metavar="ALERT", help="A file, - for standard input, or a sentence.")
    ],
    logs: Annotated[
        list[str] | None, typer.Argument(metavar="LOGS...", help="Files, folders or archives.")
    ] = None,
    model: Model = None,
    rules: Rules = None,
    indicators: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="A list of addresses, domains or hashes. Repeatable."),
    ] = None,
    workflow: WorkflowFile = None,
    since: Since = None,
    until: Until = None,
    year: Year = None,
    zone: Zone = None,
    case: NewId = None,
    pause: Annotated[bool, typer.Option("--pause", help="Stop at each transition.")] = False,
    output: Output = None,
    as_json: Json = False,
) -> None:
    """Investigate an alert, or each alert of a file that holds several."""
    from phasegate.cases.case import case_id
    from phasegate.evidence.alerts.parse import MAX_SIZE, parse_alerts
    from phasegate.evidence.alerts.read import read_alerts

    piped = alert == "-"
    alerts = parse_alerts(sys.stdin.buffer.read(MAX_SIZE + 1)) if piped else read_alerts(alert)
    base = case_id(case)
    ids = [base] if len(alerts) == 1 else [f"{base}-{n}" for n, _ in enumerate(alerts, 1)]

    from phasegate.graph.api import ainvestigate

    run = partial(
        ainvestigate,
        logs=logs or (),
        model=model,
        rules=rules or (),
        indicators=indicators or (),
        workflow=workflow,
        since=since,
        until=until,
        pause=pause,
        year=year,
        zone=zone,
    )
    runs = {id: partial(run, one, case=id) for id, one in zip(ids, alerts, strict=True)}
    _carry_out(dict(runs), output, as_json)


def resume(
    case: CaseId,
    phase: Annotated[
        str | None, typer.Option(metavar="NAME", help="Send a paused case to this phase instead.")
    ] = None,
    note: Note = None,
    model: Model = None,
    output: Output = None,
    as_json: Json = False,
) -> None:
    """Continue a stopped case, or approve the transition of a paused one."""
    from phasegate.graph.api import aresume

    _carry_out({case: partial(aresume, case, phase=phase, note=note, model=model)}, output, as_json)


def ask(
    case: CaseId,
    text: Annotated[str, typer.Argument(metavar="TEXT", help="The question.")],
    model: Model = None,
    output: Output = None,
    as_json: Json = False,
) -> None:
    """Continue a finished case with a question."""
    from phasegate.graph.api import aask

    _carry_out({case: partial(aask, case, text, model=model)}, output, as_json)


def fork(
    case: CaseId,
    round: Annotated[int, typer.Option(metavar="N", help="The first round to run afresh.")],
    note: Note = None,
    model: Model = None,
    new_case: NewId = None,
    output: Output = None,
    as_json: Json = False,
) -> None:
    """Rerun a case from an earlier round as a new case, leaving the original whole."""
    from phasegate.cases.case import case_id
    from phasegate.graph.api import afork

    child = case_id(new_case)
    run = partial(afork, case, round, note=note, model=model, new_case=child)
    _carry_out({child: run}, output, as_json)


def _carry_out(runs: dict[str, Run], output: Path | None, as_json: bool) -> None:
    """Run each case with its progress on standard error, then give the results."""
    import asyncio

    from rich.console import Console

    from phasegate.cases.report import Report
    from phasegate.reports.files import check_output
    from phasegate.reports.progress import Progress

    if output:
        check_output(output)
    errors = Console(stderr=True, highlight=False)
    results = []
    for case, run in runs.items():
        try:
            with Progress(errors) as progress:
                results.append(asyncio.run(run(on_event=progress.on)))
        except KeyboardInterrupt:
            print(f"Interrupted: `phasegate resume {case}` continues the case.", file=sys.stderr)
            raise typer.Exit(130) from None
    reports = [result for result in results if isinstance(result, Report)]
    if len(reports) == len(results):
        deliver(reports, output, as_json)
    elif as_json:
        cases = [result.model_dump(mode="json") for result in results]
        print(json.dumps(cases[0] if len(cases) == 1 else {"cases": cases}, indent=2))
    else:
        for result in results:
            if not isinstance(result, Report):
                _show_pause(result)


def _show_pause(paused: "Paused") -> None:
    from phasegate.reports.text import prose

    move, command = paused.transition, f"phasegate resume {paused.case}"
    print(
        f"\nPaused after round {move.round}. Proposed: {move.source} -> {move.to}.",
        f"  {prose(move.rationale)}\n",
        f"Approve   {command}",
        f"Redirect  {command} --phase {{{','.join(paused.phases)}}}",
        f"Add       {command} --note TEXT",
        sep="\n",
    )
