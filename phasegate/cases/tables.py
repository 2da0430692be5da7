"""The case record's tables, and the connection to them."""

import os
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import orjson
import sqlalchemy as sa
from filelock import FileLock

from phasegate.errors import PhasegateError
from phasegate.settings import Settings

FORMAT = "0001"
"""The newest revision under migrations/."""
MIGRATION_LOCK = 0x70686173
CONNECT_SECONDS = 10


class Utc(sa.TypeDecorator[datetime]):
    """A time that comes back in UTC from every database."""

    impl = sa.DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


metadata = sa.MetaData()


def _of_case(name: str, *columns: sa.schema.SchemaItem) -> sa.Table:
    owner = sa.ForeignKey("cases.id", ondelete="CASCADE")
    return sa.Table(name, metadata, sa.Column("case", owner, primary_key=True), *columns)


cases = sa.Table(
    "cases",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    *(sa.Column(name, sa.Text) for name in ("title", "reasoner", "phase", "status", "verdict")),
    *(sa.Column(name, sa.Text) for name in ("severity", "truth", "error", "thread", "parent")),
    sa.Column("round", sa.Integer),
    sa.Column("confidence", sa.Double),
    sa.Column("created", Utc, index=True),
    sa.Column("updated", Utc),
)
setups = _of_case("setups", sa.Column("body", sa.JSON))
steps = _of_case(
    "steps",
    sa.Column("round", sa.Integer, primary_key=True),
    sa.Column("node", sa.Text, primary_key=True),
    sa.Column("part", sa.Text, primary_key=True),
    sa.Column("place", sa.Integer),
    sa.Column("phase", sa.Text),
    sa.Column("time", Utc),
    sa.Column("seconds", sa.Double),
    sa.Column("update", sa.JSON),
)
calls = _of_case(
    "calls",
    sa.Column("round", sa.Integer, primary_key=True),
    sa.Column("role", sa.Text, primary_key=True),
    sa.Column("turn", sa.Integer, primary_key=True),
    *(sa.Column(name, sa.Text) for name in ("phase", "tier", "model", "error")),
    *(sa.Column(name, sa.Integer) for name in ("input_tokens", "output_tokens")),
    *(sa.Column(name, sa.Double) for name in ("cost", "seconds")),
    sa.Column("time", Utc),
    *(sa.Column(name, sa.JSON) for name in ("skills", "request", "reply")),
)
briefs = _of_case(
    "briefs", sa.Column("round", sa.Integer, primary_key=True), sa.Column("body", sa.JSON)
)
notices = _of_case(
    "notices", sa.Column("due", Utc), sa.Column("tries", sa.Integer), sa.Column("told", sa.Text)
)
queries, events = (
    _of_case(name, sa.Column("id", sa.Text, primary_key=True), sa.Column("body", sa.JSON))
    for name in ("queries", "events")
)


def connect(settings: Settings) -> sa.Engine:
    """An engine on the record, at the current format."""
    if settings.database_url:
        engine = _postgres(settings.database_url.get_secret_value())
    else:
        file = private_file(settings.folder() / "cases.sqlite")
        engine = _engine(sa.URL.create("sqlite", database=str(file)), connect_args={"timeout": 60})
        sa.event.listen(engine, "connect", _configure_sqlite)
    with engine.connect() as connection:
        stored = _stored_format(connection)
    if stored != FORMAT:
        with FileLock(settings.folder() / "migration.lock"):
            _migrate(engine, stored)
    return engine


def private_file(path: Path) -> Path:
    """Create the file for its owner alone. SQLite gives its journals the same mode."""
    # Closing any handle on a database drops the process's locks on it, so never reopen one.
    if not path.exists():
        os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
    return path


def _postgres(url: str) -> sa.Engine:
    """The driver reads the URL itself, exactly as it does for the checkpointer."""
    try:
        import psycopg
    except ImportError:
        raise PhasegateError(
            'Postgres needs an extra: run `pip install ".[postgres]"` in Phasegate\'s checkout.'
        ) from None
    try:
        options: dict[str, Any] = psycopg.conninfo.conninfo_to_dict(url)
        if "@" in options.get("host", "") + options.get("dbname", ""):
            raise psycopg.ProgrammingError
    except psycopg.ProgrammingError:  # The driver's own messages would quote the password.
        raise PhasegateError(
            "PHASEGATE_DATABASE_URL is not valid: percent-encode any @, % or / in its password."
        ) from None
    return _engine(
        sa.URL.create("postgresql+psycopg"),
        connect_args={"connect_timeout": CONNECT_SECONDS} | options,
        pool_pre_ping=True,
    )


def _engine(url: sa.URL, **options: Any) -> sa.Engine:
    return sa.create_engine(
        url,
        json_serializer=lambda value: orjson.dumps(value).decode(),
        json_deserializer=orjson.loads,
        hide_parameters=True,
        pool_size=10,
        max_overflow=0,  # Under load, overflow connections are opened and closed for every query.
        **options,
    )


def _configure_sqlite(connection: Any, _: object) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON")


def _stored_format(connection: sa.Connection) -> str | None:
    if not sa.inspect(connection).has_table("record_format"):
        return None
    return str(connection.scalar(sa.text("SELECT version_num FROM record_format")))


def _migrate(engine: sa.Engine, stored: str | None) -> None:
    if stored and stored > FORMAT:
        raise PhasegateError(
            f"The case record has format {stored}, newer than this Phasegate reads: upgrade it."
        )
    from alembic import command, config

    plan = config.Config()
    plan.set_main_option("script_location", "phasegate.cases:migrations")
    with engine.connect() as connection:
        if engine.dialect.name == "sqlite":
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            # The driver would commit each CREATE alone, and a kill would leave half a schema.
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(MIGRATION_LOCK)))
        plan.attributes["connection"] = connection
        command.upgrade(plan, "head")
        connection.commit()
