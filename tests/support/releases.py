"""The sites that past releases stored, in tests/mockterm/releases, and databases to open them in."""

import gzip
import json
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

from django.contrib.contenttypes.models import ContentType
from django.db import connections

RELEASES = sorted(path.parent for path in Path(__file__).parents[1].glob("mockterm/releases/*/shown.json"))


def shown_by(release):
    return json.loads((release / "shown.json").read_text(encoding="utf-8"))


@contextmanager
def blank_database(folder):
    """Puts a database with no tables in the place of the tests' own, which is thus never altered."""
    usual, name = connections["default"], f"blank_{uuid4().hex}"
    if usual.vendor == "sqlite":
        name = str(folder / name)
    else:
        with usual.cursor() as cursor:
            cursor.execute(f"CREATE DATABASE {name}")
    connections["default"] = type(usual)(usual.settings_dict | {"NAME": name})
    try:
        yield
    finally:
        connections["default"].close()
        connections["default"] = usual
        ContentType.objects.clear_cache()


def reconnect():
    """Sees what the next process would: only what was committed."""
    database = connections["default"]
    database.close()
    connections["default"] = type(database)(database.settings_dict)


def load_database(release):
    """Fills a blank database with the release's tables and rows, as that release left them."""
    database = connections["default"]
    script = gzip.decompress((release / f"{database.vendor}.sql.gz").read_bytes()).decode()
    database.ensure_connection()
    if database.vendor == "sqlite":
        with database.constraint_checks_disabled():
            database.connection.executescript(script)
    else:
        database.connection.execute(script)
    reconnect()  # the script changes the connection's settings
