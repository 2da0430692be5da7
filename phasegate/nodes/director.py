"""The Director: one question for the round, and entries for the journal."""

import asyncio

from phasegate.cases.alert import Entity
from phasegate.cases.evidence import Brief, short_id
from phasegate.cases.state import Question, State, Update
from phasegate.cases.work import JournalEntry, now
from phasegate.errors import ReplyError
from phasegate.evidence.alerts.parse import parse_alerts
from phasegate.evidence.render.secrets import tidy
from phasegate.nodes.investigation import Investigation
from phasegate.nodes.operator import with_notes
from phasegate.nodes.steps import shortfall
from phasegate.reasoning.protocol import Directive, Note

MOST_NOTES = 4


async def director(state: State, run: Investigation) -> Update:
    record, case = run.file.record, run.file.case
    state, notes = await asyncio.to_thread(with_notes, record, state)
    view, gaps = run.view(state, state.usage), []
    try:
        directive = await run.reasoner.direct(view)
    except ReplyError as error:
        directive, gaps = (
            Directive(question=view.phase.description),
            shortfall("The Director", error),
        )
    question = Question(text=tidy(directive.question), intent=directive.intent)
    if view.phase.envelope.ask == "one":
        experts = [expert.id for expert in run.workflow.asked_in(view.phase)]
        choices = (directive.expert, *state.progress.holders, *experts)
        question.expert = next(id for id in choices if id in experts)
        if (value := tidy(directive.entity)) and run.file.setup.logs:
            question.entity = _entity(value, view.brief)
            await asyncio.to_thread(run.file.follow, state.round, question.entity)
    entries = [
        _entry(note, n, state, view.brief) for n, note in enumerate(directive.journal[:MOST_NOTES])
    ]
    return {
        "round": state.round,
        "question": question,
        "journal": notes + entries,
        "gaps": gaps,
        "usage": await asyncio.to_thread(record.usage, case),
    }


def _entity(value: str, brief: Brief) -> Entity:
    """The entity that a value names, with or without its type before it."""
    for entity in (*brief.frontier, *brief.entities):
        if value.casefold() in (
            entity.value.casefold(),
            f"{entity.type} {entity.value}".casefold(),
        ):
            return entity
    spotted = parse_alerts(f"Follow {value}")[0].entities
    return spotted[0] if spotted else Entity(type="value", value=value)


def _entry(note: Note, place: int, state: State, brief: Brief) -> JournalEntry:
    known = {id for finding in state.findings for id in (finding.id, *finding.events)}
    known.update(brief.alerted)
    return JournalEntry(
        id=short_id("j", state.round, place),
        type=note.type,
        text=tidy(note.text),
        priority=note.priority,
        follow_ups=[tidy(text) for text in note.follow_ups[:3]],
        cites=[id for id in dict.fromkeys(id.strip("[]") for id in note.cites) if id in known],
        phase=state.phase,
        round=state.round,
        time=now(),
    )
