"""The timeline, which code orders and merges from the times of the events."""

from collections.abc import Iterable

from phasegate.cases.work import Finding, TimelineEntry


def timeline(findings: Iterable[Finding]) -> list[TimelineEntry]:
    """Credible findings in order. Those on the same events are one entry, in the best's words."""
    entries: dict[frozenset[str], TimelineEntry] = {}
    for finding in sorted(findings, key=lambda finding: -(finding.credibility or 0)):
        if finding.credible and finding.time and not finding.nearby:
            first = TimelineEntry(
                time=finding.time, text=finding.claim, findings=[], events=finding.events
            )
            entries.setdefault(frozenset(finding.events), first).findings.append(finding.id)
    return sorted(entries.values(), key=lambda entry: entry.time)
