import pytest

from exams.sitting.attempts import start_attempt
from review.regrades.actions import approve, decide, start_regrade
from review.regrades.batches import run_until_idle
from tests.support.bank import add_question
from tests.support.regrades import FAULTY


@pytest.fixture
def exam(course):
    """One built-in question, worth 12 points, whose first key is wrong."""
    add_question("square", FAULTY, variants=2)
    return course.exams.create(
        slug="quiz", source="title: Quiz\nsections: [{questions: [square], points: 12}]"
    )


@pytest.fixture
def sitter(member, exam):
    """Starts an attempt as a new student."""
    return lambda name: start_attempt(member(name), exam)


@pytest.fixture
def dry_run(course):
    """Publishes the course's own version, and regrades with it as far as a person must step in."""

    def run(source, **decisions):
        add_question("square", source, course, variants=2)
        regrade = start_regrade(course, "square")
        run_until_idle(regrade)
        if decisions:
            decide(regrade, decisions)
            run_until_idle(regrade)
        return regrade

    return run


@pytest.fixture
def regrade_to(dry_run):
    def run(source, **decisions):
        regrade = dry_run(source, **decisions)
        approve(regrade)
        run_until_idle(regrade)
        assert regrade.state == "done"
        return regrade

    return run
