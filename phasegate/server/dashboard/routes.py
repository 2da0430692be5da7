"""Every route of the dashboard. The prefix keeps them clear of the server's own."""

from starlette.routing import Route

from phasegate.server.dashboard import reads, steer
from phasegate.server.dashboard.case_view import case_view
from phasegate.server.dashboard.endpoint import threaded
from phasegate.server.dashboard.pages import page

API = "/dashboard/api"
CASE = f"{API}/cases/{{case}}"

routes = [
    Route("/", threaded(page)),
    Route("/dashboard/static/{name}", threaded(page)),
    Route("/dashboard/metrics", threaded(reads.metrics)),
    Route(f"{API}/stats", threaded(reads.figures)),
    Route(f"{API}/cases", threaded(reads.cases)),
    Route(CASE, threaded(case_view)),
    Route(f"{CASE}/evidence", threaded(reads.evidence)),
    Route(f"{CASE}/call", threaded(reads.call)),
    Route(f"{CASE}/report.{{format}}", threaded(reads.report)),
    Route(f"{API}/offer", threaded(steer.offer)),
    Route(f"{API}/cases", steer.then_run(steer.start), methods=["POST"]),
    Route(f"{CASE}/approve", steer.then_run(steer.approve), methods=["POST"]),
    Route(f"{CASE}/ask", steer.then_run(steer.ask), methods=["POST"]),
    Route(f"{CASE}/fork", steer.then_run(steer.fork), methods=["POST"]),
    Route(f"{CASE}/resume", steer.then_run(steer.resume), methods=["POST"]),
    Route(f"{CASE}/note", threaded(steer.note), methods=["POST"]),
    Route(f"{CASE}/truth", threaded(steer.truth), methods=["POST"]),
    Route(f"{CASE}/cancel", steer.cancel, methods=["POST"]),
    Route(CASE, steer.delete, methods=["DELETE"]),
]
