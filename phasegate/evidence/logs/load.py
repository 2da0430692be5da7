"""From paths to Parquet files of events, reading only what the cache does not hold."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import xxhash

from phasegate.evidence.logs.cache import Cache
from phasegate.evidence.logs.clock import Assumptions, find_zone
from phasegate.evidence.logs.declarations import load_declarations
from phasegate.evidence.logs.discover import Allowed, Found, discover, identify
from phasegate.evidence.logs.summary import Reading, Summary
from phasegate.evidence.logs.workers import Job, run_jobs
from phasegate.settings import Settings

GROUP_WEIGHT = 16 << 20
PACKED = {".gz", ".tgz", ".zip", ".bz2", ".xz", ".parquet"}


class Loaded(NamedTuple):
    parts: list[Path]
    files: list[Reading]


def load(
    paths: Sequence[Path | str],
    settings: Settings,
    kept: Cache,
    year_hint: int | None,
    allowed: Allowed | None,
) -> Loaded:
    reading = settings.reading
    find_zone(reading.zone)
    assumptions = Assumptions(reading.year, year_hint, reading.zone, reading.day_first)
    declarations = load_declarations(reading.formats)
    found, failed = discover(paths, allowed, settings.home)
    method = repr((_code(), assumptions._replace(year_hint=None)))
    method += "".join(declared.model_dump_json() for declared in declarations)
    seed = xxhash.xxh3_64_intdigest(method.encode())
    groups = {xxhash.xxh3_128_hexdigest(ascii(g).encode(), seed): g for g in _group(found)}

    summaries = {key: summary for key in groups if (summary := kept.get(key, year_hint))}
    if missing := [key for key in groups if key not in summaries]:
        jobs = [
            Job([f.path for f in groups[key]], kept.part(key), sum(map(_weight, groups[key])))
            for key in missing
        ]
        for key, summary in zip(missing, run_jobs(jobs, declarations, assumptions), strict=True):
            summaries[key] = summary
            if _settled(groups[key], summary):
                kept.put(key, summary)
        kept.trim()
    files = [file for key in groups for file in summaries[key].files]
    files += [Reading(**file.model_dump()) for file in failed]
    return Loaded([kept.part(key) for key in groups], files)


@cache
def _code() -> int:
    """Events that another version of the readers made are not reused."""
    sources = sorted(Path(__file__).parent.glob("*.py"))
    return xxhash.xxh3_64_intdigest(b"".join(path.read_bytes() for path in sources))


def _weight(file: Found) -> int:
    """Roughly the work of reading a file, in bytes of plain JSON."""
    return 40_000 + file.size * (20 if file.path.suffix in PACKED else 2)


def _group(files: list[Found]) -> Iterator[list[Found]]:
    """Small files share a Parquet file.

    Each file's own name and size decide whether a group ends with it, so a file that is added or
    changed leaves the other groups, and their cache entries, as they were.
    """
    group: list[Found] = []
    for file in files:
        group.append(file)
        if xxhash.xxh3_64_intdigest(bytes(file.path)) % GROUP_WEIGHT < _weight(file):
            yield group
            group = []
    if group:
        yield group


def _settled(group: list[Found], summary: Summary) -> bool:
    """Whether the files stood still while they were read. Those that did not are marked."""
    changed = set()
    for file in group:
        try:
            if identify(file.path) != file:
                changed.add(str(file.path))
        except OSError:
            changed.add(str(file.path))
    for reading in summary.files:
        if reading.path.partition("!")[0] in changed or reading.path in changed:
            reading.notes.append("It changed while it was read: later records may be missing.")
    return not changed
