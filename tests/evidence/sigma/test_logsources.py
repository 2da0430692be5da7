# ruff: noqa: E501

import pytest

from phasegate.evidence.sigma import engine
from phasegate.evidence.sigma.describe import describe_event
from phasegate.evidence.sigma.rules import compile_rules
from phasegate.evidence.store import open_logs
from phasegate.settings import Settings
from tests.support.sigma import as_yaml, matches, rule, write_events

TIME = "2024-03-05T10:00:00Z"
TOOL = "C:\\Tools\\probe.exe"
SYSMON = "Microsoft-Windows-Sysmon/Operational"


def windows(channel, code, **fields):
    return {"Channel": channel, "EventID": code, "Computer": "pc1", "TimeCreated": TIME} | fields


def source(text):
    return {
        k: v for k, v in zip(("product", "category", "service"), text.split("/"), strict=True) if v
    }


# fmt: off
EVENTS = {
    "sysmon": windows(SYSMON, 1, Image=TOOL, CommandLine="probe go"),
    "sysmon network": windows(SYSMON, 3, Image=TOOL),
    "4688": windows("Security", 4688, NewProcessName=TOOL, CommandLine="probe go", MandatoryLabel="S-1-16-12288", SubjectDomainName="LAB", SubjectUserName="kim"),
    "4657": windows("Security", 4657, ObjectName="\\REGISTRY\\MACHINE\\Probe", ObjectValueName="On", NewValueType="%%1876", NewValue="1"),
    "script": windows("Microsoft-Windows-PowerShell/Operational", 4104, ScriptBlockText="probe"),
    "classic": windows("Windows PowerShell", 400, Message="HostApplication=probe"),
    "antivirus": windows("Microsoft-Windows-Windows Defender/Operational", 1116, **{"Threat Name": "Probe"}),
    "linux sysmon": windows("Linux-Sysmon/Operational", 1, Image="/bin/probe", CommandLine="probe go"),
    "auditd": 'type=SYSCALL msg=audit(1709632800.000:7): arch=c000003e syscall=59 success=yes uid=0 exe="/bin/probe"\ntype=EXECVE msg=audit(1709632800.000:7): argc=2 a0="probe" a1="go"',
    "sshd": "2024-03-05T10:00:00Z web1 sshd[7]: Invalid user probe from 192.0.2.1 port 9",
    "defender": {"Timestamp": TIME, "DeviceName": "pc1", "ActionType": "ProcessCreated", "FolderPath": TOOL, "ProcessCommandLine": "probe go", "SHA1": "ab12"},
    "defender registry": {"Timestamp": TIME, "DeviceName": "pc1", "ActionType": "RegistryValueSet", "RegistryKey": "HKEY_LOCAL_MACHINE\\Probe", "RegistryValueName": "On", "RegistryValueType": "Dword", "RegistryValueData": "1"},
    "cloudtrail": {"eventVersion": "1.08", "eventTime": TIME, "eventSource": "iam.amazonaws.com", "eventName": "Probe", "userIdentity": {"type": "Root"}},
    "m365": {"CreationTime": TIME, "Workload": "Exchange", "Operation": "Probe", "ResultStatus": "True"},
    "entra": {"time": TIME, "category": "AuditLogs", "operationName": "Probe", "properties": {"loggedByService": "Core Directory"}},
    "sign-in": {"createdDateTime": TIME, "userPrincipalName": "kim@example.com", "status": {"errorCode": 50053}},
    "azure": {"TimeGenerated": TIME, "OperationNameValue": "MICROSOFT.PROBE/WRITE"},
    "okta": {"uuid": "1", "published": TIME, "eventType": "probe", "actor": {"id": "1"}, "target": [{"displayName": "a"}, {"displayName": "b"}]},
    "github": {"@timestamp": 1709632800000, "_document_id": "1", "action": "repo.probe", "actor": "kim", "org": "example"},
    "gcp": {"timestamp": TIME, "protoPayload": {"methodName": "probe", "serviceName": "iam.googleapis.com"}},
    "workspace": {"id": {"time": TIME, "applicationName": "admin"}, "events": [{"name": "PROBE", "parameters": [{"name": "NEW_VALUE", "value": "on"}]}]},
    "kubernetes": {"apiVersion": "audit.k8s.io/v1", "kind": "Event", "auditID": "1", "verb": "create", "objectRef": {"apiGroup": "probe"}},
    "web": '192.0.2.1 - - [05/Mar/2024:10:00:00 +0000] "GET /probe?x=1 HTTP/1.1" 200 5 "-" "agent"',
    "zeek": {"ts": 1709632800, "_path": "dns", "id_orig_h": "192.0.2.1", "query": "probe.example", "qtype_name": "TXT"},
    "own": {"timestamp": TIME, "step": "probe"},
}
RULES = [
    ("windows/process_creation/", {"Image|endswith": "\\probe.exe"}, {"sysmon", "4688", "defender"}),
    ("windows/process_creation/", {"CommandLine": "probe go"}, {"sysmon", "4688", "defender"}),
    ("windows/process_creation/sysmon", {"CommandLine": "probe go"}, {"sysmon"}),
    ("windows/process_creation/", {"IntegrityLevel": "High", "User": "LAB\\kim"}, {"4688"}),
    ("windows/process_creation/", {"Hashes|contains": "SHA1=AB12"}, {"defender"}),
    ("linux/process_creation/", {"CommandLine": "probe go"}, {"linux sysmon", "auditd"}),
    ("linux/process_creation/", {"User": "root"}, {"auditd"}),
    ("/process_creation/", {"CommandLine": "probe go"}, {"sysmon", "4688", "defender", "linux sysmon", "auditd"}),
    ("windows/network_connection/", {"Image": TOOL}, {"sysmon network"}),
    ("windows/registry_set/", {"TargetObject": "HKLM\\Probe\\On", "Details": "DWORD (0x00000001)"}, {"defender registry", "4657"}),
    ("windows//security", {"Computer": "pc1"}, {"4688", "4657"}),
    ("windows/ps_script/", ["probe"], {"script"}),
    ("windows/ps_classic_start/", {"Data|contains": "=probe"}, {"classic"}),
    ("windows//windefend", {"ThreatName": "Probe"}, {"antivirus"}),
    ("/antivirus/", {"Signature": "Probe"}, {"antivirus"}),
    ("linux//auditd", {"type": "EXECVE", "a1": "go"}, {"auditd"}),
    ("linux//sshd", ["probe"], {"sshd"}),
    ("linux//auth", ["sshd[7]: Invalid"], {"sshd"}),
    ("aws//cloudtrail", {"userIdentity.type": "Root"}, {"cloudtrail"}),
    ("aws//cloudtrail", {"event.source": "cloudtrail", "eventSource": "IAM.amazonaws.com"}, {"cloudtrail"}),
    ("windows//security", [{"EventID": 4657}, {"CommandLine": "probe go"}], {"4657", "4688"}),
    ("windows//", [{"EventID": 4657}, {"EventID": 3}], {"4657", "sysmon network"}),
    ("m365//exchange", {"eventSource": "Exchange", "eventName": "Probe", "status": "success"}, {"m365"}),
    ("azure//auditlogs", {"properties.message": "Probe", "LoggedByService": "Core Directory"}, {"entra"}),
    ("azure//signinlogs", {"ResultType": 50053}, {"sign-in"}),
    ("azure//activitylogs", {"operationName|endswith": "/write"}, {"azure"}),
    ("okta//okta", {"target.displayName": "b"}, {"okta"}),
    ("github//audit", {"action": "repo.probe"}, {"github"}),
    ("gcp//gcp.audit", {"gcp.audit.method_name": "probe", "data.protoPayload.serviceName": "iam*"}, {"gcp"}),
    ("gcp//google_workspace.admin", {"eventService": "admin.googleapis.com", "eventName": "PROBE", "new_value": "on"}, {"workspace"}),
    ("kubernetes/application/audit", {"apiGroup": "probe"}, {"kubernetes"}),
    ("/webserver/", {"cs-uri-query|contains": "/probe", "sc-status": 200}, {"web"}),
    ("/webserver/", ["GET /probe"], {"web"}),
    ("zeek//dns", {"id.orig_h|cidr": "192.0.2.0/24"}, {"zeek"}),
    ("/dns/", {"query": "probe.example", "record_type": "TXT"}, {"zeek"}),
    ("shop//", ["probe"], {"own"}),
    ("phasegate//", {"event.kind": "process_start", "event.process|startswith": "/"}, {"linux sysmon", "auditd"}),
]
# fmt: on


