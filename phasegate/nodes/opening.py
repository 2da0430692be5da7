"""Opening a case: from an alert and a caller's choices to a stored set-up."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from importlib.util import find_spec
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel, Field

from phasegate.cases.alert import Alert
from phasegate.cases.case import Case, Setup, thread_id
from phasegate.errors import PhasegateError
from phasegate.evidence.roots import confine
from phasegate.nodes.investigation import OBJECT, Caseload
from phasegate.reasoning.chat.models import PROVIDERS, tier_models
from phasegate.settings import Settings, Tier
from phasegate.workflows.checks import INVESTIGATION
from phasegate.workflows.load import builtin_names, load_workflow, workflow_path
from phasegate.workflows.schema import Workflow

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel


def _model(description: str, *nodes: str) -> Any:
    return Field(None, description=description, json_schema_extra={"langgraph_nodes": list(nodes)})


class Context(BaseModel):
    """How to investigate. Anything left empty follows the settings and the workflow."""

    workflow: str | None = Field(
        None, description="A built-in workflow, or one named in phasegate.toml."
    )
    model: str | None = Field(
        None, description="The model for every tier. With none named anywhere, rules reason."
    )
    fast_model: str | None = _model(
        "For discovery's Experts and the Director Decision.",
        "broadcast_expert",
        "director_decision",
    )
    standard_model: str | None = _model(
        "For the Expert in trace, and the Critic.", "single_expert", "critic"
    )
    strong_model: str | None = _model("For the Director and the report.", "director", "report")
    max_rounds: int | None = Field(None, ge=1, description="The most rounds.")
    max_tokens: int | None = Field(None, ge=1, description="The most tokens for the case.")
    max_cost: float | None = Field(None, gt=0, description="The most US dollars for the case.")
    max_seconds: float | None = Field(None, gt=0, description="The most seconds of work.")
    pause: bool = Field(False, description="Wait for the operator at each transition.")


def only(alerts: list[Alert]) -> Alert:
    if len(alerts) > 1:
        raise PhasegateError(
            f"A case takes one alert, and this holds {len(alerts)}: "
            "split them with `phasegate.read_alerts`, the command line or the webhook."
        )
    return alerts[0]


def model_names(
    settings: Settings, model: str | None, tiers: Mapping[Tier, "str | BaseChatModel"]
) -> dict[Tier, str]:
    names = {
        tier: given if isinstance(given, str) else OBJECT + type(given).__name__
        for tier, given in tiers.items()
    }
    return tier_models(settings, model, names)


def check_providers(caseload: Caseload, names: Iterable[str]) -> None:
    """A caller of the API may pick a model, but not whose servers the logs are sent to."""
    own = model_names(caseload.settings, None, caseload.models).values()
    allowed = set(map(_provider, own)) or {"openai"}
    for name in names:
        if _provider(name) not in allowed:
            raise PhasegateError(
                f"This server uses only models from {' and '.join(sorted(allowed))}, "
                f"and {name!r} is from {_provider(name)}."
            )


def _provider(name: str) -> str:
    prefix, _, rest = name.partition(":")
    return prefix if rest and prefix in (*PROVIDERS, "azure_openai") else "openai"


def plan(
    caseload: Caseload,
    alert: Alert,
    logs: Sequence[str | Path],
    context: Context,
    *,
    confined: bool,
    rules: Sequence[str | Path] = (),
    indicators: Sequence[str | Path] = (),
    since: datetime | None = None,
    until: datetime | None = None,
) -> Setup:
    """Check a request and settle everything that the case will run with."""
    settings = caseload.settings
    logs = logs or settings.logs
    if confined:
        confine(logs, settings)
    workflow = _workflow(caseload, context)
    chosen: dict[Tier, str | None] = {
        "fast": context.fast_model,
        "standard": context.standard_model,
        "strong": context.strong_model,
    }
    tiers = {} if context.model else dict(caseload.models)
    tiers |= {tier: name for tier, name in chosen.items() if name}
    models = model_names(settings, context.model, tiers)
    if confined:
        check_providers(caseload, models.values())
    _check_reasoner(workflow, models, settings)
    _check_sources(workflow, settings, logs=bool(logs), model=bool(models))
    return Setup(
        alert=alert,
        logs=_absolute(logs),
        workflow=workflow.model_dump(mode="json"),
        models=models,
        rules=_absolute(rules),
        indicators=_absolute([*indicators, *settings.indicators]),
        since=since,
        until=until,
        year=settings.reading.year,
        zone=settings.reading.zone,
        pause=context.pause,
        confined=confined,
    )


def begin(caseload: Caseload, case: str, setup: Setup, *, read: bool = True) -> bool:
    """Store a new case. False if its id is taken.

    With `read`, logs and rules are tried first, so that bad input leaves no case behind.
    """
    run = caseload.prepare(case, setup)
    if read and setup.logs:
        run.file.matches  # noqa: B018 - reads the logs and runs the rules
    stored = Case(
        id=case,
        title=setup.alert.title[:300],
        reasoner="model" if setup.models else "rules",
        phase=run.workflow.phases[0].id,
        thread=thread_id(case) if setup.confined else None,
    )
    if not caseload.record.create(stored, setup):
        return False
    caseload.release(case)
    if read:
        caseload.hold(run)
    return True


def _absolute(paths: Sequence[str | Path]) -> list[str]:
    return list(dict.fromkeys(str(Path(path).expanduser().absolute()) for path in paths))


def _workflow(caseload: Caseload, context: Context) -> Workflow:
    """A context names a workflow and never a file, since it may come from any caller."""
    known = {name: workflow_path(name) for name in builtin_names()} | caseload.settings.workflows
    if context.workflow and context.workflow not in known:
        raise PhasegateError(
            f"There is no workflow {context.workflow!r}: choose from {', '.join(known)}."
        )
    source: str | Path | Workflow = known[context.workflow or "investigation"]
    if caseload.workflow and not context.workflow:
        source = caseload.workflow
    workflow = load_workflow(source, "investigation")
    limits = {name: getattr(context, f"max_{name}") for name, _ in workflow.budget}
    budget = workflow.budget.model_copy(update={k: v for k, v in limits.items() if v})
    return workflow.model_copy(update={"budget": budget})


def _check_sources(workflow: Workflow, settings: Settings, *, logs: bool, model: bool) -> None:
    experts = [expert.id for expert in workflow.experts]
    for name, source in settings.live.items():
        # A source may be meant for the Experts of another workflow.
        others = (workflow_path("investigation"), *settings.workflows.values())
        known = chain(experts, (e.id for other in others for e in load_workflow(other).experts))
        if source.expert not in known:
            raise PhasegateError(
                f"live.{name}.expert in phasegate.toml must be one of {', '.join(experts)}."
            )
    live = any(source.expert in experts for source in settings.live.values())
    if live and model and not find_spec("mcp"):
        raise PhasegateError(
            'Live sources need an extra: run `pip install ".[mcp]"` in Phasegate\'s checkout.'
        )
    if logs or (model and (live or any(expert.tools for expert in workflow.experts))):
        return
    raise PhasegateError(
        "Live sources need a model to query them: name one, or give local logs for the rules."
        if live
        else "No logs were given: name at least one file, folder or archive."
    )


def _check_reasoner(workflow: Workflow, models: Mapping[Tier, str], settings: Settings) -> None:
    custom = [
        name
        for phase in workflow.phases
        if (name := phase.envelope.output) and name not in INVESTIGATION.outputs
    ]
    if custom and not models:
        raise PhasegateError(
            f"The rules reasoner cannot fill the output schema {custom[0]!r}: name a model."
        )
    unpriced = sorted(set(models.values()) - set(settings.prices))
    if workflow.budget.cost and unpriced:
        raise PhasegateError(
            f'A cost budget needs prices: add [prices."{unpriced[0]}"] to phasegate.toml.'
        )
