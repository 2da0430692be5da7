"""What an alert says about its record, and how well an event fits that."""
# ruff: noqa: E501

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from phasegate.cases.alert import Alert
from phasegate.evidence.alerts.sentence import address, named_entities
from phasegate.evidence.render.decode import decode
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
_COMMAND = re.compile(
    r"(?i)(?<![\w\\/-])(?:invoke-[a-z]\w+|(?-i:(?:Import|Export|Start|Enable|Disable|Install|Enter|Clear|Out|Register|Compress|Copy)-[A-Z]\w+))(?![\w-]|\.\w)"
)
_SUBJECT = re.compile(
    r"(?i)\b(?:ran|runs|running|executed|executing|launched|invoked|loaded|spawned|dumped) ['\"`]?([a-z]\w{2,})(?![\w-]|\.\w)"
    r"|(?<!\w)['\"`]([^'\"`]{3,80})['\"`](?!\w)"
)
"""What was run, and what is quoted, though it be an ordinary word."""
_NO_SUBJECT = re.compile(
    r"the|and|for|from|with|with(?:in|out)|via|under|using|into|inside|over|after|before|during|while"
    r"|when|that|this|its?|his|her|their|some\w*|an\w+|one|two|three|several|many|multiple|again|twice|once"
    r"|today|yesterday|last|outside|through|without|new|unusual|suspicious|malicious|unknown|hidden|odd|strange"
    r"|commands?|scripts?|code|process(?:es)?|programs?|\w+(?:ly|ed)"
)
_LABEL = re.compile(
    r"t\d{4}(?:\.\d+)?|ta\d{4}|cve-[\d-]+|base64|ipv[46]|https?://.*attack\.mitre.*"
)
"""Names for a kind of thing, which no record is expected to hold."""
_FAILED = re.compile(r"fail|denied|invalid|brute|spray|guess|attempt|reject|unsuccess|blocked")
_SUCCEEDED = re.compile(r"\bsucce|accepted|logged (?:in|on)|signed in")
_PLACEHOLDER = re.compile(PLACEHOLDER.pattern, re.IGNORECASE)
_UNREAD = ("id", "file", "record", "raw")
_WRITTEN_BY_HAND = ("generic", "sentence", "unknown")


@dataclass(frozen=True)
class Fit:
    score: float
    hits: int
    misses: int
    """Types of entity that the event holds, and that it lacks."""
    values: float
    """The share of the other values in the alert's text that it holds."""
    agrees: bool
    """It is the kind of act that the alert describes."""
    disagrees: bool
    """It is plainly another kind of act. An alert's words can leave both false."""
    foreign: bool
    """It is another host's or another actor's."""
    other_ends: bool
    """It is traffic between other addresses."""
    lacks: tuple[str, ...]
    """What the alert names, and the event does not hold."""
    presumed: bool
    """It agrees only in being the start of the program that the alert says did something else."""


Cells = dict[str, str]


