import os
import sqlite3
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from multiprocessing import get_context

import psutil
import pytest
from kombu import Connection

from mockterm.broker import Transport


@pytest.fixture
def path(tmp_path):
    return str(tmp_path / "broker.sqlite3")


def send(path, queue, *texts):
    with Connection(transport=Transport, transport_options={"path": path}) as connection:
        for text in texts:
            connection.SimpleQueue(queue).put(text)


def take_all(path, queue="marks"):
    with Connection(transport=Transport, transport_options={"path": path}) as connection:
        messages = iter(lambda: connection.default_channel.basic_get(queue, no_ack=True), None)
        return [message.payload for message in messages]


def test_each_queue_gives_its_own_messages_once_and_in_order(path):
    send(path, "marks", "a", "b", "a")
    send(path, "bulk", "c")
    assert (take_all(path), take_all(path), take_all(path, "bulk")) == (["a", "b", "a"], [], ["c"])


def test_workers_that_race_share_the_messages(path):
    send(path, "marks", *range(300))
    with ProcessPoolExecutor(3, get_context("fork")) as workers:
        shares = list(workers.map(take_all, [path] * 3))
    assert sorted(number for share in shares for number in share) == list(range(300))


def test_an_idle_worker_neither_writes_nor_waits_for_a_writer(path):
    take_all(path)
    with closing(sqlite3.connect(path, isolation_level=None)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        assert take_all(path) == []


def test_no_connection_is_carried_across_a_fork(path):
    send(path, "marks", "before")
    if (child := os.fork()) == 0:
        os._exit(any(file.path.startswith(path) for file in psutil.Process().open_files()))
    assert os.waitpid(child, 0)[1] == 0
    assert take_all(path) == ["before"]


def test_messages_in_the_tables_of_the_first_release_are_delivered(path, tmp_path):
    send(other := str(tmp_path / "other"), "marks", "delivered already", "waiting")
    with closing(sqlite3.connect(path)) as released:
        released.execute("ATTACH ? AS other", [other])
        released.executescript("""
            CREATE TABLE kombu_queue AS SELECT 7 AS id, 'marks' AS name;
            CREATE TABLE kombu_message AS
            SELECT id, id > 1 AS visible, payload, 7 AS queue_id FROM message;
        """)
    assert take_all(path) == ["waiting"]
