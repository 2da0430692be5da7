"""`phasegate guide`: the conversation from a case to a deployed detection."""

from pathlib import Path
from typing import Annotated

import typer

from phasegate.cli.investigate import Model, WorkflowFile


def guide(
    case: Annotated[
        str | None, typer.Argument(metavar="[CASE]", help="A finished case to start from.")
    ] = None,
    logs: Annotated[
        list[Path] | None,
        typer.Option(metavar="PATH", help="Logs to draft from and backtest on. Repeatable."),
    ] = None,
    repo: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", exists=True, file_okay=False, help="Your git repository of detections."
        ),
    ] = None,
    model: Model = None,
    workflow: WorkflowFile = None,
    new: Annotated[
        bool, typer.Option("--new", help="Discard the stored conversation and start again.")
    ] = False,
) -> None:
    """Write, test and install a rule or a filter. It continues where you left off."""
    import asyncio

    from phasegate.cli.conversation import converse
    from phasegate.evidence.authoring.handoff import check_repository
    from phasegate.nodes.guide.workshop import Workshop
    from phasegate.settings import load_settings

    settings = load_settings()
    if repo:
        settings = settings.model_copy(update={"repository": repo.absolute()})
    if settings.repository:
        check_repository(settings.repository.expanduser())
    workshop = Workshop(workflow, model, given=settings, confined=False)
    paths = [str(path.expanduser().absolute()) for path in logs or []]
    try:
        with asyncio.Runner() as runner:
            converse(runner, workshop, case, paths, new=new)
    finally:
        workshop.close()
