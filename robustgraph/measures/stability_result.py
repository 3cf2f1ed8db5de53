"""The stability of a clustering, by node, by community and as a whole."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from typing import TYPE_CHECKING, Any, cast

import attrs
import numpy as np

from robustgraph.arrays import Floats, Ints
from robustgraph.errors import one_of
from robustgraph.measures.curve_result import SensitivityResult
from robustgraph.measures.result import Annotation
from robustgraph.measures.stability_tally import OFTEN, STABLE_JACCARD, CommunityStability
from robustgraph.properties import Clustering

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SUMMARY_ROWS = 5
# A merge or split that is rarer than this is left out of printouts.
WORTH_A_MENTION = 0.1


@attrs.frozen(eq=False, repr=False, kw_only=True)
class StabilityResult(SensitivityResult):
    """How a clustering holds under perturbation.

    Attributes
    ----------
    labels
        Each node's community in the reference partition, as a position in `communities`.
    confidence
        The lower of a node's `support` and its mean `retention` at strengths up to `strength`.
    retention
        As ``[level, node]``, the share of draws in which the node stays with its community.
        A merge does not count against it, nor does a split, unless its piece was only loosely tied.
    support
        The chance that the node's edges, each with its own noise, favour its community over others.
    runner_up
        The community that it most often leaves for; if it never leaves, the other one that it has
        most weight to; -1 if there is none.
    leaves_at
        The strength from which it is away in over a quarter of the draws, or inf.
    communities
        A `CommunityStability` for each community.
    consensus
        The partition that the draws at `strength` agree on, with 0 the largest community.
    strengths, values, deleted
        As for `SensitivityResult`. The first strength is 0.
    partitions
        The labels of every draw as ``[level, draw, node]``, with -1 for a deleted node.

    Examples
    --------
    >>> import networkx as nx, robustgraph as rg
    >>> result = rg.Stability(draws=20)(nx.ring_of_cliques(4, 8), rng=0)
    >>> result.count_distribution(), result.seed_distance, result.distance
    ({4: 1.0}, 0.0, 0.0)
    """

    strength: float
    partitions: Ints
    labels: Ints
    confidence: Floats
    retention: Floats
    support: Floats
    runner_up: Ints
    leaves_at: Floats
    communities: tuple[CommunityStability, ...]
    consensus: Ints

    @property
    def clustering(self) -> Clustering:
        """`property`, under its own type."""
        return cast(Clustering, self.property)

    @property
    def level(self) -> int:
        """The position of `strength` in `strengths`."""
        return int(np.searchsorted(self.strengths, self.strength))

    @property
    def distance(self) -> float:
        """The mean distance from the reference at `strength`."""
        return float(self.values[self.level].mean())

    @property
    def seed_distance(self) -> float:
        """The mean distance with no perturbation, which is the method's own doing."""
        return float(self.values[0].mean())

    @property
    def doubtful(self) -> list[Hashable]:
        """The nodes with a confidence under 0.75, the most doubtful first."""
        return [self.nodes[position] for position in self.doubtful_positions().tolist()]

    def doubtful_positions(self) -> Ints:
        """The positions of `doubtful` in `nodes`."""
        ranking = np.argsort(self.confidence, kind="stable")
        return ranking[self.confidence[ranking] < 1 - OFTEN]

    def linked_communities(self) -> list[CommunityStability]:
        """The communities that are more than isolated nodes."""
        labels = np.unique(self.labels[self.clustering.fit.linked])
        return [self.communities[label] for label in labels.tolist()]

    def count_distribution(self, level: int | None = None) -> dict[int, float]:
        """The share of draws with each number of communities, isolated nodes aside.

        It is taken at `strength`, or at another `level` of `strengths`.
        """
        rows = self.partitions[self.level if level is None else level][
            :, self.clustering.fit.linked
        ]
        counts = Counter(len(np.unique(labels[labels >= 0])) for labels in rows)
        return {count: counts[count] / len(rows) for count in sorted(counts)}

    def summary(self) -> list[str]:
        at = f"{self.perturbation.strength_name} {self.strength:g}"
        return [
            f"Stability of {self.clustering.choice.name} at {at}, from "
            f"{self.values.shape[1]:,} draws at each strength",
            f"  {self.clustering.distance_title} is {self.distance:.3f} on average, and "
            f"{self.seed_distance:.3f} with new seeds alone.",
            *(f"  {line}" for line in (*self.community_lines(), *self.node_lines())),
            self.origin(),
        ]

    def community_lines(self) -> list[str]:
        """How many communities the draws have, and those that are not stable, in words."""
        communities, counts = self.linked_communities(), self.count_distribution()
        usual = max(counts, key=counts.__getitem__)
        unstable = [one for one in communities if one.jaccard < STABLE_JACCARD]
        spread = f", and always from {min(counts):,} to {max(counts):,}" if len(counts) > 1 else ""
        return [
            f"Number of communities: {usual:,} in {counts[usual]:.0%} of draws{spread}.",
            f"Stable communities (mean Jaccard index from {STABLE_JACCARD}): "
            f"{len(communities) - len(unstable):,} of {len(communities):,}.",
            *(
                f"  {self._community_line(one)}"
                for one in sorted(unstable, key=lambda one: -one.size)[:SUMMARY_ROWS]
            ),
        ]

    def _community_line(self, one: CommunityStability) -> str:
        events = [
            f"merges with {self.communities[other].name} in {share:.0%} of draws"
            for other, share in list(one.merges.items())[:1]
            if share >= WORTH_A_MENTION
        ]
        if one.split_share >= WORTH_A_MENTION:
            sizes = " + ".join(str(len(piece)) for piece in one.pieces[:3])
            more = " + ..." if len(one.pieces) > 3 else ""
            events.append(f"splits in {one.split_share:.0%}, as into {sizes}{more}")
        heading = f"community {one.name} (size {one.size:,}): Jaccard {one.jaccard:.2f}"
        return "; ".join([heading, *events])

    def node_lines(self) -> list[str]:
        """The doubtful nodes, in words."""
        doubtful = self.doubtful_positions().tolist()
        heading = f"Doubtful nodes (confidence under {1 - OFTEN}): "
        return [
            f"{heading}{len(doubtful):,} of {len(self.labels):,}.",
            *(f"  {self._node_line(position)}" for position in doubtful[:SUMMARY_ROWS]),
        ]

    def _node_line(self, position: int) -> str:
        own, other = self.labels[position], self.runner_up[position]
        line = f"{self.names[position]}: confidence {self.confidence[position]:.2f}"
        line += f" in community {self.communities[own].name}"
        return line if other < 0 else f"{line}, runner-up {self.communities[other].name}"

    def columns(self) -> dict[str, Any]:
        names = np.fromiter([*(one.name for one in self.communities), None], object)
        return {
            "node": list(self.nodes),
            "community": names[self.labels].tolist(),
            "confidence": self.confidence,
            "runner_up": names[self.runner_up],
            "leaves_at": self.leaves_at,
            "retention": self.retention[self.level],
            "support": self.support,
            "consensus": self.consensus,
        }

    def plot(self, ax: Axes | None = None, *, kind: str = "network", layout: Any = None) -> Axes:
        """Draw the stability with matplotlib, and return the axes.

        Parameters
        ----------
        ax, layout
            As for `InfluenceResult.plot`.
        kind
            "network" rings the doubtful nodes, "communities" gives the largest ones' Jaccard index
            and their merges and splits, and "curve" follows the distance from the reference.

        Examples
        --------
        >>> import networkx as nx, robustgraph as rg
        >>> rg.Stability(draws=20)(nx.ring_of_cliques(4, 8), rng=0).plot().get_title()
        'Communities, with no doubtful node'
        """
        from robustgraph import plots

        kind = one_of("kind", kind, ("network", "communities", "curve"))
        if kind == "curve":
            return super().plot(ax)
        if kind == "communities":
            rows = [
                plots.CommunityRow(one.label, one.name, one.size, one.jaccard, *self._fate(one))
                for one in self.linked_communities()
            ]
            return plots.community_bars(ax, rows, self.labels, STABLE_JACCARD)
        sketch = plots.sketch(self.network, self.names, layout)
        return plots.community_network(ax, sketch, self.labels, self.doubtful_positions())

    def _fate(self, one: CommunityStability) -> tuple[Hashable, float]:
        """Its commonest merge as partner and share of draws, or else None and its splits."""
        for other, share in one.merges.items():
            if share >= WORTH_A_MENTION:
                return self.communities[other].name, share
        return None, one.split_share if one.split_share >= WORTH_A_MENTION else 0.0

    def annotations(self, attribute: str | None) -> list[Annotation]:
        """The attributes that the accessor writes. `attribute` replaces the prefix "robust"."""
        names = [one.name for one in self.communities]
        # The user's own numbers serve, unless one could be taken for "no runner-up".
        own = all(type(name) is int and 0 <= name < 2**31 for name in names)
        numbers = np.array([*(names if own else range(len(names))), -1])
        columns = {
            "community": numbers[self.labels],
            "confidence": self.confidence,
            "runner_up": numbers[self.runner_up],
            "leaves_at": self.leaves_at,
            "jaccard": np.array([one.jaccard for one in self.communities])[self.labels],
            "consensus": self.consensus,
        }
        prefix = attribute or "robust"
        return [
            *(Annotation("node", f"{prefix}_{name}", at.tolist()) for name, at in columns.items()),
            # An earlier verdict was about the communities that these replace.
            Annotation("graph", f"{prefix}_verdict", [None]),
        ]
