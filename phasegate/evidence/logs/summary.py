"""What is kept beside a Parquet file of events."""

from pydantic import BaseModel

from phasegate.cases.evidence import LogFile


class Reading(LogFile):
    offset: int = 0
    """Microseconds to add to the times that came from the collector's clock."""
    yearless: bool = False


class Summary(BaseModel):
    files: list[Reading]
    year_hint: int | None = None
    checksum: str = ""
