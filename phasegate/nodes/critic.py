"""The Critic: scores for the round's findings, and the timeline that the credible ones make."""

import asyncio
from functools import cache

from phasegate.cases.evidence import short_id
from phasegate.cases.state import FINDINGS_KEPT, State, Update
from phasegate.cases.work import CREDIBLE, Finding, Gap, JournalEntry, Objection, Timeline, now
from phasegate.errors import ReplyError
from phasegate.evidence.render.secrets import tidy
from phasegate.nodes.investigation import Investigation
from phasegate.nodes.steps import shortfall
from phasegate.reasoning.grounding import comparable, text_of, unsupported, values
from phasegate.reasoning.protocol import Concern, Review, Score
from phasegate.reasoning.timeline import timeline

UNSCORED = Score(id="", score=0.3, reason="The Critic gave no score.")
WITHHELD = "A remark of the Critic's was dropped: it named a value that is not in the evidence."
MOST_GAPS = 3
MOST_OBJECTIONS = 5


async def critic(state: State, run: Investigation) -> Update:
    settled = {finding.id for finding in state.findings if finding.credible}
    replies = [reply for reply in state.answers.values() if reply.round == state.round]
    new = list(
        {f.id: f for reply in replies for f in reply.findings if f.id not in settled}.values()
    )
    review, gaps = await _review(state, run, new)
    review = await asyncio.to_thread(_grounded, review, run)
    scores = {score.id: score for score in review.scores}
    scored = [_scored(finding, scores.get(finding.id, UNSCORED)) for finding in new]
    everything = list({finding.id: finding for finding in (*state.findings, *scored)}.values())
    known = {id for finding in everything for id in (finding.id, *finding.events)}
    known |= {id for lead in run.file.brief(state.round).leads for id in lead.events}
    objections = [
        Objection(
            type=concern.type,
            text=tidy(concern.text),
            cites=[id for id in concern.cites if id in known],
            round=state.round,
        )
        for concern in review.objections[:MOST_OBJECTIONS]
    ]
    before = {id for finding in state.findings if finding.credible for id in finding.events}
    fruitful = any(finding.credible and set(finding.events) - before for finding in scored)
    fruitless = 0 if fruitful else state.progress.fruitless + 1
    return {
        "findings": scored,
        "objections": objections,
        "journal": [_follow_up(o, state) for o in objections if o.type == "overlooked"],
        "timeline": Timeline(
            entries=timeline(everything)[-FINDINGS_KEPT:],
            summary=tidy(review.summary),
            confidence=_unit(review.confidence),
            gaps=[Gap(type=gap.type, text=tidy(gap.text)) for gap in review.gaps[:MOST_GAPS]],
        ),
        "progress": state.progress.model_copy(update={"fruitless": fruitless}),
        "gaps": gaps,
    }


async def _review(state: State, run: Investigation, new: list[Finding]) -> tuple[Review, list[Gap]]:
    past = state.timeline
    unchanged = Review(scores=[], summary=past.summary, confidence=past.confidence, gaps=past.gaps)
    if not new:
        return unchanged, []
    if not run.workflow.critic:
        unreviewed = [Score(id=f.id, score=CREDIBLE, reason="Not reviewed.") for f in new]
        return Review(scores=unreviewed, summary="", confidence=CREDIBLE), []
    spent = await asyncio.to_thread(run.file.record.usage, run.file.case)
    try:
        return await run.reasoner.review(run.view(state, spent), new), []
    except ReplyError as error:
        return unchanged, shortfall("The Critic", error)


def _grounded(review: Review, run: Investigation) -> Review:
    """Withhold remarks that name a value which is in none of the case's events. This blocks."""
    file = run.file

    @cache
    def evidence() -> str:
        return text_of(file.record.events(file.case).values()) + comparable(file.setup.alert.raw)

    def checked(text: str) -> str:
        return WITHHELD if values(text) and unsupported(text, evidence()) else text

    review = review.model_copy(deep=True, update={"summary": checked(review.summary)})
    remarks: list[Concern | Gap] = [*review.objections, *review.gaps]
    for remark in remarks:
        remark.text = checked(remark.text)
    for score in review.scores:
        score.reason = checked(score.reason)
    return review


def _unit(number: float) -> float:
    return round(min(1.0, max(0.0, number)), 2)


def _scored(finding: Finding, score: Score) -> Finding:
    return finding.model_copy(
        update={"credibility": _unit(score.score), "review": tidy(score.reason)}
    )


def _follow_up(objection: Objection, state: State) -> JournalEntry:
    return JournalEntry(
        id=short_id("j", state.round, objection.text),
        type="question",
        text=objection.text,
        priority="high",
        cites=objection.cites,
        author="critic",
        phase=state.phase,
        round=state.round,
        time=now(),
    )
