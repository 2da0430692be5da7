"""The case record: everything that a case did, kept apart from its logs and its checkpoints.

Every write is idempotent. The first copy of a step, call, query or event stands.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import cache
from typing import Any, TypeVar

import sqlalchemy as sa
from pydantic import BaseModel

from phasegate.cases import tables
from phasegate.cases.case import Call, Case, Setup, Step
from phasegate.cases.evidence import Brief, Event, Query
from phasegate.cases.report import Report
from phasegate.cases.work import Usage, now
from phasegate.errors import PhasegateError
from phasegate.settings import Settings

Model = TypeVar("Model", bound=BaseModel)
CHANGE_CASE = tables.cases.update().filter_by(id=sa.bindparam("of"))


class UnknownCase(PhasegateError):
    def __init__(self, case: str) -> None:
        super().__init__(f"There is no case {case!r}: `phasegate list` shows the stored ones.")


@contextmanager
def _reported() -> Iterator[None]:
    try:
        yield
    except (sa.exc.DatabaseError, OSError) as error:
        cause = str(getattr(error, "orig", error)).splitlines()[0]
        raise PhasegateError(f"The case record cannot be used: {cause}.") from error


# Building a statement costs more than running it, so those of every step are built once.
@cache
def _totals() -> sa.Executable:
    c, s = tables.calls.c, tables.steps.c
    case: sa.BindParameter[str] = sa.bindparam("case")
    waits = sa.select(sa.func.max(s.seconds).label("seconds")).where(s.case == case)
    seconds = sa.select(sa.func.sum(waits.group_by(s.round, s.node).subquery().c.seconds))
    sums = (sa.func.sum(c[name]).label(name) for name in ("input_tokens", "output_tokens"))
    return sa.select(
        sa.func.count().label("calls"),
        *sums,
        sa.func.sum(c.cost).label("cost"),
        seconds.scalar_subquery().label("seconds"),
    ).where(c.case == case)


@cache
def _entries(table: sa.Table, keys: tuple[str, ...], *order: str) -> sa.Select[Any]:
    where = (table.c[key] == sa.bindparam(key) for key in keys)
    return table.select().where(*where).order_by(*(table.c[name] for name in order))


@cache
def _first_stands(dialect: str, table: sa.Table) -> sa.Insert:
    if dialect == "sqlite":
        statement = table.insert().prefix_with("OR IGNORE")
    else:
        from sqlalchemy.dialects.postgresql import insert

        statement = insert(table).on_conflict_do_nothing()
    return statement.execution_options(preserve_rowcount=True)


@cache
def _next_step(dialect: str) -> sa.Insert:
    earlier = sa.select(sa.func.count()).where(tables.steps.c.case == sa.bindparam("of"))
    return _first_stands(dialect, tables.steps).values(place=earlier.scalar_subquery())


class Record:
    def __init__(self, settings: Settings) -> None:
        with _reported():
            self.engine = tables.connect(settings)

    @contextmanager
    def transaction(self) -> Iterator[sa.Connection]:
        with _reported(), self.engine.begin() as connection:
            yield connection

    def create(self, case: Case, setup: Setup) -> bool:
        """Store a new case. False if its id is taken."""
        with self.transaction() as connection:
            return self._create(connection, case, setup)

    def case(self, case: str) -> Case:
        for found in self._read(Case, tables.cases.select().where(tables.cases.c.id == case)):
            return found
        raise UnknownCase(case)

    def cases(
        self,
        *,
        text: str | None = None,
        since: datetime | None = None,
        until: datetime | None = None,
        limit: int | None = None,
        offset: int = 0,
        **equal: str | None,
    ) -> tuple[list[Case], int]:
        """A page of cases, newest first, and how many match. `equal` takes columns of Case."""
        c = tables.cases.c
        where = [c[name] == value for name, value in equal.items() if value is not None]
        if text:
            where.append((c.id + " " + c.title).icontains(text, autoescape=True))
        if since:
            where.append(c.created >= since)
        if until:
            where.append(c.created <= until)
        with self.transaction() as connection:
            total = connection.scalar(sa.select(sa.func.count(c.id)).where(*where)) or 0
        page = tables.cases.select().where(*where).order_by(c.created.desc(), c.id)
        return self._read(Case, page.limit(limit).offset(offset)), total

    def update(self, case: str, **changes: Any) -> None:
        with self.transaction() as connection:
            self._update(connection, case, changes)

    def delete(self, case: str) -> None:
        with self.transaction() as connection:
            if not connection.execute(tables.cases.delete().filter_by(id=case)).rowcount:
                raise UnknownCase(case)

    def fork(self, child: Case, setup: Setup, rounds: int) -> bool:
        """Store a new case that holds a copy of its parent's first `rounds` rounds."""
        with self.transaction() as connection:
            if not self._create(connection, child, setup):
                return False
            for table in (tables.steps, tables.calls, tables.briefs, tables.queries, tables.events):
                copied = sa.select(sa.literal(child.id), *list(table.c)[1:])
                copied = copied.where(table.c.case == child.parent)
                if "round" in table.c:
                    copied = copied.where(table.c.round <= rounds)
                connection.execute(table.insert().from_select(table.c.keys(), copied))
        return True

    def setup(self, case: str) -> Setup:
        for found in self._bodies(Setup, tables.setups, case):
            return found
        raise UnknownCase(case)

    def change_setup(self, case: str, setup: Setup) -> None:
        with self.transaction() as connection:
            body = setup.model_dump(mode="json")
            connection.execute(tables.setups.update().filter_by(case=case).values(body=body))

    def add_step(self, case: str, step: Step, **changes: Any) -> Step:
        """Store a step together with its changes to the case, and return the step that stands."""
        row = {"case": case, "of": case, **step.model_dump()}
        with self.transaction() as connection:
            if connection.execute(_next_step(self.engine.dialect.name), row).rowcount:
                self._update(connection, case, changes)
                return step
        return self.steps(case, round=step.round, node=step.node, part=step.part)[0]

    def steps(self, case: str, **equal: str | int) -> list[Step]:
        """In the order in which they happened. `equal` takes round, node, part or phase."""
        chosen = _entries(tables.steps, ("case", *equal), "place", "part")
        return self._read(Step, chosen, case=case, **equal)

    def report(self, case: str) -> Report | None:
        """The latest one."""
        steps = self.steps(case, node="report")
        return Report.model_validate(steps[-1].update["report"]) if steps else None

    def add_call(self, case: str, call: Call) -> None:
        with self.transaction() as connection:
            self._insert(connection, tables.calls, case=case, **call.model_dump())

    def calls(self, case: str, /, **equal: str | int) -> list[Call]:
        """In the order in which they ended. `equal` takes round, role, turn or phase."""
        return self._read(
            Call, _entries(tables.calls, ("case", *equal), "time"), case=case, **equal
        )

    def usage(self, case: str) -> Usage:
        """All that the case has spent. Experts that worked side by side count their time once."""
        with self.transaction() as connection:
            row = connection.execute(_totals(), {"case": case}).mappings().one()
        return Usage(**{name: value or 0 for name, value in row.items()})

    def add_brief(self, case: str, round: int, brief: Brief) -> None:
        with self.transaction() as connection:
            body = brief.model_dump(mode="json")
            self._insert(connection, tables.briefs, case=case, round=round, body=body)

    def briefs(self, case: str) -> dict[int, Brief]:
        """By round: the first brief at 0, then what each trace added."""
        c = tables.briefs.c
        with self.transaction() as connection:
            rows = connection.execute(sa.select(c.round, c.body).where(c.case == case))
            return {round: Brief.model_validate(body) for round, body in sorted(rows)}

    def keep(self, case: str, events: Sequence[Event] = (), queries: Sequence[Query] = ()) -> None:
        """Store copies, so that the case opens without its logs."""
        with self.transaction() as connection:
            for table, entries in ((tables.events, events), (tables.queries, queries)):
                rows = [
                    {"case": case, "id": entry.id, "body": entry.model_dump(mode="json")}
                    for entry in entries
                ]
                if rows:
                    connection.execute(self.first_stands(table), rows)

    def events(self, case: str, ids: Iterable[str] | None = None) -> dict[str, Event]:
        where = [] if ids is None else [tables.events.c.id.in_(set(ids))]
        return {event.id: event for event in self._bodies(Event, tables.events, case, *where)}

    def queries(self, case: str, ids: Iterable[str] | None = None) -> dict[str, Query]:
        where = [] if ids is None else [tables.queries.c.id.in_(set(ids))]
        return {query.id: query for query in self._bodies(Query, tables.queries, case, *where)}

    def _create(self, connection: sa.Connection, case: Case, setup: Setup) -> bool:
        body = setup.model_dump(mode="json")
        return self._insert(connection, tables.cases, **case.model_dump()) and self._insert(
            connection, tables.setups, case=case.id, body=body
        )

    def _update(self, connection: sa.Connection, case: str, changes: dict[str, Any]) -> None:
        if not connection.execute(CHANGE_CASE, {"of": case, "updated": now(), **changes}).rowcount:
            raise UnknownCase(case)

    def first_stands(self, table: sa.Table) -> sa.Insert:
        return _first_stands(self.engine.dialect.name, table)

    def _insert(self, connection: sa.Connection, table: sa.Table, /, **row: Any) -> bool:
        return bool(connection.execute(self.first_stands(table), row).rowcount)

    def _read(self, model: type[Model], statement: sa.Select[Any], **values: Any) -> list[Model]:
        with self.transaction() as connection:
            rows = connection.execute(statement, values).mappings()
            return [model.model_validate(row) for row in rows]

    def _bodies(
        self, model: type[Model], table: sa.Table, case: str, *where: sa.ColumnElement[bool]
    ) -> list[Model]:
        chosen = sa.select(table.c.body).where(table.c.case == case, *where)
        with self.transaction() as connection:
            bodies = connection.scalars(chosen.order_by(*table.primary_key))
            return [model.model_validate(body) for body in bodies]
