"""Look-up 8: rule matches, each tied to the alert by a stated chain or merely nearby."""

from dataclasses import dataclass, replace

from phasegate.evidence.brief.draft import ALERTED, Draft, Tie
from phasegate.evidence.brief.knowledge import RANK, Sign
from phasegate.evidence.brief.lookups.record import call_trace
from phasegate.evidence.brief.rows import Row, among, around, base, every, firsts, machine
from phasegate.evidence.brief.wording import (
    act,
    clip,
    command,
    deed,
    describe,
    destination,
    doer,
    listed,
    particulars,
    plural,
    target,
    times,
    when,
    who,
    within,
)
from phasegate.evidence.sigma.rules import Match

LOOKUP = "detections"
MATCHED = "Events that rules matched"
MOST_ROWS = 40
MOST_TIED = 10
MOST_NEARBY = 4
MOST_RECOUNTED = 3
RECOUNTED = ("api", "process_start", "account", "file", "registry", "service", "task", "share")
NEAR = 36 * 60


@dataclass
class Hit:
    """What one rule matched, on one side of the line between tied and nearby."""

    match: Match
    sign: Sign
    says: str
    ids: list[str]
    tie: Tie | None = None


def look_up(draft: Draft, matches: list[Match]) -> None:
    leading = (match for match in matches if match.rule.custom.get("lead", True))
    tied, apart = _divided(draft, [_hit(match) for match in leading])
    tied.sort(key=lambda hit: (hit.tie is not ALERTED, *_weight(hit)))
    apart = sorted(_same_day(draft, apart), key=_weight)
    # Several rules often make one lead, so more are read than will be shown.
    chosen = tied[: MOST_TIED * 3] + apart[: MOST_NEARBY * 3]
    draft.logs.by_id(MATCHED, (each for hit in chosen for each in hit.ids[:MOST_ROWS]))
    for group, most, what in ((tied, MOST_TIED, "tied"), (apart, MOST_NEARBY, "nearby")):
        behaviours = _merged(draft, group[: most * 3])[:most]
        for place, behaviour in enumerate(behaviours):
            _raise(draft, behaviour)
            if place < MOST_RECOUNTED:
                _recount(draft, behaviour[0])
        if left := len(group) - sum(map(len, behaviours)):
            draft.omitted.append(f"{left:,} lesser {what} matches: `phasegate scan` lists all.")


def _divided(draft: Draft, hits: list[Hit]) -> tuple[list[Hit], list[Hit]]:
    """The hits that are tied to the alert, and the weightier of those that are not."""
    innocent = [hit for hit in hits if hit.sign.direction == "innocent"]
    # Away from the alerted record, an event that a rule knows for routine is not worth a lead.
    excused = {
        each: RANK[hit.sign.strength]
        for hit in sorted(innocent, key=lambda hit: RANK[hit.sign.strength])
        for each in hit.ids
        if draft.ties.get(each) is not ALERTED
    }
    tied = [ours for hit in innocent for ours in _innocent(draft, hit)]
    if draft.trail.subject and any(hit.match.rule.strength == "strong" for hit in tied):
        # What Windows surely did by itself has nothing to do with the rest of its user's desktop.
        _leave_desktop(draft)
    signs = [*(hit.sign for hit in tied), *draft.signs.values()]
    vouched = bool(draft.trail.subject) and any(
        sign.cause == "faulty_rule" and sign.strength != "weak" for sign in signs
    )
    apart = []
    for hit in (hit for hit in hits if hit.sign.direction == "suspicious"):
        ids = [each for each in hit.ids if excused.get(each, 0) < RANK[hit.sign.strength]]
        ours = sorted(filter(draft.ties.get, ids), key=lambda each: _distance(draft.ties[each]))
        if ours:
            tie = draft.ties[ours[0]]
            ours = [each for each in ours if draft.ties[each].direct == tie.direct]
            tied.append(replace(hit, ids=ours, tie=tie, sign=_tempered(hit, tie, vouched)))
        elif ids and hit.sign.strength != "weak":
            apart.append(replace(hit, ids=ids))
    return tied, apart


def _leave_desktop(draft: Draft) -> None:
    for each, tie in list(draft.ties.items()):
        if tie.role == "session" and not tie.direct:
            del draft.ties[each]
            draft.tied.pop(each, None)


def _same_day(draft: Draft, hits: list[Hit]) -> list[Hit]:
    """Months of logs hold much that is neither tied to the alert nor near it."""
    ids = among("id", (each for hit in hits for each in _spread(hit.ids)))
    where = every(ids, around(draft.logs.moment, NEAR, NEAR))
    near = {row["id"] for row in draft.logs.store.rows(f"SELECT id FROM events WHERE {where}")}
    narrowed = (replace(hit, ids=[each for each in hit.ids if each in near]) for hit in hits)
    return [hit for hit in narrowed if hit.ids]


