"""A run over labelled cases, as a LangSmith experiment that stays local unless told otherwise."""

import asyncio
import re
import time
import uuid
import warnings
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from langsmith import Client, aevaluate, tracing_context
from langsmith.schemas import Example
from langsmith.utils import LangSmithError

from phasegate.cases.case import case_id
from phasegate.cases.record import Record
from phasegate.cases.report import Report
from phasegate.errors import ModelError, PhasegateError
from phasegate.evaluation.folders import Labelled
from phasegate.evaluation.scores import Outcome, Scores, outcome, score
from phasegate.graph.api import ainvestigate
from phasegate.graph.investigation import caseload_of
from phasegate.settings import Settings


def right(outputs: dict[str, Any]) -> dict[str, Any]:
    return {"key": "right", "score": outputs["verdict"] == outputs["truth"]}


def key_facts(outputs: dict[str, Any]) -> dict[str, Any]:
    total = outputs["key_facts"]
    return {"key": "key_facts", "score": 1 - len(outputs["missed"]) / total if total else None}


async def evaluate(
    cases: list[Labelled],
    settings: Settings,
    *,
    model: str | None = None,
    workflow: str | None = None,
    rules: Sequence[Path] = (),
    jobs: int = 1,
    upload: bool = False,
    done: Callable[[Outcome], None] = lambda _: None,
) -> Scores:
    """Investigate each case. They stay in the record, with their truth, to be opened later."""
    caseload_of(workflow, settings=settings)  # A bad workflow is one error, not one for each case.
    record, batch = Record(settings), case_id()
    fatal: list[PhasegateError] = []

    async def investigate(inputs: dict[str, Any]) -> dict[str, Any]:
        labelled = cases[inputs["number"]]
        folder, truth, start = labelled.folder, labelled.truth, time.monotonic()
        name = re.sub(r"[^A-Za-z0-9.-]", "_", folder.name)[:30]
        try:
            if fatal:
                raise fatal[0]
            # Under a local experiment's run, LangChain's tracer would still post its children.
            with nullcontext() if upload else tracing_context(enabled=False, parent=False):
                report = await ainvestigate(
                    folder / "alert.json",
                    folder / "logs",
                    case=f"eval-{batch}-{inputs['number']}-{name}",
                    model=model,
                    workflow=workflow,
                    rules=rules,
                    settings=settings,
                )
            assert isinstance(report, Report)
            record.update(report.case, truth=truth.verdict)
            seconds = time.monotonic() - start
            result = outcome(folder.name, truth, report, record, seconds)
        except Exception as error:  # noqa: BLE001 - one case's failure is that case's score
            if isinstance(error.__cause__, ModelError):
                fatal.append(error.__cause__)
            facts = truth.key_facts
            result = Outcome(
                name=folder.name,
                truth=truth.verdict,
                error=str(error) or repr(error),
                key_facts=len(facts),
                missed=facts,
            )
        if not fatal:
            done(result)
        return result.model_dump()

    examples = [
        Example(
            id=uuid.uuid4(),
            dataset_id=uuid.uuid5(uuid.NAMESPACE_OID, batch),
            inputs={"number": number, "name": labelled.folder.name},
            outputs=labelled.truth.model_dump(),
        )
        for number, labelled in enumerate(cases)
    ]
    try:
        # Without an upload the client must never ask its server for anything.
        client = Client() if upload else Client(auto_batch_tracing=False, info={})
        data = await asyncio.to_thread(_publish, client, batch, examples) if upload else examples
        with warnings.catch_warnings(), tracing_context(enabled=upload):
            warnings.filterwarnings("ignore", module="langsmith|phasegate.evaluation")
            results = await aevaluate(
                investigate,
                data=data,
                evaluators=[right, key_facts],
                experiment_prefix="phasegate",
                metadata={"model": model, "workflow": workflow},
                max_concurrency=jobs,
                client=client,
                upload_results=upload,
            )
            outcomes = [Outcome(**row["run"].outputs or {}) async for row in results]
    except LangSmithError as error:
        raise PhasegateError(f"LangSmith refused the upload: {str(error)[:200]}") from None
    if fatal:
        raise fatal[0]
    return score(sorted(outcomes, key=lambda each: each.name))


def _publish(client: Client, batch: str, examples: list[Example]) -> str:
    dataset = client.create_dataset(f"phasegate-{batch}")
    rows = [{"inputs": example.inputs, "outputs": example.outputs} for example in examples]
    client.create_examples(dataset_id=dataset.id, examples=rows)
    return dataset.name
