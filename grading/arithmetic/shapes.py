"""Checks that the sizes in an answer fit together, and picks the operation that each symbol stands for."""

from collections.abc import Mapping

from grading.arithmetic.functions import FUNCTIONS
from grading.arithmetic.shape_rules import RULES, Shaped, built
from grading.arithmetic.sizes import SCALAR, Shape
from grading.errors import Unreadable
from grading.tree import Apply, Node, Number, Variable, apply, is_op, ungrouped

_OF_NUMBERS = frozenset({"+", "*", "neg", "/", "^", "%", "pi", "e", *FUNCTIONS})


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
        return built("matrix", rows, Shape(len(rows), rows[0].shape.columns), 0)
    args = [_resolve(arg, shapes) for arg in node.args]
    if node.op in ("det", "trace", "abs") and len(sizes := set(shapes.values())) == 1:
        args = [args[0].fitted_to(*sizes)]
    if node.op in RULES:
        return RULES[node.op](node.op, args)
    if all(arg.shape == SCALAR for arg in args):
        return built(node.op, args, SCALAR, 0)
    if node.op in FUNCTIONS and len(args) == 1 and args[0].shape.is_vector:
        return built(f"each {node.op}", args, args[0].shape, max(args[0].shape) * FUNCTIONS[node.op].cost)
    if node.op == "/":
        raise Unreadable(f"You cannot divide by {args[0].shape}. For an inverse, write A^-1.")
    found = next(arg.shape for arg in args if arg.shape != SCALAR)
    raise Unreadable(f"{node.op} needs a number, but is given {found}.")
