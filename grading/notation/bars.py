"""What bars and `abs` enclose, and which of their meanings they have."""

import re

from grading.arithmetic.scope import Scope
from grading.notation.ambiguity import ambiguous
from grading.tree import SERIES, Node, Number, children, is_op, rename, ungrouped, walk

_INNER = re.compile(r"\|(?P<inside>[\w(\\](?:[^|]*[\w)}])?)\|\s*(?:\||(?P<rest>[-+][^|]*)\|)")
_ON_ENTRIES = (*SERIES, "mean", "entry", "⊙", "diag", "indicator", "min of entries", "max of entries")


def with_abs_settled(tree: Node, scope: Scope) -> Node:
    """Where sizes are fixed, abs(v) is a length, as in 2/abs(w), unless the formula works on entries."""
    if scope.sizes or not scope.shapes or any(is_op(node, *_ON_ENTRIES) for node in walk(tree)):
        return tree
    return rename(tree, "absolute", "abs")


def is_squared_norm(node: Node) -> bool:
    if not is_op(node, "^"):
        return False
    base, exponent = map(ungrouped, children(node))
    return is_op(base, "norm", "norm2") and isinstance(exponent, Number) and exponent.digits == "2"


def opens_inner_bars(text: str, position: int) -> bool:
    """Whether the bar here, which could close a pair, opens another instead, as in |1 - 2|x||."""
    inner = _INNER.match(text, position)
    if inner and inner["rest"]:
        first, inside, rest = text[:position].rpartition("|")[2], inner["inside"], inner["rest"]
        raise ambiguous(
            f"|{first}{inner[0]}", f"abs({first}*abs({inside}){rest})", f"abs({first})*{inside}*abs({rest})"
        )
    return bool(inner)
