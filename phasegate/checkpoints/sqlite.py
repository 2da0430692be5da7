"""LangGraph's SQLite saver for async callers.

Its own async one goes to a thread and back four times for each write, which was a sixth of a
busy server's work. This one goes once.
"""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import CheckpointTuple
from langgraph.checkpoint.serde.base import SerializerProtocol
from langgraph.checkpoint.sqlite import SqliteSaver

Result = TypeVar("Result")


class ThreadedSqliteSaver(SqliteSaver):
    def __init__(self, file: Path, serde: SerializerProtocol) -> None:
        """This blocks."""
        super().__init__(sqlite3.connect(file, timeout=60, check_same_thread=False), serde=serde)
        self._thread = ThreadPoolExecutor(1)
        self.conn.execute("PRAGMA secure_delete = ON")
        # A power cut may then cost the last checkpoints, which the case record makes good.
        self.conn.execute("PRAGMA synchronous = NORMAL")
        self.setup()

    async def aget_tuple(self, config: RunnableConfig) -> CheckpointTuple | None:
        return await self._run(self.get_tuple, config)

    async def alist(self, *args: Any, **options: Any) -> AsyncIterator[CheckpointTuple]:
        for saved in await self._run(lambda: [*self.list(*args, **options)]):
            yield saved

    async def aput(self, *args: Any, **options: Any) -> RunnableConfig:
        return await self._run(self.put, *args, **options)

    async def aput_writes(self, *args: Any, **options: Any) -> None:
        await self._run(self.put_writes, *args, **options)

    async def adelete_thread(self, thread_id: str) -> None:
        await self._run(self.delete_thread, thread_id)

    async def aclose(self) -> None:
        await self._run(self.conn.close)
        self._thread.shutdown(wait=False)

    async def _run(self, work: Callable[..., Result], *args: Any, **options: Any) -> Result:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._thread, partial(work, *args, **options))
