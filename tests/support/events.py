"""Small logs for the tests of rendering, locating and the tools."""

import json
from pathlib import Path

from phasegate.evidence.store import open_logs
from phasegate.settings import load_settings

SYSTEM32 = "C:\\Windows\\System32\\"


def store_of(*records, name="log.json"):
    lines = (record if isinstance(record, str) else json.dumps(record) for record in records)
    Path(name).write_text("\n".join(lines) + "\n")
    return open_logs([name], load_settings(), year=2030)


def windows(code, time="12:00:07.250", host="WS1.example.com", **fields):
    channel = "Microsoft-Windows-Sysmon/Operational" if code < 100 else "Security"
    created = f"2030-05-06T{time}Z"
    return {"EventID": code, "Channel": channel, "Computer": host, "TimeCreated": created} | fields


def start(image, time="12:00:07.250", command=None, pid=100, **fields):
    own = {"Image": SYSTEM32 + image, "CommandLine": command or image, "ProcessId": pid}
    return windows(1, time, **{"User": "CORP\\ana"} | own | fields)


def api(name, time="12:00:07", user="ana", ip="192.0.2.4", **fields):
    return {
        "eventVersion": "1.10",
        "eventTime": f"2030-05-06T{time}Z",
        "eventSource": "iam.amazonaws.com",
        "eventName": name,
        "sourceIPAddress": ip,
        "userIdentity": {"type": "IAMUser", "arn": f"arn:aws:iam::111122223333:user/{user}"},
    } | fields


def ids(store):
    """Event ids, in the order of the file."""
    return [row["id"] for row in store.rows("SELECT id FROM events ORDER BY record")]
