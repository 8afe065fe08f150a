"""Turns a key of typed mathematics, and what `verify` found for it, into numbers that can be compared."""

import inspect
import keyword
from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grading import BadKey, Form, Key, Kind, evaluate, has_default_tolerance, sample_points, with_outcomes
from grading.forms import rules_of
from questions.checking.evidence import Evidence
from questions.drawing.findings import At, Estimate
from questions.drawing.values import to_floats

FORMULA_POINTS = 3
LOOSE, STRICT, WHOLE = 1e-3, 1e-5, 1e-9
INFINITE = 1e300  # stands for infinity, which JSON cannot hold

Array = NDArray[np.float64]
FloatPoint = dict[str, Any]


def evidence_for(name: str, line: int, key: Key, result: Any, seed: int) -> Evidence:
    points, results = _findings(key, result, seed)
    found = np.concatenate([_array(r.mean if isinstance(r, Estimate) else r) for r in results])
    errors = np.concatenate(
        [_array(r.standard_error) if isinstance(r, Estimate) else 0 * _array(r) for r in results]
    )
    takes_infinity = key.form.may_be_infinite or key.form.kind == Kind.INTERVAL
    if not np.isfinite([found, errors]).all() or (INFINITE in abs(found) and not takes_infinity):
        raise ValueError(f"`verify` found no finite value for `{name}`")
    expected = _values(key, key.reference, points)
    if key.form.kind == Kind.SET:
        errors = errors[found.argsort()]
    if key.form.up_to_constant:
        found, errors = _shifted(found, expected, len(points)), errors + errors.max()
    mistakes = {}
    for mistake in key.mistakes:
        try:
            values = _values(key, mistake.reference, points)
        except BadKey:
            continue  # undefined at these points
        if key.form.up_to_constant:
            values = _shifted(values, expected, len(points))
        if not (key.form.brackets_count and np.array_equal(values, expected)):  # floats show no brackets
            mistakes[mistake.name] = _aligned(key, values, expected).tolist()
    return Evidence(
        name,
        line,
        key=_aligned(key, expected, expected).tolist(),
        found=_aligned(key, found, expected).tolist(),
        standard_errors=(errors * abs(_scale(key, found, expected))).tolist(),
        precision=_precision(key),
        mistakes=mistakes,
        points=[_in_words(point, key.form) for point in points if point],
    )


def listed(value: Any, digits: int = 6) -> str:
    """A number, a vector or a matrix, for a message."""
    if isinstance(value, list):
        return f"[{', '.join(listed(entry, digits) for entry in value)}]"
    return f"{value * np.inf if abs(value) == INFINITE else value:.{digits}g}"


def _in_words(point: FloatPoint, form: Form) -> str:
    random = rules_of(form).scope.laws  # whose values here only pick a distribution
    facts = [f"{name} = {listed(value)}" for name, value in point.items() if name not in random]
    return ", ".join(facts + ["one distribution"] * bool(random))


def _findings(key: Key, result: Any, seed: int) -> tuple[list[FloatPoint], list[Any]]:
    """The points at which `verify` valued the part, and its value at each. Only a formula has several."""
    if key.form.kind != Kind.EXPRESSION and not key.form.variables:
        return [{}], [result]
    if callable(result):
        defined = (p for p in sample_points(key.form, 10 * FORMULA_POINTS, seed) if _is_defined(key, p))
        points = list(islice(defined, FORMULA_POINTS))
        if key.form.up_to_constant:
            points = _varying_only(key, points[0], seed)
        return points, [call_at(result, with_outcomes(key.form, point)) for point in points]
    ats = result if isinstance(result, list) else [result]
    if not all(isinstance(each, At) for each in ats):
        raise TypeError("for a formula, return a function of its variables, or at(value, name=...)")
    points = [{name.removesuffix("_"): _plain(value) for name, value in each.point.items()} for each in ats]
    return points, [each.found for each in ats]


def _varying_only(key: Key, first: FloatPoint, seed: int) -> list[FloatPoint]:
    """Points that differ from the first only in the variables that matter, so that a constant stays one."""

    def moved(other: FloatPoint) -> FloatPoint:
        names = key.form.up_to_constant
        return first | {name: np.resize(other[name], np.shape(first[name])).tolist() for name in names}

    others = map(moved, sample_points(key.form, 10 * FORMULA_POINTS, seed + 1))
    return [first, *islice((point for point in others if _is_defined(key, point)), FORMULA_POINTS)]


def _shifted(values: Array, expected: Array, points: int) -> Array:
    """By the constant that makes them meet the key at the first point."""
    if points < 2:
        raise TypeError("for a formula up to a constant, return a function, or a list of at(...) values")
    if len(values) != len(expected):
        return values
    return values + np.tile((expected - values)[: len(values) // points], points)


def call_at(function: Callable[..., Any], point: FloatPoint) -> Any:
    wanted = inspect.signature(function).parameters
    spelt = {name + "_" * keyword.iskeyword(name): value for name, value in point.items()}
    return function(**{n: np.array(v) if isinstance(v, list) else v for n, v in spelt.items() if n in wanted})


def _is_defined(key: Key, point: FloatPoint) -> bool:
    try:
        evaluate(key.reference, key.form, point)
    except BadKey:
        return False
    return True


def _plain(value: Any) -> Any:
    return np.asarray(to_floats(value)).tolist()


def _array(value: Any) -> Array:
    return np.asarray(value, dtype=float).ravel().clip(-INFINITE, INFINITE)


def _values(key: Key, reference: str, points: list[FloatPoint]) -> Array:
    form = replace(key.form, without=(), kind=Kind.NUMBER if key.form.kind == Kind.INTEGER else key.form.kind)
    return np.concatenate([_array(evaluate(reference, form, point)) for point in points])


def _aligned(key: Key, values: Array, expected: Array) -> Array:
    """Removes what does not matter: the order of a set, the length and sign of a direction."""
    return np.sort(values) if key.form.kind == Kind.SET else values * _scale(key, values, expected)


def _scale(key: Key, values: Array, expected: Array) -> float:
    if key.form.kind != Kind.DIRECTION or len(values) != len(expected) or not values @ expected:
        return 1
    scale = float(expected @ expected / (values @ expected))
    return abs(scale) if key.form.positive_multiples else scale


def _precision(key: Key) -> float:
    if key.form.kind == Kind.INTEGER:
        return WHOLE
    return LOOSE if has_default_tolerance(key.form) else STRICT
