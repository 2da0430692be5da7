"""Alembic's entry point. The caller holds the transaction."""

from alembic import context

# A table name of our own, since a LangGraph server may keep its own Alembic history alongside.
context.configure(connection=context.config.attributes["connection"], version_table="record_format")
context.run_migrations()
