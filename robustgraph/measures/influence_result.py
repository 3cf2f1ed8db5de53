"""The influence of each node, or of each edge."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Hashable
from statistics import NormalDist
from typing import TYPE_CHECKING, Any, ClassVar

import attrs
import numpy as np

from robustgraph.arrays import Floats, Ints
from robustgraph.errors import RobustGraphError, one_of, real_number, whole_number
from robustgraph.measures.result import Annotation, Result

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SUMMARY_ROWS = 5
# Influences that agree to this many decimals of the largest keep the graph's own order.
RANKING_DECIMALS = 9


@attrs.frozen(eq=False, repr=False, kw_only=True)
class SlopeResult(Result):
    """What the influence of nodes and of edges have in common."""

    values: Floats
    left: Floats
    _element: ClassVar[str] = "Node"

    @abstractmethod
    def _id(self, position: int) -> Any:
        """The user's id of a node or an edge."""

    @abstractmethod
    def caption(self, position: int) -> str:
        """What to call a node or an edge."""

    @property
    def smooth(self) -> bool:
        """False at a kink, such as a repeated eigenvalue, where `left` differs from `values`."""
        return bool(np.array_equal(self.values, self.left))

    @property
    def harmful(self) -> list[Any]:
        """Those whose added weight makes the property worse, the most harmful first."""
        harm = -self.values if self.property.higher_is_better else self.values
        ranking = self.ranking()
        return [self._id(position) for position in ranking[harm[ranking] > 0].tolist()]

    def ranking(self) -> Ints:
        """Positions in `values`, from the largest influence of either sign to the smallest."""
        sizes = np.abs(self.values)
        return np.argsort(-(sizes / (sizes.max() or 1.0)).round(RANKING_DECIMALS), kind="stable")

    def top(self, n: int = 10) -> list[tuple[Any, float]]:
        """The `n` with the largest influence of either sign, each with its influence."""
        positions = self.ranking()[: whole_number("n", n, minimum=0)].tolist()
        return [(self._id(position), float(self.values[position])) for position in positions]

    def plot(self, ax: Axes | None = None, *, kind: str = "network", layout: Any = None) -> Axes:
        """Draw the influence with matplotlib, and return the axes.

        Parameters
        ----------
        ax
            Where to draw. By default in a new figure.
        kind
            "network" colours the graph, "top" names the strongest, and "histogram" counts them all.
        layout
            For the network: a dict from node to (x, y), or the name of an igraph layout.

        Examples
        --------
        >>> import networkx as nx, robustgraph as rg
        >>> result = rg.InfluenceFunction(rg.WCut("club"))(nx.karate_club_graph())
        >>> result.plot(kind="top").get_yticklabels()[0].get_text()
        '8'
        """
        from robustgraph import plots

        kind = one_of("kind", kind, ("network", "top", "histogram"))
        title = f"Influence on {self.property.title}"
        if not self.values.any():
            title += " is 0 everywhere" if self.smooth else " is 0 as weights rise"
        if kind == "top":
            return plots.top_influences(
                ax, self.values, self.ranking(), self.caption, title, self._element
            )
        if kind == "histogram":
            return plots.influence_histogram(ax, self.values, title, self._element)
        sketch = plots.sketch(self.network, self.names, layout)
        if isinstance(self, EdgeInfluenceResult):
            return plots.edge_influence_network(ax, sketch, self.ends, self.values, title)
        return plots.influence_network(ax, sketch, self.values, title)

    def _findings(self, heading: str) -> list[str]:
        lines = [f"{heading} on {self.property.title} = {self.observed:.6g}"]
        if not self.values.any() and not self.left.any():
            return [*lines, "  It is 0 everywhere: small changes of these weights do not move it."]
        worse = "lower" if self.property.higher_is_better else "higher"
        lines += [
            f"  {self.values[position]:+.4g}  {self.caption(position)}"
            for position in self.ranking()[:SUMMARY_ROWS].tolist()
        ]
        lines.append(f"  These are the largest of {len(self.values):,}; {worse} is worse.")
        if not self.smooth:
            lines.append("  There is a kink: these hold as weight rises, and .left as it falls.")
        return lines


@attrs.frozen
class ApproximateBreakdown:
    """A first-order guess at a breakdown point. `BreakdownPoint` measures the real one.

    Examples
    --------
    >>> import networkx as nx, robustgraph as rg
    >>> influence = rg.InfluenceFunction(rg.WCut("club"))(nx.karate_club_graph(), weight=None)
    >>> influence.approximate_breakdown(epsilon=0.03)
    Approximate breakdown point (delta method): sigma 0.262 for epsilon 0.03 and alpha 0.05
    """

    estimate: float
    epsilon: float
    alpha: float

    def __repr__(self) -> str:
        return (
            f"Approximate breakdown point (delta method): sigma {self.estimate:.3g} "
            f"for epsilon {self.epsilon:.3g} and alpha {self.alpha:g}"
        )


