"""How the rules reasoner weighs leads. It abstains unless one side clearly outweighs the other."""

from dataclasses import dataclass

from phasegate.cases.evidence import Brief, Lead, Strength
from phasegate.cases.work import Verdict

WEIGHT: dict[Strength, float] = {"weak": 0.5, "moderate": 1.5, "strong": 3.0}
INDIRECT = 1 / 3
"""The part of its weight that a loosely tied lead keeps."""
FAINT_CAP = 1.0
"""Busy actors collect weak and loose leads without end, so together these count for no more."""
MALICIOUS = 2.0
BENIGN = 1.5


@dataclass(frozen=True)
class Weighing:
    """The leads tied to the alert, the most telling first."""

    suspicious: list[Lead]
    """Those that no innocent lead explains."""
    innocent: list[Lead]
    explained: list[Lead]

    @property
    def against(self) -> float:
        return _total(self.suspicious)

    @property
    def in_favour(self) -> float:
        return _total(self.innocent)

    @property
    def verdict(self) -> Verdict:
        firm = [lead for lead in self.suspicious if not _faint(lead)]
        strong = [lead for lead in self.suspicious if lead.strength == "strong"]
        # An innocent ancestry or a familiar key never outweighs a hostile act.
        if any(lead.direct for lead in strong) or self.against - self._doubt >= MALICIOUS:
            return "malicious"
        if not firm and not strong and self.in_favour >= BENIGN:
            return "benign"
        return "inconclusive"

    @property
    def confidence(self) -> float:
        """It grows with the margin, and rules never claim certainty."""
        if self.verdict == "inconclusive":
            return 0.3
        margin = max(abs(self.against - self.in_favour), 1.0)
        return round(min(0.95, 0.55 + 0.08 * margin), 2)

    @property
    def deciding(self) -> list[Lead]:
        return self.innocent if self.verdict == "benign" else self.suspicious

    @property
    def _doubt(self) -> float:
        return _total([lead for lead in self.innocent if not _faint(lead)]) / 2


def weigh(brief: Brief) -> Weighing:
    tied = sorted((x for x in brief.leads if x.link != "nearby"), key=lambda x: -_weight(x))
    innocent = [lead for lead in tied if lead.direction == "innocent"]
    excused = {id for lead in innocent for id in lead.explains}
    suspicious = [lead for lead in tied if lead.direction == "suspicious"]
    return Weighing(
        suspicious=[lead for lead in suspicious if lead.id not in excused],
        innocent=innocent,
        explained=[lead for lead in suspicious if lead.id in excused],
    )


def _weight(lead: Lead) -> float:
    return WEIGHT[lead.strength] * (1 if lead.direct else INDIRECT)


def _faint(lead: Lead) -> bool:
    return lead.strength == "weak" or not lead.direct


def _total(leads: list[Lead]) -> float:
    """A technique counts once, at its strongest, and so does an event that many rules match."""
    firm = faint = 0.0
    counted: set[str] = set()
    for lead in leads:
        matched = lead.events[:1] if lead.lookup == "detections" else []
        if any(marks and counted.issuperset(marks) for marks in (lead.techniques, matched)):
            continue
        counted.update(lead.techniques, matched)
        if _faint(lead):
            faint += _weight(lead)
        else:
            firm += _weight(lead)
    return firm + min(faint, FAINT_CAP)
