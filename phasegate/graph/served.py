"""What langgraph.json names. A server may load this file under a second module name."""

from contextlib import AbstractAsyncContextManager
from typing import Any

from langgraph.checkpoint.base import BaseCheckpointSaver

from phasegate.checkpoints.savers import open_saver
from phasegate.graph.guide import build_guide
from phasegate.graph.hosting import caseload
from phasegate.graph.investigation import wire

investigation = wire(caseload)
guide = build_guide(settings=caseload.settings)


def checkpointer() -> AbstractAsyncContextManager[BaseCheckpointSaver[Any]]:
    """The command line's own, so that one URL moves both and a deleted case leaves nothing."""
    return open_saver(caseload.settings)
