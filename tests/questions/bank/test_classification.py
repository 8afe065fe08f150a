import re
from itertools import product

import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.special import softmax
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import Perceptron
from sklearn.metrics import mutual_info_score
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.naive_bayes import BernoulliNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

from grading import Verdict, mark_question
from questions.format.files import BUILT_IN_BANK, read_source
from questions.format.template import read_template
from tests.questions.bank.shown import boxes_of, key_of, numbers_in, rows_in


def labels_in(text):
    """Whether each row of the table's body is marked with a plus."""
    rows = [line for line in text.splitlines() if line.startswith("|")]
    return ["+" in row for row in rows[2:]]


def verdicts(variant, **answers):
    marks = mark_question(variant.keys, answers)
    return [marks[part].verdict for part in answers]


def test_leave_one_out_errors_agree_with_scikit_learn(variants):
    for variant in variants("nearest-neighbours-by-hand", 2):
        inputs, y = rows_in(variant.prompt), labels_in(variant.prompt)
        for k in (1, 3):
            accuracy = cross_val_score(KNeighborsClassifier(k), inputs, y, cv=LeaveOneOut()).mean()
            assert key_of(variant, f"error_{k}") == pytest.approx(1 - accuracy)


def test_a_hundredth_of_ten_dimensions_spans_most_of_each(variants):
    [variant] = variants("neighbours-scale-and-dimension", 1, d=10, share=0.01)
    assert key_of(variant, "side") == pytest.approx(0.6310, abs=5e-5)


def test_the_gain_of_a_split_with_one_pure_branch(variants):
    [variant] = variants("information-gain", 1, yes_plus=4, yes_minus=0, no_plus=2, no_minus=4)
    assert key_of(variant, "entropy") == pytest.approx(0.9710, abs=5e-5)
    assert key_of(variant, "gain") == pytest.approx(0.4200, abs=5e-5)
    in_nats = mutual_info_score(None, None, contingency=np.array([[4, 0], [2, 4]]))
    assert key_of(variant, "gain") == pytest.approx(in_nats / np.log(2))
    assert verdicts(variant, entropy="0.971", conditional="0.459", gain="0.512") == [
        Verdict.CORRECT,
        Verdict.INCORRECT,
        Verdict.CORRECT,
    ]


def test_grown_trees_agree_with_scikit_learn(variants):
    for variant in variants("grow-a-tree", 3, positives=6):
        inputs, y = rows_in(variant.prompt), labels_in(variant.prompt)
        stump, deeper = (DecisionTreeClassifier(max_depth=depth).fit(inputs, y) for depth in (1, 2))
        assert boxes_of(variant, "impurities")[0] == pytest.approx(0.48)
        assert variant.part("first").options[stump.tree_.feature[0]].right
        assert key_of(variant, "stump") == pytest.approx(1 - stump.score(inputs, y))
        assert key_of(variant, "deeper") == pytest.approx(1 - deeper.score(inputs, y))


@pytest.mark.parametrize(
    ("depth", "d", "least", "leaves"), [(4, 9, 3, 16), (8, 5, 3, 32), (8, 9, 15, 13)], ids=str
)
def test_the_tightest_limit_sets_the_number_of_leaves(variants, depth, d, least, leaves):
    [variant] = variants("tree-size-and-pruning", 1, n=200, depth=depth, d=d, least=least)
    assert key_of(variant, "most") == leaves


def test_the_perceptron_updates_at_a_score_of_zero_as_scikit_learn_does(variants):
    for variant in variants("perceptron-trace", 2, start=[0, 0, 0]):
        data, model = np.array(rows_in(variant.prompt)), Perceptron()
        trace = np.reshape(boxes_of(variant, "trace"), (4, 4))
        assert trace[0, 0] == 0
        for (_, *x, y), (_, *weights) in zip(data, trace, strict=True):
            model.partial_fit([x], [y], classes=[-1, 1])
            assert weights == [*model.coef_[0], *model.intercept_]


def trace_with_a_slip(variant, place):
    """The 16 boxes of a student who is out by 2 in one of them, and goes on correctly from that."""
    boxes, weights = [], np.zeros(3)
    for row, (_, *x, y) in enumerate(rows_in(variant.prompt)):
        slip = 2 * (np.arange(4) + 4 * row == place)
        score = weights @ [*x, 1] + slip[0]
        weights = weights + (y * score <= 0) * y * np.array([*x, 1]) + slip[1:]
        boxes += [score, *weights]
    return "; ".join(str(int(box)) for box in boxes)


