"""A scenario's clock, random values and log files."""

import json
import random
import string
import uuid
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple

START = datetime(2025, 3, 11, 14, 7, 23, tzinfo=UTC)
MINUTE, HOUR, DAY = 60, 3600, 86400
OFFICE = "198.51.100.10"
STAFF = {
    "ana.silva": OFFICE,
    "ben.okafor": OFFICE,
    "chloe.martin": "198.51.100.61",
    "dev.patel": OFFICE,
    "emma.larsen": "198.51.100.143",
}
BROWSER = (
    "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/537.36 (KHTML, like Gecko)"
    " Chrome/133.0.0.0 Safari/537.36"
)


class Entry(NamedTuple):
    file: str
    time: datetime
    record: dict[str, Any] | str


@dataclass
class Story:
    """The alert, and the answer to it."""

    alerted: Entry
    title: str
    description: str
    entities: dict[str, str]
    verdict: str
    domain: str
    basis: str
    facts: dict[str, str] = field(default_factory=dict)
    """Values from the logs that a good report gives and the alert does not, by what they are."""
    techniques: list[str] = field(default_factory=list)
    unrelated_attack: bool = False


class Scene:
    def __init__(self, name: str, seed: int) -> None:
        self.name = name
        self.random = random.Random(f"{name} {seed}")
        self.entries: list[Entry] = []

    def at(self, seconds: float) -> datetime:
        """Times are given in seconds from the moment that the story is about."""
        return START + timedelta(seconds=round(seconds, 3))

    def stamp(self, seconds: float) -> str:
        return iso(self.at(seconds))

    def office_hours(self, days: int, each_day: int) -> list[float]:
        """Random moments of the working day, over that many days up to the story's."""
        return sorted(
            -day * DAY + self.random.uniform(-6 * HOUR, 3 * HOUR)
            for day in range(days)
            for _ in range(each_day)
            if self.at(-day * DAY).weekday() < 5
        )

    def uuid(self) -> str:
        return str(uuid.UUID(int=self.random.getrandbits(128), version=4))

    def token(self, length: int, letters: str = string.ascii_letters + string.digits) -> str:
        return "".join(self.random.choices(letters, k=length))

    def log(self, file: str, seconds: float, record: dict[str, Any] | str) -> Entry:
        self.entries.append(Entry(file, self.at(seconds), record))
        return self.entries[-1]

    def write(self, folder: Path, story: Story) -> None:
        (folder / "logs").mkdir(parents=True, exist_ok=True)
        files: dict[str, list[Entry]] = defaultdict(list)
        for entry in sorted(self.entries, key=lambda entry: entry.time):
            files[entry.file].append(entry)
        for name, entries in files.items():
            (folder / "logs" / name).write_text(_content(name, entries), newline="\n")
        alerted, place = story.alerted, None
        if alerted in self.entries:
            record = files[alerted.file].index(alerted) + 1
            place = {"file": f"logs/{alerted.file}", "record": record}
        alert = {
            "id": f"synthetic-{self.uuid()[:8]}",
            "title": story.title,
            "description": story.description,
            "time": iso(alerted.time),
            "entities": [{"type": kind, "value": value} for kind, value in story.entities.items()],
        }
        truth = {
            "verdict": story.verdict,
            "techniques": story.techniques,
            "key_facts": [{"what": what, "value": value} for what, value in story.facts.items()],
            "basis": story.basis,
            "labelled_by": "model-labelled",
            "source": f"synthetic: python -m benchmarks.scenarios DIR --only {self.name}",
            "licence": "Apache-2.0",
            "domain": story.domain,
            "alert_event": place,
            "logs_hold_unrelated_attack": story.unrelated_attack,
        }
        for name, document in (("alert.json", alert), ("truth.json", truth)):
            (folder / name).write_text(json.dumps(document, indent=2) + "\n", newline="\n")


def iso(time: datetime) -> str:
    precision = "milliseconds" if time.microsecond else "seconds"
    return time.isoformat(timespec=precision).replace("+00:00", "Z")


def _content(name: str, entries: list[Entry]) -> str:
    lines = [
        record if isinstance(record, str) else json.dumps(record, separators=(",", ":"))
        for _, _, record in entries
    ]
    if name == "cloudtrail.json":
        return '{"Records":[\n' + ",\n".join(lines) + "\n]}\n"
    return "\n".join(lines) + "\n"
