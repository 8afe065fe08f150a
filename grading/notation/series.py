"""The grammar of sums and products.

series = sign ["_" head ["^" atom]] signs term | sign "(" sum ["," letter ["," sum "," sum]] ")"
head   = letter {letter} | "{" letter {"," letter} ["=" sum | comparison] [("," | ":") condition] "}"
"""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from grading.arithmetic.functions import COMPARISONS
from grading.errors import Unreadable, quote
from grading.notation.ambiguity import ambiguous
from grading.notation.conditions import all_of, comparison
from grading.notation.indices import is_index
from grading.notation.tokens import OPERAND_STARTS, Token
from grading.tree import NOTHING, Node, Variable, apply, children, is_op, ungrouped, variables_in

if TYPE_CHECKING:
    from grading.notation.parser import Parser


@dataclass
class _Head:
    letters: list[str] = field(default_factory=list)
    low: Node = NOTHING
    high: Node = NOTHING
    condition: Node = NOTHING


def series(parser: "Parser", sign: Token) -> Node:
    """What follows a sum or product sign. Without an index, the tree's is NOTHING: see `bindings.py`."""
    if parser.next.kind in ("(", "[", "{"):
        return _in_brackets(parser, sign)
    head = _head(parser) if parser.skip("_") else _Head()
    if parser.next.kind not in (*OPERAND_STARTS, "|", "‖", "-", "+"):
        raise Unreadable(f"{quote(parser.since(sign))} needs a term after it, as in sum_i x_i.")
    outer, parser.bound = parser.bound, parser.bound | set(head.letters)
    node = parser.signed(parser.term)
    parser.bound = outer
    condition = head.condition
    indices: list[Node] = [Variable(letter) for letter in reversed(head.letters)]
    for index in indices or [NOTHING]:
        node, condition = apply(sign.value, node, index, head.low, head.high, condition), NOTHING
    return node


def _in_brackets(parser: "Parser", sign: Token) -> Node:
    name = parser.since(sign)
    term, *rest = [arg for row in parser.bracketed(parser.take()) for arg in row]
    if len(rest) == 1 and is_op(rest[0], "vector"):  # as sympy writes it
        rest = list(children(rest[0]))
    if rest:
        index, *limits = rest
        if not isinstance(index, Variable) or len(limits) not in (0, 2):
            raise Unreadable(f"Write {quote(parser.since(sign))} as {sign.value}(term, i, 1, n).")
        if index.name not in parser.letters and index.name not in parser.scope.indices:
            raise _taken(index.name)
        return apply(sign.value, term, index, *(limits or (NOTHING, NOTHING)), NOTHING)
    if (variables_in(term) & parser.letters) - parser.bound:
        if not name.isascii() or name.startswith("\\"):  # Σ(x_i - m)^2 is a sum of squares
            term = parser.term(parser.power(first=apply("group", term)))
        elif parser.next.kind == "^":
            inside = parser.since(sign).removeprefix(name)
            raise ambiguous(f"{name}{inside}^…", f"({name}{inside})^…", f"{name}({inside}^…)")
    return apply(sign.value, term, NOTHING, NOTHING, NOTHING, NOTHING)


def _head(parser: "Parser") -> _Head:
    if parser.next.kind in ("{", "("):
        opener = parser.take()
        with parser.closed_by("|"):
            head = _between_brackets(parser) if parser.next.kind == "number" else _in_head_brackets(parser)
        parser.close(opener)
    else:
        head = _Head([_letter(parser)])
        if is_index(parser, parser.next) and not parser.next.gap and parser.next.value != head.letters[0]:
            head.letters.append(_letter(parser))
    if head.high == NOTHING:
        head.high = _upper_limit(parser)
    return head


def _in_head_brackets(parser: "Parser") -> _Head:
    head = _Head([_letter(parser)])
    while parser.next.kind == "," and is_index(parser, parser.peek(1)):
        if parser.peek(2).kind not in (",", "=", "}", ")"):
            break
        parser.take()
        parser.descend()  # each letter is one more sum
        head.letters.append(_letter(parser))
    conditions = []
    if parser.skip("="):
        head.low = parser.sum()
    elif parser.next.kind in COMPARISONS:
        conditions.append(comparison(parser, Variable(head.letters[-1])))
    if parser.next.kind in (",", ":", "|"):
        parser.take()
        conditions.append(all_of(parser))
    if conditions:
        head.condition = conditions[0] if len(conditions) == 1 else apply("and", *conditions)
    return head


def _between_brackets(parser: "Parser") -> _Head:
    """As in 1 ≤ i ≤ n."""
    low = parser.sum()
    if parser.skip("≤"):
        letter = _letter(parser)
        if parser.skip("≤"):
            return _Head([letter], low, parser.sum())
    raise Unreadable("Write the limits of a sum as in sum_{i=1}^n.")


def _upper_limit(parser: "Parser") -> Node:
    token = parser.next
    if token.kind == "'" and "T" in parser.vocabulary.variables:  # which is no transpose here
        parser.take()
        return Variable("T")
    if not parser.skip("^"):
        return NOTHING
    limit = ungrouped(parser.atom())
    if parser.next.kind in ("+", "-") and not parser.next.gap and parser.peek(1).kind == "number":
        typed, step = parser.since(token)[1:], parser.text[parser.next.start : parser.peek(1).end]
        if typed[0] not in "{(":
            raise ambiguous(f"^{typed}{step}", f"^{{{typed}{step}}}", f"^{{{typed}}} ({step}…)")
    return limit


def _letter(parser: "Parser") -> str:
    token = parser.take()
    if is_index(parser, token):
        return token.value
    if token.kind in ("variable", "constant"):
        raise _taken(token.value)
    raise Unreadable("A sum or product needs a letter for its index, as in sum_i or sum_{i=1}^n.")


def _taken(name: str) -> Unreadable:
    return Unreadable(
        f"{quote(name)} already has a meaning here, so it cannot be an index. Use another letter."
    )
