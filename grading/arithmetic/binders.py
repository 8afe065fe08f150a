"""Operations that decide for themselves where, and how often, their arguments are evaluated.

Each is given its node, a way to turn a tree into a step, and a way to pay for the work that it repeats.
"""

from collections.abc import Callable
from functools import lru_cache

from flint import fmpq

from grading.arithmetic import matrices, reals
from grading.arithmetic.expectations import OPERATORS, expectation
from grading.arithmetic.matrices import Matrix, Value
from grading.arithmetic.reals import ZERO, Undefined, Unsure
from grading.arithmetic.steps import Compile, Point, Spend, Step
from grading.tree import NOTHING, SERIES, Apply, Number, Variable, is_op, variables_in, walk

# A point at which a range is longer than this is passed over, so that n = 10^12 does not spend the budget.
LONGEST_RANGE = 120
LONGEST_OUTER_RANGE = 16

_counter = lru_cache(maxsize=256)(fmpq)


def _series(node: Apply, compiled: Compile, spend: Spend) -> Step:
    body, index, low, high, condition, empty, price = node.args
    assert isinstance(index, Variable)
    assert isinstance(price, Number)
    term, first, last, if_empty = map(compiled, (body, low, high, empty))
    is_wanted = None if condition == NOTHING else compiled(condition)
    name, each = index.name, int(price.value.p)
    limits_vary = bool(variables_in(low) | variables_in(high))

    def step(point: Point) -> Value:
        start, end = reals.whole(first(point)), reals.whole(last(point))
        if start is None or end is None:
            raise Undefined("a limit of a sum or product is not a whole number")
        if limits_vary and end - start >= LONGEST_OUTER_RANGE:
            is_outer = any(is_op(inner, *SERIES) for inner in walk(body))
            if is_outer or end - start >= LONGEST_RANGE:
                raise Unsure
        spend(max(end - start + 1, 0) * each)
        inside, values = dict(point), []
        for count in range(start, end + 1):
            inside[name] = _counter(count)
            if is_wanted is None or is_wanted(inside):
                values.append(term(inside))
        if not values:
            nothing: Value = if_empty(point)
            return nothing
        if node.op == "prod":
            return reals.product(*values)
        return matrices.add(*values) if isinstance(values[0], Matrix) else reals.total(*values)

    return step


def _guarded(node: Apply, compiled: Compile, spend: Spend) -> Step:
    holds, value = map(compiled, node.args)
    return lambda point: value(point) if holds(point) else ZERO


BINDERS: dict[str, Callable[[Apply, Compile, Spend], Step]] = {
    "when": _guarded,
    **dict.fromkeys(SERIES, _series),
    **dict.fromkeys(OPERATORS, expectation),
}
