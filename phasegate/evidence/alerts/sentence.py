"""The entities that a sentence names."""
# ruff: noqa: E501, SIM905

import ipaddress
import re
from collections.abc import Iterator

_PROGRAM = r"exe|com|scr|ps1|bat|cmd|vbs|sh|py"
_FILE = r"dll|sys|dmp|zip|txt|log|json|docx?|xlsx?|pdf|js|hta|msi|lnk|conf|ya?ml|php|sct|dat|tmp"
_NAME = r"[A-Za-z][\w.$-]{0,100}"
_MACHINE = r"[A-Za-z][A-Za-z_-]{0,40}\d[\w.-]{0,100}|[A-Z]{2,20}[A-Z-]{0,20}(?![a-z])|\w{1,40}[.-][\w.-]{1,100}"

# In order: each takes its text out of the sentence, so that a path is not also read as a user.
_FORMS = [
    (kind, re.compile(rf"(?<![\w.\\/@-])(?:{expression})(?![\w-])"))
    for kind, expression in [
        ("url", r"(https?://[^\s\"'<>]+)"),
        ("resource", r"(arn:aws[\w-]*:[^\s\"',]+)"),
        ("process", rf"(?i:([a-z]:\\(?:[^\\/:\"\n]{{1,80}}\\){{0,20}}[^\\\s\"]{{1,80}}\.(?:{_PROGRAM})))"),
        ("file", r"([A-Za-z]:\\[^\s\"',;]+|HK[A-Z_]{1,20}\\[^\s\"',;]+|/[\w.-]+(?:/[\w.-]+)+)"),
        ("key", r"(A[KS]IA[A-Z0-9]{16}|SHA256:[\w+/]{43})"),
        ("user", r"([\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})+)"),
        ("user", r"((?:NT AUTHORITY|[\w-]{1,30})\\[\w.$-]+|system:serviceaccount:[\w:.-]+)"),
        ("ip", r"(\d{1,3}(?:\.\d{1,3}){3})(?!\.\d)"),
        ("ip", r"([0-9A-Fa-f]{0,4}(?::[0-9A-Fa-f]{0,4}){2,7})"),
        ("action", r"((?:Get|List|Describe|Create|Put|Delete|Update|Modify|Attach|Assume|Authorize|Stop|Run|Add|Set|New|Remove)-?[A-Z][a-z]\w+)(?!\.\w)"),
        ("hash", r"([0-9A-Fa-f]{64}|[0-9A-Fa-f]{40}|[0-9A-Fa-f]{32})"),
        ("instance", r"(i-[0-9a-f]{8,17})"),
        ("resource", r"((?:snap|vol|sg|ami|subnet|vpc|eni)-[0-9a-f]{8,17})"),
        ("account", r"(\d{12})"),
        ("logon_id", r"(?i:(?:logon|session)(?: id)?[ =:]+(0x[0-9a-f]+))"),
        ("process", r"(?i:([\w.-]{1,80}\.(?:exe|ps1|bat|vbs|sh|py)))"),
        ("file", rf"(?i:([\w.-]{{1,80}}\.(?:{_FILE})))(?!\.\w)"),
        ("user", rf"(?i:user(?:name)?|account|(?:log(?:ged)? ?(?:in|on)s?|sign(?:ed)?[ -]?in) (?:as|by|for))[ =:]+['\"]?(?!user\b)({_NAME})"),
        ("host", rf"(?i:host(?:name)?|server|machine|computer|workstation|on|(?:in|on) ?to|(?:log ?(?:in|on)|ssh|rdp) to)[ =:]+['\"]?({_MACHINE})"),
        ("host", rf"(?i:host(?:name)?)[ =:]+['\"]?({_NAME})"),
        ("user", rf"({_NAME}) (?:logged|signed) (?:in|on)"),
        ("domain", r"((?:[a-z0-9-]{1,63}\.){1,8}(?:com|net|org|io|ru|cn|xyz|top|info|co|dev|example|test))"),
    ]
]  # fmt: skip
_BEFORE_PARENT = re.compile(
    r"(?i)(?:(?:started|spawned|launched|run|executed) (?:by|from)|parent(?: process)?|child of)[ =]+$"
)
_AFTER_PARENT = re.compile(
    r"(?i) (?:started|spawned|launched|ran|executed) (?:\S+\.exe|[a-z]:|\0|powershell|cmd|a (?:command )?shell)"
)
_NOT_NAMES = frozenset(
    "a an the this that was is were has had have and or with from on in at to for of by who which"
    " logged signed ran created added deleted account user agent name id someone somebody"
    " successfully then ssh rdp aws gcp utc mfa vpn api iam lsass sign-in activity".split()
)


def named_entities(text: str) -> Iterator[tuple[str, str]]:
    """Each entity's type and value."""
    text = text.replace("[.]", ".").replace("hxxp", "http")
    for kind, form in _FORMS:
        for found in form.finditer(text):
            value = found[1].rstrip(".,;)")
            if _plausible(kind, value):
                start, end = found.span(1)
                starts_another = _BEFORE_PARENT.search(text[:start][-40:]) or _AFTER_PARENT.match(
                    text, end
                )
                yield "parent" if kind == "process" and starts_another else kind, value
                text = text[:start] + "\0" * (end - start) + text[end:]


def address(value: str) -> str | None:
    """The IP address in `1.2.3.4`, `1.2.3.4:80` or `[::1]:80`."""
    for candidate in (value, value.rpartition(":")[0].strip("[]")):
        try:
            ipaddress.ip_address(candidate)
        except ValueError:
            continue
        return candidate
    return None


def _plausible(kind: str, value: str) -> bool:
    if kind == "ip":
        return len(value) > 2 and address(value) == value
    word = value.lower()
    return word not in _NOT_NAMES and not re.fullmatch(
        r"masked_.*|[a-z]{3,}ed|[\d.:-]+t?[\d.:-]{,9}(?<!\d{12})", word
    )
