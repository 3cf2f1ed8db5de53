"""How many communities the spectrum supports, whatever any method finds."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import attrs
import numpy as np
from scipy import sparse

from robustgraph.arrays import Floats, Ints, Mask
from robustgraph.communities.quality import linked_nodes
from robustgraph.linalg import Laplacian
from robustgraph.measures.curve_result import BAND
from robustgraph.measures.result import Report
from robustgraph.network import Network
from robustgraph.perturbations import Batch, Symmetric
from robustgraph.simulation import Settings, Simulation

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SIGMA = 0.5
# A gap stands out if it is still the widest in this share of the draws.
FIRM_SHARE = 0.5
# The gaps reach a little past the number of communities found, within these bounds.
FEWEST_GAPS, MOST_GAPS, SPARE_GAPS = 20, 60, 4
# Each component adds an eigenvalue 0, so small ones would crowd out the structure of the rest.
SMALLEST_COMPONENT = 0.05


@attrs.frozen(eq=False, repr=False)
class Spectrum(Report):
    """The lowest eigenvalues of the normalised Laplacian, and how firm their gaps are.

    Attributes
    ----------
    eigenvalues
        Ascending, of the observed graph.
    draws
        The same as ``[draw, eigenvalue]``, under `Symmetric` at sigma 0.5.
    error
        Gaps closer than this are equal.
    note
        How the spectrum was taken if the graph is directed or disconnected, and otherwise empty.

    Examples
    --------
    >>> import networkx as nx, robustgraph as rg
    >>> spectrum = nx.ring_of_cliques(4, 8).robust.assess(rng=0).spectrum
    >>> spectrum.k, spectrum.share
    (4, 1.0)
    """

    eigenvalues: Floats
    draws: Floats
    error: float
    note: str

    @property
    def gaps(self) -> Floats:
        """``lambda_{K+1} - lambda_K`` for K from 1 on."""
        return np.diff(self.eigenvalues)

    @property
    def k(self) -> int:
        """The K with the widest gap. A tie goes to the smallest."""
        return int(self._widest(self.gaps)) + 1

    @property
    def share(self) -> float:
        """The share of draws in which the same gap is the widest."""
        return float(np.mean(self._widest(np.diff(self.draws)) + 1 == self.k))

    def gap_band(self) -> Floats:
        """The 5%, 50% and 95% quantiles of each gap over the draws, as ``[3, gap]``."""
        return np.asarray(np.quantile(np.diff(self.draws), BAND, axis=0))

    def _widest(self, gaps: Floats) -> Ints:
        return np.asarray(np.argmax(gaps >= gaps.max(axis=-1, keepdims=True) - self.error, axis=-1))

    def finding(self) -> str:
        """The number of communities that the gaps point to, in words."""
        gaps, k = self.gaps, self.k
        text = f"The spectrum points to {k} communities"
        if self.share < FIRM_SHARE:
            text = "The spectrum singles out no number of communities"
        elif k == 1:
            text = "The spectrum shows one whole"
        widest = f"of the first {len(gaps)} gaps, the widest is at K = {k} ({gaps[k - 1]:.3g})"
        text += f": {widest}, as in {self.share:.0%} of draws."
        if len(gaps) > 1:
            other = int(self._widest(np.where(np.arange(len(gaps)) == k - 1, -1, gaps))) + 1
            lead = "The next widest is at" if k > 1 else "Among splits, it favours"
            text += f" {lead} K = {other} ({gaps[other - 1]:.3g})."
        return f"{text} {self.note}".strip()

    def summary(self) -> list[str]:
        return [self.finding()]

    def columns(self) -> dict[str, Any]:
        low, _, high = self.gap_band()
        counts, eigenvalues = np.arange(1, len(self.eigenvalues)), self.eigenvalues[:-1]
        return {"k": counts, "eigenvalue": eigenvalues, "gap": self.gaps, "low": low, "high": high}

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw the gaps with their bands on `ax` or a new figure, and return the axes.

        Examples
        --------
        >>> import networkx as nx, robustgraph as rg
        >>> nx.ring_of_cliques(4, 8).robust.assess(rng=0).spectrum.plot().get_title()
        'Spectrum: K = 4 in 100% of draws'
        """
        from robustgraph import plots

        title = f"Spectrum: K = {self.k} in {self.share:.0%} of draws"
        return plots.spectrum_gaps(ax, self.gaps, self.gap_band(), self.k, title)


def take_spectrum(
    network: Network, labels: Ints, draws: int, seed: int, settings: Settings
) -> Spectrum:
    """The spectrum of the main components of `network`, with opposite arcs added."""
    notes = ["Directions were dropped for this, with opposite arcs added."] * network.directed
    network = network.undirected()
    main, note = _main_components(network)
    if not main.all():
        network = network.subgraph(main)
    wanted = np.clip(len(np.unique(labels[main])) + SPARE_GAPS, FEWEST_GAPS, MOST_GAPS)
    # A community has at least two nodes.
    observer = _Eigenvalues(1 + int(min(wanted, network.size // 2)))
    laplacian = network.derived(Laplacian)
    eigenvalues = laplacian.eigenvalues(observer.count)
    with Simulation(
        network, Symmetric(), observer, seed, settings, releases_gil=True, label="Spectrum"
    ) as simulation:
        drawn = np.vstack([chunk.outcome for chunk in simulation.run([SIGMA], range(draws))])
    error = 4 * laplacian.error_bound(float(eigenvalues[-1]))
    return Spectrum(eigenvalues, drawn, error, " ".join([*notes, note]).strip())


def _main_components(network: Network) -> tuple[Mask, str]:
    count, component = sparse.csgraph.connected_components(network.adjacency, directed=False)
    sizes = np.bincount(component, linked_nodes(network))
    large = sizes > SMALLEST_COMPONENT * sizes.sum()
    large[sizes.argmax()] = True
    main = large[component]
    if count == 1:
        return main, ""
    if large.all():
        return main, f"It covers all {count} components, each of which adds one to K."
    which = "largest" if large.sum() == 1 else f"{large.sum()} largest"
    return main, (
        f"It covers the {which} of the {count:,} components, with {main.sum():,} of the "
        f"{network.size:,} nodes."
    )


@attrs.frozen
class _Eigenvalues:
    count: int

    def __call__(self, batch: Batch) -> Floats:
        return np.array(
            [
                draw.topology.derived(Laplacian).eigenvalues(self.count, draw.factors)
                for draw in batch.draws
            ]
        )
