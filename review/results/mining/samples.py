"""Turns a wrong answer into numbers: its value, and the values that the student had to work with."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from keyword import iskeyword
from math import isfinite
from string import ascii_lowercase
from typing import Any

from grading import BadKey, Form, Kind, TooMuchWork, at_a_glance, evaluate, sample_points
from grading.forms import rules_of
from questions.content import Content, Part
from questions.families.maths import MathsPart
from questions.format.parameters import as_fraction
from review.results.mining.expressions import OWN_KEY, Term, name_in_latex
from review.results.responses import Response

NUMBERS = (Kind.NUMBER, Kind.INTEGER)
MOST_TERMS = 12


@dataclass(frozen=True)
class Sample:
    response: Response
    answer: float
    terms: Mapping[Term, float]

    @property
    def variant(self) -> tuple[float, ...]:
        return tuple(self.terms.values())


def tolerance_of(part: Part) -> float:
    """A decimal is rounded to three figures or so. A whole number or a formula is exact."""
    return 0.005 if part.kind == Kind.NUMBER else 1e-5


def sample_of(response: Response) -> Sample | None:
    """None unless the answer is a number, or a formula in numbers, which is taken at a random point."""
    content = response.content
    key = content.keys.get(response.part.name)
    if key is None or key.form.kind not in (*NUMBERS, Kind.EXPRESSION):
        return None
    (point,) = sample_points(key.form, 1, content.seed)
    answer = _number(response.text, key.form, point)
    if answer is None or not 1e-30 < abs(answer) < 1e30:  # zero says nothing of how it was reached
        return None

    hidden = {*point, *(part.name for part in content.parts)}
    given = {name: value for name, value in content.parameters.items() if name not in hidden}
    random = rules_of(key.form).scope.laws  # whose values only pick a distribution
    variables = {
        Term(f"variable({name!r}, {key.form.variables[name]!r})", name_in_latex(name)): value
        for name, value in point.items()
        if isinstance(value, int | float) and name not in random
    }
    others = variables | {Term(name, name_in_latex(name)): value for name, value in _numbers_in(given)}
    keys = dict(_keys(content, response.part, point))
    room = max(MOST_TERMS - len(keys), MOST_TERMS // 2)
    return Sample(response, answer, dict(islice(others.items(), room)) | keys)


def _numbers_in(parameters: Mapping[str, Any]) -> Iterator[tuple[str, float]]:
    """Each number, under the name by which the question's code reaches it."""
    for name, value in parameters.items():
        if isinstance(value, dict):
            fields = (field for field in value if field.isidentifier() and not iskeyword(field))
            yield from _numbers_in({f"{name}.{field}": value[field] for field in fields})
        elif isinstance(value, list):
            yield from _numbers_in({f"{name}[{index}]": each for index, each in enumerate(value)})
        elif (number := as_fraction(value)) is not None:
            yield name, float(number)


def _keys(content: Content, own: Part, point: Mapping[str, Any]) -> Iterator[tuple[Term, float]]:
    """The part's own key, and those of the few numeric parts before it."""
    place = content.parts.index(own)
    for letter, part in list(zip(ascii_lowercase, content.parts[: place + 1], strict=False))[-5:]:
        if isinstance(part, MathsPart) and (part is own or part.is_one_number):
            value = _number(part.key.reference, part.key.form, point)
            if value is not None:
                name = OWN_KEY if part is own else part.name
                yield Term(name, rf"\text{{key}}_\text{{({letter})}}", is_key=True), value


def _number(text: str, form: Form, point: Mapping[str, Any]) -> float | None:
    with suppress(BadKey, TooMuchWork), at_a_glance():
        value = evaluate(text, form, point)
        return value if isinstance(value, float) and isfinite(value) else None
    return None
