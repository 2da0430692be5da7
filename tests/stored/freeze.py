"""Writes a format's fixture: `python -m tests.stored.freeze NAME`. Never rewrite an old one."""

import os
import sqlite3
import sys
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from phasegate import PhasegateError, investigate
from phasegate.cases.case import thread_id
from tests.support.analyst import break_in, finding, traced
from tests.support.endpoint import Error, calls

LOGS = "/var/log/incident"
"""Stands in the fixtures for the folder of the logs."""


def freeze(target: Path) -> None:
    target.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        home, logs = Path(scratch, "home"), Path(scratch, "incident")
        os.environ["PHASEGATE_HOME"] = str(home)
        incident = break_in(logs)
        report = investigate(*incident, case="finished")
        investigate(*incident, case="paused", pause=True)
        script = {
            ("access", 2): [calls("search", text="sysmaint"), finding],
            ("critic", 2): [Error(401)],
        }
        with traced(script), suppress(PhasegateError):
            investigate(*incident, case="mid-run", model="any")
        texts = {"finished.json": report.model_dump_json(indent=1)}
        for name in ("cases", "checkpoints"):
            with closing(sqlite3.connect(home / f"{name}.sqlite")) as database:
                if name == "checkpoints":
                    # A finished thread holds its report, and so this machine's paths, as bytes.
                    for table in ("checkpoints", "writes"):
                        database.execute(
                            f"DELETE FROM {table} WHERE thread_id = ?", [thread_id("finished")]
                        )
                texts[f"{name}.sql"] = "\n".join(database.iterdump())
        for name, text in texts.items():
            (target / name).write_text(text.replace(str(logs), LOGS) + "\n")


if __name__ == "__main__":
    freeze(Path(__file__).parent / sys.argv[1])
