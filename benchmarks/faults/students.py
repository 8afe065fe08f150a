"""The students of faults.py. They sit one exam after another, and write down what the server acknowledges."""

import random
import threading
import time
from collections import defaultdict
from dataclasses import dataclass, field
from http.client import HTTPException

from benchmarks.stack import Stack
from tests.support.visitor import Reply, Visitor, part_paths

SAVES_PER_ATTEMPT = 5


@dataclass
class Ledger:
    # Of each save: its attempt, position, part, revision and text.
    saves: list[tuple[str, int, str, int, str]] = field(default_factory=list)
    submitted: list[str] = field(default_factory=list)
    seconds: defaultdict[str, list[float]] = field(default_factory=lambda: defaultdict(list))  # by request
    cut_off: int = 0  # requests that the server had accepted, and never answered
    retried: int = 0


class Student(threading.Thread):
    def __init__(self, stack: Stack, number: int, answers: dict[str, list[str]], ledger: Ledger) -> None:
        super().__init__(daemon=True)
        self.visitor, self.start_path = Visitor(stack.port, stack.students[number]), stack.start_path
        self.answers, self.ledger, self.random = answers, ledger, random.Random(number)
        self.leaving = threading.Event()
        self.has_left = False  # stays false if the thread fails

    def run(self) -> None:
        while not self.leaving.is_set():
            self.sit()
        self.has_left = True

    def sit(self) -> None:
        """One who leaves does not submit, as if the browser were shut."""
        url = self.insist("start", self.start_path, {}).headers["Location"]
        attempt = url.split("/")[2]
        revisions = dict.fromkeys(self.random.sample(part_paths(self.insist("page", url).text), 3), 0)
        for _ in range(SAVES_PER_ATTEMPT):
            path = self.random.choice(list(revisions))
            text = self.random.choice(self.answers[path])
            saved = self.insist("save", f"{url}{path}/save/", {"text": text, "replaces": revisions[path]})
            revisions[path] = saved.json()["revision"]
            position, part = path.split("/")
            self.ledger.saves.append((attempt, int(position), part, revisions[path], text))
            if self.leaving.wait(self.random.uniform(0.1, 0.6)):
                return
        self.insist("submit", f"{url}submit/", {})
        self.ledger.submitted.append(attempt)

    def insist(self, name: str, path: str, fields: dict[str, object] | None = None) -> Reply:
        """Sends the same request until it is answered, as the exam page does."""
        while True:
            started = time.perf_counter()
            try:
                reply = self.visitor.ask(path, fields)
            except (OSError, HTTPException) as error:
                self.ledger.cut_off += not isinstance(error, ConnectionRefusedError)
            else:
                if reply.status < 500:
                    assert reply.status < 400, f"{name}: {reply.status} {reply.text[:200]}"
                    self.ledger.seconds[name].append(time.perf_counter() - started)
                    return reply
            self.ledger.retried += 1
            time.sleep(0.5)
