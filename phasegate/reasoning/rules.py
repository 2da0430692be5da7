"""The rules reasoner: leads become findings, and their weight becomes the verdict."""

import asyncio
from itertools import takewhile

from phasegate.cases.alert import Entity
from phasegate.cases.evidence import Brief, Item, Lead
from phasegate.cases.work import Finding, Gap, Verdict
from phasegate.evidence.alerts.parse import parse_alerts
from phasegate.evidence.brief.follow import recognise
from phasegate.reasoning import rules_words as words
from phasegate.reasoning.desk import MOST_FINDINGS, Desk
from phasegate.reasoning.grounding import comparable, occurs
from phasegate.reasoning.protocol import Decision, Directive, Note, Review, Score, View
from phasegate.reasoning.rules_weights import Weighing, weigh
from phasegate.workflows.outputs import Answer, Claim, Conclusion
from phasegate.workflows.verdicts import Bar

FIRST_LEADS = 8
FIRST_QUESTION = "What led to the alerted activity, who did it, and what followed?"
UNREAD = (
    "Rules cannot read free text. Name an address, account, host, file or key to have its trail "
    "followed, or fork the case with a model."
)
POINTED = {"this address": "ip", "this account": "user", "this host": "host", "this key": "key"}


class RulesReasoner:
    async def direct(self, view: View) -> Directive:
        asked = _operators_question(view)
        trails = _named_in(asked, view.brief) if asked else view.brief.frontier
        if asked and not trails and view.file.setup.logs:
            trails = await asyncio.to_thread(lambda: recognise(view.file.store, asked))
        if asked and not trails:
            note = Note(type="observation", text=UNREAD, priority="high", follow_ups=[], cites=[])
            return Directive(question=asked, journal=[note])
        if view.phase.envelope.ask == "all" or not trails or not view.file.setup.logs:
            notes = [] if view.state.findings else _hypothesis(weigh(view.brief))
            return Directive(question=FIRST_QUESTION, journal=notes)
        entity = trails[0]
        trail = await asyncio.to_thread(view.file.trail, view.state.round, entity)
        domains = [fact.domain for fact in (*trail.leads, *trail.items)]
        experts = view.workflow.asked_in(view.phase)
        expert = max(experts, key=lambda expert: sum(map(domains.count, expert.domains)))
        why = "which the question names" if asked else "the strongest trail not yet explored"
        text = f"Follow {entity.value}, {why}."
        return Directive(
            question=asked or f"What else did {entity.value} do?",
            expert=expert.id,
            entity=entity.value,
            journal=[Note(type="decision", text=text, priority="high", follow_ups=[], cites=[])],
        )

    async def answer(self, view: View, desk: Desk) -> Answer:
        leads = [lead for lead in desk.part.leads if lead.link != "nearby"]
        firm = [lead for lead in leads if lead.strength != "weak" or lead.direction == "innocent"]
        # A busy intruder's further leads must not crowd out the story around the alert.
        first = [x for n, x in enumerate(firm) if n < FIRST_LEADS or x.direction == "innocent"]
        story = [item for item in desk.part.items if not item.context]
        ordered: list[Item] = [*first, *story, *firm, *desk.part.items, *leads]
        facts = {id(fact): fact for fact in ordered}.values()
        explained = weigh(view.brief).explained
        shown = [fact for fact in facts if fact.text in desk.share.text][:MOST_FINDINGS]
        return Answer(findings=[_claim(fact, explained) for fact in shown])

    async def review(self, view: View, findings: list[Finding]) -> Review:
        weighing = weigh(view.brief)
        cited = [id for finding in findings for id in finding.events]
        events = await asyncio.to_thread(view.file.events, cited)
        leads = {lead.text: lead for lead in view.brief.leads}
        scores = [
            _score(finding, leads.get(finding.claim), {events[id].file for id in finding.events})
            for finding in findings
        ]
        credible = {finding.claim for finding in (*view.state.findings, *findings)}
        return Review(
            scores=scores,
            summary=words.summary(view.brief, weighing, credible),
            confidence=weighing.confidence,
            gaps=_gaps(weighing),
        )

    async def decide(self, view: View, allowed: list[str], bars: dict[Verdict, Bar]) -> Decision:
        weighing, frontier = weigh(view.brief), view.brief.frontier
        verdict, last = weighing.verdict, view.workflow.last.id
        narrow = [id for id in allowed if view.workflow.phase(id).envelope.ask == "one"]
        if frontier and narrow:
            aim = "show how far it went" if verdict == "malicious" else "change the verdict"
            trail = f"The trail of {frontier[0].value}"
            return Decision(phase=narrow[0], rationale=f"{trail} is unexplored, and could {aim}.")
        weights = f"weigh {weighing.against:.1f} against and {weighing.in_favour:.1f} in favour"
        return Decision(
            phase=last if last in allowed else view.phase.next or last,
            rationale=f"The leads {weights}, which is {verdict}, and no trail is left to follow.",
        )

    async def conclude(
        self, view: View, findings: list[Finding], bars: dict[Verdict, Bar], evidence: str
    ) -> Conclusion:
        weighing = weigh(view.brief)
        credible = {finding.claim for finding in findings if finding.credible}
        causes = (lead.cause for lead in weighing.innocent if lead.cause)
        reached = [
            each for at, part in view.file.briefs.items() if at for each in part.entities[1:]
        ]
        return Conclusion(
            summary=words.summary(view.brief, weighing, credible, _reply(view, findings)),
            verdict=weighing.verdict,
            confidence=weighing.confidence,
            severity=words.severity(weighing),
            cause=next(causes, "authorised") if weighing.verdict == "benign" else "none",
            techniques=words.techniques(weighing.suspicious),
            actions=words.actions(view.brief, weighing, evidence, reached),
        )


