"""A brief in the making: the events tied to the alert, and the facts written so far."""

from dataclasses import dataclass, field
from typing import Literal

from phasegate.cases.alert import Alert, Entity
from phasegate.cases.evidence import Domain, Item, Lead, Link, short_id
from phasegate.evidence.brief.knowledge import SIGNS, Sign
from phasegate.evidence.brief.processes import Process, Processes, events_of
from phasegate.evidence.brief.rows import Logs, Row, among, either, firsts, machine

Role = Literal[
    "alerted", "own", "descendant", "ancestor", "sibling", "origin", "session", "actor", "object"
]
MOST_CITED = 5
MOST_PROCESSES = 150
LONGEST_FACT = 690
"""A longer sentence could not be repeated as a claim."""
DOMAINS: dict[str, Domain] = {
    **dict.fromkeys(("cloudtrail", "azure", "gcp", "kubernetes"), "cloud"),
    **dict.fromkeys(("m365", "entra", "okta", "workspace", "syslog"), "access"),
    **dict.fromkeys(("web", "zeek", "suricata"), "network"),
    **dict.fromkeys(("windows", "defender", "auditd"), "endpoint"),
    "github": "code",
}
DOMAINS_OF_KINDS: dict[str, Domain] = {
    **dict.fromkeys(("logon", "logoff", "account", "directory"), "access"),
    **dict.fromkeys(("network", "dns", "http"), "network"),
    "api": "cloud",
}


@dataclass(frozen=True)
class Tie:
    """How events connect to the alerted record."""

    role: Role
    chain: str
    direct: bool = True


ALERTED = Tie("alerted", "the alerted record")


@dataclass
class Trail:
    """The steps by which linking went from the alerted record, for the look-ups to tell."""

    subject: Process | None = None
    """The process that did the alerted thing."""
    launched: list[Process] = field(default_factory=list)
    """Processes that the alerted service, task or file started."""
    installs: list[Row] = field(default_factory=list)
    """The creation of the service or task involved."""
    writes: list[Row] = field(default_factory=list)
    """The writing of files that were alerted on, or run."""
    logons: list[Row] = field(default_factory=list)
    callers: list[Row] = field(default_factory=list)
    """Connections from the process at the far end of a logon."""
    issued: Row | None = None
    """The call that handed out the alerted credential."""
    created: Row | None = None
    """The recent call that made the alerted account, or reset its credentials."""


