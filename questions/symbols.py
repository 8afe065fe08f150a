"""The keys that a phone offers for a part. They come from the form of its answer, and never from its key."""

from dataclasses import dataclass

from grading import Form, Kind
from grading.forms import Rules, rules_of
from grading.hints import free_letters, usable_names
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
ENTRYWISE = [Symbol("⊙", "⊙", "entry by entry", "⊙"), Symbol("‖", "||", "length", "norm")]
OF_RANDOM_VARIABLES = [
    Symbol("E", "E(", "expectation", "E"),
    Symbol("Var", "Var(", "variance", "Var"),
    Symbol("Cov", "Cov(", "covariance", "Cov"),
    COMMA,
]
OF_EVENTS = [
    Symbol("P", "P(", "probability"),
    Symbol("|", " | ", "given"),
    *(Symbol(word, f" {word} ", word) for word in ("and", "or", "not")),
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
        *(Symbol(GREEK.get(name, name), name, name, name) for name in form.names or usable_names(rules)),
        *_of_data(rules),
        *_of_chance(rules),
        *([INFINITY] if form.may_be_infinite else []),
        *LAYOUTS.get(rules.kind, []),
        *ARITHMETIC,
        *(OF_MATRICES if rules.shapes.keys() - rules.scope.laws.keys() else []),
        *FUNCTIONS,
    ]
    return tuple(symbol for symbol in dict.fromkeys(symbols) if symbol.operation not in rules.banned)


def _of_data(rules: Rules) -> list[Symbol]:
    scope = rules.scope
    arrays = {name for name in usable_names(rules) if scope.sides_of(name)}
    if not arrays or not scope.sizes:
        return []
    first, second = free_letters(rules)
    symbols = [
        Symbol("Σ", "sum", "sum", "sum"),
        *(Symbol(f"_{index}", f"_{index} ", f"index {index}") for index in (first, second, *scope.indices)),
        Symbol("_", "_", "subscript"),
    ]
    return symbols + (ENTRYWISE if arrays - scope.laws.keys() else [])


def _of_chance(rules: Rules) -> list[Symbol]:
    random = rules.scope.laws.keys() & usable_names(rules)
    events = set(filter(rules.scope.is_event, random))
    return [*(OF_RANDOM_VARIABLES if random - events else []), *(OF_EVENTS if events else [])]
