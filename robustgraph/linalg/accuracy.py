"""How accurate eigenpairs must be, and the residuals that make them so."""

import math

import numpy as np

from robustgraph.arrays import Floats

ABSOLUTE_ERROR = 2e-6
RELATIVE_ERROR = 1e-3
ROUNDING_ERROR = 1e-13  # What double precision can promise for a matrix of norm 1.
VECTOR_ERROR = 1e-7  # Influence is quadratic in the vectors, and is promised to 1e-6.
TIE = 1e-8  # Influence takes eigenvalues this close for one repeated eigenvalue.
MARGIN = 0.3  # The gap below is an estimate.


def value_error(largest: float) -> float:
    """The error allowed in eigenvalues when the largest one asked for is `largest`."""
    return max(min(ABSOLUTE_ERROR, RELATIVE_ERROR * abs(largest)), ROUNDING_ERROR)


def allowed_error(values: Floats) -> float:
    """`value_error` for ascending `values`, of which either end may be the largest."""
    return value_error(max(-values[0], values[-1]))


def residuals_for_values(values: Floats, beyond: float, share: float) -> Floats:
    """The residuals at which Ritz `values` of L are within `value_error`.

    The error is about the squared residual over the gap to `beyond`, where the eigenvalues that
    the block leaves out begin. With no gap it is the residual itself, and a mode may still hide
    among the tied ones: a block that spans `share` of the space sees that part of it.
    """
    error = allowed_error(values)
    gaps = np.maximum(beyond - values, 0.0)
    by_gap = np.sqrt(MARGIN * gaps * np.minimum(error, RELATIVE_ERROR * gaps))
    return np.maximum(by_gap, error * math.sqrt(share))


def residual_for_rival(values: Floats, rival: float, beyond: float) -> float:
    """The residual at which the Ritz value next above `values` can no longer sink below them."""
    slack = rival - values[-1] + allowed_error(values)
    return math.sqrt(slack * max(slack, MARGIN * (beyond - values[-1])))


def residuals_for_vectors(values: Floats, beyond: float, share: float) -> Floats:
    """The residuals at which Ritz vectors are within `VECTOR_ERROR`.

    The influence on a small eigenvalue is as small as the eigenvalue, so that counts as a gap. In
    a tie that runs past the block no one vector is right, and the residual need only show the tie.
    """
    gaps, sizes = beyond - values, np.abs(values)
    ties = TIE / 2 * np.minimum(sizes, 1.0)
    return np.where(gaps < ties, ties * math.sqrt(share), VECTOR_ERROR * np.minimum(gaps, sizes))
