from itertools import permutations

import pytest


def test_the_least_squares_formulas(pinned):
    variant = pinned("least-squares-fit", scale=1)
    assert variant.accepts("gradient", "2X^T X w - 2X^T y")
    assert variant.accepts("minimiser", "(X^T X)^-1 X^T y")
    assert not variant.accepts("minimiser", "X^T y")


@pytest.mark.parametrize(("task", "factor"), [("fresh", 1000), ("factorised", 100)])
def test_solving_is_cubic_but_quadratic_once_factorised(pinned, task, factor):
    assert pinned("inverse-and-solve", task=task, growth=10)["work"] == factor


@pytest.mark.parametrize(
    ("part", "names", "pattern", "right"),
    [
        ("transposed", "PQR", "{}{}{}", 1),
        ("transposed", "PQR", "({}^T {}^T {}^T)^T", 0),
        ("transposed", "PQR", "({}' {}' {}')'", 0),
        ("inverted", "UVW", "{}{}{}/2", 1),
        ("inverted", "UVW", "(2 {}^-1 {}^-1 {}^-1)^-1", 0),
        ("inverted", "UVW", "inv(2 inv({}) inv({}) inv({}))", 0),
    ],
)
def test_an_identity_needs_the_right_order_and_cannot_be_typed_back(pinned, part, names, pattern, right):
    variant = pinned("matrix-identities", form=0, factors=3, j=2)
    assert sum(variant.accepts(part, pattern.format(*order)) for order in permutations(names)) == right


def test_an_inverse_has_to_be_worked_out(pinned):
    variant = pinned("inverse-and-solve")
    inverse = variant.content.keys["inverse"].reference
    assert variant.accepts("inverse", inverse)
    assert not variant.accepts("inverse", f"inv(inv({inverse}))")
    assert not variant.accepts("inverse", f"({inverse}^-1)^-1")


def test_a_gram_matrix_has_to_be_multiplied_out(pinned):
    variant = pinned("singular-values")
    gram = variant.content.keys["gram"].reference
    assert variant.accepts("gram", gram)
    assert not variant.accepts("gram", f"[[1, 0], [0, 1]] {gram}")
