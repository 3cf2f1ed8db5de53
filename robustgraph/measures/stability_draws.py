"""The partitions that a clustering finds in perturbed graphs."""

from collections.abc import Sequence
from typing import NamedTuple, cast

import attrs
import numpy as np

from robustgraph.arrays import Floats, Ints
from robustgraph.errors import RobustGraphError
from robustgraph.measures.study import Study
from robustgraph.perturbations import Batch
from robustgraph.properties import Clustering

# Draws x nodes. The labels then take 2 GB.
MOST_LABELS = 5 * 10**8
# A draw with no node left is as far from the reference as can be.
NOTHING_LEFT = 1.0


class Partitions(NamedTuple):
    """Labels as ``[level, draw, node]``, and the distances from the reference."""

    strengths: Floats
    labels: Ints
    values: Floats

    def level(self, strength: float) -> int:
        """The position of one of the strengths."""
        return int(np.flatnonzero(self.strengths == strength)[0])


def clustering_of(study: Study) -> Clustering:
    """The study's property, which its measure has checked to be a clustering."""
    return cast(Clustering, study.property)


def distances(clustering: Clustering, firsts: Ints, seconds: Ints) -> Floats:
    """The distance between each pair of rows. One of the two may be a single labelling."""
    pairs = zip(*np.broadcast_arrays(firsts, seconds), strict=True)
    return np.nan_to_num([clustering.between(*pair) for pair in pairs], nan=NOTHING_LEFT)


def draw_partitions(study: Study, strengths: Sequence[float], draws: int) -> Partitions:
    """Cluster `draws` perturbed graphs at each strength."""
    shape = len(strengths), draws, study.graph.network.size
    if (allowed := MOST_LABELS // (shape[0] * shape[2])) < draws:
        raise RobustGraphError(
            f"{draws:,} draws at each of {shape[0]} strengths are past the limit of {allowed:,} "
            "for a graph of this size, since every partition is kept; ask for fewer draws"
        )
    labels, values = np.empty(shape, np.int32), np.empty(shape[:2])
    with study.simulation(Labeller(clustering_of(study)), values.size) as simulation:
        for level, replicates, outcome in simulation.run(strengths, range(draws)):
            columns = slice(replicates[0], replicates[-1] + 1)
            labels[level, columns], values[level, columns] = outcome
    return Partitions(np.array(strengths, dtype=float), labels, values)


@attrs.frozen
class Labeller:
    """Gives the labels of each draw in a batch, and their distance from the reference."""

    clustering: Clustering

    def __call__(self, batch: Batch) -> tuple[Ints, Floats]:
        labels = np.array([self.clustering.labels(draw) for draw in batch.draws])
        return labels, distances(self.clustering, self.clustering.fit.reference.labels, labels)
