"""Writes the scenarios as case folders: `python -m benchmarks.scenarios DIR`."""

import argparse
from pathlib import Path

from benchmarks.scenarios.catalogue import SCENARIOS, write

parser = argparse.ArgumentParser(prog="python -m benchmarks.scenarios", description=__doc__)
parser.add_argument("folder", type=Path)
parser.add_argument("--only", nargs="+", choices=SCENARIOS, default=list(SCENARIOS), metavar="NAME")
parser.add_argument("--seed", type=int, default=0, help="varies the ids and background activity")
arguments = parser.parse_args()
for name in arguments.only:
    print(write(name, arguments.folder, arguments.seed))
