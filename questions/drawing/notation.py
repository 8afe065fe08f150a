"""Writes sympy answers in the notation that `grading` reads."""

from collections.abc import Mapping
from typing import Any

import sympy
from sympy.printing.str import StrPrinter

from grading import Kind

FUNCTION_NAMES = {"Abs": "abs", "ceiling": "ceil", "Max": "max", "Min": "min"}


def write_answer(kind: Kind, answer: Any, part_names: Mapping[Any, str]) -> str:
    """`part_names` names the symbols of the earlier parts that the answer still holds."""
    printer = _NotationWriter(part_names)
    is_list = isinstance(answer, sympy.MatrixBase)
    if kind in (Kind.NUMBER, Kind.INTEGER, Kind.EXPRESSION):
        if is_list:
            raise TypeError(f"the key of this {kind} part is a list or a matrix")
        return printer.write(answer)
    if not is_list:
        raise TypeError(f"the key of this {kind} part must be a list or a Matrix")
    if min(answer.shape) > 1:
        return "[" + ", ".join(f"[{printer.write(*row)}]" for row in answer.tolist()) + "]"
    entries = printer.write(*answer)
    return f"{{{entries}}}" if kind == Kind.SET else f"[{entries}]"


class _NotationWriter(StrPrinter):  # type: ignore[misc]
    def __init__(self, part_names: Mapping[Any, str]) -> None:
        super().__init__()
        self.part_names = part_names

    def write(self, *expressions: Any) -> str:
        return ", ".join(self.doprint(expression).replace("**", "^") for expression in expressions)

    def _print(self, expr: Any, **settings: Any) -> str:
        match expr:
            case sympy.Dummy() if expr in self.part_names:
                return self.part_names[expr]
            case sympy.E:
                return "exp(1)"
            case sympy.I:
                raise ValueError("the key is not a real number")
            case sympy.Transpose():
                return f"{self._operand(expr.arg)}^T"
            case sympy.Inverse():
                return f"{self._operand(expr.arg)}^(-1)"
            case sympy.Trace():
                return f"trace({self._print(expr.arg)})"
            case sympy.Determinant():
                return f"det({self._print(expr.arg)})"
            case sympy.Abs() | sympy.ceiling() | sympy.Max() | sympy.Min():
                return f"{FUNCTION_NAMES[type(expr).__name__]}({self.stringify(expr.args, ', ')})"
            case sympy.gamma():  # a variable may be called gamma
                return f"factorial({self._print(expr.args[0] - 1)})"
        return str(super()._print(expr, **settings))

    def _as_ordered_terms(self, expr: Any, order: str | None = None) -> list[Any]:
        # sympy sorts the terms of a number by evaluating each, which is slow when they are nested.
        return list(expr.args if expr.is_number else super()._as_ordered_terms(expr, order))

    def _operand(self, matrix: Any) -> str:
        text = self._print(matrix)
        return text if isinstance(matrix, sympy.MatrixSymbol) else f"({text})"
