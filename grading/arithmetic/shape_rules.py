"""For each operation that can take a matrix: the sizes that fit, the size of the result, and the work."""

from collections.abc import Sequence
from dataclasses import dataclass

from grading.arithmetic.sizes import ANY_SQUARE, SCALAR, Shape
from grading.errors import Unreadable
from grading.tree import MINUS_ONE, Apply, Node, Number, apply, number

LARGEST_SIDE = 64
MOST_ENTRIES = 400


@dataclass(slots=True)
class Shaped:
    """A tree that is ready to be evaluated."""

    tree: Node
    shape: Shape = SCALAR
    matrix_work: int = 0  # multiplications that the size of the tree does not show

    def fitted_to(self, other: Shape) -> "Shaped":
        if self.shape == ANY_SQUARE and other.is_square:
            return built("matrix *", [self, _identity(other.rows)], other, other.rows**2)
        return self


def built(op: str, args: Sequence[Shaped], shape: Shape, work: int) -> Shaped:
    if max(shape) > LARGEST_SIDE or shape.rows * shape.columns > MOST_ENTRIES:
        raise Unreadable("This has too many entries to judge.")
    work += sum([arg.matrix_work for arg in args])
    return Shaped(Apply(op, tuple([arg.tree for arg in args])), shape, work)


def _identity(size: int) -> Shaped:
    return built("eye", [Shaped(number(size))], Shape(size, size), size**2)


def _sum(op: str, terms: list[Shaped]) -> Shaped:
    shape = max(term.shape for term in terms)
    terms = [term.fitted_to(shape) for term in terms]
    for term in terms:
        if term.shape != shape:
            fix = " Did you leave out an I?" if term.shape == SCALAR and shape.is_square else ""
            raise Unreadable(f"You cannot add {shape} and {term.shape}.{fix}")
    if shape in (SCALAR, ANY_SQUARE):
        return built("+", terms, shape, 0)
    return built("matrix +", terms, shape, 2 * len(terms) * shape.rows * shape.columns)


def _product(op: str, factors: list[Shaped]) -> Shaped:
    if all(factor.shape in (SCALAR, ANY_SQUARE) for factor in factors):
        return built("*", factors, min(factor.shape for factor in factors), 0)
    product, *rest = factors
    taken, shape, work = [product], product.shape, 0
    while rest:
        factor = rest.pop(0)
        if _times(shape, factor.shape) is None:
            factor = _inner_product(factor, rest) or factor
        result = _times(shape, factor.shape)
        if result is None:
            dot = shape == factor.shape and shape.is_vector
            fix = "For a dot product, write u^T v." if dot else "Check the order and transposes."
            raise Unreadable(f"You cannot multiply {shape} by {factor.shape}. {fix}")
        work += 2 * abs(result.rows * result.columns * shape.columns)
        taken.append(factor)
        shape = result
    return built("matrix *", taken, shape, work)


def _times(left: Shape, right: Shape) -> Shape | None:
    if left == SCALAR or right == SCALAR:
        return right if left == SCALAR else left
    if ANY_SQUARE in (left, right):
        return max(left, right)
    return Shape(left.rows, right.columns) if left.columns == right.rows else None


def _inner_product(first: Shaped, rest: list[Shaped]) -> Shaped | None:
    """Take from `rest` the factors that make a number with `first`, as in A x^T x."""
    shape: Shape | None = first.shape
    for count, factor in enumerate(rest, 1):
        shape = shape and _times(shape, factor.shape)
        if shape == SCALAR:
            inner, rest[:] = _product("*", [first, *rest[:count]]), rest[count:]
            return inner
    return None


def _negative(op: str, args: list[Shaped]) -> Shaped:
    if args[0].shape in (SCALAR, ANY_SQUARE):
        return built("neg", args, args[0].shape, 0)
    return _product("*", [Shaped(number(-1)), *args])


