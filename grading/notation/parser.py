"""The grammar, by recursive descent.

sum      = term {("+" | "-" | "±") term}
term     = signs power {("*" | "/") signs power | power}
power    = atom {"!" | "%" | "'" | "^" signs power}
atom     = number | name | function argument | bracket | bars
bracket  = open sum {("," | ";") sum} close
"""

from collections.abc import Callable, Sequence

from grading.arithmetic.functions import FUNCTIONS, TRIGONOMETRIC, argument_counts
from grading.errors import Unreadable, quote
from grading.notation.ambiguity import Ambiguous, ambiguous
from grading.notation.bars import opens_inner_bars
from grading.notation.commas import refuse_unclear_arguments
from grading.notation.cursor import Cursor
from grading.notation.grids import grid
from grading.notation.tokens import CLOSERS, OPERAND_STARTS, Token, exact_number
from grading.tree import MINUS_ONE, Apply, Node, Number, Variable, apply, children, is_op, ungrouped

_SIGNS = {"-": "neg", "±": "±", "∓": "±", "+": ""}
_ENCLOSING = {"⌊": "floor", "⌈": "ceil", "|": "abs", "‖": "norm"}


class Parser(Cursor):
    def __init__(self, text: str, tokens: Sequence[Token]) -> None:
        super().__init__(text, tokens)
        self._closing_bar = ""

    def whole(self) -> Node:
        """All of the text, as one answer."""
        node = self._sum()
        self._finish()
        return node

    def whole_rows(self) -> list[list[Node]]:
        """All of the text, as entries between commas and semicolons."""
        rows = self._rows()
        self._finish()
        return rows

    def _finish(self) -> None:
        if self.next.kind != "end":
            raise self.unexpected()

    def _rows(self) -> list[list[Node]]:
        rows = [[self._sum()]]
        while self.next.kind in (",", ";"):
            separator = self.take()
            if self.next.kind in ("]", "⟧"):
                break
            if separator.kind == ";":
                rows.append([])
            rows[-1].append(self._sum())
        return rows

    def _sum(self) -> Node:
        terms = [self._signed(self._term)]
        while self.next.kind in _SIGNS:
            terms.append(self._signed(self._term))
        return terms[0] if len(terms) == 1 else Apply("+", tuple(terms))

    def _signed(self, operand: Callable[[], Node]) -> Node:
        if self.next.kind not in _SIGNS:
            return operand()
        op = _SIGNS[self.take().kind]
        self.descend()
        node = self._signed(operand)
        self.depth -= 1
        return apply(op, node) if op else node

    def _term(self) -> Node:
        first = self.next
        factors = [self._power()]
        while True:
            if self.skip("*"):
                factors.append(self._signed(self._power))
            elif self.next.kind == "/":
                factors.extend(self._divisor(first))
            elif self._operand_follows():
                factors.append(self._juxtaposed(factors[-1]))
            else:
                return factors[0] if len(factors) == 1 else Apply("*", tuple(factors))

    def _operand_follows(self) -> bool:
        kind = self.next.kind
        if kind == self._closing_bar == "|":
            return opens_inner_bars(self.text, self.next.start)
        return kind in OPERAND_STARTS or (kind in ("|", "‖") and kind != self._closing_bar)

    def _juxtaposed(self, left: Node) -> Node:
        before, start = self.last, self.next
        if start.kind == "number" and (before.kind in ("number", "%") or start.value.startswith(".")):
            both = quote(self.text[before.start : start.end])
            if start.value.startswith(".") and not start.gap:
                raise Unreadable(f"Check the point in {both}. To multiply, use *.")
            raise Unreadable(f"{both} is two values. Put an operation or a comma between them, or give one.")
        if before.kind == "number" and before.value.endswith(".") and start.kind == "(":
            raise Unreadable(f"Check the point in {quote(before.value + '(')}. To multiply, use *.")
        right = self._power()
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
        divisor = self._signed(self._power)
        bottom = self.since(start)
        if is_op(divisor, "%") and "%" not in top:
            raise ambiguous(self.since(first), f"({top}/{bottom[:-1]})%", f"{top}/({bottom})")
        if not self._operand_follows():
            return [apply("/", divisor)]
        start = self.next
        factor = self._juxtaposed(divisor)
        if is_op(ungrouped(factor), "vector", "matrix"):  # nobody divides by one of these
            return [apply("/", divisor), factor]
        while self._operand_follows():
            self._power()
        rest = self.since(start)
        raise ambiguous(self.since(first), f"{top}/({bottom}*{rest})", f"({top}/{bottom})*{rest}")

    def _power(self, in_exponent: bool = False) -> Node:
        outer = self.depth
        self.descend()
        start = self.next
        node = self._atom()
        while True:
            kind = self.next.kind
            if kind == "^":
                self.take()
                node = apply("^", node, self._signed(lambda: self._power(in_exponent=True)))
            elif kind in ("!", "%"):
                if self.last.kind == self.take().kind:
                    raise Unreadable(f"{quote(self.since(start))} is unclear. Use one {kind}, or brackets.")
                node = apply("factorial" if kind == "!" else "%", node)
            elif kind in ("'", "^-T") and not in_exponent:
                self.take()
                node = apply("transpose", node if kind == "'" else apply("^", node, MINUS_ONE))
            elif kind == ".dot":
                self.take()
                node = apply("dot", node, self._atom())
            else:
                self.depth = outer
                return node
            self.descend()

    def _atom(self) -> Node:
        kind = self.next.kind
        if kind not in OPERAND_STARTS and kind not in _ENCLOSING:
            raise self.missing_operand()
        token = self.take()
        if kind == "number":
            return exact_number(token.value)
        if kind == "variable":
            return Variable(token.value)
        if kind == "constant":
            return Apply(token.value)
        if kind == "identity":
            return apply("eye", exact_number(token.value))
        if kind == "function":
            return self._call(token)
        if kind in ("\\frac", "\\binom"):
            self.descend()
            return apply(
                "frac" if kind == "\\frac" else "binomial", ungrouped(self._atom()), ungrouped(self._atom())
            )
        if kind in _ENCLOSING:
            return self._enclosed(token)
        rows = self._bracketed(token)
        return grid(rows, kind)

    def _bracketed(self, opener: Token) -> list[list[Node]]:
        outer, self._closing_bar = self._closing_bar, opener.kind
        rows = self._rows()
        self.close(opener)
        self._closing_bar = outer
        return rows

    def _bracketed_arguments(self, op: str, function: Token, opener: Token) -> list[list[Node]]:
        start = self.index - 1
        rows = self._bracketed(opener)
        if len(rows[0]) > 1:
            refuse_unclear_arguments(op, self.taken_since(start), self.since(function))
        return rows

    def _enclosed(self, opener: Token) -> Node:
        op = _ENCLOSING[opener.kind]
        rows = self._bracketed_arguments(op, opener, opener)
        if op in ("abs", "norm") and self.skip("_"):
            if self.take().value not in ("1", "2"):
                raise Unreadable(f"{quote(self.since(opener))} is not a known norm. Use ‖v‖ or ‖v‖_1.")
            op = f"norm{self.last.value}"
        return apply(op, ungrouped(grid(rows)))

    def _call(self, token: Token) -> Node:
        self.descend()
        op, extra, exponent = token.value, [], None
        if (op == "log" and self.skip("_")) or (op == "root" and self.next.kind == "["):
            extra = [ungrouped(self._atom())]
        if self.next.kind == "^" and op != "exp":
            self.take()
            exponent = self._signed(self._atom)
            if ungrouped(exponent) == MINUS_ONE:
                if op not in TRIGONOMETRIC:
                    raise Unreadable(
                        f"{quote(self.since(token))} is unclear. Put the power after the bracket."
                    )
                op, exponent = f"a{op}", None
        args = self._arguments(token)
        if op == "log" and len(args) > 1 and self.text[token.start : token.end].lower().endswith("ln"):
            raise Ambiguous(f"{quote(self.since(token))} needs one value. For another base, write log(8, 2).")
        args += extra
        if op in ("min", "max") and len(args) == 1 and is_op(args[0], "vector"):
            args = list(children(args[0]))
        counts = argument_counts(op)
        if len(args) not in counts:
            needed = {1: "one value", 2: "two values"}[counts.start] + (" or more" if len(counts) > 2 else "")
            raise Unreadable(
                f"{quote(self.since(token))} needs {needed} in its brackets. Write decimals as 2.5."
            )
        if op == "log" and args[1:] and isinstance(args[1], Number) and args[1].digits in ("2", "10"):
            op, args = f"log{args[1].digits}", args[:1]  # one tree for each way of typing it
        call = Apply(op, tuple(args))
        return call if exponent is None else apply("^", call, exponent)

    def _arguments(self, function: Token) -> list[Node]:
        name = self.since(function)
        if self.next.kind in ("(", "[", "{"):
            rows = self._bracketed_arguments(function.value, function, self.take())
            return rows[0] if len(rows) == 1 and function.value != "group" else [ungrouped(grid(rows))]
        if self.next.kind not in (*OPERAND_STARTS, *_ENCLOSING, "-"):
            raise Unreadable(f"{quote(name)} needs a value after it, as in {name}(2).")
        start = self.next
        argument = self._signed(self._power)
        if self._operand_follows() and self.next.kind != "function" and function.value in FUNCTIONS:
            set_apart = self.next.gap or (function.value == "sqrt" and self.next.kind in CLOSERS)
            if function.value in TRIGONOMETRIC or not set_apart:
                inner, following = self.since(start), self.next
                self._juxtaposed(argument)
                rest = self.since(following)
                raise ambiguous(self.since(function), f"{name}({inner}*{rest})", f"{name}({inner})*{rest}")
        return [argument]


def _is_digits(node: Node) -> bool:
    return isinstance(node, Number) and node.digits.isdigit()
