"""Workflows from files, from Python and from a stored case."""

from functools import cache
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from phasegate.errors import PhasegateError
from phasegate.workflows.checks import Place, Problem, problems
from phasegate.workflows.schema import Workflow

BUILTIN = Path(__file__).parent / "builtin"


class Loader(yaml.SafeLoader):
    """Refuses a key given twice, of which PyYAML would silently keep the last."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        names = [key.value for key, _ in node.value]
        for n, (key, _) in enumerate(node.value):
            if key.value in names[:n]:
                problem = f"{key.value!r} is given twice"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
        return super().construct_mapping(node, deep)


def builtin_names() -> list[str]:
    return sorted(path.stem for path in BUILTIN.glob("*.yaml"))


def workflow_path(source: str | Path) -> Path:
    return BUILTIN / f"{source}.yaml" if source in builtin_names() else Path(source)


def load_workflow(
    source: str | Path | Workflow = "investigation", kind: str | None = None, **python: Any
) -> Workflow:
    """A checked workflow, from a built-in name, a YAML file or an object.

    `python` takes the `tools` and `outputs` that a file names and only Python can supply.
    """
    if isinstance(source, Workflow):
        workflow = checked(source, f"Workflow {source.name!r}")
    elif (path := workflow_path(source)).parent == BUILTIN and not python:
        workflow = _builtin(path)
    else:
        workflow = _read(path, python)
    if kind and workflow.kind != kind:
        raise PhasegateError(f"Workflow {workflow.name!r} is of kind {workflow.kind}, not {kind}.")
    return workflow


def checked(workflow: Workflow, origin: str) -> Workflow:
    for place, problem in problems(workflow):
        raise PhasegateError(f"{origin}, {_dotted(place)}: {problem}.")
    return workflow


@cache
def _builtin(path: Path) -> Workflow:
    return _read(path, {})


def _read(path: Path, python: dict[str, Any]) -> Workflow:
    try:
        data = path.read_bytes()
        content = yaml.load(data, Loader)
    except OSError as error:
        raise PhasegateError(f"Cannot read the workflow {path}: {error.strerror}.") from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise PhasegateError(f"{path}, line {line}, is not valid YAML: {error.problem}.") from None
    except yaml.YAMLError:
        raise PhasegateError(f"{path} is not UTF-8 or UTF-16 text: save it as UTF-8.") from None
    if not isinstance(content, dict):
        raise PhasegateError(f"{path} is not a workflow: `phasegate workflow` prints one to copy.")
    problem: Problem | None
    try:
        workflow = Workflow.model_validate(content | python)
        if not (problem := next(problems(workflow), None)):
            return workflow
    except ValidationError as error:
        first = error.errors()[0]
        given = f", not {first['input']!r}" if first["type"] == "literal_error" else ""
        problem = first["loc"], first["msg"] + given
    place, text = problem
    raise PhasegateError(f"{path}, line {_line(data, place)}, {_dotted(place)}: {text}.")


def _dotted(place: Place) -> str:
    return "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in place).lstrip(".")


def _line(data: bytes, place: Place) -> int:
    """The line of the deepest part of `place` that the file has."""
    node = yaml.compose(data, Loader)
    for key in place:
        if isinstance(node, yaml.MappingNode):
            node = next((value for name, value in node.value if name.value == key), node)
        elif isinstance(node, yaml.SequenceNode) and isinstance(key, int):
            node = node.value[key]
    return int(node.start_mark.line) + 1 if node else 1
