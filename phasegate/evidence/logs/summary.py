"""What is kept beside a Parquet file of events."""

from pydantic import BaseModel, Field

from phasegate.cases.evidence import LogFile


class Reading(LogFile):
    offsets: dict[str, int] = Field(default_factory=dict)
    """For each host, microseconds to add to the times that came from the collector's clock."""
    yearless: bool = False


class Summary(BaseModel):
    files: list[Reading]
    year_hint: int | None = None
    checksum: str = ""
