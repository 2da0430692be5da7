"""The rules reasoner's summary, severity and actions."""

from functools import cache
from importlib.resources import files
from string import Formatter

import yaml
from pydantic import BaseModel, TypeAdapter

from phasegate.cases.evidence import Brief, Lead
from phasegate.cases.report import Severity
from phasegate.reasoning.rules_weights import Weighing
from phasegate.workflows.outputs import SUMMARY_WORDS

MOST_ACTIONS = 5
GRAVE = ("T1003", "T1485", "T1486", "T1490", "T1537", "T1558")
"""Techniques by which credentials or data are lost at scale."""
OPENINGS = {
    "malicious": "This is an attack.",
    "authorised": "This is authorised activity.",
    "faulty_rule": "This is routine activity that the rule should not flag.",
    "mixed": "The evidence points both ways.",
    "suspicious": "This is suspicious, but the logs do not show enough to call it an attack.",
    "innocent": "This looks ordinary, but the logs do not show enough to clear it.",
    "silent": "The logs show neither an attack nor an innocent cause.",
}


class Action(BaseModel):
    say: str
    when: tuple[str, ...] = ()
    domain: str | None = None


@cache
def _actions() -> dict[str, list[Action]]:
    text = (files(__package__) / "rules_actions.yaml").read_text("utf-8")
    return TypeAdapter(dict[str, list[Action]]).validate_python(yaml.safe_load(text))


def outcome(weighing: Weighing) -> str:
    """The verdict, with benign told apart by its cause."""
    if weighing.verdict != "benign":
        return weighing.verdict
    return next((lead.cause for lead in weighing.innocent if lead.cause), "authorised")


def summary(brief: Brief, weighing: Weighing, credible: set[str]) -> str:
    """The verdict, then the leads that decide it, in whole sentences whose claims stood."""
    leads, opening = weighing.deciding, outcome(weighing)
    if opening == "inconclusive":
        leads = [*weighing.suspicious[:2], *weighing.innocent[:2]]
        sides = {lead.direction for lead in leads}
        opening = "mixed" if len(sides) > 1 else next(iter(sides), "silent")
    record = [item.text for item in brief.items if item.lookup == "record"][:1]
    told = [lead.text for lead in leads if lead.text in credible][:3]
    # A lead on the alerted record tells of it already.
    if not any(set(lead.events) & set(brief.alerted) for lead in leads[:3]):
        told = [*(text for text in record if text in credible), *told]
    closing = []
    if _apart(brief):
        closing = ["Other suspicious activity in these logs is not tied to this alert."]
    parts = [OPENINGS[opening]]
    for text in told:
        if len(" ".join([*parts, text, *closing]).split()) <= SUMMARY_WORDS:
            parts.append(text)
    return " ".join([*parts, *closing])


def _apart(brief: Brief) -> list[Lead]:
    """The nearby leads that no trail has tied to the alert since."""
    tied = {id for lead in brief.leads if lead.link != "nearby" for id in lead.events}
    return [lead for lead in brief.leads if not tied & set(lead.events)]


def techniques(leads: list[Lead]) -> list[str]:
    firm = [lead for lead in leads if lead.direct and lead.strength != "weak"] or leads
    return list(dict.fromkeys(technique for lead in firm for technique in lead.techniques))


def severity(weighing: Weighing) -> Severity:
    if weighing.verdict == "benign":
        return "none"
    if weighing.verdict == "inconclusive":
        return "medium" if weighing.suspicious else "low"
    strong = [lead for lead in weighing.suspicious if lead.strength == "strong" and lead.direct]
    return "critical" if any(each.startswith(GRAVE) for each in techniques(strong)) else "high"


def actions(brief: Brief, weighing: Weighing) -> list[str]:
    known = {entity.type: entity.value for entity in reversed(brief.entities)}
    # An alert's address, key or file may be the victim's: only a lead marks one as hostile.
    known = {name: known[name] for name in ("host", "user") if name in known}
    known |= {entity.type: entity.value for entity in reversed(brief.indicators)}
    shown = techniques(weighing.deciding)
    domains = {lead.domain for lead in weighing.deciding}
    chosen = [
        action.say.format(**known)
        for action in _actions()[outcome(weighing)]
        if all(name in known for _, name, _, _ in Formatter().parse(action.say) if name)
        and (not action.when or any(each.startswith(action.when) for each in shown))
        and (not action.domain or action.domain in domains)
    ][:MOST_ACTIONS]
    if any(lead.strength == "strong" for lead in _apart(brief)):
        chosen.append("Open a separate case for the nearby activity.")
    return chosen
