"""``G.robust``: the measures as methods, and the only code that changes a user's graph."""

from __future__ import annotations

import os
from collections.abc import Callable, Hashable, Iterable
from pathlib import Path
from typing import Any, Protocol, TypedDict, TypeVar, Unpack

import attrs

from robustgraph.annotate import annotate, check_attribute
from robustgraph.gephi import write_gexf
from robustgraph.graphs import Adapter, MatrixGraph, ObservedGraph, adapter_for, is_matrix, observe
from robustgraph.graphs import register as register_adapter
from robustgraph.measures import (
    BreakdownPoint,
    BreakdownResult,
    EdgeInfluence,
    EdgeInfluenceResult,
    InfluenceFunction,
    InfluenceResult,
    Probe,
    ProbeResult,
    Sensitivity,
    SensitivityResult,
)
from robustgraph.measures.result import Annotation
from robustgraph.perturbations import Perturbation
from robustgraph.properties import GraphProperty
from robustgraph.seeding import Seed, resolve_seed
from robustgraph.simulation import Settings


class RunOptions(TypedDict, total=False):
    """The keywords of `RobustnessMeasure.__call__`."""

    weight: Hashable | None
    directed: bool | None
    rng: Seed
    n_jobs: int
    progress: bool | None


class WriteOptions(RunOptions, total=False):
    """Those keywords, another name to write under, and whether to write."""

    attribute: str | None
    write: bool


class _Annotating(Protocol):
    def annotations(self, attribute: str | None) -> list[Annotation]: ...


Answer = TypeVar("Answer", bound=_Annotating)


def _default(measure: type[attrs.AttrsInstance], name: str) -> Any:
    """A measure's own default, so that the two cannot drift apart."""
    return attrs.fields_dict(measure)[name].default


