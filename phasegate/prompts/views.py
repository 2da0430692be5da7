"""Bounded views of a case, as the lines that prompts show.

Each has a size in characters, so that a prompt at round 50 is no longer than at round 5. All of
this text derives from logs, so templates pass it through the `data` filter.
"""

from collections.abc import Iterable, Sequence

from phasegate.cases.alert import Alert, Entity
from phasegate.cases.evidence import Brief, Event, Item, Lead, Query
from phasegate.cases.state import State
from phasegate.cases.work import Finding, JournalEntry
from phasegate.evidence.render.events import event_line


def cut(text: str, size: int) -> str:
    return text if len(text) <= size else f"{text[:size]}…[cut]"


def within(lines: Iterable[str], size: int) -> str:
    """The leading lines that fit, and how many did not."""
    kept: list[str] = []
    rest = list(lines)
    while rest and (size > len(rest[0]) or not kept):
        kept.append(cut(rest.pop(0), size))
        size -= len(kept[-1])
    return "\n".join([*kept, f"({len(rest)} more left out)"] if rest else kept)


def entities(named: Sequence[Entity], most: int = 6) -> str:
    return "; ".join(f"{entity.type} {cut(entity.value, 120)}" for entity in named[:most])


def opening(alert: Alert, alerted: Sequence[Event], brief: Brief, round: int = 1) -> str:
    """The alert and the coverage. After the first round, findings tell of the alerted record."""
    when = f" ({alert.time:%F %T} UTC)" if alert.time else ""
    said = f"{alert.title} {alert.description}"
    others = [entity for entity in alert.entities if entity.value not in said]
    lines = [
        f"{cut(alert.title, 300)}{when}. {cut(alert.description, 500)}".strip(),
        entities(others),
        *(f"Alerted record: {event_line(event)}" for event in alerted if round == 1),
        coverage(brief),
    ]
    return "\n".join(filter(None, lines))


def coverage(brief: Brief) -> str:
    spans = [
        f"{source.name}: {source.events} events"
        + (f", {source.first:%F %R} to {source.last:%F %R}" if source.first and source.last else "")
        for source in brief.coverage.sources
    ]
    return within([brief.coverage.reason, *spans, *brief.coverage.defects], 600)


def journal(entries: Sequence[JournalEntry], size: int = 700) -> str:
    """Newest first. The operator's entries are instructions, and are shown apart."""
    notes = [entry for entry in reversed(entries) if entry.author != "operator"]
    return within((f"r{note.round} {note.type}: {note.text}" for note in notes), size)


def operator(entries: Sequence[JournalEntry]) -> str:
    return within((entry.text for entry in reversed(entries) if entry.author == "operator"), 2500)


def _tags(finding: Finding) -> str:
    return finding.direction + ", nearby" * finding.nearby


def timeline(findings: Sequence[Finding], size: int, each: int = 700) -> str:
    """The newest and most credible findings that fit, in the order in which things happened."""
    credible = [finding for finding in findings if finding.credible]
    credible.sort(key=lambda finding: (-finding.round, -(finding.credibility or 0)))
    chosen, room = [], size
    for finding in credible:
        if (room := room - min(each, len(finding.claim)) - 35) >= 0:
            chosen.append(finding)
    chosen.sort(key=lambda f: f.time.timestamp() if f.time else float("inf"))
    lines = [
        (f"{f.time:%m-%d %T} " if f.time else "")
        + f"({f.credibility:g} {_tags(f)}) {cut(f.claim, each)}"
        for f in chosen
    ]
    left = len(credible) - len(chosen)
    return "\n".join([*lines, f"({left} more left out)"] if left else lines) or "None."


def doubted(findings: Sequence[Finding]) -> str:
    low = (f for f in reversed(findings) if not f.credible)
    return within((f"({f.credibility:g}) {cut(f.claim, 140)} Critic: {f.review}" for f in low), 500)


def review(state: State) -> str:
    """What the latest round left open."""
    replies = [(name, reply) for name, reply in state.answers.items()]
    lines = [
        state.timeline.summary,
        *(f"Objection, {objection.type}: {objection.text}" for objection in state.objections),
        *(f"Gap: {gap.text}" for gap in state.timeline.gaps),
        *(f"{name} failed to answer." for name, reply in replies if reply.status == "failed"),
        *(
            f"{name}, {key}: {', '.join(map(str, value)) if isinstance(value, list) else value}"
            for name, reply in replies
            for key, value in reply.remarks.items()
            if value
        ),
    ]
    return within(filter(None, lines), 1400)


def claims(findings: Sequence[Finding]) -> str:
    """Findings under review. None is left out, since each needs a score."""
    size = max(200, 9000 // len(findings))
    return "\n".join(
        f"{f.id} {f.expert} ({_tags(f)}): {cut(f.claim, size)} [{' '.join(f.events or f.queries)}]"
        for f in findings
    )


def events(cited: Sequence[Event], skip: Sequence[Event]) -> str:
    return within((event_line(event) for event in cited if event not in skip), 6000)


def queries(ran: Sequence[Query]) -> str:
    """With the text of an Expert's own SQL, which is all that says what it looked for."""
    asked = (q.sql if q.sql and q.purpose.startswith("SQL") else q.purpose for q in ran)
    return within(
        (f"{q.id} {cut(a, 220)}: {q.total} rows" for q, a in zip(ran, asked, strict=True)), 900
    )


def _fact(item: Item) -> str:
    apart = ", nearby" if isinstance(item, Lead) and item.link == "nearby" else ""
    mark = f"({item.strength} {item.direction} lead{apart}) " if isinstance(item, Lead) else ""
    return f"[{' '.join(item.events[:2])}] {mark}{item.text}"


def facts(brief: Brief, cited: Sequence[Event]) -> str:
    """What code computed about the cited events: counts and links that no one event shows."""
    ids = {event.id for event in cited}
    touched = [item for item in (*brief.leads, *brief.items) if ids & set(item.events)]
    touched.sort(key=lambda item: not (ids - set(brief.alerted)) & set(item.events))
    return within(map(_fact, touched), 4500)


def uncited(brief: Brief, findings: Sequence[Finding]) -> str:
    """Leads tied to the alert that no finding has taken up."""
    ids = {id for finding in findings for id in finding.events}
    weighty = (lead for lead in brief.leads if lead.link != "nearby" and lead.strength != "weak")
    return within((_fact(lead) for lead in weighty if not ids & set(lead.events)), 900)
