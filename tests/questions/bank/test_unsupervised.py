"""Clustering, mixtures, PCA and divergences, held against scipy and scikit-learn."""

import re
from itertools import combinations

import numpy as np
import pytest
from scipy.cluster import hierarchy
from scipy.cluster.vq import kmeans2
from scipy.stats import entropy, norm
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA

from grading import Verdict, mark, mark_question
from tests.questions.bank.shown import boxes_of, key_of, numbers_in, rows_in


def points_in(variant):
    """The six points of a round of k-means, and the two starting centres."""
    return np.split(np.array(re.findall(r"\((\d), (\d)\)", variant.prompt.split("![")[0]), dtype=float), [6])


def test_the_round_of_k_means_is_scipys(variants):
    for variant in variants("k-means-round", 2):
        points, start = points_in(variant)
        centres, labels = kmeans2(points, start, iter=1, minit="matrix")
        assert boxes_of(variant, "assignment") == list(labels + 1)
        assert boxes_of(variant, "centres") == pytest.approx(centres.ravel())
        assert key_of(variant, "cost") == pytest.approx(np.sum((points - centres[labels]) ** 2))


def test_a_misplaced_point_is_followed_through_to_the_centres_and_the_cost(variants):
    [variant] = variants("k-means-round", 1)
    points, labels = points_in(variant)[0], np.array(boxes_of(variant, "assignment"), dtype=int)
    labels[0] = 3 - labels[0]
    centres = np.array([points[labels == k].mean(axis=0) for k in (1, 2)])
    answers = {
        "assignment": "; ".join(map(str, labels)),
        "centres": "; ".join(f"{each:.4g}" for each in centres.ravel()),
        "cost": f"{np.sum((points - centres[labels - 1]) ** 2):.4g}",
    }
    marks = mark_question(variant.keys, answers)
    assert [marks[part].verdict == Verdict.CORRECT for part in answers] == [False, True, True]


@pytest.mark.parametrize("wide", ["left", "right"])
def test_a_start_is_accepted_exactly_when_it_traps_k_means(variants, wide):
    [variant] = variants("k-means-convergence", 1, near=10, more=5, wide=wide)
    xs = np.array(numbers_in(variant.part("best").prompt)[1:])
    for a, b in combinations(xs + 0.01, 2):
        cost = KMeans(2, init=[[a], [b]], tol=0).fit(xs[:, None]).inertia_
        is_accepted = mark(f"a = {a}, b = {b}", variant.keys["start"]).verdict == Verdict.CORRECT
        assert is_accepted == (cost > key_of(variant, "best") + 1)


@pytest.mark.parametrize("spread", [1, 4])
def test_the_steps_of_em(variants, spread):
    [variant] = variants("em-for-a-mixture", 1, weight=0.3, below=1, above=2, spread=spread)
    joint = [0.3, 0.7] * norm.pdf([1, 2], scale=[1, spread**0.5])
    assert key_of(variant, "responsibility") == pytest.approx(joint[0] / joint.sum())
    assert (round(joint[0] / joint.sum(), 4) == 0.6576) == (spread == 1)
    x, r = rows_in(variant.part("refitted").prompt)
    expected = [np.mean(r), np.average(x, weights=r), np.cov(x, aweights=r, bias=True).item()]
    assert boxes_of(variant, "refitted") == pytest.approx(expected)


@pytest.mark.parametrize("linkage", ["single", "complete", "average"])
def test_the_merges_are_scipys(variants, linkage):
    [variant] = variants("hierarchical-linkage", 1, linkage=linkage)
    merges = hierarchy.linkage(np.concatenate(rows_in(variant.prompt)), linkage)
    clusters = list("ABCDE")
    for first, second in merges[:, :2].astype(int):
        clusters.append("".join(sorted(clusters[first] + clusters[second])))
    steps = [re.sub(r"\W", "", row.step.text) for row in variant.part("order").solved.placed]
    assert steps == clusters[5:8]
    assert key_of(variant, "height") == pytest.approx(merges[-1, 2])


def test_the_first_component_is_scikit_learns(variants):
    [variant] = variants("pca-from-covariance", 1, axis=[3, -1], small=2, stretch=1, mean_1=4, mean_2=1)
    root = np.linalg.cholesky([[11, -3], [-3, 3]]).T
    model = PCA(1).fit(np.vstack([root, -root]) + np.array([4, 1]))
    score = model.transform([numbers_in(variant.part("score").prompt)])
    assert mark(str(model.components_[0].tolist()), variant.keys["first"]).verdict == Verdict.CORRECT
    assert key_of(variant, "kept") == pytest.approx(model.explained_variance_ratio_[0])
    assert key_of(variant, "score") == pytest.approx(score.item() * np.sign(model.components_[0, 0]))
    assert key_of(variant, "rebuilt") == pytest.approx(model.inverse_transform(score)[0])


def test_the_singular_values_give_scikit_learns_variance_and_error(variants):
    for variant in variants("pca-through-the-svd", 2, n=11, k=2, goal=0.9):
        values = numbers_in(variant.prompt)[2:7]
        data = np.vstack([np.diag(values), -np.diag(values), np.zeros(5)]) / np.sqrt(2)
        model = PCA(2).fit(data)
        rebuilt = model.inverse_transform(model.transform(data))
        assert key_of(variant, "variance") == pytest.approx(model.explained_variance_[0])
        assert key_of(variant, "error") == pytest.approx(np.sum((data - rebuilt) ** 2))
        assert key_of(variant, "needed") == PCA(0.9, svd_solver="full").fit(data).n_components_


def test_the_divergence_is_not_symmetric(variants):
    [variant] = variants("kl-and-cross-entropy", 1, truth=[0.5, 0.5], first=0.25)
    assert key_of(variant, "forward") == pytest.approx(0.1438, abs=5e-5)
    assert key_of(variant, "reverse") == pytest.approx(0.1308, abs=5e-5)


def test_the_divergences_of_three_outcomes_are_scipys(variants):
    for variant in variants("kl-and-cross-entropy", 2, truth=[0.2, 0.2, 0.6]):
        p, q = rows_in(variant.prompt)
        found = [key_of(variant, part) for part in ("forward", "reverse", "cross")]
        assert found == pytest.approx([entropy(p, q), entropy(q, p), entropy(p) + entropy(p, q)])
