"""Look-up 6, for sharing: whether access went to one of the owner's AWS accounts, or outside."""

import re

from phasegate.evidence.brief.draft import Draft
from phasegate.evidence.brief.knowledge import is_a
from phasegate.evidence.brief.rows import Row, around, firsts
from phasegate.evidence.brief.wording import act, listed, who

LOOKUP = "history"
ACCOUNT = re.compile(r"(?<![\w.-])\d{12}(?![\w.-])")
WITHDRAWAL = re.compile(r'"(remove|valuesToRemove)":')
MOST_GRANTS = 100
# An intruder's account shows up as a caller too, once it has been let in.
SETTLED_MINUTES = 7 * 24 * 60


def look_up(draft: Draft, anchor: Row) -> None:
    grants = [
        r for r in draft.rows() if r.source == "cloudtrail" and is_a("grant_action", r.action)
    ]
    grants = sorted((row for row in grants if not row.failed), key=anchor.apart)[:MOST_GRANTS]
    draft.logs.fields(*grants)
    given = {row: accounts for row in grants if (accounts := _grantees(draft, row))}
    if not given:
        return
    own, partners = _known(draft, anchor)
    foreign = {row: min(rest) for row in given if (rest := given[row] - own.keys() - partners)}
    if shown := firsts(foreign, lambda row: row.action)[:4]:
        gifts = listed(f"{act(row)} to {foreign[row]}" for row in shown)
        text = f"{who(shown[0])} gave access to accounts unknown to these logs: {gifts}"
        draft.lead(LOOKUP, "foreign_account", text, shown)
    public = '"all"' in draft.logs.field(anchor, "requestParameters")
    if anchor in given and given[anchor] <= own.keys() and not public:
        ours = sorted(given[anchor])[:3]
        text = f"The access went to {listed(ours)}, whose own activity these logs also record"
        proof = draft.logs.by_id("The other accounts' events", (own[each] for each in ours))
        draft.lead(LOOKUP, "own_account", text, [anchor, *proof])


def _grantees(draft: Draft, row: Row) -> set[str]:
    asked = draft.logs.field(row, "requestParameters")
    if WITHDRAWAL.search(asked) and not re.search(r'"(add|valuesToAdd)":', asked):
        return set()
    return set(ACCOUNT.findall(asked)) - {draft.logs.field(row, "recipientAccountId")}


def _known(draft: Draft, anchor: Row) -> tuple[dict[str, str], set[str]]:
    """An event of each account whose trail this is, and the accounts that have long called them."""
    settled = around(anchor.time, 100 * SETTLED_MINUTES, -SETTLED_MINUTES)
    found = draft.logs.store.rows(
        "SELECT fields ->> '$.recipientAccountId' AS own, "
        f"fields ->> '$.userIdentity.accountId' AS caller, bool_or({settled}) AS settled, "
        "min(id) AS id FROM events WHERE source = 'cloudtrail' GROUP BY ALL ORDER BY id"
    )
    own = {each["own"]: each["id"] for each in found}
    return own, {each["caller"] for each in found if each["settled"]}
