"""Records in rows: CSV, Zeek's and IIS's logs with a `#fields` line, and Parquet."""

import csv
import io
import itertools
from collections import Counter
from collections.abc import Iterator
from typing import IO, Any, NamedTuple

import orjson
import pyarrow as pa
import pyarrow.parquet as pq

from phasegate.evidence.logs.records import (
    LARGEST_RECORD,
    OVERSIZED,
    Record,
    Records,
    Rejected,
    UnreadableError,
    split_lines,
)

csv.field_size_limit(max(csv.field_size_limit(), LARGEST_RECORD))


class Layout(NamedTuple):
    delimiter: str
    titles: int
    """Rows above the header."""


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
        header = next((n for n, row in enumerate(rows[:12]) if _names(row, width)), None)
        if header is not None and width > best[0] and 2 * widths[width] >= widths.total() - header:
            best = (width, Layout(delimiter, header))
    return best[1]


def _names(row: list[str], width: int) -> bool:
    names = [cell.strip() for cell in row if cell.strip()]
    return (
        len(row) >= width
        and len(names) > max(1, width // 2)
        and all(len(n) < 100 and n.count(" ") < 6 and not n[0].isdigit() for n in names)
        and not any("=" in name or ": " in name for name in names)
    )


def read_csv(stream: IO[bytes], layout: Layout) -> Records:
    text = io.TextIOWrapper(stream, "utf-8", "replace")
    consumed: list[str] = []

    def lines() -> Iterator[str]:
        while line := text.readline(LARGEST_RECORD):
            if len(line) == LARGEST_RECORD:
                raise UnreadableError(f"a row is {OVERSIZED.reason}")
            consumed.append(line)
            yield line

    rows = csv.reader(lines(), delimiter=layout.delimiter, skipinitialspace=True)
    try:
        header = next(itertools.islice(rows, layout.titles, None), [])
        names = _distinct(header)
        consumed.clear()
        for row in rows:
            raw = "".join(consumed).strip("\n").encode()
            consumed.clear()
            if not any(row) or row == header:
                continue
            if len(row) <= len(names) // 2:
                yield Rejected("far fewer cells than the header has names")
                continue
            spare = (f"column{n + 1}" for n in itertools.count(len(names)))
            cells = zip(itertools.chain(names, spare), map(str.strip, row), strict=False)
            yield Record({name: cell for name, cell in cells if cell}, raw)
    except csv.Error as error:
        raise UnreadableError(f"not valid CSV at line {rows.line_num} ({error})") from None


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
    if separator != " ":
        return line.split(separator)
    if "\t" in line:
        return line.split("\t")
    return line.split()


def read_parquet(file: IO[bytes]) -> Records:
    try:
        for batch in pq.ParquetFile(file).iter_batches(1024):
            columns = [_portable(column) for column in batch.columns]
            for row in pa.table(columns, names=batch.schema.names).to_pylist():
                present = {name: value for name, value in row.items() if value is not None}
                raw = orjson.dumps(present, default=_spell)
                yield Record(orjson.loads(raw), raw, True)
    except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
        raise UnreadableError(f"not valid Parquet ({error})") from None


def _portable(column: Any) -> Any:
    """Python's times stop at microseconds."""
    if pa.types.is_timestamp(column.type):
        return column.cast(pa.timestamp("us", column.type.tz), safe=False)
    return column


def _spell(value: object) -> str:
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)
