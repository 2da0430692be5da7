"""What secrets look like: by their own form, by the command they are in, or by their name."""
# ruff: noqa: E501

import re
from functools import lru_cache

# Between two arguments: in a shell, in auditd's a0= a1=, in a JSON list, in a Kubernetes exec URL.
_GAP = r"""(?:"? a\d+=|\\?",\s?|&command=|[ \t]+)"""
_WORD = r"""(?:"[^"\n]*"|[^\s"|;&]+)"""
_ARGUMENTS = rf"(?:{_GAP}{_WORD})*?{_GAP}"
_QUOTED = r"""\\+"[^"\n]*?\\+"|""[^"\n]+""|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'"""
_VALUE = rf"""(?P<secret>{_QUOTED}|["']?[^\s"']+)"""
_SETTING = rf"""(?P<secret>{_QUOTED}|["']?[^\s"'&;<]+)"""
_POSITIONAL = rf"""(?P<secret>{_QUOTED}|[^\s"'/*&|>-][^\s"]*)"""
_NAME = r"(?P<name>[\w.-]*(?:pass|pwd|secret|token|key|cookie|authorization|credential)[\w]*)"
_BREAK = r"(?:\s|\\+[rn])*"
_Q = r"""\\*["']"""


def _after(programs: str, flag: str, value: str = _VALUE) -> str:
    return rf"""\b(?i:(?:{programs})(?:\.exe|\.py)?)"?{_ARGUMENTS}"?{flag}{value}"""


