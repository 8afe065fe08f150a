"""Every small expression in some terms, smallest first, with its value for each student.

An expression's size counts its terms and its functions, so `a * b / c` and `sqrt(a + b)` are of size 3.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np
from numpy.typing import NDArray

from review.results.mining.expressions import ONE, TWO, Compound, Expression, Term

Values = NDArray[np.float32]

LARGEST_SIZE = 4
MOST_OF_A_SIZE = 2_000_000

FUNCTIONS = {"neg": np.negative, "square": np.square, "sqrt": np.sqrt, "log": np.log, "exp": np.exp}
ARITHMETIC = {"/": np.divide, "*": np.multiply, "+": np.add, "-": np.subtract}
# A quotient or a difference can always be moved outermost, where it is also easiest to read.
NEVER_INSIDE = {"/": ("/", "neg"), "*": ("/", "neg"), "+": ("-", "neg"), "-": ("-", "neg")}


@dataclass(frozen=True)
class Batch:
    """Expressions of one size. Most are never looked at, so each is built only when asked for."""

    size: int
    values: Values  # a row for each student, a column for each expression
    expression: Callable[[int], Expression]

    def __len__(self) -> int:
        return int(self.values.shape[1])

    @cached_property
    def operands_for(self) -> dict[str, "Batch"]:
        expressions = [self.expression(column) for column in range(len(self))]
        return {
            op: self.only([i for i, e in enumerate(expressions) if isinstance(e, Term) or e.op not in never])
            for op, never in NEVER_INSIDE.items()
        }

    def only(self, columns: Sequence[int]) -> "Batch":
        return Batch(self.size, self.values.take(columns, axis=1), lambda i: self.expression(columns[i]))


def enumerate_expressions(terms: Mapping[Term, Values]) -> Iterator[Batch]:
    """Stops at a smaller size where there are too many terms to reach the largest."""
    levels = [_leaves(terms)]
    yield levels[0]
    for size in range(2, LARGEST_SIZE + 1):
        batches = _one_larger(levels)
        two_sizes_on = 4 * len(levels[0]) * 4 * len(levels[0]) * len(levels[-1])
        if size == LARGEST_SIZE or two_sizes_on > MOST_OF_A_SIZE:
            yield from batches
            return
        levels.append(_distinct(list(batches), levels))
        yield levels[-1]


def _leaves(terms: Mapping[Term, Values]) -> Batch:
    """The terms, 1 and 2. The complement of a probability is as common as a term, so it counts as one."""
    ones = np.ones_like(next(iter(terms.values())))
    leaves: dict[Expression, Values] = {ONE: ones, TWO: 2 * ones}
    for term, values in terms.items():
        leaves[term] = values
        if ((values > 0) & (values < 1)).all():
            leaves[Compound("-", (ONE, term))] = 1 - values
    return Batch(1, np.column_stack(list(leaves.values())), list(leaves).__getitem__)


def _one_larger(levels: Sequence[Batch]) -> Iterator[Batch]:
    for function in FUNCTIONS:
        yield _applied(function, levels[-1])
    for op, (large, small) in product(ARITHMETIC, zip(levels[::-1], levels, strict=True)):
        if large.size >= small.size:
            many, few = large.operands_for[op], small.operands_for[op]
            for column in range(len(few)):
                one = few.only([column])
                if op in "/-" and large.size > small.size:
                    yield _joined(op, many, one)
                yield _joined(op, one, many)


def _joined(op: str, left: Batch, right: Batch) -> Batch:
    """Joins a batch of one expression to each expression of the other batch."""
    return Batch(
        left.size + right.size,
        ARITHMETIC[op](left.values, right.values),
        lambda i: Compound(op, (left.expression(i % len(left)), right.expression(i % len(right)))),
    )


def _applied(function: str, batch: Batch) -> Batch:
    values = FUNCTIONS[function](batch.values)
    return Batch(batch.size + 1, values, lambda i: Compound(function, (batch.expression(i),)))


def _distinct(batches: Sequence[Batch], smaller: Sequence[Batch]) -> Batch:
    """As one batch, without those that have no value or that have the values of an earlier expression."""
    seen = {signature for level in smaller for signature in _signatures(level.values)}
    columns = []
    expressions: list[Expression] = []
    for batch in batches:
        defined = np.isfinite(batch.values).sum(axis=0)
        kept = []
        for column, signature in enumerate(_signatures(batch.values)):
            if defined[column] and signature not in seen:
                seen.add(signature)
                kept.append(column)
        columns.append(batch.values.take(kept, axis=1))
        expressions += map(batch.expression, kept)
    return Batch(batches[0].size, np.hstack(columns), expressions.__getitem__)


def _signatures(values: Values) -> Iterator[bytes]:
    rounded = (values.T.view(np.uint32) + 32) >> 6  # a * b * c and c * b * a differ in their last bits
    return (row.tobytes() for row in rounded)
