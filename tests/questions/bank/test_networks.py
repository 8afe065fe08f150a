"""Neural networks: worked values, other ways to write an answer, and keys held against libraries."""

import re

import numpy as np
import pytest
from scipy.signal import correlate2d
from scipy.special import softmax
from sklearn.neural_network import MLPRegressor

from tests.questions.bank.shown import key_of, numbers_in, rows_in


def matrices_in(text):
    bodies = re.findall(r"\\begin\{[bp]?matrix\}(.*?)\\end", text)
    return [np.array([numbers_in(row) for row in body.split(r"\\")]) for body in bodies]


def test_backpropagation_takes_the_step_that_scikit_learn_takes(variants):
    for variant in variants("backpropagation-in-numbers", 2, x1=2, x2=-1, miss=3, rate=0.01):
        first, second = matrices_in(variant.prompt)
        target = numbers_in(variant.prompt)[-1]
        network = MLPRegressor(hidden_layer_sizes=[3], solver="sgd", alpha=0, momentum=0)
        network.partial_fit([[2, -1]], [target])
        starts = [first.T, second, 0, 0]
        for weights, start in zip(network.coefs_ + network.intercepts_, starts, strict=True):
            weights[:] = start
        assert key_of(variant, "prediction") == pytest.approx(network.predict([[2, -1]])[0])

        network.partial_fit([[2, -1]], [target])
        rate = network.learning_rate_init
        assert key_of(variant, "by_W") == pytest.approx((first - network.coefs_[0].T) / rate)
        assert key_of(variant, "by_v") == pytest.approx((second - network.coefs_[1]).ravel() / rate)


@pytest.mark.parametrize(
    ("activation", "right", "wrong"),
    [
        ("relu", "diag(1[z > 0]) V^T g", "(V^T g) .* z"),
        ("sigmoid", "(V'g) ⊙ σ(z) ⊙ σ(-z)", "(V^T g) .* z .* (1 - z)"),
        ("tanh", "(V^T g) .* (1 / cosh(z)^2)", "(V^T g) .* (1 - z^2)"),
    ],
)
def test_a_gradient_may_pass_back_through_an_activation_in_any_form(pinned, activation, right, wrong):
    variant = pinned("backpropagation-in-symbols", activation=activation)
    assert variant.accepts("by_z", right)
    assert not variant.accepts("by_z", wrong)


def test_parameters_are_counted_with_their_biases(pinned):
    variant = pinned("network-shapes", inputs=10, width=32, classes=3, budget=1000)
    assert (variant["total"], variant["widest"]) == (451, 71)
    assert variant.accepts("deep", "10m + (k - 1)m^2 + 3m + km + 3")


def test_an_activations_slope_is_written_in_its_output(pinned):
    variant = pinned(
        "activations-and-gradients", activation="sigmoid", k=3, chain="sigmoid", weight=2, depth=5
    )
    assert variant.accepts("slope", "3h(1 - h)")
    assert variant["largest"] == pytest.approx(1 / 32)


@pytest.mark.parametrize("step", [1, 2])
def test_a_convolutions_size_parameters_and_output(variants, step):
    layer = {"width": 32, "kernel": 5, "padding": 2, "stride": 2, "channels": 3, "filters": 16, "second": 3}
    [variant] = variants("convolution-layer", 1, step=step, **layer)
    assert [key_of(variant, part) for part in ("size", "count", "pooled", "field")] == [16, 1216, 1024, 9]
    image, mask = matrices_in(variant.part("output").prompt)
    assert key_of(variant, "output") == pytest.approx(correlate2d(image, mask, "valid")[::step, ::step])


def test_two_steps_of_momentum_and_of_adam(pinned):
    variant = pinned("momentum-and-adam", start=1, g1=2, g2=-4, rate="1/2", b1="4/5", b2="9/10")
    assert (variant["momentum"], variant["adam_first"]) == pytest.approx((1.2, 0.5))
    assert variant.accepts("corrected", "-0.48/0.36, 1.96/0.19")
    assert variant.accepts("adam_second", "0.708")


def test_attention_weights_are_scipys_softmax(variants):
    [variant] = variants("attention-weights", 1)
    query = numbers_in(re.search(r"q = \((.*?)\)", variant.prompt)[1])
    tokens = np.array(rows_in(variant.prompt))
    scores, values = tokens[:, 1:5] @ query / 2, tokens[:, 5:]
    assert key_of(variant, "output") == pytest.approx(softmax(scores) @ values)
    assert key_of(variant, "masked") == pytest.approx(softmax(scores[:2]) @ values[:2])
