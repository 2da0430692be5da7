"""Checks that what a reasoner says is in the evidence that it cites."""

import ipaddress
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from phasegate.cases.evidence import Event, Query
from phasegate.workflows.outputs import Claim

LONGEST_CLAIM = 700
EDGES = "\"'`()[]{}<>,;:.!?*\u2018\u2019\u201c\u201d"
ADDRESS = re.compile(
    r"(?<![\w.])(?:\d{1,3}\.){3}\d{1,3}(?!\.?\d)|(?<![\w:])[\da-f]*:[\da-f:]+", re.I
)
VALUE = re.compile(
    r"""
      \b[\da-f]{32,128}\b                         # hash
    | \b(?:AKIA|ASIA)[A-Z\d]{12,}\b | \b\d{12}\b  # cloud key or account
    | \barn:[\w:/+=.@-]+
    | \b[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+         # mail address
    | (?<=://)[\w-]+(?:\.[\w-]+)+                 # a URL's host
    | (?<![\w/:.\]~)>])/[\w.-]+(?:/[\w.-]+)+      # POSIX path
    | (?<![^\s"'`(=,])[^\s"'`(=,\\]*\\[^\s"'`,;]+  # Windows path, key or account
    """,
    re.I | re.X,
)
NAMED_ACCOUNT = re.compile(
    r"\b(?:user|account)\s+(?:[\"'`]([\w.$-]+)[\"'`]|([a-z]+[._\d][\w.$-]*\w))", re.I
)
SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[A-Z])")


def comparable(text: str) -> str:
    """The text without letter case, and without the escaping that JSON adds to paths."""
    return re.sub(r"\\+", r"\\", text).replace("\\/", "/").casefold()


def _addresses(text: str) -> Iterator[str]:
    for candidate in ADDRESS.findall(text):
        try:
            ipaddress.ip_address(candidate)
        except ValueError:
            continue
        if candidate.strip(":"):
            yield candidate


def values(text: str) -> list[str]:
    """The addresses, hashes, accounts and paths that a text names."""
    named = ["".join(groups) for groups in NAMED_ACCOUNT.findall(text)]
    found = [*_addresses(text), *named]
    for value in VALUE.findall(text):
        # A shortened path is checked piece by piece, and a registry key without its hive.
        pieces = re.split(r"(?i)^HK[A-Z_]+:?\\|\.\.\.|\u2026|\*", re.sub(r"\u2019s\b", "", value))
        found += [piece.strip(EDGES + "\\") for piece in pieces]
    return [value for value in dict.fromkeys(found) if len(value) > 2]


def occurs(value: str, evidence: str) -> bool:
    """Whether comparable evidence holds the value. 192.0.2.1 is not in 192.0.2.15."""
    value = comparable(value)
    if re.fullmatch(r"[\d.]+", value):
        return re.search(rf"(?<![\d.]){re.escape(value)}(?!\d)", evidence) is not None
    # Windows logs an account's domain and name in separate fields.
    domain, _, name = value.partition("\\")
    split = name and "\\" not in name and ":" not in domain
    return value in evidence or bool(split and domain in evidence and name in evidence)


def unsupported(text: str, evidence: str) -> list[str]:
    return [value for value in values(text) if not occurs(value, evidence)]


def text_of(events: Iterable[Event]) -> str:
    return comparable("\n".join(f"{event.summary}\n{event.raw}" for event in events))


def sentences(text: str) -> list[str]:
    return SENTENCE_END.split(" ".join(text.split()))


def adds_to(claim: str, alert: str, record: str) -> bool:
    """Whether a claim takes a particular from the alerted record that the alert lacks."""
    particulars = re.findall(r"[\w-]+(?:[.\\/@:=_][\w-]+)+|\w*[a-z][A-Z]\w+|\w*\d\w{3,}", claim)
    alert = comparable(alert)
    return any(comparable(p) in record and comparable(p) not in alert for p in particulars)


class Ungrounded(Exception):
    """Why a claim cannot stand, in words that let a model repair it."""


@dataclass
class Shown:
    """All that one Expert was shown during one task."""

    events: Mapping[str, Event]
    queries: Mapping[str, Query]

    @cached_property
    def _texts(self) -> dict[str, str]:
        return {id: text_of([event]) for id, event in self.events.items()}

    def resolve(self, claim: Claim) -> list[str]:
        """The events behind a claim: those it cites, and shown ones that hold its other values."""
        if not claim.claim.strip() or len(claim.claim) > LONGEST_CLAIM:
            raise Ungrounded(f"a claim is one sentence of at most {LONGEST_CLAIM} characters")
        cited = list(dict.fromkeys(id.strip("[] ") for id in claim.events))
        if unknown := [id for id in cited if id not in self.events]:
            raise Ungrounded(f"it cites events that were not shown: {', '.join(unknown)[:200]}")
        if unknown := [id for id in claim.queries if id not in self.queries]:
            raise Ungrounded(f"it cites queries that were not run: {', '.join(unknown)[:200]}")
        if not cited and not claim.queries:
            raise Ungrounded("it cites no event, and no query that shows an absence")
        queries = [self.queries[id] for id in claim.queries]
        # What a query looked for supports only a claim that it was not there.
        results = [q.result if q.total else f"{q.purpose} {q.sql}" for q in queries]
        evidence = "\n".join([*(self._texts[id] for id in cited), *map(comparable, results)])
        for value in unsupported(claim.claim, evidence):
            holders = [id for id in (*cited, *self.events) if occurs(value, self._texts[id])]
            if not holders:
                raise Ungrounded(f"{value} is not in the evidence that it cites")
            if cited and holders[0] not in cited:
                cited.append(holders[0])
        return cited
