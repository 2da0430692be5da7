"""The checkpointer: SQLite in the home folder, or Postgres when a database URL is set."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from typing import Any

from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer

from phasegate.cases.tables import MIGRATION_LOCK, private_file
from phasegate.errors import PhasegateError
from phasegate.settings import Settings

# Our state is plain JSON, so no checkpoint is allowed to name a class for us to call.
SERIALIZER = JsonPlusSerializer(allowed_msgpack_modules=None)
SETUP_LOCK = MIGRATION_LOCK + 1


@asynccontextmanager
async def open_saver(settings: Settings) -> AsyncIterator[BaseCheckpointSaver[Any]]:
    async with (_postgres if settings.database_url else _sqlite)(settings) as saver:
        yield saver


@asynccontextmanager
async def _sqlite(settings: Settings) -> AsyncIterator[BaseCheckpointSaver[Any]]:
    from phasegate.checkpoints.sqlite import ThreadedSqliteSaver

    file = await asyncio.to_thread(lambda: private_file(settings.folder() / "checkpoints.sqlite"))
    try:
        async with aclosing(
            await asyncio.to_thread(ThreadedSqliteSaver, file, SERIALIZER)
        ) as saver:
            yield saver
    except sqlite3.DatabaseError as error:
        raise PhasegateError(f"The checkpoints in {file} cannot be used: {error}.") from error


@asynccontextmanager
async def _postgres(settings: Settings) -> AsyncIterator[BaseCheckpointSaver[Any]]:
    import psycopg
    from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver
    from psycopg_pool import AsyncConnectionPool

    assert settings.database_url
    url = settings.database_url.get_secret_value()
    # The saver uses one connection at a time. The pool replaces it when the database restarts.
    pool: AsyncConnectionPool[Any] = AsyncConnectionPool(
        url,
        min_size=1,
        open=False,
        kwargs={"autocommit": True, "prepare_threshold": None},
        check=AsyncConnectionPool.check_connection,
    )
    try:
        async with pool:
            async with pool.connection() as connection:
                # A session that queued for the lock would deadlock with CREATE INDEX CONCURRENTLY.
                while not await _locked(connection):
                    await asyncio.sleep(0.1)
                await AsyncPostgresSaver(connection).setup()
                await connection.execute("SELECT pg_advisory_unlock(%s)", [SETUP_LOCK])
            yield AsyncPostgresSaver(pool, serde=SERIALIZER)
    except psycopg.Error as error:
        cause = str(error).partition("\n")[0]
        raise PhasegateError(f"The checkpoints in Postgres cannot be used: {cause}.") from error


async def _locked(connection: Any) -> bool:
    answer = await connection.execute("SELECT pg_try_advisory_lock(%s)", [SETUP_LOCK])
    return bool((await answer.fetchone())[0])
