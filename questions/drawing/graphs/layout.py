"""Places a graph's nodes, edges and labels, as closely as they can still be read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from questions.drawing.graphs.geometry import Box, around, point_along, smoothed
from questions.drawing.graphs.layers import Layering, Link, layering

PHONE_WIDTH = 330  # a wider picture is shrunk to fit a phone
GAPS_IN_A_LAYER = (16, 32, 50, 72, 100)
GAPS_BETWEEN_LAYERS = (34, 48, 64, 84, 110, 140, 180, 230)
LABEL_SPOTS = (0.46, 0.38, 0.56, 0.3, 0.64, 0.25, 0.7, 0.2, 0.76, 0.16, 0.82, 0.12)  # along an edge
LOOP, BOW, ARROW = 40, 22, 9
CLEARANCE = 12 + 12j  # what a label would like added to its size
# What each fault costs, where a pixel of width or height costs 1.
UNCLEAR, CROWDED, PIXEL_TOO_WIDE = 10_000, 60, 4


@dataclass(frozen=True)
class Layout:
    nodes: list[Box]
    lines: list[list[complex]]
    labels: dict[int, Box]  # by the number of the edge
    cost: int  # of the labels and edges that lie on or near something else

    @property
    def bounds(self) -> Box:
        boxes = [*self.nodes, *self.labels.values()]
        corners = [corner for box in boxes for corner in (box.corner, box.corner + box.size)]
        return around([*corners, *(point for line in self.lines for point in line)])


@dataclass(frozen=True)
class Sizes:
    """What is to be laid out."""

    nodes: tuple[complex, ...]
    edges: tuple[Link, ...]
    labels: tuple[complex, ...]  # 0 for an edge with none
    direction: str

    def turned(self, point: complex) -> complex:
        """Converts either way between x + yj and (along a layer) + (from layer to layer)j."""
        return point if self.direction == "down" else complex(point.imag, point.real)


def best_layout(sizes: Sizes) -> Layout | None:
    """None if in every one a label could be taken for another edge's, or an edge for another node's."""
    layers = layering(len(sizes.nodes), sizes.edges)
    spacings = [_node_boxes(sizes, layers, *gaps) for gaps in product(GAPS_IN_A_LAYER, GAPS_BETWEEN_LAYERS)]
    best, lowest_cost = None, float(UNCLEAR)
    for boxes in sorted(spacings, key=_cost_of_room):
        if _cost_of_room(boxes) >= lowest_cost:
            break
        layout = _with_edges(sizes, layers, boxes)
        cost = _cost_of_room(boxes) + layout.cost
        if cost < lowest_cost:
            best, lowest_cost = layout, cost
    return best


def _cost_of_room(boxes: dict[int, Box]) -> float:
    size = around(point for box in boxes.values() for point in (box.corner, box.corner + box.size)).size
    return size.real + size.imag + PIXEL_TOO_WIDE * max(0, size.real - PHONE_WIDTH)


def _node_boxes(sizes: Sizes, layers: Layering, gap: float, layer_gap: float) -> dict[int, Box]:
    """Of the nodes, and of the bends, which have no size."""
    size_of = {node: 0j for layer in layers.layers for node in layer} | dict(enumerate(sizes.nodes))
    breadths = {node: max(sizes.turned(size).real, BOW) for node, size in size_of.items()}
    for (start, end), label in zip(sizes.edges, sizes.labels, strict=True):
        if start == end:
            breadths[start] += 2 * LOOP + sizes.turned(label).real
    places = layers.positions(breadths, gap)
    boxes, reached = {}, 0.0
    for layer in layers.layers:
        thickness = max(sizes.turned(size_of[node]).imag for node in layer)
        for node in layer:
            boxes[node] = Box(sizes.turned(complex(places[node], reached + thickness / 2)), size_of[node])
        reached += thickness + layer_gap
    return boxes


def _with_edges(sizes: Sizes, layers: Layering, boxes: dict[int, Box]) -> Layout:
    nodes = [boxes[node] for node in range(len(sizes.nodes))]
    lines = list(_lines(sizes, layers.routes, boxes))
    taken = [*nodes, *(Box(line[-1], complex(ARROW, ARROW)) for line in lines)]
    labels, total = {}, sum(_costs_of_passing_nodes(sizes, nodes, lines))
    for edge, size in enumerate(sizes.labels):
        if size:
            others = lines[:edge] + lines[edge + 1 :]
            cost, labels[edge] = _label_spot(lines[edge], size, taken, others)
            taken.append(labels[edge])
            total += cost
        if total >= UNCLEAR:
            break
    return Layout(nodes, lines, labels, total)


def _costs_of_passing_nodes(sizes: Sizes, nodes: list[Box], lines: list[list[complex]]) -> Iterator[int]:
    """An edge that ran under a node would seem to end there."""
    for ends, line in zip(sizes.edges, lines, strict=True):
        for node, box in enumerate(nodes):
            if node not in ends and box.is_crossed_by(line):
                is_under = Box(box.centre, box.size * 0.7).is_crossed_by(line)
                yield UNCLEAR if is_under else 3 * CROWDED


def _lines(sizes: Sizes, routes: list[list[int]], boxes: dict[int, Box]) -> Iterator[list[complex]]:
    for edge, route in enumerate(routes):
        first, last = boxes[route[0]], boxes[route[-1]]
        bends = [boxes[bend].centre for bend in route[1:-1]]
        twins = [other for other, each in enumerate(routes) if sorted(each) == sorted(route)]
        if route[0] == route[-1]:
            reach = sizes.turned(first.size).real / 2 + LOOP
            bends = [first.centre + sizes.turned(complex(-reach, side * BOW)) for side in (-1, 1)]
        elif len(twins) > 1:  # they bow apart
            sideways = (2 * twins.index(edge) - len(twins) + 1) * (
                BOW + sizes.turned(sizes.labels[edge]).real / 3
            )
            bends = [(first.centre + last.centre) / 2 + sizes.turned(sideways)]
        points = [first.centre, *bends, last.centre]
        yield smoothed([first.rim_towards(points[1]), *bends, last.rim_towards(points[-2])])


def _label_spot(
    line: list[complex], size: complex, taken: Sequence[Box], others: Sequence[list[complex]]
) -> tuple[int, Box]:
    """The clearest place on the line, after its cost."""

    def is_clear(box: Box) -> bool:
        return not any(map(box.overlaps, taken)) and not any(map(box.is_crossed_by, others))

    centres = [point_along(line, fraction) for fraction in LABEL_SPOTS]
    for cost, room in (0, size + CLEARANCE), (CROWDED, size + CLEARANCE / 2), (2 * CROWDED, size - 3 - 3j):
        for centre in centres:
            if is_clear(Box(centre, room)):
                return cost, Box(centre, size)
    return UNCLEAR, Box(centres[0], size)
