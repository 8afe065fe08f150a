import pytest

from grading import Form, Kind, read
from questions.symbols import symbols_for

MATRICES = {"A": "matrix 3x3"}


def keys(form):
    return {symbol.label: symbol.text for symbol in symbols_for(form)}


@pytest.mark.parametrize(
    ("form", "taps"),
    [
        (Form(Kind.NUMBER), "√ 2 ) / π − ln 3 ) × exp 1 )"),
        (Form(Kind.EXPRESSION, {"sigma": "positive", "n": "positive"}), "( σ ^ 2 + 1 ) / n"),
        (Form(Kind.EXPRESSION, MATRICES), "A ᵀ × A ⁻¹"),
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
