from contextlib import suppress
from random import Random

import pytest
import sympy as sp
from hypothesis import given, settings
from hypothesis import strategies as st
from math_core import LatexToMathML

from grading import Form, Key, Kind, Unreadable, Verdict, evaluate, mark, read, sample_points
from tests.grading.formula_makers import FORM, formula, mutated, reference_value, rewritten

SEEDS = range(100)
POINTS = sample_points(FORM, 4, seed=0)
KEYS = [
    Key(Form(Kind.NUMBER), "11/122"),
    Key(Form(Kind.INTEGER), "12"),
    Key(Form(Kind.EXPRESSION, {"x": "real", "w_t": "positive", "n": "integer"}), "n*log(w_t)+x"),
    Key(Form(Kind.EXPRESSION, {"A": "matrix 2x2", "x": "vector 2", "n": "positive"}), "n*A*x"),
    Key(Form(Kind.MATRIX), "[[1, 2], [3, 4]]"),
    Key(Form(Kind.DIRECTION), "[1, 2]"),
    Key(Form(Kind.SET), "{1, 2}"),
    Key(Form(Kind.INTERVAL), "[1, 2]"),
    Key(Form(Kind.ALL_THAT_APPLY, options=3), "0,2"),
]
PIECES = [
    *"0129xnAIeT+-*/^!%.,;()[]{}|_='± \n√π²½ᵀ‖$",
    "w_t",
    "ln",
    "max",
    "det",
    "inf",
    "\\frac",
    " and ",
    "1e9",
    *"≈≥<£\\",
    " bits",
    "0.33",
]
TEXTS = st.text(max_size=30) | st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_rewritten_formula_stays_correct_in_python_and_in_latex(seed):
    random = Random(seed)
    original = formula(random, 3)
    key, same = Key(FORM, str(original)), rewritten(original, random)
    for text in (str(same), sp.latex(same)):
        expected = Verdict.CORRECT if len(text) <= 1000 else Verdict.INVALID
        assert mark(text, key).verdict is expected, (key.reference, text)


def test_a_mutated_formula_turns_incorrect():
    tried = 0
    for random in map(Random, SEEDS):
        original = formula(random, 3)
        mutant = mutated(original, random)
        pairs = [(reference_value(original, point), reference_value(mutant, point)) for point in POINTS]
        if any(b is not None and abs(a - b) > abs(a) * 1e-30 + 1e-35 for a, b in pairs):
            tried += 1
            assert mark(str(mutant), Key(FORM, str(original))).verdict is Verdict.INCORRECT, (
                original,
                mutant,
            )
    assert tried > len(SEEDS) / 2


@pytest.mark.parametrize("seed", SEEDS)
def test_a_formula_and_its_preview_have_the_value_that_sympy_gives(seed):
    expression = formula(Random(seed), 3)
    expected = pytest.approx(float(reference_value(expression, POINTS[0])), rel=1e-12, abs=1e-30)
    assert evaluate(str(expression), FORM, POINTS[0]) == expected
    assert evaluate(read(str(expression), FORM).latex, FORM, POINTS[0]) == expected


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(TEXTS)
def test_any_text_gets_a_mark_and_a_preview_that_renders(text):
    for key in KEYS:
        result = mark(text, key)
        assert 0 <= result.score <= 1
        assert result.message or result.verdict is not Verdict.INVALID
        with suppress(Unreadable):
            LatexToMathML().convert_with_local_state(read(text, key.form).latex, displaystyle=False)


@settings(derandomize=True, deadline=None, database=None)
@given(st.fractions(max_denominator=10**6).filter(bool), st.integers(-40, 40))
def test_three_significant_figures_always_suffice_and_one_percent_off_never_does(fraction, power):
    key, value = Key(Form(Kind.NUMBER), f"({fraction})*10^({power})"), float(fraction) * 10.0**power
    assert mark(f"{value:.2e}", key).verdict is Verdict.CORRECT
    assert mark(f"{value * 1.01:.12e}", key).verdict is Verdict.INCORRECT
