"""Run rules over events that a test writes."""

import json
import tempfile
from pathlib import Path

import yaml

from phasegate.evidence.sigma.rules import compile_rules
from phasegate.evidence.store import open_logs
from phasegate.settings import Settings

APP = {"product": "shop"}


def rule(detection, logsource=APP, **more):
    if "condition" not in detection:
        detection = {"selection": detection, "condition": "selection"}
    return {"title": "Rule", "logsource": logsource, "detection": detection} | more


def as_yaml(*documents):
    return yaml.safe_dump_all(documents, default_style=None, sort_keys=False)


def write_events(events):
    """Each event is a line of text, or a record that `n` keeps distinct from the others."""
    lines = [e if isinstance(e, str) else json.dumps(e | {"n": n}) for n, e in enumerate(events)]
    path = Path(tempfile.mkdtemp(dir=".")) / "events.log"
    path.write_text("\n".join(lines) + "\n", "utf-8")
    return path


def scan(rules, events):
    """For each matching title, the places of its events in the list."""
    with open_logs([write_events(events)], Settings()) as store:
        places = {row["id"]: row["record"] - 1 for row in store.rows("FROM events")}
        return {m.rule.title: sorted(places[e] for e in m.events) for m in rules.scan(store)}


def matches(documents, events):
    text = documents if isinstance(documents, str) else as_yaml(*documents)
    rules = compile_rules(text, Settings())
    assert rules.skipped == []
    return scan(rules, events)
