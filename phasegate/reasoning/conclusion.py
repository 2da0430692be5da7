"""From a reasoner's conclusion to the report, with its words grounded and its verdict gated."""

import re
from collections.abc import Iterator

from phasegate.cases.alert import Alert, Entity
from phasegate.cases.evidence import Brief
from phasegate.cases.history import History
from phasegate.cases.report import Nearby, Report, Severity
from phasegate.cases.work import Dropped, Finding, Gap, Verdict, now
from phasegate.evidence.render.secrets import mask
from phasegate.reasoning.grounding import comparable, occurs, sentences, text_of, unsupported
from phasegate.reasoning.protocol import View
from phasegate.reasoning.timeline import timeline
from phasegate.workflows.outputs import SUMMARY_WORDS, Conclusion
from phasegate.workflows.verdicts import Bar

DEFECT_COST = 0.05
"""Confidence lost for each defect of the logs or failed task, up to four."""
MOST_NEARBY = 5
SCOPE = {"host", "user", "account", "instance", "organisation", "resource", "key", "ip"}
NO_CONCLUSION = Bar(
    "The reasoner gave no usable conclusion.",
    "Read the findings, or rerun the case with `phasegate fork` and a stronger model or budget.",
)
FALLBACK_ACTIONS: dict[Verdict, str] = {
    "malicious": "Contain the accounts and hosts in scope, and start incident response.",
    "benign": "Close the alert.",
    "inconclusive": "Ask the owner of the account or host what this was, and add other logs.",
}


def quotable(view: View, findings: list[Finding]) -> str:
    """The text that a report's values must occur in. This blocks."""
    cited = [*view.brief.alerted, *(id for finding in findings for id in finding.events)]
    alert = view.file.setup.alert
    stated = [alert.raw, alert.description, *(finding.claim for finding in findings)]
    return text_of(view.file.events(cited).values()) + comparable("\n".join(stated))


def compose(
    view: View, past: History, said: Conclusion | None, bars: dict[Verdict, Bar], evidence: str
) -> Report:
    """This blocks."""
    file, brief, state = view.file, view.brief, view.state
    refusal = bars.get(said.verdict) if said else NO_CONCLUSION
    verdict: Verdict = said.verdict if said and not refusal else "inconclusive"
    findings = _ranked(past, verdict, state.progress.first_round)
    dropped = [claim for _, reply in past.replies for claim in reply.dropped]

    def grounded(texts: list[str]) -> Iterator[str]:
        for text in filter(None, map(mask, texts)):
            if loose := unsupported(text, evidence):
                reason = f"{loose[0]} is not in the cited evidence"
                dropped.append(
                    Dropped(expert="report", round=state.round, claim=text, reason=reason)
                )
            else:
                yield text

    claims = [finding.claim for finding in findings[:3]]
    # With no coverage nothing can be settled, whatever the reasoner thinks is missing.
    unanswerable = bars.get("benign") if bars.get("benign") == bars.get("malicious") else None
    stated = None if refusal or unanswerable else said
    if stated:
        summary = list(grounded(sentences(stated.summary))) or claims
        actions = list(grounded(stated.actions[:6]))
    else:
        why = refusal or unanswerable or NO_CONCLUSION
        summary, actions = [why.reason, *claims], [why.remedy]

    defects = _defects(brief, past, view)
    confidence = min(1.0, max(0.0, stated.confidence)) if stated else 0.0
    nearby = _nearby(brief, past)
    doubted = [finding for finding in past.findings.values() if not finding.credible]
    citing: list[Finding | Nearby] = [*findings, *doubted, *nearby]
    event_ids = [*brief.alerted, *(id for entry in citing for id in entry.events)]
    remedies = [Gap(type="evidential", text=refusal.remedy)] if refusal else []
    overruled = said and refusal and f"The reasoner said {said.verdict}. {refusal.reason}"
    return Report(
        case=file.case,
        verdict=verdict,
        confidence=round(confidence * (1 - DEFECT_COST * min(4, len(defects))), 2),
        reasoner="model" if file.setup.models else "rules",
        models=dict(file.setup.models.items()),
        summary=_within_words(summary) or "No credible finding bears on the alert.",
        overruled=overruled,
        severity=_severity(stated, file.setup.alert),
        cause=stated.cause if stated and verdict == "benign" and stated.cause != "none" else None,
        alert=file.setup.alert,
        alerted=brief.alerted,
        scope=_scope(brief, view, evidence),
        techniques=_techniques(stated) if verdict != "benign" else [],
        actions=actions or [FALLBACK_ACTIONS[verdict]],
        findings=findings,
        doubted=doubted,
        dropped=dropped,
        objections=past.objections,
        timeline=timeline(findings),
        gaps=[*remedies, *past.timeline.gaps, *defects],
        indicators=[
            e for e in brief.indicators if verdict != "benign" and occurs(e.value, evidence)
        ],
        nearby=nearby,
        coverage=brief.coverage,
        logs=file.setup.logs,
        reading=file.setup.reading(view.brief.coverage),
        journal=past.journal,
        transitions=past.transitions,
        events=file.events([*event_ids, *(id for o in past.objections for id in o.cites)]),
        queries=file.record.queries(file.case, (id for entry in citing for id in entry.queries)),
        usage=file.record.usage(file.case),
        finished=now(),
    )


