"""The derivative of a property for each arc, from which every kind of influence follows."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from scipy import sparse

from robustgraph.arrays import Floats

# Given directions as rows over arcs, what a kink adds to the right and to the left derivatives.
Kink: TypeAlias = Callable[[sparse.csr_array], tuple[Floats, Floats]]

# In relation to `Gradient.scale`: what is left of terms that cancel, and of sides that agree.
CANCELLED = 1e-13
SIDES_AGREE = 1e-8


class Slopes(NamedTuple):
    """The rates of change as each weight rises, and as it falls."""

    right: Floats
    left: Floats


class Gradient(NamedTuple):
    """``df / dlog A_ij`` for each arc, the size of the terms behind it, and any kinks."""

    arcs: Floats
    scale: float
    kinks: Sequence[Kink] = ()

    def along(self, directions: sparse.sparray) -> Slopes:
        """The slope for each row of `directions`, which gives ``dlog A_ij`` for every arc."""
        sides = np.tile(directions @ self.arcs, (2, 1))
        if self.kinks:
            rows = sparse.csr_array(directions)
            sides += np.sum([kink(rows) for kink in self.kinks], axis=0)
        sides[np.abs(sides) <= CANCELLED * self.scale] = 0.0
        right, left = sides
        kinked = np.abs(right - left) > SIDES_AGREE * self.scale
        left[~kinked] = right[~kinked]
        return Slopes(right, left)
