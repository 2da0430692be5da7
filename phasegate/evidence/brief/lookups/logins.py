"""Look-up 5, for sign-ins: failures before a success, guessing and spraying."""

from dataclasses import replace

from phasegate.evidence.brief.draft import Draft, Tie
from phasegate.evidence.brief.knowledge import SIGNS
from phasegate.evidence.brief.rows import (
    Row,
    around,
    between,
    by_actor,
    every,
    firsts,
    grouped,
    is_address,
    same,
)
from phasegate.evidence.brief.wording import clip, listed, plural, span, when, who, within

LOOKUP = "timeline"
MOST_NAMED = 8
PLATFORMS = ("Windows Phone", "Android", "iPhone", "iPad", "Macintosh", "Linux", "Windows")


def look_up(draft: Draft, anchor: Row) -> None:
    origin = next((row for row in (*draft.trail.logons, anchor) if row.src_ip), None)
    if not origin or not is_address(origin.src_ip) or origin.unattended:
        return
    minutes = SIGNS["guessing"].minutes
    where = every(
        "kind = 'logon' AND actor IS NOT NULL",
        same("src_ip", origin.src_ip),
        around(origin.time, minutes, minutes),
    )
    attempts = draft.logs.select("Sign-ins from the same address", where)
    tie = Tie("actor", f"sign-ins from the same address, {origin.src_ip}")
    _many_clients(draft, origin, attempts, tie)
    failures = _attempts([row for row in attempts if row.failed])
    if not failures:
        return
    successes = [row for row in attempts if row.outcome == "success"]
    if not _spraying(draft, origin, failures, successes, tie):
        _guessing(draft, origin, failures, successes, tie)


def _many_clients(draft: Draft, origin: Row, attempts: list[Row], tie: Tie) -> None:
    """Tools that look for a way round a second factor pose as one device after another."""
    sign = SIGNS["many_clients"]
    own = (r for r in attempts if _key(r) == _key(origin) and r.apart(origin) <= sign.minutes * 60)
    # One computer has many programs that sign in, and only one operating system.
    clients = firsts((row for row in own if _platform(row)), _platform)
    if len(clients) >= sign.least:
        text = (
            f"{who(origin)} signed in from {origin.src_ip} as {len(clients)} kinds of device in "
            f"{span(clients[-1].apart(clients[0]))}: {listed(map(_platform, clients[:5]))}"
        )
        draft.lead(LOOKUP, sign, text, clients[:5], tie)


def _platform(row: Row) -> str:
    return next((name for name in PLATFORMS if name in row.user_agent), "")


def _attempts(rows: list[Row]) -> list[Row]:
    """One row an attempt: a server logs each under several messages."""
    return max(grouped(rows, lambda row: row.action).values(), key=len, default=[])


def _count(attempts: list[Row]) -> int:
    """Syslog folds repeats into one line. In other logs a copy is the same attempt again."""
    return sum(row.copies if row.source == "syslog" else 1 for row in attempts)


def _key(row: Row) -> str:
    return row.account.lower()


def _spraying(
    draft: Draft, origin: Row, failures: list[Row], successes: list[Row], tie: Tie
) -> bool:
    accounts = firsts(failures, _key)
    # An office's address sees a few mistakes by many people, who mostly then get in.
    shut_out = {_key(row) for row in accounts} - {_key(row) for row in successes}
    if len(shut_out) < SIGNS["spraying"].least or len(shut_out) * 2 < len(accounts):
        return False
    got_in = firsts((row for row in successes if row.at >= failures[0].at), _key)
    named = within(260, accounts[:MOST_NAMED], who)
    got_in.sort(key=lambda row: _key(row) != _key(origin))
    text = (
        f"{origin.src_ip} failed {plural(_count(failures), 'sign-in')} against "
        f"{plural(len(accounts), 'account')} in {span(failures[-1].apart(failures[0]))}, "
        f"among them {listed(map(who, named))}{_why(failures[0])}"
    )
    if got_in:
        text += f", and got in as {listed(map(who, got_in[:2]), len(got_in) - 2)}"
    draft.lead(LOOKUP, "spraying", text, [*named, *got_in[:2]], tie)
    draft.tie_rows(replace(tie, role="object"), failures)
    for row in got_in[:2]:
        if _key(row) != _key(origin) or origin.failed:
            draft.follow("user", row.actor)
    return True


def _guessing(
    draft: Draft, origin: Row, failures: list[Row], successes: list[Row], tie: Tie
) -> None:
    own = [row for row in failures if _key(row) == _key(origin)]
    if not own:
        return
    entries = [row for row in successes if _key(row) == _key(origin) and row.at >= own[0].at]
    entry = origin if origin in entries else None
    entry = entry or next((row for row in entries if row.at >= origin.at), None)
    entry = entry or (entries[-1] if entries else None)
    own = [row for row in own if not entry or row.at <= entry.at]
    text = (
        f"{who(origin)} failed {plural(_count(own), 'sign-in')} from {origin.src_ip} "
        f"in {span(own[-1].apart(own[0]))}, beginning {when(own[0], origin)}{_why(own[0])}"
    )
    rows = [own[0], own[-1]]
    if entry:
        text += f", and succeeded from there {span(entry.apart(own[-1]))} after the last"
        rows.append(entry)
    alarming = "failures_then_success" if entry else "guessing"
    for sign in ("familiar_failures" if _familiar(draft, origin) else alarming, "some_failures"):
        if _count(own) >= SIGNS[sign].least:
            draft.lead(LOOKUP, sign, text, rows, tie)
            if sign == alarming:
                # What rules make of the same failures is then no separate matter.
                failed = every(
                    by_actor(origin), same("src_ip", origin.src_ip), "outcome = 'failure'"
                )
                draft.tie_ids(tie, every(failed, between(own[0].time, own[-1].time)))
            return
    if entry and origin.failed:
        draft.lead(LOOKUP, "mistyped", f"{text}, as after a slip of the keys", rows, tie)
    else:
        draft.item(LOOKUP, text, rows)


def _familiar(draft: Draft, origin: Row) -> bool:
    """From where an account has long signed in, failures are as likely a stale saved password."""
    where = every(
        by_actor(origin),
        same("src_ip", origin.src_ip),
        "kind = 'logon' AND outcome = 'success'",
        around(origin.time, 90 * 24 * 60, -12 * 60),
    )
    (found,) = draft.logs.store.rows(
        f"SELECT count(DISTINCT time::DATE) AS days FROM events WHERE {where}"
    )
    return bool(found["days"] >= SIGNS["known_key"].least)


def _why(failure: Row) -> str:
    # A server's line goes on to repeat the account and the address.
    reason = failure.detail.partition(" for ")[0] if failure.source == "syslog" else failure.detail
    return f" ({clip(reason, 60)})" if reason else ""
