"""Ties events to the alert through accounts, keys and addresses."""

from phasegate.evidence.brief.draft import Draft, Tie
from phasegate.evidence.brief.knowledge import SIGNS, is_a
from phasegate.evidence.brief.rows import (
    Row,
    around,
    between,
    by_actor,
    either,
    every,
    fits,
    holds,
    is_address,
    on_host,
    same,
)
from phasegate.evidence.brief.wording import clip, who

HOURS = 60
SITTING = 6 * HOURS
WEEK = 7 * 24 * HOURS
COLUMNS = {"user": "actor", "ip": "src_ip", "key": "session", "session": "session"}


def link_accounts(draft: Draft, anchor: Row) -> None:
    if anchor.source == "syslog":
        _shell(draft, anchor)
    elif anchor.actor and anchor.source != "windows":
        _principal(draft, anchor)
        _issuer(draft, anchor)
        _creator(draft, anchor)
    elif anchor.source == "windows" and anchor.failed and is_address(anchor.src_ip):
        _from_address(draft, anchor)
    elif is_address(anchor.src_ip) and not draft.trail.subject and not anchor.actor:
        _client(draft, anchor)


def link_entities(draft: Draft) -> None:
    """With no alerted record, the alert's own account, key and address are all there is."""
    for entity in draft.alert.entities:
        if column := COLUMNS.get(entity.type):
            where = every(names(column, entity.value), around(draft.logs.moment, HOURS, HOURS))
            chain = f"names the alert's {entity.type}, {clip(entity.value)}"
            if not is_a("system_account", entity.value):
                draft.tie(Tie("actor", chain, direct=False), where)


def names(column: str, value: str) -> str:
    """SQL for a column that is this value, alone or after a domain or an ARN's path."""
    name = value.rpartition("\\")[2]
    return holds(f"'/' || replace({column}, '\\', '/') || '/'", f"/{name}/")


def _principal(draft: Draft, anchor: Row) -> None:
    actor = by_actor(anchor)
    if anchor.by_provider:
        # A provider's service works for every customer request: only this one job is ours.
        job = same("session", anchor.session) if anchor.session else same("object", anchor.object)
        draft.tie(
            Tie("actor", "same job of the service"), every(actor, job, around(anchor.time, 5, 5))
        )
        return
    window = around(anchor.time, SITTING, SITTING)
    if anchor.src_ip:
        _from_address(draft, anchor)
    # Some services leave the address out of all but their sign-in records.
    if not (anchor.src_ip and anchor.source == "cloudtrail"):
        unplaced = "src_ip IS NULL" if anchor.src_ip else ""
        tie = Tie("actor", f"same account, {who(anchor)}, within the hour", not anchor.in_console)
        draft.tie(tie, every(actor, unplaced, around(anchor.time, HOURS, HOURS)))
    if anchor.session:
        chain = "same key or session" + (" from another address" if anchor.src_ip else "")
        direct = not is_address(anchor.src_ip)
        draft.tie(Tie("session", chain, direct), every(same("session", anchor.session), window))


def _from_address(draft: Draft, anchor: Row) -> None:
    chain = f"same account from the same address, {clip(anchor.src_ip)}"
    where = every(by_actor(anchor), same("src_ip", anchor.src_ip))
    draft.tie(Tie("actor", chain), every(where, around(anchor.time, SITTING, SITTING)))
    week = every(where, around(anchor.time, WEEK, WEEK))
    draft.tie_ids(Tie("actor", f"{chain}, within the week", direct=False), week)


def _issuer(draft: Draft, anchor: Row) -> None:
    """The call that handed out the alerted key, and what its caller did from there."""
    if anchor.source != "cloudtrail" or not anchor.session:
        return
    where = every(
        fits("action", "credential_action"),
        "outcome IS DISTINCT FROM 'failure'",
        holds("raw", anchor.session),
        f"NOT coalesce({same('session', anchor.session)}, false)",
        between(None, anchor.time),
    )
    for row in draft.logs.select("The call that issued the key", where, 1):
        draft.trail.issued = row
        draft.tie_rows(Tie("origin", "issued the alerted key"), [row])
        if row.actor and not row.by_provider and is_address(row.src_ip):
            _behind(draft, row, f"{who(row)} obtained the alerted key", row.src_ip == anchor.src_ip)


