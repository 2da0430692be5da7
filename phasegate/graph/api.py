"""The Python API. Each call has an async form, and a plain one that also works in a notebook."""

import asyncio
from collections.abc import Callable, Coroutine, Mapping, Sequence
from datetime import datetime
from functools import partial, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, ParamSpec, TypedDict, TypeVar, Unpack

from anyio.from_thread import start_blocking_portal

from phasegate.cases.alert import Alert
from phasegate.cases.case import case_id
from phasegate.cases.report import Report
from phasegate.errors import PhasegateError
from phasegate.evidence.alerts.read import read_alerts
from phasegate.evidence.bounds import read_bound
from phasegate.graph import steering
from phasegate.graph.investigation import caseload_of
from phasegate.graph.run import Listener, Paused, claimed, run_case
from phasegate.nodes.investigation import Caseload
from phasegate.nodes.opening import Context, begin, model_names, only, plan
from phasegate.settings import Settings, Tier, load_settings
from phasegate.workflows.schema import Workflow

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

    from phasegate.prompts.skills import Skill

Paths = str | Path | Sequence[str | Path]
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Options(TypedDict, total=False):
    """What every call takes."""

    model: "str | BaseChatModel | None"
    models: Mapping[Tier, "str | BaseChatModel"] | None
    workflow: str | Path | Workflow | None
    skills: Sequence["Skill"]
    settings: Settings | None


async def ainvestigate(
    alert: str | Path | dict[str, Any] | Alert,
    logs: Paths = (),
    *,
    rules: Paths = (),
    indicators: Paths = (),
    since: str | datetime | None = None,
    until: str | datetime | None = None,
    year: int | None = None,
    zone: str | None = None,
    case: str | None = None,
    pause: bool = False,
    on_event: Listener | None = None,
    **options: Unpack[Options],
) -> Report | Paused:
    """Investigate one alert: a file, a sentence, JSON text or a dict.

    The result is a `Report`, unless `pause` is set.
    """
    options["settings"] = (options.get("settings") or load_settings()).assuming(year, zone)
    caseload, id = _caseload(options), case_id(case)

    def open_case() -> None:
        setup = plan(
            caseload,
            alert if isinstance(alert, Alert) else only(read_alerts(alert)),
            _listed(logs),
            Context(pause=pause),
            confined=False,
            rules=_listed(rules),
            indicators=_listed(indicators),
            since=read_bound("since", since),
            until=read_bound("until", until),
        )
        if caseload.record.cases(id=id)[1] or not begin(caseload, id, setup):
            raise PhasegateError(f"Case {id} already exists: resume it, or choose another id.")

    return await _run(caseload, id, open_case, on_event)


async def aresume(
    case: str,
    *,
    phase: str | None = None,
    note: str | None = None,
    on_event: Listener | None = None,
    **options: Unpack[Options],
) -> Report | Paused:
    """Continue a stopped case, or answer a paused one. A model given here replaces the case's."""
    caseload = _caseload(options)
    record = caseload.record

    def answer() -> None:
        if phase or steering.state_of(record, case).awaiting:
            steering.approve(record, case, phase, note)
        elif note:
            steering.note(record, case, note)
        _switch_models(caseload, case)

    return await _run(caseload, case, answer, on_event)


async def aask(
    case: str, question: str, *, on_event: Listener | None = None, **options: Unpack[Options]
) -> Report | Paused:
    """Continue a finished case with a question."""
    caseload = _caseload(options)

    def reopen() -> None:
        steering.ask(caseload.record, case, question)
        _switch_models(caseload, case)

    return await _run(caseload, case, reopen, on_event)


async def afork(
    case: str,
    round: int,
    *,
    note: str | None = None,
    new_case: str | None = None,
    on_event: Listener | None = None,
    **options: Unpack[Options],
) -> Report | Paused:
    """Rerun a case from the start of a round, as a new case. The original is left whole."""
    caseload, child = _caseload(options), case_id(new_case)
    copy = partial(steering.fork, caseload.record, case, round, note, _named(caseload), child)
    return await _run(caseload, child, copy, on_event)


def _caseload(options: Options) -> Caseload:
    settings = options.get("settings") or load_settings()
    return caseload_of(**options | Options(settings=settings))


def _named(caseload: Caseload) -> dict[Tier, str]:
    """The models that this call named, leaving out any that only the settings do."""
    return model_names(caseload.settings, None, caseload.models) if caseload.models else {}


def _switch_models(caseload: Caseload, case: str) -> None:
    record = caseload.record
    if (models := _named(caseload)) and record.case(case).status != "finished":
        record.change_setup(case, steering.with_models(record.setup(case), models))
        record.update(case, reasoner="model")


def _listed(paths: Paths) -> Sequence[str | Path]:
    return [paths] if isinstance(paths, str | Path) else paths


async def _run(
    caseload: Caseload, case: str, prepare: Callable[[], object], listen: Listener | None
) -> Report | Paused:
    try:
        with claimed(caseload.settings, case):
            await asyncio.to_thread(prepare)
            return await run_case(caseload, case, listen)
    finally:
        caseload.close()


def _blocking(
    call: Callable[Arguments, Coroutine[Any, Any, Result]],
) -> Callable[Arguments, Result]:
    """Run on a loop of our own, since a notebook's is already running."""

    @wraps(call)
    def run(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        with start_blocking_portal() as portal:
            result: Result = portal.call(partial(call, *args, **kwargs))
        return result

    run.__name__ = run.__qualname__ = call.__name__.removeprefix("a")
    return run


investigate = _blocking(ainvestigate)
resume = _blocking(aresume)
ask = _blocking(aask)
fork = _blocking(afork)
