# ruff: noqa: E501
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from phasegate import investigate
from phasegate.reasoning.grounding import comparable, unsupported
from tests.support.analyst import (
    ATTACKER,
    analyst,
    break_in,
    claim,
    conclusion,
    finding,
    review,
    shown_events,
)
from tests.support.endpoint import calls

EVIDENCE = comparable(
    '{"Image": "C:\\\\Program Files\\\\Tool\\\\run.exe", "ip": "192.0.2.15", "v6": "2001:db8::7",'
    ' "Domain": "CORP", "User": "alice", "mail": "a.b@example.com", "f": "/etc/cron.d/job",'
    f' "sha": "{"ab" * 32}", "account": "111122223333"}}'
)


@pytest.mark.parametrize(
    ("text", "loose"),
    [
        ("CORP\\alice ran `C:\\Program Files\\Tool\\run.exe` at 10:01:02, from 192.0.2.15.", []),
        ("It ran c:\\...\\RUN.exe and/or wrote /etc/cron.d/job (TCP/IP), as 2001:db8::7.", []),
        (f"A.B@example.com's file {'AB' * 32} is in account 111122223333.", []),
        ("It came from 192.0.2.1.", ["192.0.2.1"]),
        ("It came from 2001:db8::8.", ["2001:db8::8"]),
        ("CORP\\mallory ran it.", ["CORP\\mallory"]),
        ("The user 'mallory' and account svc_backup ran it.", ["mallory", "svc_backup"]),
        ("It wrote C:\\Temp\\x.dll and /tmp/.x/run.", ["C:\\Temp\\x.dll", "/tmp/.x/run"]),
        (f"Its hash is {'cd' * 16}.", ["cd" * 16]),
        ("It wrote to eve@example.com via https://evil.example/a.", ["eve@example.com", "evil.example"]),
    ],
)  # fmt: skip
def test_values_must_occur_in_the_evidence(text, loose):
    assert unsupported(text, EVIDENCE) == loose


@given(st.text(alphabet="ab1.:/\\@ '`-", max_size=60))
def test_a_text_always_supports_itself(text):
    assert unsupported(text, comparable(text)) == []


def answering(*claims):
    return lambda request: {"findings": [make(shown_events(request)) for make in claims]}


def sound(shown):
    return claim(f"Passwords were guessed from {ATTACKER}.", shown[:4])


@pytest.mark.parametrize(
    ("faulty", "reason"),
    [
        (lambda shown: claim("It happened.", ["madeup123456"]), "not shown"),
        (lambda shown: claim("It came from 198.51.100.9.", shown[:1]), "198.51.100.9 is not in"),
        (lambda shown: claim("Nothing else happened.", []), "no query"),
        (lambda shown: claim("Nothing else happened.", [], queries=["q0"]), "not run"),
    ],
)
def test_a_claim_that_fails_twice_is_dropped_visibly(incident, faulty, reason):
    with analyst({"access": [answering(sound, faulty)] * 2}) as endpoint:
        report = investigate(*incident, model="any")
    assert reason in endpoint.asked("access")[1].messages[-1]["content"]
    assert len(report.findings) == 1
    assert reason in report.dropped[0].reason
    assert report.dropped[0].claim not in endpoint.asked("critic")[0].text


def test_a_repaired_claim_stands(incident):
    faulty = answering(lambda shown: claim("It came from 198.51.100.9.", shown[:1]))
    with analyst({"access": [faulty, answering(sound)]}):
        report = investigate(*incident, model="any")
    assert (len(report.findings), report.dropped, report.verdict) == (1, [], "malicious")


def test_an_event_that_exists_but_was_not_shown_cannot_be_cited(tmp_path, record):
    quiet = "2024-05-06T03:00:00+00:00 db9 backupd[1]: rotated the tapes"
    incident = break_in(tmp_path / "logs", [quiet])
    with analyst({"access": [calls("search", text="tapes"), finding]}) as endpoint:
        investigate(*incident, model="any")
    hidden = shown_events(endpoint.asked("access")[1])[-1]
    with analyst({"access": answering(sound, lambda _: claim("Tapes were rotated.", [hidden]))}):
        report = investigate(*incident, model="any")
    assert hidden in report.dropped[0].reason


