"""Each thread keeps its database connection. Threads are few, and this recovers from a restart at once."""

import threading
import time

from django.db import Error, connection

SECONDS_BETWEEN_CHECKS = 1

_thread = threading.local()


def refresh_connection(**_: object) -> None:
    """Before a request or a task, drops a dead connection. CONN_HEALTH_CHECKS would ask before every one.

    The question also renews the plans of compiled queries: one made for an empty table reads all of it, and
    a class can fill that table sooner than PostgreSQL notices.
    """
    if connection.vendor != "postgresql" or time.monotonic() < getattr(_thread, "next_check", 0):
        return
    _thread.next_check = time.monotonic() + SECONDS_BETWEEN_CHECKS
    if connection.connection is not None and not connection.in_atomic_block:
        try:
            with connection.cursor() as cursor:
                cursor.execute("DISCARD PLANS")
        except Error:
            connection.close()
