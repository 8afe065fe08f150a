"""A graph as an SVG image. It is dark on white like a plot, and the page inverts both in dark mode."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

from questions.drawing.figures import figure_as_markdown
from questions.drawing.graphs.declaration import Graph
from questions.drawing.graphs.geometry import Box
from questions.drawing.graphs.layout import ARROW, Layout, Sizes, best_layout
from questions.drawing.graphs.lettering import Lettering, lettering

NODE_FONT, EDGE_FONT = 17, 15
SMALLEST_NODE, MARGIN = 34, 4
MAX_WIDTH = 520  # on a phone, its labels would be smaller than footnotes
# What is highlighted is thicker too, so that it shows without colour.
LINE = {False: 'stroke="#555" stroke-width="1.3"', True: 'stroke="#c2570c" stroke-width="3.2"'}
ARROWHEAD = {False: "#555", True: "#c2570c"}
FILL = {False: "#eef2fb", True: "#ffe3cc"}

Writer = Callable[[Any], str]  # gives a label as words, with any maths between dollars


def graph_as_markdown(graph: Graph, write: Writer) -> str:
    graph = graph.converted(write)
    return figure_as_markdown(_svg(graph), f"{graph.alt} {' '.join(_in_words(graph))}".replace("$", ""))


def _in_words(graph: Graph) -> Iterator[str]:
    """All that the picture shows, for a screen reader."""
    labels = list(graph.nodes.values())
    names = {}
    for place, (node, label) in enumerate(graph.nodes.items()):
        is_told_apart = label and labels.count(label) == 1
        names[node] = label if is_told_apart else f"{label} (node {place + 1})".strip()
    for start, end, label in graph.edges:
        link = f"{names[start]} {'to' if graph.arrows else 'with'} {names[end]}"
        note = " (highlighted)" if (start, end) in graph.highlighted else ""
        yield f"{link}: {label}{note}." if label else f"{link}{note}."
    for node, name in names.items():
        if not any(node in (start, end) for start, end, _ in graph.edges):
            yield f"{name} has no edge."
        if node in graph.highlighted:
            yield f"{name} is highlighted."


def _svg(graph: Graph) -> str:
    node_labels = [lettering(label, NODE_FONT) for label in graph.nodes.values()]
    edge_labels = [lettering(edge.label, EDGE_FONT) for edge in graph.edges]
    layout = _legible_layout(_sizes(graph, node_labels, edge_labels))
    shapes = []
    for (start, end, _), line in zip(graph.edges, layout.lines, strict=True):
        shapes.append(_line(line, graph.arrows, (start, end) in graph.highlighted))
    for edge, box in layout.labels.items():
        # Its outline keeps the end of the edge from passing for a minus sign.
        paper = FILL[True] if graph.edges[edge][:2] in graph.highlighted else "#fff"
        shapes.append(_labelled(box, edge_labels[edge], f'rx="5" fill="{paper}" stroke="#bbb"'))
    for node, box, label in zip(graph.nodes, layout.nodes, node_labels, strict=True):
        is_lit = node in graph.highlighted
        shapes.append(_labelled(box, label, f'rx="{box.size.imag / 2}" fill="{FILL[is_lit]}" {LINE[is_lit]}'))

    glyphs = {name: svg for label in node_labels + edge_labels for name, svg in label.glyphs.items()}
    page = Box(layout.bounds.centre, layout.bounds.size + 2 * complex(MARGIN, MARGIN))
    background = _rectangle(page, 'fill="#fff"')
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{page.size.real:.0f}" height="{page.size.imag:.0f}" '
        f'viewBox="{_xy(page.corner)} {_xy(page.size)}">{"".join(glyphs.values())}'
        f"{background}{''.join(shapes)}</svg>"
    )


def _sizes(graph: Graph, node_labels: list[Lettering], edge_labels: list[Lettering]) -> Sizes:
    numbers = {node: number for number, node in enumerate(graph.nodes)}
    return Sizes(
        nodes=tuple(_node_size(label.size) for label in node_labels),
        edges=tuple((numbers[start], numbers[end]) for start, end, _ in graph.edges),
        labels=tuple(label.size and label.size + 9 + 7j for label in edge_labels),
        direction=graph.direction,
    )


def _node_size(label: complex) -> complex:
    """A circle for a symbol, and a longer shape for words."""
    height = max(SMALLEST_NODE, round(label.imag) + 12)
    width = height if label.real < height - 10 else round(label.real) + 18
    return complex(width, height)


@lru_cache(maxsize=64)
def _legible_layout(sizes: Sizes) -> Layout:
    layout = best_layout(sizes)
    if layout is None:
        raise ValueError("this graph is too crowded to read: give it fewer edges, or shorter labels")
    if layout.bounds.size.real > MAX_WIDTH:
        raise ValueError("this graph is too wide for a phone: try the other direction, or shorter labels")
    return layout


def _line(points: list[complex], has_arrow: bool, is_lit: bool) -> str:
    head = ""
    if has_arrow:
        tip = points[-1]
        back = (points[-2] - tip) / abs(points[-2] - tip) * (ARROW + 2 * is_lit)
        corners = [tip, tip + back * (1 + 0.4j), tip + back * (1 - 0.4j)]
        head = f'<path d="M{" ".join(map(_xy, corners))}z" fill="{ARROWHEAD[is_lit]}"/>'
        points = [*(point for point in points if abs(point - tip) > abs(back)), tip + back]
    return f'<path d="M{" ".join(map(_xy, points))}" fill="none" {LINE[is_lit]}/>{head}'


def _labelled(box: Box, label: Lettering, style: str) -> str:
    return f'{_rectangle(box, style)}<g transform="translate({_xy(box.centre)})">{label.svg}</g>'


def _rectangle(box: Box, style: str) -> str:
    corner, size = box.corner, box.size
    place = f'x="{corner.real:.1f}" y="{corner.imag:.1f}" width="{size.real:.1f}" height="{size.imag:.1f}"'
    return f"<rect {place} {style}/>"


def _xy(point: complex) -> str:
    return f"{point.real:.1f},{point.imag:.1f}"
