import pytest

from grading import mark


def test_the_gradient_of_a_squared_error_is_the_error_times_the_input(pinned):
    variant = pinned("gradient-step", x=2, y=3, w0=1, eta=0.1)
    assert variant.accepts("formula", "(xw-y)x")
    assert not variant.accepts("formula", "(y-xw)x")
    assert [variant["gradient"], variant["w1"]] == pytest.approx([-2, 1.2])


@pytest.mark.parametrize(("offset", "fate"), [(1, "increases"), (-1, "decreases"), (0, "stays")])
def test_the_wrong_sign_runs_away_from_the_minimum(pinned, offset, fate):
    assert fate in pinned("gradient-step", offset=offset).right_choices("wrong_sign")[0]


def test_the_taylor_model_of_a_square_plus_an_exponential(pinned):
    variant = pinned("taylor-model", family="exponential", a=1, b=1, k=1)
    assert variant.accepts("model", "1 + w + 3w^2/2")
    assert not variant.accepts("model", "w^2 + exp(w)")
    assert variant["vertex"] == pytest.approx(-1 / 3)


def test_stationary_point_facts_state_their_assumptions(pinned):
    assert "differentiable and unconstrained" in pinned("stationary-point-facts").content.prompt


def test_a_repeated_root_leaves_the_second_derivative_test_inconclusive(pinned):
    variant = pinned("classify-stationary-points", family="repeated", p=1, q=2, k=1, end="smallest")
    assert variant.accepts("points", "{0, 1}")
    assert variant.right_choices("verdict") == ["The test is inconclusive"]


@pytest.mark.parametrize(
    ("factor", "fate"),
    [(0.5, "without changing sign"), (-0.5, "changing sign at each"), (-1, "alternates"), (-2, "diverges")],
)
def test_the_step_size_decides_the_fate_of_a_run(pinned, factor, fate):
    variant = pinned("step-size-on-a-quadratic", a=1, b=5, factor=factor)
    assert fate in variant.right_choices("fate")[0]
    assert [variant["limit"], variant["own"]] == pytest.approx([0.2, 0.1])


@pytest.mark.parametrize(("last", "updates"), [("kept", 32), ("dropped", 31)])
def test_a_short_last_batch_counts_only_if_it_is_kept(pinned, last, updates):
    variant = pinned("updates-per-epoch", n=1000, size=32, epochs=5, last=last)
    assert [variant[part] for part in ("batch", "stochastic", "minibatch")] == [5, 5000, updates]


@pytest.mark.parametrize("side", [-1, 1])
def test_the_multiplier_follows_the_sign_convention(pinned, side):
    variant = pinned("lagrange-multiplier", a=1, b=1, p=1, q=1, t=1, side=side)
    assert [variant[part] for part in ("multiplier", "point", "least")] == [-2 * side, 1, 2]


def test_a_repeated_root_is_listed_once_as_the_prompt_says(pinned):
    variant = pinned("classify-stationary-points", family="repeated", p=1, q=2, k=1)
    assert "list each point once" in variant.content.part("points").prompt
    assert "List it once" in mark("0, 0, 1", variant.content.keys["points"]).message


def test_the_run_whose_fate_is_asked_has_no_second_weight_to_diverge(pinned):
    content = pinned("step-size-on-a-quadratic", a=1, b=5, factor=0.5).content
    assert "v^2" not in content.prompt
    assert "v^2" in content.part("limit").prompt


def test_standardising_is_promised_to_help_only_uncorrelated_features(pinned):
    assert "nearly uncorrelated" in pinned("standardise-a-feature").content.part("why").prompt
