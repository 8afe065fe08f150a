import pytest


def test_ridge_shifts_the_eigenvalues_and_matches_a_prior(pinned):
    variant = pinned("ridge-solution", diagonal=3, off=2, lam=2, sigma=3, asked="smaller")
    assert (variant["eigenvalue"], variant["prior"]) == pytest.approx((3, 4.5))
    assert variant.accepts("formula", "(X^T X + lambda I)^-1 X^T y")
    assert not variant.accepts("formula", "(X^T X)^-1 X^T y")


def test_the_cubic_wins_in_training_and_loses_on_new_targets(pinned):
    variant = pinned("linear-against-cubic", bend=0, sigma=1, seen="lower", unseen="lower")
    assert variant.right_choices("training") == ["The cubic"]
    assert variant.right_choices("fresh") == ["The line"]


def test_without_noise_the_line_and_the_cubic_tie(pinned):
    variant = pinned("linear-against-cubic", bend=0, sigma=0)
    assert variant.right_choices("training") == variant.right_choices("fresh") == ["Neither: they are equal"]


def test_a_curved_truth_favours_the_cubic_unless_noise_can_hide_it(pinned):
    exact, noisy = (pinned("linear-against-cubic", bend=2, sigma=sigma, unseen="lower") for sigma in (0, 1))
    assert exact.right_choices("fresh") == ["The cubic"]
    assert noisy.right_choices("fresh") == ["It depends on the inputs"]


def test_the_mixture_weights_sum_to_one(pinned):
    variant = pinned("two-gaussian-mixture-model", weight=0.25, low=10, gap=20, sd1=2, sd2=4)
    assert (variant["mean"], variant["variance"]) == pytest.approx((25, 88))


@pytest.mark.parametrize("pattern", ["inv({}) {}", "{}^-1 {}", "solve({}, {})"])
def test_the_ridge_weights_have_to_be_worked_out(pinned, pattern):
    variant = pinned("ridge-solution", diagonal=3, off=2, lam=2)
    weights, matrix = variant.content.keys["weights"].reference, "[[5, 2], [2, 5]]"
    assert variant.accepts("weights", weights)
    assert not variant.accepts("weights", pattern.format(matrix, f"({matrix} {weights})"))


def test_the_last_part_of_the_glm_says_nothing_of_the_first_two(variants):
    stories = [
        {"family": "Poisson", "target": "a count", "seen": [2, 0, 5, 1]},
        {"family": "categorical", "target": "a class", "seen": [3, 1, 3, 2]},
    ]
    counts, classes = (
        [variant.part("prediction").prompt for variant in variants("glm-prediction", 4, story=story)]
        for story in stories
    )
    assert counts == classes


def test_a_setting_is_chosen_on_validation_data_and_no_later_part_rules_one_out(variants):
    for variant in variants("train-test-curves", 8):
        assert "on a large validation set" in variant.prompt
        troubled = variant.part("diagnosis").prompt.partition("trouble with ")[2].removesuffix("?")
        assert troubled
        assert f"With {troubled}" not in [option.text for option in variant.part("best").options]