def _power(op: str, args: list[Shaped]) -> Shaped:
    base, exponent = args
    if exponent.shape != SCALAR:
        raise Unreadable(f"An exponent must be a number, not {exponent.shape}.")
    if base.shape in (SCALAR, ANY_SQUARE):
        return built("^", args, base.shape, 0)
    if not base.shape.is_square:
        fix = " For a squared length, write v^T v." if base.shape.is_vector else ""
        raise Unreadable(f"Only a square matrix has powers or an inverse, and this is {base.shape}.{fix}")
    if exponent.tree == MINUS_ONE:
        return _of_square("inv", [base])
    return built("matrix ^", args, base.shape, 24 * base.shape.rows**3)


def _of_square(op: str, args: list[Shaped]) -> Shaped:
    (arg,) = args
    if arg.shape == SCALAR or (arg.shape == ANY_SQUARE and op == "inv"):
        return built("/", args, arg.shape, 0) if op == "inv" else arg
    if arg.shape == ANY_SQUARE:
        raise Unreadable(f"The size of I inside {op} is not known. Give it, as in eye(3).")
    if not arg.shape.is_square:
        raise Unreadable(f"{op} needs a square matrix, but is given {arg.shape}.")
    return built(op, args, arg.shape if op == "inv" else SCALAR, 4 * arg.shape.rows**3)


def _transpose(op: str, args: list[Shaped]) -> Shaped:
    (arg,) = args
    return arg if arg.shape in (SCALAR, ANY_SQUARE) else built(op, args, arg.shape.transposed, max(arg.shape))


def _size(op: str, args: list[Shaped]) -> Shaped:
    """Bars mean an absolute value, a length or a determinant."""
    (arg,) = args
    if arg.shape == SCALAR:
        return built("abs", args, SCALAR, 0)
    if op in ("norm1", "norm2") and not arg.shape.is_vector:
        raise Unreadable("Of a matrix, only the Frobenius norm is known. Write it as ‖A‖ or ‖A‖_F.")
    if op == "norm" and arg.shape == ANY_SQUARE:
        raise Unreadable("The size of I inside norm is not known. Give it, as in eye(3).")
    if op == "abs" and not arg.shape.is_vector:
        return _of_square("det", args)
    return built("norm1" if op == "norm1" else "norm", args, SCALAR, 2 * arg.shape.rows * arg.shape.columns)


def _dot(op: str, args: list[Shaped]) -> Shaped:
    left, right = args
    if op == "solve":
        left = _of_square("inv", [left])
    elif op == "outer":
        right = _transpose("transpose", [right])
    elif left.shape.is_vector and left.shape.columns == 1:
        left = _transpose("transpose", [left])
    return _product("*", [left, right])


def _entries(op: str, args: list[Shaped]) -> Shaped:
    if op == "diag" and len(args) == 1 and args[0].shape.is_vector:
        size = max(args[0].shape)
        return built(op, args, Shape(size, size), size**2)
    for arg in args:
        if arg.shape != SCALAR:
            raise Unreadable(f"Each entry must be a number, but one is {arg.shape}. Check the brackets.")
    size = len(args)
    if size == 1 and op != "row":
        return args[0]
    if op == "diag":
        return built(op, args, Shape(size, size), size**2)
    return built(op, args, Shape(1, size) if op == "row" else Shape(size, 1), 0)


def _unit(op: str, args: list[Shaped]) -> Shaped:
    size = args[0].tree if args else None
    if not isinstance(size, Number):
        return Shaped(apply("I"), ANY_SQUARE)
    if size.value.q != 1 or not 2 <= size.value <= LARGEST_SIDE:
        raise Unreadable(f"The size of an identity matrix must be a whole number from 2 to {LARGEST_SIDE}.")
    return _identity(int(size.value.p))


RULES = {
    "+": _sum,
    "*": _product,
    "neg": _negative,
    "^": _power,
    "transpose": _transpose,
    **dict.fromkeys(("inv", "det", "trace"), _of_square),
    **dict.fromkeys(("abs", "norm", "norm1", "norm2"), _size),
    **dict.fromkeys(("dot", "solve", "outer"), _dot),
    **dict.fromkeys(("row", "vector", "diag"), _entries),
    **dict.fromkeys(("I", "eye"), _unit),
}
