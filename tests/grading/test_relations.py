from fractions import Fraction
from random import Random

import pytest

from grading import BadKey, Form, Key, Kind, Mistake, Verdict, hint, mark

PLANE = {"x": "real", "y": "real"}
FLIPPED = {"=": "=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}


def relation(reference, variables=PLANE, **options):
    return Key(Form(Kind.RELATION, variables, **options), reference)


@pytest.mark.parametrize("seed", range(20))
def test_a_rearranged_conic_stays_right_and_a_changed_one_turns_wrong(seed):
    random = Random(seed)
    terms = ["x", "y", *random.sample(["x^2", "x*y", "y^2"], random.randint(0, 2))]
    weights = [random.choice([-1, 1]) * random.randint(1, 9) for _ in terms]
    sign, scale = random.choice(list(FLIPPED)), Fraction(random.choice([-7, -2, 3, 5]), random.randint(1, 9))
    level = sum(weights)  # so that it passes through (1, 1)

    def written(weights, level, sign, scale=1):
        first, *others = (f"({weight * scale})*{term}" for weight, term in zip(weights, terms, strict=True))
        return f"{first} {FLIPPED[sign] if scale < 0 else sign} ({level * scale}) - {' - '.join(others)}"

    key = relation(written(weights, level, sign))
    assert mark(written(weights, level, sign, scale), key).verdict is Verdict.CORRECT
    changed = [
        written(weights, level + Fraction(1, 1000), sign, scale),
        written([*weights[:-1], -weights[-1]], level, sign, scale),
        written(weights, level, random.choice([each for each in FLIPPED if each != sign]), scale),
    ]
    assert {mark(text, key).verdict for text in changed} == {Verdict.INCORRECT}


@pytest.mark.parametrize(
    ("answer", "slip", "words"),
    [
        ("y < x/3", "reversed_inequality", "points the wrong way"),
        ("y >= x/3", "boundary", "does not belong to the region, so the sign is >, not ≥. At x = "),
        ("3y = x", "wrong_relation", "use >, not ="),
        ("y > 0.333x", "rounded_constant", "Give it exactly"),
        ("y > 3x", None, "yours does not hold, but it should"),
    ],
)
def test_a_wrong_relation_is_told_why(answer, slip, words):
    result = mark(answer, relation("3y > x"))
    assert result.slip == slip
    assert words in result.message


def test_a_declared_mistake_is_known_in_any_form():
    key = Key(Form(Kind.RELATION, PLANE), "x + y = 1", (Mistake("origin", "x + y = 0", "No bias."),))
    assert mark("y = -x", key).mistake == "origin"


@pytest.mark.parametrize(
    ("answer", "is_right"),
    [
        ("y > 0.549 - 0.333x", True),
        ("-x - 3y < -1.65", True),
        ("exp(2x/3 + 2y) > 3", True),
        ("y > 0.56 - 0.333x", False),
        ("y >= 0.549 - 0.333x", False),
        ("-x - 3y > -1.65", False),
        ("y > 0.549 - 0.333x + 0.0001x^2", False),
    ],
)
def test_a_tolerance_lets_each_coefficient_be_rounded(answer, is_right):
    key = relation("x/3 + y > ln(3)/2", tolerance="0.5%")
    assert mark(answer, key).score == is_right
    assert "3 significant figures will do" in hint(key.form)


@pytest.mark.parametrize(
    "key",
    [
        relation("exp(x) + exp(y) > 2"),
        relation("x^2 + y^2 < -1"),
        relation("x + y"),
        relation("p > 2", {"p": "(0, 1)"}),
        relation("1 = 1", {}),
        relation("y = exp(x)", tolerance="1%"),
    ],
)
def test_a_key_without_a_boundary_is_the_authors_fault(key):
    with pytest.raises(BadKey):
        mark("", key)


def test_without_binds_both_sides():
    assert mark("0 = |x| - y", relation("y = abs(x)", without=("abs",))).verdict is Verdict.INVALID
