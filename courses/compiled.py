"""Queries that are turned into SQL once, for the requests that a whole class makes at the same time.

Building a small query, in Django, and planning it, in PostgreSQL, each take longer than running it.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from functools import cache, wraps
from inspect import signature
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, QuerySet, Value

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")


class _Argument(Expression):
    """Stands among a query's parameters for a value that comes with each call."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


def compiled_once(build: Callable[Arguments, QuerySet[Any, Row]]) -> Callable[Arguments, list[Row]]:
    """Makes a function that returns a queryset return its rows.

    Its body runs once, with stand-ins for its arguments. So it may only compare fields with them, and
    whatever changes, such as the time, must be an argument. Pass ids, not models, and never None.
    """
    names = list(signature(build).parameters)

    @cache
    def template() -> tuple[QuerySet[Any, Row], Any, str, tuple[Any, ...]]:
        queryset = build(*map(_Argument, names))  # type: ignore[arg-type, call-arg]
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        return queryset, compiler, sql, tuple(parameters)

    @wraps(build)
    def fetch(*args: Arguments.args, **kwargs: Arguments.kwargs) -> list[Row]:
        queryset, compiler, sql, parameters = template()
        queryset, compiler = queryset.all(), copy(compiler)  # threads share the template
        compiler.connection = connections[DEFAULT_DB_ALIAS]
        given = dict(zip(names, args, strict=False)) | kwargs
        values = [_for_database(given[p.name], compiler) if type(p) is _Argument else p for p in parameters]
        compiler.as_sql = lambda: (sql, values)
        queryset.query.get_compiler = lambda *_, **__: compiler  # type: ignore[method-assign]
        with planned_once():
            return list(queryset)

    return fetch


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


def _for_database(value: object, compiler: Any) -> object:
    return value if isinstance(value, int | str) else Value(value).as_sql(compiler, compiler.connection)[1][0]
