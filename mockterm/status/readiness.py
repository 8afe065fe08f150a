"""Whether an answer could be saved now."""

import shutil
from pathlib import Path
from uuid import uuid4

from django.core.cache import caches
from django.db import Error, connection

from courses.models import Course

LEAST_FREE_BYTES = 10_000_000  # SQLite's log alone grows to 4 MB
SECONDS_BETWEEN_WRITES = 10


def why_not_ready() -> str:
    """Asks only the database: without the broker or the workers, students can still sit their exams."""
    if connection.vendor == "sqlite" and _free_bytes() < LEAST_FREE_BYTES:
        return "The database's disk is full."
    try:
        Course.objects.exists()
        return "" if _takes_writes() else "The database cannot be written to. Its disk may be full."
    except Error:
        return "The database does not answer."


def _free_bytes() -> int:
    return shutil.disk_usage(Path(connection.settings_dict["NAME"]).parent).free


def _takes_writes() -> bool:
    """Tries the cache's table. A success is remembered, so that a busy monitor does not hold up saves."""
    if caches["process"].get("takes-writes"):
        return True
    key = f"ready-{uuid4()}"
    if not caches["default"].add(key, True):
        return False
    caches["default"].delete(key)
    caches["process"].set("takes-writes", True, SECONDS_BETWEEN_WRITES)
    return True
