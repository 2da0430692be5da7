"""A case's steps, read back as the whole of what it found and decided."""

from dataclasses import dataclass, field

from phasegate.cases.case import Step
from phasegate.cases.state import Question, Reply
from phasegate.cases.work import Finding, Gap, JournalEntry, Objection, Timeline, Transition


@dataclass
class History:
    """What the state holds a bounded part of."""

    questions: dict[int, Question] = field(default_factory=dict)
    replies: list[tuple[str, Reply]] = field(default_factory=list)
    findings: dict[str, Finding] = field(default_factory=dict)
    journal: list[JournalEntry] = field(default_factory=list)
    objections: list[Objection] = field(default_factory=list)
    gaps: list[Gap] = field(default_factory=list)
    transitions: list[Transition] = field(default_factory=list)
    timeline: Timeline = field(default_factory=Timeline)


def history(steps: list[Step]) -> History:
    past = History()
    for step in steps:
        update = step.update
        if update.get("question"):
            past.questions[step.round] = Question(**update["question"])
        if update.get("timeline"):
            past.timeline = Timeline(**update["timeline"])
        if update.get("transition"):
            if step.node == "approval":
                past.transitions.pop()  # The operator's answer replaces the proposal.
            past.transitions.append(Transition(**update["transition"]))
        past.replies += [(name, Reply(**r)) for name, r in update.get("answers", {}).items()]
        past.findings |= {f["id"]: Finding(**f) for f in update.get("findings", [])}
        noted = {entry.id for entry in past.journal}
        past.journal += [
            JournalEntry(**e) for e in update.get("journal", []) if e["id"] not in noted
        ]
        past.gaps += [Gap(**gap) for gap in update.get("gaps", [])]
        past.objections += [Objection(**entry) for entry in update.get("objections", [])]
    return past
