"""What a detection is drafted from and tested on: a case, logs, and the rules already in use.

Every method may block.
"""

import re
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from pathlib import Path
from typing import Any, get_args

from phasegate.cases.case import Case
from phasegate.cases.detection import Aim, Goal
from phasegate.cases.evidence import Event, Strength
from phasegate.cases.record import Record
from phasegate.cases.report import Report
from phasegate.cases.work import Verdict
from phasegate.errors import PhasegateError
from phasegate.evidence.authoring.copies import Copy, reread
from phasegate.evidence.render.events import load_events
from phasegate.evidence.roots import confine, under_roots
from phasegate.evidence.sigma.files import read_text, rule_files
from phasegate.evidence.sigma.model import Compiled, Detection, Match, Skipped
from phasegate.evidence.sigma.rules import RuleSet, load_rules
from phasegate.evidence.store import EventStore, open_logs
from phasegate.settings import Settings

SAME_ATTACK = timedelta(hours=1)
ACT = "source, lower(channel) AS channel, code, action"
VARYING = re.compile(r"[0-9a-f-]*\d[0-9a-f-]*")
EXAMPLES = 8


@dataclass(frozen=True)
class Known:
    """What a finished case says of its events. A person's verdict outranks the reasoner's."""

    case: Case
    report: Report

    @property
    def verdict(self) -> Verdict:
        return self.case.truth or self.report.verdict

    @property
    def attack(self) -> list[str]:
        """With any ordinary events that a finding cites for comparison."""
        if self.verdict != "malicious":
            return []
        found = [each for each in self.report.findings if each.direction == "suspicious"]
        return list(dict.fromkeys([*self.report.alerted, *(e for f in found for e in f.events)]))

    @property
    def harmless(self) -> list[str]:
        return self.report.alerted if self.verdict == "benign" else []


