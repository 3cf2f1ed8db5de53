"""A ranking of clusterings."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import attrs

from robustgraph.arrays import Floats, Ints
from robustgraph.measures import Result
from robustgraph.properties import Clustering

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@attrs.frozen(eq=False, kw_only=True)
class Candidate:
    """One clustering in a comparison.

    Attributes
    ----------
    name, clustering
        What was tried.
    rank
        From 1. Candidates that the draws cannot tell apart share one.
    labels, count, modularity
        Its partition of the observed graph, the number of communities apart from isolated nodes,
        and their modularity at resolution 1.
    trivial
        Whether nearly all nodes are in one community, or alone. It then scores 0 and comes last.
    agreement
        The mean adjusted Rand index between that partition and the draws.
    scores, interval
        Modularity times that index for each draw, and the 95% interval of their mean.
    distances, seed_distance
        The clustering's own distance for each draw, and its mean with no perturbation.

    Examples
    --------
    >>> import networkx as nx, robustgraph as rg
    >>> best = nx.ring_of_cliques(4, 8).robust.compare(["leiden"], draws=10, rng=0).best
    >>> best.count, best.agreement, round(best.score, 3)
    (4, 1.0, 0.716)
    """

    name: str
    clustering: Clustering = attrs.field(repr=False)
    rank: int = 0
    labels: Ints = attrs.field(repr=False)
    count: int
    modularity: float
    trivial: bool
    agreement: float
    scores: Floats = attrs.field(repr=False)
    interval: tuple[float, float]
    distances: Floats = attrs.field(repr=False)
    seed_distance: float

    @property
    def score(self) -> float:
        """The modularity that survives perturbation, which the ranking follows."""
        return float(self.scores.mean())

    @property
    def distance(self) -> float:
        """The mean of `distances`."""
        return float(self.distances.mean())


@attrs.frozen(eq=False, repr=False, kw_only=True)
class Comparison(Result):
    """Clusterings ranked by the modularity that survives perturbation.

    Stability alone would favour a coarse partition, and modularity alone one that fits noise.

    Attributes
    ----------
    ranking
        A `Candidate` for each clustering, the best first. `property` is the first one's.
    strength, note
        The strength of the perturbation, and why it was chosen if it is not the usual one.

    Examples
    --------
    >>> import networkx as nx, robustgraph as rg
    >>> tried = [rg.Clustering("leiden", resolution=at) for at in (0.01, 1, 2, 50)]
    >>> result = nx.ring_of_cliques(4, 8).robust.compare(tried, draws=10, rng=0)
    >>> [one.name for one in result.winners]
    ['Leiden (resolution 1)', 'Leiden (resolution 2)']
    """

    ranking: tuple[Candidate, ...]
    strength: float
    note: str

    @property
    def winners(self) -> list[Candidate]:
        """The candidates that share the first rank. A trivial partition is never among them."""
        return [one for one in self.ranking if one.rank == 1 and not one.trivial]

    @property
    def best(self) -> Candidate | None:
        """The winner with the highest score, or None if every partition is trivial."""
        return next(iter(self.winners), None)

    def summary(self) -> list[str]:
        names = [one.name for one in self.winners]
        outcome = f"{names[0]} ranks first" if len(names) == 1 else f"{len(names)} tie for first"
        width = max(len(one.name) for one in self.ranking)
        lines = [
            f"Comparison: {outcome if names else 'no winner, since every partition is trivial'}",
            f"  rank {'':{width}}  score   95% interval  communities  modularity  agreement",
        ]
        for one in self.ranking:
            scores = f"{one.score:.3f}  {one.interval[0]:.3f} to {one.interval[1]:.3f}"
            lines.append(
                f"  {'-' if one.trivial else one.rank:>4} {one.name:{width}}  "
                f"{'trivial' if one.trivial else scores:21} {one.count:>11,} "
                f"{one.modularity:>11.3f} {one.agreement:>10.3f}"
            )
        return [
            *lines,
            "  The score is modularity times agreement: the adjusted Rand index with each of "
            f"{len(self.ranking[0].scores)} draws",
            f"  at {self.perturbation.strength_name} {self.strength:g}. {self.note}".rstrip(),
            self.origin(),
        ]

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw the scores with their intervals on `ax` or a new figure, and return the axes.

        Examples
        --------
        >>> import networkx as nx, robustgraph as rg
        >>> nx.ring_of_cliques(4, 8).robust.compare(["leiden"], draws=10, rng=0).plot().get_title()
        'Clusterings at sigma 0.5'
        """
        from robustgraph import plots

        rows = [
            plots.MethodRow(
                one.name,
                one.modularity,
                None if one.trivial else (one.interval[0], one.score, one.interval[1]),
                wins=one.rank == 1,
            )
            for one in self.ranking
        ]
        title = f"Clusterings at {self.perturbation.strength_name} {self.strength:g}"
        return plots.method_scores(ax, rows, title)

    def columns(self) -> dict[str, Any]:
        fields = ["rank", "name", "score", "count", "modularity", "agreement", "distance"]
        columns = {
            field: [getattr(one, field) for one in self.ranking]
            for field in [*fields, "seed_distance", "trivial"]
        }
        lower, upper = zip(*(one.interval for one in self.ranking), strict=True)
        return {**columns, "score_lower": lower, "score_upper": upper}
