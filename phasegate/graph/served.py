"""What langgraph.json names. A server may load this file under a second module name."""

import sys
from contextlib import AbstractAsyncContextManager
from typing import Any

from langgraph.checkpoint.base import BaseCheckpointSaver

from phasegate.checkpoints.savers import open_saver
from phasegate.errors import PhasegateError
from phasegate.graph.guide import build_guide
from phasegate.graph.hosting import caseload
from phasegate.graph.investigation import wire

GUARD = "phasegate.server.access"

# A server imports its `http.app` before its graphs. With no guard, any web page could call it.
if sys.modules.keys() & {"langgraph_api", "aegra_api"} and GUARD not in sys.modules:
    raise PhasegateError(
        'These graphs need their access guard: add "http": {"app": "phasegate.server.app:app"} '
        "to langgraph.json."
    )

investigation = wire(caseload)
guide = build_guide(settings=caseload.settings)


def checkpointer() -> AbstractAsyncContextManager[BaseCheckpointSaver[Any]]:
    """The command line's own, so that one URL moves both and a deleted case leaves nothing."""
    return open_saver(caseload.settings)
