import pytest

from grading import Form, Kind, read
from questions.symbols import symbols_for

MATRICES = {"A": "matrix 3x3"}
DATA = {"n": "size", "y": "vector n"}
CHANCE = {"X": "random", "A": "event"}


def keys(form):
    return {symbol.label: symbol.text for symbol in symbols_for(form)}


@pytest.mark.parametrize(
    ("form", "taps"),
    [
        (Form(Kind.NUMBER), "√ 2 ) / π − ln 3 ) × exp 1 )"),
        (Form(Kind.EXPRESSION, {"sigma": "positive", "n": "positive"}), "( σ ^ 2 + 1 ) / n"),
        (Form(Kind.EXPRESSION, MATRICES), "A ᵀ × A ⁻¹"),
        (Form(Kind.EXPRESSION, DATA), "Σ _i y _i ^ 2 / n + ‖ y ⊙ y ‖ + y _ 1"),
        (Form(Kind.EXPRESSION, {"n": "size", "A": "matrix n x n"}), "Σ _i Σ _j A _i _j"),
        (Form(Kind.EXPRESSION, CHANCE), "Cov X , X ) − E X ) × P not A | A or A )"),
        (Form(Kind.MATRIX), "[ 1 , 2 ; 3 , 4 ]"),
        (Form(Kind.INTERVAL), "[ 0 , ∞ )"),
        (Form(Kind.INTERVAL), "3 ± 2"),
        (Form(Kind.SET), "3 ± 2"),
    ],
)
def test_an_answer_can_be_typed_with_the_keys_and_digits(form, taps):
    assert read("".join(tap if tap.isdecimal() else keys(form)[tap] for tap in taps.split()), form).latex


def test_what_a_part_forbids_is_not_offered():
    form = Form(
        Kind.EXPRESSION, MATRICES | {"x": "real"}, without=("x", "^", "inv", "transpose", "sqrt", "ln")
    )
    assert set(keys(Form(Kind.EXPRESSION, form.variables))) - set(keys(form)) == {
        "x",
        "^",
        "⁻¹",
        "ᵀ",
        "√",
        "ln",
    }


def test_only_the_notation_that_a_part_can_use_is_offered():
    plain = set(keys(Form(Kind.EXPRESSION, {"n": "size"})))
    assert not plain & {"Σ", "⊙", "E", "P"}
    assert set(keys(Form(Kind.EXPRESSION, CHANCE, without=("E", "Var", "Cov", "P")))) == plain - {"n"}
