from math import e

import pytest


@pytest.mark.parametrize(
    ("question", "parameters", "keys"),
    [
        (
            "bayes-tpr-fpr",
            {"tpr": 0.99, "fpr": 0.01, "rate": 0.001},
            {"flagged": 549 / 50000, "precision": 11 / 122},
        ),
        (
            "bayes-tpr-fpr",
            {"tpr": 0.9, "fpr": 0.05, "rate": 0.02},
            {"flagged": 67 / 1000, "precision": 18 / 67},
        ),
        ("variance-of-scaled-sum", {"a": 2, "variance": 1}, {"scaled": 4, "dependent": 9, "independent": 5}),
        (
            "variance-of-scaled-sum",
            {"a": 3, "variance": 2},
            {"scaled": 18, "dependent": 32, "independent": 20},
        ),
        (
            "shrinkage-mse",
            {"n": 10, "c": 100, "mu": 0.1, "sigma": 1},
            {"bias": -1 / 11, "variance": 1 / 1210, "mse": 1 / 110, "mse_mean": 1 / 10},
        ),
        (
            "shrinkage-mse",
            {"n": 4, "c": 2, "mu": 3, "sigma": 2},
            {"bias": -1, "variance": 4 / 9, "mse": 13 / 9, "mse_mean": 1},
        ),
        ("hoeffding-sample-size", {"low": 0, "high": 1, "epsilon": 0.1, "delta": 0.05}, {"n": 185}),
        ("hoeffding-sample-size", {"low": -1, "high": 2, "epsilon": 0.5, "delta": 0.01}, {"n": 96}),
        (
            "newton-step",
            {"a": 1, "b": 1, "w0": 0},
            {"gradient": 1, "curvature": 3, "w1": -1 / 3, "w2": -0.3516893316},
        ),
        (
            "newton-step",
            {"a": 2, "b": 3, "w0": -1},
            {"gradient": 3 / e - 4, "curvature": 3 / e + 4, "w1": -0.4324908050, "w2": -0.4689329061},
        ),
    ],
)
def test_worked_values(pinned, question, parameters, keys):
    variant = pinned(question, **parameters)
    assert {part: variant[part] for part in keys} == pytest.approx(keys, rel=1e-9)


def test_formulas_accept_what_a_student_would_type(pinned):
    assert pinned("variance-of-scaled-sum", a=2).accepts("formula", "9σ²")
    assert pinned("shrinkage-mse").accepts("formula", "n sigma^2/(n+c)^2 + (c mu/(n+c))^2")
    assert pinned("hoeffding-sample-size").accepts("formula", "(b-a)^2 ln(2/delta)/(2 eps^2)")


def test_the_better_estimator_depends_on_the_numbers(pinned):
    assert "shrunken" in pinned("shrinkage-mse", n=10, c=100, mu=0.1, sigma=1).right_choices("better")[0]
    assert "plain" in pinned("shrinkage-mse", n=4, c=2, mu=3, sigma=2).right_choices("better")[0]
