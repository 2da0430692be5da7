"""What a report says, and in which order. Each format only lays this out.

Every string here has been through `prose`, so it is one line with nothing hidden in it.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from phasegate.cases.alert import Entity
from phasegate.cases.evidence import Source
from phasegate.cases.report import Report
from phasegate.cases.work import Finding, Objection, Transition, Usage, band
from phasegate.reports.text import count, moment, prose

CAUSES = {"authorised": "authorised activity", "faulty_rule": "the rule is at fault"}
OBJECTIONS = {"contradiction": "Contradiction", "method": "Method", "overlooked": "Overlooked"}


@dataclass
class Entry:
    text: str
    note: str = ""
    label: str = ""
    """A few words that go before the text: a time, a type or a direction."""
    events: Sequence[str] = ()
    queries: Sequence[str] = ()
    review: str = ""

    def __post_init__(self) -> None:
        for name in ("text", "note", "label", "review"):
            setattr(self, name, prose(getattr(self, name)))


@dataclass
class Section:
    title: str
    entries: list[Entry]
    about: str = ""
    background: bool = False
    """Detail that the terminal leaves to the fuller formats."""


@dataclass
class Outline:
    title: str
    standing: list[str]
    """What qualifies the verdict: confidence, severity, cause and reasoner."""
    summary: str
    facts: dict[str, str]
    sections: list[Section]
    footer: str


def outline(report: Report) -> Outline:
    facts = {
        "Overruled": report.overruled or "",
        "Scope": ", ".join(map(_entity, report.scope)),
        "Next": next(iter(report.actions), ""),
        "ATT&CK": ", ".join(report.techniques),
    }
    return Outline(
        title=prose(report.alert.title),
        standing=list(_standing(report)),
        summary=prose(report.summary),
        facts={name: prose(value) for name, value in facts.items() if value},
        sections=[section for section in _sections(report) if section.entries],
        footer=f"Case {report.case}, finished {moment(report.finished)}, {_spent(report.usage)}.",
    )


def describe_source(source: Source) -> str:
    span = f", {moment(source.first)} to {moment(source.last)}" if source.first else ""
    return f"{count(source.events, 'event')}{span}"


def describe_move(move: Transition) -> str:
    return f"stay in {move.to}" if move.source == move.to else f"{move.source} → {move.to}"


def describe_decider(move: Transition) -> str:
    return f"by the {move.decided_by}" + (f", overruling {move.proposed}" if move.proposed else "")


def _standing(report: Report) -> Iterator[str]:
    yield f"{report.confidence:.0%} confidence"
    if report.severity != "none":
        yield f"{report.severity} severity"
    if report.cause:
        yield CAUSES[report.cause]
    models = ", ".join(dict.fromkeys(report.models.values()))
    yield prose(f"{report.reasoner} reasoner" + (f" ({models})" if models else ""))


def _spent(usage: Usage) -> str:
    if not usage.calls:
        return "with no model calls"
    cost = f", ${usage.cost:.4f}" if usage.cost else ""
    return f"after {count(usage.calls, 'model call')} ({count(usage.tokens, 'token')}{cost})"


def _entity(entity: Entity) -> str:
    return f"{entity.type} {entity.value}"


def _finding(finding: Finding) -> Entry:
    score = finding.credibility
    rating = "not reviewed" if score is None else f"{band(score)} {score:.2f}"
    note = " · ".join([finding.expert, rating, *finding.techniques])
    return Entry(
        finding.claim, note, finding.direction, finding.events, finding.queries, finding.review
    )


def _objection(objection: Objection, report: Report) -> Entry:
    findings = [f for f in (*report.findings, *report.doubted) if f.id in objection.cites]
    cited = [*objection.cites, *(event for finding in findings for event in finding.events)]
    return Entry(
        objection.text,
        " ".join(f"Concerns {finding.expert}: “{finding.claim}”" for finding in findings),
        OBJECTIONS[objection.type],
        [event for event in dict.fromkeys(cited) if event in report.events],
    )


def _alert(report: Report) -> Iterable[Entry]:
    alert = report.alert
    when = moment(alert.time) if alert.time else ""
    yield Entry(alert.description or alert.title, when, "Alert", report.alerted)
    covered = "Covered" if report.coverage.covered else "Not covered"
    yield Entry(report.coverage.reason, label=covered)
    yield from (Entry(describe_source(s), label=s.name) for s in report.coverage.sources)
    yield from (Entry(defect, label="Defect") for defect in report.coverage.defects)


def _sections(report: Report) -> Iterator[Section]:
    yield Section("Findings", [_finding(finding) for finding in report.findings])
    yield Section("Further actions", [Entry(action) for action in report.actions[1:]])
    yield Section(
        "Disagreements",
        [_objection(objection, report) for objection in report.objections],
        "Raised by the Critic.",
    )
    yield Section(
        "Doubted findings",
        [_finding(finding) for finding in report.doubted],
        "Scored too low to count.",
    )
    yield Section(
        "Dropped claims",
        [Entry(d.claim, f"{d.expert}: {d.reason}") for d in report.dropped],
        "Their citations did not bear them out.",
    )
    yield Section("Gaps", [Entry(gap.text, label=gap.type) for gap in report.gaps])
    yield Section(
        "Nearby activity",
        [Entry(near.claim, events=near.events, queries=near.queries) for near in report.nearby],
        "Not part of this verdict. It may deserve a case of its own.",
    )
    yield Section("Indicators", [Entry(i.value, label=i.type) for i in report.indicators])
    yield Section(
        "Timeline",
        [Entry(e.text, label=moment(e.time), events=e.events) for e in report.timeline],
        background=True,
    )
    yield Section("Alert and logs", list(_alert(report)), background=True)
    yield Section(
        "Transitions",
        [
            Entry(f"{describe_move(t)}: {t.rationale}", describe_decider(t), f"Round {t.round}")
            for t in report.transitions
        ],
        background=True,
    )
    yield Section(
        "Journal",
        [
            Entry(note.text, f"{note.author} · {note.phase} · round {note.round}", note.type)
            for note in report.journal
        ],
        background=True,
    )