def test_an_absence_carries_its_query_and_the_coverage_and_proves_no_innocence(incident):
    def absent(request):
        query = re.search(r"Query (q\w+)", request.text)[1]
        return {"findings": [claim("No one used 198.51.100.9.", [], "innocent", queries=[query])]}

    script = {"access": [calls("search", text="198.51.100.9"), absent]}
    with analyst(script | {"report": conclusion("benign")}):
        report = investigate(*incident, model="any")
    (absence,) = report.findings
    assert report.queries[absence.queries[0]].total == 0
    assert "2024-05-06 09:00:00" in absence.coverage
    assert (absence.direction, report.verdict) == ("neutral", "inconclusive")


def test_values_that_the_report_or_critic_invents_are_dropped(incident):
    said = conclusion(
        summary=f"{ATTACKER} guessed a password. Data went to 198.51.100.9.",
        actions=["Block 198.51.100.9.", f"Block {ATTACKER}."],
    )
    gap = {"type": "evidential", "text": "No flow logs for 198.51.100.9."}
    with analyst({"report": [said, said], "critic": lambda r: review(r, gaps=[gap])}):
        report = investigate(*incident, model="any")
    assert report.summary == f"{ATTACKER} guessed a password."
    assert report.actions == [f"Block {ATTACKER}."]
    assert len(report.dropped) == 2
    assert "198.51.100.9" not in report.model_dump_json(exclude={"dropped"})


def test_a_summary_is_held_to_120_words(incident):
    with analyst({"report": conclusion(summary="The guess worked well. " * 50)}):
        assert len(investigate(*incident, model="any").summary.split()) == 120


def test_logs_that_do_not_cover_the_alert_allow_no_verdict(incident):
    with analyst():
        report = investigate(
            "mallory opened vault7 at 2019-01-01T00:00:00Z", incident[1], model="m"
        )
    assert report.verdict == "inconclusive"
    assert (report.severity, report.confidence) == ("medium", 0)
    assert "do not cover" in report.summary and "Collect the logs" in report.actions[0]


def test_secrets_reach_no_prompt_report_or_stored_case_but_their_exposure_does(tmp_path, home):
    leak = (
        "2024-05-06T10:03:00+00:00 web1 sudo:   deploy : TTY=pts/0 ; PWD=/home/deploy ; "
        "USER=root ; COMMAND=/usr/bin/mysql --user=root --password=Tr0ub4dor-and-3"
    )

    def cite(request):
        return {"findings": [claim("A password was exposed.", shown_events(request))]}

    with analyst({"access": [calls("search", text="mysql"), cite]}) as endpoint:
        report = investigate(*break_in(tmp_path / "logs", [leak]), model="any")
    assert "MASKED_PASSWORD" in endpoint.asked("access")[1].text
    assert "MASKED_PASSWORD" in report.model_dump_json()
    stored = b"".join(path.read_bytes() for path in home.glob("*.sqlite*"))
    for text in (*(r.text for r in endpoint.requests), report.model_dump_json(), str(stored)):
        assert "Tr0ub4dor" not in text


def test_an_attack_that_is_merely_nearby_cannot_make_the_alert_malicious(incident):
    def blame(request):
        (line,) = (
            line for line in request.text.splitlines() if "nearby only" in line and "failed" in line
        )
        return {"findings": [claim("Passwords were guessed.", re.findall(r"\[(\w{12})\]", line))]}

    alert = "ops logged in to web1 from 192.0.2.10 at 2024-05-06T09:40:00Z"
    with analyst({"*": blame}):
        report = investigate(alert, incident[1], model="any")
    assert report.verdict == "inconclusive"
    assert "by the alerted actor" in report.overruled
