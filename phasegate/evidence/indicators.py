"""Users' lists of addresses, networks, domains, URLs and hashes, matched on whole values."""

import csv
import io
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from ipaddress import IPv6Network, ip_network
from pathlib import Path
from typing import Literal, NamedTuple

import orjson
from ahocorasick_rs import AhoCorasick

from phasegate.cases.evidence import short_id
from phasegate.errors import PhasegateError
from phasegate.evidence.sigma.matcher import address
from phasegate.evidence.sigma.model import Match, Rule, Skipped
from phasegate.evidence.sigma.values import loose, texts
from phasegate.evidence.store import EventStore

LARGEST = 64 * 2**20
COMMENT = re.compile(r"(?:^|\s)(?:#|//).*|^(?:; |!).*")
DEFANGED = re.compile(r"[\[({](\.|dot|:|://|/)[\])}]|\\(\.)")
LABEL = r"[a-z0-9_](?:[a-z0-9_-]{0,61}[a-z0-9])?"
DOMAIN = re.compile(rf"(?:{LABEL}\.)+(?:[a-z]{{2,63}}|xn--[a-z0-9-]+)")
HASH = re.compile(r"(?:(?:md5|sha-?\d+|imphash)[:=])?((?:[0-9a-f]{8}){4,16})")
HASH_LENGTHS = (32, 40, 64, 128)
LOCATOR = re.compile(r"(?:[a-z]+://)?(?:\*?\.)?(\[[0-9a-f:.]+\]|[^/:?\s]+)(:\d+)?(/\S*)?")
SINKHOLE = re.compile(r"^(?:0\.0\.0\.0|127\.0\.0\.1)\s+(?=\S+\.[a-z]+$)")
HEADING = re.compile(
    r"(indicator|ioc|observable)s?(value)?|value|(src|dst|source|destination|c2)?"
    r"(ip(v[46])?(address|addr)?|address|cidr|network|domain(name)?|host(name)?|fqdn|url)(e?s)?"
    r"|(file)?(md5|sha1|sha256|sha512|hash)(es|hash)?"
)
VALUE_HEADINGS = {"indicator", "ioc", "observable", "value"}
"""These mark a row of headings even when another, such as `meta.source`, looks like a domain."""
IN_LOGS = {
    "ipv4": re.compile(r"(?<![a-z0-9.])(?:\d{1,3}\.){3}\d{1,3}(?![a-z0-9]|\.\w)"),
    "ipv6": re.compile(r"(?<![a-z0-9])[0-9a-f]{1,4}(?::[0-9a-f]{0,4}){2,7}(?![a-z0-9])"),
    "word": re.compile(r"[a-z0-9]{32,}"),
    "name": re.compile(r"([a-z0-9_.-]+)(?=(?::\d+)?(/[^\s\"'<>]{1,2048})?)"),
}
ESCAPE = re.compile(r"%(2f|3a|3d|40|20|22)")


class Indicator(NamedTuple):
    kind: Literal["address", "network", "domain", "URL", "hash"]
    value: str


def load_indicators(files: Sequence[Path]) -> "Indicators":
    """Raises for a file with no indicator. Lines that hold none are in `skipped`."""
    listed: dict[Indicator, Path] = {}
    skipped = []
    for file in dict.fromkeys(map(Path, files)):
        found, unread = _read(file)
        if not found:
            raise PhasegateError(
                f"{file} holds no address, network, domain, URL or hash: "
                "list one on each line, or in a column of a CSV file."
            )
        listed = dict.fromkeys(found, file) | listed
        if unread:
            lines = ", ".join(map(str, unread[:10])) + f" and {len(unread) - 10} more" * (
                len(unread) > 10
            )
            skipped.append(Skipped(str(file), f"no indicator on line {lines}"))
    return Indicators(listed, skipped)


def _read(file: Path) -> tuple[list[Indicator], list[int]]:
    try:
        with file.open("rb") as stream:
            content = stream.read(LARGEST + 1)
    except OSError as error:
        raise PhasegateError(f"Cannot read the indicators in {file}: {error.strerror}.") from None
    if len(content) > LARGEST:
        raise PhasegateError(f"{file} is over {LARGEST >> 20} MB: split the list.")
    text = content.decode(json.detect_encoding(content), errors="replace")
    if re.match(r'\s*(\{\s*"|\[\s*[{"])', text):
        raise PhasegateError(f"{file} is JSON: export the indicators as CSV, or one on each line.")
    try:
        return _read_rows(text)
    except csv.Error as error:
        raise PhasegateError(f"{file} is not valid CSV ({error}): check its quotes.") from None


def _read_rows(text: str) -> tuple[list[Indicator], list[int]]:
    """Under headings that name indicators, only those columns count: others cite sources."""
    lines = [line.casefold().removeprefix("#fields\t") for line in io.StringIO(text, newline=None)]
    lines = [line.replace('"', "") if _is_comment(line) else line for line in lines]
    sample = [line for line in lines[:200] if not _is_comment(line)]
    delimiter = max(",;\t|", key=lambda mark: sum(mark in line for line in sample))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    found: list[Indicator] = []
    unread: list[int] = []
    columns: list[int] = []
    for row in reader:
        cells = [COMMENT.sub("", cell.strip()) for cell in row]
        commented = not row or _is_comment(row[0])
        if columns:
            here = [each for at in columns if at < len(cells) and (each := _parse(cells[at]))]
        else:
            here = _leading(COMMENT.sub("", delimiter.join(row).strip()))
        if here and not commented and VALUE_HEADINGS.isdisjoint(() if found else cells):
            found += here
        elif not found and (named := _headings(row)) and (len(row) > 1 or not commented):
            columns, unread = named if len(row) > 1 else [], []
        elif any(cells) and not commented:
            unread.append(reader.line_num)
    return found, unread


