"""Spectral clustering on the normalised Laplacian."""

import attrs
import numpy as np

from robustgraph.arrays import Ints
from robustgraph.communities.detector import Detector
from robustgraph.communities.overlap import by_size
from robustgraph.linalg import Laplacian, kmeans
from robustgraph.network import ArcFactors, Network


@attrs.frozen
class SpectralDetector(Detector):
    """k-means on the k lowest eigenvectors, with each row divided by the root of its degree."""

    k: int

    @property
    def cost(self) -> float:
        return 3.0

    def __call__(self, network: Network, rng: np.random.Generator) -> Ints:
        return self.reweighted(network, None, rng)

    def reweighted(
        self, network: Network, factors: ArcFactors | None, rng: np.random.Generator
    ) -> Ints:
        if network.size <= self.k or not len(network.weights):
            return np.arange(network.size)
        _, vectors, degrees = network.derived(Laplacian).eigenpairs(self.k, factors)
        relative = np.where(degrees > 0, degrees / degrees.mean(), 1.0)
        return kmeans(vectors / np.sqrt(relative)[:, None], self.k, rng)

    def typical(self, network: Network, rng: np.random.Generator) -> Ints:
        """One run, since k-means already keeps the best of its starts."""
        return by_size(self(network, rng))
