"""Format 0002: notices that are owed to the outgoing webhook."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "notices",
        sa.Column("case", sa.Text, sa.ForeignKey("cases.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("due", sa.DateTime),
        sa.Column("tries", sa.Integer),
        sa.Column("told", sa.Text),
    )
