"""Labelled cases on disk: folders of alert.json, logs/ and truth.json."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError, field_validator

from phasegate.cases.work import Verdict
from phasegate.errors import PhasegateError, describe


class Truth(BaseModel):
    verdict: Verdict
    key_facts: list[str] = []

    @field_validator("verdict", mode="before")
    @classmethod
    def _any_case(cls, verdict: Any) -> Any:
        return verdict.strip().lower() if isinstance(verdict, str) else verdict

    @field_validator("key_facts", mode="before")
    @classmethod
    def _values(cls, facts: Any) -> Any:
        if not isinstance(facts, list):
            return facts
        return [fact.get("value") if isinstance(fact, dict) else fact for fact in facts]


@dataclass(frozen=True)
class Labelled:
    folder: Path
    truth: Truth


def labelled_cases(paths: list[Path]) -> list[Labelled]:
    """Each path is a case, or a folder of cases. A case with a part missing is an error."""
    folders = []
    for path in paths:
        if not path.is_dir():
            raise PhasegateError(f"{path} is not a folder of cases.")
        within = [path, *sorted(path.iterdir())]
        found = [f for f in within if (f / "alert.json").exists() or (f / "truth.json").exists()]
        if not found:
            raise PhasegateError(
                f"{path} holds no case: each needs alert.json, logs and truth.json."
            )
        folders += found
    return [Labelled(folder.resolve(), _truth(folder)) for folder in dict.fromkeys(folders)]


def _truth(folder: Path) -> Truth:
    for part in ("alert.json", "logs", "truth.json"):
        if not (folder / part).exists():
            raise PhasegateError(f"The case {folder} has no {part}.")
    file = folder / "truth.json"
    try:
        return Truth.model_validate(json.loads(file.read_bytes()))
    except ValidationError as error:
        raise PhasegateError(f"{file}: {describe(error)}.") from None
    except ValueError as error:
        raise PhasegateError(f"{file} is not valid JSON: {error}.") from None
