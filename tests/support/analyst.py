"""A scripted model that answers from each request's own text, and small logs for it to read."""

import json
import re
from pathlib import Path

from tests.support.endpoint import ScriptedEndpoint

ATTACKER = "203.0.113.50"
TIERS = {"fast": "quick", "standard": "middling", "strong": "deep"}


def break_in(folder, extra=()):
    """Password guessing that succeeds, then a new account. Gives the alert and the log's path."""
    lines = [
        f"2024-05-06T09:{minute:02}:00+00:00 web1 sshd[{700 + minute}]: "
        f"Accepted publickey for ops from 192.0.2.10 port {50000 + minute} ssh2: "
        "RSA SHA256:0pS0pS0pS0pS0pS0pS0pS0pS0pS0pS0pS0pS0pS0pS0"
        for minute in range(0, 50, 10)
    ]
    lines += [
        f"2024-05-06T10:00:{second:02}+00:00 web1 sshd[{800 + second}]: "
        f"Failed password for deploy from {ATTACKER} port {40000 + second} ssh2"
        for second in range(40)
    ]
    lines += [
        "2024-05-06T10:01:00+00:00 web1 sshd[900]: "
        f"Accepted password for deploy from {ATTACKER} port 40100 ssh2",
        "2024-05-06T10:02:00+00:00 web1 sudo:   deploy : TTY=pts/0 ; PWD=/home/deploy ; "
        "USER=root ; COMMAND=/usr/sbin/useradd -o -u 0 sysmaint",
        *extra,
    ]
    folder = Path(folder)
    folder.mkdir(exist_ok=True)
    (folder / "auth.log").write_text("\n".join(lines) + "\n")
    alert = {
        "title": "Unusual SSH login",
        "description": f"deploy logged in to web1 from {ATTACKER}.",
        "time": "2024-05-06T10:01:00Z",
        "entities": [
            {"type": "host", "value": "web1"},
            {"type": "user", "value": "deploy"},
            {"type": "ip", "value": ATTACKER},
        ],
    }
    (folder / "alert.json").write_text(json.dumps(alert))
    return folder / "alert.json", folder / "auth.log"


def shown_events(request):
    lists = re.findall(r"\[([a-z0-9]{9,12}(?:[ ,]+[a-z0-9]{9,12})*)\]", request.text)
    return list(dict.fromkeys(id for ids in lists for id in re.findall(r"\w+", ids)))


def claim(text, events, direction="suspicious", **more):
    return {"claim": text, "direction": direction, "events": events, **more}


def directive(request):
    note = {"type": "hypothesis", "text": "Guessed.", "priority": "high"}
    answer = {"question": "What happened?", "journal": [note | {"follow_ups": [], "cites": []}]}
    fields = request.schema["properties"]
    if "expert" in fields:
        choices = fields["expert"].get("enum") or [fields["expert"]["const"]]
        answer |= {"expert": choices[0], "entity": ""}
    return answer | ({"intent": "advance"} if "intent" in fields else {})


def finding(request):
    text = f"The {request.role} Expert saw an attack in round {request.round}."
    return {"findings": [claim(text, shown_events(request)[:4])]}


def review(request, score=0.9, **more):
    ids = re.findall(r"^(f[0-9a-f]{8}) ", request.text, re.M)
    scores = [{"id": id, "reason": "Shown.", "score": score} for id in ids]
    return {"scores": scores, "summary": "A break-in.", "confidence": 0.9, **more}


def go(phase):
    return {"phase": phase, "rationale": f"On to {phase}."}


def conclusion(verdict="malicious", **more):
    return {
        "summary": "Someone guessed the password of deploy.",
        "verdict": verdict,
        "confidence": 0.9,
        "severity": "high",
        "cause": "none",
        "techniques": ["T1110"],
        "actions": ["Lock the account."],
    } | more


def analyst(changes=(), **options):
    """An endpoint that finds an attack in one round, except where `changes` say otherwise."""
    script = {
        "director": directive,
        "*": finding,
        "critic": review,
        "director_decision": go("conclude"),
        "report": conclusion(),
    }
    return ScriptedEndpoint(script | dict(changes), **options)


def traced(changes=(), **options):
    """The same, through discovery, trace and conclude."""
    return analyst({("director_decision", 1): go("trace"), **dict(changes)}, **options)
