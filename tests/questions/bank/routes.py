"""The ways that students work the bank's touchier questions, written from the prompts and not the keys.

Each function takes a question's givens. It yields a part, its right routes and its wrong methods.
"""

import math
import operator
from decimal import ROUND_HALF_UP, Context, Decimal


def to_figures(number, figures):
    return Context(figures, ROUND_HALF_UP).plus(Decimal(f"{number:.13e}"))


def _step(function):
    def worked(*numbers):
        result = round(function(*map(float, numbers)), 11)
        return Kept(result if result == int(result) else to_figures(result, 4))

    return worked


def _both_ways(function):
    return _step(function), _step(lambda right, left: function(left, right))


class Kept(float):
    """A number in the hands of a student who keeps four figures of every result that is not whole."""

    __add__, __radd__ = _both_ways(operator.add)
    __sub__, __rsub__ = _both_ways(operator.sub)
    __mul__, __rmul__ = _both_ways(operator.mul)
    __truediv__, __rtruediv__ = _both_ways(operator.truediv)
    __pow__, __rpow__ = _both_ways(operator.pow)


exp, ln = _step(math.exp), _step(math.log)


def dot(these, those):
    return sum(this * that for this, that in zip(these, those, strict=True))


def mean(values):
    return sum(values) / len(values)


def variances(values):
    deviations = [value - mean(values) for value in values]
    return [dot(deviations, deviations) / len(values), dot(values, values) / len(values) - mean(values) ** 2]


def solutions(matrix, right):
    """By the inverse, with the determinant divided into each entry, and by elimination."""
    (a, b), (c, d) = matrix
    determinant = a * d - b * c
    inverse = [[d / determinant, -b / determinant], [-c / determinant, a / determinant]]
    second = (right[1] - c / a * right[0]) / (d - c / a * b)
    return [[dot(row, right) for row in inverse], [(right[0] - b * second) / a, second]]


def bayes_tpr_fpr(tpr, fpr, rate):
    hits, alarms = tpr * rate, fpr * (1 - rate)
    passed = (1 - tpr) * rate + (1 - fpr) * (1 - rate)
    odds = rate / (1 - rate) * (tpr / fpr)
    totals = [hits + fpr, rate + alarms, rate + fpr]
    yield "flagged", [hits + alarms, 1 - passed], totals
    yield "precision", [hits / (hits + alarms), odds / (1 + odds)], [odds, *(hits / each for each in totals)]


def chebyshev_or_hoeffding(sigma, n, delta):
    cantelli = sigma * ((1 - delta) / (n * delta)) ** 0.5
    yield "chebyshev", [sigma / (n * delta) ** 0.5, (sigma**2 / n / delta) ** 0.5], [cantelli]


def chebyshev_interval(mu, sigma, gap, delta, n, side):
    tail, cantelli = sigma**2 / gap**2, sigma**2 / (sigma**2 + gap**2)
    if side == "outside":
        yield "bound", [tail], [cantelli]
    else:
        yield "bound", [1 - tail], [1 - cantelli]
    half, one_sided = (sigma**2 / n / delta) ** 0.5, (sigma**2 / n * (1 - delta) / delta) ** 0.5
    yield "band", [[mu - half, mu + half]], [[mu - one_sided, mu + one_sided]]


def shrinkage_mse(n, c, mu, sigma):
    share = n / (n + c)
    biases = [n * mu / (n + c) - mu, share * mu - mu]
    spreads = [n * sigma**2 / (n + c) ** 2, share**2 * (sigma**2 / n), (1 / (n + c)) ** 2 * n * sigma**2]
    yield "bias", biases, []
    yield "variance", spreads, []
    yield "mse", [spread + bias**2 for spread in spreads for bias in biases], [biases[0] ** 2 - spreads[0]]


def hoeffding_sample_size(low, high, epsilon, delta):
    width, log = high - low, ln(2 / delta)
    sizes = [
        width**2 * log / (2 * epsilon**2),
        log / (2 * (epsilon / width) ** 2),
        width**2 / (2 * epsilon**2) * (ln(2) - ln(delta)),
    ]
    yield "n", [math.ceil(size) for size in sizes], []


def sample_complexity(deviation, margin, delta, quantile):
    loose = [deviation**2 / (delta * margin**2), (deviation / margin) ** 2 / delta]
    tight = [(quantile * deviation / margin) ** 2, deviation**2 / (margin / quantile) ** 2]
    yield "chebyshev", [math.ceil(size) for size in loose], []
    yield "gaussian", [math.ceil(size) for size in tight], []


def newton_step(a, b, w0):
    def slope(w):
        return 2 * a * w + b * exp(w)

    def bend(w):
        return 2 * a + b * exp(w)

    divided, inverted = w0 - slope(w0) / bend(w0), w0 - 1 / bend(w0) * slope(w0)
    seconds = [divided - slope(divided) / bend(divided), inverted - 1 / bend(inverted) * slope(inverted)]
    yield "w1", [divided, inverted], []
    yield "w2", seconds, [divided, divided - slope(divided) / bend(w0)]


def two_gaussian_mixture_model(weight, low, high, sd1, sd2):
    weights, means = [weight, 1 - weight], [low, high]
    centre, within = dot(weights, means), dot(weights, [sd1**2, sd2**2])
    between = dot(weights, [(each - centre) ** 2 for each in means])
    square = dot(weights, [sd1**2 + low**2, sd2**2 + high**2])
    unsquared, unweighted = dot(weights, [sd1, sd2]), mean([sd1**2, sd2**2])
    wrong = [between + each for each in (unsquared, unsquared**2, unweighted)]
    yield "variance", [within + between, square - centre**2], wrong


def variance_estimators(data):
    n, biased = len(data), variances(data)
    unbiased = [each * n / (n - 1) for each in biased] + [(dot(data, data) - n * mean(data) ** 2) / (n - 1)]
    yield "ml", biased, unbiased
    yield "corrected", unbiased, biased


def complexity_bias_variance(truth, noise, lines, curves):
    yield "variance", variances(curves), []
    for part, values in [("flexible", curves), ("rigid", lines)]:
        yield part, [(mean(values) - truth) ** 2 + each + noise for each in variances(values)], []


def covariance_from_a_table(xs, ys, joint):
    def expected(function):
        return sum(joint[i][j] * function(x, y) for i, x in enumerate(xs) for j, y in enumerate(ys))

    mean_x, mean_y = expected(lambda x, y: x), expected(lambda x, y: y)
    centred = expected(lambda x, y: (x - mean_x) * (y - mean_y))
    yield "covariance", [centred, expected(operator.mul) - mean_x * mean_y], []


def least_squares_fit(xs, ys):
    n = len(xs)
    slope = (dot(xs, ys) - n * mean(xs) * mean(ys)) / (dot(xs, xs) - n * mean(xs) ** 2)
    normal = solutions([[Kept(n), sum(xs)], [sum(xs), dot(xs, xs)]], [sum(ys), dot(xs, ys)])
    yield "weights", [*normal, [mean(ys) - slope * mean(xs), slope]], []


def ridge_solution(diagonal, off, lam, c):
    yield "weights", solutions([[diagonal + lam, off], [off, diagonal + lam]], c), []
