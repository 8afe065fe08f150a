"""Regression, held against scikit-learn and scipy, and answered in other forms than the keys'."""

import numpy as np
import pytest
from scipy import stats
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.preprocessing import PolynomialFeatures

from grading import evaluate
from tests.questions.bank.shown import key_of, numbers_in, rows_in


def test_one_weight_is_the_least_squares_one(pinned):
    variant = pinned("fit-one-weight", power=1, offset=2, loss="mean", centre=3)
    x, y = np.array(rows_in(variant.content.part("fitted").prompt))
    model = LinearRegression(fit_intercept=False).fit(x[:, None], y - 2)
    assert variant["fitted"] == pytest.approx(model.coef_[0])
    assert variant.accepts("best", "x^T (y - 2) / (x^T x)")
    assert variant.accepts("penalised", "(1/n sum_i x_i (y_i - 2) + 3 lambda) / (lambda + 1/n sum_i x_i^2)")


def test_a_local_fit_is_a_weighted_one(pinned):
    variant = pinned("weighted-least-squares", width=2, query=4, noise="variance", penalty=0)
    x, y = np.array(rows_in(variant.content.part("local").prompt))
    model = LinearRegression(fit_intercept=False).fit(x[:, None], y, stats.norm.pdf(x, 4, 2))
    assert variant["local"] == pytest.approx(model.predict([[4]])[0])
    assert variant.accepts("normal", "inv(X' R X) (R X)' t")
    assert variant.accepts("normal", "inv((R^(1/2) X)' R^(1/2) X) X' (diag(R) .* t)")


@pytest.mark.parametrize(("scheme", "degree"), [("quadratic", 2), ("pairs", 3)])
def test_features_are_counted_as_scikit_learn_makes_them(pinned, scheme, degree):
    features = PolynomialFeatures(degree, interaction_only=scheme == "pairs").fit(np.zeros((1, 7)))
    assert pinned("basis-functions", inputs=7, scheme=scheme)["count"] == features.n_output_features_


def test_the_lasso_and_ridge_are_scikit_learns(variants):
    for variant in variants("lasso-and-ridge", 3, scale=4, factor=1, threshold=1.5):  # a penalty of 12
        inputs = 2 * np.eye(3)
        y = inputs @ numbers_in(variant.prompt.partition("z =")[2])
        for part, model in [("ridge", Ridge(12)), ("lasso", Lasso(12 / 6))]:
            model.set_params(fit_intercept=False).fit(inputs, y)
            assert key_of(variant, part) == pytest.approx(model.coef_)


@pytest.mark.parametrize(
    ("law", "noise"), [("gumbel", stats.gumbel_r(scale=2)), ("logistic", stats.logistic(scale=2))]
)
def test_a_loss_is_a_negative_log_density_of_scipys(pinned, law, noise):
    key = pinned("noise-model-and-loss", law=law, c=2).content.keys["derived"]
    x, y = np.array([1, 2]), np.array([0.5, 3])
    points = [{"n": 2, "x": [[1], [2]], "y": [[0.5], [3]], "w": w} for w in (1, 2)]
    first, second = (evaluate(key.reference, key.form, point) for point in points)
    assert second - first == pytest.approx(noise.logpdf(y - x).sum() - noise.logpdf(y - 2 * x).sum())


def test_poisson_regression_may_keep_its_constants_or_use_matrices(pinned):
    variant = pinned("poisson-regression", exposure=3, asked="vector")
    assert variant.accepts("loglikelihood", "sum_i (y_i ln(3 exp(w^T x_i)) - 3 exp(w^T x_i) - ln(y_i!))")
    assert variant.accepts("gradient", "X^T (y - 3 exp(X w))")
    assert variant.accepts("hessian", "-3 X^T diag(exp(X w)) X")


def test_ridge_trades_variance_for_bias(pinned):
    variant = pinned("bias-and-variance-of-weights", estimator="ridge", c=2, penalty=0)
    assert variant.accepts("bias", "w x^T x / (x^T x + 2) - w")
    assert variant.accepts("variance", "(sigma ||x|| / (||x||^2 + 2))^2")
    assert variant.accepts("covariance", "sigma^2 inv(X^T X) X^T X inv(X^T X)")
