"""The parts of a report that a case has while it is still running."""

from collections.abc import Collection

from phasegate.cases.alert import Alert, Entity
from phasegate.cases.evidence import Brief
from phasegate.cases.history import History
from phasegate.cases.work import Finding, Transition


def _weight(finding: Finding) -> tuple[bool, float]:
    return finding.direction != "neutral", finding.credibility or 0


class Draft:
    """Has the attributes of a report that its sections are made from."""

    def __init__(
        self, alert: Alert, brief: Brief | None, past: History, events: Collection[str]
    ) -> None:
        ranked = sorted(past.findings.values(), key=_weight, reverse=True)
        ids = set(past.findings)
        pending = [f for _, reply in past.replies for f in reply.findings if f.id not in ids]
        credible = [finding for finding in ranked if finding.credible]
        self.alert = alert
        self.alerted = brief.alerted if brief else []
        self.coverage = brief.coverage if brief else None
        self.events = events
        self.findings = [finding for finding in credible if not finding.nearby] + pending
        self.nearby = [finding for finding in credible if finding.nearby]
        self.doubted = [finding for finding in ranked if not finding.credible]
        self.dropped = [claim for _, reply in past.replies for claim in reply.dropped]
        self.objections = past.objections
        self.timeline = past.timeline.entries
        summary, confidence = past.timeline.summary, past.timeline.confidence
        self.assessment = summary and f"The Critic, {confidence:.0%} confident: {summary}"
        self.gaps = past.timeline.gaps + past.gaps
        self.journal = past.journal
        self.actions: list[str] = []
        self.indicators: list[Entity] = []
        self.transitions: list[Transition] = past.transitions
