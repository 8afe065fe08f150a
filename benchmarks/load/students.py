"""The Locust file: each user asks what the exam page's script asks, when it would."""

import json
import os
import random
import re
import time
from http import HTTPStatus
from pathlib import Path

import gevent
from locust import FastHttpUser, events, task
from locust.exception import StopUser

PLAN = json.loads(Path(os.environ["LOAD_PLAN"]).read_text())
SECONDS_BETWEEN_SAVES, SECONDS_BEFORE_RETRY = 10, 2
unfinished = len(PLAN["students"])
seconds_to_marks = []
saves = []  # each that was acknowledged as in time: its attempt, position, part, revision and text
sent_again = 0


class Student(FastHttpUser):
    host = PLAN["host"]

    @task
    def sit(self) -> None:
        global unfinished
        try:
            self.start_exam()
            self.answer_until_the_deadline()
            self.submit_and_wait_for_marks()
            seconds_to_marks.append(time.time() - PLAN["deadline"])
        except Exception as error:  # else Locust would send this student in again
            self.environment.runner.log_exception("student", repr(error), "")
        unfinished -= 1
        if not unfinished:
            gevent.spawn(self.environment.runner.quit)
        raise StopUser

    def start_exam(self) -> None:
        cookies = PLAN["students"].pop()
        self.headers = {
            "Cookie": "; ".join(f"{name}={value}" for name, value in cookies.items()),
            "X-CSRFToken": cookies["mockterm_csrf"],
            "Accept-Encoding": "gzip",
        }
        self.ask("exam's front page", PLAN["start"].removesuffix("start/"))
        self.attempt = self.ask("start", PLAN["start"], {}, expect=302).headers["Location"]
        page = self.ask("exam page", self.attempt).text
        self.token = re.search(r'data-preview-token="([^"]+)"', page)[1]
        self.revisions = dict.fromkeys(re.findall(r'data-path="([^"]+)"', page), 0)

    def answer_until_the_deadline(self) -> None:
        parts = list(self.revisions)
        while self.think():
            part = parts.pop(0)
            parts.append(part)
            text = random.choice(PLAN["answers"][part])
            half_typed = {"text": text[: len(text) // 2 + 1], "token": self.token}
            self.ask("preview", f"{self.attempt}{part}/preview/", half_typed)
            if self.think():
                self.save(part, text)

    def save(self, path: str, text: str) -> None:
        fields = {"text": text, "replaces": self.revisions[path]}
        saved = self.ask("save", f"{self.attempt}{path}/save/", fields).json()
        self.revisions[path] = saved["revision"]
        if not saved["late"]:
            position, part = path.split("/")
            saves.append((self.attempt.split("/")[2], int(position), part, saved["revision"], text))

    def think(self) -> bool:
        """Waits for half the time between saves. False if the deadline comes first."""
        pause, left = random.uniform(0.4, 0.6) * SECONDS_BETWEEN_SAVES, PLAN["deadline"] - time.time()
        gevent.sleep(max(0, min(pause, left)))
        return pause < left

    def submit_and_wait_for_marks(self) -> None:
        gevent.sleep(random.random())  # the page's timer ticks once a second
        reply = self.ask("submit", f"{self.attempt}submit/", {"onlyIfTimeIsUp": "true"})
        while pause := reply.json()["clock"]["pause"]:
            gevent.sleep(pause / 1000 * (1 - random.random() / 4))
            reply = self.ask("clock", f"{self.attempt}clock/")
        page = self.ask("result page", f"{self.attempt}result/").text
        while poll := re.search(r'hx-get="([^"]+)" hx-trigger="every (\d+)(m?s)"', page):
            gevent.sleep(int(poll[2]) / (1000 if poll[3] == "ms" else 1))
            reply = self.ask("progress", poll[1], expect=None)
            if reply.headers.get("HX-Refresh"):
                reply = self.ask("result page", f"{self.attempt}result/")
            page = reply.text or page
        if 'aria-label="Score"' not in page:
            raise ValueError("The result page shows no marks.")

    def ask(self, name, path, fields=None, expect=200):
        """Locust itself takes a redirect, as to the sign-in page, for a success.

        Where a server is to be killed, a request that dies with it is sent again, as the page would.
        """
        global sent_again
        method = "GET" if fields is None else "POST"
        options = {"headers": dict(self.headers), "allow_redirects": False, "catch_response": True}
        with self.client.request(method, path, name=name, data=fields, **options) as reply:
            died = PLAN["crashes"] and reply.status_code == HTTPStatus.BAD_GATEWAY
            if died:
                reply.success()
            elif reply.status_code not in ([expect] if expect else [200, 204]):
                reply.failure(f"status {reply.status_code}: {getattr(reply, 'error', '')}")
        if died:
            sent_again += 1
            gevent.sleep(SECONDS_BEFORE_RETRY)
            return self.ask(name, path, fields, expect)
        return reply


@events.quitting.add_listener
def write_figures(environment, **_) -> None:
    requests = {
        entry.name: [entry.num_requests, entry.median_response_time, entry.get_response_time_percentile(0.95)]
        for entry in environment.stats.entries.values()
    }
    failures = {
        f"{error.name}: {error.error}": error.occurrences for error in environment.stats.errors.values()
    }
    failures |= {each["msg"]: each["count"] for each in environment.runner.exceptions.values()}
    figures = {"requests": requests, "failures": failures, "seconds_to_marks": seconds_to_marks}
    figures |= {"saves": saves, "sent_again": sent_again}
    Path(PLAN["figures"]).write_text(json.dumps(figures))
