"""Finds the range of each index from what it indexes, and refuses ranges that conflict."""

from dataclasses import dataclass

from grading.arithmetic.scope import Scope
from grading.arithmetic.shaped import length
from grading.arithmetic.sizes import Side
from grading.errors import Unreadable, quote
from grading.tree import Node, Number, Variable, number, variables_in


@dataclass
class _Index:
    name: str
    side: Side | None = None


class Ranges:
    def __init__(self, scope: Scope) -> None:
        self._sizes = scope.sizes
        self._indices = [_Index(name, side) for name, side in scope.indices.items()]  # the innermost last

    def open(self, name: str) -> None:
        self._indices.append(_Index(name))

    def note(self, place: Node, side: Side) -> None:
        """That `place` picks one of `side` entries."""
        if isinstance(place, Number):
            if place.value.q != 1 or place.value < 1 or (isinstance(side, int) and place.value > side):
                raise Unreadable(f"There is no entry {place.digits}. These entries count from 1 to {side}.")
        elif isinstance(place, Variable):
            index = next((each for each in reversed(self._indices) if each.name == place.name), None)
            if index and index.side is None:
                index.side = side
            elif index and index.side != side:
                raise _conflict(index.name, index.side, side)
            elif not index and place.name in self._sizes and place.name != side:
                raise Unreadable(f"There may be no entry {place.name}. These entries count from 1 to {side}.")

    def close(self, low: Node | None, high: Node | None) -> tuple[Node, Node]:
        """The limits of the innermost sum: those typed, or else those of what it indexes."""
        index = self._indices.pop()
        name, side = index.name, index.side
        if side is not None and isinstance(low, Number) and low.value < 1:
            raise Unreadable(f"The range of {quote(name)} starts at {low.digits}, but entries count from 1.")
        if high is None:
            if side is None:
                raise Unreadable(
                    f"The index {quote(name)} has no range, as it picks no entry. "
                    f"Give its limits, as in sum_{{{name}=1}}^{min(self._sizes, default='5')}."
                )
            high = length(side).tree
        elif side is not None:
            sizes = variables_in(high) & self._sizes
            if sizes and side not in sizes:
                raise _conflict(name, min(sizes), side)
            if isinstance(high, Number) and isinstance(side, int) and high.value > side:
                raise _conflict(name, high.digits, side)
        return low or number(1), high


def _conflict(name: str, one: Side | None, other: Side) -> Unreadable:
    return Unreadable(
        f"The ranges of {quote(name)} conflict: it runs to {one} in one place, and to {other} in another."
    )
