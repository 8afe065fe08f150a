"""Keys and mistakes that an author writes as text, in the students' own notation."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

import sympy
from sympy.core.symbol import Str

from grading import Form, Kind, Unreadable, read
from grading.answers import ParsedAnswer, author_answer, typed_formula
from grading.arithmetic.sizes import ANY_SQUARE, SCALAR
from grading.forms import Rules, rules_of
from grading.notation.latex import latex
from grading.tree import Node, Number, Variable, apply, substitute, variables_in
from questions.drawing.operators import OPERATORS, Write

_A_PART = re.compile(r"Dummy_\d")
_IN_SYMPY: dict[str, Callable[..., Any]] = {
    "+": sympy.Add,
    "*": sympy.Mul,
    "^": sympy.Pow,
    "neg": lambda x: -x,
    "/": lambda x: 1 / x,
    "%": lambda x: x / 100,
    "pi": lambda: sympy.pi,
    "e": lambda: sympy.E,
    "infinity": lambda: sympy.oo,
    "abs": sympy.Abs,
    "ceil": sympy.ceiling,
    "min": sympy.Min,
    "max": sympy.Max,
    "log2": lambda x: sympy.log(x, 2),
    "log10": lambda x: sympy.log(x, 10),
    "Phi": lambda x: (1 + sympy.erf(x / sympy.sqrt(2))) / 2,
    "row": lambda *entries: list(entries),
    "vector": lambda *entries: sympy.ImmutableMatrix(entries),
    "matrix": lambda *rows: sympy.ImmutableMatrix(rows),
    "matrix *": lambda *factors: sympy.prod(factors),
    **{name: OPERATORS[name] for name in ("sigmoid", "relu", "softplus", "logit", "softmax")},
}


class TextFormula(sympy.Expr):  # type: ignore[misc]
    """A formula that stays as it was written. Its arguments are its text, its LaTeX and its variables."""

    is_commutative = True
    is_number = False

    @property
    def text(self) -> str:
        return str(self.args[0])

    def typed(self, write: Write) -> str:
        if not all(isinstance(each, sympy.Symbol | sympy.MatrixSymbol) for each in self.args[2:]):
            raise TypeError("a key that is text cannot be taken at another point: write it in sympy")
        return f"({self.text})"

    def _latex(self, printer: Any) -> str:
        return str(self.args[1])


class TextMatrix(sympy.MatrixExpr):  # type: ignore[misc]
    """A `TextFormula` whose value is a vector or a matrix, as later keys compute with it. Then its sides."""

    @property
    def shape(self) -> Any:
        return self.args[1:]

    def typed(self, write: Write) -> str:
        return write(self.args[0])

    def _latex(self, printer: Any) -> str:
        return rf"\left({printer.doprint(self.args[0])}\right)"


def with_its_shape(formula: TextFormula, form: Form) -> Any:
    """sympy takes any `TextFormula` for a number."""
    shape = author_answer(formula.text, rules_of(form)).shaped.shape
    sizes = {str(each): each for each in formula.args[2:]}
    if shape in (SCALAR, ANY_SQUARE):
        return formula
    return TextMatrix(formula, *(sympy.sympify(sizes.get(str(side), side)) for side in shape))


def text_at(formula: TextFormula, form: Form, point: Mapping[str, str]) -> Any:
    """The formula with these texts in place of some of its variables."""
    rules = rules_of(replace(form, without=(), up_to_constant=()))
    values = {name: apply("group", typed_formula(text, rules)) for name, text in point.items()}
    tree = substitute(author_answer(formula.text, rules).typed, values)
    if not variables_in(tree):
        return _as_sympy(ParsedAnswer.of(tree, rules_of(Form(Kind.MATRIX))).shaped.tree)
    text = Str(latex(tree))  # which the students' notation includes
    left = (each for each in formula.args[2:] if str(each) not in point.keys() - variables_in(tree))
    return with_its_shape(TextFormula(text, text, *left), form)


def needs_variables(text: str, kind: Kind) -> bool:
    try:
        read(text, Form(kind))
    except Unreadable:
        return True
    return False


def from_text(text: Any, form: Form, variables: Sequence[Any]) -> Any:
    """What the rest of the block computes with. A number becomes exact sympy, so that it is marked fairly."""
    if not isinstance(text, str):
        return text
    if _A_PART.search(text):
        raise ValueError("text cannot hold an earlier part. For follow-through, write this key in sympy")
    form = replace(form, without=())
    try:
        if form.variables:
            return TextFormula(Str(text), Str(_latex_of(text, rules_of(form))), *variables)
        return _as_sympy(author_answer(text, rules_of(form)).shaped.tree)
    except Unreadable as refusal:
        fault = f"`{text[:200]}` is not in the students' notation."
        if "a name" in str(refusal) and form.kind in (Kind.EXPRESSION, Kind.MATRIX):
            fault += " Declare each of its names with variable() above this part."
        raise ValueError(f"{fault} A student who typed it would be told: {refusal}") from None


@lru_cache(maxsize=256)
def _latex_of(text: str, rules: Rules) -> str:
    """Cached, since the block is run again for each slip and each rounding of a variant."""
    return read(text, rules.form).latex


def _as_sympy(tree: Node) -> Any:
    if isinstance(tree, Number):
        return sympy.Rational(int(tree.value.p), int(tree.value.q))
    assert not isinstance(tree, Variable)
    function = _IN_SYMPY.get(tree.op) or getattr(sympy.functions, tree.op, None)
    if function is None:
        raise ValueError(f"a number given as text cannot use `{tree.op}`: write this key in sympy")
    return function(*map(_as_sympy, tree.args))
