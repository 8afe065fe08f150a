import pytest
from django.db import connection

from exams.models import Answer
from practice.drills.checks import request_check
from practice.drills.marking import mark_check
from practice.drills.new_drill import start_drill
from practice.drills.solutions import reveal_steps
from practice.models import Check
from practice.progress.history import first_tries
from tests.support.bank import answer
from tests.support.regrades import FIXED, REWORDED, side_of


@pytest.fixture
def drill(student, exam):
    return start_drill(student, ["square"])


@pytest.fixture
def check(drill):
    """Of the true area, which the faulty key rejects."""
    answer(drill.attempt, area=str(side_of(drill.attempt) ** 2))
    return request_check(drill, Answer.objects.get())


def test_the_page_shows_the_mark_by_the_new_key(drill, check, regrade_to, student, client_of):
    mark_check(check.pk)
    regrade_to(FIXED)
    client = client_of(student)
    assert "Incorrect" not in client.get(drill.get_absolute_url()).text
    mark_check(Check.objects.get(grade=None).pk)
    assert "Correct" in client.get(drill.get_absolute_url()).text
    assert Check.objects.count() == 2


def test_a_check_that_a_regrade_overtakes_is_not_marked_by_the_old_key(check, regrade_to, student):
    regrades = []

    def regrade_once_the_key_is_read(execute, sql, *args):
        if not regrades and 'FROM "exams_answer"' in sql:
            regrades.append(FIXED)
            regrade_to(FIXED)
        return execute(sql, *args)

    with connection.execute_wrapper(regrade_once_the_key_is_read):
        mark_check(check.pk)
    assert regrades
    mark_check(check.pk)
    assert [first_try.score for first_try in first_tries(student)] == [1]


def test_a_faulty_part_is_not_missed_by_looking_at_the_solution(drill, check, regrade_to):
    regrade_to(REWORDED, length="dropped")
    reveal_steps(drill, 1)
    assert drill.item.grades.get(part="length").verdict == "dropped"
