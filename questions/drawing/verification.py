"""Runs a template's `verify`, and sets what it finds beside each key."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from questions.checking.evidence import Evidence
from questions.drawing.code import blamed_on
from questions.drawing.maths_evidence import listed
from questions.drawing.values import to_floats
from questions.drawing.variant import Run
from questions.format.problem import Problem
from questions.format.template import Template

SUSPICIOUS = 3  # standard errors, beyond which an estimate is run again
RERUNS = 4


def verify(template: Template, run: Run) -> list[Evidence]:
    """Raises `Problem` where a computed part has no check, or its check contradicts the key."""
    runs = [_run_verify(template, run, attempt=0)]
    if any(any(e.standard_errors) and not e.agrees_with(e.key, SUSPICIOUS) for e in runs[0]):
        runs += [_run_verify(template, run, attempt) for attempt in range(1, RERUNS + 1)]
    pooled = [_pool(repeats) for repeats in zip(*runs, strict=True)]
    for evidence in pooled:
        if not evidence.agrees_with(evidence.key):
            raise Problem(evidence.line, _contradiction(evidence))
    return [replace(evidence, points=[]) for evidence in pooled]  # which a pool need not store


def _contradiction(evidence: Evidence) -> str:
    where = ""
    for point, there in _point_by_point(evidence):
        if not there.agrees_with(there.key):
            where, evidence = f" at {point}", there
            break
    margin = f" ± {_listed(evidence.standard_errors, 2)}" if any(evidence.standard_errors) else ""
    return (
        f"`verify` contradicts the key of `{evidence.part}`{where}: the key is {_listed(evidence.key)}, "
        f"but it found {_listed(evidence.found)}{margin}."
    )


def _point_by_point(evidence: Evidence) -> Iterator[tuple[str, Evidence]]:
    for index, point in enumerate(evidence.points):
        key, found, errors = (
            np.array_split(numbers, len(evidence.points))[index].tolist()
            for numbers in (evidence.key, evidence.found, evidence.standard_errors)
        )
        yield point, replace(evidence, key=key, found=found, standard_errors=errors)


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
            needs_no_check = part.name in found or part.name in run.content.facts
            if not needs_no_check and run.declared[part.name].is_computed(template.sections[part.name]):
                message = f"The part `{part.name}` has no check. Have `verify` reach it by another road."
                raise Problem(run.declared[part.name].line, message)
        return [each for name, result in found.items() for each in _evidence(template, run, name, result)]


def _arguments(function: Callable[..., Any], run: Run, attempt: int) -> dict[str, Any]:
    arguments = {}
    for name, parameter in inspect.signature(function).parameters.items():
        if name == "rng":
            arguments[name] = np.random.default_rng([run.content.seed, 1, attempt])
        elif name in run.declared and name not in run.content.parameters:
            raise TypeError(f"`verify` may not take the part `{name}`: it must find that answer by itself")
        elif name in run.names:
            arguments[name] = to_floats(run.vocabulary.value(run.names[name]))
        elif parameter.default is parameter.empty:
            raise NameError(name=name)
    return arguments


def _evidence(template: Template, run: Run, name: str, result: Any) -> list[Evidence]:
    section, part = template.sections[name], run.content.part(name)
    return run.declared[name].all_evidence(part, section, run.builder, result, run.content.seed)


def _pool(repeats: tuple[Evidence, ...]) -> Evidence:
    # A rerun may value a formula at other points, so each run's distance from its own key is pooled.
    first = repeats[0]
    if len(repeats) == 1 or len(first.found) != len(first.key):
        return first
    distance = np.mean([np.subtract(each.found, each.key) for each in repeats], axis=0)
    errors = np.linalg.norm([each.standard_errors for each in repeats], axis=0) / len(repeats)
    return replace(first, found=(first.key + distance).tolist(), standard_errors=errors.tolist())


def _listed(numbers: list[float], digits: int = 6) -> str:
    return listed(numbers[0] if len(numbers) == 1 else numbers, digits)
