"""What an alert says about its record, and how well an event fits that."""
# ruff: noqa: E501

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from phasegate.cases.alert import Alert
from phasegate.evidence.alerts.sentence import named_entities
from phasegate.evidence.render.secrets import PLACEHOLDER

KINDS = {
    "process_start": r"start|spawn|launch|execut|ran\b|run|command|shell|child|parent|invoked|process creat",
    "process_end": r"terminat|kill|exit",
    "process_access": r"open|access|memory|handle|dump",
    "remote_thread": r"thread|inject",
    "image_load": r"load|dll|module|librar",
    "driver_load": r"driver",
    "file": r"file\b|files|wr[io]t|drop|stream|saved",
    "registry": r"regist|run key|autorun|hk(?:lm|cu|u)",
    "pipe": r"pipe",
    "network": r"connect|traffic|beacon|outbound|inbound|port\b|scan|network|communicat",
    "dns": r"dns|resolv|look(?:ed)? ?up|quer",
    "http": r"http|web|request|url|upload|download",
    "logon": r"log(?:ged|s|ging)?[ -]?(?:in|on)(?:s|to)?\b|sign(?:ed|s)?[ -]?in|authenticat|ssh|rdp|remote desktop|password|brute|kerber|ticket|ntlm|mfa",
    "logoff": r"log(?:ged)?[ -]?(?:off|out)",
    "privilege": r"privileg|sudo|su\b|elevat|root",
    "account": r"account (?:was )?(?:creat|add|chang|enabl|disabl|delet|lock|renam)|(?:new|local|created|added|deleted) (?:\w+ )?(?:user|account)|user (?:\S+ )?(?:was )?(?:creat|add|delet)|group|member|password",
    "service": r"service",
    "task": r"task|cron|subscription|consumer",
    "script": r"script|powershell",
    "directory": r"director|replicat|dcsync|ldap",
    "share": r"share|smb",
    "log_cleared": r"clear|wipe",
    "boot": r"boot|restart|shut",
}  # fmt: skip
"""Words by which an alert describes each kind of event. Other kinds are told by their action."""

_READS = {"list enumerat describ", "get read retriev download fetch access"}
_ACTS = _READS | {
    "chang modif updat set put edit patch replac",
    "creat add new grant attach instal insert register assign",
    "delet remov destroy revok detach",
    "disabl stop deactivat",
    "login logon log signin sign authenticat",
    "fail failur deni invalid",
}
"""Stems that mean the same act."""

_FILLER = frozenset({"the", "was", "and", "for", "from", "with", "user", "event", "process", "by"})
_COLUMNS = {
    "user": ("actor",),
    "ip": ("src_ip", "dst_ip"),
    "process": ("process",),
    "parent": ("parent",),
    "command": ("command_line",),
    "key": ("session",),
    "session": ("session",),
    "logon_id": ("session",),
    "action": ("action",),
    "service": ("object",),
}
"""Where an entity belongs. An event that has something else there is another event."""

_VALUE = re.compile(r"0x[0-9a-fA-F]+|\b[A-Za-z][\w.:/-]*[A-Za-z0-9]|\b[0-9a-f]{8}-[0-9a-f-]{27}")
_NOT_A_WORD = re.compile(r"[a-z][A-Z]|\d|_|\w\.\w")
_FAILED = re.compile(r"fail|denied|invalid|brute|spray|guess|attempt|reject|unsuccess|blocked")
_SUCCEEDED = re.compile(r"\bsucce|accepted|logged (?:in|on)|signed in")
_WRITTEN_BY_HAND = ("generic", "sentence", "unknown")


@dataclass(frozen=True)
class Fit:
    score: float
    hits: int
    misses: int
    """Types of entity that the event holds, and that it lacks."""
    agrees: bool
    """It is the kind of act that the alert describes."""
    differs: bool
    """It is another host's, actor's or kind of act."""
    values: float
    """The share of the other values in the alert's text that it holds."""


