"""Errors that reach the user as one sentence, with no traceback."""

from pydantic import ValidationError


class PhasegateError(RuntimeError):
    """Something the user can fix. The message names the place and the fix.

    A LangGraph server hides the message of any error that is not of a built-in kind.
    """


class ModelError(PhasegateError):
    """The model's endpoint is unusable: unreachable, unauthorised or out of quota.

    It stops the run, and the case stays resumable.
    """


class ReplyError(PhasegateError):
    """One task got no usable reply, or had no budget left for one. The case goes on without it."""


def describe(error: ValidationError) -> str:
    """Each of pydantic's complaints as `place: problem`, without the offending values."""
    return "; ".join(
        ": ".join(filter(None, [".".join(map(str, problem["loc"])), problem["msg"]])).replace(
            "Value error, ", ""
        )
        for problem in error.errors()
    )
