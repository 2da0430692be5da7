"""Time `phasegate scan` beside another Sigma tool, and compare what each rule matched.

    python benchmarks/scan.py LOGS --rules DIR --peer 'TOOL -e {logs} -r compiled.json -o {output}'

Both are timed as whole processes with their rules already compiled, and Phasegate has never seen
the logs. The peer must write a JSON list of objects with a rule's `id` and its `count` of events.
"""

import argparse
import json
import os
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

from phasegate.evidence.sigma.rules import load_rules
from phasegate.evidence.store import open_logs
from phasegate.settings import Settings


class Run(NamedTuple):
    wall: float
    cpu: float
    megabytes: float
    """The peak of the largest process."""


def measure(command: list[str], output: Path, environment: dict[str, str]) -> Run:
    with output.open("wb") as stream:
        began = time.perf_counter()
        process = subprocess.Popen(command, stdout=stream, env=os.environ | environment)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - began
    if code := os.waitstatus_to_exitcode(status):
        sys.exit(f"{shlex.join(command)} ended with status {code}.")
    kilobytes = usage.ru_maxrss / (1024 if sys.platform == "darwin" else 1)
    return Run(wall, usage.ru_utime + usage.ru_stime, kilobytes / 1024)


def summarise(name: str, runs: list[Run]) -> Run:
    median = Run(*map(statistics.median, zip(*runs, strict=True)))
    walls = ", ".join(f"{run.wall:.2f}" for run in runs)
    print(
        f"{name}: {median.wall:.2f} s (median of {walls}), "
        f"{median.cpu:.1f} s of CPU, {median.megabytes:.0f} MB",
        flush=True,
    )
    return median


def compare(
    ours: list[dict[str, Any]], theirs: list[dict[str, Any]], copies: dict[str, int]
) -> None:
    """Phasegate collapses identical records, so each of its events counts as its copies."""
    mine = Counter({rule["id"]: sum(copies.get(e, 1) for e in rule["events"]) for rule in ours})
    peer: Counter[str] = Counter()
    for rule in theirs:
        peer[rule["id"]] += rule["count"]
    titles = {rule["id"]: rule.get("title", "") for rule in [*theirs, *ours]}
    differing = sorted(rule for rule in titles if mine[rule] != peer[rule])
    print(f"{len(titles) - len(differing)} of {len(titles)} matched rules have equal counts.")
    for rule in differing:
        print(f"  {rule}  ours {mine[rule]:>6}  peer {peer[rule]:>6}  {titles[rule]}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("logs", type=Path)
    parser.add_argument("--rules", type=Path, required=True)
    parser.add_argument("--peer", help="its command, with {logs} and {output}")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--peer-runs", type=int, default=1)
    options = parser.parse_args()
    phasegate = str(Path(sys.executable).with_name("phasegate"))
    scan = [phasegate, "scan", str(options.logs), "--rules", str(options.rules)]

    with tempfile.TemporaryDirectory() as scratch:
        compiled, home, ours, theirs, chatter = (
            Path(scratch, name) for name in ("compiled", "home", "ours", "theirs.json", "chatter")
        )
        load_rules([options.rules], Settings(home=compiled), builtin=False)
        runs = []
        for _ in range(options.runs):
            shutil.rmtree(home, ignore_errors=True)
            shutil.copytree(compiled, home)
            runs.append(
                measure([*scan, "--no-builtin", "--json"], ours, {"PHASEGATE_HOME": str(home)})
            )
        found = json.loads(ours.read_text("utf-8"))
        print(f"{found['events']:,} distinct events, {found['loaded']:,} rules")
        mine = summarise("phasegate", runs)
        if not options.peer:
            return

        words = shlex.split(options.peer)
        command = [word.format(logs=options.logs, output=theirs) for word in words]
        runs = []
        for _ in range(options.peer_runs):
            theirs.unlink(missing_ok=True)
            runs.append(measure(command, chatter, {}))
        peer = summarise("peer", runs)
        print(
            f"ratio: {peer.wall / mine.wall:.1f}x by the clock, {peer.cpu / mine.cpu:.1f}x by CPU"
        )
        with open_logs([options.logs], Settings(home=home)) as store:
            repeated = store.rows("SELECT id, copies FROM events WHERE copies > 1")
        copies = {row["id"]: row["copies"] for row in repeated}
        compare(found["rules"], json.loads(theirs.read_text("utf-8")), copies)


if __name__ == "__main__":
    main()