def _creator(draft: Draft, anchor: Row) -> None:
    """Whoever made the account, or set its password, and then used it from their own address."""
    where = every(
        fits("action", "account_action"),
        names("object", who(anchor)),
        f"NOT {by_actor(anchor)} AND outcome IS DISTINCT FROM 'failure'",
        around(anchor.time, SIGNS["fresh_account"].minutes, 0),
    )
    for row in draft.logs.select("Who set the account up", where, 1):
        draft.trail.created = row
        draft.tie_rows(Tie("origin", "set up the alerted account"), [row])
        if is_address(row.src_ip) and row.src_ip == anchor.src_ip:
            _behind(draft, row, f"{who(row)} set the account up from the same address", True)


def _behind(draft: Draft, row: Row, chain: str, direct: bool) -> None:
    where = every(by_actor(row), same("src_ip", row.src_ip), around(row.time, HOURS, HOURS))
    draft.tie(Tie("origin", chain, direct), where)


def _shell(draft: Draft, anchor: Row) -> None:
    """A login and the commands after it, which syslog joins by nothing but the account."""
    acting = anchor if anchor.kind != "account" and anchor.actor else _sudo_before(draft, anchor)
    if anchor.failed and is_address(anchor.src_ip):
        _from_address(draft, anchor)
    if not acting or (anchor.failed and anchor.kind == "logon" and anchor.src_ip):
        return
    account = every(on_host(anchor.host), by_actor(acting))
    logins = draft.logs.select(
        "The account's logins on the host",
        every(
            account,
            "kind = 'logon' AND outcome = 'success' AND src_ip IS NOT NULL",
            around(anchor.time, 24 * HOURS, SITTING),
        ),
    )
    earlier = [row for row in logins if row.at <= anchor.at]
    login = anchor if anchor.kind == "logon" and anchor.src_ip else earlier[-1] if earlier else None
    if not login:
        where = every(account, "src_ip IS NULL", around(anchor.time, 10, 10))
        draft.tie(Tie("actor", f"same account, {who(acting)}", acting.account != "root"), where)
        return
    draft.trail.logons.append(login)
    draft.tie_rows(Tie("session", "the login that the command came from"), [login])
    # Once the account logs in from elsewhere, its commands may be either visitor's.
    other = next((r for r in logins if r.at > anchor.at and r.src_ip != login.src_ip), None)
    where = every(
        account,
        either("src_ip IS NULL", same("src_ip", login.src_ip)),
        between(login.time, other.time if other else None),
        around(anchor.time, SITTING, SITTING),
    )
    draft.tie(Tie("actor", f"same account after its login from {clip(login.src_ip)}"), where)


def _sudo_before(draft: Draft, anchor: Row) -> Row | None:
    """The command behind a change that a tool such as useradd logs without an actor."""
    where = every(
        on_host(anchor.host),
        "command_line IS NOT NULL",
        around(anchor.time, 10, 0),
        "action = 'sudo'",
    )
    commands = draft.logs.select("Commands just before", where, 5)
    naming = [row for row in commands if anchor.object and anchor.object in row.command_line]
    # A script run with sudo makes changes that its command line does not name.
    found = naming or [row for row in commands if row.apart(anchor) < 60]
    draft.tie_rows(Tie("origin", "the command that made the change"), found[-1:])
    return found[-1] if found else None


def _client(draft: Draft, anchor: Row) -> None:
    """Network and web logs know a client only by its address."""
    peer = same("dst_ip", anchor.dst_ip) if anchor.dst_ip else ""
    where = every(same("src_ip", anchor.src_ip), peer, around(anchor.time, HOURS, HOURS))
    draft.tie(Tie("actor", f"same client, {anchor.src_ip}"), where)
