"""Derivations, held against scipy, and answered in other forms than the keys'."""

import pytest
from scipy import stats

from grading import evaluate

DATA = [2.5, 3, 4.5]


@pytest.mark.parametrize(
    ("family", "fitted"),
    [
        ("gamma", lambda: 1 / stats.gamma.fit(DATA, fa=2, floc=0)[2]),
        ("weibull", lambda: stats.weibull_min.fit(DATA, fc=2, floc=0)[2] ** -2),
        ("pareto", lambda: stats.pareto.fit(DATA, floc=0, fscale=2)[0]),
        ("variance", lambda: stats.norm.fit(DATA, floc=2)[1] ** 2),
        ("laplace", lambda: stats.laplace.fit(DATA, floc=2)[1]),
        ("rayleigh", lambda: 4 * stats.rayleigh.fit(DATA, floc=0)[1] ** 2),
    ],
)
def test_the_estimator_is_scipys(variants, family, fitted):
    [variant] = variants("estimator-from-likelihood", 1, family=family, k=2)
    key = variant.keys["mle"]
    estimate = evaluate(key.reference, key.form, {"n": 3, "x": [[x] for x in DATA]})
    assert estimate == pytest.approx(fitted(), rel=1e-3)


def test_a_log_likelihood_may_keep_its_constants(pinned):
    variant = pinned("estimator-from-likelihood", family="pareto", k=3, a=2, b=5)
    assert variant.accepts("loglikelihood", "n ln(theta) + n theta ln(3) - (theta + 1) sum_i ln(x_i)")
    assert variant.accepts("mode", "(n + 2) / (5 - n ln(3) + sum_i ln(x_i))")


def test_a_rule_of_expectation_cannot_be_typed_back(pinned):
    variant = pinned("expectation-rules", a=2, b=3, moment="square", combined="product")
    assert variant.accepts("second", "sigma^2 + mu^2 + 6 (Cov(X, Y) + mu nu) + 9 (tau^2 + nu^2)")
    assert not variant.accepts("second", "E[(X + 3Y)^2]")
    assert variant.accepts("indicators", "4 P(A) + 9 P(B) + 12 P(A, B) - (2 P(A) + 3 P(B))^2")
    assert not variant.accepts("product", "Var(2 X Y)")


def test_averaging_leaves_the_bias_and_the_shared_variance(pinned):
    variant = pinned("bias-variance-decomposition", models=4, correlation="1/3", leak="1/2")
    assert variant.accepts("averaged", "(f - m)^2 + v/3 + (1 - 1/3) v/4 + sigma^2")
    assert variant.accepts("training", "(f - m)^2 + v")
