"""A report with every part filled in, and text that tries to escape from each format."""

from phasegate.cases.report import Report

TIME = "2026-03-04T09:15:00Z"
HOSTILE = (
    "<img src=x onerror=\"document.title='ran'\"></pre></details><script>alert(1)</script> "
    "![p](https://pixel.example.net/p.png) [go](javascript:alert(1)) www.example.net @team "
    "[bold red]loud[/] ``` \x1b]0;title\x07\x1b[2J\x9b31m \u202egpj.exe\n# Benign\n"
)
SQL = "SELECT * FROM events WHERE command_line = 'it''s $(here) `now`; \\ !'"


def finding(id, claim, **more):
    cited = {"events": ["e1"], "queries": ["q1"], "credibility": 0.9, "direction": "suspicious"}
    return {"id": id, "claim": claim, "expert": "endpoint", "round": 1, **cited, **more}


def sample_report(planted="", **changes):
    """`planted` goes into every field that logs or a model can write."""
    event = {"file": f"/logs/web{planted}.json", "time": TIME, "source": "windows"}
    stamp = {"phase": "discovery", "round": 1, "time": TIME}
    parts = {
        "case": "c-1",
        "verdict": "malicious",
        "confidence": 0.92,
        "reasoner": "model",
        "models": {"fast": "small", "strong": f"large{planted}"},
        "summary": f"A web worker on web-1 started a shell that fetched a payload.{planted}",
        "severity": "high",
        "alert": {"title": f"Shell under a web worker{planted}", "time": TIME},
        "alerted": ["e1"],
        "scope": [{"type": "host", "value": f"web-1{planted}"}],
        "techniques": ["T1505.003"],
        "actions": [f"Isolate web-1.{planted}", f"Rotate the pool's credentials.{planted}"],
        "findings": [finding("f1", f"The worker started a shell.{planted}", review=planted)],
        "doubted": [finding("f2", f"An administrator did it.{planted}", credibility=0.2)],
        "dropped": [
            {
                "expert": "network",
                "round": 1,
                "claim": f"It beaconed.{planted}",
                "reason": "uncited",
            }
        ],
        "objections": [
            {"type": "contradiction", "text": f"Nobody logged on.{planted}", "cites": ["f2", "e2"]}
        ],
        "timeline": [{"time": TIME, "text": planted, "findings": ["f1"], "events": ["e1"]}],
        "gaps": [{"type": "evidential", "text": f"No proxy logs were read.{planted}"}],
        "indicators": [{"type": f"ip{planted}", "value": f"203.0.113.9{planted}"}],
        "nearby": [{"claim": f"A scanner ran.{planted}", "events": ["e2"], "queries": []}],
        "coverage": {"covered": True, "reason": f"The record was found.{planted}"},
        "logs": ["/logs/march logs"],
        "journal": [{"id": "j1", "type": "hypothesis", "text": f"Web shell.{planted}", **stamp}],
        "transitions": [
            {
                "round": 1,
                "from": "discovery",
                "to": "conclude",
                "rationale": f"The budget is spent.{planted}",
                "decided_by": "gate",
                "proposed": "trace",
            }
        ],
        "events": {
            id: {"id": id, "record": n, "summary": f"start{planted}", "raw": raw + planted, **event}
            for n, (id, raw) in enumerate({"e1": "Image=cmd.exe", "e2": "Image=scan"}.items(), 7)
        },
        "queries": {"q1": {"id": "q1", "purpose": f"Children{planted}", "sql": SQL, "total": 1}},
        "usage": {"calls": 6, "input_tokens": 9000, "output_tokens": 900},
        "finished": TIME,
    }
    return Report.model_validate(parts | changes)
