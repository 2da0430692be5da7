"""A step of a run in a few words, for the terminal's progress and the dashboard's history."""

from typing import NamedTuple

from phasegate.cases.case import Step
from phasegate.cases.state import Reply
from phasegate.cases.work import Finding, Transition
from phasegate.reports.outline import describe_move
from phasegate.reports.text import count

WORKERS = {
    "intake": "Intake",
    "director": "Director",
    "critic": "Critic",
    "director_decision": "Decision",
    "report": "Report",
}


class Told(NamedTuple):
    who: str
    text: str
    tone: str = ""
    """A verdict, who decided a transition, `failed`, or `idle` for an Expert with no data."""


def worker(node: str, part: str = "") -> str:
    return part.capitalize() if node.endswith("expert") else WORKERS.get(node, "Operator")


def tell(step: Step) -> Told:
    who, update = worker(step.node, step.part), step.update
    if step.node == "intake":
        return Told(who, "Read the logs and built the brief.")
    if step.node == "critic":
        findings = [Finding(**finding) for finding in update.get("findings", [])]
        credible = sum(finding.credible for finding in findings)
        text = f"{credible} of {count(len(findings), 'finding')} credible"
        objections = len(update.get("objections", []))
        return Told(who, f"{text}, {count(objections, 'objection')}" if objections else text)
    if step.node.endswith("expert"):
        return _reply(who, Reply(**update["answers"][step.part]))
    if report := update.get("report"):
        text = f"{report['verdict'].capitalize()}, {report['confidence']:.0%} confidence"
        return Told(who, text, report["verdict"])
    if update.get("transition"):
        move = Transition(**update["transition"])
        return Told(who, describe_move(move), move.decided_by)
    if step.node == "director":
        return Told(who, update["question"]["text"])
    return Told(who, " ".join(note["text"] for note in update.get("journal", [])), "operator")


def _reply(who: str, reply: Reply) -> Told:
    if reply.status == "no_data":
        return Told(who, "no data that bears on the case", "idle")
    if reply.status == "failed":
        return Told(who, f"failed: {reply.error}", "failed")
    dropped = f", {len(reply.dropped)} dropped" if reply.dropped else ""
    return Told(who, count(len(reply.findings), "finding") + dropped)
