"""The steps that a student takes where the author makes one library call, such as `np.dot` or `f.subs`.

A recipe takes `do` and the call's arguments, and reaches the call's result by `do(function, *args)` alone.
It raises TypeError or ValueError for arguments that it has no steps for.
"""

import math
from collections.abc import Callable, Hashable
from functools import partial, reduce
from numbers import Real
from operator import add, matmul, mul, neg, sub, truediv
from typing import Any

import numpy as np
import sympy

from questions.drawing import operators

Do = Callable[..., Any]
MOST_TERMS = 12  # a longer sum is one step


def recipe_for(function: Callable[..., Any]) -> Callable[..., Any] | None:
    owner = getattr(function, "__self__", None)
    if isinstance(owner, np.ndarray | sympy.Basic | sympy.MatrixBase):
        method = METHODS.get(function.__name__)
        return method and (lambda do, *args, **options: method(do, owner, *args, **options))
    return FUNCTIONS.get(function) if isinstance(function, Hashable) else None


def _entries(values: Any) -> list[Any]:
    entries = list(values.flat if isinstance(values, np.ndarray) else values)
    if not all(isinstance(entry, Real | sympy.Expr) and not isinstance(entry, bool) for entry in entries):
        raise TypeError
    return entries


def _vector(values: Any) -> list[Any]:
    is_matrix = isinstance(values, sympy.MatrixBase)
    if min(values.shape) > 1 if is_matrix else np.ndim(values) != 1:
        raise ValueError
    return _entries(values)


def _total(do: Do, values: Any) -> Any:
    terms = _vector(values)
    if len(terms) > MOST_TERMS:
        return do(sum, terms)
    return reduce(partial(do, add), terms)


def _product(do: Do, values: Any) -> Any:
    return reduce(partial(do, mul), _vector(values))


def _dot(do: Do, left: Any, right: Any) -> Any:
    pairs = list(zip(_vector(left), _vector(right), strict=True))
    if len(pairs) > MOST_TERMS:
        raise ValueError
    return _total(do, [do(mul, *pair) for pair in pairs])


def _matrix_product(do: Do, left: Any, right: Any) -> Any:
    if isinstance(left, sympy.MatrixBase) and isinstance(right, sympy.MatrixBase):
        rows, columns = left.tolist(), right.T.tolist()
        return type(left)([[_dot(do, row, column) for column in columns] for row in rows])
    raise TypeError


def _array_product(do: Do, left: Any, right: Any) -> Any:
    if isinstance(left, sympy.MatrixBase):
        return _matrix_product(do, left, right)
    if np.ndim(left) == 2 and np.size(left) <= MOST_TERMS:
        return np.array([_array_product(do, row, right) for row in left])
    if np.ndim(right) == 2 and np.size(right) <= MOST_TERMS:
        return np.array([_dot(do, left, column) for column in np.transpose(right)])
    return _dot(do, left, right)


def _determinant(do: Do, matrix: Any) -> Any:
    (a, b), (c, d) = matrix.tolist()
    return do(sub, do(mul, a, d), do(mul, b, c))


def _norm(do: Do, values: Any) -> Any:
    entries = _vector(values)
    is_exact = isinstance(values, sympy.MatrixBase) or isinstance(entries[0], sympy.Expr)
    root = sympy.sqrt if is_exact else np.sqrt
    if len(entries) > MOST_TERMS:
        raise ValueError
    return do(root, _total(do, [do(pow, entry, 2) for entry in entries]))


def _mean(do: Do, values: Any) -> Any:
    return do(truediv, _total(do, values), len(values))


def _variance(do: Do, values: Any, *, ddof: int = 0) -> Any:
    data = np.array(_vector(values), dtype=float)
    squares = do(np.square, do(sub, data, do(np.mean, data)))
    count = do(sub, len(data), ddof) if ddof else len(data)
    return do(truediv, do(np.sum, squares), count)


def _deviation(do: Do, values: Any, *, ddof: int = 0) -> Any:
    return do(np.sqrt, _variance(do, values, ddof=ddof))


def _log1p(do: Do, x: Any) -> Any:
    return np.log(do(add, 1, x))


def _sigmoid(do: Do, x: Any) -> Any:
    return do(truediv, 1, do(add, 1, do(sympy.exp, do(neg, _number(x)))))


def _softplus(do: Do, x: Any) -> Any:
    return do(sympy.log, do(add, 1, do(sympy.exp, _number(x))))


def _logit(do: Do, p: Any) -> Any:
    return do(sympy.log, do(truediv, p, do(sub, 1, _number(p))))


def _softmax(do: Do, values: Any) -> Any:
    weights = [do(sympy.exp, entry) for entry in _vector(values)]
    total = _total(do, weights)
    return sympy.ImmutableMatrix([do(truediv, weight, total) for weight in weights])


def _number(x: Any) -> Any:
    if getattr(x, "is_Matrix", False):
        raise TypeError
    return _entries([x])[0]


def _substituted(do: Do, formula: Any, *args: Any) -> Any:
    values = dict([args] if len(args) == 2 else args[0])
    if not isinstance(formula, sympy.Expr) or values.keys() != formula.free_symbols:
        raise ValueError
    return _worked_out(do, formula, {symbol: sympy.sympify(value) for symbol, value in values.items()})


def _worked_out(do: Do, formula: Any, values: dict[Any, Any]) -> Any:
    if formula.is_Atom:
        return values.get(formula, formula)
    if not (formula.is_Add or formula.is_Mul or formula.is_Pow or isinstance(formula, sympy.Function)):
        raise TypeError  # such as an integral, whose variable is not free
    args = [_worked_out(do, arg, values) for arg in formula.args]
    if formula.is_Add or formula.is_Mul:
        return reduce(partial(do, add if formula.is_Add else mul), args)
    return do(formula.func, *args)


FUNCTIONS: dict[Any, Callable[..., Any]] = {
    sum: _total,
    np.sum: _total,
    math.fsum: _total,
    math.prod: _product,
    np.prod: _product,
    sympy.prod: _product,
    mul: _matrix_product,
    matmul: _array_product,
    np.dot: _array_product,
    np.linalg.det: _determinant,
    sympy.det: _determinant,
    np.linalg.norm: _norm,
    np.mean: _mean,
    np.var: _variance,
    np.std: _deviation,
    np.log1p: _log1p,
    math.log1p: _log1p,
    operators.dot: _dot,
    operators.norm: _norm,
    operators.mean: _mean,
    operators.softmax: _softmax,
    operators.Sigmoid: _sigmoid,
    operators.Softplus: _softplus,
    operators.Logit: _logit,
}
METHODS: dict[str, Callable[..., Any]] = {
    "sum": _total,
    "prod": _product,
    "dot": _dot,
    "det": _determinant,
    "norm": _norm,
    "mean": _mean,
    "var": _variance,
    "std": _deviation,
    "subs": _substituted,
}
