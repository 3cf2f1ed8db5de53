"""igraph graphs."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from itertools import chain
from typing import Any

import igraph as ig
import numpy as np

from robustgraph import Adapter, Blueprint, register
from robustgraph.arrays import Ints
from robustgraph.graphs import Element


class IgraphAdapter(Adapter):
    """A vertex's id is its `name` where those are all distinct, and otherwise its index."""

    @cached_property
    def _nodes(self) -> Sequence[Hashable]:
        names = self._names()
        distinct = None not in names and len(set(names)) == len(names)
        return names if names and distinct else range(self.graph.vcount())

    @cached_property
    def _ends(self) -> Ints:
        ends = chain.from_iterable(self.graph.get_edgelist())
        return np.fromiter(ends, np.int32, 2 * self.graph.ecount())

    def _names(self) -> list[Hashable]:
        return list(self.graph.vs["name"]) if "name" in self.graph.vs.attributes() else []

    def _holder(self, element: Element) -> Any:
        return {"node": self.graph.vs, "edge": self.graph.es, "graph": self.graph}[element]

    def nodes(self) -> Sequence[Hashable]:
        return self._nodes

    def is_directed(self) -> bool:
        return bool(self.graph.is_directed())

    def edges(self) -> tuple[Ints, Ints]:
        return self._ends[::2], self._ends[1::2]

    def attributes(self, element: Element) -> list[Hashable]:
        return list(self._holder(element).attributes())

    def values(self, element: Element, name: Hashable) -> Sequence[Any]:
        stored = self._holder(element)[name]
        return [stored] if element == "graph" else list(stored)

    def aliases(self) -> list[Sequence[Any]]:
        converted = "_nx_name" in self.attributes("node")
        original = self.values("node", "_nx_name") if converted else self.captions()
        return [range(self.graph.vcount()), self.names(), original]

    def names(self) -> Sequence[Any]:
        # Names that repeat cannot be ids, yet they still read better than indices.
        # So does the text that igraph's GraphML reader leaves under "id".
        ids = self.values("node", "id") if "id" in self.attributes("node") else []
        return self._names() or (ids if set(map(type, ids)) == {str} else self._nodes)

    def write(self, element: Element, name: str, values: Sequence[Any]) -> None:
        holder = self._holder(element)
        if name in holder.attributes():
            del holder[name]
        if any(value is not None for value in values):
            holder[name] = values[0] if element == "graph" else list(values)

    def build(self, blueprint: Blueprint) -> Any:
        kept, origins = blueprint.kept.tolist(), blueprint.origins.tolist()
        edge_columns = self._columns("edge", origins)
        edge_columns.update(dict.fromkeys(blueprint.weight_names, blueprint.weights.tolist()))
        return ig.Graph(
            n=len(kept),
            edges=list(zip(blueprint.sources.tolist(), blueprint.targets.tolist(), strict=True)),
            directed=blueprint.directed,
            graph_attrs={name: self.graph[name] for name in self.graph.attributes()},
            vertex_attrs=self._columns("node", kept),
            edge_attrs=edge_columns,
        )

    def _columns(self, element: Element, rows: list[int]) -> dict[Hashable, list[Any]]:
        """Every attribute at `rows`, with None at row -1."""
        return {
            name: list(map([*self.values(element, name), None].__getitem__, rows))
            for name in self.attributes(element)
        }


register(ig.Graph, IgraphAdapter)
