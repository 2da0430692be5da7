"""The rules reasoner: leads become findings, and their weight becomes the verdict."""

import asyncio

from phasegate.cases.evidence import Brief, Item, Lead
from phasegate.cases.work import Finding, Verdict
from phasegate.reasoning.desk import Desk
from phasegate.reasoning.protocol import Decision, Directive, Note, Review, Score, View
from phasegate.workflows.outputs import Answer, Claim, Conclusion
from phasegate.workflows.verdicts import Bar

WEIGHT = {"weak": 0.3, "moderate": 1.0, "strong": 2.0}


def tied(brief: Brief, direction: str) -> list[Lead]:
    return [lead for lead in brief.leads if lead.link != "nearby" and lead.direction == direction]


def lean(brief: Brief) -> Verdict:
    explained = {id for lead in tied(brief, "innocent") for id in lead.explains}
    against = sum(WEIGHT[x.strength] for x in tied(brief, "suspicious") if x.id not in explained)
    if against >= WEIGHT["strong"]:
        return "malicious"
    in_favour = sum(WEIGHT[lead.strength] for lead in tied(brief, "innocent"))
    return "benign" if in_favour >= max(WEIGHT["moderate"], 2 * against) else "inconclusive"


def _claim(item: Item) -> Claim:
    direction = item.direction if isinstance(item, Lead) else "neutral"
    return Claim(claim=item.text, direction=direction, events=item.events, queries=[item.query])


class RulesReasoner:
    async def direct(self, view: View) -> Directive:
        if view.phase.envelope.ask == "all" or not view.brief.frontier:
            return Directive(question="What led to the alerted activity, and what followed it?")
        entity = view.brief.frontier[0]
        trail = await asyncio.to_thread(view.file.trail, view.state.round, entity)
        domains = [item.domain for item in (*trail.leads, *trail.items)]
        experts = view.workflow.asked_in(view.phase)
        expert = max(experts, key=lambda expert: sum(map(domains.count, expert.domains)))
        text = f"Follow {entity.type} {entity.value}, the strongest trail not yet explored."
        return Directive(
            question=f"What else did {entity.type} {entity.value} do?",
            expert=expert.id,
            entity=entity.value,
            journal=[Note(type="decision", text=text, priority="high", follow_ups=[], cites=[])],
        )

    async def answer(self, view: View, desk: Desk) -> Answer:
        leads = [lead for lead in desk.part.leads if lead.link != "nearby"]
        shown = [item for item in (*leads, *desk.part.items) if item.text in desk.share.text]
        return Answer(findings=[_claim(item) for item in shown[:20]])

    async def review(self, view: View, findings: list[Finding]) -> Review:
        scores = [
            Score(id=f.id, score=0.9, reason="Several records agree.")
            if len(f.events) > 1
            else Score(id=f.id, score=0.7, reason="One record shows it.")
            for f in findings
        ]
        confidence = sum(score.score for score in scores) / len(scores)
        return Review(scores=scores, summary=findings[0].claim, confidence=confidence)

    async def decide(self, view: View, allowed: list[str], bars: dict[Verdict, Bar]) -> Decision:
        last, verdict = view.workflow.last.id, lean(view.brief)
        narrow = [id for id in allowed if view.workflow.phase(id).envelope.ask == "one"]
        if verdict == "inconclusive" and view.brief.frontier and narrow:
            return Decision(phase=narrow[0], rationale="A trail is still unexplored.")
        onward = last if last in allowed else view.phase.next or last
        return Decision(phase=onward, rationale=f"The leads point to {verdict}.")

    async def conclude(
        self, view: View, findings: list[Finding], bars: dict[Verdict, Bar], evidence: str
    ) -> Conclusion:
        verdict = lean(view.brief)
        leads = tied(view.brief, "innocent" if verdict == "benign" else "suspicious")
        return Conclusion(
            summary=" ".join(lead.text for lead in leads[:2]) or "No lead points either way.",
            verdict=verdict,
            confidence=view.state.timeline.confidence,
            severity="high" if verdict == "malicious" else "none",
            cause=next((lead.cause for lead in leads if lead.cause), "none"),
            techniques=[technique for lead in leads for technique in lead.techniques],
            actions=[],
        )
