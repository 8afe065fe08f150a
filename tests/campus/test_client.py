import socket
import threading
import time
from contextlib import suppress

import pytest

from campus.platforms import client
from tests.support.stand_in_lms import Reply


def test_an_answer_that_trickles_for_ever_is_given_up(monkeypatch):
    monkeypatch.setattr(client, "SECONDS_TO_ANSWER", 0.2)

    def trickle():
        with suppress(OSError), server.accept()[0] as peer:
            peer.recv(65536)
            peer.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: 1000000\r\n\r\n")
            while True:
                time.sleep(0.05)
                peer.sendall(b" ")

    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=trickle, daemon=True).start()
        with pytest.raises(client.PlatformError, match="did not answer"):
            client.request("GET", f"http://127.0.0.1:{server.getsockname()[1]}/")


def test_a_long_answer_is_refused_and_an_echoed_token_is_not_repeated(lms, monkeypatch):
    lms.trouble = lambda request: Reply(403, request.headers.get("Authorization"))
    with pytest.raises(client.PlatformError, match="Bearer …"):
        client.request("GET", lms.url, token="the-token")
    monkeypatch.setattr(client, "MAX_BYTES", 10)
    with pytest.raises(client.PlatformError, match="longer than"):
        client.request("GET", lms.url, token="the-token")
