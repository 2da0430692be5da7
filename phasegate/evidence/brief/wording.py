"""Events put into words. Every value is masked before it is cut."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate, islice

import orjson

from phasegate.evidence.brief.knowledge import is_a
from phasegate.evidence.brief.rows import Row, base, is_address
from phasegate.evidence.render.secrets import mask, mask_value

BLOB = re.compile(r"[A-Za-z0-9+/]{120,}={0,2}")
UNITS = (("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1))
# A bracketed part of a template goes when its value is missing.
DEEDS = {
    "process access": "opened {object} [with access {detail}]",
    "remote thread": "started a thread in {object}",
    "image load": "loaded {object} [({detail})]",
    "driver load": "loaded the driver {object} [({detail})]",
    "network connection": "connected to {destination}",
    "inbound connection": "accepted a connection [from {source}] [on {destination}]",
    "DNS query": "looked up {object} [({detail})]",
    "invalid user": "was tried as a user name that does not exist",
    "logon": "logged on [({detail})]",
    "logon with explicit credentials": "used the credentials of {object} [for {detail}]",
    "logon failed": "failed to log on [({detail})]",
    "group member added": "added a member to the group [{object}] [({detail})]",
    "group member removed": "removed a member from the group [{object}] [({detail})]",
    "registry value set": "set {object} [to `{detail}`]",
    "log cleared": "cleared the [{object}] log",
    "share accessed": "opened the share {object}",
    "share file accessed": "opened {object} over the network [(access {detail})]",
    "special privileges assigned": "was given special privileges [({detail})]",
    "password reset": "reset the password [of {object}]",
    "password changed": "changed the password [of {object}]",
    "group membership listed": "listed the members of {object}",
}
DEEDS_OF_KINDS = {
    "alert": 'set off "{action}" [on {object}] [towards {destination}] [({detail})]',
    "http": "sent {action} [{object}] [to {destination}] [({detail})]",
}
OPAQUE = re.compile(r"[0-9a-f]{8}-[0-9a-f-]{27}", re.IGNORECASE)
CALL = "{verb} {action} [on {object}] [({detail})]"
# Readers name most acts as a thing and what befell it: "service installed".
PASSIVE = re.compile(r"([a-zA-Z ]+) ([a-z]+ed|reset)")
HIVE = re.compile(r"^(?:HKU|\\REGISTRY\\USER)\\S-[\d-]+(?=\\|_)|^\\REGISTRY(?=\\)", re.IGNORECASE)


def agent(text: str) -> str:
    """A user agent without the metadata that AWS's libraries append to it."""
    return re.sub(r" (?:md|ua|m|lang|cfg|api)/\S*", "", text)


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


def when(row: Row, beside: Row | None = None) -> str:
    """An event's time, without its date if that is the date of the event beside it."""
    if not row.time:
        return "at an unknown time"
    same_day = beside and beside.at.date() == row.at.date()
    return f"at {row.time:%H:%M:%S}" if same_day else f"on {row.time:%Y-%m-%d at %H:%M:%S}"


def offset(row: Row, anchor: Row) -> str:
    """An event's time, and how far that is from the alerted record's."""
    if not (row.time and anchor.time) or row.apart(anchor) < 1:
        return when(row, anchor)
    side = "before" if row.at < anchor.at else "after"
    return f"{when(row, anchor)} ({span(row.apart(anchor))} {side} the alert)"


def within(room: int, rows: list[Row], words: Callable[[Row], str]) -> list[Row]:
    """As many of the first rows as can be told in so many characters, and at least one."""
    lengths = accumulate(len(words(row)) + 2 for row in rows)
    return rows[: max(1, sum(length <= room for length in lengths))]


def listed(parts: Iterable[str], more: int = 0) -> str:
    words = list(dict.fromkeys(parts)) + ([f"{more:,} more"] if more > 0 else [])
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def short(name: str) -> str:
    """An ARN without its partition and account."""
    return name.split(":", 5)[-1] if name.startswith("arn:") else name


def who(row: Row) -> str:
    return clip(short(row.account).removeprefix("user/").removeprefix("assumed-role/"), 120)


def doer(row: Row) -> str:
    """The program that acted, or failing that the account or the address."""
    if row.process and row.source != "syslog" and row.kind != "logon":
        return clip(base(row.process))
    if row.kind == "script" and row.source == "windows":
        return f"PowerShell as {who(row)}" if row.actor else "PowerShell"
    return who(row) or clip(row.src_ip) or clip(base(row.process) or row.host) or "Someone"


def destination(row: Row) -> str:
    return clip(row.dst_ip) + (f" port {row.dst_port}" if row.dst_ip and row.dst_port else "")


def command(row: Row, width: int = 200) -> str:
    return f"`{clip(row.command_line, width)}`" if row.command_line else clip(row.process)


def target(row: Row, width: int = 200) -> str:
    """What was acted on, without the parts of a name that say nothing."""
    name = mask(HIVE.sub("…", short(row.object))) if row.object != row.actor else ""
    if row.code == "4657":
        # The Security log keeps a value's name apart from its key.
        name = ", value ".join(name.rsplit("\\", 1))
    # Of a long path, the end says the most.
    if len(name) > width and "://" not in name and (cut := re.search(r"[\\/]", name[-width:])):
        name = "…" + name[-width:][cut.start() :]
    return clip(name, width + 1)


