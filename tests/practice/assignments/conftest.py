import pytest

from exams.grades.scores import Scores
from practice.assignments.worksheets import start_try, start_worksheet
from tests.support.assignments import source_of
from tests.support.bank import keys_of


@pytest.fixture
def assignment(course, exam):
    return course.exams.create(slug="week-1", source=source_of(due=600))


@pytest.fixture
def new_try(student, assignment):
    return lambda: start_try(student, start_worksheet(student, assignment).questions.get())


@pytest.fixture
def score(student, assignment):
    return lambda: Scores([assignment]).of(student, assignment)


@pytest.fixture
def solve(check):
    def run(drill, *parts):
        keys = keys_of(drill.attempt)
        return [check(drill, part, keys[part]) for part in parts or keys][-1]

    return run
