"""Events put into words. Every value is masked before it is cut."""

import re
from collections.abc import Iterable

from phasegate.evidence.brief.rows import Row, base, is_address
from phasegate.evidence.render.secrets import mask

BLOB = re.compile(r"[A-Za-z0-9+/]{120,}={0,2}")
UNITS = (("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1))
DEEDS = {
    "process_access": "opened {object} [with access {detail}]",
    "remote_thread": "started a thread in {object}",
    "image_load": "loaded {object}",
    "driver_load": "loaded the driver {object}",
    "network": "connected to {destination}",
    "dns": "looked up {object}",
    "http": "requested {object} [from {destination}]",
    "script": "ran the script [`{script}`]",
}
ANY_DEED = "{verb} {action} [on {object}] [({detail})]"


def clip(text: str, width: int = 160) -> str:
    """One masked line. It ends between words where it can, so that no path is left in half."""
    text = " ".join(BLOB.sub("<encoded>", mask(text)).split())
    if len(text) <= width:
        return text
    head = text[: width + 1]
    gap = max(head.rfind(" "), head.rfind(","), head.rfind(";"))
    return (head[:gap] if gap > width // 3 else head[:width]) + " …"


def plural(count: int, noun: str) -> str:
    ending = "" if count == 1 else "es" if noun.endswith("s") else "s"
    return f"{count:,} {noun}{ending}"


def times(count: int) -> str:
    return f" ({count:,} times)" if count > 1 else ""


def span(seconds: float) -> str:
    for unit, size in UNITS:
        if seconds >= (2 * size if size > 1 else 1):
            return plural(round(seconds / size), unit)
    return "under a second"


def offset(row: Row, anchor: Row) -> str:
    return f"{span(row.apart(anchor))} {'earlier' if row.at < anchor.at else 'later'}"


def listed(parts: Iterable[str], more: int = 0) -> str:
    words = list(dict.fromkeys(parts)) + ([f"{more:,} more"] if more > 0 else [])
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def short(name: str) -> str:
    """An ARN without its partition and account."""
    return name.split(":", 5)[-1] if name.startswith("arn:") else name


def who(row: Row) -> str:
    return clip(short(row.account), 120)


def doer(row: Row) -> str:
    """The program that acted, or failing that the account or the address."""
    if row.process and row.source != "syslog" and row.kind != "logon":
        return clip(base(row.process))
    return who(row) or clip(row.src_ip) or clip(row.host) or "An unnamed actor"


def destination(row: Row) -> str:
    return clip(row.dst_ip) + (f" port {row.dst_port}" if row.dst_ip and row.dst_port else "")


def command(row: Row, width: int = 200) -> str:
    return f"`{clip(row.command_line, width)}`" if row.command_line else clip(row.process)


def deed(row: Row, width: int = 160) -> str:
    """What the event's doer did. A bracketed part of a template goes when its value is missing."""
    if row.command_line and row.source == "syslog":
        return f"ran {command(row, width)}"
    values = {
        "verb": ("was refused" if row.failed else "called") if row.kind == "api" else "logged",
        "action": clip(row.action or row.code or "an event", 80) + _failure(row),
        "object": clip(short(row.object), 200) if row.object != row.actor else "",
        "detail": clip(row.detail, width),
        "script": clip(row.detail or row.command_line, width),
        "destination": destination(row),
    }

    def fill(part: re.Match[str]) -> str:
        template = part[1] or part[0]
        filled = all(values[name] for name in re.findall(r"\{(\w+)\}", template))
        return template.format(**values) if filled else ""

    template = DEEDS.get(row.kind, ANY_DEED) if row.object or row.dst_ip else ANY_DEED
    return " ".join(re.sub(r"\[(.*?)\]|\{\w+\}", fill, template).split())


def _failure(row: Row) -> str:
    return ", failed," if row.failed and row.kind != "api" else ""


def describe(row: Row, width: int = 160) -> str:
    """A clause for one event: who did what, and from where."""
    if row.kind == "process_start" and row.source != "syslog":
        starter = clip(base(row.parent)) or who(row) or "A process"
        return f"{starter} started {command(row, width)}"
    remote = row.kind not in ("network", "dns") and is_address(row.src_ip)
    origin = f" from {row.src_ip}" if remote and doer(row) != row.src_ip else ""
    return f"{doer(row)}{origin} {deed(row, width)}"


def act(row: Row) -> str:
    """A few words for an event in a list of one actor's doings."""
    if row.command_line:
        return command(row, 90)
    target = clip(short(row.object), 90) if row.object != row.actor else ""
    failed = " (failed)" if row.failed else ""
    return clip(row.action or row.code, 60) + (f" on {target}" if target else "") + failed
