"""A learning system on loopback that has the quirks of Moodle or of Canvas, and fails when it is told to."""

import json
import secrets
import threading
import time
from datetime import datetime
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa
from jwt.algorithms import RSAAlgorithm

CANVAS_SUBMISSION = "https://canvas.instructure.com/lti/submission"
SCOPES = {
    "scores": "https://purl.imsglobal.org/spec/lti-ags/scope/score",
    "results": "https://purl.imsglobal.org/spec/lti-ags/scope/result.readonly",
    "memberships": "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly",
}


@cache
def private_key(name):
    return rsa.generate_private_key(public_exponent=65537, key_size=2048)


class Request(NamedTuple):
    method: str
    path: str
    query: dict
    headers: dict
    body: bytes

    @property
    def service(self):
        return self.path.rpartition("/")[2]


class Reply(NamedTuple):
    status: int
    body: object = None
    headers: tuple = ()


class StandInLms:
    """`tool_keys` returns the tool's key set. `trouble` takes a request, and may answer it in our place."""

    def __init__(self, tool_keys, product="moodle"):
        self.tool_keys, self.product = tool_keys, product
        self.client_id, self.key_id = "the-tool", "first"
        self.members, self.page_size = [], 2
        self.grades = {}  # by column and subject: the share, and its stamp
        self.taken = []  # every score that was, with its column
        self.requests, self.tokens, self.registered = [], {}, None
        self.trouble = lambda request: None
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.lms = self
        self._lock = threading.Lock()
        self.url = self.issuer = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    @property
    def registration(self):
        """The arguments of `campus.platforms.registration.connect`."""
        urls = {f"{name}_url": f"{self.url}/{name}" for name in ("auth", "token", "keys")}
        names = {"name": self.product.title(), "issuer": self.issuer, "client_id": self.client_id}
        return {**names, **urls, "home_url": self.url, "deployments": ["1"]}

    def column_url(self, column):
        return f"{self.url}/lineitems/{column}/lineitem?type_id=1"

    def share_of(self, subject, column="1"):
        return self.grades.get((column, subject), [None])[0]

    def sign(self, claims):
        return jwt.encode(claims, private_key(self.key_id), "RS256", headers={"kid": self.key_id})

    def verified(self, token, audience):
        key = jwt.PyJWKSet.from_dict(self.tool_keys())[jwt.get_unverified_header(token)["kid"]]
        return jwt.decode(token, key, ["RS256"], audience=audience, issuer=self.client_id)

    def answer(self, request):
        self.requests.append(request)
        return self.trouble(request) or self.usual_answer(request)

    def usual_answer(self, request):
        token = request.headers.get("Authorization", "").removeprefix("Bearer ")
        if request.service in SCOPES and self.tokens.get(token) != SCOPES[request.service]:
            return Reply(401, "No such token")
        if request.service in ("configuration", "registration") and token != "may-register":
            return Reply(401, "No such token")
        with self._lock:
            return getattr(self, f"_{request.service}")(request)

    def _keys(self, request):
        key = RSAAlgorithm.to_jwk(private_key(self.key_id).public_key(), as_dict=True)
        return Reply(200, {"keys": [key | {"kid": self.key_id, "alg": "RS256"}]})

    def _configuration(self, request):
        configuration = {
            "issuer": self.issuer,
            "authorization_endpoint": f"{self.url}/auth",
            "token_endpoint": f"{self.url}/token",
            "jwks_uri": f"{self.url}/keys",
            "registration_endpoint": f"{self.url}/registration",
            "scopes_supported": [*SCOPES.values(), "openid"],
            "https://purl.imsglobal.org/spec/lti-platform-configuration": {
                "product_family_code": self.product
            },
        }
        return Reply(200, configuration)

    def _registration(self, request):
        self.registered = json.loads(request.body)
        deployed = {"deployment_id": "1"} if self.product == "moodle" else {}
        tool = {"https://purl.imsglobal.org/spec/lti-tool-configuration": deployed}
        return Reply(200, {"client_id": self.client_id, **tool})

    def _token(self, request):
        form = dict(parse_qsl(request.body.decode()))
        try:
            self.verified(form["client_assertion"], audience=f"{self.url}/token")
        except (jwt.PyJWTError, KeyError):
            return Reply(400, {"error": "invalid_client"})
        token = secrets.token_hex()
        self.tokens[token] = form["scope"]
        return Reply(200, {"access_token": token, "expires_in": 3600})

    def _memberships(self, request):
        start = int(request.query.get("from", 0))
        end = start + self.page_size
        more = [("Link", f'<{self.url}/memberships?from={end}>; rel="next"')] if self.members[end:] else []
        return Reply(200, {"members": self.members[start:end]}, more)

    def _results(self, request):
        subject = request.query["user_id"]
        share = self.share_of(subject, request.path.split("/")[2])
        held = [] if share is None else [{"userId": subject, "resultScore": 50 * share, "resultMaximum": 50}]
        return Reply(200, held)

    def _scores(self, request):
        if request.headers["Content-Type"] != "application/vnd.ims.lis.v1.score+json" or not request.query:
            return Reply(400)
        score, column = json.loads(request.body), request.path.split("/")[2]
        cell, stamp = (column, score["userId"]), datetime.fromisoformat(score["timestamp"]).timestamp()
        held, last_stamp = self.grades.get(cell, (None, 0))
        if self.product == "moodle" and int(stamp) <= int(last_stamp):
            return Reply(409, "Refusing score with an earlier timestamp")
        if stamp < last_stamp:
            return Reply(400, "Provided timestamp before last updated timestamp")
        share = score["scoreGiven"] / score["scoreMaximum"]
        if score["gradingProgress"] != "FullyGraded":
            share = None
        if self.product == "canvas" and held is not None:
            share = held if score[CANVAS_SUBMISSION]["prioritize_non_tool_grade"] else share
        self.grades[cell] = share, stamp
        self.taken.append(score | {"column": column, "taken_at": time.time()})
        return Reply(200)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url, body = urlsplit(self.path), self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = Request(self.command, url.path, dict(parse_qsl(url.query)), dict(self.headers), body)
        status, content, headers = self.server.lms.answer(request)
        data = b"" if content is None else json.dumps(content).encode()
        try:
            self.send_response(status)
            for header in [("Content-Length", str(len(data))), *headers]:
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(data)
        except ConnectionError:
            pass  # the tool has stopped waiting

    def do_POST(self):
        self.do_GET()

    def log_message(self, *_):
        pass