def _operators_question(view: View) -> str:
    """What an operator has asked since the last round, if anything."""
    journal = takewhile(lambda entry: entry.author == "operator", reversed(view.state.journal))
    return next((entry.text for entry in journal if entry.type == "question"), "")


def _reply(view: View, findings: list[Finding]) -> str:
    """The first thing found since the operator's last question, or why nothing was."""
    journal = view.state.journal
    asked = [n for n, e in enumerate(journal) if e.author == "operator" and e.type == "question"]
    if not asked:
        return ""
    since = journal[asked[-1] + 1 :]
    if any(entry.text == UNREAD for entry in since):
        return UNREAD
    rounds = {entry.round for entry in since}
    found = (each.claim for each in findings if each.credible and each.round in rounds)
    return next(found, "The question's trail adds nothing to what was known.")


def _named_in(question: str, brief: Brief) -> list[Entity]:
    known = (*brief.frontier, *brief.indicators, *brief.entities)
    named = [entity for entity in known if occurs(entity.value, comparable(question))]
    if not named and (kind := next((k for w, k in POINTED.items() if w in question.lower()), "")):
        named = [entity for entity in known if entity.type == kind]
    return named or parse_alerts(f"Follow {question}")[0].entities


def _claim(fact: Item, explained: list[Lead]) -> Claim:
    direction = fact.direction if isinstance(fact, Lead) and fact not in explained else "neutral"
    return Claim(claim=fact.text, direction=direction, events=fact.events, queries=[fact.query])


def _score(finding: Finding, lead: Lead | None, files: set[str]) -> Score:
    """Credibility by corroboration: how many records, and how many logs, show it."""
    if lead and not lead.direct:
        score, reason = 0.55, f"It is only loosely tied to the alert: {lead.chain}."
    elif len(files) > 1:
        score, reason = 0.9, "Records in several logs agree."
    elif len(finding.events) > 1:
        score, reason = 0.8, "Several records of one log show it."
    else:
        score, reason = 0.7, "One record shows it."
    return Score(id=finding.id, score=score, reason=reason)


def _hypothesis(weighing: Weighing) -> list[Note]:
    return [
        Note(
            type="hypothesis",
            text=f"{idea}: {leads[0].text}",
            priority="high",
            follow_ups=[],
            cites=[],
        )
        for idea, leads in (
            ("It may be an attack", weighing.suspicious),
            ("It may be innocent", weighing.innocent),
        )
        if leads
    ]


def _gaps(weighing: Weighing) -> list[Gap]:
    if weighing.verdict != "inconclusive":
        return []
    if weighing.suspicious:
        text = f"Nothing in the logs accounts for this: {weighing.suspicious[0].text}"
    else:
        text = "Nothing in the logs shows why this was done, or who approved it."
    return [Gap(type="evidential", text=text)]
