"""Gives each index to its sum, and refuses one that has none."""

from collections.abc import Set

from grading.arithmetic.functions import COMPARISONS
from grading.errors import Unreadable, quote
from grading.notation.vocabulary import AllowedNames
from grading.tree import (
    NOTHING,
    SERIES,
    Apply,
    Node,
    Variable,
    apply,
    children,
    is_op,
    ungrouped,
    variables_in,
    walk,
)


def with_indices_bound(tree: Node, letters: Set[str], vocabulary: AllowedNames) -> Node:
    """`letters` are the names in the tree that the question does not declare."""
    tree = _bound(tree, letters, frozenset(vocabulary.scope.indices))
    if loose := variables_in(tree) & letters:
        raise Unreadable(_why_loose(min(loose), tree, vocabulary))
    return tree


def _bound(node: Node, letters: Set[str], outer: frozenset[str]) -> Node:
    if not isinstance(node, Apply):
        return node
    if node.op not in SERIES:
        return Apply(node.op, tuple([_bound(arg, letters, outer) for arg in node.args]))
    term, index, *rest = node.args
    if isinstance(index, Variable):
        if index.name in outer and is_op(rest[-1], *COMPARISONS):  # with j given, sum_{j≠k} is over k
            other = children(rest[-1])[1]
            if isinstance(other, Variable) and other.name in letters - outer:
                index = other
        term, *rest = (_bound(arg, letters, outer | {index.name}) for arg in (term, *rest))
        return apply(node.op, term, index, *rest)
    term = _bound(term, letters, outer)
    loose = sorted((variables_in(term) & letters) - outer)
    if len(loose) > 1:
        raise Unreadable(f"Say which index each sum is over, as in sum_{loose[0]} sum_{loose[1]}.")
    if loose:
        return apply(node.op, term, Variable(loose[0]), NOTHING, NOTHING, NOTHING)
    return apply(f"{node.op} of entries", ungrouped(term))


def _why_loose(letter: str, tree: Node, vocabulary: AllowedNames) -> str:
    nodes, index = list(walk(tree)), Variable(letter)
    if any(is_op(node, *SERIES) and children(node)[1] == index for node in nodes):
        return (
            f"The index {quote(letter)} is outside its sum. A sum reaches only to the next + or −, "
            f"so put brackets around all that it covers: sum_{letter} (… + …)."
        )
    if any(is_op(node, "entry", *COMPARISONS) and index in children(node) for node in nodes):
        return f"The index {quote(letter)} is outside any sum. Put sum_{letter} before it, or use no index."
    return vocabulary.unknown(letter)
