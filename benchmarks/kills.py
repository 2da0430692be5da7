"""Kill investigations at random moments, resume each, and compare it with an unbroken run.

    python -m benchmarks.kills [--kills 100] [--seed 0]

The model is a scripted endpoint. A call counts as repeated if its reply had been stored.
"""

import argparse
import os
import random
import signal
import sqlite3
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from subprocess import TimeoutExpired

from phasegate import PhasegateError, Report, investigate, resume
from tests.support.analyst import break_in, finding, traced
from tests.support.commands import start
from tests.support.endpoint import Request, calls

STABLE = {"verdict", "summary", "findings", "timeline", "transitions", "events", "queries"}


def search_then_answer(request: Request) -> object:
    return calls("search", text="sysmaint") if len(request.messages) == 2 else finding(request)


def stored_calls(home: Path) -> Counter[tuple[int, str]]:
    with suppress(sqlite3.Error), closing(sqlite3.connect(home / "cases.sqlite")) as record:
        return Counter(record.execute("SELECT round, role FROM calls"))
    return Counter()


def new_home(scratch: Path, name: str) -> Path:
    os.environ["PHASEGATE_HOME"] = str(scratch / name)
    return scratch / name


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    chance, tally = random.Random(options.seed), Counter[str]()
    with (
        tempfile.TemporaryDirectory() as folder,
        traced({"access": search_then_answer}, latency=0.05) as endpoint,
    ):
        scratch = Path(folder)
        incident = break_in(scratch / "incident")
        command = ("investigate", *incident, "--model", "any", "--case", "cut")
        home, began = new_home(scratch, "whole"), time.monotonic()
        start(*command).communicate()
        duration, whole, every_call = time.monotonic() - began, resume("cut"), stored_calls(home)
        while (tried := tally["kill -9"] + tally["Ctrl-C"]) < options.kills:
            home = new_home(scratch, f"home-{tally.total()}")
            running, how = start(*command), signal.SIGKILL if tried % 4 else signal.SIGINT
            # The first third of a run is only imports.
            with suppress(TimeoutExpired):
                running.wait(chance.uniform(duration / 3, duration))
            running.send_signal(how)
            running.communicate(timeout=60)
            print(dict(tally), file=sys.stderr)
            if running.returncode == 0:
                tally["finished before the signal"] += 1
                continue
            tally["kill -9" if how == signal.SIGKILL else "Ctrl-C"] += 1
            time.sleep(0.1)  # A request of the dead process may still be arriving.
            stored = stored_calls(home)
            endpoint.requests.clear()
            try:
                report = resume("cut")
            except PhasegateError as error:
                assert "There is no case" in str(error), error
                tally["before the case was stored"] += 1
                report = investigate(*incident, model="any", case="cut")
            assert isinstance(report, Report)
            asked = Counter((request.round, request.role) for request in endpoint.requests)
            tally["calls repeated or lost"] += stored + asked != every_call
            tally["results that differ"] += report.model_dump(include=STABLE) != whole.model_dump(
                include=STABLE
            )
    print("\n".join(f"{count:4}  {what}" for what, count in tally.items()))
    raise SystemExit(bool(tally["calls repeated or lost"] + tally["results that differ"]))


if __name__ == "__main__":
    main()
