"""Many simultaneous cases through the webhook, against a scripted model that takes its time.

    python benchmarks/fleet.py [--aegra] [--cases 200] [--latency 1]

Every case goes through discovery, trace and the report. The first Director call of each is held
until all have made it, so that all are under way at once and intake is measured apart from the
rounds. Overhead is the CPU time of every server process, Postgres and Redis included.
"""

import argparse
import json
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, suppress
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import TCPServer

import psutil

sys.path.insert(0, str(Path(__file__).parents[1]))

from phasegate.cases.record import Record
from phasegate.settings import Settings
from tests.support.analyst import break_in, directive, traced
from tests.support.postgres import aegra_python, fleet_environment, postgres, redis
from tests.support.servers import TOKEN, Server, eventually

PATIENCE = 900


def processes(folder: Path) -> list[psutil.Process]:
    """Our children, and the Postgres that pg_ctl has set loose in our folder."""
    roots = [psutil.Process(int(f.read_text().split()[0])) for f in folder.glob("*/postmaster.pid")]
    return [*roots, *(c for p in (psutil.Process(), *roots) for c in p.children(recursive=True))]


def cpu_seconds(folder: Path) -> float:
    total = 0.0
    for process in processes(folder):
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


def stored_bytes(record: Record, home: Path) -> int:
    if record.engine.dialect.name == "sqlite":
        return sum(file.stat().st_size for file in home.glob("*.sqlite"))
    with record.transaction() as connection:
        return connection.exec_driver_sql("SELECT pg_database_size(current_database())").scalar()


def start(stack: ExitStack, folder: Path, aegra: bool, jobs: int, env: dict) -> list[Server]:
    env = env | {"PHASEGATE_LOGS": "logs/auth.log", "PHASEGATE_MODEL": "scripted"}
    env |= {"PHASEGATE_TOKEN": TOKEN, "PHASEGATE_ENDPOINT__TIMEOUT": PATIENCE}
    if not aegra:
        return [stack.enter_context(Server(folder, "serve", PHASEGATE_SERVER__JOBS=jobs, **env))]
    env |= fleet_environment(stack.enter_context(postgres())(), stack.enter_context(redis()))
    env |= {"WORKER_COUNT": 1, "N_JOBS_PER_WORKER": -(-jobs // 2)}
    workers = [Server(folder, "aegra", python=aegra_python(), **env) for _ in range(2)]
    return [stack.enter_context(worker) for worker in workers]


def measure(folder: Path, aegra: bool, cases: int, latency: float) -> dict:
    alert = json.loads(break_in(folder / "logs")[0].read_text())
    go = threading.Event()
    script = {("director", 1): lambda request: go.wait() and directive(request)}
    with ExitStack() as stack:
        model = stack.enter_context(traced(script, latency=latency))
        servers = start(stack, folder, aegra, cases, model.env)
        url = servers[0].env.get("PHASEGATE_DATABASE_URL")
        record = Record(Settings(home=servers[0].home, database_url=url))

        def deliver(name: str, count: int) -> list[str]:
            alerts = [alert | {"id": f"{name}-{n}"} for n in range(count)]
            answer = servers[0].http.post("/webhook", json=alerts).raise_for_status()
            return [entry["case"] for entry in answer.json()["cases"]]

        def settled() -> bool:
            time.sleep(0.2)
            return not any(record.cases(status=s, limit=0)[1] for s in ("queued", "running"))

        go.set()
        deliver("warm-up", min(cases, 8))
        eventually(settled, PATIENCE)
        go.clear()
        model.requests.clear()

        marks = [(time.monotonic(), cpu_seconds(folder))]
        ids = deliver("case", cases)
        eventually(lambda: settled() or len(model.requests) >= cases, PATIENCE)
        marks.append((time.monotonic(), cpu_seconds(folder)))
        go.set()
        eventually(settled, PATIENCE)
        marks.append((time.monotonic(), cpu_seconds(folder)))
        memory = sum(psutil.Process(server.process.pid).memory_info().rss for server in servers)
        done = [case for case in map(record.case, ids) if case.verdict == "malicious"]
        if len(done) < cases:
            print(*(server.log.read_text()[-3000:] for server in servers), file=sys.stderr)
        rounds = sum(case.round for case in done) or 1
        (began, idle), (_, taken_in), (ended, spent) = marks
        return {
            "server": "aegra, 2 workers" if aegra else "phasegate serve",
            "cases": cases,
            "lost": cases - len(done),
            "rounds": rounds,
            "model_calls": len(model.requests),
            "seconds": round(ended - began, 1),
            "intake_cpu_ms_a_case": round((taken_in - idle) * 1000 / cases),
            "cpu_ms_a_round_with_the_report": round((spent - taken_in) * 1000 / rounds),
            "cpu_ms_a_case": round((spent - idle) * 1000 / cases),
            "stored_kb_a_case": stored_bytes(record, servers[0].home) // record.cases()[1] // 1000,
            "workers_memory_mb": memory // 10**6,
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--aegra", action="store_true", help="needs AEGRA_PYTHON, as the tests do")
    parser.add_argument("--cases", type=int, default=200)
    parser.add_argument("--latency", type=float, default=1.0)
    chosen = parser.parse_args()
    TCPServer.request_queue_size = 4096  # The scripted model must not be what drops a call.
    BaseHTTPRequestHandler.protocol_version = "HTTP/1.1"  # Real endpoints keep connections open.
    BaseHTTPRequestHandler.disable_nagle_algorithm = True
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o711)  # Postgres runs as a user of its own.
        tempfile.tempdir = name
        figures = measure(Path(name), chosen.aegra, chosen.cases, chosen.latency)
    print(json.dumps(figures, indent=2))
    sys.exit(figures["lost"] > 0)


if __name__ == "__main__":
    main()
