"""Runs a template's `verify`, and sets what it finds beside each key."""

import inspect
import keyword
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grading import BadKey, Key, Kind, evaluate, sample_points
from questions.checking.evidence import Evidence
from questions.content import Part
from questions.drawing.code import blamed_on
from questions.drawing.findings import At, Estimate
from questions.drawing.values import to_floats
from questions.drawing.variant import Run
from questions.format.problem import Problem
from questions.format.template import Template

SUSPICIOUS = 3  # standard errors, beyond which an estimate is run again
RERUNS = 4
FORMULA_POINTS = 3
LOOSE, STRICT, WHOLE = 1e-3, 1e-5, 1e-9

Array = NDArray[np.float64]
Point = dict[str, Any]


def verify(template: Template, run: Run) -> list[Evidence]:
    """Raises `Problem` where a computed part has no check, or its check contradicts the key."""
    runs = [_run_verify(template, run, attempt=0)]
    if any(any(e.standard_errors) and not e.agrees_with(e.key, SUSPICIOUS) for e in runs[0]):
        runs += [_run_verify(template, run, attempt) for attempt in range(1, RERUNS + 1)]
    pooled = [_pool(repeats) for repeats in zip(*runs, strict=True)]
    for evidence in pooled:
        if not evidence.agrees_with(evidence.key):
            margin = f" ± {_listed(evidence.standard_errors, 2)}" if any(evidence.standard_errors) else ""
            raise Problem(
                evidence.line,
                f"`verify` contradicts the key of `{evidence.part}`: the key is {_listed(evidence.key)}, "
                f"but it found {_listed(evidence.found)}{margin}.",
            )
    return pooled


def _run_verify(template: Template, run: Run, attempt: int) -> list[Evidence]:
    function = run.names.get("verify")
    line = function.__code__.co_firstlineno if inspect.isfunction(function) else template.code.line
    with blamed_on(line):
        found = function(**_arguments(function, run, attempt)) if function else {}
        if not isinstance(found, dict):
            raise Problem(line, '`verify` must return a dictionary, such as {"answer": 0.5}.')
        for name in found.keys() - run.content.keys.keys():
            raise Problem(line, f"`verify` returns `{name}`, which is not an auto-graded part.")
        for part in run.content.parts:
            if part.name not in found and _is_computed(template, part):
                message = f"The part `{part.name}` has no check. Have `verify` reach it by another road."
                raise Problem(run.declared[part.name].line, message)
        return [_evidence(template, run, name, result) for name, result in found.items()]


def _is_computed(template: Template, part: Part) -> bool:
    if part.options:
        return any(item.box.startswith("<<") for item in template.sections[part.name].items)
    return part.key is not None


def _arguments(function: Callable[..., Any], run: Run, attempt: int) -> dict[str, Any]:
    arguments = {}
    for name, parameter in inspect.signature(function).parameters.items():
        if name == "rng":
            arguments[name] = np.random.default_rng([run.content.seed, 1, attempt])
        elif name in run.declared and name not in run.content.parameters:
            raise TypeError(f"`verify` may not take the part `{name}`: it must find that answer by itself")
        elif name in run.names:
            arguments[name] = to_floats(run.builder.vocabulary.value(run.names[name]))
        elif parameter.default is parameter.empty:
            raise NameError(name=name)
    return arguments


