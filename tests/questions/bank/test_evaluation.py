"""Metrics, validation and ensembles, held against scikit-learn on the data that a student is shown."""

import re

import numpy as np
import pytest
from scipy.stats import binom
from sklearn import metrics
from sklearn.dummy import DummyRegressor
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.model_selection import cross_val_score

from grading import Verdict, mark, mark_question
from tests.questions.bank.shown import boxes_of, key_of, rows_in


def accepts(variant, part, answer):
    return mark(answer, variant.keys[part]).verdict == Verdict.CORRECT


def labels_from(counts):
    """True and predicted labels, from the counts TP, FN, FP and TN."""
    return np.repeat([[1, 1], [1, 0], [0, 1], [0, 0]], np.array(counts, dtype=int), axis=0).T


def test_the_scores_of_a_confusion_matrix(variants):
    [variant] = variants("confusion-matrix", 1, tp=30, fp=10, fn=20, total=200)
    assert boxes_of(variant, "counts") == [30, 20, 10, 140]
    labels = labels_from([30, 20, 10, 140])
    scores = [metrics.accuracy_score, metrics.precision_score, metrics.recall_score]
    assert boxes_of(variant, "scores") == pytest.approx([score(*labels) for score in scores])
    assert key_of(variant, "f1") == pytest.approx(2 / 3) == metrics.f1_score(*labels)
    assert accepts(variant, "shifted", "0.6q / (0.6q + (1 - q)/15)")


def test_the_roc_curve_is_scikit_learns(variants):
    for variant in variants("roc-curve", 2):
        rows = re.findall(r"\| ([\d.]+) \| (Positive|Negative)", variant.prompt)
        scores, labels = [float(score) for score, _ in rows], [label == "Positive" for _, label in rows]
        false, true, thresholds = metrics.roc_curve(labels, scores, drop_intermediate=False)
        asked = np.isin(thresholds, [float(row[0]) for row in variant.part("rates").grid[1:]])
        assert boxes_of(variant, "rates") == pytest.approx(np.column_stack([false, true])[asked].ravel())
        assert key_of(variant, "area") == pytest.approx(metrics.roc_auc_score(labels, scores))


def test_a_costly_miss_lowers_the_threshold(variants):
    [variant] = variants("threshold-from-costs", 1, alarm=10, miss=50, fee=2, extra="caught")
    assert all(accepts(variant, "rule", rule) for rule in ["p > 1/6", "p > 0.167", "10(1 - p) < 50p"])
    assert not accepts(variant, "rule", "p < 1/6")
    assert accepts(variant, "review", "(0.04, 0.8)")
    assert accepts(variant, "score", "ln(a) - ln(b - c)")


def test_cross_validation_is_scikit_learns(variants):
    for variant in variants("cross-validation-by-hand", 2, depths=4, rates=3, folds=5, outer=3):
        y = np.array(rows_in(variant.prompt))[:, 1:].ravel()
        errors = -cross_val_score(DummyRegressor(), y[:, None], y, cv=3, scoring="neg_mean_squared_error")
        assert boxes_of(variant, "rounds")[1::2] == pytest.approx(errors)
        assert key_of(variant, "overall") == pytest.approx(errors.mean())
        assert (key_of(variant, "fits"), key_of(variant, "nested")) == (61, 183)


def test_some_guesser_is_often_perfect(variants):
    [variant] = variants("data-leakage", 1, size=5, models=20)
    assert key_of(variant, "lucky") == pytest.approx(binom.sf(0, 20, 1 / 32))


def test_the_bootstrap_and_the_bagged_average(variants):
    [variant] = variants("bootstrap-and-bagging", 1, n=10, voters=5, slip=0.3, spread=10, rho=0.2)
    assert key_of(variant, "absent") == pytest.approx(0.3487, abs=5e-5)
    assert key_of(variant, "majority") == pytest.approx(binom.sf(2, 5, 0.3))
    assert accepts(variant, "average", "2 + 8/B")


def test_an_error_of_a_fifth_earns_the_vote_ln_2(variants):
    [variant] = variants("adaboost-round", 1, shares=[4, 4, 4, 4, 4], errs=1, asked="loss")
    assert (key_of(variant, "error"), key_of(variant, "vote")) == pytest.approx((0.2, np.log(2)))
    assert sorted(boxes_of(variant, "weights")) == [0.125, 0.125, 0.125, 0.125, 0.5]
    assert accepts(variant, "general", "2 sqrt(ε(1 - ε))")
    assert mark_question(variant.keys, {"error": "0.1", "vote": "ln(3)"})["vote"].verdict == Verdict.CORRECT


def test_the_boosting_step_is_scikit_learns(variants):
    for variant in variants("gradient-boosting-step", 2, rate=0.3):
        x, y = rows_in(variant.prompt)
        model = GradientBoostingRegressor(n_estimators=1, max_depth=1, learning_rate=0.3).fit(np.c_[x], y)
        assert boxes_of(variant, "updated") == pytest.approx(model.predict([[1], [4]]))


@pytest.mark.parametrize(
    ("holds", "verdicts"),
    [("parity", "Yes No"), ("opportunity", "No Yes"), ("both", "Yes Yes"), ("neither", "No No")],
)
def test_parity_and_equal_opportunity_are_judged_apart(variants, holds, verdicts):
    [variant] = variants("error-rates-by-group", 1, holds=holds)
    groups = [labels_from(counts) for counts in np.transpose(rows_in(variant.prompt))]
    rates = [guesses.mean() for _, guesses in groups] + [metrics.recall_score(*group) for group in groups]
    assert boxes_of(variant, "rates")[:4] == pytest.approx(rates)
    parts = [variant.part("has_parity"), variant.part("has_opportunity")]
    assert [each.text for part in parts for each in part.verdicts if each.right] == verdicts.split()
