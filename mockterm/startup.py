"""Gets the site ready to run, with one clear line for each thing that an operator can get wrong."""

import os
import socket
import tempfile

import click
import django
from django.core.management import call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from mockterm.datafolder import data_folder


def load_django() -> None:
    try:
        tempfile.TemporaryFile(dir=data_folder()).close()
    except OSError as error:
        folder = os.environ.get("MOCKTERM_DATA", error.filename)
        raise click.ClickException(f"Cannot write to the data folder {folder}: {error.strerror}.") from error
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mockterm.settings")
    django.setup()


def require_free_port(host: str, port: int) -> None:
    """Granian shares a port with another Granian without complaint, so ask first."""
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else error
        raise click.ClickException(f"Cannot listen on port {port}: {reason}. Choose another port.") from error


def prepare_database() -> None:
    """Migrates the database, and brings its built-in questions up to date."""
    from exams.catalogue import core_questions
    from questions.publishing import sync_built_in_bank

    try:
        if is_unmigrated():
            call_command("migrate", verbosity=0)
    except OperationalError as error:
        raise click.ClickException(f"Cannot use the database: {str(error).splitlines()[0]}") from error
    sync_built_in_bank(first=core_questions())


def is_unmigrated() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def collect_static_files() -> None:
    unused = ["*.py", "__pycache__", "DejaVu*", "ext", "htmax*", "htmx-4*"]
    unused += ["mode-mask.js"]  # a mode of the editor, with text that Django takes for an import
    call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=unused)
