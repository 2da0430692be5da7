"""From paths to Parquet files of events, reading only what the cache does not hold."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from functools import cache
from pathlib import Path
from typing import NamedTuple

import xxhash

from phasegate.evidence.logs.cache import Cache
from phasegate.evidence.logs.clock import Assumptions, find_zone
from phasegate.evidence.logs.declarations import load_declarations
from phasegate.evidence.logs.discover import Allowed, Found, discover, identify
from phasegate.evidence.logs.records import INACCESSIBLE
from phasegate.evidence.logs.summary import Job, Reading, Summary, printable
from phasegate.evidence.logs.workers import cores, run_jobs
from phasegate.settings import Settings

GROUP_WEIGHT = 16 << 20
ARCHIVES = (".zip", ".tar", ".tgz", ".tar.gz")
PACKED = {".gz", ".tgz", ".zip", ".bz2", ".xz", ".parquet"}


class Loaded(NamedTuple):
    parts: list[Path]
    files: list[Reading]


def load(
    paths: Sequence[Path | str],
    settings: Settings,
    kept: Cache,
    year_hint: int | date | None,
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
    groups: dict[Path, list[Found]] = {}
    jobs = []
    for group in _group(found):
        weight = sum(map(_weight, group))
        shares = cores() if _is_large_archive(group[-1]) else 1
        for share in range(shares):
            key = xxhash.xxh3_128_hexdigest(ascii((group, share, shares)).encode(), seed)
            part = kept.folder / f"{key}.parquet"
            groups[part] = group
            jobs.append(Job([file.path for file in group], part, weight // shares, share, shares))

    summaries = {part: summary for part in groups if (summary := kept.get(part))}

    def read(wanted: list[Job], hint: int | date | None) -> None:
        for job in wanted:
            job.target.unlink(missing_ok=True)  # It may be a link to what the cache holds.
        done = run_jobs(wanted, declarations, assumptions._replace(year_hint=hint))
        for job, summary in zip(wanted, done, strict=True):
            summaries[job.target] = summary
            if _settled(groups[job.target], summary):
                kept.put(job.target, summary)
        kept.trim()

    if missing := [job for job in jobs if job.target not in summaries]:
        read(missing, year_hint)
    hint = year_hint or (None if reading.year else _dated(summaries.values()))
    if misdated := [job for job in jobs if _misdated(summaries[job.target], hint)]:
        read(misdated, hint)
    # Every job that shares an archive reports its damage, but only one has read any given member.
    readings = [file for part in groups for file in summaries[part].files] + failed
    files = {file.path: file for file in sorted(readings, key=lambda file: file.records)}
    return Loaded(list(groups), [files[path] for path in sorted(files)])


def _dated(summaries: Iterable[Summary]) -> date | None:
    """The last day of the largest log that gives its own year."""
    files = (file for summary in summaries for file in summary.files if not file.yearless)
    ends = [(file.records, file.last.date()) for file in files if file.last]
    return max(ends)[1] if ends else None


def _misdated(summary: Summary, hint: int | date | None) -> bool:
    return summary.year_hint != hint and any(file.yearless for file in summary.files)


@cache
def _code() -> int:
    """Events that another version of the readers made are not reused."""
    sources = sorted(Path(__file__).parent.glob("*.py"))
    return xxhash.xxh3_64_intdigest(b"".join(path.read_bytes() for path in sources))


def _weight(file: Found) -> int:
    """Roughly the work of reading a file, in bytes of plain JSON."""
    return 40_000 + file.size * (20 if file.path.suffix in PACKED else 2)


def _is_large_archive(file: Found) -> bool:
    return _weight(file) > 4 * GROUP_WEIGHT and file.path.name.lower().endswith(ARCHIVES)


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
    """Whether another reading would give the same. Files that changed meanwhile are marked."""
    changed = [printable(file.path) for file in group if not _is_unchanged(file)]
    for reading in summary.files:
        if any(f"{reading.path}!".startswith(f"{path}!") for path in changed):
            reading.notes.append("It changed while it was read: later records may be missing.")
    passing = any(str(reading.error).startswith(INACCESSIBLE) for reading in summary.files)
    return not changed and not passing


def _is_unchanged(file: Found) -> bool:
    try:
        return identify(file.path) == file
    except OSError:
        return False
