"""The rules reasoner on real, labelled cases."""

import json

import orjson

from phasegate import investigate
from phasegate.cases.record import Record
from phasegate.evaluation.folders import labelled_cases
from phasegate.evaluation.scores import outcome, score
from phasegate.settings import load_settings


def is_the_alerted_record(event, place):
    if not event.file.endswith(place["file"]):
        return False
    if "record" in place:
        return event.record == place["record"]
    return (
        f'"EventRecordID":{place["EventRecordID"]}' in orjson.dumps(json.loads(event.raw)).decode()
    )


def test_real_cases_find_their_record_resolve_their_citations_and_meet_the_bars(corpus):
    outcomes = []
    for case in labelled_cases([corpus / "cases"]):
        name = case.folder.name
        report = investigate(case.folder / "alert.json", case.folder / "logs")
        place = json.loads((case.folder / "truth.json").read_text())["alert_event"]
        assert any(is_the_alerted_record(report.events[id], place) for id in report.alerted), name
        assert report.dropped == [], name
        for cited in (*report.findings, *report.nearby):
            assert cited.events and set(cited.events) <= report.events.keys(), name
            assert cited.queries and set(cited.queries) <= report.queries.keys(), name
        outcomes.append(outcome(name, case.truth, report, Record(load_settings()), 0))
    scores = score(outcomes)
    assert scores.attacks_closed_as_benign == 0
    assert scores.false_alarms <= 1
    assert scores.right >= 0.85 * scores.total
    assert scores.key_facts >= 0.7
