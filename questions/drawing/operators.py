"""The notation of machine learning as sympy objects, where sympy has none that will do.

Each says how a student would type it in `typed`, which `notation.py` calls, and how it looks in `_latex`.
"""

from collections.abc import Callable
from typing import Any, ClassVar

import numpy as np
import sympy

from questions.drawing.values import exact

Write = Callable[[Any], str]


class Call(sympy.Function):  # type: ignore[misc]
    """A function that is typed by its name, and whose value is a number."""

    is_commutative = True
    is_real = True
    name_typed: ClassVar[str]
    looks: ClassVar[str]  # LaTeX, with %s for the arguments

    def typed(self, write: Write) -> str:
        return f"{self.name_typed}({', '.join(map(write, self.args))})"

    def _latex(self, printer: Any, exp: str | None = None) -> str:
        latex = self.looks % ", ".join(map(printer.doprint, self.args))
        return latex if exp is None else f"{latex}^{{{exp}}}"


class OfOneNumber(Call):
    """It is worked out for a number, kept by name for a formula, and applied to each entry of a vector."""

    formula: ClassVar[Any]  # a static function of a sympy number

    def __new__(cls, x: Any, **options: Any) -> Any:
        if isinstance(x, np.ndarray | float):  # in `verify`
            return np.vectorize(lambda entry: float(cls.formula(sympy.Float(entry))))(x)[()]
        x = exact(x)
        if x.is_Matrix:
            return x.applyfunc(cls)
        return cls.formula(x) if x.is_number else super().__new__(cls, x, **options)

    def fdiff(self, argindex: int = 1) -> Any:
        x = sympy.Dummy(real=True)
        return type(self).formula(x).diff(x).subs(x, self.args[0])


class Sigmoid(OfOneNumber):
    name_typed, looks = "sigmoid", r"\operatorname{sigmoid}\left(%s\right)"
    formula = staticmethod(lambda x: 1 / (1 + sympy.exp(-x)))

    def fdiff(self, argindex: int = 1) -> Any:
        return self * (1 - self)


class Relu(OfOneNumber):
    name_typed, looks = "relu", r"\operatorname{relu}\left(%s\right)"
    formula = staticmethod(lambda x: sympy.Max(0, x))

    def fdiff(self, argindex: int = 1) -> Any:
        return Indicator(self.args[0] > 0)


class Softplus(OfOneNumber):
    name_typed, looks = "softplus", r"\operatorname{softplus}\left(%s\right)"
    formula = staticmethod(lambda x: sympy.log(1 + sympy.exp(x)))


class Logit(OfOneNumber):
    name_typed, looks = "logit", r"\operatorname{logit}\left(%s\right)"
    formula = staticmethod(lambda p: sympy.log(p / (1 - p)))


class Dot(Call):
    name_typed, looks = "dot", r"\left\langle %s \right\rangle"


class Norm(Call):
    name_typed, looks = "norm", r"\left\| %s \right\|"


class Mean(Call):
    name_typed, looks = "mean", r"\operatorname{mean}\left(%s\right)"


class Expectation(Call):
    name_typed, looks = "E", r"\mathbb{E}\left[%s\right]"


class Variance(Call):
    name_typed, looks = "Var", r"\operatorname{Var}\left(%s\right)"


class Covariance(Call):
    name_typed, looks = "Cov", r"\operatorname{Cov}\left(%s\right)"


class Probability(Call):
    """Of an event, and given a second if there is one."""

    def typed(self, write: Write) -> str:
        return f"P({' | '.join(map(write, self.args))})"

    def _latex(self, printer: Any, exp: str | None = None) -> str:
        events = r" \mid ".join(map(printer.doprint, self.args))
        latex = rf"P\left({events}\right)".replace(r"\wedge", r"\cap").replace(r"\vee", r"\cup")
        return latex if exp is None else f"{latex}^{{{exp}}}"


class Indicator(Call):
    looks = r"\mathbb{1}\left[%s\right]"

    @classmethod
    def eval(cls, condition: Any) -> Any:
        return {sympy.true: sympy.S.One, sympy.false: sympy.S.Zero}.get(condition)

    def typed(self, write: Write) -> str:
        return f"1[{write(self.args[0])}]"

    def _eval_derivative(self, symbol: Any) -> Any:
        return sympy.S.Zero


class Row(sympy.MatrixExpr):  # type: ignore[misc]
    """A row of a matrix, as a column. Its arguments are a name, an index and its length."""

    @property
    def shape(self) -> tuple[Any, Any]:
        return self.args[2], sympy.S.One

    def typed(self, write: Write) -> str:
        return f"{self.args[0]}_{{{write(self.args[1])}}}"

    def _latex(self, printer: Any) -> str:
        return str(printer.doprint(sympy.IndexedBase(str(self.args[0]))[self.args[1]]))


class Softmax(sympy.MatrixExpr):  # type: ignore[misc]
    @property
    def shape(self) -> Any:
        return self.args[0].shape

    def typed(self, write: Write) -> str:
        return f"softmax({write(self.args[0])})"

    def _latex(self, printer: Any) -> str:
        return rf"\operatorname{{softmax}}\left({printer.doprint(self.args[0])}\right)"


class MatrixSum(sympy.MatrixExpr):  # type: ignore[misc]
    """A sum of vectors or matrices, which sympy would take for a number. It holds that Sum."""

    @property
    def shape(self) -> Any:
        return self.args[0].function.shape

    def doit(self, **hints: Any) -> Any:
        return self

    def typed(self, write: Write) -> str:
        return write(self.args[0])

    def _latex(self, printer: Any) -> str:
        return rf"\left({printer.doprint(self.args[0])}\right)"


class Sum(sympy.Sum):  # type: ignore[misc]
    """Makes sympy's own Sum, unless the term is a formula in vectors or matrices."""

    def __new__(cls, term: Any, *limits: Any, **options: Any) -> Any:
        total = sympy.Sum(term, *limits, **options)
        is_a_formula = isinstance(term, sympy.MatrixExpr) and not isinstance(term, sympy.MatrixBase)
        return MatrixSum(total) if is_a_formula else total


def softmax(vector: Any) -> Any:
    if isinstance(vector, np.ndarray) and vector.dtype == float:  # in `verify`
        return np.exp(vector) / np.exp(vector).sum()
    vector = exact(vector)
    if not isinstance(vector, sympy.MatrixBase):
        return Softmax(vector)
    return vector.applyfunc(sympy.exp) / sum(map(sympy.exp, vector))


def dot(left: Any, right: Any) -> Any:
    left, right = exact(left), exact(right)
    is_explicit = isinstance(left, sympy.MatrixBase) and isinstance(right, sympy.MatrixBase)
    return left.dot(right) if is_explicit else Dot(left, right)


def norm(vector: Any) -> Any:
    vector = exact(vector)
    return vector.norm() if isinstance(vector, sympy.MatrixBase) else Norm(vector)


def mean(vector: Any) -> Any:
    vector = exact(vector)
    return sum(vector) / len(vector) if isinstance(vector, sympy.MatrixBase) else Mean(vector)


OPERATORS = {
    "sigmoid": Sigmoid,
    "relu": Relu,
    "softplus": Softplus,
    "logit": Logit,
    "indicator": Indicator,
    **{each.__name__: each for each in (softmax, dot, norm, mean, Sum)},
    **{each.__name__: each for each in (Expectation, Variance, Covariance, Probability)},
}
