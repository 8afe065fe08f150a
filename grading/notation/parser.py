"""The grammar, by recursive descent.

sum      = term {("+" | "-" | "±") term}
term     = signs power {("*" | "·" | "⊙" | "/") signs power | power}
power    = atom {"!" | "%" | "'" | "^" signs power | index}
atom     = number | name | call | series | indicator | bracket | bars
bracket  = open sum {("," | ";") sum} close

The other rules are in `calls`, `series`, `indices` and `conditions`.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from grading.errors import Unreadable, quote
from grading.notation.ambiguity import Ambiguous, ambiguous
from grading.notation.bars import is_squared_norm, opens_inner_bars, with_abs_settled
from grading.notation.bindings import with_indices_bound
from grading.notation.calls import call
from grading.notation.commas import refuse_unclear_arguments
from grading.notation.conditions import indicator
from grading.notation.cursor import Cursor
from grading.notation.grids import grid
from grading.notation.indices import indexed, refuse_bare_index
from grading.notation.series import series
from grading.notation.tokens import ENCLOSING, OPERAND_STARTS, Token, exact_number
from grading.notation.vocabulary import AllowedNames
from grading.tree import MINUS_ONE, SERIES, Apply, Node, Number, Variable, apply, children, is_op, ungrouped

_SIGNS = {"-": "neg", "±": "±", "∓": "±", "+": ""}


class Parser(Cursor):
    def __init__(self, text: str, tokens: Sequence[Token], vocabulary: AllowedNames) -> None:
        super().__init__(text, tokens)
        self.vocabulary, self.scope = vocabulary, vocabulary.scope
        self.letters = {token.value for token in tokens if token.kind == "index"}
        self.bound: set[str] = set()  # the indices of the sums that are open
        self._has_series = False
        self._closing_bar = ""

    def whole(self) -> Node:
        """All of the text, as one answer."""
        node = self.sum()
        self._finish()
        return self._settled(node)

    def whole_rows(self) -> list[list[Node]]:
        """All of the text, as entries between commas and semicolons."""
        rows = self._rows()
        self._finish()
        return [list(map(self._settled, row)) for row in rows]

    def _settled(self, node: Node) -> Node:
        """Decides what only a whole formula can show: the meaning of `abs`, and the range of each index."""
        node = with_abs_settled(node, self.scope)
        if not self.letters and not self._has_series:
            return node
        return with_indices_bound(node, self.letters, self.vocabulary)

    def _finish(self) -> None:
        if self.next.kind != "end":
            raise self.unexpected()

    def _rows(self) -> list[list[Node]]:
        rows = [[self.sum()]]
        while self.next.kind in (",", ";"):
            separator = self.take()
            if self.next.kind in ("]", "⟧"):
                break
            if separator.kind == ";":
                rows.append([])
            rows[-1].append(self.sum())
        return rows

    def sum(self) -> Node:
        terms = [self.signed(self.term)]
        while self.next.kind in _SIGNS:
            terms.append(self.signed(self.term))
        return terms[0] if len(terms) == 1 else Apply("+", tuple(terms))

    def signed(self, operand: Callable[[], Node]) -> Node:
        if self.next.kind not in _SIGNS:
            return operand()
        op = _SIGNS[self.take().kind]
        self.descend()
        node = self.signed(operand)
        self.depth -= 1
        return apply(op, node) if op else node

    def term(self, leading: Node | None = None) -> Node:
        """`leading` is the first factor, if that has been read already."""
        first = self.next
        factors = [leading or self.power()]
        while True:
            if self.skip("*"):
                factors.append(self.signed(self.power))
            elif self.next.kind in ("·", "⊙"):
                factors.append(apply(self.take().kind, self.signed(self.power)))
            elif self.next.kind == "/":
                factors.extend(self._divisor(first))
            elif self.operand_follows():
                factors.append(self.juxtaposed(factors[-1]))
            else:
                return factors[0] if len(factors) == 1 else Apply("*", tuple(factors))

    def operand_follows(self) -> bool:
        kind = self.next.kind
        if kind == self._closing_bar == "|":
            return opens_inner_bars(self.text, self.next.start)
        return kind in OPERAND_STARTS or (kind in ("|", "‖") and kind != self._closing_bar)

    def _series_follows(self) -> bool:
        """A sum sign ends a divisor, so that 1/n sum_i y_i is the mean."""
        return self.next.kind == "function" and self.next.value in SERIES

    def juxtaposed(self, left: Node) -> Node:
        before, start = self.last, self.next
        if start.kind == "number" and (before.kind in ("number", "%") or start.value.startswith(".")):
            both = quote(self.text[before.start : start.end])
            if start.value.startswith(".") and not start.gap:
                raise Unreadable(f"Check the point in {both}. To multiply, use *.")
            raise Unreadable(f"{both} is two values. Put an operation or a comma between them, or give one.")
        if before.kind == "number" and before.value.endswith(".") and start.kind == "(":
            raise Unreadable(f"Check the point in {quote(before.value + '(')}. To multiply, use *.")
        refuse_bare_index(self, left)
        right = self.power()
        if is_op(left, "%") and not isinstance(children(left)[0], Number):
            raise Ambiguous(f"{quote(self.since(before))} is unclear: % means hundredths, not a remainder.")
        if start.kind == "\\frac" and is_op(right, "frac") and all(map(_is_digits, (left, *children(right)))):
            units, fraction = before.value, self.since(start)
            raise ambiguous(self.since(before), f"{units}+{fraction}", f"{units}*{fraction}")
        return right

    def _divisor(self, first: Token) -> list[Node]:
        top = self.since(first)
        self.take()
        start = self.next
        divisor = self.signed(self.power)
        bottom = self.since(start)
        if is_op(divisor, "%") and "%" not in top:
            raise ambiguous(self.since(first), f"({top}/{bottom[:-1]})%", f"{top}/({bottom})")
        if not self.operand_follows() or self._series_follows():
            return [apply("/", divisor)]
        start = self.next
        factor = self.juxtaposed(divisor)
        if is_op(ungrouped(factor), "vector", "matrix"):  # nobody divides by one of these
            return [apply("/", divisor), factor]
        is_set_apart = bool(start.gap) or (top.strip(), bottom) == ("1", "2")
        is_a_count = isinstance(divisor, Number) or bottom in self.scope.sizes or bottom.startswith("(")
        if is_set_apart and is_a_count and is_squared_norm(factor):  # as in 1/2 ‖w‖^2
            return [apply("/", divisor), factor]
        while self.operand_follows() and not self._series_follows():
            self.power()
        rest = self.since(start)
        raise ambiguous(self.since(first), f"{top}/({bottom}*{rest})", f"({top}/{bottom})*{rest}")

    def power(self, in_exponent: bool = False, first: Node | None = None) -> Node:
        """`first` is the atom, if that has been read already."""
        outer = self.depth
        self.descend()
        start = self.next
        node = first or self.atom()
        while True:
            kind = self.next.kind
            may_index = kind in ("_", "[", "^") and self.scope.shapes
            if may_index and (entry := indexed(self, node, start, in_exponent=in_exponent)):
                node = entry
            elif kind == "^":
                self.take()
                node = apply("^", node, self.signed(lambda: self.power(in_exponent=True)))
            elif kind in ("!", "%"):
                if self.last.kind == self.take().kind:
                    raise Unreadable(f"{quote(self.since(start))} is unclear. Use one {kind}, or brackets.")
                node = apply("factorial" if kind == "!" else "%", node)
            elif kind in ("'", "^-T") and not in_exponent:
                self.take()
                node = apply("transpose", node if kind == "'" else apply("^", node, MINUS_ONE))
            elif kind == ".dot":
                self.take()
                node = apply("dot", node, self.atom())
            else:
                self.depth = outer
                return node
            self.descend()

    def atom(self) -> Node:
        kind = self.next.kind
        if kind not in OPERAND_STARTS and kind not in ENCLOSING:
            raise self.missing_operand()
        token = self.take()
        if kind == "number":
            return exact_number(token.value)
        if kind in ("variable", "index"):
            if self.scope.is_event(token.value):
                raise Unreadable(f"{quote(token.value)} is an event, so it must be inside P(…).")
            return Variable(token.value)
        if kind == "constant":
            return Apply(token.value)
        if kind == "identity":
            return apply("eye", exact_number(token.value))
        if kind == "indicator":
            return indicator(self)
        if kind == "function":
            self.descend()
            self._has_series |= token.value in SERIES
            return series(self, token) if token.value in SERIES else call(self, token)
        if kind in ("\\frac", "\\binom"):
            self.descend()
            return apply(
                "frac" if kind == "\\frac" else "binomial", ungrouped(self.atom()), ungrouped(self.atom())
            )
        if kind in ENCLOSING:
            return self._enclosed(token)
        rows = self.bracketed(token)
        if kind == "⟨" and self.scope.shapes and [len(row) for row in rows] == [2]:
            return apply("inner", *rows[0])
        return grid(rows, kind)

    @contextmanager
    def closed_by(self, bar: str) -> Iterator[None]:
        """Reads what a bracket holds. If `bar` is a bar, one of those ends it, and opens no new pair."""
        outer, self._closing_bar = self._closing_bar, bar
        yield
        self._closing_bar = outer

    def bracketed(self, opener: Token) -> list[list[Node]]:
        with self.closed_by(opener.kind):
            rows = self._rows()
        self.close(opener)
        return rows

    def bracketed_arguments(self, op: str, function: Token, opener: Token) -> list[list[Node]]:
        start = self.index - 1
        rows = self.bracketed(opener)
        if len(rows[0]) > 1:
            refuse_unclear_arguments(op, self.taken_since(start), self.since(function))
        return rows

    def _enclosed(self, opener: Token) -> Node:
        op = ENCLOSING[opener.kind]
        rows = self.bracketed_arguments(op, opener, opener)
        if op in ("abs", "norm") and self.skip("_"):
            if self.take().value not in ("1", "2"):
                raise Unreadable(f"{quote(self.since(opener))} is not a known norm. Use ‖v‖ or ‖v‖_1.")
            op = f"norm{self.last.value}"
        return apply(op, ungrouped(grid(rows)))


def _is_digits(node: Node) -> bool:
    return isinstance(node, Number) and node.digits.isdigit()
