"""Times loading logs, with an empty cache and then a full one, and gives the peak memory.

python benchmarks/load.py LOGS...            your own logs
python benchmarks/load.py --make many-files  synthetic CloudTrail: 20,000 gzipped files
python benchmarks/load.py --make one-file    the same events as one JSON document
"""

import argparse
import gzip
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil

EVENTS_A_FILE = 10


def cloudtrail(count: int) -> Iterator[str]:
    chance = random.Random(0)
    for number in range(count):
        user = f"user{chance.randrange(200)}"
        yield json.dumps(
            {
                "eventVersion": "1.09",
                "userIdentity": {
                    "type": "IAMUser",
                    "arn": f"arn:aws:iam::111122223333:user/{user}",
                    "accountId": "111122223333",
                    "userName": user,
                    "sessionContext": {"attributes": {"mfaAuthenticated": "false"}},
                },
                "eventTime": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(1.7e9 + number)),
                "eventSource": "s3.amazonaws.com",
                "eventName": chance.choice(["GetObject", "PutObject", "HeadObject"]),
                "awsRegion": "eu-west-1",
                "sourceIPAddress": f"192.0.2.{chance.randrange(250)}",
                "userAgent": "aws-cli/2.15.0 Python/3.11.6 Linux/6.1 exe/x86_64",
                "requestParameters": {"bucketName": "example", "key": chance.randbytes(24).hex()},
                "responseElements": None,
                "requestID": chance.randbytes(16).hex(),
                "eventID": chance.randbytes(16).hex(),
                "readOnly": True,
                "eventType": "AwsApiCall",
                "recipientAccountId": "111122223333",
            }
        )


def make(shape: str, files: int, folder: Path) -> Path:
    folder.mkdir()
    events = cloudtrail(files * EVENTS_A_FILE)
    if shape == "one-file":
        with (folder / "trail.json").open("w") as file:
            file.write('{"Records":[' + next(events))
            file.writelines(f",{event}" for event in events)
            file.write("]}")
        return folder
    for number in range(files):
        batch = ",".join(next(events) for _ in range(EVENTS_A_FILE))
        document = f'{{"Records":[{batch}]}}'.encode()
        (folder / f"{number:06}.json.gz").write_bytes(gzip.compress(document, 1))
    return folder


def measure(label: str, logs: list[Path], home: Path) -> None:
    """The whole `phasegate logs` process. Memory is summed over it and its workers."""
    command = [Path(sys.executable).with_name("phasegate"), "logs", "--json", *logs]
    before, start, peak = os.times(), time.perf_counter(), 0
    with tempfile.TemporaryFile() as output:
        run = subprocess.Popen(command, stdout=output, env=os.environ | {"PHASEGATE_HOME": home})
        while run.poll() is None:
            with suppress(psutil.Error):
                family = [parent := psutil.Process(run.pid), *parent.children()]
                peak = max(peak, sum(process.memory_info().rss for process in family))
            time.sleep(0.05)
        wall, after = time.perf_counter() - start, os.times()
        if run.returncode:
            sys.exit(run.returncode)
        output.seek(0)
        records = sum(file["records"] for file in json.load(output)["files"])
    processor = sum(after[2:4]) - sum(before[2:4])
    print(f"{label:9}{records:12,} records {wall:7.2f} s {processor:7.2f} s CPU {peak >> 20:6} MB")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("logs", nargs="*", type=Path)
    parser.add_argument("--make", choices=["many-files", "one-file"])
    parser.add_argument("--files", type=int, default=20_000, help="the size of what is made")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        logs = arguments.logs
        if arguments.make:
            logs = [make(arguments.make, arguments.files, Path(scratch, "logs"))]
        for label in ("uncached", "cached"):
            measure(label, logs, Path(scratch, "home"))


if __name__ == "__main__":
    main()
