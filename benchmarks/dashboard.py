"""How quickly the dashboard answers with many stored cases.

    python benchmarks/dashboard.py [CASES]

The bundled examples are investigated, and their steps and reports are copied until the record
holds CASES cases (10,000 by default). Each time is the median of seven requests to the routes,
in process.
"""

import os
import statistics
import sys
import tempfile
import time
from contextlib import chdir
from datetime import timedelta
from pathlib import Path

import sqlalchemy as sa
from starlette.applications import Starlette
from starlette.testclient import TestClient

import phasegate
from phasegate.cases import tables
from phasegate.cases.record import Record
from phasegate.settings import load_settings

EXAMPLES = Path(__file__).parent.parent / "examples"


def fill(record: Record, total: int) -> str:
    originals = [
        record.case(phasegate.investigate(alert, [alert.parent / "logs"]).case)
        for alert in sorted(EXAMPLES.glob("*/alert.json"))
    ]
    steps = tables.steps
    with record.transaction() as connection:
        for n in range(len(originals), total):
            case = originals[n % len(originals)]
            changes = {"id": f"copy-{n}", "created": case.created - timedelta(minutes=n)}
            connection.execute(tables.cases.insert().values(case.model_dump() | changes))
            copied = sa.select(sa.literal(changes["id"]), *list(steps.c)[1:])
            copied = copied.where(steps.c.case == case.id)
            connection.execute(steps.insert().from_select(steps.c.keys(), copied))
    return originals[-1].id


def main(total: int) -> None:
    # The server reads its settings on import, so the scratch home has to be set first.
    from phasegate.server.dashboard.routes import routes

    case = fill(Record(load_settings()), total)
    client = TestClient(Starlette(routes=routes))
    assert client.get("/dashboard/api/cases").json()["total"] == total
    print(f"{total:,} cases{'wall ms':>22}{'CPU ms':>9}")
    for name, path in {
        "first page": "api/cases",
        "last page": f"api/cases?offset={max(0, total - 50)}",
        "search": "api/cases?text=copy-99",
        "verdict and time": "api/cases?verdict=malicious&hours=24",
        "one case": f"api/cases/{case}",
        "charts": "api/stats",
        "metrics": "metrics",
    }.items():
        times = []
        for _ in range(7):
            wall, cpu = time.perf_counter(), time.process_time()
            client.get(f"/dashboard/{path}").raise_for_status()
            times.append((time.perf_counter() - wall, time.process_time() - cpu))
        wall, cpu = (1000 * statistics.median(column) for column in zip(*times, strict=True))
        print(f"{name:25}{wall:9.0f}{cpu:9.0f}")


if __name__ == "__main__":
    # Away from the user's own settings, which may name a real database or model.
    for name in [name for name in os.environ if name.startswith("PHASEGATE_")]:
        del os.environ[name]
    with tempfile.TemporaryDirectory() as home, chdir(home):
        os.environ["PHASEGATE_HOME"] = home
        main(int(sys.argv[1]) if len(sys.argv) > 1 else 10_000)
