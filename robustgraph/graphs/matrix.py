"""SciPy and NumPy adjacency matrices as graphs."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import Any

import attrs
import numpy as np
from scipy import sparse

from robustgraph.arrays import Floats, Ints
from robustgraph.errors import RobustGraphError
from robustgraph.graphs.adapter import Adapter, Blueprint, Element
from robustgraph.network import adjacency_from_edges

# A correlation or kernel matrix is symmetric only up to this many units in the last place.
SYMMETRY_ULPS = 64


def is_matrix(graph: object) -> bool:
    """Whether `graph` is a SciPy or NumPy array."""
    return isinstance(graph, np.ndarray) or bool(sparse.issparse(graph))


@attrs.frozen(eq=False)
class MatrixGraph:
    """A matrix, and beside it the attributes that it has no room for."""

    matrix: Any
    columns: dict[Element, dict[Hashable, Sequence[Any]]] = attrs.field(
        factory=lambda: {"node": {}, "edge": {}, "graph": {}}
    )


class MatrixAdapter(Adapter):
    """Entry (i, j) is the arc i -> j, and a symmetric matrix is an undirected graph."""

    graph: MatrixGraph

    def __init__(self, graph: MatrixGraph) -> None:
        super().__init__(graph)
        shape, dtype = graph.matrix.shape, graph.matrix.dtype
        if len(shape) != 2 or shape[0] != shape[1]:
            raise RobustGraphError(
                f"an adjacency matrix must be square, and this one has shape {shape}; "
                "for a list of edges, build a NetworkX or igraph graph first"
            )
        if dtype.kind not in "biuf":
            raise RobustGraphError(
                f"an adjacency matrix must hold real numbers, not {dtype}; use astype(float)"
            )

    @cached_property
    def _arcs(self) -> sparse.csr_array:
        arcs = sparse.csr_array(self.graph.matrix, dtype=float, copy=True)
        arcs.sum_duplicates()
        arcs.eliminate_zeros()
        position = sparse.get_index_dtype(maxval=max(arcs.nnz, *arcs.shape))
        arcs.indices, arcs.indptr = sparse.safely_cast_index_arrays(arcs, position)
        return arcs

    @cached_property
    def _asymmetry(self) -> float:
        """The largest relative difference between opposite entries."""
        arcs, opposite = self._arcs, self._arcs.T.tocsr()
        if not (
            np.array_equal(arcs.indptr, opposite.indptr)
            and np.array_equal(arcs.indices, opposite.indices)
        ):
            return np.inf
        if np.array_equal(arcs.data, opposite.data):
            return 0.0
        with np.errstate(all="ignore"):  # What is not finite is refused later, as a weight.
            return float(np.abs((arcs.data - opposite.data) / opposite.data).max())

    @cached_property
    def _edges(self) -> sparse.coo_array:
        return self._arcs.tocoo(copy=False) if self.is_directed() else sparse.triu(self._arcs)

    def nodes(self) -> Sequence[Hashable]:
        return range(self.graph.matrix.shape[0])

    def is_directed(self) -> bool:
        dtype = self.graph.matrix.dtype
        rounding = SYMMETRY_ULPS * np.finfo(dtype).eps if dtype.kind == "f" else 0.0
        return not self._asymmetry <= rounding

    def edges(self) -> tuple[Ints, Ints]:
        return self._edges.row, self._edges.col

    def adjacency(self, weights: Floats, *, directed: bool) -> sparse.csr_array:
        if weights is self._edges.data and (directed or self._asymmetry == 0):
            return self._arcs
        return super().adjacency(weights, directed=directed)

    def attributes(self, element: Element) -> list[Hashable]:
        return [*(["weight"] if element == "edge" else []), *self.graph.columns[element]]

    def values(self, element: Element, name: Hashable) -> Sequence[Any]:
        entries: Sequence[Any] = self._edges.data
        return (
            entries if (element, name) == ("edge", "weight") else self.graph.columns[element][name]
        )

    def write(self, element: Element, name: str, values: Sequence[Any]) -> None:
        self.graph.columns[element].pop(name, None)
        if any(value is not None for value in values):
            self.graph.columns[element][name] = values

    def build(self, blueprint: Blueprint) -> Any:
        adjacency = adjacency_from_edges(
            len(blueprint.kept),
            blueprint.sources,
            blueprint.targets,
            blueprint.weights,
            directed=blueprint.directed,
        )
        matrix = self.graph.matrix
        return type(matrix)(adjacency) if sparse.issparse(matrix) else adjacency.toarray()
