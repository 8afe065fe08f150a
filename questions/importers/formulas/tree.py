"""A formula as a tree. Only its numbers come from the export: every name and operation is our own."""

from dataclasses import dataclass
from decimal import Decimal


@dataclass(frozen=True)
class Name:
    python: str


@dataclass(frozen=True)
class Call:
    operation: str  # a key of `OPERATIONS`
    arguments: tuple["Formula", ...] = ()


Formula = Decimal | Name | Call


def call(operation: str, *arguments: Formula) -> Call:
    return Call(operation, arguments)


def names_in(formula: Formula) -> set[str]:
    if isinstance(formula, Call):
        return {name for argument in formula.arguments for name in names_in(argument)}
    return {formula.python} if isinstance(formula, Name) else set()
