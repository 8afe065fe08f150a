import pytest


@pytest.mark.parametrize(
    ("question", "parameters", "keys"),
    [
        ("pseudo-samples", {"guess": 5, "mu": 4, "n": 7, "k": 1}, {"expected": 33 / 8}),
        ("pseudo-samples", {"guess": 5, "mu": 4, "n": 7, "k": 3}, {"expected": 43 / 10}),
        ("rank-odd-estimators", {"mu": 0, "low": 0, "high": 10}, {"guess": 100 / 3}),
        (
            "gaussian-posterior",
            {"prior_mean": 0, "prior_variance": 1, "noise": 1, "n": 1, "observed": 1},
            {"mean": 1 / 2, "variance": 1 / 2, "predictive_mean": 1 / 2, "predictive_variance": 3 / 2},
        ),
    ],
)
def test_worked_values(pinned, question, parameters, keys):
    variant = pinned(question, **parameters)
    assert {part: variant[part] for part in keys} == pytest.approx(keys, rel=1e-9)


@pytest.mark.parametrize(("correlation", "change"), [(0.4, "higher"), (-0.05, "lower")])
def test_dependence_leaves_the_sample_mean_unbiased(pinned, correlation, change):
    variant = pinned("correlated-sample-mean", n=10, correlation=correlation, pattern="all")
    assert variant.right_choices("effect") == [f"It is unbiased, and its variance is {change}."]
    assert variant.accepts("dependent", "sigma^2 (1 + 9 rho)/10")


def test_randomised_response_with_a_coin(pinned):
    variant = pinned("randomised-response", p="1/2", action="say yes")
    assert variant.accepts("estimator", "2(X - n/2)")
    assert not variant.accepts("estimator", "X - n/2")


def test_a_flat_prior_gives_maximum_likelihood(pinned):
    variant = pinned("beta-prior-map", a=3, b=5, hits=7, misses=3)
    assert [variant[part] for part in ("mle", "mode", "flat")] == pytest.approx([7 / 10, 9 / 16, 7 / 10])


def test_the_maximum_likelihood_variance_is_too_small(pinned):
    assert pinned("variance-estimators", asked="bias").accepts("formula", "-sigma^2/n")


def test_an_unbiased_estimator_need_not_be_consistent(pinned):
    variant = pinned("estimator-properties", form=1)
    assert variant.right_choices("properties") == ["Unbiased", "Asymptotically unbiased"]


@pytest.mark.parametrize(
    ("family", "term"),
    [
        ("Bernoulli", "ln(theta^{x} (1 - theta)^(1 - {x}))"),
        ("Poisson", "{x} ln(theta) - theta - ln({x}!)"),
        ("Gaussian", "-ln(2 pi)/2 - ({x} - theta)^2/2"),
    ],
)
def test_a_log_likelihood_may_be_typed_term_by_term(pinned, family, term):
    variant = pinned("maximum-likelihood", family=family)
    data = variant.content.prompt.split("$")[1].split(", ")
    assert variant.accepts("loglikelihood", " + ".join(f"({term.format(x=x)})" for x in data))


def test_in_a_randomised_response_anyone_may_say_yes(variants):
    for variant in variants("randomised-response", 12):
        key = variant.keys["expected"]
        assert "n" in key.reference  # so some yeses are expected even when m is 0


def test_randomised_response_with_a_random_answer(pinned):
    variant = pinned("randomised-response", p="1/2", action="answer at random")
    assert variant.accepts("expected", "3m/4 + (n - m)/4")
    assert variant.accepts("estimator", "2X - n/2")


@pytest.mark.parametrize(
    ("form", "properties"),
    [
        (0, ["Unbiased", "Asymptotically unbiased", "Consistent"]),
        (3, ["Asymptotically unbiased", "Consistent", r"Strictly lower in variance than $\bar X$"]),
    ],
)
def test_no_estimator_has_every_property(pinned, form, properties):
    variant = pinned("estimator-properties", form=form)
    assert variant.right_choices("properties") == properties
    assert len(variant.content.part("properties").options) == 4
