import json
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from phasegate.errors import PhasegateError
from phasegate.evidence.alerts.parse import MAX_SIZE, parse_alerts
from tests.support.secrets import SECRET

TIME = "2030-05-06T14:00:07Z"
LATER = "2030-05-06T15:30:00Z"
WHEN = datetime(2030, 5, 6, 14, 0, 7, tzinfo=UTC)
IP = "192.0.2.4"
GENERIC = {"title": "T", "time": TIME, "entities": [{"type": "ip", "value": IP}]}
REMOTE = {"awsApiCallAction": {"remoteIpDetails": {"ipAddressV4": IP}}}
SHAPES = {
    "generic": GENERIC,
    "guardduty": {
        "time": LATER,
        "detail": {
            "title": "T",
            "service": {"detectorId": "d", "eventLastSeen": TIME, "action": REMOTE},
        },
    },
    "asff": {
        "ProductArn": "a",
        "Title": "T",
        "CreatedAt": LATER,
        "LastObservedAt": TIME,
        "ProductFields": {"aws/guardduty/service/action/remoteIpDetails/ipAddressV4": IP},
    },
    "ocsf": {
        "class_uid": 2004,
        "finding_info": {"title": "T"},
        "time": int(WHEN.timestamp() * 1000),
        "evidences": [{"src_endpoint": {"ip": IP}}],
    },
    "elastic": {
        "@timestamp": LATER,
        "kibana.alert.original_time": TIME,
        "kibana": {"alert": {"rule.name": "T"}},
        "source": {"ip": IP},
    },
    "sentinel": {
        "SystemAlertId": "s",
        "AlertName": "T",
        "StartTime": "2030-05-06 14:00:07+00:00",
        "Entities": json.dumps([{"Type": "ip", "Address": IP}]),
    },
    "sentinel incident": {
        "properties": {
            "incidentNumber": 1,
            "title": "T",
            "firstActivityTimeUtc": TIME,
            "relatedEntities": [{"kind": "Ip", "properties": {"address": IP}}],
        }
    },
    "splunk": {"search_name": "T", "result": {"_time": str(WHEN.timestamp()), "src_ip": IP}},
    "wazuh": {
        "timestamp": "2030-05-06T16:00:07+0200",
        "rule": {"level": 5, "description": "T"},
        "data": {"srcip": f"{IP}:22"},
    },
    "falco": {
        "rule": "T",
        "output": "o",
        "priority": "Notice",
        "time": TIME,
        "output_fields": {"fd.rip": IP},
    },
    "suricata": {"timestamp": TIME, "alert": {"signature": "T"}, "src_ip": IP},
    "unknown": {"ruleName": "T", "context": {"occurred_at": TIME, "client_ip": IP}},
}


def entities(alert):
    return {(entity.type, entity.value) for entity in alert.entities}


@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_gives_its_title_entities_and_the_time_of_the_activity(shape):
    [alert] = parse_alerts(SHAPES[shape])
    assert (alert.shape, alert.title, alert.time, entities(alert)) == (
        shape,
        "T",
        WHEN,
        {("ip", IP)},
    )
    assert parse_alerts(alert.raw) == [alert]


def test_vendors_own_alerts_are_recognised(corpus):
    for path in (corpus / "alerts").glob("*/*.json"):
        for alert in parse_alerts(path.read_bytes()):
            assert alert.shape.startswith(path.parent.name) and alert.time and alert.title


TWO = [GENERIC, GENERIC | {"title": "U"}]


