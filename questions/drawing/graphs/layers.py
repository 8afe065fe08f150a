"""Sorts numbered nodes into layers, with few crossings, and spaces them along each layer."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from graphlib import TopologicalSorter
from itertools import combinations, count, pairwise
from statistics import fmean

SWEEPS = 6

Link = tuple[int, int]
Layer = list[int]


@dataclass(frozen=True)
class Layering:
    """An edge that skips a layer passes through a bend in it, which is numbered after the nodes."""

    layers: list[Layer]
    routes: list[list[int]]  # for each edge: its start, its bends and its end

    def positions(self, breadths: Mapping[int, float], gap: float) -> dict[int, float]:
        """Where each lies along its layer: as near the middle of its neighbours as the others allow."""
        neighbours = _neighbours(self.routes)
        places: dict[int, float] = {}
        for layer in self.layers:
            places |= _packed(layer, [0] * len(layer), breadths, gap)
        for _ in range(SWEEPS):
            for fixed, moving in _down_and_up(self.layers):
                wishes = [_middle(node, neighbours, fixed, places) for node in moving]
                places |= _packed(moving, wishes, breadths, gap)
        return places


def layering(node_count: int, edges: Sequence[Link]) -> Layering:
    depths = _depths(node_count, edges)
    bends = count(node_count)
    routes = []
    for start, end in edges:
        step = 1 if depths[end] > depths[start] else -1
        skipped = {next(bends): depth for depth in range(depths[start] + step, depths[end], step)}
        depths |= skipped
        routes.append([start, *skipped, end])
    layers = [
        sorted(node for node in depths if depths[node] == depth) for depth in sorted({*depths.values()})
    ]
    return Layering(_untangled(layers, routes), routes)


def _depths(node_count: int, edges: Sequence[Link]) -> dict[int, int]:
    children = _without_cycles(node_count, edges)
    parents = {node: [each for each in children if node in children[each]] for node in children}
    depths: dict[int, int] = {}
    for node in TopologicalSorter(parents).static_order():
        depths[node] = max((depths[parent] + 1 for parent in parents[node]), default=0)
    for node in children:
        if children[node] and not parents[node]:  # an input stands just before its first use
            depths[node] = min(depths[child] for child in children[node]) - 1
    return depths


def _without_cycles(node_count: int, edges: Sequence[Link]) -> dict[int, set[int]]:
    """The children of each node, leaving out any edge that closes a cycle."""
    children: dict[int, set[int]] = {node: set() for node in range(node_count)}
    reached = {node: {node} for node in children}
    for start, end in edges:
        if start not in reached[end]:
            children[start].add(end)
            for descendants in reached.values():
                if start in descendants:
                    descendants |= reached[end]
    return children


def _untangled(layers: list[Layer], routes: list[list[int]]) -> list[Layer]:
    """The author's order stays unless another has fewer crossings."""
    neighbours = _neighbours(routes)
    orders = [[layer.copy() for layer in layers]]
    for _ in range(SWEEPS):
        for fixed, moving in _down_and_up(layers):
            places = {node: place for layer in (fixed, moving) for place, node in enumerate(layer)}
            wishes = {node: _middle(node, neighbours, fixed, places) for node in moving}
            moving.sort(key=wishes.__getitem__)
            if layers not in orders:
                orders.append([layer.copy() for layer in layers])
    return min(orders, key=lambda order: _crossings(order, neighbours))


def _crossings(layers: list[Layer], neighbours: Mapping[int, set[int]]) -> int:
    total = 0
    for upper, lower in pairwise(layers):
        links = [
            (i, j) for i, a in enumerate(upper) for j, b in enumerate(lower) if b in neighbours.get(a, ())
        ]
        total += sum((a - c) * (b - d) < 0 for (a, b), (c, d) in combinations(links, 2))
    return total


def _neighbours(routes: list[list[int]]) -> dict[int, set[int]]:
    neighbours: dict[int, set[int]] = {}
    for route in routes:
        for one, other in pairwise(route):
            neighbours.setdefault(one, set()).add(other)
            neighbours.setdefault(other, set()).add(one)
    return neighbours


def _down_and_up(layers: list[Layer]) -> Iterator[tuple[Layer, Layer]]:
    yield from pairwise(layers)
    yield from pairwise(reversed(layers))


def _middle(
    node: int, neighbours: Mapping[int, set[int]], among: Layer, places: Mapping[int, float]
) -> float:
    near = [places[other] for other in among if other in neighbours.get(node, ())]
    return fmean(near) if near else places[node]


def _packed(
    layer: Layer, wishes: Sequence[float], breadths: Mapping[int, float], gap: float
) -> dict[int, float]:
    """The places nearest to the wishes at which none overlap. Nodes that would collide move as a block."""
    offsets = [0.0]
    for one, other in pairwise(layer):
        offsets.append(offsets[-1] + (breadths[one] + breadths[other]) / 2 + gap)
    blocks: list[list[float]] = []
    for wish, offset in zip(wishes, offsets, strict=True):
        block = [wish - offset]
        while blocks and fmean(blocks[-1]) > fmean(block):
            block = blocks.pop() + block
        blocks.append(block)
    shifts = [fmean(block) for block in blocks for _ in block]
    return {node: shift + offset for node, shift, offset in zip(layer, shifts, offsets, strict=True)}