def _is_comment(line: str) -> bool:
    return line.lstrip().startswith(("#", "//", "; ", "!"))


def _headings(row: list[str]) -> list[int]:
    return [at for at, cell in enumerate(row) if HEADING.fullmatch(loose(cell.strip('#" ')))]


def _leading(line: str) -> list[Indicator]:
    """A line that is all indicators, or else its first: what follows describes that one."""
    cells = [cell.strip() for cell in re.split(r"[,;\t|]", SINKHOLE.sub("", line)) if cell.strip()]
    words = [_parse(word) for cell in cells for word in cell.split()]
    if all(words):
        found = [each for each in words if each]
        # After a hash, `dropper.exe` is a file's name, however like a domain it looks.
        named = found and found[0].kind == "hash"
        return [each for each in found if not (named and each.kind == "domain")]
    labelled = (re.sub(r"^(?:[-*•]|\d+[.)]|[\w-]+:)\s+", "", cell).split()[0] for cell in cells)
    return [each for each in map(_parse, labelled) if each][:1]


def _parse(cell: str) -> Indicator | None:
    text = DEFANGED.sub(lambda mark: mark[2] or mark[1].replace("dot", "."), cell)
    text = text.strip().strip("\"'“”‘’<>\u200b\ufeff").removesuffix(".")  # noqa: RUF001
    if (digest := HASH.fullmatch(text)) and len(digest[1]) in HASH_LENGTHS:
        return Indicator("hash", digest[1])
    try:
        network = ip_network(text, strict=False)
    except ValueError:
        pass
    else:
        if network.num_addresses > 1:
            return Indicator("network", str(network))
        return Indicator("address", str(address(str(network.network_address))))
    if not (parts := LOCATOR.fullmatch(text)):
        return None
    host, path = parts[1].strip("[]"), (parts[3] or "").rstrip("/")
    try:
        host = host if host.isascii() else host.encode("idna").decode()
    except UnicodeError:
        return None
    if DOMAIN.fullmatch(host):
        return Indicator("URL", host + path) if path else Indicator("domain", host)
    if not address(host) or re.fullmatch(r"/\d+", path):
        return None
    return Indicator("URL", host + path) if path else Indicator("address", str(address(host)))


class Indicators:
    def __init__(self, listed: dict[Indicator, Path], skipped: list[Skipped]) -> None:
        self.listed = listed
        self.skipped = skipped
        networks = [ip_network(each.value) for each in listed if each.kind == "network"]
        self._prefixes = {(network.version, network.prefixlen) for network in networks}

    def scan(self, store: EventStore) -> list[Match]:
        """A match for each indicator that some event holds."""
        if not self.listed:
            return []
        hints = AhoCorasick({hint for each in self.listed for hint in _hints(each)})
        found = defaultdict(list)
        with store.cursor() as cursor:
            cursor.execute(
                "SELECT coalesce(epoch_us(time), 1::BIGINT << 62), id, fields, object FROM events"
            )
            while rows := cursor.fetchmany(2048):
                for time, event, fields, target in rows:
                    if hints.find_matches_as_indexes(fields.lower()):
                        values = texts([orjson.loads(fields), target], open_objects=True)
                        for each in self._within(values, hints) & self.listed.keys():
                            found[each].append((time, event))
        return [
            Match(_rule(each, self.listed[each]), [event for _, event in sorted(found[each])])
            for each in sorted(found)
        ]

    def _within(self, values: Iterable[str], hints: AhoCorasick) -> set[Indicator]:
        """Every indicator that these values would match, listed or not."""
        hinted = filter(hints.find_matches_as_indexes, map(str.lower, values))
        text = ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), "\n".join(hinted))
        found = {Indicator("hash", word) for word in IN_LOGS["word"].findall(text)}
        for token in IN_LOGS["ipv4"].findall(text) + IN_LOGS["ipv6"].findall(text):
            if seen := address(token):
                found.add(Indicator("address", str(seen)))
                found.update(
                    Indicator("network", str(ip_network((seen, length), strict=False)))
                    for version, length in self._prefixes
                    if version == seen.version
                )
        for name, path in IN_LOGS["name"].findall(text):
            labels = name.strip(".")[-255:].split(".")
            found.update(
                Indicator("domain", ".".join(labels[at:])) for at in range(len(labels) - 1)
            )
            ends = (end.start() for end in re.finditer(r"[/?&#,;)]|$", path))
            found.update(Indicator("URL", name + path[:end]) for end in ends)
        return found


def _hints(indicator: Indicator) -> Iterator[str]:
    """Texts, one of which is in any record that holds the indicator."""
    if indicator.kind not in ("address", "network"):
        yield indicator.value.partition("/")[0]
        return
    if ":" not in indicator.value and indicator.kind == "address":
        yield indicator.value
        return
    network = ip_network(indicator.value)
    if isinstance(network, IPv6Network):
        first = int(network.network_address) >> 112
        yield f"{first:x}:" if network.prefixlen >= 16 and first else ":"
    elif network.prefixlen < 8:
        yield "."
    else:
        octets = str(network.network_address).split(".")
        yield ".".join(octets[: network.prefixlen // 8]) + "."


def _rule(indicator: Indicator, file: Path) -> Rule:
    kind, value = indicator
    return Rule(
        id=short_id("indicator-", kind, value),
        title=f"Listed {kind} {value}",
        description=f"The {kind} {value} is listed in {file.name}.",
        level="medium" if kind == "network" else "high",
        techniques=[],
        path=str(file),
        custom={
            "domain": "threat",
            "says": f"involved the listed {kind} {value}",
            "indicator": value,
        },
    )
