"""Support vector machines and kernels, held against scikit-learn on the data that a student is shown."""

import re

import numpy as np
import pytest
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics import hinge_loss
from sklearn.metrics.pairwise import polynomial_kernel, rbf_kernel
from sklearn.preprocessing import PolynomialFeatures
from sklearn.svm import SVC

from tests.questions.bank.shown import key_of, numbers_in, rows_in


def hard_margin(points, labels):
    return SVC(kernel="linear", C=1e6, tol=1e-9).fit(points, labels)


def test_the_widest_margin_is_scikit_learns(variants):
    for variant in variants("hard-margin-svm", 2):
        data = np.array(rows_in(variant.prompt))
        machine = hard_margin(data[:, :2], data[:, 2])
        assert key_of(variant, "weights") == pytest.approx([*machine.coef_[0], *machine.intercept_], abs=1e-4)
        assert key_of(variant, "margin") == pytest.approx(1 / np.linalg.norm(machine.coef_), abs=1e-4)
        right = [place for place, option in enumerate(variant.part("support").options) if option.right]
        assert right == sorted(machine.support_)


def test_the_soft_margin_objective_pays_for_the_hinge_loss(variants):
    [variant] = variants("soft-margin-svm", 1, w1=1, w2=-0.5, b=0.25, C=3)
    data = np.array(rows_in(variant.prompt))
    slack = len(data) * hinge_loss(data[:, 2], data[:, :2] @ [1, -0.5] + 0.25)
    assert key_of(variant, "objective") == pytest.approx(0.625 + 3 * slack)


def test_the_multipliers_are_the_optimal_ones(pinned):
    variant = pinned("svm-dual", price=0, normal=[1, 1], reach=1, sides=[1, 3])
    rows = rows_in(variant.content.prompt)
    machine = hard_margin([row[1:3] for row in rows], [row[3] for row in rows])
    multipliers = np.zeros(4)
    multipliers[machine.support_] = abs(machine.dual_coef_[0])
    shown = [row[4] if len(row) == 5 else variant["missing"] for row in rows]
    assert shown == pytest.approx(multipliers, abs=1e-4)
    assert variant["bias"] == pytest.approx(machine.intercept_[0], abs=1e-4)
    assert variant.accepts("weights", "X^T (alpha .* y)")
    assert variant.accepts("dual", "sum(alpha) - (1/2) ||sum_i alpha_i y_i x_i||^2")


def test_kernel_values_and_features_are_scikit_learns(pinned):
    variant = pinned("kernel-feature-map", a=2, c=3, width=2, inputs=5, degree=3, offset=1)
    pair = np.reshape(numbers_in(variant.content.prompt.partition("Let")[2]), (2, 2))
    gram = polynomial_kernel(pair, degree=2, gamma=2, coef0=3)
    assert (variant["kernel"], variant["distance"]) == (gram[0, 1], [1, -1] @ gram @ [1, -1])
    assert variant["gaussian"] == pytest.approx(rbf_kernel(pair, gamma=1 / 8)[0, 1])
    assert variant["count"] == PolynomialFeatures(3).fit(np.zeros((1, 5))).n_output_features_
    assert variant.accepts("features", "-2, sqrt(8), -sqrt(12), 3")


def test_any_vector_with_a_negative_form_refutes_a_kernel(pinned):
    variant = pinned("valid-kernels", first=1, second=4, excess=1)  # [[1, 3], [3, 4]]
    assert variant.accepts("witness", "-2, 1")
    assert not variant.accepts("witness", "0, 0")
    assert not variant.accepts("witness", "5, -0.5")


def test_kernel_ridge_is_scikit_learns(pinned):
    variant = pinned("kernel-prediction", c=2, lam=3, loss="mean")
    given = variant.content.part("coefficients").prompt.partition("The inputs")[2]
    x1, x2, y1, y2 = map(int, re.findall(r"= (-?\d+)", given))
    model = KernelRidge(alpha=3, kernel="poly", degree=1, gamma=1, coef0=2).fit([[x1], [x2]], [y1, y2])
    query = numbers_in(variant.content.part("prediction").prompt)
    assert key_of(variant.content, "coefficients") == pytest.approx(model.dual_coef_)
    assert variant["prediction"] == pytest.approx(model.predict([query])[0])
    assert variant.accepts("general", "y^T inv(K/n + lambda I) v / n")
