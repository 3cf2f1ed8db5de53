"""``G.robust``: the measures as methods, and the only code that changes a user's graph."""

from __future__ import annotations

import os
from collections.abc import Callable, Hashable, Iterable
from pathlib import Path
from typing import Any, Protocol, TypedDict, TypeVar, Unpack

import attrs

from robustgraph.annotate import annotate, check_attribute
from robustgraph.assessment import Assess, Assessment, Clusterings, Compare, Comparison
from robustgraph.communities import Method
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
    Stability,
    StabilityResult,
)
from robustgraph.measures.result import Annotation
from robustgraph.partitions import Communities
from robustgraph.perturbations import Perturbation
from robustgraph.properties import Clustering, GraphProperty, WCut
from robustgraph.seeding import Seed, resolve_seed, stream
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
Computed = TypeVar("Computed")


def _default(measure: type[attrs.AttrsInstance], name: str) -> Any:
    """A measure's own default, so that the two cannot drift apart."""
    return attrs.fields_dict(measure)[name].default


def _usual_cut(graph: ObservedGraph) -> GraphProperty:
    if "robust_community" in graph.adapter.attributes("node"):
        return WCut("robust_community")
    return Clustering().bind(graph, stream(0)).surrogate(graph.network)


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
        property: GraphProperty | None = None,
        perturbation: Perturbation | None = None,
        **options: Unpack[WriteOptions],
    ) -> InfluenceResult:
        """`InfluenceFunction`. Writes the node attribute ``robust_influence_<property>``.

        The default property is the `WCut` of the communities that `assess` or `stability` wrote,
        or else of Leiden's.
        """

        def compute(graph: ObservedGraph, seed: int, settings: Settings) -> InfluenceResult:
            measured = _usual_cut(graph) if property is None else property
            return InfluenceFunction(measured, perturbation).on(graph, seed, settings)

        return self._write(compute, **options)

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

    def stability(
        self,
        property: Clustering | Method = "leiden",
        perturbation: Perturbation | None = None,
        *,
        strength: float = _default(Stability, "strength"),
        strengths: Iterable[float] | float | None = None,
        draws: int = _default(Stability, "draws"),
        **options: Unpack[WriteOptions],
    ) -> StabilityResult:
        """`Stability`. Writes six node attributes, whose prefix `attribute` can replace.

        They are ``robust_community``, ``robust_confidence``, ``robust_runner_up``,
        ``robust_leaves_at``, ``robust_jaccard`` (of its community) and ``robust_consensus``.
        """
        measure = Stability(
            property, perturbation, strength=strength, strengths=strengths, draws=draws
        )
        return self._write(measure.on, **options)

    def assess(
        self,
        communities: Communities | None = None,
        method: Clustering | Method = "leiden",
        *,
        resolution: float | None = None,
        perturbation: Perturbation | None = None,
        strength: float | None = None,
        draws: int | None = None,
        nulls: int | None = None,
        **options: Unpack[WriteOptions],
    ) -> Assessment:
        """Can these communities be trusted? Writes what `stability` does, and ``robust_verdict``.

        Parameters
        ----------
        communities
            Your partition, in any form that `WCut` takes. By default, what `method` finds.
        method, resolution
            How the communities are found: a `Clustering`, or its method and resolution. With
            no resolution, another than 1 is used if 1 does not reproduce `communities`, or only
            cuts up random blocks. The first reason then says so.
        perturbation, strength
            By default `Symmetric` at sigma 0.5, or `EdgeRemoval` if the method ignores weights.
        draws, nulls
            The number of perturbed graphs at each strength, and of null graphs. By default from
            100 and 99 on a small graph down to 24 and 20 on a large one.

        Examples
        --------
        >>> import networkx as nx, robustgraph as rg
        >>> nx.cycle_graph(30).robust.assess(rng=0).verdict
        'unsupported'
        """
        question = Assess(communities, method, resolution, perturbation, strength, draws, nulls)
        return self._write(question.on, **options)

    def compare(
        self,
        clusterings: Clusterings,
        perturbation: Perturbation | None = None,
        *,
        strength: float | None = None,
        draws: int = 50,
        **options: Unpack[RunOptions],
    ) -> Comparison:
        """Rank clusterings on the same perturbed graphs. Writes nothing.

        Parameters
        ----------
        clusterings
            Each is a `Clustering`, a method's name or a function. A dict gives them names.
        perturbation, strength, draws
            As for `assess`.
        """
        return self._run(Compare(clusterings, perturbation, strength, draws).on, **options)[1]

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

    def _run(
        self,
        compute: Callable[[ObservedGraph, int, Settings], Computed],
        *,
        weight: Hashable | None = "weight",
        directed: bool | None = None,
        rng: Seed = None,
        n_jobs: int = -1,
        progress: bool | None = None,
        **unknown: object,
    ) -> tuple[ObservedGraph, Computed]:
        if unknown:
            raise TypeError(
                f"unexpected keyword {next(iter(unknown))!r}; the seed is rng=, and a method's "
                "settings go in a Clustering, as in rg.Clustering('spectral', k=2)"
            )
        settings, seed = Settings(n_jobs, progress), resolve_seed(rng)
        graph = observe(self._graph, weight=weight, directed=directed)
        return graph, compute(graph, seed, settings)

    def _write(
        self,
        compute: Callable[[ObservedGraph, int, Settings], Answer],
        *,
        attribute: str | None = None,
        write: bool = True,
        **options: Unpack[RunOptions],
    ) -> Answer:
        check_attribute(attribute)
        graph, result = self._run(compute, **options)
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
