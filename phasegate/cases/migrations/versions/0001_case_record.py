"""Format 0001: cases, with their setups, steps, calls, briefs, queries, events and notices."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

TEXT, INTEGER, TIME, JSON = sa.Text(), sa.Integer(), sa.DateTime(), sa.JSON()
DOUBLE: sa.Double[float] = sa.Double()


def columns(kind: sa.types.TypeEngine[Any], names: str, key: bool = False) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, primary_key=key) for name in names.split()]


def of_case(name: str, *groups: list[sa.Column[Any]]) -> None:
    owner = sa.Column("case", TEXT, sa.ForeignKey("cases.id", ondelete="CASCADE"), primary_key=True)
    op.create_table(name, owner, *(column for group in groups for column in group))


def upgrade() -> None:
    op.create_table(
        "cases",
        *columns(TEXT, "id", key=True),
        *columns(TEXT, "title reasoner phase status verdict severity truth error thread parent"),
        *columns(INTEGER, "round"),
        *columns(DOUBLE, "confidence"),
        *columns(TIME, "created updated"),
    )
    op.create_index("ix_cases_created", "cases", ["created"])
    of_case("setups", columns(JSON, "body"))
    of_case(
        "steps",
        columns(INTEGER, "round", key=True),
        columns(TEXT, "node part", key=True),
        columns(INTEGER, "place"),
        columns(TEXT, "phase"),
        columns(TIME, "time"),
        columns(DOUBLE, "seconds"),
        columns(JSON, "update"),
    )
    of_case(
        "calls",
        columns(INTEGER, "round", key=True),
        columns(TEXT, "role", key=True),
        columns(INTEGER, "turn", key=True),
        columns(TEXT, "phase tier model error"),
        columns(INTEGER, "input_tokens output_tokens"),
        columns(DOUBLE, "cost seconds"),
        columns(TIME, "time"),
        columns(JSON, "skills request reply"),
    )
    of_case("briefs", columns(INTEGER, "round", key=True), columns(JSON, "body"))
    for name in ("queries", "events"):
        of_case(name, columns(TEXT, "id", key=True), columns(JSON, "body"))
    of_case("notices", columns(TIME, "due"), columns(INTEGER, "tries"), columns(TEXT, "told"))
