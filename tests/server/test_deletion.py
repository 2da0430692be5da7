import sqlite3
from contextlib import closing

from tests.support.commands import phasegate


def test_the_command_line_deletes_a_served_case_and_its_conversation(dev, monkeypatch):
    run, talk = (
        dev.sdk.threads.create(metadata=metadata)["thread_id"]
        for metadata in ({}, {"about": "doomed"})
    )
    alert = (dev.home.parent / "logs" / "alert.json").read_text()
    given = {"alert": alert, "logs": ["logs/auth.log"], "case": "doomed"}
    dev.sdk.runs.wait(run, "investigation", input=given)
    dev.sdk.runs.wait(talk, "guide", input={"case": "doomed", "messages": []})

    def saved():
        with closing(sqlite3.connect(dev.home / "checkpoints.sqlite")) as checkpoints:
            threads = checkpoints.execute("SELECT thread_id FROM checkpoints")
            return {thread for (thread,) in threads} & {run, talk}

    assert saved() == {run, talk}
    monkeypatch.setenv("PHASEGATE_HOME", str(dev.home))
    assert phasegate("delete", "doomed").returncode == 0
    assert saved() == set()
