"""One case's evidence: its logs while they are needed, and the copies kept in its record.

Every method may block, so nodes call them in a thread.
"""

import threading
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from phasegate.cases.alert import Entity
from phasegate.cases.case import Setup
from phasegate.cases.evidence import Brief, Coverage, Event, Query
from phasegate.cases.record import Record
from phasegate.evidence.brief.build import build_brief, trace
from phasegate.evidence.indicators import load_indicators
from phasegate.evidence.render.events import load_events
from phasegate.evidence.roots import under_roots
from phasegate.evidence.sigma.rules import Match, load_rules
from phasegate.evidence.store import EventStore, open_logs
from phasegate.settings import Settings


class Casefile:
    def __init__(self, case: str, setup: Setup, record: Record, settings: Settings) -> None:
        self.case, self.setup, self.record, self.settings = case, setup, record, settings
        self.notes: list[str] = []
        """What the operator should hear about the set-up, such as rules that could not run."""
        self._lock = threading.RLock()
        self._store: EventStore | None = None
        self._trails: dict[Entity, Brief] = {}

    @property
    def store(self) -> EventStore:
        with self._lock:
            if self._store is None:
                self._store = self._read_logs()
            return self._store

    def close(self) -> None:
        with self._lock:
            if self._store is not None:
                self._store.close()
                self._store = None

    @cached_property
    def matches(self) -> list[Match]:
        rules = load_rules([Path(path) for path in self.setup.rules], self.settings)
        if rules.skipped:
            self.notes.append(f"{len(rules.skipped)} rules cannot run: `phasegate scan` says why.")
        lists = [Path(path) for path in self.setup.indicators]
        return rules.scan(self.store) + (load_indicators(lists).scan(self.store) if lists else [])

    @cached_property
    def briefs(self) -> dict[int, Brief]:
        """By round: the first brief at 0, then what each trace added."""
        return self.record.briefs(self.case)

    def brief(self, round: int) -> Brief:
        """The first brief, with the trails followed up to this round."""
        first, *trails = (brief for at, brief in sorted(self.briefs.items()) if at <= round)
        parts = [first, *trails]
        followed = {trail.entities[0] for trail in trails}
        frontier = dict.fromkeys(entity for part in parts for entity in part.frontier)
        return first.model_copy(
            update={
                "items": list({item.text: item for part in parts for item in part.items}.values()),
                "leads": list({lead.id: lead for part in parts for lead in part.leads}.values()),
                "queries": [query for part in parts for query in part.queries],
                "frontier": [entity for entity in frontier if entity not in followed],
                "indicators": list(dict.fromkeys(e for part in parts for e in part.indicators)),
            }
        )

    def open(self) -> Brief:
        """Build and store the first brief."""
        if not self.setup.logs:
            coverage = Coverage(
                covered=False,
                reason="There are no local logs, so only tools can show the alerted activity.",
            )
            return self._file(0, Brief(coverage=coverage, entities=self.setup.alert.entities))
        return self._file(0, build_brief(self.store, self.setup.alert, self.matches))

    def trail(self, round: int, entity: Entity) -> Brief:
        """What following an entity would add to the brief. That entity leads its `entities`."""
        if entity not in self._trails:
            known = self.brief(round - 1)
            found = trace(self.store, self.setup.alert, self.matches, known, entity)
            self._trails[entity] = found.model_copy(update={"entities": [entity, *found.entities]})
        return self._trails[entity]

    def follow(self, round: int, entity: Entity) -> None:
        if round not in self.briefs:
            self._file(round, self.trail(round, entity))

    def events(self, ids: Iterable[str]) -> dict[str, Event]:
        """Events that were shown or cited before, in the order asked for."""
        wanted = list(dict.fromkeys(ids))
        kept = self.record.events(self.case, wanted)
        return {id: kept[id] for id in wanted if id in kept}

    def keep(self, events: Iterable[str], queries: list[Query]) -> None:
        """Copy events out of the logs, before anyone can cite them."""
        copies = load_events(self.store, ids) if (ids := list(dict.fromkeys(events))) else []
        self.record.keep(self.case, copies, queries)

    def _file(self, round: int, brief: Brief) -> Brief:
        cited = [id for item in (*brief.leads, *brief.items) for id in item.events]
        self.keep([*brief.alerted, *cited], brief.queries)
        self.record.add_brief(self.case, round, brief)
        self.briefs[round] = brief
        return brief

    def _read_logs(self) -> EventStore:
        setup, settings = self.setup, self.settings
        return open_logs(
            setup.logs,
            settings.assuming(setup.year, setup.zone),
            since=setup.since,
            until=setup.until,
            year=setup.alert.time,
            allowed=(lambda path: under_roots(path, settings)) if setup.confined else None,
        )
