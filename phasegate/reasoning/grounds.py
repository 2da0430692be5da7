"""What the verdict gates need to know, gathered from a case."""

from phasegate.cases.evidence import Brief
from phasegate.cases.state import State
from phasegate.cases.work import Finding, Verdict
from phasegate.reasoning.casefile import Casefile
from phasegate.reasoning.grounding import adds_to, occurs, text_of
from phasegate.workflows.verdicts import Bar, Grounds, bar

VERDICTS: tuple[Verdict, ...] = ("malicious", "benign")


def bars(file: Casefile, state: State, findings: list[Finding]) -> dict[Verdict, Bar]:
    """The verdicts that the gates would refuse as the case stands. This blocks."""
    brief = file.brief(state.round)
    grounds = Grounds(
        uncovered=None if _covered(file, brief) else brief.coverage.reason,
        guessed=brief.coverage.reason if brief.coverage.guessed else None,
        findings=findings,
        leads=brief.leads,
        idle=_restating(file, brief, findings) | _untied(brief, findings),
        steering=_steering(file, brief),
        failed=tuple(name for name, reply in state.answers.items() if reply.status == "failed"),
    )
    return {verdict: why for verdict in VERDICTS if (why := bar(grounds, verdict))}


def _covered(file: Casefile, brief: Brief) -> bool:
    """The logs cover the alert, or a live source returned records of one of its entities."""
    if brief.coverage.covered:
        return True
    live = [query for query in file.record.queries(file.case).values() if query.sql is None]
    results = text_of(file.events(id for query in live for id in query.events).values())
    return any(occurs(entity.value, results) for entity in file.setup.alert.entities)


def _restating(file: Casefile, brief: Brief, findings: list[Finding]) -> frozenset[str]:
    """Suspicious findings that cite only the alerted record, and take nothing new from it."""
    alerted = set(brief.alerted)
    weighty = (x for x in brief.leads if x.direction == "suspicious" and x.strength != "weak")
    if any(alerted & set(lead.events) for lead in weighty):
        return frozenset()
    record, alert = text_of(file.events(alerted).values()), file.setup.alert
    said = f"{alert.raw} {alert.title} {alert.description}"
    return frozenset(
        finding.id
        for finding in findings
        if finding.direction == "suspicious"
        and set(finding.events) <= alerted
        and not adds_to(finding.claim, said, record)
    )


def _untied(brief: Brief, findings: list[Finding]) -> frozenset[str]:
    """Findings that rest only on nearby leads, whatever their Expert called them."""
    apart = [lead for lead in brief.leads if lead.link == "nearby"]
    others = [fact for fact in (*brief.leads, *brief.items) if fact not in apart]
    tied = {*brief.alerted, *(id for fact in others for id in fact.events)}
    nearby = {id for lead in apart for id in lead.events} - tied
    return frozenset(finding.id for finding in findings if set(finding.events) <= nearby)


def _steering(file: Casefile, brief: Brief) -> frozenset[str]:
    """Rules cannot be swayed, so for them only the actor's own text counts. A model can be."""
    own = (lead for lead in brief.leads if lead.addresses_analyst and lead.link != "nearby")
    found = {id for lead in own for id in lead.events}
    if file.setup.models:
        found |= {id for id, e in file.record.events(file.case).items() if e.addresses_analyst}
    return frozenset(found)
