"""Writes small logs and reads them back."""

import json
from pathlib import Path

from phasegate.evidence.store import open_logs
from phasegate.settings import Settings


def trail_record(number=0, **changes):
    return {
        "eventTime": f"2024-03-05T10:{number // 60 % 60:02}:{number % 60:02}Z",
        "eventSource": "s3.amazonaws.com",
        "eventName": "GetObject",
        "userIdentity": {"type": "IAMUser", "arn": "arn:aws:iam::111122223333:user/ana"},
        "sourceIPAddress": "192.0.2.7",
        "resources": [{"ARN": "arn:aws:s3:::one"}, {"ARN": "arn:aws:s3:::two"}],
        "eventID": f"event-{number}",
    } | changes


def json_lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def write_log(content, name="log"):
    if isinstance(content, dict | list):
        content = json_lines(content if isinstance(content, list) else [content])
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def read_paths(*paths, reading=None, **options):
    """The files and the events, with `time` as text."""
    with open_logs(paths, Settings(reading=reading or {}), **options) as store:
        sql = "SELECT * REPLACE (time::VARCHAR AS time) FROM events ORDER BY file, record"
        return store.files, store.rows(sql)


def read_log(content, name="log", **options):
    (file,), events = read_paths(write_log(content, name), **options)
    return file, events
