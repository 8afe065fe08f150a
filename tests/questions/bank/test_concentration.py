from math import exp

import pytest


def test_hoeffding_bounds_a_deviation_of_a_tenth(pinned):
    variant = pinned("hoeffding-deviation", low=0, width=1, n=100, share=0.1)
    assert variant["mean_bound"] == pytest.approx(2 * exp(-2))
    assert variant.accepts("mean_bound", "0.2707")


@pytest.mark.parametrize(
    ("delta", "tighter"),
    [(0.05, "Hoeffding's"), (0.2321, "Hoeffding's"), (0.2323, "Chebyshev's"), (0.4, "Chebyshev's")],
)
def test_the_tighter_bound_at_the_largest_variance(pinned, delta, tighter):
    variant = pinned("chebyshev-or-hoeffding", width=1, n=100, delta=delta, variance_is="unknown")
    assert variant.right_choices("tighter") == [tighter]


def test_sample_complexity_at_95_per_cent(pinned):
    variant = pinned("sample-complexity", deviation=5, margin=1, delta=0.05)
    assert variant.accepts("chebyshev_formula", "20 sigma^2/epsilon^2")
    assert variant.accepts("gaussian_formula", "z^2 sigma^2/epsilon^2")
    assert "1.96" in variant.content.part("gaussian").prompt
    assert (variant["chebyshev"], variant["gaussian"]) == (500, 97)


def test_markov_needs_a_non_negative_variable(pinned):
    variant = pinned("markov-bound", mean=5, threshold=20, loss=10)
    assert (variant["bound"], variant["shifted"]) == pytest.approx((1 / 4, 1 / 2))


def test_chebyshev_interval(pinned):
    assert pinned("chebyshev-interval", mu=20, sigma=2, n=25, delta=0.04).accepts("band", "[18, 22]")


def test_interval_for_a_test_error(pinned):
    assert pinned("test-error-interval", n=1000, rate=0.2, delta=0.05).accepts("band", "[0.157, 0.243]")


def test_a_solution_shows_the_fraction_that_is_rounded_up(pinned):
    variant = pinned("sample-complexity", deviation=10, margin=1.5, delta=0.02)
    assert variant["chebyshev"] == 2223
    assert "2222.22" in variant.content.solution


def test_a_solution_gives_a_half_width_to_four_figures(pinned):
    assert "0.01935" in pinned("test-error-interval", n=4000, delta=0.1).content.solution