def _ranked(past: History, verdict: Verdict, asked_in: int) -> list[Finding]:
    """What answers a follow-up, then what decides the verdict, what is against it, and context."""
    order = ["innocent", "suspicious"] if verdict == "benign" else ["suspicious", "innocent"]
    credible = [f for f in past.findings.values() if f.credible and not f.nearby]
    return sorted(
        credible, key=lambda f: (f.round <= asked_in, [*order, "neutral"].index(f.direction))
    )


def _severity(stated: Conclusion | None, alert: Alert) -> Severity:
    """A case that could not be judged is no less urgent than its alert."""
    if stated:
        return "none" if stated.verdict == "benign" else stated.severity
    grave: dict[str, Severity] = {"high": "high", "critical": "critical"}
    return grave.get((alert.severity or "").lower(), "medium")


def _within_words(parts: list[str]) -> str:
    """Whole sentences while they fit."""
    words: list[str] = []
    for part in parts:
        if words and len(words) + len(part.split()) > SUMMARY_WORDS:
            break
        words += part.split()
    return " ".join(words[:SUMMARY_WORDS])


def _defects(brief: Brief, past: History, view: View) -> list[Gap]:
    failed = [
        Gap(type="evidential", text=f"The {name} Expert failed. {reply.error}")
        for name, reply in view.state.answers.items()
        if reply.status == "failed"
    ]
    logs = [Gap(type="evidential", text=defect) for defect in brief.coverage.defects]
    return list({gap.text: gap for gap in (*failed, *past.gaps, *logs)}.values())


def _nearby(brief: Brief, past: History) -> list[Nearby]:
    found = [
        Nearby(claim=finding.claim, events=finding.events, queries=finding.queries)
        for finding in past.findings.values()
        if finding.nearby and finding.credible and finding.direction == "suspicious"
    ]
    taken = {id for finding in past.findings.values() if finding.credible for id in finding.events}
    found += [
        Nearby(claim=lead.text, events=lead.events, queries=[lead.query])
        for lead in brief.leads
        if (lead.link, lead.direction) == ("nearby", "suspicious")
        and lead.strength != "weak"
        and not taken & set(lead.events)
    ]
    return found[:MOST_NEARBY]


def _scope(brief: Brief, view: View, evidence: str) -> list[Entity]:
    """The alert's own entities, and those of trails that turned out hostile."""
    traced = [
        entity
        for part in view.file.briefs.values()
        if any(x.direction == "suspicious" and x.link != "nearby" for x in part.leads)
        for entity in part.entities
    ]
    named = [*view.file.setup.alert.entities, *brief.entities, *traced]
    distinct: dict[str, Entity] = {}
    for entity in named:
        if entity.type in SCOPE and occurs(entity.value, evidence):
            distinct.setdefault(entity.value.casefold(), entity)
    return list(distinct.values())[:8]


def _techniques(said: Conclusion | None) -> list[str]:
    named = " ".join(said.techniques).upper() if said else ""
    return list(dict.fromkeys(re.findall(r"T\d{4}(?:\.\d{3})?", named)))[:10]
