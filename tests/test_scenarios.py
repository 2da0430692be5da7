import json

import pytest

from benchmarks.scenarios.catalogue import EXAMPLES, SCENARIOS, write
from tests.conftest import ROOT


def contents(case):
    files = [case / "alert.json", case / "truth.json", *(case / "logs").iterdir()]
    return {path.name: path.read_text() for path in files}


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_bundled_examples_are_what_the_generator_writes(name, tmp_path):
    assert contents(ROOT / "examples" / name) == contents(write(name, tmp_path))


@pytest.mark.parametrize("name", SCENARIOS)
def test_key_facts_are_in_the_logs_and_not_in_the_alert(name, tmp_path):
    files = contents(write(name, tmp_path))
    alert, truth = files.pop("alert.json"), json.loads(files.pop("truth.json"))
    for fact in truth["key_facts"]:
        assert fact["value"] not in alert
        assert fact["value"] in "".join(files.values()) or fact["what"] == "decoded command"
