from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from phasegate.cases.alert import Entity
from phasegate.evidence.brief.build import trace
from phasegate.evidence.brief.share import share
from tests.support.briefs import Process, alerted, brief_of, call, case, event, started, told

AWKWARD = st.text("ab '\"\\%_*?()[]{}|$^.\n\t\x00é#&~-", min_size=1, max_size=12)


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(AWKWARD, st.booleans())
def test_whatever_an_intruder_names_things_the_brief_is_built_with_one_line_a_fact(name, cloud):
    shell = Process("cmd.exe", 20, command=f"sc create {name}")
    logs = [
        alerted(event(4697, ServiceName=name, ServiceFileName=name, SubjectUserName=name)),
        started(shell, Process(f"{name}.exe", 21), -1),
    ]
    if cloud:
        logs = [alerted(call("CreateUser", user=name, requestParameters={"userName": name}))]
    with case(*logs, grounded=False) as (store, alert, matches, brief):
        trace(store, alert, matches, brief, Entity(type="user", value=name))
    lines = share(brief, ["cloud", "endpoint"], 5000).text.splitlines()
    assert len(lines) == len(brief.items) + len(brief.leads) > 0


def test_records_without_times_are_still_linked():
    shell, child = Process("cmd.exe", 20), Process("a.exe", 21, command="a.exe wicked")
    logs = [alerted(started(shell, Process("b.exe", 9))), started(child, shell)]
    brief = brief_of(*({**record, "TimeCreated": None} for record in logs))
    assert "At an unknown time" in told(brief)
    assert [lead.link for lead in brief.leads] == ["chain"]


def test_a_process_that_claims_to_be_its_own_grandparent_ends_the_chain():
    one, other = Process("a.exe", 20), Process("b.exe", 21, command="b.exe wicked")
    brief = brief_of(alerted(started(one, other)), started(other, one))
    assert [lead.link for lead in brief.leads] == ["chain"]
