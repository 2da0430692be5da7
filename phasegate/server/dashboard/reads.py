"""What the pages read, other than the view of one case."""

import json
from datetime import timedelta
from typing import Any

import sqlalchemy as sa
from prometheus_client import CONTENT_TYPE_LATEST
from pydantic import Field
from starlette.responses import Response

from phasegate.cases import tables
from phasegate.cases.case import Status
from phasegate.cases.work import Verdict, now
from phasegate.errors import PhasegateError
from phasegate.reports.files import FORMATS
from phasegate.reports.stats import Stats, stats
from phasegate.reports.text import laid_out, rerun_command
from phasegate.server.dashboard.endpoint import Asked, Form
from phasegate.server.dashboard.metrics import exposition

PAGE = 50


class Filters(Form):
    text: str | None = Field(None, max_length=500)
    phase: str | None = None
    status: Status | None = None
    verdict: Verdict | None = None
    hours: float | None = Field(None, gt=0, le=1e6)
    offset: int = Field(0, ge=0, le=10**9)


class CallKey(Form):
    round: int = Field(ge=0, le=10**9)
    role: str
    turn: int = Field(ge=0, le=10**9)


def cases(asked: Asked) -> dict[str, Any]:
    filters = asked.form(Filters)
    since = now() - timedelta(hours=filters.hours) if filters.hours else None
    page, total = asked.record.cases(
        **filters.model_dump(exclude={"hours"}), since=since, limit=PAGE
    )
    c = tables.cases.c
    paused = sa.select(c.phase, sa.func.count().filter(c.status == "paused")).group_by(c.phase)
    with asked.record.transaction() as connection:
        by_phase = dict(connection.execute(paused).all())
    return {
        "cases": page,
        "total": total,
        "offset": filters.offset,
        "limit": PAGE,
        "phases": sorted(filter(None, by_phase)),
        "paused": sum(by_phase.values()),
    }


def evidence(asked: Asked) -> dict[str, Any]:
    """The events and queries named in the query string, in that order."""
    record, case = asked.record, asked.case
    event_ids, query_ids = asked.query.getlist("event"), asked.query.getlist("query")
    events, queries = record.events(case, event_ids), record.queries(case, query_ids)
    setup, brief = record.setup(case), record.briefs(case).get(0)
    reading = setup.reading(brief.coverage) if brief else {}
    return {
        "events": [
            event.model_copy(update={"raw": laid_out(event.raw)})
            for event in filter(None, map(events.get, event_ids))
        ],
        "queries": [
            query.model_dump() | {"command": rerun_command(query, setup.logs, reading)}
            for query in filter(None, map(queries.get, query_ids))
        ],
    }


def call(asked: Asked) -> dict[str, Any]:
    key = asked.form(CallKey)
    for found in asked.record.calls(asked.case, **key.model_dump()):
        options = dict(found.request)
        messages = options.pop("messages", [])
        return found.model_dump(exclude={"request"}) | {
            "prompt": [part for message in messages for part in _parts(message)],
            "options": _text(options),
            "reply": _parts({"role": "assistant"} | found.reply) if found.reply else [],
        }
    raise PhasegateError(f"Case {asked.case} has no such model call.")


def _text(value: Any) -> str:
    return laid_out(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))


def _parts(message: dict[str, Any]) -> list[tuple[str, str]]:
    """A message's text and each of its tool calls, with a name for each."""
    role = message.get("role") or message.get("type", "message")
    content = message.get("content")
    used = [*message.get("tool_calls", []), *message.get("invalid_tool_calls", [])]
    parts = [_tool_call(role, use.get("function", use)) for use in used]
    return [(role, _text(content)), *parts] if content else parts


def _tool_call(role: str, use: dict[str, Any]) -> tuple[str, str]:
    """Prompts are stored in OpenAI's form, and replies in LangChain's."""
    given = use.get("arguments", use.get("args"))
    return f"{role} calls {use.get('name')}", _text(given)


def report(asked: Asked) -> Response:
    case, suffix = asked.record.case(asked.case).id, "." + asked.path["format"]
    found = asked.record.report(case)
    if not found or suffix not in FORMATS:
        raise PhasegateError(f"Case {case} has no report of that kind.")
    return Response(
        FORMATS[suffix]([found]),
        media_type="application/octet-stream",
        headers={"Content-Disposition": f'attachment; filename="{case}{suffix}"'},
    )


def figures(asked: Asked) -> Stats:
    return stats(asked.record)


def metrics(asked: Asked) -> Response:
    return Response(exposition(stats(asked.record)), media_type=CONTENT_TYPE_LATEST)
