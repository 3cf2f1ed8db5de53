"""A verdict on some communities, with the results that it rests on."""

from __future__ import annotations

import textwrap
from collections.abc import Hashable
from functools import partial
from importlib.metadata import version
from typing import TYPE_CHECKING, Any, overload

import attrs

from robustgraph.assessment.null_result import NullResult
from robustgraph.assessment.spectrum import Spectrum
from robustgraph.assessment.verdict import SIGNIFICANCE, TOLERANCE, Verdict
from robustgraph.measures import BreakdownResult, InfluenceResult, Result, StabilityResult
from robustgraph.measures.result import Annotation
from robustgraph.perturbations import Symmetric

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

WIDTH = 98
INFLUENTIAL = 5
ADVICE = "Another resolution or method may hold better, and compare() ranks them."


def wrapped(text: str, first: str = "  ", rest: str = "  ") -> list[str]:
    """A paragraph as lines. Names with hyphens stay whole."""
    return textwrap.wrap(
        text,
        WIDTH,
        initial_indent=first,
        subsequent_indent=rest,
        break_long_words=False,
        break_on_hyphens=False,
    )


@attrs.frozen(eq=False, repr=False, kw_only=True)
class Assessment(Result):
    """The answer to "can I trust these communities?".

    Attributes
    ----------
    verdict
        "robust": stable, and better than null graphs. "fragile": better than null graphs, but
        nodes move. "unsupported": no better than null graphs, or trivial.
    reasons, notes
        Why, in plain words, and what was done about the peculiarities of this graph or method.
    resolution_note
        The first reason, if it explains a resolution that was chosen for you.
    stability
        The confidence of each node and the fate of each community.
    null
        The stability curve beside that of degree-preserving null graphs.
    breakdown
        The strength at which over a quarter of the draws move over 5% of the nodes, from the
        draws of `stability`. Its status is "below" if new seeds alone do that.
    influence
        Of each node on the modularity of the communities.
    spectrum
        How many communities the gaps between eigenvalues point to.

    Examples
    --------
    >>> import networkx as nx, robustgraph as rg
    >>> result = nx.ring_of_cliques(4, 8).robust.assess(rng=0)
    >>> result.verdict, result.p_value, result.doubtful
    ('robust', 0.01, [])
    """

    verdict: Verdict
    reasons: tuple[str, ...]
    notes: tuple[str, ...]
    resolution_note: str = ""
    stability: StabilityResult
    null: NullResult
    breakdown: BreakdownResult
    influence: InfluenceResult
    spectrum: Spectrum

    @property
    def p_value(self) -> float:
        """The Monte Carlo chance that a null graph is at least as stable."""
        return self.null.p_value

    @property
    def area(self) -> float:
        """The area under the stability curve, over its range of strengths: 0 if nothing moves."""
        return self.null.area

    @property
    def doubtful(self) -> list[Hashable]:
        """The nodes with a confidence under 0.75, the most doubtful first."""
        return self.stability.doubtful

    @property
    def methods(self) -> str:
        """A paragraph for the methods section of a paper."""
        stability, null = self.stability, self.null
        unit, level = self.perturbation.strength_name, stability.level
        sentences = [
            f"The robustness of {self._subject()} was assessed with robustgraph "
            f"{version('robustgraph')} and igraph {version('igraph')} (seed {self.seed}).",
            f"{self._noise()}, and {self.stability.clustering.choice.name} was run afresh on "
            f"{stability.values.shape[1]} perturbed graphs at each of {len(stability.strengths)} "
            f"values of {unit} from 0 to {stability.strengths[-1]:g}.",
            f"At {unit} {stability.strength:g}, {stability.distance:.1%} of the nodes changed "
            "community on average under the best one-to-one matching "
            f"({stability.seed_distance:.1%} with no perturbation), against "
            f"{null.null_values[level].mean():.1%} in "
            f"{len(null.null_cohesion)} degree-preserving random graphs (Monte Carlo "
            f"p = {null.p_value:.2g}).",
            f"The assortativity of the communities was {null.cohesion:.2f}, and at most "
            f"{null.null_cohesion.max():.2f} in the random graphs.",
            self.resolution_note,
            *self.notes,
            f"By robustgraph's criteria (robust: at most {TOLERANCE:.0%} of the nodes move, at "
            f"least {TOLERANCE * 100:g} points fewer than in the random graphs with p <= "
            f"{SIGNIFICANCE}, and the assortativity exceeds that of all of them), the partition "
            f"is {self.verdict}.",
        ]
        return " ".join(filter(None, sentences))

    def _subject(self) -> str:
        count = len(self.stability.linked_communities())
        communities = f"{count:,} communities" if count > 1 else "one community"
        if self.stability.clustering.reference is None:
            return f"{communities} found by {self.stability.clustering.choice.name}"
        return f"a given partition into {communities}"

    def _noise(self) -> str:
        if self.perturbation != Symmetric():
            return f"The graph was perturbed with {self.perturbation!r}"
        return (
            "Following Wan and Meila, each edge weight was multiplied by w_i + w_j - 1, for "
            "independent shifted lognormal node weights w of mean 1 and standard deviation sigma"
        )

    def summary(self) -> list[str]:
        lines = [f"Verdict: {self.verdict} ({self._subject()})"]
        for reason in (*self.reasons, *self.notes):
            lines += wrapped(reason, "  - ", "    ")
        return [
            *lines,
            "",
            "  Share of the nodes that move:",
            *(f"  {line}" for line in self.null.curve_lines()),
            *wrapped(self._breakdown()),
            "",
            *(f"  {line}" for line in self.stability.community_lines()),
            *(f"  {line}" for line in self.stability.node_lines()),
            *self._influential(),
            *wrapped(self.spectrum.finding()),
            "",
            *wrapped(ADVICE if self.verdict == "fragile" else ""),
            "  A paragraph for a paper is in .methods.",
            self.origin(),
        ]

    def _breakdown(self) -> str:
        result = self.breakdown
        finding = "new seeds alone do that" if result.status == "below" else result.finding()
        return (
            f"Breakdown point, where over {result.alpha:.0%} of draws shift that share by over "
            f"{result.epsilon:g}: {finding}."
        )

    def _influential(self) -> list[str]:
        influence = self.influence
        top = [node for node in influence.ranking()[:INFLUENTIAL] if influence.values[node]]
        if not top:
            return ["  No node's weight has any influence on modularity."]
        rows = [f"    {self.names[node]}: {influence.values[node]:+.2g}" for node in top]
        heading = "  Most influential nodes (+ means that more weight raises modularity):"
        return [heading, *rows]

    def columns(self) -> dict[str, Any]:
        return {**self.stability.columns(), "influence": self.influence.values}

    @overload
    def plot(self, ax: None = None, *, layout: Any = None) -> Figure: ...

    @overload
    def plot(self, ax: Axes, *, layout: Any = None) -> Axes: ...

    def plot(self, ax: Axes | None = None, *, layout: Any = None) -> Figure | Axes:
        """Draw the evidence as one figure of six panels, as wide as a journal page, and return it.

        Parameters
        ----------
        ax
            Axes hold one panel: they get the network with its doubtful nodes, and are returned.
            `null`, `stability`, `breakdown`, `influence` and `spectrum` each plot another.
        layout
            A dict from node to (x, y), or the name of an igraph layout.

        Examples
        --------
        >>> import networkx as nx, robustgraph as rg
        >>> nx.ring_of_cliques(4, 8).robust.assess(rng=0).plot().get_suptitle()
        'Verdict: robust (4 communities found by Leiden)'
        """
        from robustgraph import plots

        positions = plots.sketch(self.network, self.names, layout).positions
        network = partial(self.stability.plot, layout=positions)
        if ax is not None:
            return network(ax)
        communities = partial(self.stability.plot, kind="communities")
        top = partial(self.influence.plot, kind="top")
        return plots.overview(
            self.summary()[0],
            [network, self.null.plot, communities, self.breakdown.plot, top, self.spectrum.plot],
        )

    def annotations(self, attribute: str | None) -> list[Annotation]:
        """The attributes that the accessor writes. `attribute` replaces the prefix "robust"."""
        verdict = Annotation("graph", f"{attribute or 'robust'}_verdict", [self.verdict])
        return [*self.stability.annotations(attribute), verdict]
