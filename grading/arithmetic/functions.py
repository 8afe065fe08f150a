"""The functions that an answer may call: their names, values and costs."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce

from flint import arb, fmpq

from grading.arithmetic import reals
from grading.arithmetic.reals import HALF, ONE, ZERO, Real, Undefined, divide, moderate, reciprocal, sign


@dataclass(frozen=True)
class Function:
    compute: Callable[..., Real]
    aliases: str = ""
    cost: int = 8  # in multiplications, roughly
    arguments: range = range(1, 2)


def _of_ball(method: Callable[[arb], arb]) -> Callable[[Real], Real]:
    return lambda x: method(moderate(x))


def _inverted(function: Callable[[Real], Real]) -> Callable[[Real], Real]:
    return lambda x: reciprocal(function(x))


def _of_reciprocal(function: Callable[[Real], Real]) -> Callable[[Real], Real]:
    return lambda x: function(reciprocal(x))


def _within_one(method: Callable[[arb], arb]) -> Callable[[Real], Real]:
    def compute(x: Real) -> Real:
        if sign(ONE - reals.absolute(x)) < 0:
            raise Undefined("an inverse function is given a number beyond ±1")
        return method(arb(x))

    return compute


def _extreme(side: int, of_balls: Callable[[arb, arb], arb]) -> Callable[..., Real]:
    def of_two(x: Real, y: Real) -> Real:
        lead = (x - y) * side
        return x if lead >= ZERO else y if lead < ZERO else of_balls(arb(x), arb(y))

    return lambda *values: reduce(of_two, values)


def _log(x: Real, base: Real | None = None) -> Real:
    return reals.log(x) if base is None else divide(reals.log(x), reals.log(base))


def _acosh(x: Real) -> Real:
    if sign(x - ONE) < 0:
        raise Undefined("it takes acosh of a number below 1")
    return arb(x).acosh()


def _atanh(x: Real) -> Real:
    return reals.log(divide(ONE + x, ONE - x)) * HALF


def _normal_cdf(x: Real) -> Real:
    return (-moderate(x) / arb(2).sqrt()).erfc() * HALF


def _comparison(*signs: int) -> Callable[[Real, Real], Real]:
    return lambda x, y: ONE if sign(x - y) in signs else ZERO


_max = _extreme(1, arb.max)
_sin, _cos, _sinh, _cosh, _tanh = map(_of_ball, (arb.sin, arb.cos, arb.sinh, arb.cosh, arb.tanh))
_asin, _acos, _atan, _asinh = (
    _within_one(arb.asin),
    _within_one(arb.acos),
    _of_ball(arb.atan),
    _of_ball(arb.asinh),
)
_TWO, _MANY = range(2, 3), range(2, 100)

TRIGONOMETRIC = {
    "sin": Function(_sin),
    "cos": Function(_cos),
    "tan": Function(lambda x: divide(_sin(x), _cos(x)), cost=16),
    "cot": Function(lambda x: divide(_cos(x), _sin(x)), cost=16),
    "sec": Function(_inverted(_cos)),
    "csc": Function(_inverted(_sin), "cosec"),
    "sinh": Function(_sinh),
    "cosh": Function(_cosh),
    "tanh": Function(_tanh),
    "coth": Function(_inverted(_tanh)),
    "sech": Function(_inverted(_cosh)),
    "csch": Function(_inverted(_sinh), "cosech"),
}

FUNCTIONS = TRIGONOMETRIC | {
    "asin": Function(_asin, "arcsin", 16),
    "acos": Function(_acos, "arccos", 16),
    "atan": Function(_atan, "arctan", 16),
    "acot": Function(_of_reciprocal(_atan), "arccot", 16),
    "asec": Function(_of_reciprocal(_acos), "arcsec", 16),
    "acsc": Function(_of_reciprocal(_asin), "arccsc arccosec", 16),
    "asinh": Function(_asinh, "arcsinh arsinh", 16),
    "acosh": Function(_acosh, "arccosh arcosh", 16),
    "atanh": Function(_atanh, "arctanh artanh", 16),
    "acoth": Function(_of_reciprocal(_atanh), "arccoth arcoth", 16),
    "asech": Function(_of_reciprocal(_acosh), "arcsech arsech", 16),
    "acsch": Function(_of_reciprocal(_asinh), "arccsch arcsch", 16),
    "sqrt": Function(lambda x: reals.root(x, 2), "√"),
    "cbrt": Function(lambda x: reals.root(x, 3), "∛"),
    "root": Function(lambda x, n: reals.power(x, reciprocal(n)), cost=24, arguments=_TWO),
    "exp": Function(reals.exp),
    "log": Function(_log, "ln", 16, range(1, 3)),
    "log2": Function(lambda x: _log(x, fmpq(2)), cost=16),
    "log10": Function(lambda x: _log(x, fmpq(10)), cost=16),
    "log1p": Function(lambda x: reals.log(ONE + x), cost=16),
    "expm1": Function(lambda x: reals.exp(x) - ONE),
    "square": Function(lambda x: reals.bounded(x * x), cost=1),
    "abs": Function(abs, "fabs absolute modulus", 1),
    "sign": Function(lambda x: fmpq(sign(x)), "sgn signum", 2),
    "floor": Function(reals.floor, cost=4),
    "ceil": Function(lambda x: -reals.floor(-x), "ceiling", 4),
    "min": Function(_extreme(-1, arb.min), "minimum", 2, _MANY),
    "max": Function(_max, "maximum", 2, _MANY),
    "factorial": Function(reals.factorial, "fact", 50),
    "gamma": Function(lambda x: reals.factorial(x - ONE), "Γ", 50),
    "binomial": Function(reals.binomial, "binom comb choose ncr", 120, _TWO),
    "erf": Function(_of_ball(arb.erf), cost=200),
    "erfc": Function(_of_ball(arb.erfc), cost=200),
    "Phi": Function(_normal_cdf, "Φ", 200),
    "sigmoid": Function(lambda x: reciprocal(ONE + reals.exp(-x)), "expit logistic"),
    "relu": Function(lambda x: _max(ZERO, x), cost=2),
    "softplus": Function(lambda x: arb(reals.exp(x)).log1p(), cost=24),
    "logit": Function(lambda p: reals.log(divide(p, ONE - p)), cost=16),
}

# Each is 1 where it holds, and 0 elsewhere.
COMPARISONS = {
    "<": _comparison(-1),
    "≤": _comparison(-1, 0),
    "=": _comparison(0),
    "≠": _comparison(-1, 1),
    "≥": _comparison(0, 1),
    ">": _comparison(1),
}
CONDITIONS: dict[str, Callable[..., Real]] = {
    **COMPARISONS,
    "and": reals.product,
    "or": _max,
    "not": lambda holds: ONE - holds,
}

# Far from zero these come closer to a whole number than any working precision can see.
SATURATING = frozenset({"tanh", "coth", "erf", "erfc", "Phi", "sigmoid", "expm1", "softplus", "softmax"})

# Spellings of operations that are not functions of real numbers: name, then aliases and arguments.
OTHER_CALLS = {
    "^": ("pow power matrix_power", 2),
    "frac": ("rational fraction", 2),
    "group": ("array asarray tensor matrix float float64", 1),
    "inv": ("inv inverse", 1),
    "det": ("det determinant", 1),
    "trace": ("trace tr", 1),
    "transpose": ("transpose", 1),
    "norm": ("norm", 1),
    "eye": ("eye identity", 1),
    "dot": ("dot matmul", 2),
    "outer": ("outer", 2),
    "solve": ("solve", 2),
    "softmax": ("softmax", 1),
    "mean": ("mean", 1),
    "sum": ("sum summation", 1),
    "prod": ("prod product", 1),
}

_OF_CHANCE = {"E": range(1, 2), "Var": range(1, 2), "Cov": _TWO, "P": range(1, 3)}

SPELLINGS = {
    **{alias: name for name, function in FUNCTIONS.items() for alias in (name, *function.aliases.split())},
    **{alias: name for name, (aliases, _) in OTHER_CALLS.items() for alias in aliases.split()},
    "diag": "diag",
}


def argument_counts(name: str) -> range:
    if name in _OF_CHANCE:
        return _OF_CHANCE[name]
    if name in OTHER_CALLS:
        return range(OTHER_CALLS[name][1], OTHER_CALLS[name][1] + 1)
    return FUNCTIONS[name].arguments if name in FUNCTIONS else range(1, _MANY.stop)
