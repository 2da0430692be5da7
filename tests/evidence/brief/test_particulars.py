"""The concrete values that an analyst names, and the joins that supply them."""

import pytest

from phasegate.reasoning.grounding import LONGEST_CLAIM
from phasegate.reasoning.rules_weights import weigh
from tests.support.briefs import (
    DAY,
    MINUTE,
    PROBES,
    Process,
    alerted,
    brief_of,
    call,
    connected,
    did,
    event,
    leads,
    link_of,
    ssh,
    started,
    told,
)

DESKTOP = Process("C:\\Windows\\explorer.exe", 10)
SHELL = Process("powershell.exe", 20)
TOOL = Process("C:\\Users\\ana\\tool.exe", 30, command="tool.exe wicked")
MEMBER = "S-1-5-21-1-2-3-100"
BY_SYSTEM = {"SubjectUserName": "WS1$", "SubjectUserSid": "S-1-5-18", "SubjectLogonId": "0x3e7"}
ADMINISTRATORS = {"TargetUserName": "Administrators", "TargetSid": "S-1-5-32-544"}


def test_a_nearby_lead_gives_its_time_and_account():
    other = started(TOOL, DESKTOP, -90, user="CORP\\bo", session="0x7b2")
    (lead,) = leads(brief_of(alerted(started(SHELL, DESKTOP)), other), "did wicked")
    assert "as bo at 11:58:30" in lead.text


def test_a_rule_that_matched_several_calls_tells_the_others_and_what_worked():
    stop = call("StopLogging", 5, errorCode="AccessDenied", requestParameters={"name": "main"})
    delete = call("DeleteTrail", 60, requestParameters={"name": "spare"})
    trail = [each | {"eventSource": "cloudtrail.amazonaws.com"} for each in (stop, delete)]
    text = told(brief_of(alerted(call("ListUsers")), *trail, rules=None))
    assert "on other occasions: DeleteTrail on spare; 1 of 2 attempts succeeded" in text


def test_a_later_change_is_told_with_its_arguments():
    change = call("ModifyThing", 30, requestParameters={"owner": "someone-else"})
    assert "owner=someone-else" in told(brief_of(alerted(call("ListUsers")), change))


def test_no_fact_is_too_long_to_be_a_claim():
    children = [Process(f"p{n}.exe", 40 + n, command=f"p{n}.exe " + "word " * 99) for n in range(9)]
    brief = brief_of(alerted(started(SHELL, DESKTOP)), *(started(c, SHELL, 1) for c in children))
    assert max(len(fact.text) for fact in brief.items) <= LONGEST_CLAIM


def test_the_call_that_ends_a_long_script_is_told():
    script = "function Invoke-Sweep { }\n" * 200 + "Invoke-Sweep -Range 192.0.2.0"
    block = event(4104, 2, ScriptBlockText=script, ExecutionProcessID=SHELL.pid)
    block |= {"Channel": "Microsoft-Windows-PowerShell/Operational"}
    assert "`Invoke-Sweep -Range 192.0.2.0`" in told(
        brief_of(alerted(started(SHELL, DESKTOP)), block)
    )


def test_a_kerberos_request_is_tied_to_the_program_that_sent_it():
    request = event(
        4768, 0, "DC1.example.com", TargetUserName="bo", IpAddress="192.0.2.10", IpPort=50000
    )
    sent = connected(TOOL, "192.0.2.1", port=88)
    assert link_of(brief_of(alerted(request), started(TOOL, DESKTOP, -5), sent)) == "chain"


def test_a_program_copied_to_a_share_is_tied_to_its_later_run():
    session = {"SubjectUserName": "bo", "SubjectLogonId": "0x9c1", "IpAddress": "192.0.2.77"}
    share = {"ShareName": "\\\\*\\C$", "AccessMask": "0x2", **session}
    opened = event(5145, 0, RelativeTargetName="notes.txt", **share)
    copied = event(5145, 1, RelativeTargetName="Users\\ana\\tool.exe", **share)
    assert link_of(brief_of(alerted(opened), copied, started(TOOL, DESKTOP, 300))) == "chain"


