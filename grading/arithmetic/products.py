"""The shape of a product, whose factors may be joined by nothing, by *, by · or by ⊙."""

from grading.arithmetic.entrywise import on_each
from grading.arithmetic.shaped import Shaped, built
from grading.arithmetic.sizes import ANY_SQUARE, SCALAR, Shape, extent
from grading.errors import Unreadable
from grading.tree import apply, children, is_op

_BRACKETS = "A matrix product beside {0} is unclear. Add brackets, as in (A u) {0} v or A (u {0} v)."


def product(op: str, factors: list[Shaped]) -> Shaped:
    if any(map(_is_entrywise, factors)):
        factors = _with_entrywise_products(factors)
    if all(factor.shape.is_like_a_number for factor in factors):
        return _of_numbers([_unmarked(factor) for factor in factors])
    return _of_matrices(factors)


def transposed(arg: Shaped) -> Shaped:
    if arg.shape.is_like_a_number:
        return arg
    return built("transpose", [arg], arg.shape.transposed, max(map(extent, arg.shape)))


def _of_numbers(factors: list[Shaped]) -> Shaped:
    shape = ANY_SQUARE if any(factor.shape == ANY_SQUARE for factor in factors) else SCALAR
    guards = [factor for factor in factors if is_op(factor.tree, "indicator")]
    if 0 < len(guards) < len(factors):  # so that 1[x > 0] ln(x) has a value everywhere
        others = [factor for factor in factors if not is_op(factor.tree, "indicator")]
        return built("when", [built("*", guards, SCALAR, 0), built("*", others, shape, 0)], shape, 0)
    return built("*", factors, shape, 0)


def _of_matrices(factors: list[Shaped]) -> Shaped:
    first, *rest = factors
    taken, shape, work = [_unmarked(first)], first.shape, 0
    numbers: list[Shaped] = []  # the runs of factors that have come to a number
    after_a_dot = was_inner = False
    while rest:
        factor = rest.pop(0)
        if is_op(factor.tree, "·"):
            if was_inner and factor.shape.is_column:
                raise Unreadable("u·v·w is unclear. Put the inner product in brackets, as in (u·v) w.")
            after_a_dot, factor = shape.is_column, _unmarked(factor)
        if _times(shape, factor.shape) is None and after_a_dot and shape.rows == factor.shape.rows:
            row = transposed(built("matrix *", taken, shape, 0))
            taken, shape, after_a_dot, was_inner = [row], row.shape, False, True
        if _times(shape, factor.shape) is None:
            factor = _inner_product(factor, rest) or factor
        result = _times(shape, factor.shape)
        if result is None:
            raise _misfit(shape, factor.shape)
        work += 2 * result.area * extent(shape.columns)
        taken.append(factor)
        if result == SCALAR != shape:
            numbers.append(built("only entry", [built("matrix *", taken, result, 0)], result, 0))
            taken = []
        shape = result
    return built("matrix *", numbers + taken, shape, work)


def _misfit(left: Shape, right: Shape) -> Unreadable:
    fix = "Check the order and transposes."
    if left == right and left.is_vector:
        fix = "For a dot product, write u^T v. Entry by entry, write u .* v."
    return Unreadable(f"You cannot multiply {left} by {right}. {fix}")


def _times(left: Shape, right: Shape) -> Shape | None:
    if left == SCALAR or right == SCALAR:
        return right if left == SCALAR else left
    if left == ANY_SQUARE or right == ANY_SQUARE:
        return right if left == ANY_SQUARE else left
    return Shape(left.rows, right.columns) if left.columns == right.rows else None


def _inner_product(first: Shaped, rest: list[Shaped]) -> Shaped | None:
    """Take from `rest` the factors that make a number with `first`, as in A x^T x."""
    shape: Shape | None = first.shape
    for count, factor in enumerate(rest, 1):
        if shape and shape.is_column and is_op(factor.tree, "·") and shape.rows == factor.shape.rows:
            shape = shape.transposed
        shape = shape and _times(shape, factor.shape)
        if shape == SCALAR:
            inner, rest[:] = _of_matrices([first, *rest[:count]]), rest[count:]
            return inner
    return None


def _is_entrywise(factor: Shaped) -> bool:
    return is_op(factor.tree, "⊙", "÷")


def _unmarked(factor: Shaped) -> Shaped:
    if is_op(factor.tree, "·", "⊙", "÷"):
        return Shaped(children(factor.tree)[0], factor.shape, factor.matrix_work)
    return factor


def _with_entrywise_products(factors: list[Shaped]) -> list[Shaped]:
    """The factors, with those on the two sides of each ⊙, or of a division by a vector, made one."""
    numbers: list[Shaped] = []
    arrays: list[Shaped] = []
    sign = last_sign = ""
    for factor in factors:
        if _is_entrywise(factor):
            sign = "⊙" if is_op(factor.tree, "⊙") else "/"
            factor = _unmarked(factor)
        if factor.shape == SCALAR:
            numbers.append(factor)
            continue
        if not sign or not arrays:
            arrays.append(factor)
        elif len(arrays) > 1:
            raise Unreadable(_BRACKETS.format(sign))
        elif sign == "/" and not arrays[0].shape.is_vector:
            raise Unreadable(f"You cannot divide {arrays[0].shape} by {factor.shape}.")
        else:
            arrays, last_sign = [_entry_by_entry(_unmarked(arrays[0]), _unmarked(factor))], sign
        sign = ""
    if last_sign and len(arrays) > 1 and _of_matrices(arrays).shape == arrays[0].shape:
        raise Unreadable(_BRACKETS.format(last_sign))  # A ⊙ B C could be A ⊙ (B C)
    return numbers + arrays


def _entry_by_entry(left: Shaped, right: Shaped) -> Shaped:
    left, right = left.fitted_to(right.shape), right.fitted_to(left.shape)
    if left.shape != right.shape or left.shape == ANY_SQUARE:
        raise Unreadable(
            f"Entry by entry, {left.shape} does not fit {right.shape}. "
            "Put a matrix product in brackets, as in u ⊙ (A v)."
        )
    result = on_each("*", [left, right])
    if is_op(left.tree, "each *"):  # a long chain stays flat
        result.tree = apply("each *", *children(left.tree), right.tree)
    return result
