"""Every built-in rule against its samples, through the real readers and engine in one batch.

In samples/, a rule has `hits` and `misses`. Each hit changes fields of the record named by
`shape`, and each miss changes fields of the first hit. A rule that counts has `times`: its samples
are written that often, with {n} numbering them. `then` holds the next event of a sequence.
"""

import json
import re
from collections import Counter, defaultdict
from copy import deepcopy
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple
from uuid import UUID

import pytest
import yaml

from phasegate.evidence.sigma.rules import load_rules
from phasegate.evidence.store import open_logs
from phasegate.settings import Settings

HERE = Path(__file__).parent
RANKS = ["weak", "moderate", "strong"]
START = datetime(2024, 1, 1, tzinfo=UTC)
GAP = timedelta(hours=3)
"""Longer than any correlation's span, so that an event's time tells which sample it is."""


def read(path):
    return yaml.load(path.read_bytes(), yaml.CSafeLoader)


SHAPES = read(HERE / "shapes.yml")
SAMPLES = {
    title: samples
    for path in sorted(HERE.glob("samples/*.yml"))
    for title, samples in read(path).items()
}


class Trial(NamedTuple):
    title: str
    should_match: bool
    shape: str
    changes: dict
    times: int

    @property
    def events(self):
        first = dict(self.changes)
        following = [first.pop("then")] if "then" in first else []
        return [first] * self.times + following


def trials():
    for title, samples in SAMPLES.items():
        shape, times, first = samples["shape"], samples.get("times", 1), samples["hits"][0]
        for hit in samples["hits"]:
            yield Trial(title, True, shape, hit, times)
        for miss in samples["misses"]:
            yield Trial(title, False, shape, first | miss, times)
        if times > 1:
            yield Trial(title, False, shape, first, times - 1)
        # What a host without Sysmon or script logging records of the same act.
        if shape == "process" and first.keys() <= {"Image", "CommandLine", "ParentImage"}:
            names = {"Image": "NewProcessName", "ParentImage": "ParentProcessName"}
            audited = {names.get(name, name): value for name, value in first.items()}
            yield Trial(title, True, "security", audited | {"EventID": 4688}, times)
        if shape == "script":
            yield Trial(title, True, "process", {"CommandLine": first["ScriptBlockText"]}, times)


def line(shape, changes, time, number):
    if isinstance(shape, str):
        text = shape.format(time="TIME", epoch=int(time.timestamp()), **changes)
    else:
        record = deepcopy(shape)
        for name, value in deepcopy(changes).items():
            *parents, last = [name] if name in record else name.split(".")
            holder = record
            for parent in parents:
                holder = holder.setdefault(parent, {})
            holder[last] = value
        text = json.dumps(record)
    return text.replace("TIME", f"{time:%FT%TZ}", 1).replace("{n}", str(number)) + "\n"


@pytest.fixture(scope="module")
def settings(tmp_path_factory):
    return Settings(home=tmp_path_factory.mktemp("home"))


@pytest.fixture(scope="module")
def pack(settings):
    return load_rules([], settings)


@pytest.fixture(scope="module")
def leads(pack):
    """The rules that report a match, without those that only feed a correlation."""
    return {rule.title: rule for rule in pack.rules if not rule.title.endswith("(one event)")}


@pytest.fixture(scope="module")
def results(pack, settings, tmp_path_factory):
    """For each rule, its trials and the titles of all the rules that matched each."""
    batch, files = list(trials()), defaultdict(list)
    for index, trial in enumerate(batch):
        for number, changes in enumerate(trial.events, 1):
            time = START + index * GAP + timedelta(seconds=number)
            files[trial.shape].append(line(SHAPES[trial.shape], changes, time, number))
    folder = tmp_path_factory.mktemp("logs")
    for shape, lines in files.items():
        (folder / f"{shape}.log").write_text("".join(lines))

    with open_logs([folder], settings) as store:
        origin = {
            row["id"]: (row["time"].replace(tzinfo=UTC) - START) // GAP
            for row in store.rows("SELECT id, time FROM events")
        }
        matches = pack.scan(store)
    # A miss proves nothing unless it was read.
    assert Counter(origin.values()) == {i: len(trial.events) for i, trial in enumerate(batch)}

    matched, found = defaultdict(set), defaultdict(list)
    for match in matches:
        for event in match.events:
            matched[origin[event]].add(match.rule.title)
    for index, trial in enumerate(batch):
        found[trial.title].append((trial, matched[index]))
    return found


@pytest.mark.parametrize("title", SAMPLES)
def test_a_rule_matches_its_hits_and_not_its_near_misses(title, results):
    wrong = [trial for trial, titles in results[title] if (title in titles) != trial.should_match]
    assert not wrong


def test_every_rule_loads_and_has_a_hit_and_a_near_miss(pack, leads):
    assert pack.skipped == []
    assert leads.keys() == {
        title for title, samples in SAMPLES.items() if samples["hits"] and samples["misses"]
    }


def test_no_innocent_rule_would_excuse_an_attack_sample(leads, results):
    def excuses(innocent, suspicious):
        return (innocent.direction, suspicious.direction) == ("innocent", "suspicious") and (
            RANKS.index(innocent.strength) >= RANKS.index(suspicious.strength) > 0
        )

    excused = [
        (trial.title, title)
        for each in results.values()
        for trial, titles in each
        for title in titles
        if trial.should_match and excuses(leads[title], leads[trial.title])
    ]
    assert not excused


def test_every_rule_says_what_a_lead_needs(leads):
    for rule in leads.values():
        assert {"direction", "strength", "domain", "says"} <= rule.custom.keys(), rule.title
        assert re.fullmatch(r"[a-z].{8,110}[^.]", rule.custom["says"]), rule.title
        assert rule.custom.get("cause") if rule.direction == "innocent" else rule.techniques


def test_ids_and_titles_are_unique(pack):
    assert len({UUID(rule.id) for rule in pack.rules}) == len(pack.rules)
    assert len({rule.title for rule in pack.rules}) == len(pack.rules)


def test_an_ordinary_desktop_raises_no_strong_suspicion(corpus, pack, settings):
    with open_logs([corpus / "formats" / "evtx" / "sysmon.evtx"], settings) as store:
        strong = [match.rule for match in pack.scan(store) if match.rule.strength == "strong"]
    assert {rule.direction for rule in strong} == {"innocent"}