def test_one_slip_in_a_trace_costs_one_box(variants):
    [variant] = variants("perceptron-trace", 1, start=[0, 0, 0])
    for place in range(16):
        marks = mark_question(variant.keys, {"trace": trace_with_a_slip(variant, place)})
        assert marks["trace"].score == 15 / 16


def test_one_number_in_every_box_of_a_trace_carries_nothing(variants):
    [variant] = variants("perceptron-trace", 1, start=[0, 0, 0])
    for guess in 0, 1, -1, 2:
        marks = mark_question(variant.keys, {"trace": "; ".join([str(guess)] * 16)})
        assert marks["trace"].score == boxes_of(variant, "trace").count(guess) / 16


def test_a_threshold_units_weights_may_come_as_a_vector(variants):
    [variant] = variants("boolean-threshold-unit", 1)
    w1, w2, w3, b = re.findall(r"= *([^,]+)", variant.keys["weights"].reference)
    assert verdicts(variant, weights=f"w = ({w1}, {w2}, {w3}), b = {b}") == [Verdict.CORRECT]
    assert verdicts(variant, weights=f"w = ({w1}, {w2}), b = {b}") == [Verdict.INVALID]


def test_a_perceptron_keeps_within_its_bound(variants):
    for variant in variants("perceptron-mistake-bound", 2):
        signed = [y * np.array(x) for *x, y in rows_in(variant.prompt)]
        w, mistakes = np.zeros(2), 0
        while wrong := [x for x in signed if w @ x <= 0]:
            w, mistakes = w + wrong[0], mistakes + 1
        assert 1 <= mistakes <= key_of(variant, "bound")


def test_a_half_plane_may_be_written_in_any_form(pinned):
    variant = pinned("linear-boundary", along=[4, 3], side=-1, a1=-3, a2=0, p1=-2, p2=-2)
    assert variant["distance"] == pytest.approx(2.2)
    assert variant.accepts("region", "x2 < 0.75 x1 + 2.25")
    assert not variant.accepts("region", "x2 > 0.75 x1 + 2.25")
    assert variant.accepts("nearest", "(-3.32, -0.24)")


def test_any_weights_that_compute_xor_from_a_product_are_right(pinned):
    variant = pinned("boolean-threshold-unit", added="product", agree=0, low=0)
    assert variant.accepts("lifted", "1, 1, -2, 0")
    assert variant.accepts("lifted", "v1 = 5, v2 = 3, v3 = -20, c = -1")
    assert not variant.accepts("lifted", "1, 1, -1, 0")


def test_just_the_conditions_called_impossible_have_no_separating_plane():
    conditions = [  # in the order of the file
        lambda a, b, c: (a + b + c) % 2,
        lambda a, b, c: a + b + c == 1,
        lambda a, b, c: a + b + c == 2,
        lambda a, b, c: a == b == c,
        lambda a, b, c: b if a else c,
        lambda a, b, c: a + b == c,
        lambda a, b, c: a * b * c == 0,
        lambda a, b, c: a >= b,
        lambda a, b, c: a <= b and a <= c,
        lambda a, b, c: (a, b, c) == (1, 0, 1),
        lambda a, b, c: a + b + c == 0,
        lambda a, b, c: 4 * a + 2 * b + c >= 3,
        lambda a, b, c: (a and b) or (not a and b),
        lambda a, b, c: a**2 + b**2 > c**2,
    ]
    template = read_template(read_source(BUILT_IN_BANK / "classification/boolean-threshold-unit.md"))
    for item, holds in zip(template.sections["impossible"].items, conditions, strict=True):
        rows = [np.array([*x, 1]) * (-1 if holds(*x) else 1) for x in product((0, 1), repeat=3)]
        plane = linprog(np.zeros(4), A_ub=rows, b_ub=-np.ones(8), bounds=(None, None))
        assert plane.success == (item.box == " "), item.text.text


