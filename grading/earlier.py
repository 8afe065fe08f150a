"""The answer to an earlier part, which a later part may have been worked from."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import islice

from flint import arb, fmpq

from grading.answers import ParsedAnswer, value_of
from grading.arithmetic.effort import Budget, Precision, working_at
from grading.arithmetic.matrices import entries
from grading.arithmetic.numerals import as_float
from grading.arithmetic.reals import ZERO, Real, is_infinite, magnitude
from grading.arithmetic.sizes import SCALAR
from grading.equivalence.comparison import matches
from grading.forms import Rules
from grading.parts import Kind
from grading.tree import Apply, Node, Number, apply, children, is_op, number, ungrouped, variables_in, walk

LARGEST_NUMBER = 40  # nodes of its tree, beyond which it is carried as a long decimal
LARGEST_FORMULA = 2000

Entries = tuple[Node, ...]  # row by row. A number or a formula is one entry


@dataclass(frozen=True)
class EarlierAnswer:
    rules: Rules
    truth: ParsedAnswer
    typed: ParsedAnswer | None = None  # None if it was blank or unreadable
    earned_by: ParsedAnswer | None = None  # the key that it matched: the true one, or a carried one

    @property
    def is_given(self) -> bool:
        return self.typed is not None

    @property
    def is_wrong(self) -> bool:
        return self.typed is not None and self.earned_by is not self.truth

    def versions(self, budget: Budget) -> list[Entries]:
        """What a student may have gone on from: what they typed, or that unrounded. A blank is the key."""
        sources = [self.typed, self.earned_by] if self.typed else [self.truth]
        found = (self._entries(source, budget) for source in sources if source)
        return list(dict.fromkeys(each for each in found if each))

    def as_one(self, parts: Entries) -> Node:
        """The entries as one tree, of the key's own size."""
        if len(parts) == 1:
            return parts[0]
        width = self.truth.shaped.shape.columns
        if width == 1 or isinstance(width, str):
            return Apply("vector", parts)
        return apply("matrix", *(Apply("row", parts[at : at + width]) for at in range(0, len(parts), width)))

    def copies(self, places: Collection[int | None]) -> list[Node]:
        """What a later answer that uses these entries might merely repeat."""
        return [self.typed.typed] if self.typed else []

    def is_all(self, whole: int, budget: Budget) -> bool:
        """Whether what was typed is this number, in every entry."""
        if self.typed is None:
            return False
        if variables_in(self.typed.typed):
            return matches(self.typed, ParsedAnswer.of(number(whole), self.rules), self.rules, budget)
        return all(arb(value).contains(whole) for value in _values(self.typed, budget))

    def _entries(self, source: ParsedAnswer, budget: Budget) -> Entries:
        """Empty if the source is not of the key's size, or too large to carry."""
        source, wanted = source.fitted_to(self.truth), self.truth.shaped.shape
        if _size(source.typed) > LARGEST_FORMULA and self.rules.domains:
            return ()
        if self.rules.kind is Kind.EXPRESSION:
            return (source.typed,) if source.shaped.shape == wanted else ()
        if source.shaped.shape not in (wanted, wanted.transposed if wanted.is_vector else wanted):
            return ()
        if self.rules.domains:
            return (source.typed,) if wanted == SCALAR else tuple(_cells(source.typed))
        values = _values(source, budget)
        if any(map(is_infinite, values)):
            return ()
        cells: list[Node | None] = [source.typed] if wanted == SCALAR else [*_cells(source.typed)]
        if len(cells) != len(values):
            cells = [None] * len(values)
        parts = list(map(_compact, values, cells))
        if self.rules.kind is Kind.SET:  # each member takes the place of the key's member of the same rank
            by_rank = dict(zip(_ranking(_values(self.truth, budget)), _ranking(values), strict=True))
            parts = [parts[by_rank[place]] for place in range(len(parts))]
        return tuple(parts)


@dataclass(frozen=True)
class EarlierTable:
    """Each box is one entry."""

    boxes: tuple[EarlierAnswer, ...]
    shows_method: bool = False  # so that a 0, a 1 or a copy that follows from it is no guess

    @property
    def is_given(self) -> bool:
        return any(box.is_given for box in self.boxes)

    @property
    def is_wrong(self) -> bool:
        return any(box.is_wrong for box in self.boxes)

    def versions(self, budget: Budget) -> list[Entries]:
        found = [box.versions(budget) or [(box.truth.typed,)] for box in self.boxes]
        return list(dict.fromkeys(tuple(each[which][0] for each in found) for which in (0, -1)))

    def as_one(self, parts: Entries) -> Node:
        return Apply("vector", parts)

    def copies(self, places: Collection[int | None]) -> list[Node]:
        return [tree for place, box in enumerate(self.boxes) if place in places for tree in box.copies(())]

    def is_all(self, whole: int, budget: Budget) -> bool:
        return all(box.is_all(whole, budget) for box in self.boxes if box.is_given)


Earlier = EarlierAnswer | EarlierTable


def _values(source: ParsedAnswer, budget: Budget) -> list[Real]:
    return entries(value_of(source.program, {}, budget))


def _ranking(values: list[Real]) -> list[int]:
    return sorted(range(len(values)), key=lambda place: as_float(values[place]))


def _cells(tree: Node) -> list[Node]:
    """The entries of a list that is written out, and none for one that is a calculation."""
    tree = ungrouped(tree)
    if is_op(tree, "matrix"):
        return [cell for row in children(tree) for cell in children(row)]
    return list(children(tree)) if is_op(tree, "vector") else []


def _size(tree: Node) -> int:
    return sum(1 for _ in islice(walk(tree), LARGEST_FORMULA + 1))


def _compact(value: Real, tree: Node | None) -> Node:
    """A small tree of the same value, so that a chain of parts cannot grow without bound."""
    if isinstance(value, fmpq):
        return Number(value)
    if tree and _size(tree) <= LARGEST_NUMBER:
        return tree
    with working_at(Precision.QUICK):
        return Number(value.mid().fmpq() if abs(magnitude(value)) < Precision.DEEP else ZERO)
