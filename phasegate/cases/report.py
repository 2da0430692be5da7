"""The report: one document that every door returns and every renderer reads."""

from typing import Literal

from pydantic import AwareDatetime, BaseModel

from phasegate.cases.alert import Alert, Entity
from phasegate.cases.evidence import Cause, Coverage, Event, Query
from phasegate.cases.work import (
    Dropped,
    Finding,
    Gap,
    JournalEntry,
    Objection,
    TimelineEntry,
    Transition,
    Usage,
    Verdict,
)

Severity = Literal["none", "low", "medium", "high", "critical"]


class Nearby(BaseModel):
    """Activity that is not the alerted actor's, and deserves a case of its own."""

    claim: str
    events: list[str]
    queries: list[str]


class Report(BaseModel):
    case: str
    verdict: Verdict
    confidence: float
    reasoner: Literal["rules", "model"]
    models: dict[str, str] = {}
    """The model of each tier."""
    summary: str
    overruled: str | None = None
    """Why a gate refused the reasoner's verdict, if one did."""
    severity: Severity
    cause: Cause | None = None
    """Why a benign alert fired."""
    alert: Alert
    alerted: list[str]
    """Ids of the alerted record."""
    scope: list[Entity]
    techniques: list[str] = []
    actions: list[str]
    """The first is the next thing to do."""
    findings: list[Finding]
    """Credible findings about the alerted activity, the most decisive first."""
    doubted: list[Finding] = []
    """Findings that the Critic scored below 0.5."""
    dropped: list[Dropped] = []
    objections: list[Objection] = []
    timeline: list[TimelineEntry]
    gaps: list[Gap]
    indicators: list[Entity]
    nearby: list[Nearby]
    coverage: Coverage
    logs: list[str]
    reading: dict[str, str] = {}
    """The options that the logs were read with, which a rerun query needs: year, zone and so on."""
    journal: list[JournalEntry] = []
    transitions: list[Transition]
    events: dict[str, Event]
    queries: dict[str, Query]
    usage: Usage
    finished: AwareDatetime

    def _repr_html_(self) -> str:
        # A notebook looks for this method on the object, so the import has to run upwards.
        from phasegate.reports.html import fragment

        return fragment(self)