class Bench:
    def __init__(
        self,
        settings: Settings,
        record: Record,
        case: str | None,
        logs: Sequence[str],
        *,
        confined: bool,
    ) -> None:
        self.settings, self.record, self.confined = settings, record, confined
        self.known = self._known(case) if case else None
        self.setup = record.setup(case) if case else None
        self.logs = [*logs] or ([] if case else [*map(str, settings.logs)])
        self.from_copies = False
        """The case's logs are gone, rotated or out of reach, so its stored events stand in."""
        self._renamed: dict[str, str] = {}
        self._open = ExitStack()
        if confined:
            confine(self.logs, settings)
        self.opened: EventStore | None = self._read() if self.known or self.logs else None

    def close(self) -> None:
        self._open.close()

    @property
    def store(self) -> EventStore:
        if not self.opened:
            raise PhasegateError("There are no logs yet: start from a case, or name some logs.")
        return self.opened

    @property
    def alerted(self) -> list[str]:
        return self.present(self.known.report.alerted if self.known else [])

    @property
    def cited(self) -> list[str]:
        return self.present(self.known.attack if self.known else [])

    @property
    def attack(self) -> list[str]:
        ordinary = self.ordinary(self.cited)
        return [event for event in self.cited if event not in ordinary]

    def ordinary(self, ids: Iterable[str]) -> set[str]:
        """Those of the events that the case shows to be innocent.

        They are its false alarm, what its innocent findings cite, and all that an account did
        from an address that is cited only for comparison with the attacker's.
        """
        if not self.known:
            return set()
        findings = self.known.report.findings
        excused = [e for each in findings if each.direction == "innocent" for e in each.events]
        flagged = {event for each in self.alarms for event in each.events}
        hostile = set(self.cited) & {*flagged, *self.alerted}
        cited = self._rows(self.cited, "id, actor, src_ip")
        actors = {cited[event]["actor"] for event in hostile if cited[event]["src_ip"]} - {None}
        theirs = {None, *(cited[event]["src_ip"] for event in hostile)}
        usual = {
            (row["actor"], row["src_ip"])
            for row in cited.values()
            if row["actor"] in actors and row["src_ip"] not in theirs
        }
        innocent = set(self.present([*self.known.harmless, *excused])) - hostile
        rows = self._rows(list(ids), "id, actor, src_ip").items()
        return {id for id, row in rows if id in innocent or (row["actor"], row["src_ip"]) in usual}

    @property
    def nearby(self) -> list[str]:
        """Hostile activity that the case set apart from its alert."""
        apart = self.known.report.nearby if self.known else []
        return self.present(event for each in apart for event in each.events)

    def present(self, ids: Iterable[str]) -> list[str]:
        return list(self._rows([self._renamed.get(id, id) for id in ids], "id"))

    def events(self, ids: Iterable[str]) -> list[Event]:
        return load_events(self.opened, ids) if self.opened else []

    def search(self, words: str) -> list[str]:
        """An example of each kind of event that holds the most of these words, rarest first."""
        terms = list(dict.fromkeys(re.findall(r"[\w.$-]{3,}", words.lower())))[:12]
        score = " + ".join(["0", *["contains(text, ?)::INT"] * len(terms)])
        rows = self.store.rows(
            f"WITH scored AS (SELECT id, time, {ACT}, process, actor, {score} AS score FROM"
            " (SELECT *, lower(concat(action, ' ', fields)) AS text FROM events))"
            " SELECT first(id ORDER BY time, id) AS id FROM scored"
            " WHERE score > 0 AND score = (SELECT max(score) FROM scored)"
            f" GROUP BY source, code, action, process, actor ORDER BY count(*), 1 LIMIT {EXAMPLES}",
            terms,
        )
        return [row["id"] for row in rows]

    def unrelated(self, goal: Goal, ids: Iterable[str]) -> list[str]:
        """Those of the events that are neither the goal's nor repeats of them.

        An attack repeats from the same place within the hour. Routine repeats anywhere, at any
        time, with other numbers in it.
        """
        catching = goal.aim == "catch"
        columns = "host, actor, process, src_ip" if catching else (
            "process, parent, command_line, object, src_ip,"
            " CASE WHEN actor_type IN ('machine', 'service') THEN NULL ELSE actor END AS who"
        )  # fmt: skip

        def shape(row: dict[str, Any]) -> list[str]:
            texts = {key: str(row[key]).lower() for key in row if key not in ("id", "time")}
            loose = () if catching else ("process", "parent", "command_line", "object")
            return [VARYING.sub("0", text) if key in loose else text for key, text in texts.items()]

        def repeats(row: dict[str, Any], of: dict[str, Any]) -> bool:
            apart = abs(row["time"] - of["time"]) if row["time"] and of["time"] else timedelta()
            return (not catching or apart <= SAME_ATTACK) and shape(row) == shape(of)

        wanted = f"id, time, {ACT}, {columns}"
        examples = set(goal.events)
        if catching:
            examples = {*examples, *self.attack, *self.nearby} - self.ordinary(examples)
        meant = self._rows(list(examples), wanted).values()
        rows = self._rows(list(ids), wanted)
        return [id for id, row in rows.items() if not any(repeats(row, of) for of in meant)]

    @cached_property
    def rules(self) -> RuleSet:
        """Those that `scan` would run, the case's own, and the detection repository's."""
        named = [*map(Path, self.setup.rules if self.setup else []), self.settings.repository]
        folders = [path for path in named if path and path.exists() and rule_files(path)]
        return load_rules(folders, self.settings)

    @cached_property
    def alarms(self) -> list[Match]:
        return self.rules.scan(self.store, innocent=False)

    def reload_rules(self) -> None:
        for name in ("rules", "alarms"):
            vars(self).pop(name, None)

    def alarm_sources(self, events: Iterable[str]) -> list[Compiled | Skipped]:
        """Fresh copies of everything in the files whose rules fire on these events."""
        wanted = set(events)
        paths = sorted({each.rule.path for each in self.alarms if wanted & set(each.events)})
        return [
            compiled
            for path in paths
            for compiled in read_text(
                Path(path).read_text("utf-8-sig", "replace"), path, self.settings
            )
        ]

    def firing_on(self, events: Sequence[str]) -> list[Detection]:
        """The rules about single events that fire on these, strongest first."""
        ids = {each.rule.id for each in self.alarms if set(events) & set(each.events)}
        found = self.alarm_sources(events)
        firing = [each for each in found if isinstance(each, Detection) and each.rule.id in ids]
        return sorted(firing, key=lambda each: -get_args(Strength).index(each.rule.strength))

    def condemning(self, events: Sequence[str]) -> list[Detection]:
        """Those of them that are worth learning from: not weak, and not the guide's own."""
        installed = self.settings.home / "rules"
        return [
            each
            for each in self.firing_on(events)
            if each.rule.strength != "weak" and Path(each.rule.path).parent != installed
        ]

    def off_limits(self, aim: Aim) -> list[Copy]:
        """What a draft must not match, from every finished case, keyed by case and event.

        For a rule these are the known false alarms, and for a filter the known attacks.
        """
        cases, _ = self.record.cases()
        past = (Known(case, report) for case in cases if (report := self.record.report(case.id)))
        return [
            Copy(f"{known.case.id} {id}", event.raw, event.source)
            for known in past
            for id in (known.harmless if aim == "catch" else known.attack)
            if (event := known.report.events.get(id))
        ]

    def _rows(self, ids: list[str], columns: str) -> dict[str, dict[str, Any]]:
        if not ids or not self.opened:
            return {}
        sql = f"SELECT {columns} FROM events WHERE id IN (SELECT unnest(string_split(?, ' ')))"
        rows = {row["id"]: row for row in self.opened.rows(sql, [" ".join(ids)])}
        return {id: rows[id] for id in ids if id in rows}

    def _known(self, case: str) -> Known:
        stored = self.record.case(case)
        if not (report := self.record.report(case)):
            raise PhasegateError(f"Case {case} has no report yet: `phasegate resume {case}`.")
        return Known(stored, report)

    def _read(self) -> EventStore | None:
        if not self.setup or not self.known:
            return self._store(self.logs)
        own = [Path(path) for path in self.setup.logs]
        if own and all(path.exists() and self._allowed(path) for path in own):
            self.opened = self._store([*self.setup.logs, *self.logs])
            if self.logs or self.alerted or not self.known.report.alerted:
                return self.opened
        if self.logs:
            return self._store(self.logs)
        kept = self.record.events(self.known.case.id).values()
        copies = [Copy(event.id, event.raw, event.source) for event in kept]
        again = self._open.enter_context(reread(copies, self.settings))
        self.from_copies, self._renamed = True, again.ids
        return again.store

    def _store(self, logs: Sequence[str]) -> EventStore:
        settings, year = self.settings, None
        if setup := self.setup:
            reading = settings.reading.model_copy(update={"year": setup.year, "zone": setup.zone})
            settings = settings.model_copy(update={"reading": reading})
            year = setup.alert.time
        return self._open.enter_context(open_logs(logs, settings, year=year, allowed=self._allowed))

    def _allowed(self, path: Path) -> bool:
        confined = self.confined or bool(self.setup and self.setup.confined and not self.logs)
        return not confined or under_roots(path, self.settings)
