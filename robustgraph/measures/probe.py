"""Raise or lower the weight of some nodes, and follow the property."""

from collections.abc import Hashable, Iterable

import attrs
import numpy as np

from robustgraph.errors import RobustGraphError, real_number, whole_number
from robustgraph.limits import check_draws
from robustgraph.measures.base import RobustnessMeasure, levels, node_weighting
from robustgraph.measures.curve_result import ProbeResult
from robustgraph.measures.influence import InfluenceFunction
from robustgraph.measures.study import Study
from robustgraph.perturbations import NodeWeighting
from robustgraph.perturbations.node_weights import node_ids


def _means(means: Iterable[float] | float) -> tuple[float, ...]:
    return levels("means", means)


@attrs.frozen
class Probe(RobustnessMeasure[ProbeResult]):
    """The property as the mean weight of some nodes moves, while the others keep weight 1.

    Parameters
    ----------
    means
        The mean weights to try. Under `Symmetric` they must exceed 0.5.
    nodes
        The nodes to weight. By default those of the perturbation, or else the harmful ones: for
        a `Clustering` those that raise its WCut, and for `DominantK` those that lower its gap.
    strength
        The standard deviation of their weights.
    draws
        The number of perturbed graphs at each mean.

    Examples
    --------
    >>> import networkx as nx, robustgraph as rg
    >>> result = rg.Probe(rg.WCut("club"), means=[0.5, 1, 2])(nx.karate_club_graph(), rng=0)
    >>> result.values.mean(axis=1).round(2).tolist()
    [0.15, 0.22, 0.29]
    """

    means: tuple[float, ...] = attrs.field(
        default=(0.6, 0.8, 1.0, 1.25, 1.5, 2.0), converter=_means, kw_only=True
    )
    nodes: tuple[Hashable, ...] | None = attrs.field(default=None, converter=node_ids, kw_only=True)
    strength: float = attrs.field(default=0.1, kw_only=True)
    draws: int = attrs.field(default=50, kw_only=True)

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        real_number("strength", self.strength)
        whole_number("draws", self.draws)

    def measure(self, study: Study) -> ProbeResult:
        weighting = node_weighting(study.perturbation, "Probe")
        check_draws(study.graph.network, len(self.means) * self.draws)
        by_mean = [attrs.evolve(weighting, mean=mean) for mean in self.means]
        nodes = self.nodes or weighting.nodes or _harmful(study, weighting)
        by_mean = [attrs.evolve(each, nodes=nodes) for each in by_mean]
        for each in by_mean:
            each.check(study.graph.network, self.strength)
        provenance = study.provenance()
        provenance["perturbation"] = attrs.evolve(weighting, nodes=nodes)
        samples = [
            attrs.evolve(study, perturbation=each).sample([self.strength], self.draws)
            for each in by_mean
        ]
        return ProbeResult(
            means=np.array(self.means),
            probed=tuple(nodes),
            strength=self.strength,
            values=np.concatenate([sample.values for sample in samples]),
            deleted=np.concatenate([sample.deleted for sample in samples]),
            **provenance,
        )


def _harmful(study: Study, weighting: NodeWeighting) -> list[Hashable]:
    surrogate = study.property.surrogate(study.graph.network)
    # Another property stands in under its own default, where its influence means most.
    perturbation = weighting if surrogate is study.property else surrogate.default_perturbation()
    influence = InfluenceFunction(surrogate, perturbation)
    harmful = influence.measure(
        attrs.evolve(study, property=surrogate, perturbation=perturbation)
    ).harmful
    if not harmful:
        raise RobustGraphError(
            f"no node is harmful to {surrogate.title} under {type(perturbation).__name__}, so "
            "there is none to probe; choose some with nodes="
        )
    return harmful