@pytest.mark.parametrize(
    "content",
    [
        TWO,
        {"Findings": TWO},
        {"detail": {"findings": TWO}},
        {"title": "Two alerts", "alerts": TWO},
        {"hits": {"hits": [{"_source": alert} for alert in TWO]}},
        {"Records": [{"Sns": {"Message": json.dumps(alert)}} for alert in TWO]},
        "\r\n\r\n".join(map(json.dumps, TWO)),
        "".join(json.dumps(alert, indent=2) for alert in TWO),
        f"```json\n{json.dumps(TWO)}\n```",
        [GENERIC, {"event_type": "dns", "flow_id": 1}, TWO[1]],
        f"Open alerts,\r\rtitle,time\rT,{TIME}\r \rU,{TIME}",
        f"title;time\nT;{TIME}\nU;{TIME}\n",
    ],
)
def test_several_alerts_give_several(content):
    assert [(alert.title, alert.time) for alert in parse_alerts(content)] == [
        ("T", WHEN),
        ("U", WHEN),
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_an_alert_saved_on_windows_reads_the_same(encoding):
    text = json.dumps(GENERIC | {"title": "Zoë"}, ensure_ascii=False, indent=2)
    assert parse_alerts(text.replace("\n", "\r\n").encode(encoding)) == parse_alerts(text)


@pytest.mark.parametrize(
    "written",
    [
        TIME,
        "2030-05-06 16:00:07 +02:00",
        "2030/05/06 14:00:07",
        "6 May 2030 at 10:00:07 EDT",
        "2:00:07 pm on May 6th, 2030",
        "06/May/2030:14:00:07 +0000",
    ],
)
def test_a_sentence_s_time_is_read(written):
    assert parse_alerts(f"[HIGH] Odd login from {IP}:22, {written}.")[0].time == WHEN


@pytest.mark.parametrize(
    ("sentence", "named"),
    [
        (f"ana logged in to web-01 from {IP}.", {("user", "ana"), ("host", "web-01"), ("ip", IP)}),
        (
            r"C:\Program Files\A b\c.exe was started by winword.exe on WS1 as CORP\ana",
            {
                ("process", r"C:\Program Files\A b\c.exe"),
                ("parent", "winword.exe"),
                ("host", "WS1"),
                ("user", r"CORP\ana"),
            },
        ),
        (
            "AKIAIOSFODNN7EXAMPLE called ListBuckets from 2001:db8::7 in account 111122223333",
            {
                ("key", "AKIAIOSFODNN7EXAMPLE"),
                ("action", "ListBuckets"),
                ("ip", "2001:db8::7"),
                ("account", "111122223333"),
            },
        ),
        (
            "bo@example.com read /etc/shadow at 12:30:45",
            {("user", "bo@example.com"), ("file", "/etc/shadow")},
        ),
        ("A user was locked out on Monday, version 1.2.3.4.5", set()),
    ],
)
def test_a_sentence_s_entities_are_read(sentence, named):
    assert entities(parse_alerts(sentence)[0]) == named


def test_an_alert_s_secrets_are_masked():
    for content in (f"mysql -p{SECRET} ran on db1", {"title": "T", "command": f"mysql -p{SECRET}"}):
        assert SECRET not in parse_alerts(content)[0].model_dump_json()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (" \n", "empty"),
        ("{}", "empty"),
        ({"findings": []}, "empty"),
        ('{"title": "T",\n "time": ', "not valid JSON at line 2"),
        ('Export of today\n{"title": "T"}', "text before its JSON"),
        ("[1, 2]", "object or a sentence"),
        (b"caf\xe9 login", "save it as UTF-8"),
        (GENERIC | {"time": "45730.58"}, "not a full date"),
        ("Login on 03/04/2030", "day first or month first"),
        (GENERIC | {"time": "03/04/2030 10:00"}, "day first or month first"),
        ("Login at 2030-02-30 10:00", "does not exist"),
        ("Login at 2030-02-03 10:00 IST", "could be several"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
        pytest.param("a" * (MAX_SIZE + 1), "over 10 MB", id="large"),
        pytest.param([GENERIC] * 1001, "more than 1,000", id="many"),
    ],
)
def test_a_bad_alert_is_refused_with_the_reason(content, message):
    with pytest.raises(PhasegateError, match=message):
        parse_alerts(content)


KEYS = st.sampled_from(["title", "time", "entities", "type", "value", "alerts", "message", "ip"])
VALUES = st.recursive(
    st.none() | st.floats() | st.integers() | st.text(max_size=20) | st.datetimes().map(str),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=12,
)


@given(st.dictionaries(KEYS, VALUES) | st.text() | st.binary())
def test_any_input_gives_alerts_or_one_clear_error(content):
    try:
        alerts = parse_alerts(content)
    except PhasegateError as error:
        assert "\n" not in str(error)
    else:
        assert alerts and all(alert.title and alert.model_dump_json() for alert in alerts)
