"""Queries that are turned into SQL once, for the requests that a whole class makes at the same time.

Building a small query, in Django, and planning it, in PostgreSQL, each take longer than running it.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import wraps
from inspect import signature
from typing import Any, ParamSpec, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import DateTimeField, Expression, QuerySet, UUIDField

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")

_FIELDS: dict[type, Any] = {datetime: DateTimeField(), UUID: UUIDField()}


class _Argument(Expression):
    """Stands among a query's parameters for a value that comes with each call."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


def compiled_once(build: Callable[Arguments, QuerySet[Any, Row]]) -> Callable[Arguments, list[Row]]:
    """Makes a function that returns a queryset return its rows.

    Its body runs once in a thread, with stand-ins for its arguments. So it may only compare fields with
    them, and whatever changes, such as the time, must be an argument. Pass ids, text and times, never None.
    """
    names = list(signature(build).parameters)
    own = threading.local()  # as a connection is

    @wraps(build)
    def fetch(*args: Arguments.args, **kwargs: Arguments.kwargs) -> list[Row]:
        if not hasattr(own, "statement"):
            own.statement = _Statement(build(*map(_Argument, names)))  # type: ignore[arg-type, call-arg]
        rows: list[Row] = own.statement.fetch(dict(zip(names, args, strict=False)) | kwargs)
        return rows

    return fetch


class _Statement:
    """Runs a queryset's SQL itself, and leaves it to the queryset to make models or values of the rows."""

    def __init__(self, queryset: Any) -> None:
        self.queryset, self.compiler = queryset, queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.parameters = self.compiler.as_sql()
        assert not self.compiler.has_extra_select, "select what a distinct query is ordered by"
        assert not queryset._prefetch_related_lookups, "prefetch for the rows that come back"
        converters = self.compiler.get_converters([column for column, *_ in self.compiler.select])
        self.compiler.get_converters = lambda _: converters
        queryset.query.get_compiler = lambda *_, **__: self.compiler

    def fetch(self, given: dict[str, object]) -> list[Any]:
        connection = self.compiler.connection = connections[DEFAULT_DB_ALIAS]
        values = [
            _as_stored(given[p.name], connection) if type(p) is _Argument else p for p in self.parameters
        ]
        with planned_once(), connection.cursor() as cursor:
            cursor.execute(self.sql, values)
            chunks = [cursor.fetchall()]
        self.compiler.execute_sql = lambda *_, **__: [chunks.pop()]  # and so keeps no rows afterwards
        return list(self.queryset._iterable_class(self.queryset)) if chunks[0] else []


@contextmanager
def planned_once() -> Iterator[None]:
    """PostgreSQL keeps the plans of the statements sent inside.

    Django's `server_side_binding` would do so for all, but limits a bulk write to 65,535 values.
    """
    connection = connections[DEFAULT_DB_ALIAS]
    if connection.vendor != "postgresql":
        yield
        return
    from django.db.backends.postgresql.base import ServerBindingCursor  # type: ignore[attr-defined]

    connection.ensure_connection()
    driver = connection.connection
    usual = driver.cursor_factory, driver.prepare_threshold
    driver.cursor_factory, driver.prepare_threshold = ServerBindingCursor, 0
    try:
        yield
    finally:
        driver.cursor_factory, driver.prepare_threshold = usual


def _as_stored(value: object, connection: Any) -> Any:
    field = _FIELDS.get(type(value))
    return field.get_db_prep_value(value, connection) if field else value
