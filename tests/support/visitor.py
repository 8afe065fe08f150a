"""Someone who uses a running site over HTTP, as the exam page's script does."""

import json
import re
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPMessage
from http.cookies import SimpleCookie
from urllib.parse import urlencode

from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart


@dataclass
class Reply:
    status: int
    headers: HTTPMessage
    text: str

    def json(self):
        return json.loads(self.text)


class Visitor:
    def __init__(self, port, cookies=(), headers=()):
        self.port, self.cookies, self.headers = port, dict(cookies), dict(headers)

    def ask(self, path, fields=None):
        """A GET, or with `fields` a POST. Raises OSError or HTTPException if no reply comes."""
        method = "GET" if fields is None else "POST"
        return self._send(method, path, urlencode(fields or {}), "application/x-www-form-urlencoded", 30)

    def upload(self, path, fields):
        """A POST in which some of the fields are files."""
        return self._send("POST", path, encode_multipart(BOUNDARY, fields), MULTIPART_CONTENT, 300)

    def _send(self, method, path, body, content_type, timeout):
        headers = self.headers | {
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
            "X-CSRFToken": self.cookies.get("mockterm_csrf", ""),
            "Content-Type": content_type,
        }
        connection = HTTPConnection("127.0.0.1", self.port, timeout=timeout)
        try:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            reply = Reply(response.status, response.headers, response.read().decode())
        finally:
            connection.close()
        for line in reply.headers.get_all("Set-Cookie", []):
            self.cookies |= {name: cookie.value for name, cookie in SimpleCookie(line).items()}
        return reply


def part_paths(page):
    """`position/name` of each part on an exam page. Its URLs are the attempt's, then this, then a verb."""
    return re.findall(r'data-path="([^"]+)"', page)
