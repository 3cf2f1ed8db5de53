"""What Peche & Perchet predict for the block model with geometric edges."""

import math

import attrs

from robustgraph.errors import RobustGraphError, real_number, whole_number

# The slides compare eigenvalues with "much larger"; four is the factor in their conclusion.
MUCH = 4


@attrs.frozen
class Prediction:
    """The leading eigenvalues of the adjacency matrix, and what follows from their sizes.

    These are limits for many nodes and a large gamma. The two thresholds are sufficient in that
    limit only: the weak one is very cautious, and at the soft one the overlap can be near 0.

    Attributes
    ----------
    top
        ``n (p + q) / 2``, the eigenvalue of the constant vector. A sample's is higher, by about
        the mean number of geometric edges at a node.
    community
        ``n (p - q) / 2``, the eigenvalue of the vector that tells the communities apart.
    geometric
        ``n kappa / (2 gamma)``, the spectral radius of the geometric edges.
    noise
        ``sqrt(top)``, the scale of sampling noise, whose eigenvalues reach twice this.
    crossing_gamma
        Where `geometric` equals `community`.
    weak_gamma
        From here on, weak recovery is possible if `top` is known.
    soft_gamma
        From here on, ``top >= community + geometric``, which soft recovery also needs if `top`
        is not known.

    Examples
    --------
    >>> import robustgraph as rg
    >>> prediction = rg.recovery.predict(2000, p=0.025, q=0.01, kappa=0.97, gamma=100)
    >>> round(prediction.crossing_gamma, 1), round(prediction.soft_gamma, 1)
    (64.7, 48.5)
    """

    top: float
    community: float
    geometric: float
    noise: float
    crossing_gamma: float
    weak_gamma: float
    soft_gamma: float

    @property
    def regime(self) -> str:
        """The first of these that holds, where "much" means four times.

        - ``"undetectable"``: `community` is no larger than `noise`.
        - ``"trivial"``: `community` is much larger than `noise` plus `geometric`.
        - ``"easy"``: `geometric` is much smaller than `noise`, as in a plain block model.
        - ``"overwhelmed"``: `geometric` is much larger than `community`.
        - ``"interesting"``: the two compete.

        The slides name only the trivial, easy and interesting regimes.
        """
        if self.community <= self.noise:
            return "undetectable"
        if self.community >= MUCH * (self.noise + self.geometric):
            return "trivial"
        if MUCH * self.geometric <= self.noise:
            return "easy"
        return "overwhelmed" if self.geometric >= MUCH * self.community else "interesting"


def predict(n: int, p: float, q: float, kappa: float, gamma: float) -> Prediction:
    """The predicted eigenvalues, thresholds and regime of `geometric_sbm` in the plane.

    Examples
    --------
    >>> import robustgraph as rg
    >>> prediction = rg.recovery.predict(2000, p=0.025, q=0.01, kappa=0.97, gamma=100)
    >>> round(prediction.community), round(prediction.geometric, 1), prediction.regime
    (15, 9.7, 'interesting')
    """
    p, q = real_number("p", p, 0, 1), real_number("q", q, 0, 1)
    kappa = real_number("kappa", kappa, 0, 1)
    if p <= q:
        raise RobustGraphError(
            f"the predictions need more edges inside communities than between them, but p={p:g} "
            f"and q={q:g}; make p the larger"
        )
    geometric = kappa * kernel_radius(n, gamma, asymptotic=True)
    top = n * (p + q) / 2
    return Prediction(
        top=top,
        community=n * (p - q) / 2,
        geometric=geometric,
        noise=math.sqrt(top),
        crossing_gamma=kappa / (p - q),
        weak_gamma=4 * kappa / (p - q),
        soft_gamma=kappa / (2 * q) if q else math.inf if kappa else 0.0,
    )


def kernel_radius(n: int, gamma: float, dim: int = 2, *, asymptotic: bool = False) -> float:
    """The spectral radius of ``exp(-gamma |X[i] - X[j]|**2)`` on `n` standard normal points.

    This is `n` times the top eigenvalue of the kernel's integral operator,
    ``(2 / (1 + 4 gamma + sqrt(1 + 8 gamma))) ** (dim / 2)``. Chance clumps of points add 2 to 5
    in a sample of 2,000.

    Parameters
    ----------
    n, gamma, dim
        As for `geometric_sbm`.
    asymptotic
        Give the slides' limit for a large gamma instead, ``n / (2 gamma)`` in the plane, and at
        most `n`.

    Examples
    --------
    >>> import robustgraph as rg
    >>> rg.recovery.kernel_radius(2000, 10), rg.recovery.kernel_radius(2000, 10, asymptotic=True)
    (80.0, 100.0)
    """
    n, dim = whole_number("n", n), whole_number("dim", dim)
    gamma = real_number("gamma", gamma, strict=True)
    spread = max(2 * gamma, 1) if asymptotic else (1 + 4 * gamma + math.sqrt(1 + 8 * gamma)) / 2
    return n * math.pow(spread, -dim / 2)
