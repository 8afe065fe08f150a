"""How precisely each number of an answer was typed."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from grading.answers import ParsedAnswer, value_of
from grading.arithmetic.matrices import entries
from grading.arithmetic.numerals import as_float
from grading.parts import Kind, Span
from grading.tree import Node, Number, children, is_literal, is_op, ungrouped

FIGURES_GIVEN = 3
FLOAT_NOISE = 1e-13


@dataclass(frozen=True, order=True)
class TypedNumber:
    """One number of an answer. `0.250` has a unit of 0.001, and a calculation such as `1/4` has none."""

    value: float
    unit: float = 0

    def could_be(self, span: Span) -> bool:
        """Whether some value in the span comes to this, to every digit typed."""
        slack = self.unit / 2 + abs(self.value) * FLOAT_NOISE
        return span.low - slack <= self.value <= span.high + slack

    @property
    def is_short(self) -> bool:
        """Whether two figures hold it, as they hold 20 and 0.25."""
        return float(f"{self.value:.2g}") == self.value


def third_figure(value: float) -> float:
    """The unit of the third significant figure: 0.001 for 0.25."""
    exponent = int(f"{value:e}".partition("e")[2])
    return float(f"1e{exponent + 1 - FIGURES_GIVEN}")


def entries_of(answer: ParsedAnswer, kind: Kind) -> list[TypedNumber]:
    """The finite numbers of an answer that has no variables: row by row, or in order of size for a set."""
    values = [as_float(value) for value in entries(value_of(answer.program, {}))]
    cells = _cells(answer.typed)
    if kind is Kind.INTERVAL:
        cells = _margins(*cells)
    units = [_unit(cell) for cell in cells] if len(cells) == len(values) else [0.0] * len(values)
    found = [
        TypedNumber(value, min(unit, third_figure(value)))  # three figures are asked for, so 0.2 says 0.200
        for value, unit in zip(values, units, strict=True)
        if math.isfinite(value)
    ]
    return sorted(found) if kind is Kind.SET else found


def all_could_be(given: Sequence[TypedNumber], spans: Sequence[Span]) -> bool:
    if not given or len(given) != len(spans):
        return False
    return all(entry.could_be(span) for entry, span in zip(given, spans, strict=True))


def _cells(node: Node) -> list[Node]:
    node = ungrouped(node)
    if is_op(node, "vector", "matrix", "row"):
        return [cell for child in children(node) for cell in _cells(child)]
    if is_op(node, "transpose") and is_op(ungrouped(children(node)[0]), "vector"):
        return _cells(children(node)[0])
    return [node]


def _margins(low: Node, high: Node) -> list[Node]:
    """The ends of `centre ± margin` are as precise as the margin."""
    if is_op(low, "+") and is_op(high, "+") and children(low)[:-1] == children(high)[:-1]:
        return [children(low)[-1], children(high)[-1]]
    return [low, high]


def _unit(node: Node) -> float:
    node = ungrouped(node)
    if isinstance(node, Number):
        return _last_place(node.digits)
    if is_op(node, "neg"):
        return _unit(children(node)[0])
    if is_op(node, "%"):
        return _unit(children(node)[0]) / 100
    if is_op(node, "*") and len(children(node)) == 2:
        mantissa, scale = children(node)
        return _unit(mantissa) * _power_of_ten(scale)
    return 0


def _last_place(digits: str) -> float:
    mantissa, _, exponent = digits.lower().partition("e")
    units, point, decimals = mantissa.partition(".")
    zeros = len(units) - len(units.rstrip("0"))  # 12300 may well have only three figures
    place = -len(decimals) if point else zeros
    return float(f"1e{place + int(exponent or 0)}")


def _power_of_ten(node: Node) -> float:
    """The value of `10^-9`, and 0 for anything that is not of that form."""
    if not is_op(node, "^"):
        return 0
    base, exponent = map(ungrouped, children(node))
    if not isinstance(base, Number) or base.value != 10 or not is_literal(exponent):
        return 0
    sign, size = ("-", children(exponent)[0]) if is_op(exponent, "neg") else ("", exponent)
    return float(f"1e{sign}{size.value}") if isinstance(size, Number) and size.value.q == 1 else 0
