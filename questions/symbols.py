"""The keys that a phone offers for a part. They come from the form of its answer, and never from its key."""

from dataclasses import dataclass

from grading import Form, Kind
from grading.forms import rules_of
from grading.notation.typography import GREEK


@dataclass(frozen=True)
class Symbol:
    label: str
    text: str  # what it types
    name: str  # what a screen reader says
    operation: str = ""  # the grader's name for it, by which a part can forbid it


ARITHMETIC = [
    Symbol("+", "+", "plus"),
    Symbol("−", "-", "minus"),
    Symbol("×", "*", "times"),
    Symbol("/", "/", "divided by", "/"),
    Symbol("^", "^", "to the power", "^"),
    Symbol("(", "(", "open bracket"),
    Symbol(")", ")", "close bracket"),
]
FUNCTIONS = [
    Symbol("√", "sqrt(", "square root", "sqrt"),
    Symbol("ln", "ln(", "ln", "log"),
    Symbol("exp", "exp(", "exp", "exp"),
    Symbol("π", "pi", "pi", "pi"),
]
OF_MATRICES = [Symbol("ᵀ", "^T", "transpose", "transpose"), Symbol("⁻¹", "^-1", "inverse", "inv")]
COMMA = Symbol(",", ", ", "comma")
PLUS_OR_MINUS = Symbol("±", "±", "plus or minus")
BRACKETS = [Symbol("[", "[", "open square bracket"), Symbol("]", "]", "close square bracket"), COMMA]
INFINITY = Symbol("∞", "inf", "infinity")
EQUALS = Symbol("=", " = ", "equals")
INEQUALITIES = [
    Symbol("<", " < ", "less than"),
    Symbol("≤", " <= ", "at most"),
    Symbol(">", " > ", "greater than"),
    Symbol("≥", " >= ", "at least"),
]
LAYOUTS = {
    Kind.MATRIX: [*BRACKETS, Symbol(";", "; ", "next row")],
    Kind.DIRECTION: BRACKETS,
    Kind.INTERVAL: [*BRACKETS, PLUS_OR_MINUS, INFINITY],
    Kind.SET: [COMMA, PLUS_OR_MINUS],
    Kind.RELATION: [EQUALS, *INEQUALITIES],
    Kind.EXAMPLE: [EQUALS, COMMA],
}


def symbols_for(form: Form) -> tuple[Symbol, ...]:
    rules = rules_of(form)
    symbols = [
        *(Symbol(GREEK.get(name, name), name, name, name) for name in form.names or form.variables),
        *([INFINITY] if form.may_be_infinite else []),
        *LAYOUTS.get(rules.kind, []),
        *ARITHMETIC,
        *(OF_MATRICES if rules.shapes else []),
        *FUNCTIONS,
    ]
    return tuple(symbol for symbol in symbols if symbol.operation not in rules.banned)
