"""Look-up 5: what the account did around the alert, with refusals and bursts marked."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from phasegate.evidence.brief.draft import MOST_CITED, Draft
from phasegate.evidence.brief.knowledge import SIGNS, is_a
from phasegate.evidence.brief.rows import Row, firsts, grouped, is_address, machine
from phasegate.evidence.brief.wording import (
    act,
    clip,
    deed,
    describe,
    doer,
    listed,
    plural,
    span,
    when,
    who,
    within,
)

LOOKUP = "timeline"
MOST_TOLD = 9
MOST_ACTORS = 3
ROOM = 520
QUIET = ("script", "logoff", "privilege", "process_end", "other")


def look_up(draft: Draft, anchor: Row) -> None:
    rows = draft.rows("alerted", "actor", "session")
    # Processes are told as a tree instead.
    rows = [row for row in rows if not row.process or row.source == "syslog"]
    bursts(draft, anchor, rows)
    others = [row for row in telling(rows) if row not in (*draft.alerted, *draft.trail.logons)]
    # A second log's record of the alerted call is no further step.
    others = [row for row in others if _deed(row) != _deed(anchor) or row.apart(anchor) >= 1]
    if all(_deed(row) == _deed(anchor) for row in others) and len(others) < MOST_CITED:
        return
    tell(draft, anchor, [row for row in others if row.at < anchor.at], "Before the alert")
    tell(draft, anchor, [row for row in others if row.at >= anchor.at], "After the alert")


def telling(rows: list[Row]) -> list[Row]:
    """Without the bookkeeping that every session leaves."""
    return [
        row
        for row in rows
        if row.action == "sudo"
        or (row.kind not in QUIET and (row.source, row.kind) != ("windows", "logon"))
    ]


def tell(draft: Draft, anchor: Row, rows: list[Row], opening: str) -> None:
    """The changes nearest the alert, and then the reads, each action once."""
    # A sentence names one actor, so that nobody is given another's deeds.
    actors = grouped(sorted(rows, key=anchor.apart), lambda row: row.account.lower())
    for own in list(actors.values())[:MOST_ACTORS]:
        _tell(draft, anchor, sorted(own, key=lambda row: row.at), opening)


def _tell(draft: Draft, anchor: Row, rows: list[Row], opening: str) -> None:
    distinct = firsts(sorted(rows, key=anchor.apart), _deed)
    distinct.sort(key=lambda row: (row.only_views or row.kind == "logon", not row.object))
    kinds = firsts(distinct, lambda row: _deed(row)[0])
    chosen = firsts([*kinds, *distinct], id)[: max(MOST_CITED, min(len(kinds), MOST_TOLD))]
    shown = sorted(within(ROOM, chosen, partial(_step, anchor, 0)), key=lambda row: row.at)
    if all(row.kind == "logon" for row in shown):
        row = shown[-1]
        more = f", among {plural(len(rows), 'sign-in event')}" if len(rows) > 1 else ""
        draft.item(LOOKUP, f"{opening}, {describe(row, 60)}{more}", [row])
        return
    name = who(shown[0]) or doer(shown[0])
    shown = [row for row in shown if row.command_line] or shown
    # Each step gives its host and address only where they differ from the step before.
    pairs = list(pairwise([anchor, *shown]))
    steps = [_step(before, 90, row) for before, row in pairs]
    if len(", ".join(steps)) > ROOM:
        steps = [_step(before, 0, row) for before, row in pairs]
    # A verb that every step shares is said once.
    if all(step.startswith(("ran `", "called ")) for step in steps):
        steps[1:] = (step.removeprefix(steps[0].split()[0] + " ") for step in steps[1:])
    text = f"{opening}, {name} {listed(steps)}"
    if len(rows) > max(MOST_CITED, len(shown)):
        failed = sum(row.failed for row in rows)
        failures = f", of which {failed:,} failed" if failed else ""
        text += f", among {len(rows):,} events in {span(rows[-1].apart(rows[0]))}{failures}"
    draft.item(LOOKUP, text, shown)


def _step(before: Row, width: int, row: Row) -> str:
    """One thing that the actor did, with the host and address if they are new."""
    if row.command_line:
        words = f"ran {act(row)}"
    elif row.kind == "api":
        words = f"called {act(row, 0 if row.only_views else width)}"
    else:
        words = deed(row, 60)
    if row.host and machine(row.host) != machine(before.host):
        words += f" on the host {clip(row.host)}"
    return words + f" from {row.src_ip}" * (is_address(row.src_ip) and row.src_ip != before.src_ip)


def _deed(row: Row) -> tuple[str, str, bool]:
    return row.command_line or row.action.rstrip("."), row.object, row.failed


@dataclass(frozen=True)
class Burst:
    """Many calls of one sort in a short time. Calls with the same key count once."""

    sign: str
    fits: Callable[[Row], bool]
    key: Callable[[Row], Hashable]
    says: str


def _denied(row: Row) -> bool:
    return row.failed and is_a("denial", row.detail)


BURSTS = (
    Burst("denied_burst", lambda r: _denied(r) and not r.in_console, id, "was refused {} times"),
    Burst(
        "discovery_calls",
        lambda row: is_a("listing_action", row.action) and not row.in_console,
        lambda row: row.action,
        "took stock with {} different listing calls",
    ),
    Burst(
        "bulk_read",
        lambda row: is_a("data_read", row.action) and not row.failed,
        lambda row: row.object,
        "read {} different files or secrets",
    ),
    Burst(
        "bulk_change",
        lambda row: is_a("removal", row.action) and not row.failed,
        lambda row: row.object,
        "removed {} different accounts or stores",
    ),
)


def bursts(draft: Draft, anchor: Row, rows: list[Row]) -> None:
    calls = [row for row in rows if row.kind != "logon" and not row.by_provider]

    def near(sign: str) -> list[Row]:
        return [row for row in calls if row.apart(anchor) <= SIGNS[sign].minutes * 60]

    for burst in BURSTS:
        found = firsts(filter(burst.fits, near(burst.sign)), burst.key)
        if len(found) >= SIGNS[burst.sign].least:
            nearest = sorted(found, key=anchor.apart)
            shown = firsts([*firsts(nearest, lambda row: row.action), *nearest], id)[:3]
            text = (
                f"{who(found[0])} {burst.says.format(f'{len(found):,}')} in "
                f"{span(found[-1].apart(found[0]))}, such as "
                f"{listed(act(row, 40 if row.failed else 0) for row in shown)}"
            )
            draft.lead(LOOKUP, burst.sign, text, shown)
    _denied_then_allowed(draft, near("denied_then_allowed"))
    _list_then_read(draft, [row for row in near("list_then_read") if not row.in_console])


def _denied_then_allowed(draft: Draft, calls: list[Row]) -> None:
    allowed = grouped(
        (row for row in calls if not row.failed), lambda row: (row.action, row.object)
    )
    for refusal in firsts(filter(_denied, calls), lambda row: (row.action, row.object)):
        later = allowed.get((refusal.action, refusal.object), [])
        if later and later[0].at > refusal.at:
            text = (
                f"{who(refusal)} was refused {clip(refusal.action)} {when(refusal)}, and "
                f"{when(later[0], refusal)} was allowed {act(later[0])}"
            )
            draft.lead(LOOKUP, "denied_then_allowed", text, [refusal, later[0]])
            return


def _list_then_read(draft: Draft, calls: list[Row]) -> None:
    """A workload knows its own storage, and has no need to ask what there is before reading."""
    inventory = next((row for row in calls if is_a("storage_inventory", row.action)), None)
    reads = [row for row in calls if is_a("data_read", row.action) and not row.failed]
    if inventory and (reads := firsts((r for r in reads if r.at >= inventory.at), _deed)):
        text = (
            f"{who(inventory)} listed what there was with {clip(inventory.action)}, and then took "
            f"{listed(map(act, reads[:2]), len(reads) - 2)}"
        )
        draft.lead(LOOKUP, "list_then_read", text, [inventory, *reads[:2]])
