"""The shapes of operations that act on each entry of a vector."""

from grading.arithmetic.operations import COSTS
from grading.arithmetic.shaped import Shaped, built
from grading.arithmetic.sizes import SCALAR, widest
from grading.errors import Unreadable


def on_each(op: str, args: list[Shaped]) -> Shaped:
    """A number among the arguments is used for every entry."""
    shape = widest(arg.shape for arg in args)
    for arg in args:
        if arg.shape not in (shape, SCALAR):
            raise Unreadable(f"Entry by entry, {shape} does not fit {arg.shape}. Check the sizes.")
    return built(f"each {op}", args, shape, shape.area * len(args) * COSTS.get(op, 1))


def are_vectors_or_numbers(args: list[Shaped]) -> bool:
    return all(arg.shape == SCALAR or arg.shape.is_vector for arg in args)
