"""The grammar of an entry: y_i, y[i], y^{(i)}, X_ij, X_{i,j}, x_j^{(i)} and (Xw)_i."""

from typing import TYPE_CHECKING

from grading.errors import Unreadable
from grading.notation.ambiguity import ambiguous
from grading.notation.tokens import Token, exact_number
from grading.tree import Node, Number, Variable, apply, children, is_op

if TYPE_CHECKING:
    from grading.notation.parser import Parser

_IN_AN_INDEX = frozenset({"index", "number", ",", "+", "-"})


def indexed(parser: "Parser", node: Node, start: Token, *, in_exponent: bool) -> Node | None:
    """The entry of `node` that the next tokens pick, if they pick one. `node` began at `start`."""
    kind = parser.next.kind
    if kind == "^":
        return _by_superscript(parser, node, start)
    if in_exponent and not _open_sides(parser, node) and start.kind != "function":
        return None  # in x^2_i, the index is that of x
    if kind == "[" and _holds_indices(parser, node, start):
        return _entry(parser, node, _in_brackets(parser))
    if kind != "_":
        return None
    parser.take()
    if is_op(node, "^", "transpose") and isinstance(base := children(node)[0], Variable):
        places = _subscripts(parser, base)
        shape = parser.scope.shapes.get(base.name)
        if not shape or shape.is_vector or (is_op(node, "^") and not shape.is_square):
            return apply(
                "^" if is_op(node, "^") else "transpose", _entry(parser, base, places), *children(node)[1:]
            )
        if is_op(node, "^") and isinstance(children(node)[1], Number):
            power, _, place = parser.since(start).partition("_")
            name, _, exponent = power.partition("^")
            raise ambiguous(parser.since(start), f"({power})_{place}", f"({name}_{place})^{exponent}")
        return _entry(parser, node, places)
    return _entry(parser, node, _subscripts(parser, node))


def refuse_bare_index(parser: "Parser", left: Node) -> None:
    """In yi and y(i), the index would be taken for a factor."""
    if not isinstance(left, Variable) or not parser.scope.sides_of(left.name) or parser.next.gap:
        return
    in_brackets = parser.next.kind == "(" and parser.peek(2).kind in (")", ",")
    letter = parser.peek(1) if in_brackets else parser.next
    if is_index(parser, letter):
        typed = parser.text[parser.last.start : parser.peek(2 if in_brackets else 0).end]
        raise ambiguous(typed, f"{left.name}_{letter.value}", f"{left.name}*{letter.value}")


def is_index(parser: "Parser", token: Token) -> bool:
    return token.kind == "index" or (token.kind == "variable" and token.value in parser.scope.indices)


def _is_size(parser: "Parser", token: Token) -> bool:
    return token.kind == "variable" and token.value in parser.scope.sizes


def _open_sides(parser: "Parser", node: Node) -> tuple[int | str, ...]:
    """The ranges of the indices that a variable, with those that it has, can still take."""
    base, *places = children(node) if is_op(node, "entry") else (node,)
    return parser.scope.sides_of(base.name)[len(places) :] if isinstance(base, Variable) else ()


def _entry(parser: "Parser", node: Node, places: list[Node]) -> Node:
    if is_op(node, "entry") and _open_sides(parser, node):  # X[i][j]
        return apply("entry", *children(node), *places)
    return apply("entry", node, *places)


def _subscripts(parser: "Parser", node: Node) -> list[Node]:
    sides = _open_sides(parser, node)
    if parser.next.kind in ("{", "("):
        return _in_brackets(parser)
    if parser.next.kind not in ("index", "variable", "number"):
        raise Unreadable("An index is missing after “_”. Add a letter or a number.")
    tokens = [parser.take()]
    following = parser.next
    is_last_column = _is_size(parser, following) and following.value in sides[1:]
    if not following.gap and (is_index(parser, following) or following.kind == "number" or is_last_column):
        tokens.append(parser.take())
    digits = tokens[0].value
    if len(sides) == 2 and len(tokens) == 1 and len(digits) == 2 and digits.isdecimal():  # A_12
        return [exact_number(digit) for digit in digits]
    return list(map(_place, tokens))


def _place(token: Token) -> Node:
    return exact_number(token.value) if token.kind == "number" else Variable(token.value)


def _in_brackets(parser: "Parser") -> list[Node]:
    places = [place for row in parser.bracketed(parser.take()) for place in row]
    factors = children(places[0]) if len(places) == 1 and is_op(places[0], "*") else ()
    if factors and all(isinstance(factor, Variable) for factor in factors):  # X_{i j}
        return list(factors)
    return places


def _holds_indices(parser: "Parser", node: Node, start: Token) -> bool:
    """Whether the square brackets that follow pick an entry, rather than hold a factor."""
    inside = parser.inside_brackets()
    if not inside or not all(
        token.kind in _IN_AN_INDEX or is_index(parser, token) or _is_size(parser, token) for token in inside
    ):
        return False
    has_letter = any(is_index(parser, token) for token in inside)
    sides = _open_sides(parser, node)
    if not sides:
        is_compound = parser.last.kind in (")", "]", "'")
        return is_compound and not parser.next.gap and (has_letter or [t.kind for t in inside] == ["number"])
    count = 1 + sum(token.kind == "," for token in inside)
    if not has_letter and count > 1 and sides[-1] == count:  # A[1, 2] is also a matrix times a vector
        if count == len(sides) and not parser.next.gap:
            name, listed = parser.since(start), parser.text[inside[0].start : inside[-1].end]
            raise ambiguous(f"{name}[{listed}]", f"{name}_{{{listed}}}", f"{name}*[{listed}]")
        return False
    return has_letter or not parser.next.gap


def _by_superscript(parser: "Parser", node: Node, start: Token) -> Node | None:
    sides = _open_sides(parser, node)
    kinds = [parser.peek(ahead).kind for ahead in range(1, 6)]
    is_braced = kinds[:2] == ["{", "("] and kinds[3:] == [")", "}"]
    if not sides or not (is_braced or (kinds[0], kinds[2]) == ("(", ")")):
        return None
    count = 6 if is_braced else 4
    token = parser.peek(count // 2)
    base, *places = children(node) if is_op(node, "entry") else (node,)
    assert isinstance(base, Variable)
    is_bare = len(sides) == 2 and parser.peek(count).kind != "_"
    if is_bare and base.name not in parser.scope.rows:
        return None  # a power of a matrix
    if not is_index(parser, token):
        if not is_braced or not (token.kind == "number" or _is_size(parser, token)):
            return None
        if len(sides) == 1:
            name, typed = parser.since(start), parser.text[start.start : parser.peek(count - 1).end]
            entry = f"{base.name}_{{{token.value},…}}" if places else f"{name}_{token.value}"
            raise ambiguous(typed, entry, f"{name}^{token.value}")
    for _ in range(count):
        parser.take()
    return apply("entry", base, _place(token), *places)
