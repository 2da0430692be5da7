"""Look-up 6: who made or changed the things involved, and who used them afterwards."""

from phasegate.evidence.brief.draft import Draft, Tie
from phasegate.evidence.brief.knowledge import is_a
from phasegate.evidence.brief.links.accounts import names
from phasegate.evidence.brief.rows import (
    Row,
    around,
    base,
    either,
    every,
    firsts,
    grouped,
    holds,
    is_address,
    on_host,
    same,
)
from phasegate.evidence.brief.wording import (
    clip,
    deed,
    describe,
    doer,
    listed,
    offset,
    short,
    when,
    who,
)

LOOKUP = "history"
THINGS = ("resource", "instance", "bucket", "role", "mailbox", "repository")
SHORTEST_NAME = 4


def look_up(draft: Draft, anchor: Row) -> None:
    for row in firsts(draft.trail.installs, lambda row: (row.account, row.action))[:3]:
        if row not in draft.alerted and row.detail and not row.actor.startswith("S-1-5-21"):
            draft.item(LOOKUP, describe(row), [row])
    for row in draft.trail.writes:
        _written(draft, anchor, row)
    _fetched(draft, anchor)
    for row in draft.rows("origin") if anchor.source == "syslog" else ():
        draft.item(LOOKUP, f"The change was made when {describe(row)}", [row])
    if made := draft.trail.created:
        text = f"The account had been set up {offset(made, anchor)}: {describe(made, 80)}"
        draft.lead(LOOKUP, "fresh_account", text, [made])
    if is_a("account_action", anchor.action) and anchor.object:
        _account(draft, anchor)
    if not anchor.process or anchor.source == "syslog":
        things = [each.value for each in draft.alert.entities if each.type in THINGS]
        if anchor.kind not in ("logon", "service", "task", "directory", "share", "privilege"):
            things.insert(0, short(anchor.object))
        if anchor.source == "kubernetes" and anchor.action.endswith(" pods"):
            # A controller names each pod after the workload that someone changed.
            things.insert(1, base(anchor.object).rpartition("-")[0])
        if anchor.source == "windows" and anchor.detail.startswith("S-1-5-21-"):
            # A group's record names its new member only by this id.
            things = [anchor.detail]
        for thing in [each for each in dict.fromkeys(things) if len(each) >= SHORTEST_NAME][:3]:
            _mentions(draft, anchor, thing)


def _written(draft: Draft, anchor: Row, row: Row) -> None:
    origin = f" from {row.src_ip} over a share" if row.kind == "share" and row.src_ip else ""
    text = f"{doer(row)} wrote {clip(row.object, 200)}{origin} {offset(row, anchor)}"
    scripted = is_a("interpreter", row.program) and row.object.lower().endswith((".exe", ".dll"))
    if scripted or (origin and not row.unattended):
        draft.lead(LOOKUP, "dropped_and_run", text, [row])
    else:
        draft.item(LOOKUP, text, [row])


def _fetched(draft: Draft, anchor: Row) -> None:
    """Where written files came from, and what sensors saw in the tree's connections."""
    seen = [row for row in draft.rows("object") if row.kind in ("http", "alert")]
    if draft.trail.writes:
        files = (holds("object", base(row.object)) for row in draft.trail.writes)
        download = either("kind = 'http'", "code = '15' AND contains(detail, '://')")
        where = every(download, either(*files), around(anchor.time, 24 * 60, 1))
        seen += draft.logs.select("Downloads of the files involved", where, 10)
    for row in firsts(seen, lambda row: row.object)[:2]:
        draft.item(LOOKUP, describe(row, 200), [row])


def _account(draft: Draft, anchor: Row) -> None:
    """Who used an account once it had been made or reset: its owner, or someone new."""
    place = on_host(anchor.host) if anchor.source == "syslog" else ""
    where = every(names("actor", base(anchor.object)), place, "outcome IS DISTINCT FROM 'failure'")
    rows = draft.logs.select("The changed account's own activity", where)
    used = next((row for row in rows if row.at > anchor.at and row.actor != anchor.actor), None)
    if not used:
        return
    text = f"The changed account was first used {offset(used, anchor)}: {describe(used, 80)}"
    before = [row for row in rows if row.at.date() < anchor.at.date() and is_address(row.src_ip)]
    usual = next((row for row in before if row.src_ip == used.src_ip), None)
    if usual:
        text += f", where its owner had been {when(usual, anchor)}"
        draft.lead(LOOKUP, "owner_returned", text, [anchor, used, usual])
        return
    if before and is_address(used.src_ip):
        text += f", although its owner had come from {before[-1].src_ip}"
        tie = Tie("object", "first use of the changed account")
        draft.lead(LOOKUP, "reset_taken_over", text, [used, before[-1]], tie)
    else:
        draft.item(LOOKUP, text, [used])
    draft.follow("user", used.actor)


def _mentions(draft: Draft, anchor: Row, thing: str) -> None:
    column = "raw" if anchor.source != "windows" else "concat(object, ' ', detail, ' ')"
    # One account's id is the beginning of another's.
    whole = f"{thing} " if thing.startswith("S-1-") else thing
    where = every(same("source", anchor.source), holds(column, whole))
    rows = draft.logs.select(f"Events that name {clip(thing)}", where, 300)
    rows = [row for row in rows if row not in draft.alerted and row.id != anchor.id]
    changes = [row for row in rows if not is_a("read_action", row.action) and row.actor]
    changes = [row for row in changes if thing not in row.actor]
    # Its making, and what others did to it, say more than the actor's own repetitions.
    changes.sort(
        key=lambda r: ("creat" not in r.action.lower(), r.actor == anchor.actor, anchor.apart(r))
    )
    for opening, chosen in (
        ("Earlier", [row for row in changes if row.at <= anchor.at]),
        ("Later", [row for row in changes if row.at > anchor.at]),
    ):
        if shown := firsts(chosen, lambda row: (row.action, row.actor))[:4]:
            shown.sort(key=lambda row: row.at)
            steps = listed(
                f"{who(own[0])} {listed(_change(row, anchor) for row in own)}"
                for own in grouped(shown, who).values()
            )
            draft.item(LOOKUP, f"{opening}, concerning {clip(thing)}, {steps}", shown)


def _change(row: Row, anchor: Row) -> str:
    did = f"called {clip(row.action).rstrip('.')}" if row.kind == "api" else deed(row, 0)
    return f"{did} {when(row, anchor)}"
