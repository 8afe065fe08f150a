"""The tree that an answer is read into.

An operation is a function's name (see `arithmetic/functions.py`) or one of these:

    "+"  any number of terms       "neg"  a term that is subtracted     "±"  a term with either sign
    "*"  any number of factors     "/"    a factor that is divided by   "frac"  a built-up fraction
    "^"  base and exponent         "%"    hundredths                    "group" brackets, as typed
    "vector"  a column of entries  "matrix"  rows                       "row"   entries
    "pi", "e", "infinity", "I"     constants
    "·", "⊙"  a factor after that sign      "inner"  ⟨u, v⟩      "entry"  a vector or matrix, then indices
    "sum", "prod"  the term, its index, two limits and a condition, of which the last three may be NOTHING
    "indicator"  a condition: two sides of "<", "≤", "=", "≠", "≥" or ">", or "and", "or" or "not" of others
    "E", "Var", "Cov", "P"  their arguments, where the second of "P" is what is given

Sums and products are flat, so a tree is no deeper than its text is nested.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from flint import fmpq


@dataclass(frozen=True, slots=True)
class Number:
    value: fmpq
    digits: str = ""  # as typed


@dataclass(frozen=True, slots=True)
class Variable:
    name: str


@dataclass(frozen=True, slots=True)
class Apply:
    op: str
    args: tuple["Node", ...] = ()


Node = Number | Variable | Apply


MINUS_ONE = Apply("neg", (Number(fmpq(1), "1"),))
NOTHING = Apply("nothing")
SERIES = ("sum", "prod")


def apply(op: str, *args: Node) -> Apply:
    return Apply(op, args)


def number(numerator: int, denominator: int = 1) -> Number:
    return Number(fmpq(numerator, denominator))


def is_op(node: Node, *ops: str) -> bool:
    return type(node) is Apply and node.op in ops


def children(node: Node) -> tuple[Node, ...]:
    return node.args if type(node) is Apply else ()


def ungrouped(node: Node) -> Node:
    while type(node) is Apply and node.op == "group":
        node = node.args[0]
    return node


def whole_constant(node: Node) -> bool:
    """Whether the node is a whole number written out, such as 2 or -1."""
    inner = children(node)[0] if is_op(node, "neg") else node
    return isinstance(inner, Number) and inner.value.q == 1


def is_literal(node: Node) -> bool:
    """Whether the node is one number written out, rather than a calculation."""
    return isinstance(children(node)[0] if is_op(node, "neg") else node, Number)


def walk(tree: Node) -> Iterator[Node]:
    """Every node, parents before their children."""
    pending = [tree]
    while pending:
        node = pending.pop()
        yield node
        if type(node) is Apply:
            pending.extend(node.args)


def count_of(tree: Node, op: str) -> int:
    return sum([type(node) is Apply and node.op == op for node in walk(tree)])


def variables_in(tree: Node) -> set[str]:
    """The variables that are free: the index of a sum is not."""
    if not isinstance(tree, Apply):
        return {tree.name} if isinstance(tree, Variable) else set()
    found = [variables_in(arg) for arg in tree.args]
    if tree.op in SERIES:
        term, index, low, high, *others = found
        return (term.union(*others) - index) | low | high
    return set().union(*found)


def substitute(tree: Node, values: Mapping[str, Node]) -> Node:
    if isinstance(tree, Apply) and tree.op in SERIES:
        term, index, low, high, *others = tree.args
        inside = {name: value for name, value in values.items() if Variable(name) != index}
        limits = substitute(low, values), substitute(high, values)
        return apply(
            tree.op, substitute(term, inside), index, *limits, *(substitute(x, inside) for x in others)
        )
    if isinstance(tree, Apply):
        return Apply(tree.op, tuple([substitute(arg, values) for arg in tree.args]))
    return values.get(tree.name, tree) if isinstance(tree, Variable) else tree


def rename(tree: Node, old: str, new: str) -> Node:
    """The tree with one operation in place of another."""
    if not isinstance(tree, Apply):
        return tree
    return Apply(new if tree.op == old else tree.op, tuple([rename(arg, old, new) for arg in tree.args]))
