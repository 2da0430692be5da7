"""An event in one short line."""

import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import unquote_plus

from phasegate.evidence.render.decode import decode
from phasegate.evidence.render.secrets import mask

WIDTH = 420

_LABELS = {
    "actor": "by",
    "process": "process",
    "command_line": "cmd",
    "object": "on",
    "detail": "detail",
    "src_ip": "from",
    "dst_ip": "to",
    "pid": "pid",
    "parent": "parent",
    "session": "session",
    "user_agent": "agent",
}
_SHARES = {"command_line": 3, "detail": 2, "object": 2, "process": 2}
_READ_FROM_THE_START = ("command_line", "detail", "user_agent", "session")
_TELLING_CODES = (
    "LogonType", "SubStatus", "Status", "GrantedAccess", "Properties", "TicketEncryptionType",
)  # fmt: skip
_BLOB = re.compile(r"(?<![A-Za-z0-9+/])(?=[a-z0-9+/]*+[A-Z])[A-Za-z0-9+/]{100,}={0,2}")
_URL = re.compile(r"(?i)\bhttps?://[\w.:/?=&%-]+")
_FOLDERS = re.compile(
    r'(?i)^"?[a-z]:\\windows\\(?:system32|syswow64)\\(?:wbem\\|windowspowershell\\v1.0\\)?([\w.]+\.exe)"?'
)
_UNSEEN = re.compile(
    r"[\s\x00-\x1f\x7f-\x9f\u200b-\u200f\u202a-\u202e\u2066-\u2069\U000e0000-\U000e007f]+"
)


def one_line(text: str, width: int, tail: float = 0.3) -> str:
    """Masked text on one line. Too long, it loses its middle: `tail` is its end's share."""
    text = _UNSEEN.sub(" ", text).strip()
    if len(text) <= width:
        return text
    end = int((width - 1) * tail)
    return text[: width - 1 - end] + "…" + text[len(text) - end :]


def short_blobs(masked: str) -> str:
    """Cuts long encoded runs, which cost many tokens and say nothing. A long path is not one."""
    return _BLOB.sub(
        lambda run: run[0] if run[0].count("/") > len(run[0]) / 16 else run[0][:8] + "…", masked
    )


def without_blobs(text: str) -> str:
    """Masks the text, and says what it encodes in place of its long encoded runs."""
    short = short_blobs(mask(text))
    layers = [short_blobs(layer) for layer in decode(text) if not _merely_unescaped(layer, short)]
    if not layers:
        return short
    # A long script will be cut, so where it reaches out to goes first.
    script = " / ".join(layers)
    places = dict.fromkeys(_URL.findall(script)[:3] if len(script) > 120 else [])
    return " ".join([short, "decoded:", *(f"({place})" for place in places), script])


def _merely_unescaped(layer: str, text: str) -> bool:
    return layer in unquote_plus(text)


def summarise(
    row: Mapping[str, Any], meanings: Mapping[str, str], fallback: str, width: int
) -> str:
    """The row's telling columns within about `width` characters, or else the masked `fallback`."""
    values = {
        name: without_blobs(str(row[name]))
        for name in _LABELS
        if row.get(name) not in (None, "", "-")
    }
    if row.get("dst_port") and "dst_ip" in values:
        values["dst_ip"] += f":{row['dst_port']}"
    command = values.get("command_line", "")
    if "process" in values and values["process"].lower() in command.lower()[:300]:
        del values["process"]
    if command and command in values.get("detail", ""):
        del values["command_line"]
    windows = row["source"] == "windows"
    if windows and row.get("kind") == "process_start":
        values.pop("detail", None)  # Hashes and labels, which would crowd out the command.
    code = row.get("code") if windows else None
    what = [
        row.get("host"),
        row.get("action") or row.get("channel") or row["source"],
        code and f"({code})",
    ]
    head = " ".join(one_line(mask(str(part)), 60) for part in what if part)
    head += " FAILED" * (row.get("outcome") == "failure" and "fail" not in head)
    if not values:
        return one_line(f"{head}: {without_blobs(fallback)}", width)
    glosses = "; ".join(meanings[name] for name in _TELLING_CODES if name in meanings)
    tail = f" ({one_line(glosses, 80)})" if glosses else ""
    room = width - len(head) - len(tail) - sum(len(_LABELS[name]) + 2 for name in values)
    fitted = _fit(values, room)
    return f"{head}: " + " ".join(f"{_LABELS[name]}={fitted[name]}" for name in values) + tail


def _fit(values: dict[str, str], room: int) -> dict[str, str]:
    """Short values stay whole, and long ones share what is left."""
    if sum(map(len, values.values())) > room:
        values = {name: _FOLDERS.sub(r"…\\\1", value) for name, value in values.items()}
    shares = {name: _SHARES.get(name, 1) for name in values}
    fitted = {}
    for name in sorted(values, key=lambda name: len(values[name]) / shares[name]):
        least = 45 if name in ("src_ip", "dst_ip", "actor") else 24
        width = max(least, room * shares[name] // sum(shares.values()))
        tail = 0 if " decoded: " in values[name] else 0.3 if name in _READ_FROM_THE_START else 0.8
        fitted[name] = one_line(values[name], width, tail)
        room -= len(fitted[name])
        del shares[name]
    return fitted
