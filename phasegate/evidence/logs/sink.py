"""The Parquet file that events are kept in."""

from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from phasegate.evidence.logs.columns import COLUMNS, number
from phasegate.evidence.logs.mapping import Row
from phasegate.evidence.logs.records import MEGABYTE

SCHEMA = pa.schema(
    [(name, pa.int64() if clean is number else pa.string()) for name, clean in COLUMNS.items()]
    + [("id", pa.string()), ("file", pa.string()), ("record", pa.int64()), ("copies", pa.int64())]
    + [("fields", pa.string()), ("raw", pa.string()), ("added", pa.int32())]
    + [("time", pa.timestamp("us")), ("exact", pa.bool_())]
)
"""Where `raw` is null, it is `fields` without the `added` characters after the opening brace."""

GROUP_BYTES = 12 * MEGABYTE
GROUP_ROWS = 30_000


class Sink:
    """Writes rows in groups, so that memory does not grow with the logs."""

    def __init__(self, target: Path) -> None:
        narrow = [name for name in SCHEMA.names if name not in ("id", "fields", "raw")]
        self._writer = pq.ParquetWriter(
            target,
            SCHEMA,
            compression="lz4",
            use_dictionary=[name for name in narrow if name not in ("record", "time")],
            write_statistics=["time", "source", "kind", "code"],
            store_schema=False,
        )
        self._rows: list[Row] = []
        self._size = 0

    def add(self, rows: list[Row], size: int) -> None:
        self._rows += rows
        self._size += size
        if self._size >= GROUP_BYTES or len(self._rows) >= GROUP_ROWS:
            self._flush()

    def _flush(self) -> None:
        if self._rows:
            columns = zip(zip(*self._rows, strict=True), SCHEMA.types, strict=True)
            self._writer.write_table(pa.table([_array(*c) for c in columns], schema=SCHEMA))
        self._rows, self._size = [], 0

    def close(self) -> None:
        self._flush()
        self._writer.close()


def _array(values: tuple[Any, ...], kind: Any) -> Any:
    """Every reader gives valid UTF-8, and checking it again would slow the load by a tenth."""
    if kind == pa.string():
        return pa.array(values, pa.binary()).view(kind)
    return pa.array(values, kind)
