"""NetworkX graphs of all four classes, and views of them."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from functools import cached_property
from itertools import chain, compress
from operator import methodcaller
from typing import Any

import networkx as nx
import numpy as np

from robustgraph import Adapter, Blueprint, RobustGraphError, register
from robustgraph.arrays import Ints
from robustgraph.graphs import Element

GRAPH_CLASSES: dict[tuple[bool, bool], Any] = {
    (False, False): nx.Graph,
    (True, False): nx.DiGraph,
    (False, True): nx.MultiGraph,
    (True, True): nx.MultiDiGraph,
}


class NetworkXAdapter(Adapter):
    """Reads the adjacency dictionaries in bulk, which is ten times faster than `graph.edges`."""

    @cached_property
    def _nodes(self) -> list[Hashable]:
        return list(self.graph)

    @cached_property
    def _edges(self) -> tuple[Ints, Ints, list[Any]]:
        """Sources, targets and attribute dictionaries, in the order of `graph.edges`."""
        position = dict(zip(self._nodes, range(len(self._nodes)), strict=True))
        rows = dict(self.graph.adjacency())
        lengths = np.fromiter(map(len, rows.values()), np.int64, len(rows))
        sources = np.fromiter(map(position.__getitem__, rows), np.int32, len(rows)).repeat(lengths)
        neighbours = chain.from_iterable(rows.values())
        targets = np.fromiter(map(position.__getitem__, neighbours), np.int32, len(sources))
        once = np.full(len(sources), True) if self.graph.is_directed() else sources <= targets
        entries = chain.from_iterable(map(methodcaller("values"), rows.values()))
        data = list(compress(entries, once.tobytes()))
        sources, targets = sources[once], targets[once]
        if not self.graph.is_multigraph():
            return sources, targets, data
        copies = np.fromiter(map(len, data), np.int64, len(data))
        parallel = list(chain.from_iterable(map(methodcaller("values"), data)))
        return sources.repeat(copies), targets.repeat(copies), parallel

    @cached_property
    def _parent(self) -> Any:
        """The graph whose attribute dictionaries a view shares, or the graph itself."""
        graph = self.graph
        while hasattr(graph, "_graph"):
            graph = graph._graph
        return graph

    def _dictionaries(self, element: Element) -> list[Any]:
        if element == "node":
            return [data for _, data in self.graph.nodes(data=True)]
        return self._edges[2] if element == "edge" else [self.graph.graph]

    def nodes(self) -> Sequence[Hashable]:
        return self._nodes

    def is_directed(self) -> bool:
        return bool(self.graph.is_directed())

    def edges(self) -> tuple[Ints, Ints]:
        return self._edges[:2]

    def attributes(self, element: Element) -> list[Hashable]:
        return list(dict.fromkeys(chain.from_iterable(filter(None, self._dictionaries(element)))))

    def values(self, element: Element, name: Hashable) -> Sequence[Any]:
        return [data.get(name) for data in self._dictionaries(element)]

    def check_writable(self, element: Element, name: str) -> None:
        if self._parent is self.graph or element == "graph":
            return
        in_view = sum(name in data for data in self._dictionaries(element))
        parent = NetworkXAdapter(self._parent)
        if 0 < in_view < sum(name in data for data in parent._dictionaries(element)):
            raise RobustGraphError(
                f"this graph is a view, and writing {name!r} would overwrite part of that "
                "attribute on the graph behind it; use view.copy(), attribute= or write=False"
            )

    def write(self, element: Element, name: str, values: Sequence[Any]) -> None:
        if element == "graph" and self._parent is not self.graph:
            return  # A number that describes a view would be taken for its parent's.
        for data, value in zip(self._dictionaries(element), values, strict=True):
            data.pop(name, None)
            if value is not None:
                data[name] = value

    def build(self, blueprint: Blueprint) -> Any:
        multigraph = self.graph.is_multigraph()
        copy = GRAPH_CLASSES[blueprint.directed, multigraph]()
        copy.graph.update(self.graph.graph)
        nodes = [self._nodes[position] for position in blueprint.kept.tolist()]
        copy.add_nodes_from((node, self.graph.nodes[node]) for node in nodes)

        origins = blueprint.origins.tolist()
        inherited: list[Any] = [*self._dictionaries("edge"), {}]  # A new edge has origin -1.
        data = (
            {**inherited[origin], **dict.fromkeys(blueprint.weight_names, weight)}
            for origin, weight in zip(origins, blueprint.weights.tolist(), strict=True)
        )
        columns = [
            map(nodes.__getitem__, ends.tolist()) for ends in (blueprint.sources, blueprint.targets)
        ]
        if multigraph:
            keys = [*(key for _, _, key in self.graph.edges(keys=True)), None]
            columns.append(map(keys.__getitem__, origins))
        copy.add_edges_from(zip(*columns, data, strict=True))
        return copy


register(nx.Graph, NetworkXAdapter)
