"""Records in rows: CSV, Zeek's and IIS's logs with a `#fields` line, and Parquet."""

import csv
import io
import itertools
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import IO, Any, NamedTuple

import orjson
import pyarrow as pa
import pyarrow.parquet as pq

from phasegate.evidence.logs.records import (
    BOMB,
    GREATEST_RATIO,
    LARGEST_RECORD,
    OVERSIZED,
    RATIO_APPLIES_FROM,
    Record,
    Records,
    Rejected,
    UnreadableError,
    split_lines,
)

csv.field_size_limit(max(csv.field_size_limit(), LARGEST_RECORD))
VALUE = re.compile(r"^\s*\d+\s*$|\d[-:./]\d+[-:./]\d|=|: |(?:\S+ ){7}")
PARQUET_ROWS = 32
TIME = re.compile(r"\d:\d\d")
UNIT = re.compile(r"\D{0,20}")
TOTALS = re.compile(r"(?i)\W*+(?:grand |sub-?)?(?:totals?|sum)\b[\W\d]*+")
ZEEK_ESCAPE = re.compile(r"\\(?:\\|x([0-7][0-9a-f]))")


class Layout(NamedTuple):
    delimiter: str
    titles: int
    """Rows above the header."""
    units: bool
    """Whether the row below it only says what the columns are measured in."""


def find_layout(head: str) -> Layout | None:
    """A table has a row of names, with rows of the same width below it."""
    best: tuple[int, Layout | None] = (1, None)
    for delimiter in ",;\t|":
        try:
            reader = csv.reader(io.StringIO(head, newline=None), delimiter=delimiter)
            rows = list(itertools.islice(reader, 40))
        except csv.Error:
            continue
        widths = Counter(len(row) for row in rows if any(row))
        width = max(widths, key=lambda each: (widths[each], each), default=0)
        header = _find_header(rows, width)
        if header is not None and width > best[0] and 2 * widths[width] >= widths.total() - header:
            best = (width, Layout(delimiter, header, _starts_with_units(rows[header + 1 :])))
    return best[1]


def _starts_with_units(rows: list[list[str]]) -> bool:
    """A few short words and no digit, above rows that all have a time."""
    lines = [" ".join(row) for row in rows[:4] if any(row)]
    timed = len(lines) > 1 and all(TIME.search(line) for line in lines[1:])
    return timed and any(rows[0]) and all(UNIT.fullmatch(cell) for cell in rows[0])


def _find_header(rows: list[list[str]], width: int) -> int | None:
    """The first full row, or the one above it: Event Viewer does not name its last column."""
    for place, row in enumerate(rows[:12]):
        if len(row) >= width and 2 * sum(bool(cell.strip()) for cell in row) > width:
            if _is_header(row, rows[place + 1 :]):
                return place
            above = rows[place - 1] if place else []
            short = len(above) == width - 1 > 2 and _is_header(above, rows[place:])
            return place - 1 if short else None
    return None


def _is_header(row: list[str], below: list[list[str]]) -> bool:
    """Taking a record for the header would lose it, so any sign of a value rules that out."""
    others = [other for other in below if other != row]
    recurs = any(a and a == b for other in others for a, b in zip(row, other, strict=False))
    return not recurs and not any(len(cell) > 100 or VALUE.search(cell) for cell in row)


def read_csv(stream: IO[bytes], layout: Layout) -> Records:
    rows = _rows(io.TextIOWrapper(stream, "utf-8", "replace"), layout.delimiter)
    header, _ = next(itertools.islice(rows, layout.titles, None), ([], ""))
    names = _distinct(header)
    for place, (row, raw) in enumerate(rows):
        if not any(row) or row == header:
            continue
        if len(row) <= len(names) // 2:
            yield Rejected("far fewer cells than the header has names")
        elif TOTALS.fullmatch(raw) or (layout.units and not place):
            yield Rejected("a spreadsheet's row of units or totals")
        else:
            spare = (f"column{n + 1}" for n in itertools.count(len(names)))
            cells = zip(itertools.chain(names, spare), map(str.strip, row), strict=False)
            yield Record({name: cell for name, cell in cells if cell}, raw.strip("\n").encode())


