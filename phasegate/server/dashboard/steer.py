"""What the pages change. An operator's step goes into the record, and then the server runs it."""

from collections.abc import Callable
from typing import Any, Literal

from starlette.requests import Request
from starlette.responses import Response

from phasegate.errors import PhasegateError
from phasegate.evidence.alerts.parse import parse_alerts
from phasegate.graph import deletion, steering
from phasegate.nodes.opening import Context, check_providers, model_names, only
from phasegate.server import runs
from phasegate.server.access import check_logs
from phasegate.server.dashboard.endpoint import Asked, Endpoint, Form, guarded, in_thread, respond
from phasegate.workflows.load import builtin_names, load_workflow


class NewCase(Form):
    alert: str
    logs: tuple[str, ...] = ()
    workflow: str | None = None
    pause: bool = False


class Approval(Form):
    round: int
    """That of the proposal which the operator was looking at."""
    phase: str | None = None
    note: str | None = None


class Remark(Form):
    text: str


class Fork(Form):
    round: int
    note: str | None = None
    model: str | None = None


class Truth(Form):
    truth: Literal["malicious", "benign"] | None


def then_run(prepare: Callable[[Asked], str]) -> Endpoint:
    """`prepare` writes to the record, and names the case that is to run."""

    async def handle(request: Request) -> Response:
        case = await in_thread(request, prepare)
        await runs.submit(case)
        return respond({"case": case})

    return guarded(handle)


def offer(asked: Asked) -> dict[str, Any]:
    """What the form for a new case can choose from, and what it will run with."""
    settings = runs.caseload.settings
    builtin = [name for name in builtin_names() if load_workflow(name).kind == "investigation"]
    return {
        "workflows": list(dict.fromkeys(["investigation", *builtin, *settings.workflows])),
        "models": list(dict.fromkeys(model_names(settings, None, {}).values())),
        "roots": list(map(str, settings.log_roots)),
        "logs": list(map(str, settings.logs)),
    }


def start(asked: Asked) -> str:
    new = asked.form(NewCase)
    check_logs(new.logs, runs.caseload.settings)
    context = Context(workflow=new.workflow, pause=new.pause)
    return steering.queue(runs.caseload, only(parse_alerts(new.alert)), new.logs, context)[0]


def approve(asked: Asked) -> str:
    answer = asked.form(Approval)
    if asked.record.case(asked.case).round != answer.round:
        raise PhasegateError(
            "Someone else has answered that transition, and the case has moved on."
        )
    steering.approve(asked.record, asked.case, answer.phase, answer.note)
    return asked.case


def ask(asked: Asked) -> str:
    steering.ask(asked.record, asked.case, asked.form(Remark).text)
    return asked.case


def fork(asked: Asked) -> str:
    wanted = asked.form(Fork)
    models = model_names(runs.caseload.settings, wanted.model, {}) if wanted.model else {}
    check_providers(runs.caseload, models.values())
    return steering.fork(asked.record, asked.case, wanted.round, wanted.note, models)


def resume(asked: Asked) -> str:
    if asked.record.case(asked.case).status in ("finished", "paused"):
        raise PhasegateError(f"Case {asked.case} has not stopped, so there is nothing to resume.")
    runs.check_unclaimed(asked.case)
    asked.record.update(asked.case, status="queued", error=None)
    return asked.case


def note(asked: Asked) -> None:
    steering.note(asked.record, asked.case, asked.form(Remark).text)


def truth(asked: Asked) -> None:
    asked.record.update(asked.case, truth=asked.form(Truth).truth)


@guarded
async def cancel(request: Request) -> Response:
    case = await in_thread(request, lambda asked: asked.record.case(asked.case))
    if case.status == "finished":
        raise PhasegateError(f"Case {case.id} has already finished.")
    await runs.cancel(case.id)
    return respond(None)


@guarded
async def delete(request: Request) -> Response:
    case, caseload = request.path_params["case"], runs.caseload
    await runs.forget(case)
    await deletion.delete(caseload.settings, caseload.record, case)
    return respond(None)