def particulars(row: Row, width: int = 160) -> str:
    """The event's detail, with a call's arguments as `name=value`, each said once."""
    try:
        arguments = orjson.loads(row.detail) if row.detail[:1] in ("{", "[") else None
    except orjson.JSONDecodeError:
        arguments = None
    if arguments is not None:
        return flattened(arguments, row.object, width)
    if row.source == "cloudtrail" and row.failed:
        return clip(row.detail.partition(":")[0], width)
    # A request's path only repeats its object, unless it has arguments.
    repeats = row.source == "kubernetes" and "command=" not in row.detail and not row.failed
    return "" if repeats else clip(row.detail, width)


def flattened(arguments: object, said: str, width: int) -> str:
    """Nested arguments as `name=value`, without the values that have been said already."""
    pairs = dict.fromkeys(_leaves(mask_value(arguments), ""))
    fresh = (
        f"{name}={clip(value, 140)}".lstrip("=")
        for name, value in pairs
        if value not in said and not is_a("boilerplate", name)
    )
    return clip(", ".join(islice(fresh, 30)), width)


def _named_value(entry: dict[str, object]) -> tuple[object, str] | None:
    """Microsoft lists settings as name and value. Of one that was emptied, the old value tells."""
    lowered = {key.lower(): item for key, item in entry.items()}
    name = lowered.get("name") or lowered.get("displayname")
    if not name or lowered.keys().isdisjoint(("value", "newvalue")):
        return None
    new, old = lowered.get("value", lowered.get("newvalue")), lowered.get("oldvalue")
    return (old, f"{name} (removed)") if old and new in ("", "[]", [], None) else (new, str(name))


def _leaves(value: object, name: str) -> Iterator[tuple[str, str]]:
    """The values in nested arguments, each under its nearest name."""
    if isinstance(value, dict) and (pair := _named_value(value)):
        yield from _leaves(*pair)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from _leaves(item, f"{name}.{key}" if key == "items" else key)
    elif isinstance(value, list):
        for item in value[:10]:
            yield from _leaves(item, name)
    elif value not in (None, "", "-", "?", "{}"):
        yield name, str(value)


def _template(row: Row) -> str:
    if known := DEEDS.get(row.action) or DEEDS_OF_KINDS.get(row.kind):
        return known
    if row.kind != "api" and not row.failed and (passive := PASSIVE.fullmatch(row.action)):
        return f"{passive[2]} the {passive[1]} [{{object}}] [({{detail}})]"
    if row.kind == "logon":
        verb = "failed to sign in" if row.failed else "signed in"
        return verb + " [to {object}] by {action} [({detail})]"
    return CALL + " [to {destination}]"


def deed(row: Row, width: int = 160) -> str:
    """What the event's doer did, with this much of the detail."""
    if row.command_line and row.source == "syslog":
        return f"{'was refused' if row.failed else 'ran'} {command(row, width or 90)}"
    if row.kind == "script":
        return f"ran the script `{clip(row.detail or row.command_line, width)}`"
    values = {
        "verb": "failed in" if row.failed else "called" if row.kind == "api" else "recorded",
        "action": clip(row.action or row.code or "an event", 80).rstrip("."),
        "object": target(row),
        "detail": particulars(row, width) if width else "",
        "source": row.src_ip,
        "destination": destination(row),
    }
    template = _template(row)

    def fill(part: re.Match[str]) -> str:
        piece = part[1] or part[0]
        filled = all(values[name] for name in re.findall(r"\{(\w+)\}", piece))
        return piece.format(**values) if filled else ""

    return " ".join(re.sub(r"\[(.*?)\]|\{\w+\}", fill, template).split())


def describe(row: Row, width: int = 160) -> str:
    """A clause for one event: who did what, and from where."""
    if row.kind == "process_start" and row.source != "syslog":
        starter = clip(base(row.parent)) or who(row) or "A process"
        return f"{starter} started {command(row, width)}"
    remote = row.kind not in ("network", "dns") and is_address(row.src_ip)
    origin = f" from {row.src_ip}" if remote and doer(row) != row.src_ip else ""
    return f"{doer(row)} {deed(row, width)}{origin}"


def act(row: Row, width: int = 0) -> str:
    """A few words for a command or a call in a list, with this much of its arguments."""
    if row.command_line:
        return command(row, 130)
    words, thing = clip(row.action or row.code, 60).rstrip("."), target(row, 110)
    if OPAQUE.fullmatch(thing) and row.kind == "api":
        # A name says more than an id, and the arguments usually hold it.
        width = max(width, 90)
    elif thing not in ("", row.action):
        words += f" on {thing}"
    failed = "failed" if row.failed and "fail" not in row.action.lower() else ""
    notes = ": ".join(filter(None, [failed, particulars(row, width) if width else ""]))
    return f"{words} ({notes})" if notes else words
