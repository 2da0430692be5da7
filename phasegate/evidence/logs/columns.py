"""The common columns that a format can fill, and the one spelling each gives its values."""

import re
from collections.abc import Callable
from functools import lru_cache
from ipaddress import ip_address
from typing import Any

import orjson

ADDRESS = re.compile(
    r"\[?(?:::ffff:)?(?P<v4>\d{1,3}(?:\.\d{1,3}){3})\]?(?::\d+)?"
    r"|\[?(?P<v6>[0-9a-f]*:[0-9a-f]*:[0-9a-f:.]*)(?:%\w+)?(?:\](?::\d+)?)?"
)
ACCOUNTS = re.compile(
    r"(?P<machine>\$(?:@.*)?$|^system:node:)"
    r"|(?P<service>^(?:NT[ -]AUT[^\\]*|NT SERVICE|IIS APPPOOL|Window Manager|Font Driver Host)\\"
    r"|^(?:SYSTEM|LOCAL SERVICE|NETWORK SERVICE|S-1-5-(?:18|19|20)|www-data|nobody|daemon)$"
    r"|^system:(?!anonymous)|\.gserviceaccount\.com$|\[bot\]$)",
    re.IGNORECASE,
)


def text(value: Any) -> str:
    return value if type(value) is str else orjson.dumps(value).decode()


def command(value: Any) -> str:
    """Some logs give only the list of arguments."""
    return " ".join(map(text, value)) if type(value) is list else text(value)


@lru_cache(maxsize=1 << 14)
def _number(value: str) -> int | None:
    try:
        parsed = int(value, 16) if value[:2] in ("0x", "0X") else int(value.removesuffix(".0"))
    except ValueError:
        return None
    return parsed if 0 <= parsed < 1 << 63 else None


def number(value: Any) -> int | None:
    return _number(str(value)[:32])


@lru_cache(maxsize=1 << 14)
def _address(value: str) -> str | None:
    found = ADDRESS.fullmatch(value.strip().lower())
    bare = found and (found["v4"] or found["v6"])
    try:
        ip_address(bare or "")
    except ValueError:
        return None
    return bare


def address(value: Any) -> str | None:
    """The address without its port. Providers also log service names there, which are not one."""
    return _address(str(value)[:80])


def guid(value: Any) -> str | None:
    bare = text(value).strip("{}").lower()
    return bare if bare.strip("0-") else None


def session(value: Any) -> str | None:
    spelled = text(value)
    if spelled[:2] not in ("0x", "0X"):
        return spelled
    logon = number(spelled)
    return hex(logon) if logon else None


@lru_cache(maxsize=1 << 12)
def account_type(name: str) -> str:
    """What an account's name says of it, for logs that do not say."""
    found = ACCOUNTS.search(name)
    return (found and found.lastgroup) or "person"


CHOICES = {
    "outcome": ("success", "failure"),
    "actor_type": ("person", "machine", "service", "role"),
    "kind": (
        *("process_start", "process_end", "process_access", "remote_thread", "image_load"),
        *("driver_load", "file", "registry", "pipe", "network", "dns", "http", "logon", "logoff"),
        *("privilege", "account", "service", "task", "script", "directory", "share", "api"),
        *("alert", "log_cleared", "boot", "other"),
    ),
}

COLUMNS: dict[str, Callable[[Any], str | int | None]] = {
    "source": text,
    "channel": text,
    "code": text,
    "action": text,
    "outcome": text,
    "kind": text,
    "host": text,
    "actor": text,
    "actor_type": text,
    "session": session,
    "src_ip": address,
    "src_port": number,
    "dst_ip": address,
    "dst_port": number,
    "user_agent": text,
    "process": text,
    "pid": number,
    "process_guid": guid,
    "command_line": command,
    "parent": text,
    "parent_pid": number,
    "parent_guid": guid,
    "parent_command_line": command,
    "object": text,
    "detail": text,
}
