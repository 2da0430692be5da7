"""What Windows' numbers mean."""

import re
from collections.abc import Mapping
from typing import Any

LOGON_TYPES = {
    0: "system", 2: "interactive", 3: "network", 4: "batch", 5: "service", 7: "unlock",
    8: "network, clear text", 9: "new credentials", 10: "remote desktop", 11: "cached interactive",
    12: "cached remote desktop", 13: "cached unlock",
}  # fmt: skip
STATUSES = {
    0xC0000022: "access denied", 0xC000005E: "no logon server", 0xC0000064: "no such user",
    0xC000006A: "wrong password", 0xC000006D: "bad user name or password",
    0xC000006E: "account restriction", 0xC000006F: "outside logon hours",
    0xC0000070: "workstation not allowed", 0xC0000071: "password expired",
    0xC0000072: "account disabled", 0xC0000133: "clocks differ",
    0xC000015B: "logon type not granted", 0xC0000193: "account expired",
    0xC0000224: "password must change", 0xC0000234: "account locked",
}  # fmt: skip
KERBEROS_STATUSES = {
    0x6: "no such user", 0x7: "no such service", 0xC: "refused by policy",
    0xE: "encryption type not supported", 0x12: "account disabled or locked",
    0x17: "password expired", 0x18: "wrong password", 0x20: "ticket expired", 0x25: "clocks differ",
}  # fmt: skip
CIPHERS = {0x1: "DES", 0x3: "DES", 0x11: "AES128", 0x12: "AES256", 0x17: "RC4", 0x18: "RC4 export"}
PROTOCOLS = {1: "ICMP", 6: "TCP", 17: "UDP", 58: "ICMPv6"}
PROCESS_RIGHTS = {
    0x1: "terminate", 0x2: "create thread", 0x8: "change memory map", 0x10: "read memory",
    0x20: "write memory", 0x40: "duplicate handles", 0x80: "create process", 0x400: "query",
    0x800: "suspend", 0x1000: "limited query",
}  # fmt: skip
ALL_PROCESS_RIGHTS = 0x1F0FFF
NAMED = {
    "%%1537": "delete", "%%1538": "read permissions", "%%1539": "change permissions",
    "%%1540": "take ownership", "%%1541": "synchronise", "%%1793": "not set", "%%1794": "never",
    "%%1832": "identification", "%%1833": "impersonation", "%%1840": "delegation",
    "%%1842": "yes", "%%1843": "no", "%%1904": "value created", "%%1905": "value modified",
    "%%1906": "value deleted", "%%1936": "full token", "%%1937": "elevated token",
    "%%1938": "limited token", "%%2048": "account enabled", "%%2080": "account disabled",
    "%%2082": "password not required", "%%2089": "password never expires",
    "%%2093": "trusted for delegation", "%%2096": "no Kerberos pre-authentication",
    "%%2304": "logon error", "%%2307": "account locked", "%%2309": "password expired",
    "%%2310": "account disabled", "%%2313": "unknown user or bad password",
    "%%4416": "read data", "%%4417": "write data", "%%4418": "append data",
    "%%4419": "read extended attributes", "%%4420": "write extended attributes",
    "%%4421": "execute", "%%4423": "read attributes", "%%4424": "write attributes",
    "%%4432": "query key value", "%%4433": "set key value", "%%4484": "read process memory",
    "%%4485": "write process memory", "%%7684": "read property", "%%7685": "write property",
    "%%7688": "control access", "%%8448": "success auditing removed",
    "%%8449": "success auditing added", "%%8450": "failure auditing removed",
    "%%8451": "failure auditing added", "%%14592": "inbound", "%%14593": "outbound",
    "%%14674": "value added", "%%14675": "value deleted",
    "1131f6aa-9c07-11d1-f79f-00c04fc2dcd2": "DS-Replication-Get-Changes",
    "1131f6ab-9c07-11d1-f79f-00c04fc2dcd2": "DS-Replication-Synchronize",
    "1131f6ac-9c07-11d1-f79f-00c04fc2dcd2": "DS-Replication-Manage-Topology",
    "1131f6ad-9c07-11d1-f79f-00c04fc2dcd2": "DS-Replication-Get-Changes-All",
    "89e95b76-444d-4c62-991a-0facbeda640c": "DS-Replication-Get-Changes-In-Filtered-Set",
    "9923a32a-3607-11d2-b9be-0000f87a36b2": "DS-Install-Replica",
    "00299570-246d-11d0-a768-00aa006e0529": "User-Force-Change-Password",
    "19195a5b-6da0-11d0-afd3-00c04fd930c9": "domain object",
    "bf967aba-0de6-11d0-a285-00aa003049e2": "user object",
    "5b47d60f-6090-40b2-9f37-2a4de88f3063": "msDS-KeyCredentialLink",
}  # fmt: skip
NUMBERED = {
    "LogonType": LOGON_TYPES,
    "Status": STATUSES,
    "SubStatus": STATUSES,
    "TicketEncryptionType": CIPHERS,
    "Protocol": PROTOCOLS,
}

_CODE = re.compile(r"%%\d{4,5}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_NUMBER = re.compile(r"0x[0-9a-f]{1,16}|0|[1-9][0-9]{0,18}")


def meanings(fields: Mapping[str, Any]) -> dict[str, str]:
    """The meaning of each coded field of a Windows record."""
    found = {name: _meaning(name, str(value).lower(), fields) for name, value in fields.items()}
    return {name: meaning for name, meaning in found.items() if meaning and name != "Message"}


def _meaning(name: str, value: str, fields: Mapping[str, Any]) -> str | None:
    if not _NUMBER.fullmatch(value):
        return ", ".join(dict.fromkeys(NAMED[c] for c in _CODE.findall(value) if c in NAMED))
    number = int(value, 0)
    if name == "GrantedAccess" or (name == "AccessMask" and fields.get("ObjectType") == "Process"):
        if number & ALL_PROCESS_RIGHTS == ALL_PROCESS_RIGHTS:
            return "all access"
        return ", ".join(right for bit, right in PROCESS_RIGHTS.items() if number & bit)
    if name == "Status" and "TicketOptions" in fields:
        return KERBEROS_STATUSES.get(number)
    return NUMBERED.get(name, {}).get(number)
