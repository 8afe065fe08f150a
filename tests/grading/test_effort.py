"""An allowance bounds all the work of a block, and changes nothing outside it."""

from fractions import Fraction

import pytest

from grading import Form, Key, Kind, TooMuchWork, at_a_glance, mark, read
from grading.arithmetic.effort import Budget
from grading.families.table import as_text
from tests.grading.heavy_answers import NUMBER, ONE, TAILS

COSTLY_ONE = f"{ONE}{TAILS}"


def table_of(boxes):
    form = Form(Kind.TABLE, boxes=(NUMBER.form,) * boxes)
    return Key(form, as_text(["1"] * boxes), boxes=(NUMBER,) * boxes)


def test_what_was_too_much_for_a_glance_is_read_in_full_afterwards():
    with pytest.raises(TooMuchWork), at_a_glance():
        read(COSTLY_ONE, NUMBER.form)
    assert read(COSTLY_ONE, NUMBER.form).number == 1


def test_once_a_tables_work_is_spent_only_its_costly_boxes_lose_their_marks(monkeypatch):
    answer = as_text([COSTLY_ONE, COSTLY_ONE, "sqrt(2)^2/2"])
    monkeypatch.setattr("grading.families.table.WORK", 3 * Budget.WHOLE // 2)
    result = mark(answer, table_of(3))
    assert result.score == Fraction(2, 3)
    assert "Box 2: This is too large" in result.message
