"""A placeholder means its value in brackets. The grader reads the page back to see that it does."""

from itertools import product
from random import Random

import pytest
import sympy

from grading import BadKey, Form, Kind, evaluate
from questions.drawing.placeholders import Filler
from questions.format.template import Passage
from questions.spans import maths_in

FORM = Form(Kind.EXPRESSION, {"w": "positive", "x": "positive", "eta": "positive"})
POINT = {"w": 1.3, "x": 0.7, "eta": 0.45}
LISTED = (
    "1, -1, 3, -3, 12, 7/20, -7/20, 1/3, -2/3, 3/200000000, w, -w, 3*w, -3*w, w/2, -w/2, w*x, 2/w, w**2, "
    "2**w, w + 1, w - x, -w - 1, 3*w + 45, x*(w + 1), sqrt(2), 2*sqrt(2), 1 + sqrt(2), sqrt(2)/2, exp(-w), "
    "2*exp(-3/5), log(w), -log(w), log(w)**2, Abs(w - 2), (w + 1)/(x + 2), 7*2**w/20, 7/(20*w)"
)
VALUES = sympy.sympify(f"[{LISTED}]")

# Each @ is a placeholder, and semicolons part the pieces.
BEFORE = r"""
    ; x + ; x - ; - ; x \cdot ; x \times ; x \cdot - ; 2 ; 2 \, ; \eta ; x - \eta \, ; \frac{1}{2} ; \frac12
    ; x^2 ; x^{2} ; e^{-x} ; \sqrt{2} ; \sqrt[3]{x} ; (x + 1) ; \left(x + 1\right) ; 3! ; \ln(x) ; x^@ ; @
    ; @ + ; @ - ; \frac{@}{@} ; \frac@@
"""
AFTER = r"""
    ; + x ; - 2 ; x ; \eta ; \, x ; \cdot x ; / 2 ; ^2 ; ^{-1} ; (x + 1) ; \left(x - 2\right) ; 2^x
    ; \sqrt{x} ; \frac{1}{3} ; \frac{x}{2} ; \ln(x) ; @ ; @ x ; @^2 ; \frac{@}{@}
"""
WHOLE = r"""
    \ln @ ; \log_2 @ ; \log_{10} @ + 1 ; \sin @ ; \exp @ ; \sin^2 @ ; 2 \ln @ - x ; x / @ ; x \div @ ; x / -@
    ; x / @^2 ; \sqrt@ ; \sqrt[3]@ ; x^@ ; x {@} ; {@}^2 ; x - {@} ; 2|@| ; |x - 2| @ ; @ |x - 2| ; @!
"""


def read(latex):
    return evaluate(latex, FORM, POINT)


def meant(frame, values):
    """The frame with each value as a bracketed decimal, written by none of the code under test."""
    for value in values:
        frame = frame.replace("@", f"{{({float(value.subs(POINT)):.25f})}}", 1)
    return read(frame)


def printed(frame, values, *, explaining):
    for index in range(len(values)):
        frame = frame.replace("@", f"<<values[{index}]>>", 1)
    return Filler({"values": values}, lambda value: value, explaining).fill(Passage(1, frame))


def cases():
    random = Random(0)
    for frame, value in product(WHOLE.split(";"), VALUES):
        yield frame.strip(), [value]
    for before, after in product(BEFORE.split(";"), AFTER.split(";")):
        frame = f"{before.strip()} @ {after.strip()}".strip()
        for _ in range(2):
            yield frame, random.choices(VALUES, k=frame.count("@"))


@pytest.mark.parametrize("explaining", [False, True])
def test_printed_maths_has_the_value_that_the_author_meant(explaining):
    compared, wrong = 0, []
    for frame, values in cases():
        try:
            expected = meant(frame, values)
        except BadKey:
            continue  # such as the logarithm of a negative number
        page = printed(f"${frame}$", values, explaining=explaining)
        compared += 1
        try:
            if read(page.strip("$")) != pytest.approx(expected, rel=1e-6):
                wrong.append((frame, page))
        except BadKey as error:
            wrong.append((frame, page, str(error)))
    assert not wrong
    assert compared > 1700


@pytest.mark.parametrize(
    "frame", ["5 + @", "5 - @", "5 − @", "5-@", "2 * @", "2 × @", "1 / @", "@^2", "@²", "@ / 2", "@x", "ln @"]
)
def test_a_sum_in_prose_has_the_value_that_the_author_meant(frame):
    for value in VALUES:
        if frame == "ln @" and value.subs(POINT) < 0:
            continue
        page = printed(frame, [value], explaining=False)
        for span in reversed(list(maths_in(page))):
            page = f"{page[: span.start]} {page[span.inside]}{page[span.end :]}"
        assert read(page) == pytest.approx(meant(frame, [value])), page
