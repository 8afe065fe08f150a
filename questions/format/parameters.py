"""The `parameters` of a template: what each may be, as JSON values that keep numbers exact."""

import keyword
import re
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Any

from questions.format.fields import Field, read_yaml
from questions.format.problem import Problem

NUMBER = re.compile(
    r"[-+]?((\d[\d_]{0,30}(\.\d{0,30})?|\.\d{1,30})([eE][-+]?\d{1,2})?|\d{1,30}/[1-9]\d{0,30})"
)
FRACTION = re.compile(r"-?\d+/[1-9]\d*")
A_NUMBER, TEXT = "a number such as 0.5 or 1/3", "text"


@dataclass(frozen=True)
class Listed:
    values: list[Any]

    def draw(self, random: Random) -> Any:
        return random.choice(self.values)


@dataclass(frozen=True)
class Range:
    start: Fraction
    step: Fraction
    size: int
    without: frozenset[Fraction]

    def draw(self, random: Random) -> Any:
        while (value := self.start + self.step * random.randrange(self.size)) in self.without:
            pass
        return _to_json(value)


Parameter = Listed | Range


def read_parameters(field: Field) -> dict[str, Parameter]:
    parameters: dict[str, Parameter] = {}
    for name, values in field.mapping("`parameters`").items():
        if not name.isidentifier() or keyword.iskeyword(name):
            raise Problem(values.line, f"Python cannot use `{name}` as a name. Choose another.")
        if values.is_mapping:
            parameters[name] = _read_range(name, values)
        else:
            parameters[name] = Listed([_read_value(item) for item in values.items(f"`{name}`")])
    return parameters


def read_pin(text: str, parameter: Parameter | None) -> Any:
    """A value typed by hand to pin a parameter, read just as it would be in the file.

    Raises `Problem` if it is not the parameter's sort of value, for which the code would get the blame.
    """
    value = _read_value(read_yaml(text))
    if parameter is None:
        return value
    sorts = {A_NUMBER} if isinstance(parameter, Range) else set(map(_sort_of, parameter.values))
    is_also_text = TEXT in sorts and _sort_of(value) == A_NUMBER
    if _sort_of(value) not in sorts and not is_also_text:
        raise Problem(1, f"It must be {' or '.join(sorted(sorts))}, not `{text}`.")
    return value


def as_fraction(value: Any) -> Fraction | None:
    """The exact number that a parameter's JSON value stands for, if it is a number."""
    if isinstance(value, int | float) or (isinstance(value, str) and FRACTION.fullmatch(value)):
        return Fraction(str(value))
    return None


def _sort_of(value: Any) -> str:
    if isinstance(value, list):
        return "a list such as [1, 2]"
    if isinstance(value, dict):
        return "a mapping such as {name: value}"
    return TEXT if as_fraction(value) is None else A_NUMBER


def _to_json(number: Fraction) -> int | float | str:
    if number.denominator == 1:
        return number.numerator
    return float(number) if as_fraction(float(number)) == number else str(number)


def _read_value(field: Field) -> Any:
    if field.is_list:
        return [_read_value(item) for item in field.items("A list")]
    if field.is_mapping:
        return {name: _read_value(item) for name, item in field.mapping("A value").items()}
    if field.is_quoted:
        return field.characters("A value")
    text = field.text("A value")
    return _to_json(_read_number(field, "A value")) if NUMBER.fullmatch(text.replace("−", "-")) else text


def _read_number(field: Field, what: str) -> Fraction:
    text = field.text(what).replace("−", "-")
    if not NUMBER.fullmatch(text):
        raise Problem(field.line, f"{what} must be a number such as 0.5 or 1/3, not `{text}`.")
    return Fraction(text.replace("_", ""))


def _read_range(name: str, field: Field) -> Range:
    fields = field.record(f"The range of `{name}`", required=["from", "to"], optional=["step", "except"])
    start, end = _read_number(fields["from"], "`from`"), _read_number(fields["to"], "`to`")
    if "step" not in fields and (start.denominator, end.denominator) != (1, 1):
        raise Problem(field.line, f"The range of `{name}` needs a `step`, as its ends are not whole numbers.")
    step = _read_number(fields["step"], "`step`") if "step" in fields else Fraction(1)
    if step <= 0 or end < start:
        raise Problem(field.line, f"The range of `{name}` must run upwards, in a positive `step`.")
    excepted = fields["except"].items("`except`") if "except" in fields else []
    without = frozenset(_read_number(item, "`except`") for item in excepted)
    size = (end - start) // step + 1
    if size <= len(without) and all(start + step * index in without for index in range(size)):
        raise Problem(field.line, f"`except` leaves nothing in the range of `{name}`.")
    return Range(start, step, size, without)
