"""`phasegate workflow`."""

import json
from typing import Annotated

import typer


def workflow(
    source: Annotated[
        str, typer.Argument(metavar="[NAME|FILE]", help="A built-in workflow, or a file to check.")
    ] = "investigation",
    schema: Annotated[bool, typer.Option("--schema", help="Print the JSON Schema.")] = False,
) -> None:
    """Print a built-in workflow to start from, or check a file of your own."""
    from phasegate.workflows.load import builtin_names, load_workflow, workflow_path
    from phasegate.workflows.schema import Workflow

    if schema:
        print(json.dumps(Workflow.model_json_schema(), indent=2))
    elif source in builtin_names():
        print(workflow_path(source).read_text("utf-8"), end="")
    else:
        phases = " -> ".join(phase.id for phase in load_workflow(source).phases)
        print(f"{source} is a valid workflow: {phases}")
