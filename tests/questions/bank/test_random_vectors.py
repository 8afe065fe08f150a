import re
from statistics import NormalDist, stdev

import pytest

from grading import Verdict, mark

ELLIPSE = {"small": 1, "stretch": 2, "along": [1, 1]}  # the covariance matrix [[3, 2], [2, 3]]


def test_the_ellipse_has_its_worked_eigenvalues_and_major_axis(pinned):
    variant = pinned("gaussian-ellipse", asked="longer", **ELLIPSE)
    assert r"3 & 2 \\ 2 & 3" in variant.content.prompt
    assert variant.accepts("eigenvalues", "{5, 1}")
    assert variant.accepts("axis", "(1, 1)")
    assert not variant.accepts("axis", "(1, -1)")


def test_the_minor_axis_is_perpendicular(pinned):
    assert pinned("gaussian-ellipse", asked="shorter", **ELLIPSE).accepts("axis", "(1, -1)")


@pytest.mark.parametrize(
    ("family", "natural", "partition", "mean"),
    [
        ("binomial", "ln(theta) - ln(1-theta)", "4 ln(1 + e^eta)", "4/(1 + e^(-eta))"),
        ("Poisson", "ln(theta)", "4 e^eta", "4 exp(eta)"),
        ("negative binomial", "ln(1-theta)", "-4 ln(1 - e^eta)", "4/(e^(-eta) - 1)"),
        ("gamma", "-theta", "4 ln(-1/eta)", "-4/eta"),
        ("Gaussian", "theta/4", "2 eta^2", "4 eta"),
    ],
)
def test_exponential_families_accept_what_a_student_would_type(pinned, family, natural, partition, mean):
    variant = pinned("exponential-family-form", family=family, k=4, moment="mean")
    assert variant.accepts("natural", natural)
    assert variant.accepts("partition", partition)
    assert variant.accepts("derived", mean)


@pytest.mark.parametrize(("event", "chance"), [("within", 0.9545), ("beyond", 0.0455), ("above", 0.02275)])
def test_two_standard_errors(pinned, event, chance):
    variant = pinned("monte-carlo-clt", n=400, sigma=5, z=2, event=event)
    assert (variant["error"], variant["chance"]) == pytest.approx((0.25, chance))


@pytest.mark.parametrize("z", [0.5, 1, 1.5, 2, 2.5])
def test_the_true_normal_cdf_earns_the_mark_as_the_table_does(variants, z):
    tail = 1 - NormalDist().cdf(z)
    for event, chance in {"within": 1 - 2 * tail, "beyond": 2 * tail, "above": tail}.items():
        [variant] = variants("monte-carlo-clt", 1, z=z, event=event)
        assert "from this table" in variant.part("chance").prompt
        assert "from the table" in variant.solution
        for figures in (3, 4, 6, 12):
            assert mark(f"{chance:.{figures}g}", variant.keys["chance"]).verdict == Verdict.CORRECT


def test_a_trial_run_bears_out_the_stated_deviation(variants):
    for variant in variants("monte-carlo-clt", 15):
        listed = re.search(r"give the values (.+?) of", variant.solution)[1]
        spread = stdev(int(value) for value in listed.split(", "))
        assert 0.7 < spread / float(variant.parameters["sigma"]) < 1.4


def test_a_mahalanobis_distance_needs_the_inverse_worked_out(pinned):
    variant = pinned("gaussian-ellipse", **ELLIPSE)
    distance = variant.content.keys["distance"].reference
    assert variant.accepts("distance", distance)
    assert not variant.accepts("distance", f"({distance}) det(inv([[1, 0], [0, 1]]))")


def test_the_matrix_of_one_cloud_is_not_offered_for_another(variants):
    for variant in variants("covariance-scatter", 6):
        given = variant.part("cloud").prompt
        assert not any(option.text in given for option in variant.part("covariance").options)