def _rows(text: IO[str], delimiter: str) -> Iterator[tuple[list[str], str]]:
    """Each row with its own text. A stray quote must not swallow the rows after it."""
    consumed: list[str] = []

    def lines() -> Iterator[str]:
        while line := text.readline(LARGEST_RECORD):
            if len(line) == LARGEST_RECORD:
                raise UnreadableError(f"a row is {OVERSIZED.reason}")
            consumed.append(line)
            yield line

    split = partial(csv.reader, delimiter=delimiter, skipinitialspace=True)
    rows = split(lines(), strict=True)
    while True:
        consumed.clear()
        try:
            yield next(rows), "".join(consumed)
        except StopIteration:
            return
        except csv.Error:
            yield from ((next(split([line])), line) for line in consumed)


def _distinct(header: list[str]) -> list[str]:
    """The Azure portal marks its time columns in the header, and Splunk its lists."""
    names: dict[str, None] = {}
    for place, cell in enumerate(header, 1):
        name = cell.strip().removesuffix(" [UTC]").replace("{}", "")
        names[name if name and name not in names else f"{name or 'column'}{place}"] = None
    return list(names)


def read_directives(stream: IO[bytes]) -> Records:
    """The header can change part of the way through, as it does when a server restarts."""
    names: list[str] = []
    separator, extra, unset = " ", {}, {"-", "(empty)", ""}
    lists: list[str] = []
    for line in split_lines(stream):
        if isinstance(line, Rejected):
            yield line
            continue
        text = line.decode(errors="replace").rstrip(" ")
        if text.startswith("#separator "):
            separator = text[11:].strip().replace("\\x09", "\t") or "\t"
        elif text.startswith("#Fields:"):
            names = text.split()[1:]
        elif text.startswith("#"):
            directive, *values = text.split(separator)
            if directive == "#fields":
                names = values
            elif directive == "#path" and values:
                extra = {"_path": values[0]}
            elif directive == "#types":
                lists = [name for name, kind in zip(names, values, strict=False) if "[" in kind]
        elif len(cells := _cells(text, separator)) == len(names):
            fields: dict[str, Any] = {
                name: cell for name, cell in zip(names, cells, strict=True) if cell not in unset
            }
            fields.update({name: fields[name].split(",") for name in lists if name in fields})
            yield Record(fields | extra, text.encode())
        else:
            yield Rejected("not as many values as the #fields line has names")


def _cells(line: str, separator: str) -> list[str]:
    """Only Zeek names a separator. W3C logs use spaces or tabs."""
    if separator == " ":
        return line.split("\t") if "\t" in line else line.split()
    cells = line.split(separator)
    return [ZEEK_ESCAPE.sub(_unescape, cell) for cell in cells] if "\\" in line else cells


def _unescape(escape: re.Match[str]) -> str:
    return chr(int(escape[1], 16)) if escape[1] else "\\"


def read_parquet(file: IO[bytes]) -> Records:
    try:
        table = pq.ParquetFile(file)
        allowance = max(RATIO_APPLIES_FROM, GREATEST_RATIO * file.seek(0, io.SEEK_END))
        groups = map(table.metadata.row_group, range(table.num_row_groups))
        if sum(group.total_byte_size for group in groups) > allowance:
            raise UnreadableError(BOMB)
        # Few rows at a time, since each may repeat one large value that is stored once.
        for batch in table.iter_batches(PARQUET_ROWS, use_threads=False):
            columns = [_portable(column) for column in batch.columns]
            for row in pa.table(columns, names=batch.schema.names).to_pylist():
                present = {name: value for name, value in row.items() if value is not None}
                raw = orjson.dumps(present, default=_spell)
                if (allowance := allowance - len(raw)) < 0:
                    raise UnreadableError(BOMB)
                yield (
                    Record(orjson.loads(raw), raw, True) if len(raw) < LARGEST_RECORD else OVERSIZED
                )
    except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
        raise UnreadableError(f"not valid Parquet ({error})") from None


def _portable(column: Any) -> Any:
    """Python's times stop at microseconds."""
    if pa.types.is_timestamp(column.type):
        return column.cast(pa.timestamp("us", column.type.tz), safe=False)
    return column


def _spell(value: object) -> str:
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)
