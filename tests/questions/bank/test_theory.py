"""Learning theory, convexity, rank, graphical models and decisions."""

import re
from itertools import product

import numpy as np
import pytest
from scipy.linalg import null_space
from scipy.optimize import linprog

from tests.questions.bank.shown import numbers_in


def test_a_thousand_hypotheses_need_a_hundred_examples(pinned):
    variant = pinned("finite-class-bound", family="grid", count=3, levels=10, epsilon="1/10", delta="1/20")
    assert [variant[part] for part in ("size", "realisable", "agnostic")] == [1000, 100, 530]


@pytest.mark.parametrize("shape", ["triangle", "quadrilateral"])
def test_a_labelling_earns_the_mark_just_when_no_line_gives_it(pinned, shape):
    variant = pinned("vc-dimension", shape=shape, family="intervals", k=2, linear="bias", d=3)
    assert (variant["on_a_line"], variant["half_spaces"]) == (4, 4)
    places = re.findall(r"[A-D] at \((\d), (\d)\)", variant.content.part("labelling").prompt)
    points = np.c_[np.array(places, dtype=int), np.ones(4)]
    for labels in product([-1, 1], repeat=4):
        line = linprog(np.zeros(3), -np.diag(labels) @ points, -np.ones(4), bounds=(None, None))
        assert variant.accepts("labelling", str(list(labels))) != line.success


def test_any_chord_under_the_hump_refutes_convexity(pinned):
    variant = pinned("convexity-rules", operation="minimum", left=1, gap=4)
    assert all(variant.accepts("chord", pair) for pair in ("1, 5", "u = 4, v = 2", "2.9, 3.1"))
    assert not any(variant.accepts("chord", pair) for pair in ("1, 3", "-1, 7", "3, 3"))


def test_any_vector_of_the_null_space_but_zero_earns_the_mark(pinned):
    variant = pinned("rank-and-null-space", layout=[3, 4, 2])
    matrix = np.reshape(numbers_in(variant.content.prompt)[-12:], (3, 4))
    assert variant["nullity"] == null_space(matrix).shape[1]
    vectors = np.array(list(product(range(-6, 7), repeat=4)))
    lost = vectors[vectors.any(axis=1) & ~(vectors @ matrix.T).any(axis=1)]
    assert np.linalg.matrix_rank(lost) == 2
    assert all(variant.accepts("direction_lost", str(vector.tolist())) for vector in lost)
    assert not variant.accepts("direction_lost", "0, 0, 0, 0")


def test_a_second_cause_explains_the_evidence_away(pinned):
    effect = {"neither": "1/10", "only_first": "4/5", "only_rival": "1/2", "both": "9/10"}
    variant = pinned("bayesian-network", prior="1/5", rival="2/5", **effect)
    assert (variant["posterior"], variant["explained"]) == pytest.approx((21 / 47, 9 / 29))
