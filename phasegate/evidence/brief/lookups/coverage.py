"""Look-up 9: what the logs can speak to, so that "none seen" differs from "not logged"."""

from collections import defaultdict
from datetime import timedelta
from pathlib import PurePath

from phasegate.cases.evidence import Coverage
from phasegate.evidence.alerts.copies import not_the_alert
from phasegate.evidence.brief.draft import Draft
from phasegate.evidence.brief.rows import Row, around, every, holds, on_host, same
from phasegate.evidence.brief.wording import clip, listed, offset, plural, span, who
from phasegate.evidence.logs.clock import CHANGEABLE
from phasegate.evidence.store import literal

LOOKUP = "coverage"
NAMING = "concat_ws(' ', host, actor, session, src_ip, dst_ip, process, object, command_line)"
# Who and where. What the alert says was done may be just what the logs would disprove.
IDENTITIES = ("host", "user", "ip", "key", "instance", "session", "logon_id")
SKEW = 60
EDGE = timedelta(minutes=5)
MOST_FILES = 3


def look_up(draft: Draft, doubt: str | None, *, year_assumed: bool) -> Coverage:
    store, anchor = draft.logs.store, draft.anchor
    defects = _files(draft) + _assumed(draft)
    if year_assumed:
        defects.append(f"The alert gives no year: taken as {draft.alert.time:%Y}, from the logs.")
    if anchor:
        covered, reason = True, doubt or "The alerted record was found."
        defects += _cleared(draft, anchor) + _clocks(draft, anchor) + _hole(draft, anchor)
        if anchor.source == "windows" and not draft.processes(anchor.host).started:
            defects.append(f"No process starts are logged for {clip(anchor.host)}.")
    else:
        covered, reason = _spanned(draft)
    guessed = covered and bool(doubt or not anchor)
    return Coverage(
        sources=store.sources, covered=covered, reason=reason, guessed=guessed, defects=defects
    )


def _files(draft: Draft) -> list[str]:
    defects = [
        f"{clip(file.path)} could not be read: {clip(file.error)}"
        if file.error
        else f"{plural(file.rejected, 'record')} of {clip(file.path)} could not be read."
        for file in draft.logs.store.files
        if file.error or file.rejected
    ]
    more = len(defects) - MOST_FILES
    return defects[:MOST_FILES] + [f"{more:,} more files have such faults."] * (more > 0)


def _assumed(draft: Draft) -> list[str]:
    """Years and zones that neither the logs nor the user gave."""
    files = defaultdict(list)
    for file in draft.logs.store.files:
        for note in file.notes:
            if note.endswith(CHANGEABLE):
                files[note].append(clip(PurePath(file.path).name))
    return [f"{listed(names)}: {note}" for note, names in files.items()][:MOST_FILES]


def _spanned(draft: Draft) -> tuple[bool, str]:
    alert, moment = draft.alert, draft.logs.moment
    named = [each.value for each in alert.entities if each.type in IDENTITIES][:8]
    missing = "The alerted record was not found"
    if not moment:
        return False, f"{missing}, and the alert gives no full time at which to look."
    present = "".join(
        f", bool_or({holds(NAMING, value.rpartition(chr(92))[2])}) AS e{place}"
        for place, value in enumerate(named)
    )
    sources = draft.logs.store.rows(
        f"SELECT source, min(time) AS first, max(time) AS last{present} FROM events "
        f"WHERE {around(moment, 24 * 60, 24 * 60)} AND {not_the_alert(draft.logs.store, alert)} "
        "GROUP BY source ORDER BY source"
    )
    spanning = [each for each in sources if each["first"] <= moment <= each["last"]]
    for each in spanning:
        if named and all(each[f"e{place}"] for place in range(len(named))):
            return True, f"{missing}, but the {each['source']} logs span its time and entities."
    if not spanning:
        return False, f"{missing}, and no log spans {moment:%Y-%m-%d %H:%M:%S} UTC."
    if not named:
        return False, f"{missing}, and the alert names no host, user or address to look for."
    absent = [v for i, v in enumerate(named) if not any(each[f"e{i}"] for each in spanning)]
    return (
        False,
        f"{missing}, and no one log of that time holds {listed(map(clip, absent or named))}.",
    )


def _cleared(draft: Draft, anchor: Row) -> list[str]:
    place = on_host(anchor.host) if anchor.host else same("source", anchor.source)
    where = every("kind = 'log_cleared'", place, around(anchor.time, 24 * 60, 24 * 60))
    rows = [row for row in draft.logs.select("Cleared logs", where, 5) if row.id != anchor.id]
    if not rows:
        return []
    row = min(rows, key=anchor.apart)
    log = f"The {clip(row.object)} log" if row.object else "A log"
    text = f"{log} was cleared{f' by {who(row)}' if row.actor else ''} {offset(row, anchor)}"
    draft.item(LOOKUP, text, [row], context=True)
    return [f"{text}, so events before that may be missing."]


def _clocks(draft: Draft, anchor: Row) -> list[str]:
    """Two channels that log the same process start show whether their clocks agree."""
    if anchor.source != "windows":
        return []
    twins = [each.starts for each in draft.processes(anchor.host).started if len(each.starts) > 1]
    gaps = sorted(starts[0].apart(starts[1]) for starts in twins)
    if gaps and (typical := gaps[len(gaps) // 2]) > SKEW:
        channels = listed(clip(row.channel) for row in twins[0])
        return [f"The clocks of {channels} differ by {span(typical)} on {clip(anchor.host)}."]
    return []


def _hole(draft: Draft, anchor: Row) -> list[str]:
    """Whether the alerted log stops at the alert, or falls silent for unusually long beside it."""
    if not anchor.time:
        return []
    place = every(same("source", anchor.source), on_host(anchor.host) if anchor.host else "")
    moment = literal(anchor.time)
    (found,) = draft.logs.store.rows(
        f"SELECT count(*) AS events, min(time) AS first, max(time) AS last, "
        f"min(time) FILTER (time > {moment} + INTERVAL 1 MINUTE) AS next FROM events WHERE {place}"
    )
    if found["last"] - anchor.time < timedelta(seconds=10):
        return [f"The {anchor.source} logs end at the alert, so they do not show what followed."]
    usual = (found["last"] - found["first"]) / found["events"]
    if found["next"] and (silence := found["next"] - anchor.time) > max(EDGE * 6, usual * 500):
        return [f"The logs fall silent for {span(silence.total_seconds())} just after the alert."]
    return []
