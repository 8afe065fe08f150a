"""PostgreSQL would refuse to store the answer or the grade, so the author hears of it first."""

import pytest

from questions.format.problem import Problem
from questions.sandbox.jobs import DrawMany
from questions.sandbox.runner import run
from tests.support.bank import QUESTIONS


@pytest.mark.parametrize(
    ("old", "new"),
    [("from_a", "a" * 101), ('is faulty."),', f'is faulty.", "{"a" * 201}"),')],
    ids=["part", "mistake"],
)
def test_a_name_too_long_to_store_is_refused(old, new):
    with pytest.raises(Problem, match="at most 100 characters"):
        run(DrawMany(QUESTIONS["two-suppliers"].replace(old, new), 1), trusted=True)
