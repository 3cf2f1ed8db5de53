"""The search for the strength at which more than a share alpha of the draws break.

Each replicate keeps its random numbers at every strength, so it has a strength at which it breaks,
and the breakdown point is a quantile of those. Order statistics give the quantile's interval.
"""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from robustgraph.arrays import Ints, Mask
from robustgraph.errors import RobustGraphError

CONFIDENCE = 0.95
# Neighbouring strengths differ by 2.2%, which is small beside the interval.
STEPS_PER_DOUBLING = 32
STRIDE = 16
# While climbing, this many replicates tell cheaply that the point is still far off.
PILOT = 20
# Draws go out in waves, whose sizes must not depend on the number of workers.
SMALLEST_WAVE = 8
LARGEST_WAVE = 64

UNKNOWN, INTACT, BROKEN = -1, 0, 1


class Ranks(NamedTuple):
    """How many replicates are broken at the lower end, the estimate and the upper end."""

    lower: int
    middle: int
    upper: int


def binomial_ranks(draws: int, alpha: float) -> Ranks:
    """The order statistics that bracket the alpha quantile."""
    from scipy.special import bdtr

    tail = (1 - CONFIDENCE) / 2
    at_most = bdtr(np.arange(draws + 1), draws, alpha)
    lower, upper = int(np.sum(at_most <= tail)), int(np.sum(at_most < 1 - tail)) + 1
    if lower < 1 or upper > draws:
        needed = math.ceil(math.log(tail) / math.log(max(alpha, 1 - alpha)))
        raise RobustGraphError(
            f"{draws} draws cannot bound a breakdown point at alpha = {alpha:g}; "
            f"use at least {needed}"
        )
    return Ranks(lower, math.floor(round(alpha * draws, 9)) + 1, upper)


def lattice(lowest: float, highest: float) -> list[float]:
    """The strengths that a search may visit."""
    steps = math.ceil(STEPS_PER_DOUBLING * math.log2(highest / lowest))
    return [*(lowest * 2 ** (step / STEPS_PER_DOUBLING) for step in range(steps)), highest]


class Search:
    """Finds the first lattice point at which each of three numbers of replicates is broken.

    Parameters
    ----------
    evaluate
        Given a lattice point and some replicates, tells which of them are broken.
    smooth
        Whether a replicate that is broken at one point may be taken as broken at higher ones.
    """

    def __init__(
        self,
        evaluate: Callable[[int, Sequence[int]], Mask],
        points: int,
        draws: int,
        *,
        smooth: bool,
    ) -> None:
        self._evaluate, self._points, self._draws = evaluate, points, draws
        self._infer = smooth
        self._states: dict[int, Ints] = {}

    def run(self, ranks: Ranks) -> Ranks:
        """The point for each rank, or the number of points for a rank that is never reached."""
        top = self._climb(ranks.upper)
        found = self._descend(ranks, top)
        if self._infer and not self._audit(ranks, found):
            self._infer = False
            found = self._descend(ranks, top)
        return found

    def tally(self, point: int) -> tuple[int, int]:
        """The number broken among the leading replicates that are all known, and their number."""
        states = self._known(point, self._infer)
        known = int(np.argmax(np.append(states, UNKNOWN) == UNKNOWN))
        return int(states[:known].sum()), known

    def _climb(self, rank: int) -> int:
        """Upward, because the share of broken draws can fall again at great strengths."""
        pilot = min(PILOT, self._draws)
        pilot_rank = min(pilot, math.ceil(pilot * rank / self._draws) + 1)
        for point in range(0, self._points - 1, STRIDE):
            if self._at_least(pilot_rank, point, False, pilot) and self._at_least(
                rank, point, False
            ):
                return point
        return self._points - 1

    def _descend(self, ranks: Ranks, top: int) -> Ranks:
        upper = self._first(ranks.upper, top)
        middle = self._first(ranks.middle, min(upper, top))
        return Ranks(self._first(ranks.lower, min(middle, top)), middle, upper)

    def _first(self, rank: int, high: int) -> int:
        """Stride down from `high` until fewer than `rank` are broken, and then bisect."""
        if not self._at_least(rank, high, self._infer):
            return self._points
        low = -1
        while high - low > 1:
            point = (low + high) // 2 if low >= 0 else max(0, high - STRIDE)
            if self._at_least(rank, point, self._infer):
                high = point
            else:
                low = point
        return high

    def _audit(self, ranks: Ranks, found: Ranks) -> bool:
        """Whether both ends of the interval hold when nothing is inferred."""
        if found.lower > 0 and self._at_least(ranks.lower, found.lower - 1, False):
            return False
        return found.upper == self._points or self._at_least(ranks.upper, found.upper, False)

    def _at_least(self, rank: int, point: int, infer: bool, among: int | None = None) -> bool:
        """Whether `rank` replicates are broken. Only as many are drawn as it takes to tell."""
        while True:
            states = self._known(point, infer)[:among]
            unknown = np.flatnonzero(states == UNKNOWN)
            missing = rank - np.count_nonzero(states == BROKEN)
            if missing <= 0 or missing > len(unknown):
                return bool(missing <= 0)
            # Half of what the share broken so far says that a decision will take.
            share = (rank - missing + 1) / (len(states) - len(unknown) + 1)
            size = np.clip(int(missing / share / 2), SMALLEST_WAVE, LARGEST_WAVE)
            wave = unknown[:size].tolist()
            drawn = self._states.setdefault(point, np.full(self._draws, UNKNOWN, np.int8))
            drawn[wave] = self._evaluate(point, wave)

    def _known(self, point: int, infer: bool) -> Ints:
        states = np.full(self._draws, UNKNOWN, np.int8)
        if infer:
            for other in sorted(self._states, reverse=True):
                implied = INTACT if other > point else BROKEN
                states[self._states[other] == implied] = implied
        drawn = self._states.get(point, states)
        return np.where(drawn == UNKNOWN, states, drawn)
