from dataclasses import replace
from random import Random

import pytest

from questions.markup import render_maths
from review.results.analysis.mistakes import mistakes_in
from review.results.mining.expressions import ONE, Compound, Term, name_in_latex
from tests.support.mining_trials import NOISES, SLIPS, is_the_slip, mined_from_a_class, response, variants_of

POOL = 30
TRIED = SLIPS[:3]


@pytest.mark.parametrize("slip", TRIED, ids=lambda slip: slip.question)
@pytest.mark.parametrize("seed", range(2))
def test_a_slip_planted_in_a_tenth_of_200_students_is_found(slip, seed):
    variants = variants_of(slip.question, POOL)
    (found,) = mined_from_a_class(slip, variants, list(NOISES)[seed], seed)
    assert is_the_slip(found, slip, variants)
    assert (
        0.06 <= found.share.value <= 0.12
    )  # with some numbers, the slip gives the key or a declared mistake


@pytest.mark.parametrize("slip", TRIED, ids=lambda slip: slip.question)
@pytest.mark.parametrize("noise", NOISES)
def test_random_wrong_answers_yield_none(slip, noise):
    assert mined_from_a_class(slip, variants_of(slip.question, POOL), noise, seed=0, planted=0) == []


def mistakes(part, texts, variants=None):
    variants = variants or variants_of("variance-of-scaled-sum", POOL)
    pairs = zip(variants, texts, strict=False)
    return mistakes_in(
        [response(content, part, text.format(**content.parameters)) for content, text in pairs]
    )


def test_two_slips_in_one_part_are_both_found():
    found = mistakes("scaled", ["{variance}", "({a})^2 + {variance}"] * 15)
    assert {each.python for each in found if each.cause == "mined"} == {"variance", "variance + a**2"}


def test_a_slip_is_not_taken_for_a_shorter_one_that_is_almost_equal():
    variants = [each for each in variants_of("bayes-tpr-fpr", POOL) if each.parameters["rate"] <= 0.02]
    found = mistakes("flagged", ["{tpr} + {fpr} * {rate}"] * POOL, variants)
    assert [each.python for each in found if each.cause == "mined"] == ["tpr + fpr * rate"]


def test_many_copies_of_one_answer_are_no_evidence():
    one_variant = variants_of("variance-of-scaled-sum", POOL)[:1] * 40
    assert [
        each for each in mistakes("scaled", ["{a} + {variance}"] * 40, one_variant) if each.cause == "mined"
    ] == []


def test_a_slip_in_a_formula_is_found_across_variants():
    found = mistakes("formula", ["({a})^2 sigma", "sigma * ({a}) * ({a})"] * 15)
    assert [each.python for each in found if each.cause == "mined"] == [
        "variable('sigma', 'positive') * a**2"
    ]


def test_a_long_wrong_formula_is_recognised_in_any_form():
    forms = ["7 sigma^3 + 5 sigma", "sigma (5 + 7σ²)", "5sigma + 7 sigma^3", "sigma^5 + 3"]
    (found,) = mistakes("formula", forms)
    assert (found.cause, found.students, found.out_of) == ("formula", 3, 4)


def test_answers_of_any_size_are_taken_calmly(recwarn):
    texts = ["0", "1e400", "-1e-400", "1e29", "1e-29", "10^38", "-3e20", "7e-20", "9e28"] * 3
    assert [each for each in mistakes("scaled", texts) if each.cause == "mined"] == []
    assert not recwarn


def test_a_question_with_many_parameters_is_still_searched():
    random = Random(0)
    variants = [
        replace(each, parameters=each.parameters | {"extra": [random.random() for _ in range(40)]})
        for each in variants_of("variance-of-scaled-sum", POOL)
    ]
    found = mistakes("scaled", ["{extra[1]} * {variance}"] * POOL, variants)
    assert [each.python for each in found if each.cause == "mined"] == ["variance * extra[1]"]


def test_expressions_are_bracketed_only_where_they_must_be():
    p, q = Term("p", "p"), Term("q", "q")
    odds = Compound("/", (Compound("+", (p, q)), Compound("*", (q, Compound("-", (ONE, p))))))
    assert odds.python == "(p + q) / (q * (1 - p))"
    assert odds.latex == r"\frac{p + q}{q \cdot \left(1 - p\right)}"
    assert Compound("square", (odds,)).python == f"({odds.python})**2"


@pytest.mark.parametrize("name", ["sigma_x", "w0", "rate", "story.cost", "xs[2][1]", "_", "σ", "größe_2"])
def test_any_name_can_be_typeset(name):
    assert "<math" in render_maths(name_in_latex(name))
