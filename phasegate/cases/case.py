"""A case, and the entries of its record: steps and model calls."""

import re
import secrets
import uuid
from typing import Any, Literal

from pydantic import AwareDatetime, BaseModel, Field

from phasegate.cases.alert import Alert
from phasegate.cases.evidence import Coverage
from phasegate.cases.work import Verdict, now
from phasegate.errors import PhasegateError
from phasegate.settings import Tier

Status = Literal["queued", "running", "paused", "stopped", "cancelled", "finished"]
THREADS = uuid.UUID("7d0c6f0e-5a0b-4f0c-9a55-3b1f6c2f8e41")


def case_id(chosen: str | None = None) -> str:
    """The user's id once checked, or a new one."""
    if chosen is None:
        return f"{now():%y%m%d}-{secrets.token_hex(4)}"
    if not re.fullmatch(r"[A-Za-z0-9][\w.-]{0,63}", chosen, re.ASCII):
        raise PhasegateError(
            f"{chosen!r} cannot be a case id: use up to 64 letters, digits, '.', '_' or '-'."
        )
    return chosen


def thread_id(case: str) -> str:
    return str(uuid.uuid5(THREADS, case))


class Setup(BaseModel):
    """What a case began with. It is all that any door needs in order to continue it."""

    alert: Alert
    logs: list[str]
    workflow: dict[str, Any]
    models: dict[Tier, str] = {}
    """Empty for the rules reasoner."""
    rules: list[str] = []
    indicators: list[str] = []
    since: AwareDatetime | None = None
    until: AwareDatetime | None = None
    year: int | None = None
    zone: str | None = None
    pause: bool = False
    confined: bool = False
    """The logs were named over the API, so every file must lie under the log roots."""

    def reading(self, coverage: Coverage) -> dict[str, str]:
        """The options under which a cited query gives the same answer."""
        yearless = not self.year and any(source.name == "syslog" for source in coverage.sources)
        options = {
            "year": self.year,
            "near": self.alert.time.date() if yearless and self.alert.time else None,
            "zone": self.zone,
            "since": self.since and self.since.isoformat(),
            "until": self.until and self.until.isoformat(),
        }
        return {name: str(value) for name, value in options.items() if value}


class Case(BaseModel):
    """What a list of cases shows."""

    id: str
    title: str
    reasoner: Literal["rules", "model"]
    phase: str
    round: int = 0
    status: Status = "queued"
    verdict: Verdict | None = None
    confidence: float | None = None
    severity: str | None = None
    truth: Verdict | None = None
    """The verdict that a person recorded afterwards."""
    error: str | None = None
    thread: str | None = None
    """The server thread that last ran it, if one did."""
    parent: str | None = None
    """The case that it was forked from."""
    created: AwareDatetime = Field(default_factory=now)
    updated: AwareDatetime = Field(default_factory=now)


class Step(BaseModel):
    """One thing that the run did: a node's update to the state, as JSON."""

    round: int
    node: str
    part: str = ""
    """The Expert, or whatever else tells apart the steps of one node in one round."""
    phase: str
    time: AwareDatetime = Field(default_factory=now)
    seconds: float = 0
    update: dict[str, Any]


class Call(BaseModel):
    """One request to a model and what came back, usable or not."""

    round: int
    role: str
    """director, critic, director_decision, report, guide, or an Expert's id."""
    turn: int
    phase: str
    tier: Tier
    model: str
    skills: list[str] = []
    request: dict[str, Any]
    reply: dict[str, Any] | None = None
    error: str | None = None
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float = 0
    seconds: float = 0
    time: AwareDatetime = Field(default_factory=now)