class Clues:
    def __init__(self, alert: Alert) -> None:
        text = f"{alert.title}. {alert.description}"[:2000]
        mentioned = list(named_entities(text))
        self.entities: dict[str, list[str]] = {}
        for entity in alert.entities:
            self.entities.setdefault(entity.type, []).append(entity.value.lower())
        if calls := [value.lower() for kind, value in mentioned if kind == "action"]:
            self.entities.setdefault("action", calls)
        self.hosts = {_short_host(host) for host in self.entities.pop("host", [])}

        prose, values = text, [*(e.value for e in alert.entities), *(v for _, v in mentioned)]
        for value in values:
            prose = re.sub(rf"(?i)(?<!\w){re.escape(value)}(?!\w)", " ", prose)
        values += [word for word in _VALUE.findall(prose) if _NOT_A_WORD.search(word)]
        commands = _COMMAND.findall(prose)
        values += commands
        listed = {value for values in self.entities.values() for value in values}
        self.values = [
            value
            for value in dict.fromkeys(map(str.lower, values))
            if value not in listed and _short_host(value) not in self.hosts
        ][:20]
        self.kinds = _kinds(prose.lower())
        self._title_kinds = _kinds(alert.title.lower())
        self._text, self._words = text.lower(), _stems(prose)
        # A product's description is often its rule's, and says little about the one record.
        self._from_product = alert.shape not in _WRITTEN_BY_HAND
        self._one_flow = alert.shape in ("suricata", "sentence")
        self.commands = set() if self._from_product else set(map(str.lower, commands))
        """Cmdlets that the alert says were run."""
        self._named = [] if self._from_product else self._names(alert)
        failed, succeeded = _FAILED.search(self._text), _SUCCEEDED.search(self._text)
        self._failure, self._success = (
            bool(failed and not succeeded),
            bool(succeeded and not failed),
        )

    def _names(self, alert: Alert) -> list[str]:
        """What the record should hold. A title is often a rule's name, so it adds only cmdlets."""
        said = (alert.description or alert.title).lower()
        subjects = [ran or quoted for ran, quoted in _SUBJECT.findall(said)]
        names = [
            *sorted(self.commands),
            *(value for value in self.values if value in said),
            *(word for word in subjects if not _NO_SUBJECT.fullmatch(word)),
        ]
        return [n for n in dict.fromkeys(names) if not _LABEL.fullmatch(n) and n not in self.hosts]

    @property
    def describes(self) -> bool:
        """Whether the alert says what was done, and not only who or where."""
        return bool(self.kinds or self._words & _ACTS or "action" in self.entities)

    def needles(self) -> list[str]:
        """Text of which the alerted record must hold some, with nothing that JSON would escape."""
        values = [*(v for values in self.entities.values() for v in values[:5]), *self.values]
        parts = (max(re.split(r'[\\/"\s]', _forms(value)[-1]), key=len) for value in values)
        return [part for part in dict.fromkeys(parts) if len(part) > 1][:30]

    def fit(self, row: Mapping[str, Any]) -> Fit:
        cells = {n: str(v).lower() for n, v in row.items() if v is not None and n not in _UNREAD}
        encoded = row.get("command_line") if self._named or "action" in self.entities else None
        whole = "\n".join([*cells.values(), *map(str.lower, decode(encoded) if encoded else ())])
        whole = whole.replace("\\\\", "\\").replace('\\"', '"').replace("\\/", "/")
        whole += " nt authority\\system" * ("s-1-5-18" in whole)
        score, hits, misses, foreign = self._entities_in(cells, whole)
        held = [_match(whole, value) for value in self.values]
        score += sum(held) + sum(_match(cells.get("object", ""), value) for value in self.values)
        share = sum(map(bool, held)) / len(held) if held and not self._from_product else 1
        points, agrees, disagrees = self._act_in(cells, _stems(row.get("action") or ""))
        presumed = False
        # Whatever an alert says that a program did, it may have been raised on the command line.
        if cells.get("kind") == "process_start" and self._is_named_program(cells):
            points += 0.5
            if share == 1:
                presumed = not agrees and self.describes
                agrees, disagrees = True, False
        if cells.get("outcome") == "failure":
            points += 1 if self._failure else -3
            disagrees |= cells.get("kind") == "logon" and self._success
        lacks = tuple(name for name in self._named if _forms(name)[-1] not in whole)
        act = agrees, disagrees, foreign, self._other_ends(cells)
        return Fit(score + points, hits, misses, share, *act, lacks, presumed)

    def _other_ends(self, cells: Cells) -> bool:
        """An alert on one flow gives both its ends. One on an incident may give only some."""
        addresses = self.entities.get("ip", [])
        if len(addresses) < 2 or not {"src_ip", "dst_ip"} <= cells.keys():
            return False
        known = [address(cells[end]) for end in ("src_ip", "dst_ip")]
        ends = sum(end in addresses for end in known)
        return ends < (2 if self._one_flow else 1)

    def _entities_in(self, cells: Cells, whole: str) -> tuple[float, int, int, bool]:
        """Points, hits, misses, and whether something else stands in an entity's place."""
        there = _short_host(cells.get("host", "")) in self.hosts
        mentioned = there or any(_holds(whole, host) for host in self.hosts)
        foreign = bool(self.hosts) and "host" in cells and not mentioned
        score, hits, misses = float(there + mentioned), int(mentioned), 0
        for kind, values in self.entities.items():
            own = "\n".join(cells[c] for c in _COLUMNS.get(kind, ("object",)) if c in cells)
            best = max(_match(own, value) * 2 + _match(whole, value) for value in values)
            foreign |= not best and bool(own) and kind in _COLUMNS and kind != "session"
            hit = bool(best) and not (kind == "process" and self._is_unnamed_child(cells))
            score, hits, misses = score + best, hits + hit, misses + (not hit)
        return score, hits, misses, foreign

    def _act_in(self, cells: Cells, stems: set[str]) -> tuple[float, bool, bool]:
        """Points, and whether the event's act agrees and disagrees with the alert's words."""
        kind, action, detail = (cells.get(name, "") for name in ("kind", "action", "detail"))
        named = action in self.entities.get("action", []) or (
            len(action) > 5 and _holds(self._text, action)
        )
        quoted = len(detail) > 20 and detail in self._text
        shared, acts, alerted = self._words & stems, stems & _ACTS, self._words & _ACTS
        if kind in KINDS:
            worded, opposed = bool(shared - _ACTS), bool(self.kinds)
        else:
            other_act = bool(acts and alerted) and not acts & alerted
            worded = bool(shared) and not other_act
            opposed = other_act and acts <= _READS and not alerted & _READS
        agrees = kind in self.kinds or worded or named or quoted
        points = 2 * (kind in self.kinds) + (kind in self._title_kinds) + len(shared)
        return points + 3 * (named + quoted), agrees, opposed and not agrees

    def _is_named_program(self, cells: Cells) -> bool:
        return any(
            _match(cells.get(_COLUMNS[kind][0], ""), value)
            for kind in ("process", "command")
            for value in self.entities.get(kind, [])
        )

    def _is_unnamed_child(self, cells: Cells) -> bool:
        """Whether the alerted program is only the parent of the one that started."""
        name = re.split(r"[\\/]", cells.get("process", ""))[-1].removesuffix(".exe")
        named = _holds(self._text, name) or self._is_named_program(cells)
        return cells.get("kind") == "process_start" and bool(name) and not named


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
    value = max(_PLACEHOLDER.split(value)[::2], key=len).strip()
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
