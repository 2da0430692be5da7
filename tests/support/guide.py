"""A conversation with the guide, and a model that goes along with it."""

import asyncio
import json
import re
import subprocess
from pathlib import Path

from langgraph.checkpoint.memory import InMemorySaver
from typer.testing import CliRunner

import phasegate
from phasegate.cases.record import Record
from phasegate.cli.main import app
from phasegate.graph.guide import build_guide
from phasegate.settings import Settings

EXAMPLES = Path(__file__).parents[2] / "examples"
THREAD = {"configurable": {"thread_id": "t"}}


def closed(folder, verdict, case="c"):
    """The report of a folder's case, with a person's verdict recorded."""
    report = phasegate.investigate(str(folder / "alert.json"), [folder / "logs"], case=case)
    Record(Settings()).update(case, truth=verdict)
    return report


def command(*arguments, input=None):
    done = CliRunner().invoke(app, list(map(str, arguments)), input=input, catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.stdout


def hits(*logs):
    """Each rule's title and event that `scan` reports."""
    rules = json.loads(command("scan", *logs, "--json"))["rules"]
    return {(rule["id"], event) for rule in rules for event in rule["events"]}


def git(folder, *arguments):
    identity = ["-c", "user.name=Ana", "-c", "user.email=ana@example.com"]
    return subprocess.check_output(["git", "-C", folder, *identity, *arguments], text=True)


class Talk:
    def __init__(self, case=None, logs=(), **options):
        self.graph = build_guide(checkpointer=InMemorySaver(), **{"confined": False} | options)
        self.messages = []
        self.run({"case": case, "logs": list(map(str, logs))})

    def run(self, content):
        output = asyncio.run(self.graph.ainvoke(content, THREAD))
        fresh = output["messages"][len(self.messages) :]
        self.messages, self.phase = output["messages"], output["phase"]
        self.text = "\n".join(each.content for each in fresh if each.type == "ai")

    def say(self, *lines):
        for line in lines:
            self.run({"messages": [{"role": "user", "content": line}]})
        return self.text

    @property
    def work(self):
        return self.graph.get_state(THREAD).values["work"]

    @property
    def failed(self):
        checks = self.work["review"]["checks"]
        return {check["name"]: check["detail"] for check in checks if check["result"] == "fail"}

    @property
    def actions(self):
        shown = self.messages[-1].additional_kwargs["components"]
        parts = (part for each in shown for part in each.get("options", [each]))
        return [part["action"] for part in parts if "action" in part]


def block(request, heading):
    return re.search(rf"{heading}:\n<data>\n(.*?)\n</data>", request.text, re.DOTALL)[1]


def agreeable(aim, **by_phase):
    """A model that takes what code suggests from its prompt, and advances when told "next".

    `by_phase` gives a phase's own replies, which are used first.
    """

    def reply(request):
        if by_phase.get(request.phase):
            step = by_phase[request.phase].pop(0)
            return step(request) if callable(step) else step
        if request.text.endswith("says: next"):
            return {"message": "Going on.", "intent": "advance"}
        if request.phase == "discover":
            event = re.search(r"\[(\w+)\]", block(request, "Alerted events"))[1]
            goal = {"aim": aim, "behaviour": "The alerted act", "events": [event]}
            return {"message": "Is this it?", "goal": goal}
        if request.phase == "design" and "A first design" in request.text:
            design = json.loads(block(request, "A first design, by code"))
            return {"message": "Does this fit?", "design": design}
        if request.phase == "generate" and "as a file" in request.text:
            name, content = block(request, "The design as a file, by code").split("\n", 1)
            return {"message": "Written.", "files": [{"name": name[2:], "content": content}]}
        return {"message": "Shall I go on?"}

    return reply
