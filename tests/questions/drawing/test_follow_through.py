"""Follow-through from every kind of part, as an author writes it."""

import re

import pytest

from grading import mark_question
from tests.support.templates import drawn, template

NETWORK = """
x, v = Matrix([a, -1]), Matrix([2, 1])
hidden = vector((Matrix([[1, 1], [-1, 1]]) * x).applyfunc(lambda z: Max(0, z)))
output = number(v.dot(hidden) + 3)
loss = number((output - 1) ** 2 / 2)
gradient = vector((output - 1) * hidden)
"""
FORMULAS = """
w, b = variable("w"), variable("b")
slope = expression(2 * w + a)
start = number(a - 1)
there = number(slope.subs({w: start, b: 0}))
step = expression(w - slope / 10)
flat = relation(Eq(slope, 0))
"""
MATRICES = """
w, A = variable("w", "vector 2"), variable("A", "matrix 2x2")
gradient = expression(a * A.T * w)
step = expression(w - gradient)
there = vector(gradient.subs({w: ImmutableMatrix([1, 2]), A: ImmutableMatrix([[1, 0], [1, 1]])}))
"""
TEXTS = """
n, d = variable("n", "size"), variable("d", "size")
X, y, w = variable("X", "matrix n x d"), variable("y", "vector n"), variable("w", "vector d")
gradient = expression("2 X^T (X w - y)")
step = expression(w - a * gradient)
z = variable("z")
slope = expression("sigmoid(z) (1 - sigmoid(z))", using=[z])
there = number(slope.subs(z, a))
doubled = expression(slope.subs(z, 2 * z), using=[z])
"""
GRADIENT = """
u, v = variable("u"), variable("v")
gradient = vector([2 * u + v, a * v])
there = vector(gradient.subs({u: 1, v: 2}))
as_text = vector("[u v, u + v]")
scaled = expression(a * as_text)
"""
LISTS = """
x, y = variable("x"), variable("y")
A = matrix([[a, 1], [0, 2]])
inverse = matrix(A.inv())
roots = set_of([a + 2, 1])
ratio = number(roots[0] / roots[1])
normal = direction([a, 4])
line = relation(Eq(normal[0] * x + normal[1] * y, 0))
"""


def outcomes(code, **answers):
    names = re.findall(r"^(\w+) = (?!variable)", code, re.MULTILINE)
    keys = drawn(template(code, "\n".join(f"## {name}\nWhat, with <<a>>?" for name in names)), a=3).keys
    marks = mark_question(keys, answers)
    return " ".join("carried" if marks[name].carried else marks[name].verdict for name in answers)


def test_one_forgotten_relu_costs_one_part():
    answers = {"hidden": "2, -4", "output": "3", "loss": "2", "gradient": "[4, -8]"}
    assert outcomes(NETWORK, **answers) == "incorrect carried carried carried"


