"""How fast a property changes with the weight of each node, or of each edge."""

from typing import Any

import attrs
import numpy as np
from scipy import sparse

from robustgraph.errors import RobustGraphError
from robustgraph.measures.base import RobustnessMeasure, node_weighting
from robustgraph.measures.differences import finite_differences
from robustgraph.measures.influence_result import EdgeInfluenceResult, InfluenceResult
from robustgraph.measures.study import Study
from robustgraph.perturbations import Symmetric
from robustgraph.perturbations.draws import incidence
from robustgraph.properties.gradient import Slopes


def _check_differentiable(measure: RobustnessMeasure[Any]) -> None:
    if not measure.property.differentiable:
        raise RobustGraphError(
            f"{type(measure.property).__name__} changes in jumps, so it has no influence function; "
            "take the influence of WCut(communities) or Eigengap(k), or use Stability for the "
            "nodes of a clustering, or BreakdownPoint"
        )
    if measure.perturbation is not None:
        node_weighting(measure.perturbation, "influence")


def _slopes(study: Study, directions: sparse.sparray, *, by_node: bool) -> Slopes:
    gradient = study.property.gradient(study.graph.network, by_node=by_node)
    if gradient is None:
        return finite_differences(study, directions)
    return gradient.along(directions)


@attrs.frozen
class InfluenceFunction(RobustnessMeasure[InfluenceResult]):
    """The derivative of a property for each node's weight, where all weights are 1.

    It is exact for the built-in properties, at repeated eigenvalues too, and comes from finite
    differences for any other. The distribution of the weights plays no part. A node outside the
    perturbation's `nodes` gets 0.

    Examples
    --------
    >>> import networkx as nx, robustgraph as rg
    >>> result = rg.InfluenceFunction(rg.WCut("club"))(nx.karate_club_graph(), weight=None)
    >>> [(node, round(value, 4)) for node, value in result.top(2)]
    [(2, 0.0326), (8, 0.0287)]
    """

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        _check_differentiable(self)

    def measure(self, study: Study) -> InfluenceResult:
        weighting, network = node_weighting(study.perturbation, "influence"), study.graph.network
        chosen = weighting.chosen(network)
        directions = incidence(network, both_ends=weighting.both_ends)
        if len(chosen) < network.size:
            directions = directions.copy()  # Its indices may be the network's own.
            directions.data *= np.isin(directions.indices, chosen)
            directions.eliminate_zeros()
        right, left = _slopes(study, directions, by_node=True)
        return InfluenceResult(values=right, left=left, **study.provenance())


@attrs.frozen
class EdgeInfluence(RobustnessMeasure[EdgeInfluenceResult]):
    """The derivative of a property for the logarithm of each edge's weight.

    An influence of 0.2 means that 1% more weight on that edge adds 0.002. An undirected edge
    changes in both directions, and parallel edges each have their own. No perturbation is involved.

    Examples
    --------
    >>> import networkx as nx, robustgraph as rg
    >>> rg.EdgeInfluence(rg.Eigenvalue(2))(nx.barbell_graph(5, 0)).top(1)[0][0]
    (4, 5)
    """

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        _check_differentiable(self)

    def measure(self, study: Study) -> EdgeInfluenceResult:
        study = attrs.evolve(study, perturbation=Symmetric())
        graph, network = study.graph, study.graph.network
        both_ways = not (network.directed and graph.adapter.is_directed())
        edges, sources, targets = graph.edge_arcs(both_ways=both_ways)
        arcs = network.find_arcs(sources, targets)
        shape = len(graph.edge_weights.values), len(network.weights)
        directions = sparse.coo_array((graph.shares(edges, arcs), (edges, arcs)), shape=shape)
        right, left = _slopes(study, directions, by_node=False)
        ends = np.stack(graph.adapter.edges(), axis=1)
        return EdgeInfluenceResult(values=right, left=left, ends=ends, **study.provenance())