def _evidence(template: Template, run: Run, name: str, result: Any) -> Evidence:
    key, line = run.content.keys[name], run.declared[name].line
    if key.form.kind in (Kind.CHOICE, Kind.ALL_THAT_APPLY):
        truths = [float(run.builder.is_right(item)) for item in template.sections[name].items]
        if np.ndim(result) != 1:
            raise TypeError(f"for `{name}`, return True or False for each choice, in the order of the file")
        return Evidence(name, line, truths, [float(bool(r)) for r in result], [0] * len(result), STRICT, {})

    points, results = _findings(key, result, run.content.seed)
    found = np.concatenate([_array(r.mean if isinstance(r, Estimate) else r) for r in results])
    errors = np.concatenate(
        [_array(r.standard_error) if isinstance(r, Estimate) else 0 * _array(r) for r in results]
    )
    if not np.isfinite([found, errors]).all():
        raise ValueError(f"`verify` found no finite value for `{name}`")
    expected = _values(key, key.reference, points)
    if key.form.kind == Kind.SET:
        errors = errors[found.argsort()]
    mistakes = {}
    for mistake in key.mistakes:
        try:
            mistakes[mistake.name] = _aligned(key, _values(key, mistake.reference, points), expected).tolist()
        except BadKey:
            continue  # undefined at these points
    return Evidence(
        name,
        line,
        key=_aligned(key, expected, expected).tolist(),
        found=_aligned(key, found, expected).tolist(),
        standard_errors=(errors * abs(_scale(key, found, expected))).tolist(),
        precision=_precision(key),
        mistakes=mistakes,
    )


def _findings(key: Key, result: Any, seed: int) -> tuple[list[Point], list[Any]]:
    """The points at which `verify` valued the part, and its value at each. Only a formula has several."""
    if key.form.kind != Kind.EXPRESSION:
        return [{}], [result]
    if callable(result):
        defined = (p for p in sample_points(key.form, 10 * FORMULA_POINTS, seed) if _is_defined(key, p))
        points = list(islice(defined, FORMULA_POINTS))
        return points, [_call_at(result, point) for point in points]
    ats = result if isinstance(result, list) else [result]
    if not all(isinstance(each, At) for each in ats):
        raise TypeError("for a formula, return a function of its variables, or at(value, name=...)")
    points = [{name.removesuffix("_"): _plain(value) for name, value in each.point.items()} for each in ats]
    return points, [each.found for each in ats]


def _call_at(function: Callable[..., Any], point: Point) -> Any:
    wanted = inspect.signature(function).parameters
    spelt = {name + "_" * keyword.iskeyword(name): value for name, value in point.items()}
    return function(**{n: np.array(v) if isinstance(v, list) else v for n, v in spelt.items() if n in wanted})


def _is_defined(key: Key, point: Point) -> bool:
    try:
        evaluate(key.reference, key.form, point)
    except BadKey:
        return False
    return True


def _plain(value: Any) -> Any:
    return np.asarray(to_floats(value)).tolist()


def _array(value: Any) -> Array:
    return np.asarray(value, dtype=float).ravel()


def _values(key: Key, reference: str, points: list[Point]) -> Array:
    form = replace(key.form, without=(), kind=Kind.NUMBER if key.form.kind == Kind.INTEGER else key.form.kind)
    return np.concatenate([_array(evaluate(reference, form, point)) for point in points])


def _aligned(key: Key, values: Array, expected: Array) -> Array:
    """Removes what does not matter: the order of a set, the length and sign of a direction."""
    return np.sort(values) if key.form.kind == Kind.SET else values * _scale(key, values, expected)


def _scale(key: Key, values: Array, expected: Array) -> float:
    if key.form.kind != Kind.DIRECTION or len(values) != len(expected) or not values @ expected:
        return 1
    return float(expected @ expected / (values @ expected))


def _precision(key: Key) -> float:
    if key.form.kind == Kind.INTEGER:
        return WHOLE
    return STRICT if key.form.exact or key.form.tolerance or key.form.kind == Kind.EXPRESSION else LOOSE


def _pool(repeats: tuple[Evidence, ...]) -> Evidence:
    # A rerun may value a formula at other points, so each run's distance from its own key is pooled.
    first = repeats[0]
    if len(first.found) != len(first.key):
        return first
    distance = np.mean([np.subtract(each.found, each.key) for each in repeats], axis=0)
    errors = np.linalg.norm([each.standard_errors for each in repeats], axis=0) / len(repeats)
    return replace(first, found=(first.key + distance).tolist(), standard_errors=errors.tolist())


def _listed(numbers: Iterable[float], digits: int = 6) -> str:
    text = ", ".join(f"{number:.{digits}g}" for number in numbers)
    return f"[{text}]" if "," in text else text
