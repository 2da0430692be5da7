"""The rules reasoner's summary, severity and actions."""

from functools import cache
from importlib.resources import files
from string import Formatter

import yaml
from pydantic import BaseModel, TypeAdapter

from phasegate.cases.alert import Entity
from phasegate.cases.evidence import Brief, Item, Lead
from phasegate.cases.report import Severity
from phasegate.evidence.brief.follow import BY_TRAIL
from phasegate.evidence.brief.wording import listed
from phasegate.reasoning.grounding import occurs
from phasegate.reasoning.rules_weights import Weighing
from phasegate.workflows.outputs import SUMMARY_WORDS

MOST_ACTIONS = 5
MOST_SENTENCES = 3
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


def summary(brief: Brief, weighing: Weighing, credible: set[str], reply: str = "") -> str:
    """Any reply to a question, the verdict, then the deciding facts whose claims stood."""
    leads, opening = _varied(weighing.deciding), outcome(weighing)
    if opening == "inconclusive":
        leads = [*weighing.suspicious[:2], *weighing.innocent[:1]]
        sides = {lead.direction for lead in leads}
        opening = "mixed" if len(sides) > 1 else next(iter(sides), "silent")
    # Where a trail led is as much of the story as the alert's own second lead.
    traced = [lead for lead in leads if lead.chain.startswith(BY_TRAIL) and lead.strength != "weak"]
    leads = [*leads[:1], *traced[:1], *leads[1:]]
    items = [item for item in brief.items if not item.context]
    facts: list[Item] = [*leads, *(item for item in items if item.lookup != "record")]
    # A rule's lead on the alerted record tells of it already.
    if not any(lead.link == "alerted" and lead.lookup == "detections" for lead in leads[:2]):
        facts = [*items[:1], *facts]
    strong = any(lead.strength == "strong" for lead in _apart(brief))
    closing = ["Other suspicious activity in these logs is not tied to this alert."] * strong
    parts = [*filter(None, [reply]), OPENINGS[opening]]
    texts = [fact.text for fact in facts if fact.text in credible]
    for text in texts:
        fits = len(" ".join([*parts, text, *closing]).split()) <= SUMMARY_WORDS
        if fits and len(parts) <= MOST_SENTENCES and text not in parts:
            parts.append(text)
    return " ".join([*parts, *closing])


def _varied(leads: list[Lead]) -> list[Lead]:
    """One lead for each technique, so that a summary tells several steps and not one thrice."""
    first: dict[str, Lead] = {}
    for lead in leads:
        first.setdefault(lead.techniques[0].partition(".")[0] if lead.techniques else lead.id, lead)
    return list(first.values())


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


def actions(brief: Brief, weighing: Weighing, evidence: str, reached: list[Entity]) -> list[str]:
    known = {entity.type: entity.value for entity in reversed(brief.entities)}
    # An alert's address, key or file may be the victim's: only a lead marks one as hostile.
    known = {name: known[name] for name in ("host", "user") if name in known}
    known |= {entity.type: entity.value for entity in reversed(brief.indicators)}
    known = {name: value for name, value in known.items() if occurs(value, evidence)}
    shown = techniques(weighing.deciding)
    domains = {lead.domain for lead in weighing.deciding}
    chosen = [
        action.say.format(**known)
        for action in _actions()[outcome(weighing)]
        if all(name in known for _, name, _, _ in Formatter().parse(action.say) if name)
        and (not action.when or any(each.startswith(action.when) for each in shown))
        and (not action.domain or action.domain in domains)
    ][:MOST_ACTIONS]
    further = [e.value for e in reached if e not in brief.entities and occurs(e.value, evidence)]
    if further and weighing.verdict == "malicious":
        chosen.append(f"Examine and contain {listed(further[:4])} too, where the trail led.")
    if any(lead.strength == "strong" for lead in _apart(brief)):
        chosen.append("Open a separate case for the nearby activity.")
    return chosen
