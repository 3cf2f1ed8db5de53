"""Methods and resolutions, ranked on the same perturbed graphs."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import TypeAlias

import attrs
import numpy as np

from robustgraph.arrays import Floats
from robustgraph.assessment.comparison import Candidate, Comparison
from robustgraph.assessment.noise import chosen_noise
from robustgraph.communities import Method
from robustgraph.communities.quality import is_trivial
from robustgraph.errors import RobustGraphError, whole_number
from robustgraph.graphs import ObservedGraph
from robustgraph.measures import Study
from robustgraph.measures.stability_draws import clustering_of, distances, draw_partitions
from robustgraph.perturbations import Perturbation
from robustgraph.properties import Clustering, Modularity
from robustgraph.properties.base import ROUNDING
from robustgraph.properties.clustering import as_clustering
from robustgraph.seeding import stream
from robustgraph.simulation import Settings

Clusterings: TypeAlias = Iterable[Clustering | Method] | Mapping[str, Clustering | Method]

CONFIDENCE = 0.95


def _named(clusterings: Clusterings) -> dict[str, Clustering]:
    if isinstance(clusterings, Mapping):
        named = {str(name): as_clustering(one) for name, one in clusterings.items()}
    elif isinstance(clusterings, Iterable) and not isinstance(clusterings, str):
        named, seen = {}, Counter[str]()
        for clustering in map(as_clustering, clusterings):
            name = clustering.choice.name
            seen[name] += 1
            named[name if seen[name] == 1 else f"{name} #{seen[name]}"] = clustering
    else:
        named = {}
    if not named:
        raise RobustGraphError(
            "compare needs a list of clusterings, such as "
            f"['louvain', rg.Clustering('leiden', resolution=2)], not {clusterings!r}"
        )
    return named


@attrs.frozen
class Compare:
    """The arguments of ``G.robust.compare``, which `on` applies to a graph."""

    clusterings: dict[str, Clustering] = attrs.field(converter=_named)
    perturbation: Perturbation | None
    strength: float | None
    draws: int

    def on(self, graph: ObservedGraph, seed: int, settings: Settings) -> Comparison:
        """Compare on a graph that has been read already."""
        draws = whole_number("draws", self.draws, minimum=2)
        bound = {name: one.bind(graph, stream(seed)) for name, one in self.clusterings.items()}
        perturbation, strength, note = chosen_noise(
            bound.values(), self.perturbation, self.strength
        )
        studies = {
            name: Study(graph, one, perturbation, seed, settings) for name, one in bound.items()
        }
        ranking = _ranked([_try(name, study, strength, draws) for name, study in studies.items()])
        return Comparison(
            ranking=ranking, strength=strength, note=note, **studies[ranking[0].name].provenance()
        )


def _try(name: str, study: Study, strength: float, draws: int) -> Candidate:
    clustering = clustering_of(study)
    fit = clustering.fit
    labels = fit.reference.labels
    drawn = draw_partitions(study, [0.0, strength], draws)
    by_rand = attrs.evolve(clustering, distance="adjusted_rand")
    agreement = 1 - distances(by_rand, labels, drawn.labels[1])
    modularity = Modularity(fit.reference).value(fit.network)
    trivial = is_trivial(labels[fit.linked])
    scores = np.zeros(draws) if trivial else max(modularity, 0.0) * np.maximum(agreement, 0.0)
    return Candidate(
        name=name,
        clustering=attrs.evolve(clustering, fit=None),
        labels=labels,
        count=len(np.unique(labels[fit.linked])),
        trivial=trivial,
        modularity=modularity,
        agreement=float(agreement.mean()),
        distances=drawn.values[1],
        seed_distance=float(drawn.values[0].mean()),
        scores=scores,
        interval=_interval(scores),
    )


def _interval(sample: Floats) -> tuple[float, float]:
    """Student's interval for the mean."""
    from scipy.special import stdtrit

    quantile = stdtrit(len(sample) - 1, (1 + CONFIDENCE) / 2)
    reach = quantile * sample.std(ddof=1) / np.sqrt(len(sample))
    return float(sample.mean() - reach), float(sample.mean() + reach)


def _ranked(candidates: list[Candidate]) -> tuple[Candidate, ...]:
    """Each shares the rank of the last leader, unless the paired draws put it clearly behind."""
    ranking: list[Candidate] = []
    for place, one in enumerate(sorted(candidates, key=lambda one: (one.trivial, -one.score)), 1):
        leader = ranking[ranking[-1].rank - 1] if ranking else one
        behind = _interval(leader.scores - one.scores)[0] > ROUNDING
        tied = ranking and not behind and leader.trivial == one.trivial
        ranking.append(attrs.evolve(one, rank=leader.rank if tied else place))
    return tuple(ranking)
