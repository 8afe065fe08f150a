"""The random variables that the bank declares for working agree with its keys."""

import pytest

from grading import mark, trace_working
from questions.drawing.draws import draw_one
from questions.format.files import BUILT_IN_BANK, question_files, read_source
from questions.sandbox.jobs import DrawOne

SOURCES = {path.stem: path for path in question_files(BUILT_IN_BANK)}


@pytest.mark.parametrize(
    ("question", "part", "right", "wrong"),
    [
        ("variance-of-scaled-sum", "dependent", "Var(X + Y)", "Var(X) + Var({a}X)"),
        ("variance-of-scaled-sum", "independent", "Var(X_1 + {a}X_2)", "Var(X + Y)"),
        ("variance-of-scaled-sum", "formula", "Var(X + Y)", "Var(X) + Var(Y)"),
        ("variance-from-moments", "square", "E[Y^2]", "E[Y]^2"),
        ("variance-from-moments", "formula", "Var(Y)", "E[Y^2]"),
        ("covariance-from-a-table", "product", "E[XY]", "E[X] E[Y]"),
        ("covariance-from-a-table", "variance", "Var(X + {a}Y)", "Var(X) + Var({a}Y)"),
        ("uniform-probabilities", "variance", "E[X^2] - E[X]^2", "E[X^2]"),
        ("class-conditional-gaussians", "variance", "Var(X)", "E[X^2]"),
        ("chebyshev-interval", "spread", "Var(X_i)/n", "Var(X)/n^2"),
        ("correlated-sample-mean", "independent", "Var(X_1)/n", "Var(X_i)"),
        ("shrinkage-mse", "mse_mean", "Var(X_i)/n", "sigma^2"),
        ("shrinkage-mse", "formula", "E[(mu_hat - mu)^2]", "Var(mu_hat)"),
        ("squared-loss-risk", "risk", "E[(theta_hat - theta)^2]", "Var(theta_hat)"),
        ("minibatch-gradient", "update", "Var(w - ({eta}) G)", "({eta}) Var(G)"),
    ],
)
def test_a_right_start_passes_and_a_wrong_step_is_found(question, part, right, wrong):
    content = draw_one(DrawOne(read_source(SOURCES[question]), 0, {}, verify=False, tries=1)).content
    right, wrong = (line.format(**content.parameters) for line in (right, wrong))
    trace = trace_working(f"{right}\n= {wrong}", part, content.keys, {})
    assert (trace.wrong_line, trace.message[:16]) == (2, "Line 1 is right.")
    assert mark(right, content.keys[part]).verdict == "invalid"
