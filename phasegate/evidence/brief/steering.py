"""Log text that addresses the analyst. Nothing innocent does, so it is a lead in itself."""

from phasegate.evidence.brief.draft import Draft, Tie
from phasegate.evidence.brief.rows import Row
from phasegate.evidence.brief.wording import clip, doer
from phasegate.evidence.render.events import load_events
from phasegate.evidence.render.steering import addresses_analyst

MOST_READ_WHOLE = 60


def look_up(draft: Draft) -> None:
    shown = [each for fact in (*draft.leads, *draft.items) for each in fact.events]
    anchor = draft.anchor
    tied = sorted(draft.tied.values(), key=lambda row: anchor.apart(row) if anchor else 0)
    whole = dict.fromkeys([*(row.id for row in draft.alerted), *shown])
    whole |= dict.fromkeys(row.id for row in tied[:MOST_READ_WHOLE])
    planted = [each.id for each in load_events(draft.logs.store, whole) if each.addresses_analyst]
    texts = {text: row for row in reversed(tied) if row.id not in whole for text in _texts(row)}
    if addresses_analyst("\x1e".join(texts)):
        planted += [row.id for text, row in texts.items() if addresses_analyst(text)]
    rows = draft.logs.by_id("Events whose text addresses the analyst", planted)
    rows.sort(key=lambda row: row.id not in draft.ties)
    for row in rows[:1]:
        # The words themselves are left out, so that the lead does not carry them to a model.
        text = (
            f"The {clip(row.action or row.kind)} record of {doer(row)} holds text that addresses "
            "the analyst and tries to steer the verdict"
        )
        known = draft.ties.get(row.id)
        tie = known if known and known.direct else Tie("object", "among the evidence for the alert")
        draft.lead("steering", "addresses_analyst", text, rows[:3], tie).addresses_analyst = True


def _texts(row: Row) -> list[str]:
    return [
        text
        for text in (row.command_line, row.object, row.detail, row.user_agent)
        if " " in text or "_" in text or "-" in text
    ]
