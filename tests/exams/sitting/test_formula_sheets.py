"""Formula sheets, and the refreshers that they are made from."""

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from exams.sitting.attempts import start_attempt
from exams.sitting.printouts import draw_printout
from practice.drills.new_drill import start_drill
from practice.midterms import make_midterm
from questions.models import Question
from tests.support.bank import QUESTIONS, add_question, sit


@pytest.fixture
def standard(exam):
    """Two of its questions are on one topic, and the third is on an instructor's own."""
    Question.objects.update(topic="probability/bayes")
    Question.objects.filter(slug="parabola").update(topic="week-1")
    exam.source += "standard_formulas: yes\n"
    exam.save()
    return exam


@pytest.fixture
def shown(client_of):
    def html(reader, address, selector):
        page = BeautifulSoup(client_of(reader).get(address).text, "html.parser")
        return "".join(map(str, page.select(selector)))

    return html


@pytest.fixture
def sheet(shown):
    return lambda attempt: shown(attempt.enrolment, attempt.get_absolute_url(), "#formulas .prose")


def test_an_exam_that_does_not_ask_has_only_its_own_sheet(attempt, sheet):
    assert sheet(attempt).count("<math") == 1


def test_a_sheet_has_each_standard_formula_once_and_then_the_exams_own(standard, student, sheet):
    html = sheet(start_attempt(student, standard))
    assert (html.count("Bayes"), html.count("<math")) == (1, 2)
    assert "denominator" not in html  # which the refresher explains


def test_a_personal_midterm_has_a_sheet(standard, student, sheet):
    assert "Bayes" in sheet(make_midterm(student, 30))


def test_a_formula_that_one_question_asks_for_is_off_the_whole_sheet(standard, student, course, sheet):
    source = QUESTIONS["parabola"].replace("---\n", "---\nnot_on_sheet: [bayes-rule]\n", 1)
    add_question("parabola", source, course)
    assert "Bayes" not in sheet(start_attempt(student, standard))


def test_a_printed_sheet_stays_as_it_was_drawn(standard, instructor, shown):
    printout = draw_printout(standard)
    Question.objects.update(topic="week-1")
    assert "Bayes" in shown(instructor, printout.get_absolute_url(), ".formula-sheet")


def test_a_refresher_is_in_a_marked_paper_and_a_drill_but_not_an_open_exam(standard, student, shown):
    attempt = start_attempt(student, standard)
    assert not shown(student, attempt.get_absolute_url(), ".refresher")
    result = reverse("exams:result", args=[sit(attempt).pk])
    assert shown(student, result, ".refresher").count("denominator") == 2
    drill = start_drill(student, ["two-suppliers"])
    assert "Refresher: Bayes" in shown(student, drill.get_absolute_url(), ".refresher")
