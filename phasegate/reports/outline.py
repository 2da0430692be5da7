"""What a report says, and in which order. Each format only lays this out.

Every string here has been through `prose`, so it is one line with nothing hidden in it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from phasegate.cases.alert import Entity
from phasegate.cases.evidence import Source
from phasegate.cases.report import Report
from phasegate.cases.work import Finding, Objection, Transition, Usage, band
from phasegate.reports.draft import Draft
from phasegate.reports.text import count, moment, prose

CAUSES = {"authorised": "authorised activity", "faulty_rule": "the rule is at fault"}

Work = Report | Draft


@dataclass
class Entry:
    text: str
    note: str = ""
    label: str = ""
    """A few words that go before the text: a time, a type or a direction."""
    events: Sequence[str] = ()
    queries: Sequence[str] = ()
    review: str = ""
    score: float | None = None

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
        sections=sections(report),
        footer=f"Case {report.case}, finished {moment(report.finished)}, {_spent(report.usage)}.",
    )


def sections(work: Work) -> list[Section]:
    return [section for section in _sections(work) if section.entries]


def describe_source(source: Source) -> str:
    span = f", {moment(source.first)} to {moment(source.last)}" if source.first else ""
    return f"{count(source.events, 'event')}{span}"


def describe_move(move: Transition) -> str:
    course = f"Stay in {move.to}" if move.source == move.to else f"{move.source} → {move.to}"
    instead = f" instead of {move.proposed}" if move.proposed else ""
    return f"{course}{instead}, by the {move.decided_by}: {move.rationale}"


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
    span = f" · holds for {finding.coverage}" if finding.coverage else ""
    return Entry(
        finding.claim,
        note=f"{finding.expert} · {rating}{span}",
        label=finding.direction,
        events=finding.events,
        queries=finding.queries,
        review=finding.review,
        score=score,
    )


def _objection(objection: Objection, work: Work) -> Entry:
    findings = [f for f in (*work.findings, *work.doubted) if f.id in objection.cites]
    cited = [*objection.cites, *(event for finding in findings for event in finding.events)]
    return Entry(
        objection.text,
        note=" ".join(f"Concerns {finding.expert}: “{finding.claim}”" for finding in findings),
        label=objection.type,
        events=[event for event in dict.fromkeys(cited) if event in work.events],
    )


def _alert(work: Work) -> Iterator[Entry]:
    alert, coverage = work.alert, work.coverage
    when = moment(alert.time) if alert.time else ""
    yield Entry(alert.description or alert.title, when, "alert", work.alerted)
    if coverage:
        yield Entry(coverage.reason, label="covered" if coverage.covered else "not covered")
        yield from (Entry(describe_source(s), label=s.name) for s in coverage.sources)
        yield from (Entry(defect, label="defect") for defect in coverage.defects)


def _sections(work: Work) -> Iterator[Section]:
    yield Section("Findings", [_finding(finding) for finding in work.findings])
    yield Section("Further actions", [Entry(action) for action in work.actions[1:]])
    yield Section(
        "Disagreements",
        [_objection(objection, work) for objection in work.objections],
        "Raised by the Critic.",
    )
    yield Section(
        "Doubted findings",
        [_finding(finding) for finding in work.doubted],
        "Scored too low to count.",
    )
    yield Section(
        "Dropped claims",
        [Entry(d.claim, f"{d.expert}: {d.reason}") for d in work.dropped],
        "Their citations did not bear them out.",
    )
    yield Section("Gaps", [Entry(gap.text, label=gap.type) for gap in work.gaps])
    yield Section(
        "Nearby activity",
        [Entry(near.claim, events=near.events, queries=near.queries) for near in work.nearby],
        "Not part of this verdict. It may deserve a case of its own.",
    )
    yield Section("Indicators", [Entry(i.value, label=i.type) for i in work.indicators])
    yield Section(
        "Timeline",
        [Entry(e.text, label=moment(e.time), events=e.events) for e in work.timeline],
        prose(work.assessment) if isinstance(work, Draft) else "",
        background=True,
    )
    yield Section("Alert and logs", list(_alert(work)), background=True)
    yield Section(
        "Transitions",
        [Entry(describe_move(move), label=f"round {move.round}") for move in work.transitions],
        background=True,
    )
    yield Section(
        "Journal",
        [
            Entry(note.text, f"{note.author} · {note.phase} · round {note.round}", note.type)
            for note in work.journal
        ],
        background=True,
    )
