"""The sizes of a run, and the papers' synthetic graphs."""

from typing import NamedTuple

import networkx as nx
import numpy as np

import robustgraph as rg

PROPORTIONS = (0.1, 0.2, 0.3, 0.2, 0.2)
# Section 7.1 of Wan & Meila: nodes, lowest eigenvalues, and least propensity.
MODELS = {
    "easy": (800, (0, 0.2, 0.4, 0.6, 0.8), 0.5),
    "hard": (800, (0, 0.2, 0.4, 0.6, 0.8), 0.4),
    "components": (2000, (0, 0.1, 0.11, 0.12, 0.13), 0.5),
    "eigengap": (800, (0, 0.1, 0.2, 0.3, 0.4), 0.5),
}


class Setting(NamedTuple):
    quick: bool
    seed: int
    facebook: nx.Graph | None

    @property
    def draws(self):
        """The repetitions behind each box."""
        return 2 if self.quick else 100

    def rng(self):
        """Random numbers that are independent of those behind the graphs."""
        return np.random.default_rng([self.seed, 1])

    def size(self, nodes):
        return nodes // 8 if self.quick else nodes

    def synthetic(self, model):
        nodes, spectrum, lowest = MODELS[model]
        return rg.generators.dc_sbm(
            self.size(nodes), PROPORTIONS, spectrum, min_propensity=lowest, rng=self.seed
        )

    def graphs(self, model):
        """A synthetic graph and, if it was given, Facebook."""
        real = {"Facebook": self.facebook} if self.facebook else {}
        return {"Synthetic": self.synthetic(model), **real}
