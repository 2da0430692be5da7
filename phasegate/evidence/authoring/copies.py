"""Log records that no longer have their logs, read back so that rules can run on them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from phasegate.errors import PhasegateError
from phasegate.evidence.render.events import as_json
from phasegate.evidence.store import EventStore, open_logs
from phasegate.settings import Settings


@dataclass(frozen=True)
class Copy:
    key: str
    raw: str
    source: str | None = None
    """The source that it must be read as again, if that is known."""


@dataclass(frozen=True)
class Reread:
    store: EventStore | None
    ids: dict[str, str]
    """Each copy's event in the store, by its key. One that could not be read is missing."""


@contextmanager
def reread(copies: Sequence[Copy], settings: Settings) -> Iterator[Reread]:
    with TemporaryDirectory(dir=settings.folder("cache")) as scratch:
        folder = Path(scratch) / "logs"
        folder.mkdir()
        # A file for each distinct record, so that none is read in the format of another.
        alike: dict[str, list[Copy]] = defaultdict(list)
        for copy in copies:
            alike[copy.raw].append(copy)
        files = {f"{n}.{'json' if as_json(raw) else 'log'}": raw for n, raw in enumerate(alike)}
        for name, raw in files.items():
            (folder / name).write_text(raw + "\n", "utf-8", errors="replace")
        try:
            store = open_logs([folder], settings.model_copy(update={"home": Path(scratch)}))
        except PhasegateError:
            yield Reread(None, {})
            return
        with store:
            ids = {
                copy.key: row["id"]
                for row in store.rows("SELECT id, file, source FROM events")
                for copy in alike[files[Path(row["file"]).name]]
                if copy.source in (None, row["source"])
            }
            yield Reread(store, ids)