FORMS: list[tuple[str, str]] = [
    (
        "private key",
        rf"-----BEGIN [A-Z ]*PRIVATE KEY(?: BLOCK)?-----(?P<secret>(?:{_BREAK}(?:[\w+/=]{{16,}}|(?:Proc-Type|DEK-Info|Version): [\w,.-]+))+(?:{_BREAK}[\w+/=]+(?:\s|\\+[rn]))?)",
    ),
    ("token", r"\b(?P<secret>eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*)"),
    ("token", r"\b(?P<secret>gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{20,}|glpat-[\w-]{16,})"),
    ("token", r"\b(?P<secret>xox[abeprs]-[\w-]{10,}|xapp-\d-[\w-]{10,}|ya29\.[\w.-]{20,})"),
    ("token", r"\b(?P<secret>(?:npm|hf|dop_v1)_[A-Za-z0-9]{30,}|pypi-AgE[\w-]{20,}|hvs\.[\w-]{20,})"),
    ("token", r"\b(?P<secret>(?:IQoJb3JpZ2lu|F[wQ]oGZXIvYXdz)[\w+/=%]{20,})"),
    ("token", r"(?:hooks\.slack\.com/services/\w+|discord(?:app)?\.com/api/webhooks)/\w+/(?P<secret>[\w-]+)"),
    ("token", r"api\.telegram\.org/bot\d+:(?P<secret>[\w-]+)"),
    ("token", r"\b(?:[Bb]earer|SSWS)[ +](?P<secret>[\w.~+/=-]*[\d_.=-][\w.~+/=-]{6,}|[\w]{20,})"),
    ("token", r"(?i)(?:[?&;]|\\u0026)(?:sig|signature|x-amz-signature|x-goog-signature)=(?P<secret>[\w%+/=-]{16,})"),
    ("token", rf"(?i)authorization(?:{_Q})*\s?[:=]\s*(?:{_Q})*(?:basic|bearer|token|ntlm|negotiate|splunk|apikey) (?P<secret>[\w.~+/=-]+)"),
    ("secret key", r"\b(?P<secret>[sr]k_(?:live|test)_\w{16,}|sk-(?:proj-|ant-)[\w-]{20,}|sk-[A-Za-z0-9]{32,})"),
    ("secret key", r"\b(?P<secret>AIza[\w-]{35}|SG\.[\w-]{16,}\.[\w-]{16,}|[\w~.]{3}\dQ~[\w~.-]{31,34})"),
    ("secret key", r"""\bA[KS]IA[A-Z0-9]{16}["']?[\s,:;|]+["']?(?P<secret>[A-Za-z0-9+/]{40})(?:$|[\s"',;@])"""),
    ("secret key", rf"(?i)\bconfigure{_GAP}set{_GAP}\S*(?:secret_access_key|session_token){_GAP}{_VALUE}"),
    ("cookie", r"""(?i)\bcookie: ?(?P<secret>[^\s="']+=[^"'\r\n]+)"""),
    ("cookie", _after("curl", f'(?:-b|--cookie)"?{_GAP}')),
    ("password", r"""://[^\s/:@"']*:(?P<secret>[^\s/"']+)@[\w\[]"""),
    ("password", _after("curl|wget", rf"""(?:-u|-U|--user|--proxy-user)(?:"?{_GAP}|=)?["']?[^\s:"']*:""", r"""(?P<secret>[^\s"']+)""")),
    ("password", _after(r"mysql\w*|mariadb[\w-]*|7za?|7zr|rar|winrar", "-h?p")),
    ("password", _after("sshpass", f'-p(?:"?{_GAP})?')),
    ("password", _after(
        r"psexec(?:64)?|paexec|crackmapexec|netexec|nxc|evil-winrm|mongo(?:sh|dump|restore)?|useradd|usermod"
        r"|smbmap|rdesktop|certutil|(?:docker|podman|az|oc|cf|helm registry) login", f'-p"?{_GAP}')),
    ("password", _after("sqlcmd|osql|bcp|zip|unzip|ipmitool", f'-P"?{_GAP}')),
    ("password", _after("redis-cli", f'-a"?{_GAP}')),
    ("password", _after("ldap(?:search|add|modify|delete)", f'-w"?{_GAP}')),
    ("password", _after("plink|pscp|putty", f'-pw"?{_GAP}')),
    ("password", _after("openssl", f'(?:-k"?{_GAP}|pass:)')),
    ("password", _after("smbclient|rpcclient|winexe", r"""(?:-U|--user)[ =]?["']?[^\s%]+%""", r"""(?P<secret>[^\s"']+)""")),
    ("password", _after("schtasks|taskkill|tasklist|systeminfo", f'(?i:/r?p)"?{_GAP}', _POSITIONAL)),
    ("password", r"(?i)(?:/(?:ntlm|rc4|aes128|aes256):|\b(?:Invoke-(?:SMB|WMI)\w+) [^\n]{0,200}-Hash )(?P<secret>[0-9a-f]{32,64})\b"),
    ("password", _after("xfreerdp|winrs", "[/-]p:")),
    ("password", _after(r"impacket-\w+|(?:ps|wmi|smb|at|dcom)exec|secretsdump|GetUserSPNs", r"""["']?\w[\w./-]+:""", r"(?P<secret>[^\s\\]+)@\w")),
    ("password", rf"""(?i)\bnet1?(?:\.exe)?"?{_GAP}user(?:{_GAP}/\w+)*{_GAP}(?:"[^"\n]*"|[^\s"/]+)(?:{_GAP}/\w+)*{_GAP}{_POSITIONAL}"""),
    ("password", rf"""(?i)\bnet1?(?:\.exe)?"?{_GAP}use(?:{_GAP}(?:\w:|\*|/\S+))*{_GAP}(?:"\\[^"\n]*"|\\\S+|https?:\S+)(?:{_GAP}/(?:\w+:"[^"\n]*"|\S+))*{_GAP}{_POSITIONAL}"""),
    ("password", rf"(?i)ConvertTo-SecureString(?: +-(?:AsPlainText|Force|String))* +{_POSITIONAL}"),
    ("password", rf"(?i)(?P<secret>{_QUOTED}) *\| *ConvertTo-SecureString"),
    ("password", rf"(?i)NetworkCredential\((?:{_QUOTED}), ?(?P<secret>{_QUOTED})"),
    ("password", rf"(?i)\b(?:identified by|with password|SetPassword\() ?(?P<secret>{_QUOTED})"),
    ("password", rf"(?i)\bDefaultPassword\b{_ARGUMENTS}/d {_VALUE}"),
    ("password", r"""\becho (?:-\w )?["']?[\w.-]+:(?P<secret>[^\s"']+)["']? ?\| ?(?:sudo )?chpasswd"""),
    ("password", rf"\becho (?:-\w )?{_VALUE} ?\| ?(?:sudo -S|(?:sudo )?passwd|\w+ login)"),
    ("", rf"""(?i)(?:^|[\s"'=])(?:--?|/){_NAME}[:=]{_VALUE}"""),
    ("", rf"""(?i)(?:^|[\s"'=])--?{_NAME}"?{_GAP}(?P<secret>{_QUOTED}|[^\s"'&|>-][^\s"]*)"""),
    ("", rf"(?i){_NAME}(?:{_Q})*\]?(?:=|\s=\s|= |:=){_SETTING}"),
    ("", rf"(?i){_NAME}(?:{_Q})+\s*(?::|=>)\s*(?P<secret>{_QUOTED})"),
    ("", rf"(?i)(?P<prose>){_NAME} ?:[ \t]+{_SETTING}"),
    ("", rf"""(?i)name(?:{_Q})+:\s?(?:{_Q})+{_NAME}(?:{_Q})+,\s?(?:{_Q})+value(?:{_Q})+:\s?(?P<secret>{_QUOTED})"""),
    ("", rf"(?i)<(?:Data Name={_Q})?{_NAME}(?:{_Q})?>(?P<secret>[^<]+)</"),
]  # fmt: skip
"""A kind, and an expression whose group `secret` is masked. Without a kind, `name` decides."""

