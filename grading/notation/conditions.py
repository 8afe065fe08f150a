"""The grammar of what may hold or not: events, and the relations inside an indicator.

all_of    = either {"," either}
either    = negated {"and" negated} | negated {"or" negated}
negated   = "not" negated | (event | "(" all_of ")" | sum relation sum {relation sum}) {"^c"}
"""

from typing import TYPE_CHECKING

from grading.arithmetic.functions import COMPARISONS
from grading.errors import Unreadable, quote
from grading.notation.ambiguity import Ambiguous
from grading.notation.tokens import Token
from grading.tree import Node, Variable, apply

if TYPE_CHECKING:
    from grading.notation.parser import Parser

_BRACKETS = ("(", "[", "{")


def indicator(parser: "Parser") -> Node:
    opener = parser.take()
    with parser.closed_by(opener.kind):
        holds = all_of(parser)
    parser.close(opener)
    return apply("indicator", holds)


def probability(parser: "Parser") -> list[Node]:
    """The event in the brackets that follow, and then what is given, if anything is."""
    opener = parser.take()
    with parser.closed_by("|"):
        events = [all_of(parser)]
        if parser.skip("|"):
            events.append(all_of(parser))
    parser.close(opener)
    return events


def all_of(parser: "Parser") -> Node:
    members = [_either(parser)]
    while parser.skip(","):
        members.append(_either(parser))
    return _joined("and", members)


def comparison(parser: "Parser", left: Node) -> Node:
    """0 < z < 1 is two comparisons."""
    links: list[Node] = []
    while parser.next.kind in COMPARISONS:
        sign, right = parser.take().kind, parser.sum()
        links.append(apply(sign, left, right))
        left = right
    return _joined("and", links)


def _either(parser: "Parser") -> Node:
    start = parser.next
    members, joins = [_negated(parser)], set()
    while _word(parser.next) in ("and", "or") or _is_event(parser, parser.next):
        joins.add("and" if _is_event(parser, parser.next) else _word(parser.take()))  # P(AB)
        members.append(_negated(parser))
    if len(joins) > 1:
        raise Ambiguous(
            f"{quote(parser.since(start))} mixes “and” with “or”. Add brackets to say which is first."
        )
    return _joined("or" if "or" in joins else "and", members)


def _negated(parser: "Parser") -> Node:
    outer = parser.depth
    parser.descend()
    if _word(parser.next) == "not":
        parser.take()
        node: Node = apply("not", _negated(parser))
    else:
        node = _simple(parser)
        while parser.skip("complement"):
            parser.descend()
            node = apply("not", node)
    parser.depth = outer
    return node


def _simple(parser: "Parser") -> Node:
    start = parser.next
    if _is_event(parser, start):
        return Variable(parser.take().value)
    if start.kind in _BRACKETS and _holds_a_condition(parser):
        opener = parser.take()
        node = all_of(parser)
        parser.close(opener)
        return node
    left = parser.sum()
    if parser.next.kind not in COMPARISONS:
        raise Unreadable(f"{quote(parser.since(start))} is not an event, nor a relation such as z > 0.")
    return comparison(parser, left)


def _holds_a_condition(parser: "Parser") -> bool:
    """Whether the brackets that follow hold a condition, and not one side of a comparison."""
    inside = parser.inside_brackets()
    if parser.peek(len(inside) + 2).kind in (*COMPARISONS, "+", "-", "*", "/", "^"):
        return False
    return any(token.kind in COMPARISONS or _is_event(parser, token) for token in inside)


def _is_event(parser: "Parser", token: Token) -> bool:
    return token.kind == "variable" and parser.scope.is_event(token.value)


def _word(token: Token) -> str:
    return token.value.lower() if token.kind == "word" else ""


def _joined(op: str, members: list[Node]) -> Node:
    return members[0] if len(members) == 1 else apply(op, *members)
