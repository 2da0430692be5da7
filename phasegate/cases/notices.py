"""Which cases the outgoing webhook has yet to hear of. Every function blocks.

A notice is owed from the moment a server takes a case in, so no crash can lose it. Taking one
moves its due time, which keeps other workers off it, and brings it back if this one dies.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta

import sqlalchemy as sa

from phasegate.cases.case import Case
from phasegate.cases.record import Record
from phasegate.cases.tables import cases, notices
from phasegate.cases.work import now

LEASE = timedelta(seconds=30)


@dataclass(frozen=True)
class Notice:
    case: Case
    due: datetime
    tries: int


def owe(record: Record, case: str) -> None:
    row = {"case": case, "due": now(), "tries": 0}
    with record.transaction() as connection:
        connection.execute(notices.update().filter_by(case=case).values(row))
        connection.execute(record.first_stands(notices).values(row | {"told": ""}))


def take(record: Record) -> Notice | None:
    """The longest-waiting notice whose case has ended, if this caller is the first to get it."""
    c, status = notices.c, cases.c.status
    ready = (
        sa.select(cases, c.due, c.tries)
        .join_from(notices, cases)
        .where(c.due <= now(), status.in_(("finished", "stopped")), status != c.told)
    )
    with record.transaction() as connection:
        row = connection.execute(ready.order_by(c.due).limit(1)).mappings().first()
    if row is None:
        return None
    case, due = Case.model_validate(row), now() + LEASE
    seen = Notice(case, row["due"], row["tries"])
    won = _change(record, seen, notices.update().values(due=due))
    return Notice(case, due, seen.tries) if won else None


def postpone(record: Record, notice: Notice, seconds: float) -> None:
    due = now() + timedelta(seconds=seconds)
    _change(record, notice, notices.update().values(due=due, tries=notice.tries + 1))


def settle(record: Record, notice: Notice) -> None:
    """A case that has only stopped still owes its verdict."""
    stopped = notices.update().values(told="stopped", due=now(), tries=0)
    _change(record, notice, notices.delete() if notice.case.status == "finished" else stopped)


def _change(record: Record, notice: Notice, change: sa.Update | sa.Delete) -> bool:
    """Only if nobody has touched the notice since it was read."""
    with record.transaction() as connection:
        unchanged = change.filter_by(case=notice.case.id, due=notice.due)
        return bool(connection.execute(unchanged).rowcount)
