"""A conversation's model calls. They are no part of any case's usage, so they are kept apart."""

import shutil
from pathlib import Path
from tempfile import NamedTemporaryFile

from phasegate.cases.case import Call, thread_id
from phasegate.settings import Settings


class Ledger:
    """One file a call, under the home. It offers Chat what a case's record does."""

    def __init__(self, settings: Settings, case: str | None) -> None:
        self.settings, self.owner = settings, thread_id(case or "")

    def add_call(self, conversation: str, call: Call, /) -> None:
        folder = self._folder(conversation)
        with NamedTemporaryFile("w", dir=folder, delete=False, encoding="utf-8") as partial:
            partial.write(call.model_dump_json())
        Path(partial.name).replace(folder / f"{call.round:04}-{call.role}-{call.turn:02}.json")

    def calls(self, conversation: str, /, **equal: str | int) -> list[Call]:
        files = sorted(self._folder(conversation).glob("*.json"))
        calls = (Call.model_validate_json(file.read_bytes()) for file in files)
        return [call for call in calls if all(getattr(call, k) == v for k, v in equal.items())]

    def forget(self) -> None:
        """Drop the calls of every conversation about this case."""
        shutil.rmtree(self.settings.folder("guide", self.owner))

    def _folder(self, conversation: str) -> Path:
        return self.settings.folder("guide", self.owner, thread_id(conversation))
