"""A course in which somebody makes a nuisance of themselves, within the site's stated limits."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from threading import Event
from typing import TYPE_CHECKING

from benchmarks.faults.figures import Figure
from benchmarks.site import new_course, new_student
from benchmarks.stack import Stack, cookies_of
from tests.support.visitor import Visitor

if TYPE_CHECKING:
    from courses.models import Course, Enrolment


@dataclass
class Scene:
    stack: Stack
    short: bool  # the nuisance should then be brief, and quick to set up
    course: "Course"
    instructor: "Enrolment"
    figures: list[Figure] = field(default_factory=list)  # a nuisance may add its own

    @classmethod
    def in_a_new_course(cls, stack: Stack, short: bool) -> "Scene":
        return cls(stack, short, *new_course())

    def visitor(self, enrolment: "Enrolment") -> Visitor:
        """This person, signed in to the running site."""
        return Visitor(self.stack.port, cookies_of(enrolment))

    def new_student(self) -> Visitor:
        return self.visitor(new_student(self.course))


# It is under way for the length of the `with` block, and afterwards leaves the site no work to do.
Nuisance = Callable[[Scene], AbstractContextManager[None]]


@contextmanager
def over_and_over(*actions: Callable[[], object], pause: float = 0) -> Iterator[None]:
    """Repeats each action in a thread of its own. If one raises, so does the end of the block."""
    finished = Event()

    def repeat(action: Callable[[], object]) -> None:
        action()
        while not finished.wait(pause):
            action()

    with ThreadPoolExecutor(len(actions)) as pool:
        loops = [pool.submit(repeat, action) for action in actions]
        try:
            yield
        finally:
            finished.set()
    for loop in loops:
        loop.result()
