"""LangSmith tracing, when the user has turned it on."""

import langsmith
from langsmith.utils import tracing_is_enabled

from phasegate.evidence.render.secrets import mask_value


def mask_traces() -> None:
    """Mask all that is traced: a run's own input, and a tool's output, come to it unmasked.

    A client that the user has configured is theirs, and is left alone.
    """
    if tracing_is_enabled() is True and not langsmith.get_tracing_context()["client"]:
        langsmith.configure(client=langsmith.Client(anonymizer=mask_value))
