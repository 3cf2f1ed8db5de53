"""From the measurements to a verdict with its reasons."""

from typing import Literal, NamedTuple, TypeAlias

import attrs
import numpy as np

from robustgraph.assessment.null_result import NullResult
from robustgraph.communities.quality import TRIVIAL_SHARE, is_trivial
from robustgraph.measures import StabilityResult
from robustgraph.properties.base import ROUNDING
from robustgraph.properties.clustering import DEFAULT_EPSILON

Verdict: TypeAlias = Literal["robust", "fragile", "unsupported"]

# Stable means that nine nodes in ten stay. A lead over the null graphs must be as large to count.
TOLERANCE = 0.10
SIGNIFICANCE = 0.05
# The mean must lie this many standard errors under its bound, for 95% confidence.
STANDARD_ERRORS = 1.645


class Check(NamedTuple):
    """Whether one condition holds, and a sentence that says so."""

    passed: bool
    reason: str


@attrs.frozen
class Evidence:
    """The conditions of a verdict."""

    stability: StabilityResult
    null: NullResult

    def judge(self) -> tuple[Verdict, tuple[str, ...]]:
        """The verdict, and its reasons with the weightiest first."""
        reproduced, informative = self._reproduced(), self._informative()
        opening = [] if reproduced.passed else [reproduced.reason]
        if not informative.passed:
            return "unsupported", (*opening, informative.reason)
        stable, against_null = self._stable(), [self._steadier(), self._tighter()]
        beats_null = all(check.passed for check in against_null)
        checks = [stable, *against_null]
        if not beats_null:
            checks = [*sorted(against_null, key=lambda check: check.passed), stable]
        reasons = (*opening, *(check.reason for check in checks))
        if not beats_null:
            return "unsupported", reasons
        return "robust" if stable.passed and reproduced.passed else "fragile", reasons

    @property
    def _labels(self) -> np.ndarray:
        return self.stability.labels[self.stability.clustering.fit.linked]

    def _reproduced(self) -> Check:
        clustering = self.stability.clustering
        closest = min(self.stability.observed, self.stability.values[0].min())
        name = clustering.choice.name
        return Check(
            closest <= DEFAULT_EPSILON,
            f"{name[0].upper()}{name[1:]} does not reproduce your partition even without "
            f"perturbation: its closest run places {closest:.0%} of the nodes differently. The "
            "figures below include that mismatch, so pass the method and resolution that made "
            "the partition.",
        )

    def _informative(self) -> Check:
        together = np.bincount(self._labels).max() >= TRIVIAL_SHARE * len(self._labels)
        state = "in one community" if together else "alone in their communities"
        return Check(
            not is_trivial(self._labels),
            f"The partition is trivial: at least {TRIVIAL_SHARE:.0%} of the nodes are {state}.",
        )

    def _stable(self) -> Check:
        result = self.stability
        # Beside one dominant community, all the others could vanish within the usual tolerance.
        rest = 1 - np.bincount(self._labels).max() / len(self._labels)
        bound = min(TOLERANCE, rest / 2)
        moved = result.values[result.level]
        doubt = STANDARD_ERRORS * moved.std(ddof=1) / np.sqrt(len(moved))
        passed = bool(result.distance + doubt <= bound)
        side = "within" if passed else "over" if result.distance - doubt > bound else "too close to"
        reason = (
            f"At {result.perturbation.strength_name} {result.strength:g}, {result.distance:.1%} of "
            f"the nodes change community, {side} the limit of {bound:.0%} for stable communities. "
            f"With no perturbation, {result.seed_distance:.1%} do."
        )
        return Check(passed, reason)

    def _steadier(self) -> Check:
        moved, p_value = self.null.null_values[self.stability.level], self.null.p_value
        passed = p_value <= SIGNIFICANCE and moved.mean() - self.stability.distance >= TOLERANCE
        reason = (
            f"The communities are {'' if passed else 'not clearly '}more stable than those of "
            f"{len(moved)} random graphs with the same degrees, where {moved.mean():.0%} of the "
            f"nodes move (p = {p_value:.2g})."
        )
        if empty := np.count_nonzero(moved == 1):
            reason += f" In {empty} of them the method finds nothing, which counts as 100%."
        return Check(bool(passed), reason)

    def _tighter(self) -> Check:
        own, best = self.null.cohesion, self.null.null_cohesion.max()
        passed = bool(own > best + ROUNDING)
        than = "tighter than those of every" if passed else "no tighter than those of the best"
        return Check(
            passed,
            f"The communities are {than} random graph: their cohesion is {own:.2f}, against "
            f"{'at most ' if passed else ''}{best:.2f}.",
        )
