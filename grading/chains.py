"""Picks the member of a chain that is marked: 11/122, of `11/122 ≈ 0.09016`."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import chain, islice
from typing import NamedTuple

from flint import arb, fmpq

from grading.arithmetic.effort import Budget, Exhausted, Precision, working_at
from grading.arithmetic.matrices import entries
from grading.arithmetic.programs import Point, Program
from grading.arithmetic.reals import Undefined, Unsure
from grading.arithmetic.shapes import resolve
from grading.arithmetic.sizes import Shape, widest
from grading.equivalence.samples import ordinary_points, scattered_points
from grading.errors import Unreadable
from grading.forms import Rules
from grading.parts import Kind
from grading.tree import Apply, Node, Number, Variable, is_op, whole_constant

_POINTS = 12
_DRIFT = fmpq(1, 200)
_WRAPPERS = ("vector", "matrix", "row", "group", "neg", "%", "transpose")
_BROKEN = "The two sides of an “=” here do not agree. Give only the final answer."


class Entries(NamedTuple):
    """The value of a member."""

    typed: list[arb]
    ranges: list[arb]  # all that each entry may have been rounded from
    is_calculation: bool

    def may_round(self, source: "Entries") -> bool:
        if len(source.typed) != len(self.typed) or not all(map(arb.overlaps, source.typed, self.ranges)):
            return False
        if source.is_calculation or not self.is_calculation:
            return True
        # A result may come from more figures than its working shows, but 0.75 + 0.13 is not 0.87.
        pairs = zip(source.typed, self.typed, strict=True)
        return not any(abs(result - working) > abs(working) * _DRIFT for result, working in pairs)


class Member:
    """One member, both as typed and with each number widened to all that rounds to it."""

    def __init__(self, tree: Node, shape: Shape, rules: Rules) -> None:
        self.is_calculation = False
        self.margins: dict[str, tuple[fmpq, fmpq]] = {}  # each widened number's value, and how far it may be
        self.has_decimals = False
        self._kind = rules.kind
        widened = self._widened(tree, is_entry=True)
        shaped = resolve(widened, rules.scope).fitted_to(shape)
        self.shape = shaped.shape
        self._program = Program(shaped.tree, shaped.matrix_work)

    def _widened(self, node: Node, *, is_entry: bool) -> Node:
        if isinstance(node, Number):
            self.has_decimals |= "." in node.digits
            if not (is_entry or _looks_rounded(node)):
                return node
            if len(node.digits) == 1 and self._kind is not Kind.INTEGER:
                return self._within(node, fmpq(1, 20))  # 0.997 is about 1, but 3/4 is not
            return self._within(node, _margin(node))
        match node:
            case Apply("*", (Number() as mantissa, Apply("^", (Number(digits="10"), _)) as power)) if (
                is_entry
            ):
                return Apply("*", (self._within(mantissa, _margin(mantissa)), power))
        is_entry = is_entry and is_op(node, *_WRAPPERS)
        self.is_calculation |= not is_entry and not is_op(node, "infinity")
        if isinstance(node, Variable):
            return node
        return Apply(node.op, tuple(self._widened(arg, is_entry=is_entry) for arg in node.args))

    def _within(self, number: Number, margin: fmpq) -> Variable:
        name = f"#{len(self.margins)}"
        self.margins[name] = number.value, margin
        return Variable(name)

    def at(self, point: Point, budget: Budget) -> Entries:
        typed = self._entries({**point, **{name: x for name, (x, _) in self.margins.items()}}, budget)
        ranges = {name: arb(x) + arb(0, arb(margin)) for name, (x, margin) in self.margins.items()}
        try:
            widened = self._entries({**point, **ranges}, budget) if ranges else typed
        except (Undefined, Unsure):
            widened = typed
        pairs = [(x, wide if wide.is_finite() else x) for x, wide in zip(typed, widened, strict=True)]
        if self._kind is Kind.SET:
            pairs.sort(key=lambda pair: pair[0].mid())
        return Entries([x for x, _ in pairs], [wide for _, wide in pairs], self.is_calculation)

    def _entries(self, point: Point, budget: Budget) -> list[arb]:
        try:
            value = self._program(point, Precision.QUICK, budget)
        except Unsure:
            with working_at(Precision.CAREFUL):
                value = self._program(point, Precision.CAREFUL, budget)
        return [arb(entry) for entry in entries(value)]


def most_exact(trees: Sequence[Node], rules: Rules) -> int:
    """The position of the member that the others are roundings of. Raises Unreadable if there is none."""
    shape = widest(resolve(tree, rules.scope).shape for tree in trees)
    members = [Member(tree, shape, rules) for tree in trees]
    either_way = shape.is_vector and rules.kind is not Kind.EXPRESSION
    if any(m.shape != shape and not (either_way and m.shape == shape.transposed) for m in members):
        raise Unreadable(_BROKEN)

    sources = _sources(members, rules)
    if not sources:
        raise Unreadable(_BROKEN)
    if rules.kind is Kind.INTEGER and whole_constant(trees[-1]) and not _is_whole(members[sources[0]], rules):
        return len(trees) - 1  # in 184.6 ≈ 185, the rounding is the last step of the work
    calculations = [i for i in sources if members[i].is_calculation]
    if not calculations:
        return min(sources, key=lambda i: sum(margin for _, margin in members[i].margins.values()))
    without_decimals = [i for i in calculations if not members[i].has_decimals]
    return without_decimals[-1] if without_decimals else calculations[0]


def _sources(members: list[Member], rules: Rules) -> list[int]:
    """The positions of the members that all the others could have been rounded from."""
    sources, compared = list(range(len(members))), False
    budget = Budget(Budget.WHOLE // 4)
    with working_at(Precision.QUICK):
        for point in _points(rules):
            try:
                values = [member.at(point, budget) for member in members]
            except (Undefined, Unsure):
                continue
            except Exhausted:
                break
            compared = True
            sources = [i for i in sources if all(value.may_round(values[i]) for value in values)]
    if not compared:
        raise Unreadable("The two sides of an “=” here cannot be compared. Give only the final answer.")
    return sources


def _points(rules: Rules) -> Iterator[Point]:
    if not rules.domains:
        return iter([{}])
    return islice(chain(ordinary_points(rules.domains), scattered_points(rules.domains)), _POINTS)


def _is_whole(member: Member, rules: Rules) -> bool:
    if rules.domains:
        return True
    with working_at(Precision.QUICK):
        (value,) = member.at({}, Budget()).typed
        return bool(value.contains_integer())


def _looks_rounded(number: Number) -> bool:
    """Whether a number in a calculation may have been rounded: 0.33 may, but not 0.5 or 12."""
    return "." in number.digits and len(Decimal(number.digits).as_tuple().digits) > 1


def _margin(number: Number) -> fmpq:
    """Half a unit in the last place typed."""
    _, digits, place = Decimal(number.digits).as_tuple()
    spare_zeros = 0
    if number.digits.isdecimal():  # 1230 may be 1234 to three figures
        spare_zeros = min(len(number.digits) - len(number.digits.rstrip("0")), max(len(digits) - 3, 0))
    return fmpq(10) ** (int(place) + spare_zeros) / 2
