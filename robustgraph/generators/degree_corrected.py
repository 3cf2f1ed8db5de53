"""The degree-corrected stochastic block model with a prescribed spectrum."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from robustgraph.arrays import Floats, Ints
from robustgraph.errors import RobustGraphError, real_number
from robustgraph.generators.libraries import builder, node_count
from robustgraph.sampling import check_edge_count, sample_groups
from robustgraph.seeding import Seed, resolve_seed, stream

# The model holds several dense matrices with a row and a column for each community.
MOST_COMMUNITIES = 3000


def dc_sbm(
    n: int,
    proportions: Iterable[float],
    spectrum: Iterable[float],
    *,
    min_propensity: float = 0.5,
    mean_degree: float | None = None,
    library: str = "networkx",
    rng: Seed = None,
) -> Any:
    """A degree-corrected block model whose Laplacian has the given lowest eigenvalues.

    Nodes i and j are linked with probability ``theta[i] * theta[j] * B[c[i], c[j]]``, where c is
    the community and theta the propensity (Wan & Meila, section 7.1). The matrix of these
    probabilities has exactly the spectrum asked for, and 1 for every other eigenvalue. A sample
    comes close to the eigenvalues that lie below its noise, at ``1 - 2 / sqrt(mean degree)``.

    Parameters
    ----------
    n
        The number of nodes.
    proportions
        The relative size of each community.
    spectrum
        One eigenvalue of the normalised Laplacian for each community, ascending from 0 to at
        most 1.
    min_propensity
        Propensities are uniform from this to 1.
    mean_degree
        The expected mean degree. None takes the largest possible, which grows with `n`.
    library
        ``"networkx"`` or ``"igraph"``.
    rng
        A seed or a NumPy generator.

    Returns
    -------
    graph
        With the node attributes ``community`` and ``propensity``.

    Examples
    --------
    >>> import networkx as nx, robustgraph as rg
    >>> G = rg.generators.dc_sbm(300, [0.5, 0.5], [0, 0.2], rng=0)
    >>> nx.normalized_laplacian_spectrum(G)[1].round(1).item(), G.nodes[299]["community"]
    (0.2, 1)
    """
    build, n = builder(library), node_count(n)
    sizes = _community_sizes(n, proportions)
    eigenvalues = _checked_spectrum(spectrum, len(sizes))
    lowest = real_number("min_propensity", min_propensity, 0, 1)
    rng = stream(resolve_seed(rng))

    community = np.repeat(np.arange(len(sizes)), sizes)
    propensity = rng.uniform(lowest, 1, n)
    totals = np.bincount(community, propensity)
    largest = np.maximum.reduceat(propensity, np.cumsum(sizes) - sizes)
    affinity = block_affinities(totals / totals.sum(), eigenvalues)
    affinity /= (affinity * np.outer(largest, largest)).max()
    loops = propensity**2 @ affinity.diagonal()[community]
    affinity *= _thinning(n, float(totals @ affinity @ totals - loops) / n, mean_degree)

    def probability(first: Ints, second: Ints) -> Floats:
        between = affinity[community[first], community[second]]
        return np.asarray(propensity[first] * propensity[second] * between)

    edges = sample_groups(sizes, affinity * np.outer(largest, largest), probability, rng)
    return build(n, edges, {"community": community, "propensity": propensity})


def block_affinities(shares: Floats, spectrum: Floats) -> Floats:
    """B, up to a factor, for communities that hold `shares` of all propensity.

    The eigenvectors are a Soules basis, which keeps B non-negative for any ascending spectrum.
    Column j + 1 sets community j against all later ones.
    """
    root = np.sqrt(shares)
    later = np.cumsum(shares[::-1])[::-1] - shares
    contrasts = np.diag(root * later) - np.tril(np.outer(root, shares), -1)
    basis = np.column_stack([root, contrasts[:, :-1]])
    basis /= np.linalg.norm(basis, axis=0)
    mixing = (basis * (1 - spectrum)) @ basis.T
    return np.asarray(np.maximum(mixing, 0) / np.outer(root, root))


def _thinning(n: int, densest: float, mean_degree: float | None) -> float:
    """The factor that takes the densest model to the mean degree asked for."""
    if mean_degree is None:
        check_edge_count(n * densest / 2, "pass mean_degree= for a sparser graph")
        return 1.0
    if real_number("mean_degree", mean_degree, strict=True) > densest:
        raise RobustGraphError(
            f"mean_degree={mean_degree:g} needs edge probabilities above 1; these parameters "
            f"allow at most {densest:.4g}, so lower it or raise n"
        )
    check_edge_count(n * mean_degree / 2, "lower n or mean_degree")
    return mean_degree / densest


def _community_sizes(n: int, proportions: Iterable[float]) -> Ints:
    shares = _numbers("proportions", proportions)
    if not 0 < len(shares) <= MOST_COMMUNITIES or not shares.all():
        raise RobustGraphError(
            f"proportions must hold from 1 to {MOST_COMMUNITIES} positive numbers, "
            "one for each community"
        )
    ends = np.rint(np.cumsum(shares) / shares.sum() * n).astype(np.int64)
    sizes: Ints = np.diff(ends, prepend=0)
    if not sizes.all():
        raise RobustGraphError(
            f"community {sizes.argmin()} would have none of the {n} nodes; "
            "raise n or its proportion"
        )
    return sizes


def _checked_spectrum(spectrum: Iterable[float], communities: int) -> Floats:
    values = _numbers("spectrum", spectrum)
    if len(values) != communities:
        raise RobustGraphError(
            f"spectrum must hold one eigenvalue for each of the {communities} communities, "
            f"not {len(values)}"
        )
    if values[0] != 0 or values[-1] > 1 or (np.diff(values) < 0).any():
        raise RobustGraphError(
            "spectrum must ascend from 0 to at most 1, as the lowest eigenvalues of a normalised "
            f"Laplacian do, for example (0, 0.1, 0.2); got {values.tolist()}"
        )
    return values


def _numbers(name: str, values: Iterable[float]) -> Floats:
    if not isinstance(values, Iterable):
        raise RobustGraphError(f"{name} must hold one number for each community, not {values!r}")
    return np.array([real_number(f"each value of {name}", value) for value in values])