@pytest.fixture
def store():
    paths = {name: write_events([event]).absolute() for name, event in EVENTS.items()}
    with open_logs(list(paths.values()), Settings()) as store:
        names = {str(path): name for name, path in paths.items()}
        store.names = {row["id"]: names[row["file"]] for row in store.rows("FROM events")}
        yield store


def run(store, documents):
    rules = compile_rules(as_yaml(*documents), Settings())
    return {m.rule.title: {store.names[event] for event in m.events} for m in rules.scan(store)}


@pytest.mark.parametrize("memory", [engine.PARSER_BYTES, 1])
def test_each_log_source_sees_its_own_events_under_sigmas_names(store, memory, monkeypatch):
    monkeypatch.setattr(engine, "PARSER_BYTES", memory)
    documents = [rule(picks, source(where), title=f"{where} {picks}") for where, picks, _ in RULES]
    assert run(store, documents) == {f"{where} {picks}": names for where, picks, names in RULES}


def test_a_rule_drafted_from_an_events_description_matches_that_event(store):
    described = {name: describe_event(store, event) for event, name in store.names.items()}
    assert described["4688"].logsource == source("windows/process_creation/")
    assert described["4688"].fields["Image"] == [TOOL]
    assert described["cloudtrail"].logsource == source("aws//cloudtrail")
    drafts = [
        rule(
            {k: v[0].replace("\\", "\\\\") for k, v in each.fields.items()},
            each.logsource,
            title=name,
        )
        for name, each in described.items()
    ]
    assert run(store, drafts) == {name: {name} for name in EVENTS}


