"""Recovers a Windows event's data from its English message, for exports that keep only that.

Get-WinEvent, Event Viewer's CSV and Splunk's classic format all drop the data's names.
"""

import re
from contextlib import suppress

from dateutil import parser

from phasegate.evidence.logs.values import Fields

LABEL = r"[A-Z][\w ()/-]{1,40}+:(?!\S)"
ITEM = re.compile(rf"^([\t ]{{0,8}})({LABEL})(.*+(?:\n(?![\t ]{{0,8}}(?:{LABEL}|$)).*+)*+)", re.M)
SCRIPT = re.compile(
    r"Creating Scriptblock text \((?P<MessageNumber>\d+) of (?P<MessageTotal>\d+)\):\n"
    r"(?P<ScriptBlockText>(?s:.*))\n\nScriptBlock ID: (?P<ScriptBlockId>\S*)\nPath: ?(?P<Path>.*)"
)
SPLUNK_HEADER = re.compile(
    r"(\d\d/\d\d/\d{4} \d\d:\d\d:\d\d(?:\.\d{1,9})? [AP]M)\s{1,9}(?=LogName=)"
)
SPLUNK_FIELD = re.compile(r"^(\w+)=(.*\S)", re.M)

ACCOUNT = {
    "Security ID": "UserSid",
    "Account Name": "UserName",
    "Account Domain": "DomainName",
    "Supplied Realm Name": "DomainName",
    "Logon ID": "LogonId",
}
"""Labels whose names begin with Subject or Target, according to their section."""

NAMES = {
    "Application Name": "Application",
    "Authentication Package": "AuthenticationPackageName",
    "Caller Process ID": "ProcessId",
    "Caller Process Name": "ProcessName",
    "Client Address": "IpAddress",
    "Client Port": "IpPort",
    "Creator Process ID": "ProcessId",
    "Creator Process Name": "ParentProcessName",
    "Destination Address": "DestAddress",
    "Destination Port": "DestPort",
    "DN": "ObjectDN",
    "Domain Name": "SubjectDomainName",
    "Error Code": "Status",
    "Exit Status": "Status",
    "Failure Code": "Status",
    "Group Domain": "TargetDomainName",
    "Group Name": "TargetUserName",
    "Group/Security ID": "TargetSid",
    "LDAP Display Name": "AttributeLDAPDisplayName",
    "Logon Account": "TargetUserName",
    "Logon Process": "LogonProcessName",
    "Member/Account Name": "MemberName",
    "Member/Security ID": "MemberSid",
    "Network Address": "IpAddress",
    "New Account/Security ID": "TargetSid",
    "Port": "IpPort",
    "Pre-Authentication Type": "PreAuthType",
    "Privileges": "PrivilegeList",
    "Process Command Line": "CommandLine",
    "Result Code": "Status",
    "Share Path": "ShareLocalPath",
    "Source Address": "IpAddress",
    "Source Network Address": "IpAddress",
    "Source Port": "IpPort",
    "Source Workstation": "Workstation",
    "Task New Content": "TaskContentNew",
    "Value": "AttributeValue",
}
"""By label, or by section and label. Any other label is its name, written as one word."""

EXCEPTIONS = {
    ("4634", "4647"): {
        "Account Name": "TargetUserName",
        "Account Domain": "TargetDomainName",
        "Logon ID": "TargetLogonId",
    },
    ("4778", "4779"): {
        "Account Name": "AccountName",
        "Account Domain": "AccountDomain",
        "Logon ID": "LogonID",
        "Client Address": "ClientAddress",
    },
    ("4798", "4799"): {"Process ID": "CallerProcessId", "Process Name": "CallerProcessName"},
    ("5152", "5154", "5156", "5157", "5158"): {
        "Source Address": "SourceAddress",
        "Source Port": "SourcePort",
    },
    ("7045",): {"Service File Name": "ImagePath", "Service Start Type": "StartType"},
}
NAMES_BY_EVENT = {code: NAMES | names for codes, names in EXCEPTIONS.items() for code in codes}


def message_data(code: object, message: object) -> Fields:
    """The first use of a label counts, since a later one may be part of a command line."""
    text = str(message or "").replace("\r\n", "\n")
    if script := SCRIPT.match(text):
        return script.groupdict()
    names = NAMES_BY_EVENT.get(str(code), NAMES)
    data: Fields = {}
    section = ""
    for indent, marked, rest in ITEM.findall(text):
        label, value = marked.rstrip(" :"), rest.strip()
        if not indent:
            section = label if not value else ""
        if value:
            name = names.get(f"{section}/{label}") or names.get(label) or _name(section, label)
            data.setdefault(name, value)
    return data


def _name(section: str, label: str) -> str:
    if label in ACCOUNT:
        role = "Subject" if section in ("Subject", "Creator Subject", "") else "Target"
        return role + ACCOUNT[label]
    return label.title().replace(" ", "") if " " in label else label


def from_splunk(text: str) -> Fields | None:
    """Splunk's classic format: a local time, `name=value` lines, and the message last."""
    if not (header := SPLUNK_HEADER.match(text)):
        return None
    system, _, message = text.partition("\nMessage=")
    fields: Fields = dict(SPLUNK_FIELD.findall(system)) | {"Message": message}
    with suppress(ValueError):
        fields["timestamp"] = str(parser.parse(header[1]))
    return fields