class Accessor:
    """What ``G.robust`` and ``rg.robust(G)`` give.

    Every method but `to_gephi` takes the keywords `weight`, `directed`, `rng`, `n_jobs` and
    `progress` of `RobustnessMeasure`. Those that write attributes do so after they have succeeded,
    and also take `attribute`, another name to write under, and ``write=False``.

    Examples
    --------
    >>> import networkx as nx, robustgraph as rg
    >>> G = nx.karate_club_graph()
    >>> G.robust.influence(rg.WCut("club")).top(1)[0][0]
    8
    >>> round(G.nodes[8]["robust_influence_wcut"], 4)
    0.0346
    """

    def __init__(self, graph: Any) -> None:
        self._graph = MatrixGraph(graph) if is_matrix(graph) else graph

    def __repr__(self) -> str:
        methods = [name for name in dir(self) if not name.startswith("_")]
        return f"<robustgraph accessor: {', '.join(methods)}>"

    def influence(
        self,
        property: GraphProperty,
        perturbation: Perturbation | None = None,
        **options: Unpack[WriteOptions],
    ) -> InfluenceResult:
        """`InfluenceFunction`. Writes the node attribute ``robust_influence_<property>``."""
        return self._write(InfluenceFunction(property, perturbation).on, **options)

    def edge_influence(
        self, property: GraphProperty, **options: Unpack[WriteOptions]
    ) -> EdgeInfluenceResult:
        """`EdgeInfluence`. Writes the edge attribute ``robust_edge_influence_<property>``."""
        return self._write(EdgeInfluence(property).on, **options)

    def sensitivity(
        self,
        property: GraphProperty,
        perturbation: Perturbation | None = None,
        *,
        strengths: Iterable[float] | float | None = None,
        draws: int = _default(Sensitivity, "draws"),
        **options: Unpack[RunOptions],
    ) -> SensitivityResult:
        """`Sensitivity`. Writes nothing."""
        measure = Sensitivity(property, perturbation, strengths=strengths, draws=draws)
        return measure(self._graph, **options)

    def breakdown_point(
        self,
        property: GraphProperty,
        perturbation: Perturbation | None = None,
        *,
        epsilon: float | None = None,
        alpha: float = _default(BreakdownPoint, "alpha"),
        draws: int = _default(BreakdownPoint, "draws"),
        min_strength: float = _default(BreakdownPoint, "min_strength"),
        max_strength: float | None = None,
        **options: Unpack[WriteOptions],
    ) -> BreakdownResult:
        """`BreakdownPoint`. Writes the graph attribute ``robust_breakdown_<property>``.

        Three more, which end in ``_lower``, ``_upper`` and ``_status``, hold the rest.
        """
        measure = BreakdownPoint(
            property,
            perturbation,
            epsilon=epsilon,
            alpha=alpha,
            draws=draws,
            min_strength=min_strength,
            max_strength=max_strength,
        )
        return self._write(measure.on, **options)

    def probe(
        self,
        property: GraphProperty,
        perturbation: Perturbation | None = None,
        *,
        means: Iterable[float] | float = _default(Probe, "means"),
        nodes: Iterable[Hashable] | None = None,
        strength: float = _default(Probe, "strength"),
        draws: int = _default(Probe, "draws"),
        **options: Unpack[RunOptions],
    ) -> ProbeResult:
        """`Probe`. Writes nothing."""
        measure = Probe(
            property, perturbation, means=means, nodes=nodes, strength=strength, draws=draws
        )
        return measure(self._graph, **options)

    def to_gephi(
        self,
        path: str | os.PathLike[str],
        *,
        color_by: Hashable | None = None,
        size_by: Hashable | None = None,
        layout: Any = None,
        weight: Hashable | None = "weight",
    ) -> Path:
        """Write the graph with its results as a GEXF file, laid out, coloured and sized.

        Parameters
        ----------
        path
            The file, which is replaced only once the new one is complete.
        color_by, size_by
            Node attributes. By default, the results that earlier calls wrote.
        layout
            Positions, or the name of an igraph layout. By default the graph's own positions, or
            else a layout that suits its size.
        weight
            The edge attribute with the weights.
        """
        adapter = adapter_for(self._graph)
        return write_gexf(
            adapter, path, color_by=color_by, size_by=size_by, layout=layout, weight=weight
        )

    def _write(
        self,
        compute: Callable[[ObservedGraph, int, Settings], Answer],
        *,
        weight: Hashable | None = "weight",
        directed: bool | None = None,
        rng: Seed = None,
        n_jobs: int = -1,
        progress: bool | None = None,
        attribute: str | None = None,
        write: bool = True,
    ) -> Answer:
        check_attribute(attribute)
        settings, seed = Settings(n_jobs, progress), resolve_seed(rng)
        graph = observe(self._graph, weight=weight, directed=directed)
        result = compute(graph, seed, settings)
        if write:
            annotate(graph, result.annotations(attribute))
        return result


def robust(graph: Any) -> Accessor:
    """The same as ``graph.robust``, in a form that type checkers know, and for matrices too.

    A matrix has no room for attributes, so its accessor keeps them for `to_gephi`.

    Examples
    --------
    >>> import numpy as np, robustgraph as rg
    >>> path = np.array([[0, 1, 0], [1, 0, 1], [0, 1, 0]])
    >>> rg.robust(path).influence(rg.WCut([0, 0, 1])).harmful
    [1]
    """
    adapter_for(graph)
    return Accessor(graph)


def register(graph_type: type, adapter: type[Adapter]) -> None:
    """Serve `graph_type` and its subclasses with `adapter`, and give them ``.robust``.

    A package that calls this in a module under the entry point group "robustgraph.adapters" is
    loaded with robustgraph.

    Examples
    --------
    >>> import networkx as nx, robustgraph as rg
    >>> from robustgraph_adapters.networkx import NetworkXAdapter
    >>> class Labelled(NetworkXAdapter):
    ...     def captions(self):
    ...         return [f"member {node}" for node in self.nodes()]
    >>> class Club(nx.Graph): ...
    >>> rg.register(Club, Labelled)
    >>> Club([(0, 1)]).robust.influence(rg.WCut([0, 1])).names
    ['member 0', 'member 1']
    """
    register_adapter(graph_type, adapter)
    # Uncached: a stored accessor would leak into pickles, and follow the old graph after a copy.
    graph_type.robust = property(Accessor, doc=Accessor.__doc__)  # type: ignore[attr-defined]
