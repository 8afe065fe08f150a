"""A tree whose sizes have been checked."""

from collections.abc import Sequence
from dataclasses import dataclass

from grading.arithmetic.sizes import ANY_SQUARE, SCALAR, Shape, Side, extent
from grading.errors import Unreadable
from grading.tree import Apply, Node, Variable, number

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
            return built("matrix *", [self, identity(other.rows)], other, other.area)
        return self


def built(op: str, args: Sequence[Shaped], shape: Shape, work: int) -> Shaped:
    if shape != SCALAR and (max(map(extent, shape)) > LARGEST_SIDE or shape.area > MOST_ENTRIES):
        raise Unreadable("This has too many entries to judge.")
    work += sum([arg.matrix_work for arg in args])
    return Shaped(Apply(op, tuple([arg.tree for arg in args])), shape, work)


def length(side: Side) -> Shaped:
    return Shaped(Variable(side) if isinstance(side, str) else number(side))


def identity(side: Side) -> Shaped:
    return built("eye", [length(side)], Shape(side, side), extent(side) ** 2)


def zeros(shape: Shape) -> Shaped:
    if shape.is_like_a_number:
        return Shaped(number(0), shape)
    return built("zeros", [length(side) for side in shape], shape, shape.area)
