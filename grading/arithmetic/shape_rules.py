"""For each operation that can take a matrix: the sizes that fit, the size of the result, and the work."""

from grading.arithmetic.entrywise import are_vectors_or_numbers, on_each
from grading.arithmetic.products import product, transposed
from grading.arithmetic.shaped import LARGEST_SIDE, Shaped, built, identity, length
from grading.arithmetic.sizes import ANY_SQUARE, SCALAR, Shape, extent, widest
from grading.errors import Unreadable
from grading.tree import MINUS_ONE, SERIES, Number, apply, number


def _sum(op: str, terms: list[Shaped]) -> Shaped:
    shape = widest(term.shape for term in terms)
    terms = [term.fitted_to(shape) for term in terms]
    for term in terms:
        if term.shape != shape:
            fix = " Did you leave out an I?" if term.shape == SCALAR and shape.is_square else ""
            raise Unreadable(f"You cannot add {shape} and {term.shape}.{fix}")
    if shape.is_like_a_number:
        return built("+", terms, shape, 0)
    return built("matrix +", terms, shape, 2 * len(terms) * shape.area)


def _negative(op: str, args: list[Shaped]) -> Shaped:
    if args[0].shape.is_like_a_number:
        return built("neg", args, args[0].shape, 0)
    return product("*", [Shaped(number(-1)), *args])


def _marked(op: str, args: list[Shaped]) -> Shaped:
    """A factor after · or ⊙, which `product` will look at."""
    return built(op, args, args[0].shape, 0)


def _power(op: str, args: list[Shaped]) -> Shaped:
    base, exponent = args
    if exponent.shape != SCALAR:
        raise Unreadable(f"An exponent must be a number, not {exponent.shape}.")
    if base.shape.is_like_a_number:
        return built("^", args, base.shape, 0)
    if not base.shape.is_square:
        fix = " For a squared length, write v^T v." if base.shape.is_vector else ""
        raise Unreadable(f"Only a square matrix has powers or an inverse, and this is {base.shape}.{fix}")
    if exponent.tree == MINUS_ONE:
        return _of_square("inv", [base])
    return built("matrix ^", args, base.shape, 24 * extent(base.shape.rows) ** 3)


def _of_square(op: str, args: list[Shaped]) -> Shaped:
    (arg,) = args
    if arg.shape == SCALAR or (arg.shape == ANY_SQUARE and op == "inv"):
        return built("/", args, arg.shape, 0) if op == "inv" else arg
    if arg.shape == ANY_SQUARE:
        raise Unreadable(f"The size of I inside {op} is not known. Give it, as in eye(3).")
    if not arg.shape.is_square:
        raise Unreadable(f"{op} needs a square matrix, but is given {arg.shape}.")
    return built(op, args, arg.shape if op == "inv" else SCALAR, 4 * extent(arg.shape.rows) ** 3)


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
    return built("norm1" if op == "norm1" else "norm", args, SCALAR, 2 * arg.shape.area)


def _absolute(op: str, args: list[Shaped]) -> Shaped:
    """abs(v) acts on each entry, as any function does."""
    return on_each("abs", args) if args[0].shape.is_vector else _size("abs", args)


def _dot(op: str, args: list[Shaped]) -> Shaped:
    left, right = args
    if op == "solve":
        left = _of_square("inv", [left])
    elif op == "outer":
        right = transposed(right)
    elif left.shape.is_column:
        left = transposed(left)
    return product("*", [left, right])


def _in_angle_brackets(op: str, args: list[Shaped]) -> Shaped:
    left, right = args
    if left.shape != right.shape or not left.shape.is_column:
        raise Unreadable(
            f"An inner product needs two columns of one size, not {left.shape} and {right.shape}."
        )
    return _dot("dot", args)


def _of_a_vector(op: str, args: list[Shaped]) -> Shaped:
    (arg,) = args
    name = op.removesuffix(" of entries")
    if arg.shape == SCALAR and name in SERIES:
        raise Unreadable(f"This {name} has no range. Give it an index, as in {name}_i or {name}_{{i=1}}^n.")
    if not arg.shape.is_vector:
        raise Unreadable(f"{name}(…) needs a vector, but is given {arg.shape}.")
    if op == "softmax":
        return built(op, args, arg.shape, 12 * arg.shape.area)
    if op == "mean":
        count = built("/", [length(arg.shape.length)], SCALAR, 0)
        return built("*", [_of_a_vector("sum of entries", args), count], SCALAR, 0)
    return built(op, args, SCALAR, arg.shape.area)


def _entries(op: str, args: list[Shaped]) -> Shaped:
    if op == "diag" and len(args) == 1 and args[0].shape.is_vector:
        side = args[0].shape.length
        return built(op, args, Shape(side, side), extent(side) ** 2)
    if op == "diag" and len(args) == 1 and args[0].shape.is_square:
        return built("spine", args, Shape(args[0].shape.rows, 1), args[0].shape.area)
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
    return identity(int(size.value.p))


def _indicator(op: str, args: list[Shaped]) -> Shaped:
    """Its condition is already 1 or 0."""
    return built(op, args, SCALAR, 0) if args[0].shape == SCALAR else args[0]


def is_entrywise(op: str, args: list[Shaped]) -> bool:
    """Whether arithmetic that mixes vectors and numbers acts on each entry: 1 + v, v^2 or 1/v."""
    shapes = {arg.shape for arg in args}
    if op not in ("+", "^", "/") or shapes == {SCALAR} or not are_vectors_or_numbers(args):
        return False
    return op != "+" or (SCALAR in shapes and len(shapes) == 2)


RULES = {
    "+": _sum,
    "*": product,
    "neg": _negative,
    "^": _power,
    "transpose": lambda op, args: transposed(*args),
    "absolute": _absolute,
    "inner": _in_angle_brackets,
    "indicator": _indicator,
    **dict.fromkeys(("·", "⊙"), _marked),
    **dict.fromkeys(("inv", "det", "trace"), _of_square),
    **dict.fromkeys(("abs", "norm", "norm1", "norm2"), _size),
    **dict.fromkeys(("dot", "solve", "outer"), _dot),
    **dict.fromkeys(("row", "vector", "diag"), _entries),
    **dict.fromkeys(("I", "eye"), _unit),
    **dict.fromkeys(("softmax", "mean"), _of_a_vector),
    **{f"{name} of entries": _of_a_vector for name in ("sum", "prod", "min", "max")},
}
