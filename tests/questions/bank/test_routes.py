"""A draw is judged by its author's route alone. These tests try the others that students take."""

import inspect
from contextlib import suppress

import pytest
import sympy

from grading import Verdict, mark
from questions.drawing.code import Rejected
from questions.drawing.fairness.assessment import assess
from questions.drawing.variant import draw_parameters, run_template
from questions.format.files import BUILT_IN_BANK, read_source
from questions.format.template import read_template
from tests.questions.bank import routes

SEEDS = {
    "bayes-tpr-fpr": 60,
    "chebyshev-interval": 60,
    "chebyshev-or-hoeffding": 40,
    "shrinkage-mse": 60,
    "hoeffding-sample-size": 40,
    "sample-complexity": 400,
    "newton-step": 25,
    "two-gaussian-mixture-model": 100,
    "variance-estimators": 60,
    "complexity-bias-variance": 25,
    "covariance-from-a-table": 15,
    "least-squares-fit": 40,
    "ridge-solution": 30,
}


@pytest.mark.parametrize("question", SEEDS)
def test_common_routes_earn_the_mark_and_wrong_methods_do_not(question):
    [path] = BUILT_IN_BANK.rglob(f"{question}.md")
    template, tried = read_template(read_source(path)), 0
    for seed in range(SEEDS[question]):
        with suppress(Rejected):
            run = run_template(template, draw_parameters(template, seed), seed, rejecting=True)
            tried += 1
            if unfair_marks(question, run, run.content.keys):  # the slow assessment may yet save it
                assessment = assess(template, run)
                assert assessment.flaws or not unfair_marks(question, run, assessment.content.keys), seed
    assert tried >= 10


def unfair_marks(question, run, keys):
    work = getattr(routes, question.replace("-", "_"))
    givens = [kept(run.names[name]) for name in inspect.signature(work).parameters]
    unfair = []
    for part, right, wrong in work(*givens):
        fair_answers = {typed(answer, 3) for answer in right}
        slips = {typed(answer, figures) for answer in wrong for figures in (3, 4)}
        unfair += [(part, text) for text in fair_answers if not earns(text, keys[part])]
        unfair += [(part, text) for text in slips if earns(text, keys[part])]
    return unfair


def kept(given):
    if isinstance(given, str):
        return given
    if isinstance(given, sympy.MatrixBase):
        given = list(given) if given.cols == 1 else given.tolist()
    if isinstance(given, list):
        return [kept(each) for each in given]
    return routes.Kept(given)


def typed(answer, figures):
    if isinstance(answer, list):
        return f"[{', '.join(typed(entry, figures) for entry in answer)}]"
    if isinstance(answer, int):
        return str(answer)
    return f"{routes.to_figures(answer, figures):f}"


def earns(text, key):
    verdict = mark(text, key).verdict
    assert verdict != Verdict.INVALID, text
    return verdict == Verdict.CORRECT