_NAMES = {
    "password": r"pass(word|wd|phrase|code)s?\d?$|(^|_|db|user|admin)(pass|pwd)$|password_?(value|data)$",
    "private key": r"private_?key(_?(data|pem))?$|key_material$|client_key_data$",
    "secret key": r"(secret|api|account|shared_?access|secret_?access|signing|encryption|master"
    r"|subscription|license|storage)_?key$|secret(_?(string|binary|value|text))?$",
    "token": r"token$|authorization$",
    "cookie": r"cookies?$",
}
HARMLESS_TOKENS = (
    "next|client|request|continuation|page|pagination|idempotency|creation|sync|change|lock|skip"
    "|elevated|elevation|public_?key|hashed|cancellation|forward|backward|sequence|resume"
)
_HARMLESS_NAMES = re.compile(
    rf"({HARMLESS_TOKENS})_?token$"
    r"|(^|_)(no_?passwd|old_?pwd|chpasswd|gpasswd)$|(^|_)(has|is|require|requires|use|force)_"
    r"|^masked_"
)
_NOT_A_VALUE = re.compile(
    r"(?i)\W*|x+|true|false|yes|no|null|none|nil|undefined|n/a|[01]|%%\d+|%\w+%|\{\{.*|\$[({].*"
    r"|\$(?:env:\w+|[a-z_.]+)\)*|<[\w ]+>|\W*(?:redacted|hidden|masked|removed|not set)\W*"
    r"|hidden_due_to_security_reasons|\(?(?:ConvertTo|Read|Get|New)-\w+|\[[\w.]+\].*|\(null\)"
)
_PLAIN_WORD = re.compile(r"[A-Za-z][a-z]*[.,:]?")
_PROSE = re.compile(
    r"(?i)(the|an?|password|auth\w*|invalid|incorrect|wrong|failed|failure|error|expired|required"
    r"|user|un\w+|success\w*|changed|not|bad|ok|for|is|was|enter|please|try|access|permission)\W?"
)
_LOCATION = re.compile(r"~?/[\w./ -]*|[A-Za-z]:\\.*|arn:.*|https?://[^@?]*|projects/.*|unknown")


@lru_cache(maxsize=4096)
def kind_of_name(name: str) -> str | None:
    """The kind of secret that a field, flag or variable of this name holds."""
    words = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|[\W_]+", "_", name[-100:]).lower().strip("_")
    if _HARMLESS_NAMES.search(words):
        return None
    return next((kind for kind, ending in _NAMES.items() if re.search(ending, words)), None)


def is_value(value: str) -> bool:
    """Whether this is a secret itself, and not a blank, a flag or a variable that holds one."""
    return not _NOT_A_VALUE.fullmatch(value)


def named_kind(name: str, value: str, prose: bool = False) -> str | None:
    """The kind of secret in `name=value`. After a bare colon, a sentence may follow instead."""
    kind = kind_of_name(name)
    if kind is None or not is_value(value):
        return None
    # Or an attacker could hide a script from the reader by quoting it as a password.
    if value.count(" ") > 7 and kind in ("password", "token"):
        return None
    if kind != "password" or name.lower() == "pwd":
        if _LOCATION.fullmatch(value) or (kind == "token" and len(value) < 6):
            return None
        if prose and _PLAIN_WORD.fullmatch(value):
            return None
    return None if prose and _PROSE.fullmatch(value) else kind
