"""A graph as its author declares it."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

MAX_NODES, MAX_EDGES = 40, 80
DIRECTIONS = ("down", "right")


class Edge(NamedTuple):
    start: Hashable
    end: Hashable
    label: Any = ""


@dataclass(frozen=True)
class Graph:
    alt: str
    nodes: dict[Hashable, Any]  # the label of each, in the order in which they were named
    edges: list[Edge]
    direction: str
    arrows: bool
    highlighted: frozenset[Hashable] = frozenset()  # nodes, and edges as (start, end)

    @property
    def labels(self) -> list[Any]:
        return [*self.nodes.values(), *(edge.label for edge in self.edges)]

    def highlight(self, *things: Hashable, labels: Mapping[Hashable, Any] | None = None) -> "Graph":
        """A copy in which some nodes and edges stand out. So do those that are given new labels."""
        relabelled = self.relabelled(labels or {})
        chosen = {self._find(thing) for thing in [*things, *(labels or {})]}
        return replace(relabelled, highlighted=self.highlighted | chosen)

    def relabelled(self, labels: Mapping[Hashable, Any]) -> "Graph":
        new = {self._find(thing): label for thing, label in labels.items()}
        return replace(
            self,
            nodes={node: new.get(node, label) for node, label in self.nodes.items()},
            edges=[Edge(start, end, new.get((start, end), label)) for start, end, label in self.edges],
        )

    def converted(self, write: Callable[[Any], str]) -> "Graph":
        """The same graph with its alt text and each label passed through `write`."""
        return replace(
            self,
            alt=write(self.alt),
            nodes={node: write(label) for node, label in self.nodes.items()},
            edges=[Edge(start, end, write(label)) for start, end, label in self.edges],
        )

    def _find(self, thing: Hashable) -> Hashable:
        if isinstance(thing, list):
            raise TypeError("give nodes and edges one by one, or put * before a list of them")
        if thing in self.nodes:
            return thing
        for start, end, _ in self.edges:
            if thing == (start, end) or (thing == (end, start) and not self.arrows):
                return start, end
        raise ValueError(f"the graph has no node or edge {thing!r}")


def graph(
    alt: str,
    edges: Iterable[Any],
    *,
    labels: Mapping[Hashable, Any] | None = None,
    direction: str = "down",
    arrows: bool = True,
) -> Graph:
    """A picture that `<<name>>` shows. An item of `edges` that is not an edge is a node."""
    if not isinstance(alt, str) or not alt.strip():
        raise ValueError("a graph needs alt text, before its edges")
    if direction not in DIRECTIONS:
        raise ValueError('direction is "down" or "right"')
    names: list[Hashable] = []
    joined: list[Edge] = []
    for item in edges:
        if isinstance(item, tuple | list):
            joined += _edges_in(*_three_parts(item))
            names += [*_as_layer(item[0]), *_as_layer(item[1])]
        else:
            names.append(item)
    nodes = {name: name for name in names}
    if not 0 < len(nodes) <= MAX_NODES or len(joined) > MAX_EDGES:
        raise ValueError(f"a graph has 1 to {MAX_NODES} nodes, and at most {MAX_EDGES} edges")
    return Graph(alt, nodes, joined, direction, arrows).relabelled(labels or {})


def _three_parts(item: tuple[Any, ...] | list[Any]) -> tuple[list[Hashable], list[Hashable], Any]:
    if len(item) not in (2, 3):
        raise ValueError("an edge is (start, end) or (start, end, label)")
    return _as_layer(item[0]), _as_layer(item[1]), item[2] if len(item) == 3 else ""


def _as_layer(nodes: Any) -> list[Hashable]:
    return list(nodes) if isinstance(nodes, list | tuple) else [nodes]


def _edges_in(starts: list[Hashable], ends: list[Hashable], labels: Any) -> Iterator[Edge]:
    """Joins every start to every end. A matrix of labels has a row for each end, as W has in h = Wx."""
    table = np.array(labels, dtype=object)
    shape = len(ends), len(starts)
    is_one_row_or_column = 1 in shape and table.size == len(starts) * len(ends)
    if table.ndim == 0:
        table = np.broadcast_to(table, shape)
    elif table.shape == shape or is_one_row_or_column:
        table = table.reshape(shape)
    else:
        raise ValueError(
            f"these labels need {shape[0]} rows of {shape[1]}: a row for each node that the edges lead to"
        )
    for column, start in enumerate(starts):
        for row, end in enumerate(ends):
            yield Edge(start, end, table[row, column])
