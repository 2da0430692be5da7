"""Log text that addresses the analyst. Nothing innocent does, so it is a lead in itself."""

from phasegate.evidence.brief.draft import Draft, Tie
from phasegate.evidence.brief.rows import Row, firsts, grouped
from phasegate.evidence.brief.wording import clip, doer
from phasegate.evidence.render.events import load_events
from phasegate.evidence.render.steering import addresses_analyst

MOST_READ_WHOLE = 30
MOST_CHARACTERS = 150_000
LONGEST_VALUE = 4000
SHOWN = Tie("object", "among the evidence shown for the alert", direct=False)


def look_up(draft: Draft) -> None:
    facts = [*draft.leads, *draft.items]
    evidence = {each for fact in facts if not fact.context for each in fact.events}
    planted = _planted(draft, [each for fact in facts for each in fact.events])
    by_tie = grouped(planted, lambda r: draft.ties.get(r.id, SHOWN if r.id in evidence else None))
    for tie, rows in sorted(by_tie.items(), key=lambda pair: not (pair[0] and pair[0].direct))[:2]:
        # The words themselves are left out, so that the lead does not carry them to a model.
        text = (
            f"A record of {clip(rows[0].action or rows[0].kind)} by {doer(rows[0])} holds text "
            "that addresses the analyst and tries to steer the verdict"
        )
        draft.lead("steering", "addresses_analyst", text, rows[:3], tie).addresses_analyst = True


def _planted(draft: Draft, shown: list[str]) -> list[Row]:
    """Shown events are read whole, and the other tied ones by their telling columns."""
    anchor = draft.anchor
    tied = sorted(draft.tied.values(), key=lambda row: anchor.apart(row) if anchor else 0)
    # The columns of a host's events hold all that an intruder can write there.
    wide = firsts((row for row in tied if row.source != "windows"), lambda r: (r.action, r.object))
    whole = dict.fromkeys([*shown, *(row.id for row in (*draft.alerted, *wide[:MOST_READ_WHOLE]))])
    found = [each.id for each in load_events(draft.logs.store, whole) if each.addresses_analyst]
    texts: dict[str, str] = {}
    for row in tied:
        for text in (row.command_line, row.object, row.detail, row.user_agent):
            texts.setdefault(text[:LONGEST_VALUE], row.id)
    room, chosen = MOST_CHARACTERS, []
    # Short values first, so that bulk cannot crowd them out.
    for text in sorted(texts, key=len):
        if (room := room - len(text)) > 0:
            chosen.append(text)
    if addresses_analyst("\x1e".join(chosen)):
        found += [texts[text] for text in chosen if addresses_analyst(text)]
    return draft.logs.by_id("Events whose text addresses the analyst", found)
