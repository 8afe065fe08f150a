"""Checks that the sizes in an answer fit together, and picks the operation that each symbol stands for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from grading.arithmetic.functions import FUNCTIONS
from grading.arithmetic.sizes import ANY_SQUARE, SCALAR, Shape
from grading.errors import Unreadable
from grading.tree import MINUS_ONE, Apply, Node, Number, Variable, apply, is_op, number, ungrouped

LARGEST_SIDE = 64
MOST_ENTRIES = 400
_OF_NUMBERS = frozenset({"+", "*", "neg", "/", "^", "%", "pi", "e", *FUNCTIONS})


@dataclass(slots=True)
class Shaped:
    """A tree that is ready to be evaluated."""

    tree: Node
    shape: Shape = SCALAR
    matrix_work: int = 0  # multiplications that the size of the tree does not show

    def fitted_to(self, other: Shape) -> "Shaped":
        if self.shape == ANY_SQUARE and other.is_square:
            return _built("matrix *", [self, _identity(other.rows)], other, other.rows**2)
        return self


def resolve(tree: Node, shapes: Mapping[str, Shape]) -> Shaped:
    """`shapes` names the variables that are not numbers."""
    plain = None if shapes else _in_numbers(tree)
    return _resolve(tree, shapes) if plain is None else Shaped(plain)


def _in_numbers(node: Node) -> Node | None:
    """The quick way, for a tree in which nothing can be a matrix."""
    node = _desugared(node)
    if not isinstance(node, Apply):
        return node
    if node.op not in _OF_NUMBERS:
        return None
    args = [arg for arg in map(_in_numbers, node.args) if arg is not None]
    return Apply(node.op, tuple(args)) if len(args) == len(node.args) else None


def _desugared(node: Node) -> Node:
    node = ungrouped(node)
    if type(node) is Apply and node.op == "^" and is_op(ungrouped(node.args[0]), "e"):
        return apply("exp", node.args[1])
    if type(node) is Apply and node.op == "frac":
        return apply("*", node.args[0], apply("/", node.args[1]))
    return node


def _resolve(node: Node, shapes: Mapping[str, Shape]) -> Shaped:
    node = _desugared(node)
    if isinstance(node, Number):
        return Shaped(node)
    if isinstance(node, Variable):
        return Shaped(node, shapes.get(node.name, SCALAR))
    if node.op == "matrix":
        rows = [_resolve(row, shapes) for row in node.args]
        return _built("matrix", rows, Shape(len(rows), rows[0].shape.columns), 0)
    args = [_resolve(arg, shapes) for arg in node.args]
    if node.op in ("det", "trace", "abs") and len(sizes := set(shapes.values())) == 1:
        args = [args[0].fitted_to(*sizes)]
    if node.op in _RULES:
        return _RULES[node.op](node.op, args)
    if all(arg.shape == SCALAR for arg in args):
        return _built(node.op, args, SCALAR, 0)
    if node.op in FUNCTIONS and len(args) == 1 and args[0].shape.is_vector:
        return _built(f"each {node.op}", args, args[0].shape, max(args[0].shape) * FUNCTIONS[node.op].cost)
    if node.op == "/":
        raise Unreadable(f"You cannot divide by {args[0].shape}. For an inverse, write A^-1.")
    found = next(arg.shape for arg in args if arg.shape != SCALAR)
    raise Unreadable(f"{node.op} needs a number, but is given {found}.")


def _built(op: str, args: Sequence[Shaped], shape: Shape, work: int) -> Shaped:
    if max(shape) > LARGEST_SIDE or shape.rows * shape.columns > MOST_ENTRIES:
        raise Unreadable("This has too many entries to judge.")
    work += sum([arg.matrix_work for arg in args])
    return Shaped(Apply(op, tuple([arg.tree for arg in args])), shape, work)


def _identity(size: int) -> Shaped:
    return _built("eye", [Shaped(number(size))], Shape(size, size), size**2)


def _sum(op: str, terms: list[Shaped]) -> Shaped:
    shape = max(term.shape for term in terms)
    terms = [term.fitted_to(shape) for term in terms]
    for term in terms:
        if term.shape != shape:
            fix = " Did you leave out an I?" if term.shape == SCALAR and shape.is_square else ""
            raise Unreadable(f"You cannot add {shape} and {term.shape}.{fix}")
    if shape in (SCALAR, ANY_SQUARE):
        return _built("+", terms, shape, 0)
    return _built("matrix +", terms, shape, 2 * len(terms) * shape.rows * shape.columns)


def _product(op: str, factors: list[Shaped]) -> Shaped:
    if all(factor.shape in (SCALAR, ANY_SQUARE) for factor in factors):
        return _built("*", factors, min(factor.shape for factor in factors), 0)
    product, *rest = factors
    taken, shape, work = [product], product.shape, 0
    while rest:
        factor = rest.pop(0)
        if _times(shape, factor.shape) is None:
            factor = _inner_product(factor, rest) or factor
        result = _times(shape, factor.shape)
        if result is None:
            raise Unreadable(
                f"You cannot multiply {shape} by {factor.shape}. Check the order and transposes."
            )
        work += 2 * abs(result.rows * result.columns * shape.columns)
        taken.append(factor)
        shape = result
    return _built("matrix *", taken, shape, work)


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
        return _built("neg", args, args[0].shape, 0)
    return _product("*", [Shaped(number(-1)), *args])


def _power(op: str, args: list[Shaped]) -> Shaped:
    base, exponent = args
    if exponent.shape != SCALAR:
        raise Unreadable(f"An exponent must be a number, not {exponent.shape}.")
    if base.shape in (SCALAR, ANY_SQUARE):
        return _built("^", args, base.shape, 0)
    if not base.shape.is_square:
        fix = " For a squared length, write v^T v." if base.shape.is_vector else ""
        raise Unreadable(f"Only a square matrix has powers or an inverse, and this is {base.shape}.{fix}")
    if exponent.tree == MINUS_ONE:
        return _of_square("inv", [base])
    return _built("matrix ^", args, base.shape, 24 * base.shape.rows**3)


def _of_square(op: str, args: list[Shaped]) -> Shaped:
    (arg,) = args
    if arg.shape == SCALAR or (arg.shape == ANY_SQUARE and op == "inv"):
        return _built("/", args, arg.shape, 0) if op == "inv" else arg
    if arg.shape == ANY_SQUARE:
        raise Unreadable(f"The size of I inside {op} is not known. Give it, as in eye(3).")
    if not arg.shape.is_square:
        raise Unreadable(f"{op} needs a square matrix, but is given {arg.shape}.")
    return _built(op, args, arg.shape if op == "inv" else SCALAR, 4 * arg.shape.rows**3)


def _transpose(op: str, args: list[Shaped]) -> Shaped:
    (arg,) = args
    return (
        arg if arg.shape in (SCALAR, ANY_SQUARE) else _built(op, args, arg.shape.transposed, max(arg.shape))
    )


def _size(op: str, args: list[Shaped]) -> Shaped:
    """Bars mean an absolute value, a length or a determinant."""
    (arg,) = args
    if arg.shape == SCALAR:
        return _built("abs", args, SCALAR, 0)
    if arg.shape == ANY_SQUARE or (op == "abs" and not arg.shape.is_vector):
        return _of_square("det", args)
    return _built("norm1" if op == "norm1" else "norm", args, SCALAR, 2 * arg.shape.rows * arg.shape.columns)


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
        return _built(op, args, Shape(size, size), size**2)
    for arg in args:
        if arg.shape != SCALAR:
            raise Unreadable(f"Each entry must be a number, but one is {arg.shape}. Check the brackets.")
    size = len(args)
    if size == 1 and op != "row":
        return args[0]
    if op == "diag":
        return _built(op, args, Shape(size, size), size**2)
    return _built(op, args, Shape(1, size) if op == "row" else Shape(size, 1), 0)


def _unit(op: str, args: list[Shaped]) -> Shaped:
    size = args[0].tree if args else None
    if not isinstance(size, Number):
        return Shaped(apply("I"), ANY_SQUARE)
    if size.value.q != 1 or not 2 <= size.value <= LARGEST_SIDE:
        raise Unreadable(f"The size of an identity matrix must be a whole number from 2 to {LARGEST_SIDE}.")
    return _identity(int(size.value.p))


_RULES = {
    "+": _sum,
    "*": _product,
    "neg": _negative,
    "^": _power,
    "transpose": _transpose,
    **dict.fromkeys(("inv", "det", "trace"), _of_square),
    **dict.fromkeys(("abs", "norm", "norm1"), _size),
    **dict.fromkeys(("dot", "solve", "outer"), _dot),
    **dict.fromkeys(("row", "vector", "diag"), _entries),
    **dict.fromkeys(("I", "eye"), _unit),
}