@pytest.mark.parametrize(
    ("code", "answers", "expected"),
    [
        (NETWORK, {"hidden": "2, 0", "output": "7", "gradient": "12, 0"}, "correct correct correct"),
        (NETWORK, {"hidden": "[2 -4]", "output": "4"}, "incorrect incorrect"),
        (NETWORK, {"hidden": "0, 5", "output": "8"}, "incorrect carried"),
        (NETWORK, {"hidden": "0, 0", "output": "3"}, "incorrect incorrect"),
        (NETWORK, {"hidden": "2, -4, 1", "output": "3"}, "incorrect incorrect"),
        (NETWORK, {"hidden": "", "output": "5", "gradient": "8, 0"}, "blank incorrect carried"),
        (FORMULAS, {"slope": "w + 3", "start": "2", "there": "5"}, "incorrect correct carried"),
        (FORMULAS, {"slope": "w^2 + b", "start": "4", "there": "16"}, "incorrect incorrect carried"),
        (FORMULAS, {"slope": "w + 3", "step": "0.9w - 0.3", "flat": "w = -3"}, "incorrect carried carried"),
        (
            FORMULAS,
            {"slope": "w + 3", "step": "0.9w + 0.3", "flat": "w = 3"},
            "incorrect incorrect incorrect",
        ),
        (FORMULAS, {"slope": "w - w", "step": "w", "flat": "0 = 0"}, "incorrect incorrect incorrect"),
        (FORMULAS, {"slope": "8", "there": "8"}, "incorrect incorrect"),
        (MATRICES, {"gradient": "3Aw", "step": "(I - 3A)w", "there": "3, 9"}, "incorrect carried carried"),
        (MATRICES, {"gradient": "w^T w", "step": "2w", "there": "5, 5"}, "incorrect incorrect incorrect"),
        (LISTS, {"A": "[[3, 0], [1, 2]]", "inverse": "[[1/3, 0], [-0.167, 0.5]]"}, "incorrect carried"),
        (LISTS, {"A": "[[1, 2], [2, 4]]", "inverse": "[[4, -2], [-2, 1]]"}, "incorrect incorrect"),
        (TEXTS, {"step": "w - 6X^T(Xw - y)", "there": "0.0452"}, "correct correct"),
        (TEXTS, {"gradient": "X^T(Xw - y)", "step": "w - 3X^T(Xw - y)"}, "incorrect carried"),
        (TEXTS, {"slope": "exp(z)", "there": "20.1", "doubled": "e^(2z)"}, "incorrect carried carried"),
        (GRADIENT, {"there": "4, 6", "scaled": "[3uv, 3u + 3v]"}, "correct correct"),
        (GRADIENT, {"gradient": "2u, 3v", "there": "2, 6"}, "incorrect carried"),
        (GRADIENT, {"gradient": "[5, 7]", "there": "5, 7"}, "incorrect incorrect"),
        (GRADIENT, {"as_text": "u, v", "scaled": "[3u, 3v]"}, "incorrect carried"),
        (LISTS, {"roots": "2, 6", "ratio": "3"}, "incorrect carried"),
        (LISTS, {"normal": "4, 3", "line": "y = -4x/3"}, "incorrect carried"),
    ],
)
def test_a_later_part_is_marked_on_the_students_own_answers(code, answers, expected):
    assert outcomes(code, **answers) == expected


def test_a_derivative_of_a_part_is_taken_of_its_key():
    code = 'w = variable("w")\nloss = expression(a * w**2)\nslope = expression(diff(loss, w))'
    assert outcomes(code, loss="w^2", slope="6w") == "incorrect correct"


TABLE = """
z1, z2 = blank(a - 1), blank(-a - 1)
h1, h2 = blank(3 * Max(0, z1)), blank(3 * Max(0, z2))
layer = fill_in([["z", "3 relu(z)"], [z1, h1], [z2, h2]])
output = number(2 * h1 + h2 + 1)
W = matrix([[a, 1], [2, 5]], by_entry=True)
size = number(W.det())
"""


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        ({"layer": "2; 6; -4; 0", "output": "13"}, "correct correct"),
        ({"layer": "2; 6; -4; -12", "output": "1.0"}, "partial incorrect"),
        ({"layer": "2; 6; -4; -4", "output": "9"}, "partial carried"),
        ({"layer": "2; ; -4; -4", "output": "9"}, "partial carried"),
        ({"layer": "1; 2; 3; 4; 5", "output": "9"}, "invalid incorrect"),
        ({"W": "3; 2; 2; 5", "size": "11"}, "partial carried"),
    ],
)
def test_a_table_is_carried(answers, expected):
    assert outcomes(TABLE, **answers) == expected


def test_a_box_follows_on_from_another_of_its_table():
    source = template(TABLE, "## layer\n<<a>>\n## output\nb\n## W\nc\n## size\nd")
    assert mark_question(drawn(source, a=3).keys, {"layer": "5; 15; -4; 0"})["layer"].score == 0.75