def test_an_unknown_format_that_uses_sigmas_names_is_matched():
    documents = [
        rule({"Image": TOOL}, source(f"windows/{category}/"), title=category)
        for category in ("process_creation", "image_load")
    ]
    assert matches(documents, [{"Image": TOOL, "CommandLine": "probe"}]) == {
        "process_creation": [0]
    }


def test_bare_records_are_taken_for_what_their_fields_suggest():
    process = rule({"Image": TOOL}, source("windows/process_creation/"))
    assert matches([process], [{"Image": TOOL}, {"Image": TOOL, "ImageLoaded": TOOL}]) == {
        "Rule": [0]
    }
    assert matches([process], [{"Image": TOOL, "EventID": code} for code in (3, 1)]) == {
        "Rule": [1]
    }


def test_a_logs_own_event_fields_win_except_under_our_product():
    events = [{"event": {"kind": "mine"}}]
    assert matches([rule({"event.kind": "mine"})], events) == {"Rule": [0]}
    assert matches([rule({"event.kind": "mine"}, source("phasegate//"))], events) == {}


def test_a_serial_number_called_event_id_is_not_a_windows_code():
    cleared = rule({"EventID": 1102}, source("windows//security"), title="Cleared")
    own = rule({"event.code": 1102}, title="Own")
    assert matches([cleared, own], [{"EventID": n} for n in (1101, 1102)]) == {"Own": [1]}
