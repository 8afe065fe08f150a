"""Boxes and lines in a picture. A point or a size is a complex number: x + yj, in pixels."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple


class Box(NamedTuple):
    centre: complex
    size: complex

    @property
    def corner(self) -> complex:
        """The top left one."""
        return self.centre - self.size / 2

    def overlaps(self, other: "Box") -> bool:
        apart, reach = other.centre - self.centre, (self.size + other.size) / 2
        return abs(apart.real) < reach.real and abs(apart.imag) < reach.imag

    def is_crossed_by(self, line: Sequence[complex]) -> bool:
        for start, end in pairwise(line):
            step = end - start
            reach = (abs(step.imag) * self.size.real + abs(step.real) * self.size.imag) / 2
            if abs(((self.centre - start) * step.conjugate()).imag) < reach and self.overlaps(
                around([start, end])
            ):
                return True
        return False

    def rim_towards(self, point: complex) -> complex:
        """Where a line from the centre leaves the box, whose ends are semicircles."""
        radius, straight = self.size.imag / 2, (self.size.real - self.size.imag) / 2
        way = (point - self.centre) / abs(point - self.centre)
        x, y = abs(way.real), abs(way.imag)
        if radius * x < straight * y:
            return self.centre + way * radius / y
        distance: float = straight * x + (radius**2 - (straight * y) ** 2) ** 0.5
        return self.centre + way * distance


def around(points: Iterable[complex]) -> Box:
    xs, ys = zip(*((point.real, point.imag) for point in points), strict=True)
    low, high = complex(min(xs), min(ys)), complex(max(xs), max(ys))
    return Box((low + high) / 2, high - low)


def smoothed(line: list[complex]) -> list[complex]:
    """Cuts off its corners, and then theirs."""
    for _ in range(3):
        cuts = [
            corner + (neighbour - corner) / 4
            for before, corner, after in zip(line, line[1:], line[2:], strict=False)
            for neighbour in (before, after)
        ]
        line = [line[0], *cuts, line[-1]]
    return line


def point_along(line: Sequence[complex], fraction: float) -> complex:
    remaining = fraction * sum(abs(end - start) for start, end in pairwise(line))
    for start, end in pairwise(line):
        if remaining < abs(end - start):
            return start + (end - start) * remaining / abs(end - start)
        remaining -= abs(end - start)
    return line[-1]
