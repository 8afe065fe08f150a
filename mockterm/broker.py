"""The embedded broker: a transport for kombu that keeps its queues in an SQLite file of their own.

kombu's SQLAlchemy transport takes the write lock at each poll, and updates several indexes for each message.
That was most of what an idle site cost.
"""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from queue import Empty
from typing import Any

from kombu.transport import virtual
from kombu.utils import json

# The sweep resends any message that is lost, so none is worth waiting for the disk.
SET_UP = """
    PRAGMA journal_mode=WAL;
    PRAGMA synchronous=NORMAL;
    CREATE TABLE IF NOT EXISTS message (id INTEGER PRIMARY KEY, queue TEXT NOT NULL, payload TEXT NOT NULL);
"""


class Connections:
    """This process's connection to each file. A fork closes them, since none may be carried across one."""

    def __init__(self) -> None:
        self._open: dict[str, sqlite3.Connection] = {}
        self._lock = threading.RLock()
        os.register_at_fork(
            before=self._close_all, after_in_parent=self._lock.release, after_in_child=self._lock.release
        )

    @contextmanager
    def to(self, path: str) -> Iterator[sqlite3.Connection]:
        """Threads take turns with it."""
        with self._lock:
            if path not in self._open:
                self._open[path] = _connect(path)
            yield self._open[path]

    def _close_all(self) -> None:
        self._lock.acquire()  # until the fork is over
        while self._open:
            self._open.popitem()[1].close()


connections = Connections()


def _connect(path: str) -> sqlite3.Connection:
    database = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    try:
        database.executescript(SET_UP)
        _adopt_released_messages(database)
    except sqlite3.Error:
        database.close()
        raise
    return database


def _adopt_released_messages(database: sqlite3.Connection) -> None:
    """Release 0.1.0 kept its messages in kombu's own tables."""
    with database:
        database.execute("BEGIN IMMEDIATE")
        if database.execute("SELECT 1 FROM sqlite_master WHERE name = 'kombu_message'").fetchone():
            database.execute("""
                INSERT INTO message (queue, payload)
                SELECT name, payload FROM kombu_message JOIN kombu_queue ON kombu_queue.id = queue_id
                WHERE visible ORDER BY kombu_message.id
            """)
            database.execute("DROP TABLE kombu_message")
            database.execute("DROP TABLE kombu_queue")


class Channel(virtual.Channel):
    """The methods that start with an underscore are those that kombu asks of a transport."""

    def database(self) -> AbstractContextManager[sqlite3.Connection]:
        return connections.to(self.connection.client.transport_options["path"])

    def _put(self, queue: str, message: Any, **_: Any) -> None:
        with self.database() as database:
            database.execute(
                "INSERT INTO message (queue, payload) VALUES (?, ?)", [queue, json.dumps(message)]
            )

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        oldest = "SELECT id, payload FROM message WHERE queue = ? ORDER BY id LIMIT 1"
        with self.database() as database:
            while row := database.execute(oldest, [queue]).fetchone():
                # Another worker may have taken it meanwhile, and a new message its id.
                if database.execute("DELETE FROM message WHERE id = ? AND payload = ?", row).rowcount:
                    return json.loads(row[1])
        raise Empty

    def _size(self, queue: str) -> int:
        with self.database() as database:
            return int(
                database.execute("SELECT count(*) FROM message WHERE queue = ?", [queue]).fetchone()[0]
            )

    def _purge(self, queue: str) -> int:
        with self.database() as database:
            return database.execute("DELETE FROM message WHERE queue = ?", [queue]).rowcount

    def drain_events(self, *args: Any, **kwargs: Any) -> Any:
        """kombu sleeps for a whole polling interval if the worker is busy, and so hands it few tasks."""
        for _ in range(50):
            if self.qos.can_consume():
                break
            time.sleep(0.004)
        return super().drain_events(*args, **kwargs)


class Transport(virtual.Transport):
    Channel = Channel
    driver_type = driver_name = "sqlite"
    polling_interval = 0.1
    connection_errors = (sqlite3.OperationalError,)
