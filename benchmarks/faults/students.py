"""The drill's students. They sit one exam after another, and write down what the server acknowledges."""

import random
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.client import HTTPException
from itertools import cycle

from benchmarks.stack import Stack, sample_answers
from tests.support.visitor import Reply, Visitor, part_paths

SAVES_PER_ATTEMPT, ACCOUNTS_EACH = 5, 12


@dataclass
class Ledger:
    # Of each save: its attempt, position, part, revision and text.
    saves: list[tuple[str, int, str, int, str]] = field(default_factory=list)
    submitted: list[str] = field(default_factory=list)
    seconds: defaultdict[str, list[float]] = field(default_factory=lambda: defaultdict(list))  # by request
    cut_off: int = 0  # requests that the server had accepted, and never answered
    retried: int = 0


class Student(threading.Thread):
    """Sits far more often than one account may, so takes several in turn."""

    def __init__(self, stack: Stack, number: int, answers: dict[str, list[str]], ledger: Ledger) -> None:
        super().__init__(daemon=True)
        own = stack.students[number * ACCOUNTS_EACH :][:ACCOUNTS_EACH]
        self.accounts = cycle([Visitor(stack.port, cookies) for cookies in own])
        self.start_path = stack.start_path
        self.answers, self.ledger, self.random = answers, ledger, random.Random(number)
        self.leaving = threading.Event()
        self.has_left = False  # stays false if the thread fails

    def run(self) -> None:
        while not self.leaving.is_set():
            self.visitor = next(self.accounts)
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


@contextmanager
def sitting(stack: Stack, ledger: Ledger, count: int | None = None) -> Iterator[None]:
    """This many students, or as many as the stack has accounts for."""
    from exams.models import Attempt
    from exams.sitting.attempts import close_attempt

    for left_open in Attempt.objects.filter(enrolment__course=stack.course, state=Attempt.State.OPEN):
        close_attempt(left_open.pk)
    count = count or len(stack.students) // ACCOUNTS_EACH
    answers = sample_answers()
    students = [Student(stack, number, answers, ledger) for number in range(count)]
    for student in students:
        student.start()
    try:
        yield
    finally:
        for student in students:
            student.leaving.set()
    for student in students:
        student.join(60)
    assert all(student.has_left for student in students), "A student was refused, or never answered"
