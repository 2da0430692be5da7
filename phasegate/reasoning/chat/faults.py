"""What a failed request means, whichever provider's exception it came as."""

import re
from dataclasses import dataclass
from typing import Literal

from langchain_core.exceptions import ContextOverflowError, ModelRefusalError

from phasegate.errors import ReplyError

Kind = Literal[
    "unreachable",
    "unauthorised",
    "unknown_model",
    "quota",
    "busy",
    "hang",
    "overflow",
    "filtered",
    "rejected",
]

# Providers agree on neither status nor code for these, so their words decide.
SIGNS: dict[Kind, str] = {
    "quota": r"insufficient.(quota|balance|credits|funds)|credit balance|billing_\w*limit",
    "overflow": r"context.(length|window|size)|prompt is too long|input is too long"
    r"|maximum number of tokens|reduce the length|request too large",
    "filtered": r"content.(filter|management policy|policy)|ResponsibleAIPolicy|usage polic",
    "unauthorised": r"(invalid|incorrect).api.key|api.key not valid",
    "unknown_model": r"model.not.found|DeploymentNotFound|(unknown|invalid|no such) model"
    r"|model\b.{0,80}(not found|not exist)|not a valid model",
}
STATUSES: dict[int | None, Kind] = {
    401: "unauthorised",
    402: "quota",
    403: "unauthorised",
    404: "unknown_model",
    405: "unknown_model",
    400: "rejected",
    413: "overflow",
    422: "rejected",
    501: "rejected",
}
UNSUPPORTED = r"(tool|response_format|json_schema).{0,60}(support|requires)|support.{0,60}tool"
NO_CONNECTION = {"ConnectError", "ConnectTimeout", "UnsupportedProtocol", "InvalidURL"}
WINDOW = r"(?:maximum context length is|n_ctx'?\"?:|context size \(|tokens >) ?(\d{4,})"


class Unavailable(ReplyError):
    """The endpoint kept failing or hanging. Unlike other ReplyErrors, a later try may succeed."""


@dataclass(frozen=True)
class Fault:
    kind: Kind
    text: str
    """The endpoint's own words, with no key in them."""
    wait: float | None = None
    """Seconds, from Retry-After."""
    window: int | None = None
    """The context window, if the endpoint stated it."""


def classify(error: BaseException, shown: str) -> Fault:
    """`shown` is the error's text with secrets masked, which may hide the words that decide."""
    text = f"{error} {getattr(error, 'body', '')}"[:8000]
    headers = getattr(getattr(error, "response", None), "headers", None) or {}
    wait = str(headers.get("retry-after", ""))
    window = re.search(WINDOW, text)
    return Fault(
        _kind(error, text),
        shown,
        wait=float(wait) if re.fullmatch(r"\d+(\.\d+)?", wait) else None,
        window=int(window[1]) if window else None,
    )


def _kind(error: BaseException, text: str) -> Kind:
    causes = _causes(error)
    names = {type(cause).__name__ for cause in causes}
    status = next(filter(None, (getattr(cause, "status_code", None) for cause in causes)), None)
    if names & NO_CONNECTION:
        return "unreachable"
    if any("Timeout" in name for name in names):
        return "hang"
    if isinstance(error, ContextOverflowError):
        return "overflow"
    if isinstance(error, ModelRefusalError) or "ContentFilterFinishReasonError" in names:
        return "filtered"
    if status == 401:
        return "unauthorised"
    for kind, sign in SIGNS.items():
        if re.search(sign, text, re.IGNORECASE):
            return kind
    if isinstance(error, NotImplementedError) or re.search(UNSUPPORTED, text, re.IGNORECASE):
        return "rejected"
    return STATUSES.get(status, "busy")


def _causes(error: BaseException) -> list[BaseException]:
    causes = [error]
    while (cause := causes[-1].__cause__) and cause not in causes:
        causes.append(cause)
    return causes
