"""What the names of a formula stand for, besides plain numbers."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from grading.arithmetic.sizes import Shape, Side
from grading.tree import Apply


@dataclass(frozen=True, eq=False)
class Scope:
    shapes: Mapping[str, Shape] = field(default_factory=dict)  # of vectors, matrices and samples
    rows: Mapping[str, str] = field(default_factory=dict)  # {"x": "X"} if x_i is row i of X
    sizes: frozenset[str] = frozenset()
    indices: Mapping[str, Side] = field(default_factory=dict)  # the free ones, and where each ends
    laws: Mapping[str, Apply] = field(default_factory=dict)  # of random variables: see `expectations.py`

    def sides_of(self, name: str) -> tuple[Side, ...]:
        """The range of each index that the variable can take."""
        shape = self.shapes.get(self.rows.get(name, name))
        if shape and name in self.rows:
            return tuple(shape)
        return shape.sides if shape else ()

    def is_event(self, name: str) -> bool:
        return name in self.laws and self.laws[name].op == "event"


NUMBERS_ONLY = Scope()
