"""Small logs with one alerted record, and their briefs."""

import json
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from phasegate.cases.alert import Alert
from phasegate.evidence.brief.build import build_brief
from phasegate.evidence.render.events import load_events
from phasegate.evidence.sigma.rules import compile_rules, load_rules
from phasegate.evidence.store import open_logs
from phasegate.reasoning.grounding import text_of, unsupported
from phasegate.settings import load_settings
from tests.support.events import SYSTEM32, api, windows

NOON = datetime(2030, 5, 20, 12, tzinfo=UTC)
MINUTE, HOUR, DAY = 60, 3600, 86400
MARK = "the-alerted-record"
SYSTEM = "NT AUTHORITY\\SYSTEM"

# One rule of each strength, set off by a word, so that linkage is tested apart from the pack.
PROBES = "\n---\n".join(
    f"""
title: {word}
logsource: {{product: phasegate}}
detection:
  one: {{event.command_line|contains: {word}}}
  other: {{event.action: {word}}}
  condition: one or other
phasegate:
  {{direction: {direction}, strength: {strength}, domain: endpoint, says: did {word}{more}}}
"""
    for word, direction, strength, more in (
        ("wicked", "suspicious", "strong", ""),
        ("dubious", "suspicious", "moderate", ""),
        ("routine", "innocent", "strong", ", cause: faulty_rule"),
    )
)


class Process(NamedTuple):
    image: str
    pid: int
    host: str = "WS1.example.com"
    command: str = ""

    @property
    def path(self):
        return self.image if "\\" in self.image else SYSTEM32 + self.image

    @property
    def guid(self):
        return f"{{{self.pid:08x}-0000-0000-0000-{len(self.image + self.host):012x}}}"


def stamp(seconds):
    return (NOON + timedelta(seconds=seconds)).strftime("%Y-%m-%dT%H:%M:%S.%fZ")


def event(code, at=0, host="WS1.example.com", **fields):
    return windows(code, host=host, **fields) | {"TimeCreated": stamp(at)}


def did(code, process, at=0, **fields):
    own = {"Image": process.path, "ProcessId": process.pid, "ProcessGuid": process.guid}
    return event(code, at, process.host, **own | fields)


def started(process, parent, at=0, user="CORP\\ana", session="0x5a1"):
    return did(
        1,
        process,
        at,
        CommandLine=process.command or process.image,
        User=user,
        LogonId=session,
        ParentImage=parent.path,
        ParentProcessId=parent.pid,
        ParentProcessGuid=parent.guid,
        ParentCommandLine=parent.command or parent.image,
    )


def audited(process, parent, at=0):
    """A start as the Security log has it, with no GUIDs."""
    return event(
        4688,
        at,
        process.host,
        NewProcessName=process.path,
        NewProcessId=hex(process.pid),
        CommandLine=process.command or process.image,
        ParentProcessName=parent.path,
        ProcessId=hex(parent.pid),
        SubjectUserName="WS1$",
        SubjectLogonId="0x3e7",
    )


def connected(process, address, at=0, port=443, source="192.0.2.10", source_port=50000):
    ends = {"SourceIp": source, "SourcePort": source_port}
    return did(3, process, at, DestinationIp=address, DestinationPort=port, **ends)


def call(name, at=0, user="ana", ip="192.0.2.4", key="AKIAEXAMPLE00000ANA1", **fields):
    record = api(name, user=user, ip=ip, recipientAccountId="111122223333", **fields)
    record["userIdentity"] = {"accessKeyId": key} | record["userIdentity"]
    return record | {"eventTime": stamp(at)}


def ssh(result, at=0, user="ana", ip="192.0.2.4", key=""):
    how = "publickey" if key else "password"
    ending = f": ED25519 SHA256:{key * 43}" if key else ""
    message = f"{result} {how} for {user} from {ip} port {40000 + abs(int(at)) % 9999} ssh2{ending}"
    return {"SyslogMessage": message, "ProcessName": "sshd", "HostName": "web1"} | {
        "TimeGenerated": stamp(at)
    }


def alerted(record):
    return record | {"Note": MARK}


@contextmanager
def case(*records, rules=PROBES, alert=None, grounded=True):
    """The store, alert, matches and brief. With `rules=None` the built-in pack is used."""
    Path("log.json").write_text("".join(json.dumps(record) + "\n" for record in records))
    settings = load_settings()
    alert = alert or Alert(title="Alert", record_ids=[MARK])
    with open_logs(["log.json"], settings) as store:
        matches = (compile_rules(rules, settings) if rules else load_rules([], settings)).scan(
            store
        )
        brief = build_brief(store, alert, matches)
        for fact in (*brief.leads, *brief.items) if grounded else ():
            assert not unsupported(fact.text, text_of(load_events(store, fact.events))), fact.text
        yield store, alert, matches, brief


def brief_of(*records, **options):
    with case(*records, **options) as (*_, brief):
        return brief


def leads(brief, words):
    return [lead for lead in brief.leads if words in lead.text]


def link_of(brief, word="wicked"):
    """How the lead of one probe rule is tied: alerted, chain, loose or nearby."""
    (lead,) = leads(brief, f"did {word}")
    return "loose" if lead.link == "chain" and not lead.direct else lead.link


def told(brief):
    return " ".join(fact.text for fact in (*brief.leads, *brief.items))
