"""Turns a plain function into a route: input checked, work off the event loop, errors as JSON."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import to_json
from starlette.datastructures import QueryParams
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from phasegate.cases.record import Record, UnknownCase
from phasegate.errors import PhasegateError, describe
from phasegate.graph.hosting import caseload

Model = TypeVar("Model", bound=BaseModel)
Endpoint = Callable[[Request], Awaitable[Response]]

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
HEADERS = {
    "Content-Security-Policy": POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Form(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True)


@dataclass(frozen=True)
class Asked:
    """A request that has been read in full, for a function that runs in a thread."""

    path: dict[str, str]
    query: QueryParams
    body: bytes

    @property
    def case(self) -> str:
        return self.path["case"]

    @property
    def record(self) -> Record:
        return caseload.record

    def form(self, model: type[Model]) -> Model:
        """The JSON body, or if there is none the query string."""
        try:
            if self.body:
                return model.model_validate_json(self.body)
            return model.model_validate({k: v for k, v in self.query.items() if v})
        except ValidationError as error:
            raise PhasegateError(f"The request is not valid: {describe(error)}.") from None


async def in_thread(request: Request, work: Callable[[Asked], Any]) -> Any:
    asked = Asked(request.path_params, request.query_params, await request.body())
    return await asyncio.to_thread(work, asked)


def respond(answer: Any) -> Response:
    if isinstance(answer, Response):
        return answer
    return Response(to_json(answer), media_type="application/json")


def guarded(handle: Endpoint) -> Endpoint:
    async def endpoint(request: Request) -> Response:
        try:
            response = await handle(request)
        except PhasegateError as error:
            status = 404 if isinstance(error, UnknownCase) else 400
            response = JSONResponse({"detail": str(error)}, status)
        response.headers.update(HEADERS)
        return response

    return endpoint


def threaded(work: Callable[[Asked], Any]) -> Endpoint:
    return guarded(lambda request: in_thread(request, lambda asked: respond(work(asked))))