class Draft:
    def __init__(self, logs: Logs, alert: Alert, alerted: list[str]) -> None:
        self.alert, self.logs = alert, logs
        self.alerted = logs.by_id("The alerted record", alerted)
        # Of two channels' records of one act, the one that names the account says more.
        self.alerted.sort(key=lambda row: row.actor.startswith("S-1-"))
        self.anchor = self.alerted[0] if self.alerted else None
        self.ties: dict[str, Tie] = {row.id: ALERTED for row in self.alerted}
        self.tied: dict[str, Row] = {row.id: row for row in self.alerted}
        self.trail = Trail()
        self.items: list[Item] = []
        self.leads: list[Lead] = []
        self.signs: dict[str, Sign] = {}
        self.frontier: list[Entity] = []
        self.omitted: list[str] = []
        self.hosts: dict[str, Processes] = {}

    def processes(self, host: str) -> Processes:
        if machine(host) not in self.hosts:
            self.hosts[machine(host)] = Processes(self.logs, host)
        return self.hosts[machine(host)]

    def owner(self, row: Row) -> Process | None:
        """The process behind an event, in logs that follow processes."""
        follows = row.source != "syslog" and row.kind not in ("logon", "logoff")
        known = row.process or row.process_guid or row.pid
        return self.processes(row.host).owner(row) if follows and known else None

    def tie(self, tie: Tie, where: str) -> list[Row]:
        """Tie events to the alert. One that is tied already keeps its first, shorter chain."""
        rows = self.logs.select(f"Events tied to the alert: {tie.chain}", where)
        self.tie_rows(tie, rows)
        if (total := self.logs.total(where)) > len(rows):
            # Rules still see every event, so that a flood cannot hide the one that matters.
            self.tie_ids(tie, where)
        if total > len(rows) and tie.direct:
            self.omitted.append(
                f"Of {total:,} events ({tie.chain}), the {len(rows):,} nearest the alert "
                "were summarised; rules were matched against all."
            )
        return rows

    def tie_processes(self, tie: Tie, processes: list[Process]) -> None:
        """Tie what these processes of one host did. Past a limit, rules alone see the rest."""
        if not processes:
            return
        self.tie(tie, events_of(processes[:MOST_PROCESSES]))
        if rest := processes[MOST_PROCESSES:]:
            starts = among("id", (row.id for each in rest for row in each.starts))
            self.tie_ids(tie, either(starts, among("process_guid", (each.guid for each in rest))))
            self.omitted.append(
                f"Of {len(processes):,} processes ({tie.chain}), the first {MOST_PROCESSES} were "
                "summarised; rules were matched against the starts of all."
            )

    def tie_ids(self, tie: Tie, where: str) -> None:
        """Tie events for rules to see, without reading them."""
        for found in self.logs.store.rows(f"SELECT id FROM events WHERE {where}"):
            self._bind(found["id"], tie)

    def _bind(self, event: str, tie: Tie) -> None:
        known = self.ties.get(event)
        if not known or (tie.direct and not known.direct) or tie is ALERTED:
            self.ties[event] = tie

    def tie_rows(self, tie: Tie, rows: list[Row]) -> None:
        for row in rows:
            self._bind(row.id, tie)
            self.tied.setdefault(row.id, row)

    def rows(self, *roles: Role) -> list[Row]:
        """The directly tied events in these roles, or in any, in time order."""
        chosen = (
            row
            for row in self.tied.values()
            if (tie := self.ties[row.id]).direct and (not roles or tie.role in roles)
        )
        return sorted(chosen, key=lambda row: row.at)

    def domain(self, row: Row) -> Domain:
        """All that one source says goes to one Expert, so that related facts stay together."""
        if self.anchor and row.source == self.anchor.source:
            row = self.anchor
        if row.source == "windows" and DOMAINS_OF_KINDS.get(row.kind) == "access":
            return "access"
        return DOMAINS.get(row.source) or DOMAINS_OF_KINDS.get(row.kind, "endpoint")

    def item(self, lookup: str, text: str, rows: list[Row], *, context: bool = False) -> None:
        self.items.append(self._fact(lookup, text, rows, context))

    def lead(
        self, lookup: str, sign: str | Sign, text: str, rows: list[Row], tie: Tie | None = None
    ) -> Lead:
        """Raise a lead. Its link is that of the first event that it cites, unless given."""
        sign = SIGNS[sign] if isinstance(sign, str) else sign
        tie = tie or self.ties.get(rows[0].id)
        link: Link = "chain" if tie else "nearby"
        if tie is ALERTED and all(self.ties.get(row.id) is ALERTED for row in rows):
            link = "alerted"
        fact = self._fact(lookup, text, rows, context=not tie)
        lead = Lead(
            **dict(fact),
            id=short_id("l", fact.text, fact.events),
            direction=sign.direction,
            strength=sign.strength,
            link=link,
            chain=tie.chain if tie else "",
            direct=bool(tie and tie.direct),
            techniques=list(sign.techniques),
            cause=sign.cause,
        )
        self.leads.append(lead)
        self.signs[lead.id] = sign
        return lead

    def follow(self, kind: str, value: str) -> None:
        """Note an entity whose own trail is worth a further round."""
        entity = Entity(type=kind, value=value)
        if value and entity not in self.frontier:
            self.frontier.append(entity)

    def _fact(self, lookup: str, text: str, rows: list[Row], context: bool) -> Item:
        rows = firsts(rows, lambda row: row.id)
        # The query to rerun is the one that goes beyond the alerted record.
        telling = next((row for row in rows if self.ties.get(row.id) is not ALERTED), rows[0])
        if len(text) > LONGEST_FACT:
            text = text[:LONGEST_FACT].rpartition(" ")[0] + " …"
        return Item(
            lookup=lookup,
            domain=self.domain(rows[0]),
            text=text.rstrip(".") + ".",
            events=[row.id for row in rows],
            query=telling.query,
            context=context,
        )