class Clues:
    def __init__(self, alert: Alert) -> None:
        text = f"{alert.title}. {alert.description}"[:2000]
        self.entities: dict[str, list[str]] = {}
        for entity in alert.entities:
            self.entities.setdefault(entity.type, []).append(entity.value.lower())
        self.hosts = {_short_host(host) for host in self.entities.pop("host", [])}
        mentioned = list(named_entities(text))
        if calls := [value.lower() for kind, value in mentioned if kind == "action"]:
            self.entities.setdefault("action", calls)
        named = {value for values in self.entities.values() for value in values}
        self._lists_all = alert.shape not in _WRITTEN_BY_HAND

        prose, values = text, []
        for value in [*(e.value for e in alert.entities), *(v for _, v in mentioned)]:
            prose = re.sub(rf"(?i)(?<!\w){re.escape(value)}(?!\w)", " ", prose)
            values.append(value)
        values += [word for word in _VALUE.findall(prose) if _NOT_A_WORD.search(word)]
        self.values = [
            value
            for value in dict.fromkeys(map(str.lower, values))
            if value not in named and _short_host(value) not in self.hosts
        ][:20]
        self.text = text.lower()
        self.words = _stems(prose)
        self.kinds = _kinds(prose.lower())
        self.describes = bool(self.kinds) or bool(self.words & _ACTS) or "action" in self.entities
        """Whether the alert says what was done, and not only who or where."""
        self._title_kinds = _kinds(alert.title.lower())
        self._failure = bool(_FAILED.search(self.text)) and not _SUCCEEDED.search(self.text)
        self._success = bool(_SUCCEEDED.search(self.text)) and not _FAILED.search(self.text)

    def needles(self) -> list[str]:
        """Text of which the alerted record must hold some, with nothing that JSON would escape."""
        values = [*(v for values in self.entities.values() for v in values[:5]), *self.values]
        parts = (max(re.split(r'[\\/"\s]', _forms(value)[-1]), key=len) for value in values)
        return [part for part in dict.fromkeys(parts) if len(part) > 1][:30]

    def fit(self, row: Mapping[str, Any]) -> Fit:
        cells = {name: str(value).lower() for name, value in row.items() if value is not None}
        whole = "\n".join(cells[name] for name in cells if name not in ("file", "id", "record"))
        whole = whole.replace("\\\\", "\\").replace('\\"', '"').replace("\\/", "/")
        whole += " nt authority\\system" * ("s-1-5-18" in whole)
        score, hits, misses, differs = 0.0, 0, 0, False
        if self.hosts:
            there = _short_host(cells.get("host", "")) in self.hosts
            mentioned = there or any(_holds(whole, host) for host in self.hosts)
            differs = "host" in cells and not mentioned
            score, hits = there + mentioned, int(mentioned)
        for kind, values in self.entities.items():
            own = "\n".join(cells[c] for c in _COLUMNS.get(kind, ("object",)) if c in cells)
            best = max(_match(own, value) * 2 + _match(whole, value) for value in values)
            differs |= not best and bool(own) and kind in _COLUMNS and kind != "session"
            score += best
            if kind == "process" and self._is_only_parent(cells, values):
                best = 0
            hits, misses = hits + bool(best), misses + (not best)
        held = [_match(whole, value) for value in self.values]
        score += sum(held) + sum(_match(cells.get("object", ""), value) for value in self.values)

        kind, action = cells.get("kind", "other"), cells.get("action", "")
        stems = _stems(row.get("action") or "")
        shared = len(self.words & stems)
        acts, alerted_acts = stems & _ACTS, self.words & _ACTS
        other_act = kind not in KINDS and bool(acts and alerted_acts) and not acts & alerted_acts
        named = len(action) > 5 and _holds(self.text, action)
        detail = cells.get("detail", "")
        quoted = len(detail) > 20 and detail in self.text
        named |= action in self.entities.get("action", [])
        worded = bool(self.words & stems - _ACTS) if kind in KINDS else shared > 0 and not other_act
        agrees = kind in self.kinds or worded or named or quoted
        differs |= other_act and not agrees and acts <= _READS and not alerted_acts & _READS
        score += (
            (kind in self.kinds) * 2 + (kind in self._title_kinds) + shared + 3 * (named + quoted)
        )
        # A program that an alert names without saying more is a program that was started.
        if kind == "process_start" and any(
            _match(cells.get("process", ""), value) for value in self.entities.get("process", [])
        ):
            score, agrees = score + 0.5, agrees or not self.kinds - {"script"} or self._lists_all
        failed = cells.get("outcome") == "failure"
        score += failed * (1 if self._failure else -3)
        differs |= kind == "logon" and failed and self._success
        differs |= bool(self.kinds) and kind in KINDS and not agrees
        share = sum(map(bool, held)) / len(held) if held and not self._lists_all else 1
        return Fit(score, hits, misses, agrees, differs, share)

    def _is_only_parent(self, cells: dict[str, str], programs: list[str]) -> bool:
        """Whether this is the start of some child of the alerted program."""
        child = cells.get("process", "")
        name = re.split(r"[\\/]", child)[-1].removesuffix(".exe")
        named = _holds(self.text, name) or any(_match(child, program) for program in programs)
        return cells.get("kind") == "process_start" and bool(child) and not named


def _kinds(prose: str) -> set[str]:
    return {kind for kind, words in KINDS.items() if re.search(rf"\b(?:{words})", prose)}


def _stems(text: str) -> set[str]:
    words = (word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", text))
    stems = {
        re.sub(r"(?<=\w{3})(?:ion|ing|ie[ds]|e?d|e?s|e|y)$", "", word)
        for word in words
        if len(word) > 2 and word not in _FILLER
    }
    return {next((act for act in _ACTS if stem in act.split()), stem) for stem in stems}


def _short_host(host: str) -> str:
    return host if host[-1:].isdigit() and host[:1].isdigit() else host.split(".")[0].rstrip("$")


def _forms(value: str) -> list[str]:
    """A value, and the part of it that another log would still spell the same."""
    value = max(PLACEHOLDER.split(value.upper())[::2], key=len).lower().strip()
    if " " in value and not re.match(r"[a-z]:\\[^-/\"]*$|nt authority", value):
        return [value]
    last = re.split(r"[\\/]|:(?=[^:]*$)" if value.startswith("arn:") else r"[\\/]", value)[-1]
    return [value, last] if len(last) > 2 and last != value else [value]


def _match(text: str, value: str) -> float:
    forms = _forms(value)
    return 1 if _holds(text, forms[0]) else 0.7 * _holds(text, forms[-1])


def _holds(text: str, value: str) -> bool:
    """Whether the value is there whole: 10.0.0.1 is not in 10.0.0.15."""
    return (
        bool(value)
        and value in text
        and re.search(rf"(?<![a-z0-9]){re.escape(value)}(?![a-z0-9]|-\w|\.\d)", text) is not None
    )
