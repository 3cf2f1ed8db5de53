"""Slopes by finite differences, for a property that has no gradient."""

import attrs
import numpy as np
from scipy import sparse

from robustgraph.arrays import Floats
from robustgraph.errors import RobustGraphError
from robustgraph.limits import check_differences
from robustgraph.measures.study import Study
from robustgraph.network import Network
from robustgraph.perturbations import Draw
from robustgraph.properties import GraphProperty
from robustgraph.properties.gradient import Slopes
from robustgraph.simulation import Workers
from robustgraph.simulation.progress import ProgressBar

# Balances the error of the one-sided formula, about STEP^2, against rounding, about 1e-16 / STEP.
STEP = 1e-4
STEPS = STEP * np.array([1, 2, -1, -2])
# Each is a hundred times the error that the formulas have on a smooth function.
ROUNDING = 1e-10
SIDES_AGREE = 1e-5
# Twice the step at least doubles a smooth change. One that grows by less than this is a jump.
JUMP_GROWTH = 1.5
SMALLEST_JUMP = 1e-6


def finite_differences(study: Study, directions: sparse.sparray) -> Slopes:
    """The slope for each row of `directions`, which gives ``dlog A_ij`` for every arc."""
    rows = sparse.csr_array(directions)
    moving = np.flatnonzero(np.diff(rows.indptr)).tolist()
    check_differences(study.baseline, len(STEPS) * len(moving))
    changes = np.zeros((rows.shape[0], len(STEPS)))
    observed, job = study.observed, _Nudges(study.property, study.baseline, rows, study.seed)
    with (
        ProgressBar(study.property.title, len(STEPS) * len(moving), study.settings.progress) as bar,
        Workers(job, study.settings, threads=False) as workers,
    ):
        for row, values in zip(moving, workers.map(moving), strict=True):
            changes[row] = values - observed
            bar.update(len(STEPS))
    size = np.abs(changes + observed).max()
    _check_continuous(study.property, changes, size)
    return _slopes(changes, size)


@attrs.frozen(eq=False)
class _Nudges:
    property: GraphProperty
    network: Network
    directions: sparse.csr_array
    seed: int

    def __call__(self, row: int) -> Floats:
        change = self.directions[[row]].toarray()[0] * self.network.weights
        nudged = (self.network.with_arc_weights(self.network.weights + h * change) for h in STEPS)
        return np.array([self.property.evaluate(Draw(each, None, self.seed, 0)) for each in nudged])


def _check_continuous(measured: GraphProperty, changes: Floats, size: float) -> None:
    near, far = np.abs(changes[:, ::2]), np.abs(changes[:, 1::2])
    if not np.isfinite(size) or ((near > SMALLEST_JUMP * size) & (far < JUMP_GROWTH * near)).any():
        raise RobustGraphError(
            f"{measured.title} jumps when a weight changes by {STEP:.2%}, so it has no influence "
            "function; measure it with Sensitivity or BreakdownPoint"
        )


def _slopes(changes: Floats, size: float) -> Slopes:
    """The central formula of fourth order, or at a kink the one-sided ones of second order."""
    up, far_up, down, far_down = changes.T
    right, left = (4 * up - far_up) / (2 * STEP), (far_down - 4 * down) / (2 * STEP)
    central = (8 * (up - down) - (far_up - far_down)) / (12 * STEP)
    tolerance = SIDES_AGREE * np.abs([right, left]).max() + ROUNDING * size
    sides = np.where(np.abs(right - left) > tolerance, [right, left], central)
    sides[np.abs(sides) <= ROUNDING * size] = 0.0
    return Slopes(*sides)
