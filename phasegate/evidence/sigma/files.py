"""Read rule files, compiling only those whose content the cache has not seen."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import orjson
import xxhash

from phasegate.errors import PhasegateError
from phasegate.evidence.sigma.model import Compiled, Correlation, Detection, Filter, Rule, Skipped
from phasegate.settings import Settings

KINDS: dict[str, type[Compiled]] = {
    "detection": Detection,
    "filter": Filter,
    "correlation": Correlation,
}
LARGEST = 8 * 2**20
KEPT = 32
"""How many folders' compiled rules the cache holds."""


def rule_files(root: Path) -> list[Path]:
    """The file itself, or the YAML files under a folder, outside hidden folders."""
    if not root.exists():
        raise PhasegateError(f"{root} does not exist: name a Sigma rule file or a folder of them.")
    if not root.is_dir():
        return [root]
    found: list[Path] = []
    seen = set()
    for folder, folders, names in os.walk(root, followlinks=True):
        place = Path(folder)
        if (real := place.resolve()) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        found += [
            place / name
            for name in sorted(names)
            if name.lower().endswith((".yml", ".yaml")) and not name.startswith(".")
        ]
    return found


def read_rules(root: Path, files: list[Path], settings: Settings) -> Iterator[Compiled | Skipped]:
    key = orjson.dumps([os.fsencode(root.absolute()).hex(), _compiler(), settings.placeholders])
    path = settings.folder("cache", "rules") / f"{xxhash.xxh3_128_hexdigest(key)}.json"
    cached: dict[str, Any] = {}
    with suppress(OSError, orjson.JSONDecodeError):
        cached = orjson.loads(path.read_bytes())
    used = {}
    for file in files:
        try:
            content = _content(file)
        except OSError as error:
            yield Skipped(str(file), f"cannot be read: {error.strerror or error}")
            continue
        digest = xxhash.xxh3_128_hexdigest(content)
        used[digest] = cached.get(digest) or _compile(content, settings)
        yield from (_build(entry, str(file)) for entry in used[digest])
    if used.keys() != cached.keys():
        with suppress(OSError):
            _save(path, orjson.dumps(used))


def read_text(text: str, path: str, settings: Settings) -> list[Compiled | Skipped]:
    return [_build(entry, path) for entry in _compile(text, settings)]


def _content(file: Path) -> bytes:
    if not file.is_file():
        raise OSError("it is not a regular file")
    if file.stat().st_size > LARGEST:
        raise OSError(f"it is over {LARGEST >> 20} MB, so split it")
    return file.read_bytes()


def _compile(content: str | bytes, settings: Settings) -> list[dict[str, Any]]:
    # Importing pySigma takes longer than loading everything from the cache.
    from phasegate.evidence.sigma.documents import compile_yaml

    return compile_yaml(content, settings.placeholders)


def _build(entry: dict[str, Any], path: str) -> Compiled | Skipped:
    if entry["kind"] == "skipped":
        return Skipped(path, entry["reason"])
    values: dict[str, Any] = entry | {"rule": Rule(**entry["rule"], path=path)}
    return KINDS[values.pop("kind")](**values)


@cache
def _compiler() -> str:
    """Changes whenever the same YAML might compile to something else."""
    sources = map(Path(__file__).with_name, ("documents.py", "conditions.py", "values.py"))
    return version("pysigma") + xxhash.xxh3_64_hexdigest(b"".join(map(Path.read_bytes, sources)))


def _save(path: Path, content: bytes) -> None:
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as draft:
        draft.write(content)
    Path(draft.name).replace(path)
    for stale in sorted(path.parent.iterdir(), key=lambda file: file.stat().st_mtime)[:-KEPT]:
        stale.unlink()