def test_a_threshold_may_be_given_as_a_logarithm_or_rounded(pinned):
    variant = pinned("logistic-prediction", w1=0.4, w2=-1, b=-1, u1=2, u2=1, threshold=0.8)
    assert variant.accepts("region", "0.4x1 - x2 - 1 >= ln(4)")
    assert variant.accepts("region", "x2 <= 0.4x1 - 2.39")
    assert not variant.accepts("region", "0.4x1 - x2 - 1 >= 0.8")


def test_the_logistic_gradient_in_numbers_matrices_and_sums(pinned):
    numbers = {"w0": 0.5, "w1": 0.5, "w2": 0.5, "u1": 2, "u2": -2, "label": 1}
    variant = pinned("logistic-gradient", **numbers, penalty=0.5, loss="mean")
    assert np.ravel(variant["gradient"]) == pytest.approx([-0.3775, -0.7551, 0.7551], abs=5e-5)
    assert variant.accepts("whole", "w - X'(y - σ(Xw))/n")
    assert variant.accepts("slope", "-1/n sum_i t_i x_ij / (1 + exp(t_i w^T x_i))")


def test_the_logistic_hessian_may_be_a_sum_or_a_product(pinned):
    variant = pinned("logistic-hessian", a=2, penalty=1.5, loss="sum")
    assert variant.accepts("curvature", "4 e^(2w) / (1 + e^(2w))^2")
    assert variant.accepts("hessian", "sum_i p_i (1 - p_i) x_i x_i^T + 3I")
    assert variant.accepts("hessian", "X^T diag(p) diag(1 - p) X + 3 I")
    assert not variant.accepts("hessian", "X^T diag(p) X + 3 I")


def test_the_softmax_of_two_one_and_zero(pinned):
    variant = pinned("softmax-cross-entropy", z1=2, z2=1, z3=0, truth=2, moved=5)
    assert np.ravel(variant["probabilities"]) == pytest.approx([0.6652, 0.2447, 0.0900], abs=5e-5)
    assert variant["loss"] == pytest.approx(1.4076, abs=5e-5)
    assert softmax([*np.ravel(variant["shifted"]), 5]) == pytest.approx(np.ravel(variant["probabilities"]))


def test_naive_bayes_agrees_with_scikit_learn(variants):
    story = {"item": "email", "classes": ["spam", "genuine"], "words": ["prize", "today", "invoice"]}
    for alpha in (1, 2):
        [variant] = variants("naive-bayes-smoothing", 1, alpha=alpha, story=story)
        sizes, *counts = np.array(rows_in(variant.prompt), dtype=int)
        inputs = [[row < count[c] for count in counts] for c in (0, 1) for row in range(sizes[c])]
        model = BernoulliNB(alpha=alpha).fit(inputs, np.repeat([0, 1], sizes))
        contained, _ = variant.part("posterior").prompt.split("but not")
        [[spam, _]] = model.predict_proba([[word in contained for word in story["words"]]])
        assert boxes_of(variant, "estimates") == pytest.approx(np.exp(model.feature_log_prob_).T.ravel())
        assert key_of(variant, "posterior") == pytest.approx(spam)


def test_the_familiar_counts_of_parameters(pinned):
    variant = pinned("count-parameters", m=2, spread="shared full", inputs="quadratic")
    assert variant.accepts("naive", "Kd + K - 1")
    assert variant.accepts("joint", "K(2^d - 1) + K - 1")
    assert variant.accepts("gaussian", "K - 1 + Kd + d(d+1)/2")
    assert variant.accepts("logistic", "(K - 1) C(d + 2, 2)")


def test_gaussian_discriminants_agree_with_scikit_learn(variants):
    for variant in variants("gaussian-discriminants", 2, shared=[2, 1, 1], prior=0.8):
        means = [numbers_in(each) for each in re.findall(r"mu_\d = \((.*?)\)", variant.prompt)]
        offsets = np.array([[2, 2], [2, 0], [-2, -2], [-2, 0]]) / np.sqrt(2)  # with that covariance
        model = LinearDiscriminantAnalysis(solver="lsqr", priors=[0.2, 0.8])
        model.fit(np.vstack([mean + offsets for mean in means]), np.repeat([0, 1], 4))
        point = numbers_in(variant.part("posterior").prompt)[-2:]
        assert key_of(variant, "weights") == pytest.approx(model.coef_[0])
        assert key_of(variant, "posterior") == pytest.approx(model.predict_proba([point])[0, 1])
