"""Small expressions in a question's values, and how they are written for a reader and for a question file."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

GREEK = "alpha beta gamma delta epsilon eta theta kappa lambda mu nu rho sigma tau phi omega"
OWN_KEY = "<key>"  # a part has no name inside its own declaration, so its key is written out in place of this

SUM, PRODUCT, POWER, ATOM = range(4)  # how tightly each binds


@dataclass(frozen=True)
class Term:
    """A constant, a parameter, a variable or a key."""

    python: str
    latex: str
    is_key: bool = False


@dataclass(frozen=True)
class Operation:
    python: str
    latex: str
    binds: int
    operands_bind: tuple[int, ...]  # an operand that binds less tightly than this is bracketed
    brackets_in_latex: bool = True


OPERATIONS = {
    "+": Operation("{} + {}", "{} + {}", SUM, (SUM, SUM)),
    "-": Operation("{} - {}", "{} - {}", SUM, (SUM, PRODUCT)),
    "*": Operation("{} * {}", r"{} \cdot {}", PRODUCT, (PRODUCT, PRODUCT)),
    "/": Operation("{} / {}", r"\frac{{{}}}{{{}}}", PRODUCT, (PRODUCT, POWER), brackets_in_latex=False),
    "neg": Operation("-{}", "-{}", SUM, (PRODUCT,)),
    "square": Operation("{}**2", "{{{}}}^2", POWER, (ATOM,)),
    "sqrt": Operation("sqrt({})", r"\sqrt{{{}}}", ATOM, (SUM,)),
    "log": Operation("log({})", r"\ln\left({}\right)", ATOM, (SUM,)),
    "exp": Operation("exp({})", r"\exp\left({}\right)", ATOM, (SUM,)),
}


@dataclass(frozen=True)
class Compound:
    op: str
    operands: tuple["Expression", ...]

    @property
    def python(self) -> str:
        texts = (f"({each.python})" if loose else each.python for each, loose in self._operands())
        return OPERATIONS[self.op].python.format(*texts)

    @property
    def latex(self) -> str:
        operation = OPERATIONS[self.op]
        texts = (
            rf"\left({each.latex}\right)" if loose and operation.brackets_in_latex else each.latex
            for each, loose in self._operands()
        )
        return operation.latex.format(*texts)

    def _operands(self) -> Iterator[tuple["Expression", bool]]:
        for operand, needed in zip(self.operands, OPERATIONS[self.op].operands_bind, strict=True):
            yield operand, isinstance(operand, Compound) and OPERATIONS[operand.op].binds < needed


Expression = Term | Compound

ONE, TWO = Term("1", "1"), Term("2", "2")


def terms_in(expression: Expression) -> list[Term]:
    if isinstance(expression, Term):
        return [] if expression in (ONE, TWO) else [expression]
    return list(dict.fromkeys(term for operand in expression.operands for term in terms_in(operand)))


def name_in_latex(name: str) -> str:
    """`sigma_x` as a Greek letter with a subscript, `w0` likewise, and `rate` as an upright word."""
    stem, *subscripts = re.findall(r"[^\W\d_]+|\d+", name) or ["?"]
    if stem in GREEK.split():
        symbol = f"\\{stem}"
    elif len(stem) == 1:
        symbol = stem
    else:
        symbol = rf"\text{{{stem}}}"
    return rf"{symbol}_\text{{{' '.join(subscripts)}}}" if subscripts else symbol
