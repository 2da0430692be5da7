"""The inbound webhook: alerts of any shape become cases over the configured sources."""

import asyncio
import hashlib
import json
from typing import Any

from starlette.background import BackgroundTask
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from phasegate.cases.alert import Alert
from phasegate.errors import PhasegateError
from phasegate.evidence.alerts.parse import parse_alerts
from phasegate.evidence.render.events import as_json
from phasegate.graph.hosting import caseload
from phasegate.graph.steering import queue
from phasegate.nodes.opening import Context, plan
from phasegate.server.access import check_logs
from phasegate.server.upkeep import submit_each


def case_of(alert: Alert) -> str:
    """An id that every delivery of one alert shares.

    A product's own id may be that of its rule, so it counts only along with the time and entities.
    """
    identity: Any = as_json(alert.raw) or alert.raw
    if alert.id and alert.time:
        identity = alert.model_dump(mode="json", exclude={"raw", "description"})
    digest = hashlib.sha256(json.dumps(identity, sort_keys=True).encode()).hexdigest()
    return f"alert-{digest[:16]}"


async def receive(request: Request) -> Response:
    logs = request.query_params.getlist("logs")
    context = Context(workflow=request.query_params.get("workflow"))
    try:
        alerts = await asyncio.to_thread(parse_alerts, await request.body())
        if logs or context.workflow:
            await asyncio.to_thread(check_logs, logs, caseload.settings)
            await asyncio.to_thread(plan, caseload, alerts[0], logs, context, confined=True)
    except PhasegateError as error:
        return JSONResponse({"detail": str(error)}, 400)
    stored: list[tuple[str, bool]] = []
    try:
        for alert in alerts:
            stored.append(
                await asyncio.to_thread(queue, caseload, alert, logs, context, case_of(alert))
            )
    except PhasegateError as error:
        # The request is sound and the set-up is not, so a sender that retries should keep it.
        return JSONResponse({"detail": str(error)}, 503)
    cases = [{"case": case, "new": new} for case, new in stored]
    # Once stored, a case runs even if the server dies before this task does.
    start = BackgroundTask(submit_each, [case for case, new in stored if new])
    return JSONResponse(cases[0] | {"cases": cases}, 202, background=start)


route = Route("/webhook", receive, methods=["POST"])
