"""Reads a group of log files into one Parquet file of events."""

import binascii
import os
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import orjson
import xxhash

from phasegate.evidence.logs import envelopes
from phasegate.evidence.logs.clock import Assumptions, Clock, moment
from phasegate.evidence.logs.containers import Failed, Member, Unpacker, explain
from phasegate.evidence.logs.mapping import PLACES, Formats, Mapped
from phasegate.evidence.logs.records import (
    TOO_DEEP,
    Record,
    Rejected,
    UnreadableError,
)
from phasegate.evidence.logs.sink import GROUP_BYTES, GROUP_ROWS, Sink
from phasegate.evidence.logs.summary import Job, Reading, Summary, printable
from phasegate.evidence.logs.syntax import read_records

REPLACEMENT = "\ufffd".encode()
HOST = PLACES["host"]
BASE64 = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
BASE32 = bytes.maketrans(BASE64, b"0123456789abcdefghjkmnpqrstvwxyz" * 2)


class FileIndexer:
    """Turns the records of one file, or one member of an archive, into rows."""

    def __init__(self, name: str, formats: Formats, clock: Clock, sink: Sink) -> None:
        self._name = name
        self._formats = formats
        self._clock = clock
        self._sink = sink
        self._pending: list[Mapped] = []
        self._size = self._place = self._records = self._timeless = self._garbled = 0
        self._seen: Counter[str] = Counter()
        self._rejected: Counter[str] = Counter()
        self._first_rejected: dict[str, int] = {}
        self._spans: dict[str | None, tuple[int, int]] = {}

    def read(self, member: Member, scratch: Path) -> Reading:
        error = None
        try:
            try:
                for record in read_records(member, self._formats, scratch):
                    self._take(record)
            finally:
                self._flush()
        except UnreadableError as problem:
            error = str(problem)
        return self._report(error)

    def _take(self, record: Record | Rejected) -> None:
        self._place += 1
        if isinstance(record, Record):
            try:
                self._pending.append(self._convert(record))
            except (RecursionError, orjson.JSONEncodeError):
                record = TOO_DEEP
            else:
                self._place += record.parts - 1
                if self._size >= GROUP_BYTES or len(self._pending) >= GROUP_ROWS:
                    self._flush()
                return
        self._rejected[record.reason] += 1
        self._first_rejected.setdefault(record.reason, self._place)

    def _convert(self, record: Record) -> Mapped:
        fields, format = envelopes.recognise(record, self._formats)
        verbatim = record.verbatim and fields is record.fields and record.raw[:1] == b"{"
        added = format.complete(fields) if format.declared.fields else None
        raw, opening = None, b""
        if not verbatim:
            text, raw = orjson.dumps(fields), record.raw
        elif added:
            opening = orjson.dumps(added)[1:-1] + b","
            text = b"".join((b"{", opening, memoryview(record.raw)[1:]))
        else:
            text = record.raw
        digest = binascii.b2a_base64(xxhash.xxh3_128_digest(text))[:12].translate(BASE32)
        event = format.map(fields)
        event.row.extend(
            (digest, self._name, self._place, event.copies, text, raw, len(opening.decode()))
        )
        self._size += len(text) + len(raw or b"")
        self._garbled += not text.isascii() and REPLACEMENT in text
        self._seen[format.name] += record.parts
        return event

    def _flush(self) -> None:
        pending, self._pending = self._pending, []
        clock = self._clock
        clock.study([event.stamp for event in pending])
        times: dict[str | None, list[int]] = defaultdict(list)
        for row, stamp, true_stamp, _, utc in pending:
            logged = None if stamp is None else clock.read(stamp, utc)
            true = None if true_stamp is None else clock.read(true_stamp, True)
            if logged and true:
                clock.compare(row[HOST], logged, true)
            if time := logged or true:
                times[row[HOST]].append(time)
            else:
                self._timeless += 1
            row += (true or logged, true is not None)
        for host, seen in times.items():
            seen += self._spans.get(host, ())
            self._spans[host] = (min(seen), max(seen))
        self._records = self._seen.total()
        self._sink.add([event.row for event in pending], self._size)
        self._size = 0

    def _report(self, error: str | None) -> Reading:
        offsets = self._clock.offsets(self._spans)
        ends = [end + offsets.get(host, 0) for host, span in self._spans.items() for end in span]
        notes = self._clock.notes(offsets.values())
        if self._timeless:
            notes.append(f"{self._timeless:,} of its events have no time that can be read.")
        if self._garbled:
            notes.append(f"{self._garbled:,} of its events hold bytes that are not UTF-8 text.")
        for reason, count in self._rejected.items():
            first = self._first_rejected[reason]
            notes.append(f"{count:,} rejected, the first being record {first:,}: {reason}.")
        if len(self._seen) > 1:
            mix = ", ".join(f"{count:,} {name}" for name, count in self._seen.most_common())
            notes.append(f"Holds several formats: {mix}.")
        if not self._records and self._rejected:
            error = error or f"every record was rejected ({next(iter(self._rejected))})"
        formats = [name for name, _ in self._seen.most_common()]
        return Reading(
            path=self._name,
            format=next(iter(formats), "unknown" if error else "empty"),
            records=self._records,
            rejected=self._rejected.total(),
            first=moment(min(ends)) if ends else None,
            last=moment(max(ends)) if ends else None,
            notes=notes,
            error=error,
            offsets={host or "": offset for host, offset in offsets.items()},
            yearless=self._clock.first_year is not None,
        )


def index(job: Job, formats: Formats, assumptions: Assumptions) -> Summary:
    scratch = job.target.parent
    readings: dict[str, Reading] = {}
    names: Counter[str] = Counter()
    with closing(Sink(job.target)) as sink:
        for place, (member, modified) in enumerate(_members(job.paths, scratch)):
            name = printable(member.name)
            if isinstance(member, Failed):
                readings.setdefault(
                    name, Reading(path=name, format="unknown")
                ).error = member.reason
                continue
            names[name] += 1
            if names[name] > 1:
                name += f" ({names[name]})"
            if place % job.shares == job.share:
                indexer = FileIndexer(name, formats, Clock(assumptions, modified), sink)
                readings[name] = indexer.read(member, scratch)
    return Summary(files=list(readings.values()), year_hint=assumptions.year_hint)


def _members(paths: list[Path], scratch: Path) -> Iterator[tuple[Member | Failed, float]]:
    for path in paths:
        try:
            with path.open("rb") as file:
                modified = os.fstat(file.fileno()).st_mtime
                for member in Unpacker(file, scratch).members(str(path)):
                    yield member, modified
        except OSError as error:
            yield Failed(str(path), explain(error)), 0