@attrs.frozen(eq=False, repr=False, kw_only=True)
class InfluenceResult(SlopeResult):
    """The influence of each node.

    Attributes
    ----------
    values
        The property's rate of change as each node's weight rises, in the order of `nodes`.
    left
        The same as it falls. It differs only at a kink.

    Examples
    --------
    >>> import networkx as nx, robustgraph as rg
    >>> result = rg.InfluenceFunction(rg.Eigenvalue(2))(nx.cycle_graph(8))
    >>> print(result.smooth, result.values[0].round(6), result.left[0].round(6))
    False -0.088388 0.088388
    """

    def _id(self, position: int) -> Hashable:
        return self.nodes[position]

    def caption(self, position: int) -> str:
        return str(self.names[position])

    def to_dict(self) -> dict[Hashable, float]:
        """Each node's influence."""
        return dict(zip(self.nodes, self.values.tolist(), strict=True))

    def approximate_breakdown(
        self, epsilon: float | None = None, alpha: float = 0.05
    ) -> ApproximateBreakdown:
        """The delta method: ``epsilon / (z_{1 - alpha/2} |influence|)``.

        It takes the property to be linear in the weights. That holds for small sigma, and can be
        off by a factor of two at sigma 0.5.
        """
        if not self.smooth or not self.values.any():
            cause = "is 0 everywhere" if self.smooth else "has a kink"
            raise RobustGraphError(
                f"the influence {cause}, so the delta method says nothing; use BreakdownPoint"
            )
        if epsilon is None:
            epsilon = self.property.default_epsilon(self.observed)
        quantile = NormalDist().inv_cdf(1 - real_number("alpha", alpha, 0, 1, strict=True) / 2)
        spread = quantile * float(np.linalg.norm(self.values))
        return ApproximateBreakdown(real_number("epsilon", epsilon) / spread, epsilon, alpha)

    def summary(self) -> list[str]:
        return [*self._findings("Influence of nodes"), self.origin(seeded=False)]

    def columns(self) -> dict[str, Any]:
        named = {} if tuple(self.names) == self.nodes else {"name": list(self.names)}
        kinked = {} if self.smooth else {"left": self.left}
        return {"node": list(self.nodes), **named, "influence": self.values, **kinked}

    def annotations(self, attribute: str | None) -> list[Annotation]:
        """The attribute that the accessor writes."""
        name = attribute or f"robust_influence_{self.property.key}"
        return [Annotation("node", name, self.values.tolist())]


@attrs.frozen(eq=False, repr=False, kw_only=True)
class EdgeInfluenceResult(SlopeResult):
    """The influence of each edge, in the graph's own order of edges.

    Attributes
    ----------
    values, left
        The property's rate of change with the logarithm of each weight, rising and falling.
    ends
        The positions in `nodes` of each edge's source and target.

    Examples
    --------
    >>> import networkx as nx, robustgraph as rg
    >>> result = rg.EdgeInfluence(rg.WCut([0, 0, 1, 1]))(nx.path_graph(4))
    >>> result.edges, result.harmful
    ([(0, 1), (1, 2), (2, 3)], [(1, 2)])
    """

    ends: Ints
    _element: ClassVar[str] = "Edge"

    def _id(self, position: int) -> tuple[Hashable, Hashable]:
        source, target = self.ends[position].tolist()
        return self.nodes[source], self.nodes[target]

    def caption(self, position: int) -> str:
        link = " -> " if self.network.directed else " - "
        return link.join(str(self.names[end]) for end in self.ends[position].tolist())

    @property
    def edges(self) -> list[tuple[Hashable, Hashable]]:
        """The source and target of each edge."""
        nodes = self.nodes
        return [(nodes[source], nodes[target]) for source, target in self.ends.tolist()]

    def to_dict(self) -> dict[tuple[Hashable, Hashable], float]:
        """Each edge's influence. Parallel edges add."""
        totals = dict.fromkeys(self.edges, 0.0)
        for edge, value in zip(self.edges, self.values.tolist(), strict=True):
            totals[edge] += value
        return totals

    def summary(self) -> list[str]:
        return [*self._findings("Influence of edges"), self.origin(seeded=False).partition(";")[0]]

    def columns(self) -> dict[str, Any]:
        sources, targets = zip(*self.edges, strict=True)
        kinked = {} if self.smooth else {"left": self.left}
        return {"source": sources, "target": targets, "influence": self.values, **kinked}

    def annotations(self, attribute: str | None) -> list[Annotation]:
        """The attribute that the accessor writes."""
        name = attribute or f"robust_edge_influence_{self.property.key}"
        return [Annotation("edge", name, self.values.tolist())]
