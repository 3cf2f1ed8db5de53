"""Which nodes and which communities hold under perturbation."""

from collections.abc import Iterable

import attrs
import numpy as np

from robustgraph.communities.consensus import consensus
from robustgraph.communities.quality import edge_support
from robustgraph.errors import real_number, whole_number
from robustgraph.measures.base import RobustnessMeasure
from robustgraph.measures.sensitivity import optional_strengths
from robustgraph.measures.stability_draws import clustering_of, draw_partitions
from robustgraph.measures.stability_result import StabilityResult
from robustgraph.measures.stability_tally import Tally, describe_communities, first_crossing
from robustgraph.measures.study import Study
from robustgraph.perturbations import Perturbation
from robustgraph.properties import Clustering
from robustgraph.properties.clustering import as_clustering

# The other strengths, as multiples of the measure's own.
MULTIPLES = (0.25, 0.5, 2.0, 4.0)


def strengths_around(study: Study, strength: float, multiples: Iterable[float]) -> list[float]:
    """Multiples of `strength`, as far as the perturbation's range goes."""
    perturbation, network = study.perturbation, study.graph.network
    highest = max(strength, perturbation.max_strength)
    wanted = [strength * multiple for multiple in multiples]
    return [at for at in wanted if at <= highest and perturbation.admits(network, at)]


@attrs.frozen
class Stability(RobustnessMeasure[StabilityResult]):
    """How firmly each node sits in its community, and each community holds together.

    Draws at strength 0 are always among the rest. They show the method's own randomness.

    Parameters
    ----------
    property
        A `Clustering`, or just its method. Leiden by default.
    strength
        Where the communities, the consensus and the runners-up are taken.
    strengths
        Further strengths, which tell when a node leaves and a community breaks. By default a
        quarter, a half, twice and four times `strength`, as far as the perturbation's range goes.
    draws
        The number of perturbed graphs at each strength.

    Examples
    --------
    >>> import networkx as nx, robustgraph as rg
    >>> result = rg.Stability(rg.Clustering("leiden"), draws=30)(nx.barbell_graph(6, 1), rng=0)
    >>> result.doubtful
    [6]
    """

    property: Clustering = attrs.field(factory=Clustering, converter=as_clustering)
    perturbation: Perturbation | None = None
    strength: float = attrs.field(default=0.5, kw_only=True)
    strengths: tuple[float, ...] | None = attrs.field(
        default=None, converter=optional_strengths, kw_only=True
    )
    draws: int = attrs.field(default=100, kw_only=True)

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        real_number("strength", self.strength)
        whole_number("draws", self.draws)

    def measure(self, study: Study) -> StabilityResult:
        network, reference = study.graph.network, clustering_of(study).fit.reference
        others = self.strengths or strengths_around(study, self.strength, MULTIPLES)
        drawn = draw_partitions(study, sorted({0.0, self.strength, *others}), self.draws)
        level = drawn.level(self.strength)
        edges = network.undirected()
        tallies = [Tally.of(edges, reference.labels, partitions) for partitions in drawn.labels]
        retention = np.array([tally.retention for tally in tallies])
        breakdowns = first_crossing(drawn.strengths, np.array([tally.broken for tally in tallies]))
        support = edge_support(edges, reference.labels)
        destination = tallies[level].destination
        return StabilityResult(
            strength=float(self.strength),
            strengths=drawn.strengths,
            values=drawn.values,
            deleted=np.count_nonzero(drawn.labels < 0, axis=2),
            partitions=drawn.labels,
            labels=reference.labels.copy(),
            retention=retention,
            support=support.chance,
            confidence=np.minimum(retention[: level + 1].mean(axis=0), support.chance),
            runner_up=np.where(destination >= 0, destination, support.rival),
            leaves_at=first_crossing(drawn.strengths, 1 - retention),
            communities=describe_communities(
                reference, network.nodes, drawn.labels[level], tallies[level], breakdowns
            ),
            consensus=consensus(drawn.labels[level], clustering_of(study).fit.found),
            **study.provenance(),
        )
