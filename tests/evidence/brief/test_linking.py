import pytest

from tests.support.briefs import (
    DAY,
    HOUR,
    SYSTEM,
    Process,
    alerted,
    audited,
    brief_of,
    call,
    connected,
    did,
    event,
    leads,
    link_of,
    started,
    told,
)

EXPLORER = Process("C:\\Windows\\explorer.exe", 10)
SERVICES = Process("services.exe", 11)
SHELL = Process("cmd.exe", 20)
CHILD = Process("where.exe", 30)
WICKED = Process("tool.exe", 40, command="tool.exe wicked")


@pytest.mark.parametrize("start", [started, audited])
@pytest.mark.parametrize("parent", [SHELL, CHILD], ids=["sibling", "descendant"])
def test_the_alerted_process_tree_is_tied_with_or_without_guids(start, parent):
    logs = start(SHELL, EXPLORER, -9), alerted(start(CHILD, SHELL)), start(WICKED, parent, 9)
    assert link_of(brief_of(*logs)) == "chain"


def test_a_chain_stops_at_a_shared_system_host():
    system = {"user": SYSTEM, "session": "0x3e7"}
    logs = alerted(started(CHILD, SERVICES, **system)), started(WICKED, SERVICES, 1, **system)
    assert link_of(brief_of(*logs)) == "nearby"


def test_a_copy_named_like_a_system_host_does_not_stop_the_chain():
    impostor = Process("C:\\Users\\ana\\svchost.exe", 12)
    assert (
        link_of(brief_of(alerted(audited(CHILD, impostor)), audited(WICKED, impostor))) == "chain"
    )


def test_a_reused_pid_is_another_process():
    logs = [
        audited(SHELL, EXPLORER, -60),
        alerted(audited(CHILD, SHELL)),
        audited(SHELL, SERVICES, HOUR),
        audited(WICKED, SHELL, HOUR + 9),
    ]
    assert link_of(brief_of(*logs)) == "nearby"


def test_the_same_pid_on_another_host_is_another_process():
    shell, wicked = (each._replace(host="WS2") for each in (SHELL, WICKED))
    assert link_of(brief_of(alerted(audited(CHILD, SHELL)), audited(wicked, shell))) == "nearby"


def test_one_start_in_two_channels_is_one_lead():
    brief = brief_of(alerted(started(WICKED, SHELL)), audited(WICKED, SHELL, 1))
    assert link_of(brief) == "alerted"
    assert "times" not in told(brief)


def test_a_desktop_session_ties_only_loosely():
    logs = alerted(started(CHILD, EXPLORER)), started(WICKED, EXPLORER, 60)
    assert link_of(brief_of(*logs)) == "loose"


def test_a_flood_of_events_does_not_hide_a_hostile_descendant():
    flood = [started(CHILD._replace(pid=100 + n), SHELL, n / 1000) for n in range(1600)]
    brief = brief_of(alerted(started(SHELL, EXPLORER)), *flood, started(WICKED, SHELL, HOUR))
    assert link_of(brief) == "chain"
    assert brief.omitted


def remote_logon(port):
    account = {"TargetUserName": "ana", "TargetLogonId": "0x77f", "LogonType": 3}
    return event(4624, -1, "SRV1", IpAddress="192.0.2.10", IpPort=port, **account)


@pytest.mark.parametrize(("port", "link"), [(50000, "chain"), (50001, "nearby")])
def test_a_logon_leads_back_to_the_process_on_the_source_host(port, link):
    shell, provider = SHELL._replace(host="SRV1"), Process("WmiPrvSE.exe", 13, "SRV1")
    brief = brief_of(
        started(WICKED, EXPLORER, -60),
        connected(WICKED, "192.0.2.20", -1, 49670),
        remote_logon(port),
        alerted(started(shell, provider, session="0x77f")),
    )
    assert link_of(brief) == link
    assert leads(brief, "ana logged on to SRV1 from 192.0.2.10")


def test_a_connection_leads_on_to_the_session_that_it_opened():
    wicked, provider = WICKED._replace(host="SRV1"), Process("WmiPrvSE.exe", 13, "SRV1")
    logs = [
        alerted(started(SHELL, EXPLORER, -2)),
        connected(SHELL, "192.0.2.20", -1, 49670),
        remote_logon(50000),
        started(wicked, provider, session="0x77f"),
    ]
    assert link_of(brief_of(*logs)) == "chain"


@pytest.mark.parametrize(("command", "link"), [("tool.exe wicked", "chain"), ("b.exe", "nearby")])
def test_a_service_is_tied_to_what_it_launched(command, link):
    install = event(4697, ServiceName="Helper", ServiceFileName=command, SubjectLogonId="0x3e7")
    ran = started(WICKED, SERVICES, 1, SYSTEM, "0x3e7")
    assert link_of(brief_of(alerted(install), ran)) == link


def test_a_program_is_tied_to_whatever_wrote_it():
    dropped = Process("C:\\ProgramData\\helper.exe", 50)
    writer = WICKED._replace(image="powershell.exe")
    brief = brief_of(
        started(writer, EXPLORER, -DAY),
        did(11, writer, -DAY + 1, TargetFilename=dropped.path),
        alerted(started(dropped, SERVICES, 0, SYSTEM, "0x3e7")),
    )
    assert link_of(brief) == "chain"
    assert leads(brief, "powershell.exe wrote C:\\ProgramData\\helper.exe")


def test_a_process_that_was_injected_into_is_tied_to_the_injector():
    source = {"SourceImage": WICKED.path, "SourceProcessId": 40, "SourceProcessGuid": WICKED.guid}
    logs = [
        started(WICKED, EXPLORER, -9, session="0x999"),
        event(8, -5, TargetImage=SHELL.path, TargetProcessId=SHELL.pid, **source),
        alerted(started(CHILD, SHELL)),
    ]
    assert link_of(brief_of(*logs)) == "chain"


@pytest.mark.parametrize(
    ("other", "link"),
    [
        ({}, "chain"),
        ({"ip": "203.0.113.9"}, "loose"),
        ({"ip": "203.0.113.9", "key": "AKIAEXAMPLE00000ANA2"}, "nearby"),
        ({"user": "ben", "key": "AKIAEXAMPLE00000BEN1"}, "nearby"),
    ],
)
def test_a_call_is_tied_by_account_and_address_or_by_key(other, link):
    assert link_of(brief_of(alerted(call("ListUsers")), call("wicked", 60, **other))) == link


def test_a_role_session_is_tied_to_whoever_assumed_the_role():
    key = "ASIAEXAMPLE00000ROLE"
    role = {"type": "AssumedRole", "arn": "arn:aws:sts::111122223333:assumed-role/audit/s1"}
    brief = brief_of(
        call("wicked", -90),
        call("AssumeRole", -60, responseElements={"credentials": {"accessKeyId": key}}),
        alerted(call("ListUsers", key=key, userIdentity=role)),
    )
    assert link_of(brief) == "chain"
    assert "issued at 11:59:00 (60 seconds before the alert) to ana" in told(brief)
