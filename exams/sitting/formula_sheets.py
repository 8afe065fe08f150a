"""The formula sheet that goes with a paper, as HTML. It is empty if there is none."""

from exams.models import Attempt, Printout
from questions.formula_sheets import as_html, standard_formulas
from questions.models import Question


def sheet_of_attempt(attempt: Attempt) -> str:
    """A personal midterm has no exam, and gets the standard formulas."""
    own = attempt.exam.spec.formula_sheet if attempt.exam else ""
    if attempt.exam and not attempt.exam.spec.standard_formulas:
        return own
    questions = Question.objects.filter(versions__variants__items__attempt=attempt)
    return as_html(standard_formulas(questions)) + own


def sheet_of_printout(printout: Printout) -> str:
    return as_html(printout.standard_formulas) + printout.spec.formula_sheet
