"""The gradient of a sum of Laplacian eigenvalues, repeated ones included."""

from collections.abc import Iterator
from itertools import pairwise

import attrs
import numpy as np
from scipy import sparse

from robustgraph.arrays import Floats, Ints
from robustgraph.linalg import Eigenpairs, Laplacian
from robustgraph.linalg.accuracy import TIE
from robustgraph.network import Network
from robustgraph.properties.gradient import Gradient

# Eigenvalues are one repeated eigenvalue when they agree within TIE. Those of a long path or a
# large mesh are distinct yet closer still, so they must also agree in relation to their size.
RELATIVE_TIE = 1e-6
FLOAT_ERROR = 1e-14
# The entries of the largest temporary array for a tie.
BLOCK_ENTRIES = 2**21


def observed_eigenpairs(network: Network, count: int) -> Eigenpairs:
    """At least `count` exact eigenpairs and one spare, solved once for all who ask."""
    solved = network.derived(_solutions)
    enough = [known for known in solved if known >= count]
    if enough:
        return solved[min(enough)]
    spare = int(count < network.size)
    solved[count] = network.derived(Laplacian).eigenpairs(count, exact=True, spare=spare)
    return solved[count]


def _solutions(network: Network) -> dict[int, Eigenpairs]:
    return {}


def eigenvalue_gradient(network: Network, coefficients: Floats, *, by_node: bool) -> Gradient:
    """The gradient of ``coefficients @ eigenvalues``.

    With ``u = v / sqrt(d)``, a simple eigenvalue has
    ``dlambda / dlog A_ij = A_ij u_i ((1 - lambda) u_i - u_j)``. The copies of a repeated one
    share their mean coefficient, and what is left of the coefficients makes a kink.
    """
    pairs, groups = _moving_groups(network, coefficients, by_node=by_node)
    coefficients = np.pad(coefficients, (0, len(pairs.values)))
    arcs, mass, kinks = np.zeros(len(network.weights)), np.zeros(network.size), []
    for group in groups:
        own, vectors = coefficients[group], pairs.vectors[:, group]
        scaled, pulled = _scaled_vectors(network, vectors)
        mass += np.abs(own).max() * np.einsum("ij,ij->i", vectors, vectors)
        for u, mu_u in zip(scaled.T, pulled.T, strict=True):
            terms = mu_u[network.sources]
            terms -= np.ascontiguousarray(u)[network.targets]
            terms *= (own.mean() * u)[network.sources]
            arcs += terms
        if np.ptp(own):
            kinks.append(_Kink(network, scaled, pulled, own - own.mean()))
    arcs *= network.weights
    return Gradient(arcs, float(mass.max()), kinks)


def _scaled_vectors(network: Network, vectors: Floats) -> tuple[Floats, Floats]:
    """``u``, and ``(1 - lambda) u`` as ``S u / d``, so that what should cancel does so exactly."""
    degrees = np.where(network.degrees > 0, network.degrees, np.inf)[:, None]
    scaled = vectors / np.sqrt(degrees)
    pulled = network.adjacency @ scaled
    if network.directed:
        pulled = (pulled + network.adjacency.T @ scaled) / 2
    return scaled, pulled / degrees


def _moving_groups(
    network: Network, coefficients: Floats, *, by_node: bool
) -> tuple[Eigenpairs, list[slice]]:
    """The eigenpairs, and each whole group of tied ones that counts and can move."""
    count = len(coefficients)
    while True:
        pairs = observed_eigenpairs(network, count)
        groups = [
            group
            for group in _tied_groups(pairs.values)
            if coefficients[group].any() and not _fixed(network, pairs.values, group, by_node)
        ]
        if not groups or groups[-1].stop <= count:
            return pairs, groups
        count = min(network.size, 2 * groups[-1].stop)


def _tied_groups(values: Floats) -> Iterator[slice]:
    tolerance = np.clip(RELATIVE_TIE * np.abs(values[1:]), FLOAT_ERROR, TIE)
    starts = np.flatnonzero(np.diff(values) > tolerance) + 1
    return (slice(*ends) for ends in pairwise([0, *starts.tolist(), len(values)]))


def _fixed(network: Network, values: Floats, group: slice, by_node: bool) -> bool:
    """Components keep their zeros, and node weights move no eigenvalue 1, as a star has many."""
    if network.directed:
        return False
    zero = group.stop <= network.derived(Laplacian).components
    return zero or (by_node and abs(values[group.start] - 1) <= TIE)


@attrs.frozen(eq=False)
class _Kink:
    """A repeated eigenvalue splits by the eigenvalues of the change within its eigenspace."""

    network: Network
    scaled: Floats
    pulled: Floats
    coefficients: Floats

    def __call__(self, directions: sparse.csr_array) -> tuple[Floats, Floats]:
        right, left = np.zeros((2, directions.shape[0]))
        for rows, entries in _blocks(directions, len(self.coefficients)):
            rates = self._rates(directions.indices[entries], directions.data[entries])
            right[rows] = rates @ self.coefficients
            left[rows] = rates[:, ::-1] @ self.coefficients
        return right, left

    def _rates(self, arcs: Ints, amounts: Floats) -> Floats:
        """The ascending rates at which the copies move, for each row of arcs."""
        sources, targets = self.network.sources[arcs], self.network.targets[arcs]
        tails = (amounts * self.network.weights[arcs])[..., None] * self.scaled[sources]
        slack = self.pulled[sources] - self.scaled[targets]
        copies, width = len(self.coefficients), arcs.shape[1]
        if 2 * width < copies:  # The change has low rank, so work in the space that it spans.
            reduced = np.asarray(np.linalg.qr(np.hstack([tails, slack]).mT, mode="r")).mT
            tails, slack = reduced[:, :width], reduced[:, width:]
        change = tails.mT @ slack
        rates = np.linalg.eigvalsh((change + change.mT) / 2)
        return np.sort(np.pad(rates, [(0, 0), (0, copies - rates.shape[1])]), axis=1)


def _blocks(directions: sparse.csr_array, copies: int) -> Iterator[tuple[Ints, Ints]]:
    """Rows with equally many entries, and the positions of those entries."""
    widths = np.diff(directions.indptr)
    for width in np.unique(widths[widths > 0]).tolist():
        rows = np.flatnonzero(widths == width)
        step = max(1, BLOCK_ENTRIES // (width * copies))
        for start in range(0, len(rows), step):
            block = rows[start : start + step]
            yield block, directions.indptr[block, None] + np.arange(width)
