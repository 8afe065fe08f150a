"""The grammar of a function and its arguments."""

from typing import TYPE_CHECKING

from grading.arithmetic.functions import FUNCTIONS, TRIGONOMETRIC, argument_counts
from grading.errors import Unreadable, quote
from grading.notation.ambiguity import Ambiguous, ambiguous
from grading.notation.conditions import probability
from grading.notation.grids import grid
from grading.notation.tokens import CLOSERS, ENCLOSING, OPERAND_STARTS, Token
from grading.tree import MINUS_ONE, Apply, Node, Number, apply, children, is_op, ungrouped

if TYPE_CHECKING:
    from grading.notation.parser import Parser


def call(parser: "Parser", token: Token) -> Node:
    op, extra, exponent = token.value, [], None
    spelling = parser.since(token).lower()
    if (op == "log" and parser.skip("_")) or (op == "root" and parser.next.kind == "["):
        extra = [ungrouped(parser.atom())]
    if parser.next.kind == "^" and op != "exp":
        parser.take()
        exponent = parser.signed(parser.atom)
        if ungrouped(exponent) == MINUS_ONE:
            if op not in TRIGONOMETRIC:
                raise Unreadable(f"{quote(parser.since(token))} is unclear. Put the power after the bracket.")
            op, exponent = f"a{op}", None
    args = probability(parser) if op == "P" else _arguments(parser, token)
    if op == "log" and len(args) > 1 and spelling.endswith("ln"):
        raise Ambiguous(f"{quote(parser.since(token))} needs one value. For another base, write log(8, 2).")
    if op == "abs" and parser.scope.shapes and not spelling.endswith("modulus"):
        op = "absolute"  # of each entry, where bars would give a length
    node = _applied(parser, token, op, args + extra)
    return node if exponent is None else apply("^", node, exponent)


def _applied(parser: "Parser", token: Token, op: str, args: list[Node]) -> Node:
    if op in ("min", "max") and len(args) == 1:
        if is_op(args[0], "vector"):
            args = list(children(args[0]))
        elif parser.scope.shapes:
            return apply(f"{op} of entries", *args)
    last = args[-1].digits if len(args) == 2 and isinstance(args[-1], Number) else ""
    if (op == "log" and last in ("2", "10")) or (op == "norm" and last in ("1", "2")):
        return apply(op + last, args[0])  # one tree for each way of typing it
    counts = argument_counts(token.value)
    if len(args) not in counts:
        needed = {1: "one value", 2: "two values"}[counts.start] + (" or more" if len(counts) > 2 else "")
        raise Unreadable(
            f"{quote(parser.since(token))} needs {needed} in its brackets. Write decimals as 2.5."
        )
    return Apply(op, tuple(args))


def _arguments(parser: "Parser", function: Token) -> list[Node]:
    name = parser.since(function)
    if parser.next.kind in ("(", "[", "{"):
        rows = parser.bracketed_arguments(function.value, function, parser.take())
        return rows[0] if len(rows) == 1 and function.value != "group" else [ungrouped(grid(rows))]
    if parser.next.kind not in (*OPERAND_STARTS, *ENCLOSING, "-"):
        raise Unreadable(f"{quote(name)} needs a value after it, as in {name}(2).")
    start = parser.next
    argument = parser.signed(parser.power)
    if parser.operand_follows() and parser.next.kind != "function" and function.value in FUNCTIONS:
        set_apart = parser.next.gap or (function.value == "sqrt" and parser.next.kind in CLOSERS)
        if function.value in TRIGONOMETRIC or not set_apart:
            inner, following = parser.since(start), parser.next
            parser.juxtaposed(argument)
            rest = parser.since(following)
            raise ambiguous(parser.since(function), f"{name}({inner}*{rest})", f"{name}({inner})*{rest}")
    return [argument]
