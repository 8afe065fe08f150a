import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from django.db import connection, transaction


@contextmanager
def while_uncommitted(change):
    """The block begins when another connection has made the change, which it commits a moment later."""
    made = threading.Event()

    def hold():
        try:
            with transaction.atomic():
                change()
                made.set()
                time.sleep(0.5)
        finally:
            made.set()
            connection.close()

    with ThreadPoolExecutor(1) as pool:
        held = pool.submit(hold)
        made.wait()
        yield
        held.result()


@contextmanager
def rows_changed():
    """How many rows each write changed. An insert that succeeds counts as one."""
    counts = []

    def record(execute, sql, parameters, many, context):
        result, verb = execute(sql, parameters, many, context), sql.split()[0]
        if verb in ("INSERT", "UPDATE", "DELETE"):
            counts.append(1 if verb == "INSERT" else context["cursor"].rowcount)
        return result

    with connection.execute_wrapper(record):
        yield counts


def at_once(work, *people):
    """Calls `work` for each at the same moment, with a thread and a connection of their own."""
    together = threading.Barrier(len(people))

    def run(person):
        together.wait()
        try:
            return work(person)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(people)) as pool:
        return list(pool.map(run, people))
