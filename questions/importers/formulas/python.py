"""Writes a formula as the Python of a question file."""

from decimal import Decimal
from typing import NamedTuple

from questions.importers.formulas.operations import OPERATIONS, Binding
from questions.importers.formulas.tree import Call, Formula, Name, call
from questions.importers.numerals import written

SAFE_IN_A_FLOAT = 12  # digits


class Code(NamedTuple):
    text: str
    binding: Binding
    is_an_int: bool = False  # Python's own, which turns into a float when it is divided by another

    def at_least(self, binding: Binding) -> str:
        return self.text if self.binding >= binding else f"({self.text})"

    def in_sympy(self) -> "Code":
        return Code(f"Integer({self.text})", Binding.ATOM) if self.is_an_int else self


def as_python(formula: Formula) -> str:
    """Exact, when it is used in another formula."""
    return _number(formula).in_sympy().text


def as_key(formula: Formula) -> str:
    """A part reads a short decimal exactly, so that needs no `Rational`."""
    if isinstance(formula, Decimal) and len(formula.normalize().as_tuple().digits) <= SAFE_IN_A_FLOAT:
        return written(formula)
    return _number(formula).text


def definitions_for(formula: Formula) -> set[str]:
    if not isinstance(formula, Call):
        return set()
    own = {OPERATIONS[formula.operation].definition} - {""}
    return own.union(*map(definitions_for, formula.arguments))


def _number(formula: Formula) -> Code:
    """PHP counts what is true as 1, but sympy will not."""
    if _is_a_comparison(formula):
        return _code(call("if", formula, Decimal(1), Decimal(0)))
    return _code(formula)


def _condition(formula: Formula) -> Code:
    return _code(formula if _is_a_comparison(formula) else call("!=", formula, Decimal(0)))


def _is_a_comparison(formula: Formula) -> bool:
    return isinstance(formula, Call) and OPERATIONS[formula.operation].binding is Binding.COMPARISON


def _code(formula: Formula) -> Code:
    if isinstance(formula, Name):
        return Code(formula.python, Binding.ATOM)
    if isinstance(formula, Decimal):
        numeral = written(formula)
        if numeral.isdigit():
            return Code(numeral, Binding.ATOM, is_an_int=True)
        return Code(f'Rational("{numeral}")', Binding.ATOM)

    operation, arguments = OPERATIONS[formula.operation], _arguments(formula)
    if not operation.needs:
        return Code(operation.python.format(", ".join(each.text for each in arguments)), Binding.ATOM)
    texts = [each.at_least(binding) for each, binding in zip(arguments, operation.needs, strict=True)]
    is_an_int = all(each.is_an_int for each in arguments)
    return Code(operation.python.format(*texts), operation.binding, is_an_int)


def _arguments(formula: Call) -> list[Code]:
    if formula.operation == "if":
        condition, *branches = formula.arguments
        return [_condition(condition), *(_number(branch).in_sympy() for branch in branches)]
    arguments = list(map(_number, formula.arguments))
    stays_whole = formula.operation not in ("/", "**", "round", "figures", "fmod")
    if not stays_whole and all(each.is_an_int for each in arguments):
        arguments[0] = arguments[0].in_sympy()
    return arguments
