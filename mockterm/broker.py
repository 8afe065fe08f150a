"""The embedded broker: kombu's SQLAlchemy transport, on an SQLite file of its own."""

import time
from typing import Any

from kombu.transport import sqlalchemy
from sqlalchemy import Engine, event


class Channel(sqlalchemy.Channel):
    def _engine_from_config(self) -> Engine:
        engine: Engine = super()._engine_from_config()
        # The sweep resends any message that is lost, so none is worth waiting for the disk.
        event.listen(engine, "connect", lambda db, _: db.executescript("PRAGMA synchronous=NORMAL"))
        with engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")
        return engine

    def drain_events(self, *args: Any, **kwargs: Any) -> Any:
        """kombu sleeps for a whole polling interval if the worker is busy, and so hands it few tasks."""
        for _ in range(50):
            if self.qos.can_consume():
                break
            time.sleep(0.004)
        return super().drain_events(*args, **kwargs)

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        message = super()._get(queue)
        # kombu only hides a delivered message, and would keep it for ever.
        self._query_all(queue).filter_by(visible=False).delete()
        self.session.commit()
        return message


class Transport(sqlalchemy.Transport):
    Channel = Channel
    polling_interval = 0.1  # as a transport option, it would be passed on to SQLAlchemy
