"""An answer is read when it is saved, and its reading is kept with it."""

import pytest
from django.urls import reverse

from exams.grades.adjustments import adjust
from exams.grades.marking import grade_attempt
from exams.models import Answer
from exams.sitting.answers import save_answer
from exams.sitting.attempts import close_attempt
from grading import Form, Kind
from grading.families.table import as_text
from questions.drawing.table import MOST_BOXES
from questions.echo import NOT_WORKED_OUT, echo
from review.marking.late import accept
from tests.grading.heavy_answers import HEAVY, NUMBER, ONE, TAILS
from tests.support.bank import answer, item_with, keys_of, sit, tampering_with

THIRD = "≈ 0.333333"


@pytest.fixture
def page(attempt, student, client_of):
    return lambda name="result": client_of(student).get(reverse(f"exams:{name}", args=[attempt.pk])).text


@pytest.fixture
def break_reader(monkeypatch):
    """Whatever reads or typesets an answer for a page from then on fails the test."""

    def fail(*_):
        pytest.fail("An answer was read again.")

    def do():
        monkeypatch.setattr("questions.echo.read", fail)
        monkeypatch.setattr("questions.echo.render_maths", fail)

    return do


def test_no_page_and_no_grading_reads_an_answer_for_display_again(attempt, page, break_reader):
    answer(attempt, **keys_of(attempt) | {"faulty": "1/3", "from_a": "2+", "remedy": "More data."})
    break_reader()
    assert THIRD in page("attempt")
    assert "Something is missing" in page("attempt")
    assert sit(attempt).is_graded
    assert THIRD in page()


def test_a_staff_mark_does_not_hide_it(attempt, page):
    sit(attempt, faulty="1/3")
    item = item_with(attempt, "faulty")
    adjust(item, item.variant.content.part("faulty"), 6, "Why.", attempt.enrolment.user)
    assert THIRD in page()


def test_late_text_that_is_accepted_brings_its_own(attempt, course, page, break_reader):
    answer(attempt, faulty="1/3")
    close_attempt(attempt.pk)
    accept(save_answer(item_with(attempt, "faulty"), "faulty", "1/4", 1), course)
    break_reader()
    grade_attempt(attempt.pk)
    assert "= 0.25" in page()
    assert THIRD not in page()


def test_an_answer_that_was_stored_without_one_is_read_for_the_page(attempt, page):
    Answer.objects.create(item=item_with(attempt, "faulty"), part="faulty", revision=1, text="1/3")
    assert THIRD in page("attempt")


def test_an_answer_is_read_again_by_the_form_of_a_corrected_variant(attempt, page):
    answer(attempt, slope="2z")
    assert 'data-status="unreadable"' in page("attempt")
    item = item_with(attempt, "slope")
    corrected = item.variant
    corrected.pk, corrected.in_pool = None, False
    with tampering_with(corrected) as data:
        data["parts"][0]["key"]["form"]["variables"]["z"] = "real"
    attempt.items.filter(pk=item.pk).update(variant=corrected)
    assert 'data-status="unreadable"' not in page("attempt")
    assert "<mi>z</mi>" in page("attempt")


class TestCostlyAnswers:
    """The web process only glances at an answer. Marking has the whole budget, so no mark depends on that."""

    @pytest.fixture
    def costly(self, attempt):
        return f"({keys_of(attempt)['faulty']}){ONE}{TAILS}"

    def test_one_is_saved_shown_as_typed_and_earns_its_mark(self, attempt, page, costly):
        answer(attempt, faulty=costly)
        assert NOT_WORKED_OUT in page("attempt")
        assert sit(attempt).earned == 6
        assert costly in page()

    def test_one_that_was_saved_before_readings_were_kept_earns_its_mark(self, attempt, page, costly):
        answer(attempt, faulty=costly)
        Answer.objects.update(reading="", reading_status="", read_for=None)
        assert NOT_WORKED_OUT in page("attempt")
        assert sit(attempt).earned == 6

    @pytest.mark.parametrize(
        "name",
        ["deep tails", "deep factorials", "long fractions", "brackets that expand"],
    )
    def test_the_dearest_are_not_worked_out(self, name):
        text, key = HEAVY[name]
        assert NOT_WORKED_OUT in echo(key.form, text).html

    def test_the_largest_table_is_read_to_its_last_box(self):
        table = Form(Kind.TABLE, boxes=(NUMBER.form,) * MOST_BOXES)
        boxes = ["erf(1.96/sqrt(2))"] * (MOST_BOXES - 1)
        assert echo(table, as_text([*boxes, "2+"])).html.startswith(f"Box {MOST_BOXES}:")
        assert NOT_WORKED_OUT in echo(table, as_text([*boxes, f"{ONE}{TAILS}"])).html

    def test_the_sides_of_a_chain_share_one_allowance(self):
        side = "1" + "+0erfc(2)" * 12
        assert NOT_WORKED_OUT not in echo(NUMBER.form, side).html
        assert NOT_WORKED_OUT in echo(NUMBER.form, "=".join([side] * 8)).html

    @pytest.mark.parametrize(
        "text",
        [
            "+".join(f"C(20,{k})*0.3^{k}*0.7^{20 - k}" for k in range(21)),
            "2(1 - Phi(1.96)) = 2 - 2 Phi(1.96) = 0.05",
            "sqrt(2)^2 - 2",
            "log(6) - log(2) - log(3)",
            "Phi(1) + Phi(-1) - 1",
        ],
    )
    def test_long_calculations_that_people_type_are_worked_out(self, text):
        assert "value-read" in echo(NUMBER.form, text).html
