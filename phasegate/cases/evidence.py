"""What the logs yield for a case: events, queries, leads, coverage and the brief.

All text here is masked already, and none of it is to be trusted.
"""

from typing import Literal

import xxhash
from pydantic import AwareDatetime, BaseModel

from phasegate.cases.alert import Entity

Domain = Literal["access", "cloud", "code", "endpoint", "network", "threat"]
Direction = Literal["suspicious", "innocent", "neutral"]
Strength = Literal["weak", "moderate", "strong"]
Cause = Literal["authorised", "faulty_rule"]
Link = Literal["alerted", "chain", "nearby"]
"""The alerted record itself; the actor's own session, tree or doing; or only the same place."""


def short_id(prefix: str, *parts: object) -> str:
    """An id that is the same whenever its parts are."""
    return prefix + xxhash.xxh3_64_hexdigest(repr(parts).encode())[:8]


class Event(BaseModel):
    """A copy of one log record."""

    id: str
    file: str
    record: int
    """Its place in the file, counted from 1."""
    time: AwareDatetime | None
    source: str
    summary: str
    """One line, for prompts and lists."""
    raw: str
    """The whole record, decoded and then masked."""
    addresses_analyst: bool = False


class Query(BaseModel):
    """A question put to the logs, and the page of its answer that was shown."""

    id: str
    purpose: str
    sql: str | None
    """What `phasegate query` reruns. None for a live source or a user's tool."""
    total: int
    events: list[str] = []
    result: str = ""


class Item(BaseModel):
    """One fact of the brief, in a sentence whose every value occurs in its events."""

    lookup: str
    domain: Domain
    text: str
    events: list[str]
    query: str
    context: bool = False
    """It is background, and says nothing of what the alerted actor did."""


class Lead(Item):
    """A fact that points towards a verdict."""

    id: str
    direction: Literal["suspicious", "innocent"]
    strength: Strength
    link: Link
    chain: str = ""
    """How it connects to the alerted record, in a few words."""
    direct: bool = True
    """False when the chain is only a shared desktop session, or a key in other hands."""
    techniques: list[str] = []
    explains: list[str] = []
    """Ids of the suspicious leads that this innocent one accounts for."""
    cause: Cause | None = None
    """For an innocent lead: a person's legitimate act, or routine that a rule should not flag."""
    addresses_analyst: bool = False


class LogFile(BaseModel):
    """What was read from one file."""

    path: str
    format: str
    records: int = 0
    rejected: int = 0
    duplicates: int = 0
    first: AwareDatetime | None = None
    last: AwareDatetime | None = None
    notes: list[str] = []
    """What was assumed, and why records were rejected."""
    error: str | None = None


class Source(BaseModel):
    """All the events of one kind of log."""

    name: str
    files: int
    events: int
    first: AwareDatetime | None = None
    last: AwareDatetime | None = None


class Coverage(BaseModel):
    """Whether the logs can speak to the alert at all."""

    sources: list[Source] = []
    covered: bool
    """The alerted record was found, or its source spans the alert's time and holds its entities."""
    reason: str
    guessed: bool = False
    """Covered, but the record is a best guess or absent, so nothing can show it to be innocent."""
    defects: list[str] = []
    """Unreadable files, rejected records, cleared logs, holes, and assumed or offset clocks."""


class Brief(BaseModel):
    """What an analyst would look up first. Items and leads come most telling first."""

    alerted: list[str] = []
    entities: list[Entity] = []
    coverage: Coverage
    items: list[Item] = []
    leads: list[Lead] = []
    queries: list[Query] = []
    frontier: list[Entity] = []
    """Entities tied to the alert whose own trail is not in this brief, most promising first."""
    indicators: list[Entity] = []
    """Addresses, domains, hashes, files and keys from suspicious leads tied to the alert."""
    omitted: list[str] = []