def _tempered(hit: Hit, tie: Tie, vouched: bool) -> Sign:
    """Sigma's levels expect false positives, and a large rule set finds some in any tree."""
    rule = hit.match.rule
    if "strength" in rule.custom or "indicator" in rule.custom:
        return hit.sign
    if hit.sign.strength == "moderate" and tie is not ALERTED:
        return hit.sign.model_copy(update={"strength": "weak"})
    if vouched and rule.level == "high":
        # It still keeps the rules reasoner from closing the case, but does not convict alone.
        return hit.sign.model_copy(update={"strength": "moderate"})
    return hit.sign


def _spread(ids: list[str]) -> list[str]:
    return ids[:: len(ids) // MOST_ROWS + 1]


def _hit(match: Match) -> Hit:
    block = match.rule.custom
    sign = Sign(
        direction=match.rule.direction,
        strength=match.rule.strength,
        techniques=tuple(match.rule.techniques),
        cause=block.get("cause"),
    )
    return Hit(match, sign, block.get("says", ""), match.events)


def _distance(tie: Tie) -> tuple[bool, bool, bool]:
    return tie is not ALERTED, not tie.direct, tie.role not in ("own", "descendant", "ancestor")


def _weight(hit: Hit) -> tuple[int, bool, bool]:
    return -RANK[hit.sign.strength], bool(hit.tie and not hit.tie.direct), not hit.says


def _innocent(draft: Draft, hit: Hit) -> list[Hit]:
    """An innocent rule speaks only for the alerted record, or for the start of its own lineage."""
    if alerted := [each for each in hit.ids if draft.ties.get(each) is ALERTED]:
        return [replace(hit, ids=alerted, tie=ALERTED)]
    subject = draft.trail.subject
    starts = {row.id for each in (subject.lineage() if subject else ()) for row in each.starts}
    if ids := [each for each in hit.ids if each in starts]:
        sign = hit.sign
        if sign.strength == "strong":
            sign = sign.model_copy(update={"strength": "moderate"})
        return [replace(hit, sign=sign, ids=ids, tie=draft.ties.get(ids[0]))]
    return []


def _merged(draft: Draft, hits: list[Hit]) -> list[list[Hit]]:
    """Rules that describe the same events, or the same start in two channels, are one behaviour."""
    behaviours: list[tuple[set[object], list[Hit]]] = []
    for hit in hits:
        marks: set[object] = {
            (hit.sign.direction, _users_own(hit), _mark(row)) for row in _rows(draft, hit)
        }
        for known, members in behaviours:
            if marks <= known or (marks & known and _alike(hit, members[0])):
                members.append(hit)
                break
        else:
            behaviours.append((marks, [hit]))
    return [members for _, members in behaviours]


def _mark(row: Row) -> object:
    """What is the same in each channel's record of one act."""
    if row.kind == "process_start":
        return row.program, row.command_line or row.pid
    if row.kind in ("process_access", "service", "task") and row.object:
        return row.kind, row.program, base(row.object).lower()
    return (row.program, row.src_port, row.dst_ip) if row.kind == "network" else row.id


def _act(row: Row) -> object:
    return row.action if row.kind in ("api", "logon") else _mark(row)


def _alike(one: Hit, other: Hit) -> bool:
    return bool(set(one.sign.techniques) & set(other.sign.techniques))


def _rows(draft: Draft, hit: Hit) -> list[Row]:
    rows = draft.logs.by_id(MATCHED, hit.ids[:MOST_ROWS])
    if anchor := draft.anchor:
        # Of two channels' records of one start, the one with GUIDs has the more fields.
        rows.sort(
            key=lambda r: (draft.ties.get(r.id) != hit.tie, not r.process_guid, anchor.apart(r))
        )
    return rows


def _raise(draft: Draft, hits: list[Hit]) -> None:
    hits = sorted(hits, key=lambda hit: -RANK[hit.sign.strength])
    first = hits[0]
    rows = firsts(_rows(draft, first), _mark)
    row = rows[0]
    if draft.anchor and draft.anchor.id in first.ids:
        row = draft.anchor
    count = len(rows) if len(first.ids) <= MOST_ROWS else len(first.ids)
    also = [hit for hit in hits[1:] if row.id in hit.ids][:1]
    place = f" on {clip(row.host)}" if row.host and not _at_home(draft, row) else ""
    if draft.ties.get(row.id) is not ALERTED:
        acting = row.actor and who(row) not in doer(row) and not row.actor.startswith("S-1-5-21")
        place += f" as {who(row)}" * bool(acting) + f" {when(row, draft.anchor)}"
    if first.says:
        says = ", and ".join(clip(hit.says, 200) for hit in (first, *also))
        text = f"{doer(row)}{place} {says}{times(count)}: {_particulars(draft, row)}"
    else:
        titles = " and ".join(f'"{clip(hit.match.rule.title, 90)}"' for hit in (first, *also))
        text = f"{titles} matched{place}{times(count)}: {describe(row)}"
    # A weak rule's technique must not make another event's weightier lead look like a repeat.
    weighty = [hit for hit in hits if hit.sign.strength != "weak"] or hits
    techniques = tuple(dict.fromkeys(each for hit in weighty for each in hit.sign.techniques))
    sign = first.sign.model_copy(update={"techniques": techniques})
    lead = draft.lead(LOOKUP, sign, text + _granted(draft, row), [row], draft.ties.get(row.id))
    # What explains the alerted record must not explain a different act that the rule also caught.
    others = (other for hit in hits for other in _rows(draft, hit) if _act(other) != _act(row))
    if lead.link == "alerted" and sign.direction == "suspicious":
        lead.events += [other.id for other in others if draft.ties[other.id] is not ALERTED][:1]
    purpose = f'Events that match the rule "{clip(first.match.rule.title, 90)}"'
    lead.query = draft.logs.record(purpose, first.match.sql, len(first.match.events))
    draft.logs.returned[lead.query] = set(first.match.events)
    if first.tie and _users_own(first):
        lead.domain = "threat"


def _recount(draft: Draft, hit: Hit) -> None:
    """A lead shows one event. An analyst also wants the other ways and targets, and what worked."""
    if hit.sign.direction == "innocent" or not (hit.says and hit.tie and hit.tie.direct):
        return
    shown = draft.leads[-1].events[0]
    rows = sorted(_rows(draft, hit), key=lambda row: (row.id != shown, row.failed))
    rows = [row for row in rows if row.kind in RECOUNTED and doer(row) == doer(rows[0])]
    distinct = firsts(rows, lambda row: _instance(row).lower())
    varied = firsts([*firsts(distinct, lambda row: row.action), *distinct], id)[1:6]
    told = {each for item in draft.items if item.lookup == "tree" for each in item.events}
    if others := within(360, [row for row in varied if row.id not in told], _instance):
        text = f"{doer(others[0])} also {clip(hit.says, 200)} on other occasions: "
        text += listed(map(_instance, others), len(distinct) - len(others) - 1)
        if failed := sum(row.failed for row in rows):
            text += f"; {len(rows) - failed} of {plural(len(rows), 'attempt')} succeeded"
        draft.item("history", text, others)


def _instance(row: Row) -> str:
    return act(row) if row.kind == "api" or row.command_line else target(row)


def _granted(draft: Draft, row: Row) -> str:
    """What a Kubernetes binding gives, which none of the columns holds."""
    binding = row.source == "kubernetes" and row.action.endswith("bindings")
    role = binding and draft.logs.field(row, "requestObject", "roleRef", "name")
    return f", for the role {clip(role)}" if role else ""


def _users_own(hit: Hit) -> bool:
    """Whether it comes from the user's rules or indicator lists, which the Threat Expert holds."""
    return hit.match.rule.custom.get("domain") in (None, "threat")


def _at_home(draft: Draft, row: Row) -> bool:
    return machine(row.host) == machine(draft.anchor.host if draft.anchor else "")


def _particulars(draft: Draft, row: Row) -> str:
    if row.kind == "script":
        return f"`{clip(row.detail or row.command_line, 200)}`"
    if row.command_line:
        return command(row, 320)
    if row.kind == "network":
        return destination(row)
    if borrowed := draft.logs.field(row, "TargetOutboundUserName").strip("-"):
        return f"{deed(row)} with the network credentials of {clip(borrowed)}"
    if row.kind == "process_access":
        through = listed(call_trace(draft, row)[:3])
        return f"{clip(base(row.object))}, access {clip(row.detail)}" + (
            through and f", through {through}"
        )
    if row.kind in ("service", "task", "registry") and row.detail:
        return f"{target(row)} set to `{clip(row.detail, 320)}`"
    if row.process and row.object and row.source != "syslog":
        return target(row)
    origin = f" from {row.src_ip}" if row.src_ip and row.src_ip != doer(row) else ""
    given = 200 if row.kind in ("api", "account") and row.source != "syslog" else 0
    if row.source == "windows" and row.object and row.kind != "logon":
        # What the rule says is the verb already.
        return target(row) + f" ({particulars(row)})" * bool(given and row.detail) + origin
    return act(row, given) + origin
