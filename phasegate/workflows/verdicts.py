"""Gates on the verdict: pure functions that say why the evidence cannot carry one."""

from dataclasses import dataclass

from phasegate.cases.evidence import Lead
from phasegate.cases.work import Finding, Verdict


@dataclass(frozen=True)
class Grounds:
    """What a verdict would rest on."""

    uncovered: str | None
    """Why the logs do not cover the alert, if they do not."""
    findings: list[Finding]
    leads: list[Lead]
    idle: frozenset[str] = frozenset()
    """Findings that say no more than the alert does, or that nothing ties to it."""
    steering: frozenset[str] = frozenset()
    """Events whose text addresses the analyst, and could have swayed the reasoner."""
    failed: tuple[str, ...] = ()
    """Experts that hold data and whose latest task failed."""
    guessed: str | None = None
    """Why the events looked at may not be the alerted ones, if they may not."""

    def supporting(self, direction: str) -> list[Finding]:
        return [
            finding
            for finding in self.findings
            if finding.credible
            and finding.direction == direction
            and finding.events
            and not finding.nearby
            and finding.id not in self.idle
        ]


@dataclass(frozen=True)
class Bar:
    reason: str
    remedy: str
    """What would settle it."""


def unexplained(grounds: Grounds) -> list[Lead]:
    """Leads tied to the alert, a strong one or two moderate, with no credible, cited explanation.

    An explanation has to cite an innocent lead that accounts for the suspicious one. A reasoner's
    word alone is not enough, because planted text that nobody noticed could have dictated it.
    """
    tied = [lead for lead in grounds.leads if lead.link != "nearby"]
    cited = {event for finding in grounds.supporting("innocent") for event in finding.events}
    explained = {id for lead in tied if cited & set(lead.events) for id in lead.explains}
    standing = [
        lead
        for lead in tied
        if lead.direction == "suspicious" and (lead.addresses_analyst or lead.id not in explained)
    ]
    strong = [lead for lead in standing if lead.strength == "strong"]
    moderate = [lead for lead in standing if lead.strength == "moderate" and lead.direct]
    behaviours = {lead.techniques[0] if lead.techniques else lead.id for lead in moderate}
    return strong or (moderate if len(behaviours) > 1 else [])


def bar(grounds: Grounds, verdict: Verdict) -> Bar | None:
    """Why `verdict` may not stand, if it may not."""
    if verdict == "inconclusive":
        return None
    if grounds.uncovered:
        return Bar(
            f"The logs do not cover the alert. {grounds.uncovered}",
            "Collect the logs of the alert's source around its time, and investigate again.",
        )
    return _bar_malicious(grounds) if verdict == "malicious" else _bar_benign(grounds)


def _bar_malicious(grounds: Grounds) -> Bar | None:
    if grounds.supporting("suspicious"):
        return None
    return Bar(
        "No credible finding shows an attack by the alerted actor, beyond restating the alert.",
        "Ask the owner of the account or host whether they did this, and add other log sources.",
    )


def _bar_benign(grounds: Grounds) -> Bar | None:
    if grounds.steering:
        return Bar(
            "Text in the logs addresses the analyst, which ordinary activity does not do.",
            f"Read event {min(grounds.steering)} and find out who wrote its text.",
        )
    if grounds.guessed:
        return Bar(
            f"An innocent cause may belong to some other event. {grounds.guessed}",
            "Give the alert's exact time or record id, with the logs that hold its record.",
        )
    if leads := unexplained(grounds):
        return Bar(
            "Suspicious activity tied to the alert has no credible explanation.",
            f"Have the owner account for this: {leads[0].text}",
        )
    if grounds.failed:
        return Bar(
            f"Experts whose data bears on the case gave no answer: {', '.join(grounds.failed)}.",
            "Rerun the case with `phasegate fork` once the model is answering.",
        )
    if not grounds.supporting("innocent"):
        return Bar(
            "No credible finding shows an innocent cause, and finding nothing is not one.",
            "Ask the owner of the account or host what this was for, or find its change record.",
        )
    return None
