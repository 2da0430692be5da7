"""Investigate a security alert against raw logs.

Names are imported on first use, so that the command line does not pay for LangGraph to say --help.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from phasegate.cases.report import Report
    from phasegate.errors import PhasegateError
    from phasegate.evidence.alerts.read import read_alerts
    from phasegate.graph.api import (
        aask,
        afork,
        ainvestigate,
        aresume,
        ask,
        fork,
        investigate,
        resume,
    )
    from phasegate.graph.guide import build_guide
    from phasegate.graph.investigation import build_graph
    from phasegate.graph.run import Paused
    from phasegate.prompts.skills import Skill
    from phasegate.settings import Settings
    from phasegate.workflows.load import load_workflow
    from phasegate.workflows.outputs import Answer, Conclusion
    from phasegate.workflows.schema import Budget, Envelope, Expert, Phase, Workflow

_MODULES = {
    "cases.report": "Report",
    "errors": "PhasegateError",
    "evidence.alerts.read": "read_alerts",
    "graph.api": "investigate ainvestigate resume aresume ask aask fork afork",
    "graph.guide": "build_guide",
    "graph.investigation": "build_graph",
    "graph.run": "Paused",
    "prompts.skills": "Skill",
    "settings": "Settings",
    "workflows.load": "load_workflow",
    "workflows.outputs": "Answer Conclusion",
    "workflows.schema": "Budget Envelope Expert Phase Workflow",
}
__all__ = [
    "Answer", "Budget", "Conclusion", "Envelope", "Expert", "Paused", "Phase", "PhasegateError",
    "Report", "Settings", "Skill", "Workflow", "aask", "afork", "ainvestigate", "aresume", "ask",
    "build_graph", "build_guide", "fork", "investigate", "load_workflow", "read_alerts", "resume",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    for module, names in _MODULES.items():
        if name in names.split():
            return getattr(import_module(f"phasegate.{module}"), name)
    raise AttributeError(f"module 'phasegate' has no attribute {name!r}")
