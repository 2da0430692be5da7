"""Time each command as a whole process, with no model.

python -m benchmarks.commands [LARGE_LOGS ALERT]

The record is filled to 10,000 cases before `list`, `show` and `stats` are timed.
"""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from phasegate.cases.record import Record
from phasegate.settings import load_settings
from tests.support.commands import phasegate

EXAMPLE = Path(__file__).parent.parent / "examples" / "stolen-key"
CASES = 10_000


def timed(label: str, *arguments: object, runs: int = 3) -> None:
    seconds = []
    for _ in range(runs):
        start = time.monotonic()
        done = phasegate(*arguments)
        seconds.append(time.monotonic() - start)
        assert done.returncode == 0, done.stderr
    print(f"{statistics.median(seconds):6.2f} s  {label}", flush=True)


def main() -> None:
    alert, logs = EXAMPLE / "alert.json", EXAMPLE / "logs"
    with tempfile.TemporaryDirectory() as home:
        os.environ["PHASEGATE_HOME"] = f"{home}/small"
        timed("--help", "--help")
        timed("investigate, first use", "investigate", alert, logs, "--case", "one", runs=1)
        timed("investigate", "investigate", alert, logs)
        timed("fork", "fork", "one", "--round", "2")
        timed("logs", "logs", logs)
        timed("scan", "scan", logs)
        timed("query", "query", "SELECT count(*) FROM events", logs)
        record = Record(load_settings())
        case, setup = record.case("one"), record.setup("one")
        for number in range(CASES):
            record.fork(case.model_copy(update={"id": f"c{number}", "parent": "one"}), setup, 9)
        for command in (["list"], ["show", "one"], ["stats"]):
            timed(f"{command[0]}, among {CASES:,} cases", *command)
        timed(f"delete, among {CASES:,} cases", "delete", "c1", runs=1)
        if len(sys.argv) == 3:
            large, sentence = sys.argv[1:]
            for name, before in (("scan", []), ("investigate", [sentence])):
                os.environ["PHASEGATE_HOME"] = f"{home}/{name}"
                phasegate("investigate", alert, logs)
                timed(f"{name}, large logs", name, *before, large, runs=1)
                timed(f"{name}, large logs cached", name, *before, large, runs=1)


if __name__ == "__main__":
    main()
