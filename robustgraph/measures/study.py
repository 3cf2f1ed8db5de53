"""One property of one graph under one perturbation: what a measure is given."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from typing import NamedTuple, TypedDict, TypeVar

import attrs
import numpy as np

from robustgraph.arrays import Floats, Ints
from robustgraph.errors import RobustGraphError
from robustgraph.graphs import ObservedGraph
from robustgraph.limits import check_draws
from robustgraph.network import Network
from robustgraph.perturbations import Asymmetric, Batch, Perturbation
from robustgraph.properties import GraphProperty
from robustgraph.simulation import Settings, Simulation

Outcome = TypeVar("Outcome")


class Measurements(NamedTuple):
    """The property's value on some draws, and how many nodes each of them lost."""

    values: Floats
    deleted: Ints


class Provenance(TypedDict):
    """The fields that every result shares."""

    property: GraphProperty
    perturbation: Perturbation
    observed: float
    network: Network
    names: Sequence[object]
    weight: Hashable | None
    seed: int


@attrs.frozen(eq=False, slots=False)
class Study:
    """A property bound to the observed graph, with the perturbation, the seed and the workers.

    Examples
    --------
    >>> import networkx as nx, robustgraph as rg
    >>> class Spread(rg.RobustnessMeasure):
    ...     def measure(self, study):
    ...         return study.sample([0.2, 0.4], draws=900).values.std(axis=1)
    >>> Spread(rg.WCut("club"))(nx.karate_club_graph(), rng=0).round(2).tolist()
    [0.01, 0.02]
    """

    graph: ObservedGraph
    property: GraphProperty
    perturbation: Perturbation
    seed: int
    settings: Settings

    @cached_property
    def baseline(self) -> Network:
        """The network at strength 0. A user's function may count its edges twice once directed."""
        network = self.graph.network
        if self.property.black_box and isinstance(self.perturbation, Asymmetric):
            return attrs.evolve(network, directed=True)
        return network

    @cached_property
    def observed(self) -> float:
        """The property's value before any perturbation."""
        value = self.property.observed_value(self.baseline, self.seed)
        if not np.isfinite(value):
            raise RobustGraphError(
                f"{self.property.title} is {value} on the observed graph, so no change in it can "
                "be measured; make it give a finite number"
            )
        return value

    def provenance(self) -> Provenance:
        """The fields that every result shares."""
        return Provenance(
            property=self.property,
            perturbation=self.perturbation,
            observed=self.observed,
            network=self.graph.network,
            names=self.graph.adapter.captions(),
            weight=self.graph.edge_weights.attribute,
            seed=self.seed,
        )

    def admitted(self, strengths: Sequence[float]) -> list[float]:
        """The ascending `strengths` as far as the perturbation's range goes. The first must fit."""
        network = self.graph.network
        self.perturbation.check(network, strengths[0])
        if self.perturbation.admits(network, strengths[-1]):
            return list(strengths)
        end = bisect(strengths, False, key=lambda at: not self.perturbation.admits(network, at))
        return list(strengths[:end])

    def simulation(
        self, observer: Callable[[Batch], Outcome], total: int | None = None
    ) -> Simulation[Outcome]:
        """A loop that applies `observer`, which costs what the property does, to the draws."""
        return Simulation(
            self.graph.network,
            self.perturbation,
            observer,
            self.seed,
            self.settings,
            batched=self.property.batched,
            releases_gil=self.property.releases_gil,
            label=self.property.title,
            total=total,
        )

    def sample(self, strengths: Sequence[float], draws: int) -> Measurements:
        """The property on `draws` perturbed graphs at each strength, as ``[level, draw]``."""
        check_draws(self.graph.network, len(strengths) * draws)
        values = np.empty((len(strengths), draws))
        deleted = np.empty(values.shape, np.int32)
        with self.simulation(_Measure(self.property), values.size) as simulation:
            for level, replicates, outcome in simulation.run(strengths, range(draws)):
                columns = slice(replicates[0], replicates[-1] + 1)
                values[level, columns], deleted[level, columns] = outcome
        return Measurements(values, deleted)


@attrs.frozen
class _Measure:
    property: GraphProperty

    def __call__(self, batch: Batch) -> Measurements:
        return Measurements(self.property.values(batch), batch.deleted(pruned=self.property.prunes))