@pytest.mark.parametrize(("word", "link"), [("routine", "nearby"), ("plain", "loose")])
def test_known_routine_is_not_tied_to_the_rest_of_the_desktop(word, link):
    chore = Process("chore.exe", 50, command=f"chore.exe {word}")
    brief = brief_of(alerted(started(chore, DESKTOP)), started(TOOL, DESKTOP, 9), rules=PROBES)
    assert link_of(brief) == link


@pytest.mark.parametrize(("old_name_ends", "verdict"), [(-3, "benign"), (3, "inconclusive")])
def test_the_first_administrator_is_set_up_only_if_the_image_became_this_host(
    old_name_ends, verdict
):
    groups = [
        event(4731, at * MINUTE, "IMAGE-7", **BY_SYSTEM | ADMINISTRATORS)
        for at in (-4, old_name_ends)
    ]
    made = event(4720, -1, TargetUserName="first", TargetSid=MEMBER, **BY_SYSTEM)
    added = event(4732, MemberSid=MEMBER, **BY_SYSTEM | ADMINISTRATORS)
    brief = brief_of(*groups, made, alerted(added), rules=None)
    assert weigh(brief).verdict == verdict
    assert "created the account first" in told(brief)


@pytest.mark.parametrize(("last_key", "verdict"), [("a", "benign"), ("b", "inconclusive")])
def test_the_first_login_in_the_logs_is_cleared_only_by_being_the_accounts_only_key(
    last_key, verdict
):
    later = [ssh("Accepted", day * DAY, key="a") for day in (2, 5, 9, 15)]
    last = ssh("Accepted", 16 * DAY, key=last_key)
    assert weigh(brief_of(alerted(ssh("Accepted", key="a")), *later, last)).verdict == verdict


def test_a_lead_on_opening_a_process_names_the_library_that_did_it():
    trace = "C:\\Windows\\SYSTEM32\\ntdll.dll+9c|C:\\Windows\\SYSTEM32\\dbgcore.DLL+1a"
    target = {"TargetImage": "C:\\Windows\\system32\\lsass.exe", "GrantedAccess": "0x1fffff"}
    source = {"SourceImage": SHELL.path, "SourceProcessGuid": SHELL.guid}
    opened = did(10, SHELL, 4, CallTrace=trace, **source | target)
    brief = brief_of(alerted(started(SHELL, DESKTOP)), opened, rules=None)
    assert leads(brief, "through dbgcore.DLL")


@pytest.mark.parametrize(("word", "verdict"), [("routine", "inconclusive"), ("plain", "malicious")])
def test_a_users_high_rule_does_not_convict_a_known_routine_alone(word, verdict):
    noisy = "title: Noisy\nlogsource: {product: phasegate}\nlevel: high\n"
    noisy += "detection: {one: {event.command_line|contains: export}, condition: one}"
    chore = Process("chore.exe", 50, command=f"chore.exe {word}")
    child = started(Process("reg.exe", 51, command="reg export"), chore, 1)
    brief = brief_of(alerted(started(chore, DESKTOP)), child, rules=f"{PROBES}\n---\n{noisy}")
    assert weigh(brief).verdict == verdict


def test_the_start_of_a_shared_host_is_only_loosely_tied_to_the_desktop():
    host = started(Process("taskhostw.exe", 60), Process("svchost.exe", 5))
    assert link_of(brief_of(alerted(host), started(TOOL, DESKTOP, 9))) == "loose"


def test_a_password_hash_given_to_a_tool_is_masked():
    tool = TOOL._replace(command="tool.exe /user:bo /ntlm:" + "0123456789abcdef" * 2)
    assert "0123456789abcdef" not in told(brief_of(alerted(started(tool, DESKTOP))))
