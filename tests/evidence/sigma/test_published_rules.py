import json
import tarfile
from collections import Counter

import pytest

from phasegate.evidence.sigma.rules import load_rules
from phasegate.evidence.store import open_logs
from phasegate.settings import Settings


@pytest.fixture(scope="module")
def unpacked(corpus, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sigma")
    for name in ("rules", "regression"):
        with tarfile.open(corpus / "sigma" / f"{name}.tar.gz") as archive:
            archive.extractall(folder, filter="data")
    return folder


@pytest.fixture(scope="module")
def published(unpacked):
    return load_rules(
        sorted(unpacked.glob("rules*")), Settings(home=unpacked / "home"), builtin=False
    )


def test_nearly_every_published_rule_loads(published, unpacked):
    files = len(list(unpacked.glob("rules*/**/*.yml")))
    assert files > 3000
    assert len(published.rules) >= 0.99 * files


@pytest.mark.parametrize("form", ["evtx", "json"])
def test_every_sample_matches_its_own_rule(published, unpacked, corpus, form):
    samples = json.loads((corpus / "sigma/expected.json").read_text())["samples"]
    with open_logs([unpacked / sample[form] for sample in samples], Settings()) as store:
        found = {match.rule.id: set(match.events) for match in published.scan(store)}
        # `stored` still has the records that several samples share.
        records = store.rows("SELECT id, file FROM stored")
    counts = Counter(
        sample["rule"]
        for sample in samples
        for record in records
        if record["file"] == str(unpacked / sample[form])
        and record["id"] in found.get(sample["rule_id"], ())
    )
    least = {s["rule"]: (form == "evtx" and s["match_count"]) or 1 for s in samples}
    assert len(least) > 100
    assert [rule for rule in least if counts[rule] < least[rule]] == []
