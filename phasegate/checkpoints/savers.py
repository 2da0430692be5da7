"""The checkpointer: SQLite in the home folder, or Postgres when a database URL is set."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer

from phasegate.cases.tables import private_file
from phasegate.errors import PhasegateError
from phasegate.settings import Settings

# Our state is plain JSON, so no checkpoint is allowed to name a class for us to call.
SERIALIZER = JsonPlusSerializer(allowed_msgpack_modules=None)


@asynccontextmanager
async def open_saver(settings: Settings) -> AsyncIterator[BaseCheckpointSaver[Any]]:
    async with (_postgres if settings.database_url else _sqlite)(settings) as saver:
        yield saver


@asynccontextmanager
async def _sqlite(settings: Settings) -> AsyncIterator[BaseCheckpointSaver[Any]]:
    import aiosqlite
    from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver

    file = await asyncio.to_thread(lambda: private_file(settings.folder() / "checkpoints.sqlite"))
    try:
        async with aiosqlite.connect(file, timeout=60) as connection:
            await connection.execute("PRAGMA secure_delete = ON")
            saver = AsyncSqliteSaver(connection, serde=SERIALIZER)
            await saver.setup()
            yield saver
    except sqlite3.DatabaseError as error:
        raise PhasegateError(f"The checkpoints in {file} cannot be used: {error}.") from error


@asynccontextmanager
async def _postgres(settings: Settings) -> AsyncIterator[BaseCheckpointSaver[Any]]:
    from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver

    assert settings.database_url
    url = settings.database_url.get_secret_value()
    async with AsyncPostgresSaver.from_conn_string(url, serde=SERIALIZER) as saver:
        await saver.setup()
        yield saver
