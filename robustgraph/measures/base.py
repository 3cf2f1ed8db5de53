"""What a measure of robustness provides."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable
from typing import Any, Generic, TypeVar

import attrs

from robustgraph.errors import RobustGraphError, check_instance, real_number
from robustgraph.graphs import ObservedGraph, observe
from robustgraph.measures.study import Study
from robustgraph.perturbations import NodeWeighting, Perturbation
from robustgraph.properties import GraphProperty
from robustgraph.seeding import Seed, resolve_seed, stream
from robustgraph.simulation import Settings

Answer = TypeVar("Answer")


@attrs.frozen
class RobustnessMeasure(ABC, Generic[Answer]):
    """A question about a property under a perturbation. A subclass writes `measure`.

    Parameters
    ----------
    property
        The number in question.
    perturbation
        By default `Asymmetric` for `WCut`, and `Symmetric` for everything else.

    Examples
    --------
    >>> import networkx as nx, robustgraph as rg
    >>> class Worst(rg.RobustnessMeasure):
    ...     def measure(self, study):
    ...         return study.sample([0.3], draws=100).values.max() - study.observed
    >>> bool(Worst(rg.WCut("club"))(nx.karate_club_graph(), rng=0) > 0)
    True
    """

    property: GraphProperty
    perturbation: Perturbation | None = None

    def __attrs_post_init__(self) -> None:
        check_instance("property", self.property, GraphProperty, "rg.Eigengap(3)")
        if self.perturbation is not None:
            check_instance("perturbation", self.perturbation, Perturbation, "rg.Symmetric()")

    def __call__(
        self,
        graph: Any,
        *,
        weight: Hashable | None = "weight",
        directed: bool | None = None,
        rng: Seed = None,
        n_jobs: int = -1,
        progress: bool | None = None,
    ) -> Answer:
        """Measure `graph`, which stays as it is.

        Parameters
        ----------
        graph, weight, directed
            As for `observe`.
        rng
            A seed or a NumPy generator. The same seed gives the same result for any `n_jobs`.
        n_jobs
            The number of workers. -1 is all cores, or all of a Dask cluster.
        progress
            Whether to show a progress bar. By default it appears on long runs.
        """
        settings, seed = Settings(n_jobs, progress), resolve_seed(rng)
        return self.on(observe(graph, weight=weight, directed=directed), seed, settings)

    def on(self, graph: ObservedGraph, seed: int, settings: Settings) -> Answer:
        """Measure a graph that has been read already."""
        bound = self.property.bind(graph, stream(seed))
        perturbation = self.perturbation or bound.default_perturbation()
        return self.measure(Study(graph, bound, perturbation, seed, settings))

    @abstractmethod
    def measure(self, study: Study) -> Answer:
        """The answer for one graph."""


def node_weighting(perturbation: Perturbation, purpose: str) -> NodeWeighting:
    """`perturbation` if it weights nodes, which `purpose` needs."""
    if not isinstance(perturbation, NodeWeighting):
        raise RobustGraphError(
            f"{purpose} needs weights that can change gradually, and {perturbation!r} has none; "
            "use Symmetric or Asymmetric, or measure it with Sensitivity or BreakdownPoint"
        )
    return perturbation


def levels(name: str, numbers: Iterable[float] | float) -> tuple[float, ...]:
    """One or more numbers that are not negative, as a tuple."""
    several = isinstance(numbers, Iterable) and not isinstance(numbers, str)
    given = tuple(numbers) if several else (numbers,)  # type: ignore[arg-type]
    if not given:
        raise RobustGraphError(f"{name} is empty; give at least one number")
    return tuple(real_number(f"each of {name}", number) for number in given)
