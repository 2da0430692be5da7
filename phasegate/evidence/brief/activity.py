"""Look-up 5: what the account did around the alert, with refusals and bursts marked."""

from phasegate.evidence.brief.draft import MOST_CITED, Draft
from phasegate.evidence.brief.knowledge import SIGNS, is_a
from phasegate.evidence.brief.rows import Row, firsts, grouped
from phasegate.evidence.brief.wording import act, clip, doer, listed, offset, plural, span, who

LOOKUP = "timeline"
QUIET = ("logoff", "privilege", "process_end", "other")


def look_up(draft: Draft, anchor: Row) -> None:
    rows = draft.rows("alerted", "actor", "session")
    # Processes are told as a tree instead.
    rows = [row for row in rows if not row.process or row.source == "syslog"]
    bursts(draft, anchor, rows)
    others = [row for row in rows if row not in draft.alerted and row not in draft.trail.logons]
    others = [row for row in others if row.kind not in QUIET or row.command_line]
    tell(draft, anchor, [row for row in others if row.at < anchor.at], "Before the alert")
    tell(draft, anchor, [row for row in others if row.at >= anchor.at], "After the alert")


def tell(draft: Draft, anchor: Row, rows: list[Row], opening: str) -> None:
    """The changes nearest the alert, and then the reads, each action once."""
    if not rows:
        return
    distinct = firsts(sorted(rows, key=anchor.apart), _deed)
    distinct.sort(key=lambda row: (_reads(row) or row.kind == "logon", not row.object))
    kinds = firsts(distinct, lambda row: row.command_line or row.action)
    shown = sorted(firsts([*kinds, *distinct], id)[:MOST_CITED], key=lambda row: row.at)
    failed = sum(row.failed for row in rows)
    counts = plural(len(rows), "event") + (f" ({failed:,} failed)" if failed else "")
    length = f" over {span(rows[-1].apart(rows[0]))}" if len(rows) > 1 else ""
    among = ", among them" if len(rows) > len(shown) else ":"
    name = who(shown[0]) or doer(shown[0])
    text = f"{opening}, {name} has {counts}{length}{among} {listed(map(act, shown))}"
    draft.item(LOOKUP, text, shown)


def _deed(row: Row) -> tuple[str, str, bool]:
    return row.command_line or row.action, row.object, row.failed


def _reads(row: Row) -> bool:
    return is_a("read_action", row.action) and not is_a("data_read", row.action)


def bursts(draft: Draft, anchor: Row, rows: list[Row]) -> None:
    calls = [row for row in rows if row.kind != "logon" and not row.by_provider]

    def near(sign: str, chosen: list[Row]) -> list[Row]:
        return [row for row in chosen if row.apart(anchor) <= SIGNS[sign].minutes * 60]

    scripted = [row for row in calls if not is_a("console_agent", row.user_agent)]
    denied = [row for row in calls if row.failed and is_a("denial", row.detail)]
    for sign, chosen, key, said in (
        ("denied_burst", [r for r in denied if r in scripted], id, "was refused {} in"),
        (
            "discovery_calls",
            [row for row in scripted if is_a("listing_action", row.action)],
            lambda row: row.action,
            "took stock with {} of different kinds in",
        ),
        (
            "bulk_read",
            [row for row in calls if is_a("data_read", row.action) and not row.failed],
            lambda row: row.object,
            "read different files or secrets with {} in",
        ),
        (
            "bulk_change",
            [row for row in calls if is_a("removal", row.action) and not row.failed],
            lambda row: row.object,
            "removed different accounts or stores with {} in",
        ),
    ):
        burst = firsts(near(sign, chosen), key)
        if len(burst) >= SIGNS[sign].least:
            shown = firsts([*firsts(burst, lambda row: row.action), *burst], id)[:3]
            text = (
                f"{who(burst[0])} {said.format(plural(len(burst), 'call'))} "
                f"{span(burst[-1].apart(burst[0]))}, such as {listed(map(act, shown))}"
            )
            draft.lead(LOOKUP, sign, text, shown)
    _denied_then_allowed(draft, near("denied_then_allowed", calls), denied)
    _list_then_read(draft, near("list_then_read", scripted))


def _denied_then_allowed(draft: Draft, calls: list[Row], denied: list[Row]) -> None:
    allowed = grouped(
        (row for row in calls if not row.failed), lambda row: (row.action, row.object)
    )
    for refusal in firsts(denied, lambda row: (row.action, row.object)):
        later = allowed.get((refusal.action, refusal.object), [])
        if later and later[0].at > refusal.at and refusal in calls:
            text = (
                f"{who(refusal)} was refused {clip(refusal.action)}, and "
                f"{offset(later[0], refusal)} was allowed {act(later[0])}"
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
