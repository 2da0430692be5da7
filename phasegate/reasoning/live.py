"""Live sources: the allowed tools of MCP servers, for the length of one Expert's task."""

import asyncio
import os
import re
import tempfile
from collections.abc import AsyncIterator, Awaitable
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any, TextIO, TypeVar

import httpx
from langchain_core.tools import BaseTool, StructuredTool, ToolException
from mcp import ClientSession, McpError, StdioServerParameters, stdio_client, types
from mcp.client.streamable_http import streamable_http_client

from phasegate.errors import PhasegateError
from phasegate.evidence.render.events import as_json
from phasegate.evidence.render.secrets import mask
from phasegate.settings import LiveSource

Result = TypeVar("Result")
VARIABLE = re.compile(r"\$\{(\w+)\}")
LONGEST_DESCRIPTION = 1000
LONGEST_CAUSE = 200


@asynccontextmanager
async def live_tools(
    sources: dict[str, LiveSource],
) -> AsyncIterator[tuple[dict[str, BaseTool], list[str]]]:
    """The tools by name, and a sentence for each source that could not give all of its own."""
    links = [Link(name, source) for name, source in sources.items()]
    try:
        offers = await asyncio.gather(*(link.offer() for link in links))
        tools = {tool.name: tool for offered, _ in offers for tool in offered}
        yield tools, [fault for _, fault in offers if fault]
    finally:
        await asyncio.gather(*(link.close() for link in links))


class Link:
    """One session. It lives in a task of its own, since a failing transport cancels its host."""

    def __init__(self, name: str, source: LiveSource) -> None:
        self.name, self.source = name, source
        self._session: asyncio.Future[ClientSession] = asyncio.Future()
        self._closing = asyncio.Event()
        self._host = asyncio.create_task(self._hold())
        self._fault: str | None = None

    async def offer(self) -> tuple[list[BaseTool], str | None]:
        try:
            listed = await self._answer(self._list())
        except (PhasegateError, ToolException) as error:
            return [], self._fault or self._sentence(f"lists no tools ({error})")
        tools = [self._tool(listed[name]) for name in self.source.tools if name in listed]
        missing = ", ".join(name for name in self.source.tools if name not in listed)
        return tools, self._sentence(f"has no tool named {missing}") if missing else None

    async def close(self) -> None:
        self._closing.set()
        # Long enough for the client to end a process that ignores the end of its input.
        await asyncio.wait([self._host], timeout=5)
        self._host.cancel()

    async def _list(self) -> dict[str, types.Tool]:
        session = await asyncio.shield(self._session)
        await session.initialize()
        listed: dict[str, types.Tool] = {}
        cursor = None
        while True:
            page = await session.list_tools(params=types.PaginatedRequestParams(cursor=cursor))
            listed |= {tool.name: tool for tool in page.tools}
            if not (cursor := page.nextCursor):
                return listed

    def _tool(self, tool: types.Tool) -> BaseTool:
        async def call(**arguments: Any) -> Any:
            if self._fault:
                raise PhasegateError(self._fault)
            result = await self._answer(self._session.result().call_tool(tool.name, arguments))
            if result.isError:
                raise ToolException(self._discreet(" ".join(_texts(result))))
            return _content(result)

        return StructuredTool(
            name=re.sub(r"[^A-Za-z0-9_-]", "_", f"{self.name}_{tool.name}")[:64],
            description=(tool.description or tool.name)[:LONGEST_DESCRIPTION],
            args_schema=tool.inputSchema,
            coroutine=call,
            metadata={"seconds": None},  # The source has a time limit of its own.
        )

    async def _answer(self, request: Awaitable[Result]) -> Result:
        """Wait for the server. One that has failed or hung is not waited for again."""
        asked = asyncio.ensure_future(request)
        try:
            done, _ = await asyncio.wait(
                [asked, self._host], timeout=self.source.timeout, return_when="FIRST_COMPLETED"
            )
        finally:
            asked.cancel()
        error = asked.exception() if asked in done else None
        if asked in done and not error:
            return asked.result()
        if isinstance(error, McpError) and error.error.code != types.CONNECTION_CLOSED:
            raise ToolException(self._discreet(str(error)))
        if done:
            await self.close()
            cause = self._host.result() if self._host.done() else ""
            cause = cause or (_cause(error) if error else "it closed the connection")
            self._fault = self._sentence(f"is down ({self._discreet(cause)[-LONGEST_CAUSE:]})")
        else:
            self._fault = self._sentence(f"gave no answer in {self.source.timeout:g} s")
        raise PhasegateError(self._fault)

    async def _hold(self) -> str:
        """Keep the session open, and at the end say what went wrong with it, if anything."""
        cause = ""
        with await asyncio.to_thread(_scratch) as stderr:
            try:
                async with AsyncExitStack() as stack:
                    read, write, *_ = await self._connect(stack, stderr)
                    session = await stack.enter_async_context(ClientSession(read, write))
                    self._session.set_result(session)
                    await self._closing.wait()
            except Exception as error:  # noqa: BLE001 - each transport has errors of its own
                cause = _cause(error)
            return await asyncio.to_thread(_last_line, stderr) or cause

    async def _connect(self, stack: AsyncExitStack, stderr: TextIO) -> Any:
        source = self.source
        if source.url:
            http = await asyncio.to_thread(
                httpx.AsyncClient, headers=_expanded(source.headers), timeout=None
            )
            await stack.enter_async_context(http)
            return await stack.enter_async_context(
                streamable_http_client(source.url, http_client=http)
            )
        # The process gets PATH, HOME and the like, and none of our keys.
        process = StdioServerParameters(
            command=str(source.command),
            args=source.args,
            env=_expanded(source.env),
            encoding_error_handler="replace",
        )
        return await stack.enter_async_context(stdio_client(process, stderr))

    def _sentence(self, trouble: str) -> str:
        return f"The live source {self.name} {trouble}."

    def _discreet(self, text: str) -> str:
        """A server may quote the credentials that it refuses."""
        for value in (self.source.env | self.source.headers).values():
            given = VARIABLE.sub(lambda name: os.environ.get(name[1], ""), value)
            for word in re.findall(r"\S{8,}", given):
                text = text.replace(word, "[configured]")
        return mask(text)


def _expanded(values: dict[str, str]) -> dict[str, str]:
    def variable(name: re.Match[str]) -> str:
        if not (value := os.environ.get(name[1], "").strip()):
            raise PhasegateError(f"it needs the variable {name[1]}, which is not set")
        return value

    return {key: VARIABLE.sub(variable, value) for key, value in values.items()}


def _texts(result: types.CallToolResult) -> list[str]:
    parts = (getattr(block, "resource", block) for block in result.content)
    return [getattr(part, "text", "(content that is not text)") for part in parts]


def _content(result: types.CallToolResult) -> Any:
    """Servers send a list as structured content, as one block, or as a block for each entry."""
    texts, structured = _texts(result), result.structuredContent
    if structured is not None:
        return structured["result"] if list(structured) == ["result"] else structured
    return texts[0] if len(texts) == 1 else [as_json(text) or text for text in texts]


def _cause(error: BaseException) -> str:
    if isinstance(error, BaseExceptionGroup):
        return _cause(error.exceptions[0])
    if isinstance(error, httpx.HTTPStatusError):  # Its message holds the URL.
        return f"HTTP {error.response.status_code}"
    return str(error).rstrip(".") or type(error).__name__


def _scratch() -> TextIO:
    return tempfile.TemporaryFile("w+", errors="replace")


def _last_line(file: TextIO) -> str:
    file.seek(0)
    return file.read().strip().rpartition("\n")[2]
