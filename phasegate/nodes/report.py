"""The report: the reasoner concludes, the gates rule on its verdict, and code adds the rest."""

import asyncio

from phasegate.cases.history import history
from phasegate.cases.state import State, Update
from phasegate.errors import ReplyError
from phasegate.nodes.investigation import Investigation
from phasegate.nodes.operator import with_notes
from phasegate.nodes.steps import shortfall
from phasegate.reasoning.conclusion import compose, quotable
from phasegate.reasoning.grounds import bars


async def report(state: State, run: Investigation) -> Update:
    file = run.file
    state, notes = await asyncio.to_thread(with_notes, file.record, state)
    past = history(await asyncio.to_thread(file.record.steps, file.case))
    findings = [finding for finding in past.findings.values() if finding.credible]
    barred = await asyncio.to_thread(bars, file, state, findings)
    view = run.view(state, state.usage)
    evidence = await asyncio.to_thread(quotable, view, findings)
    try:
        conclusion = await run.reasoner.conclude(view, findings, barred, evidence)
    except ReplyError as error:
        conclusion = None
        past.gaps += shortfall("The report's writer", error)
    document = await asyncio.to_thread(compose, view, past, conclusion, barred, evidence)
    return {"report": document, "journal": notes, "usage": document.usage}
