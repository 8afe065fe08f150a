"""Gets the site ready to run, with one clear line for each thing that an operator can get wrong."""

import os
import shutil
import socket
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

import click
import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from mockterm.data_folder import data_folder


def load_django() -> None:
    try:
        tempfile.TemporaryFile(dir=data_folder()).close()
    except OSError as error:
        folder = os.environ.get("MOCKTERM_DATA", error.filename)
        raise click.ClickException(f"Cannot write to the data folder {folder}: {error.strerror}.") from error
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mockterm.settings")
    os.environ.setdefault("MOCKTERM_URL", "http://localhost:8000")
    try:
        django.setup()
    except ImproperlyConfigured as error:
        raise click.ClickException(str(error)) from error


def require_free_port(host: str, port: int) -> None:
    """Granian shares a port with another Granian without complaint, so ask first."""
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else error
        raise click.ClickException(f"Cannot listen on port {port}: {reason}. Choose another port.") from error


def prepare_database() -> None:
    """Migrates the database, and brings its built-in questions up to date."""
    from exams.definition.catalogue import first_questions
    from questions.built_in import sync_built_in_bank

    migrate()
    with explaining_database_errors():
        sync_built_in_bank(first=first_questions)


def migrate() -> None:
    with explaining_database_errors():
        if is_unmigrated():
            call_command("migrate", verbosity=0)


def require_site() -> None:
    """For commands that would do no good on a database that was made just now, in the wrong folder."""
    with explaining_database_errors():
        if is_unmigrated():
            raise click.ClickException(
                f"The database {connection.settings_dict['NAME']} is empty, or is of an earlier version. "
                "Check MOCKTERM_DATA and DATABASE_URL, or run `mockterm serve` once."
            )


@contextmanager
def explaining_database_errors() -> Iterator[None]:
    try:
        yield
    except OperationalError as error:
        raise click.ClickException(f"Cannot use the database: {str(error).splitlines()[0]}") from error


def is_unmigrated() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def collect_static_files() -> None:
    unused = ["ext", "htmax*", "htmx-4*"]
    # Of the editor's thousand files, we use its core and its Python mode.
    unused += ["mode-[!p]*.js", "mode-p[!y]*.js", "ext-*.js", "keybinding-*.js", "theme-*.js", "worker-*.js"]
    unused += ["snippets", "theme"]
    try:
        call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=unused)
    except OSError:
        # The next start would take a file that was cut short for a whole one.
        shutil.rmtree(settings.STATIC_ROOT, ignore_errors=True)
        raise
