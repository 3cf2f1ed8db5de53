"""A breakdown point from draws that are at hand. A search would cost more than all the rest."""

import math

import numpy as np

from robustgraph.measures import BreakdownResult, StabilityResult, Study
from robustgraph.measures.breakdown_result import Status
from robustgraph.measures.breakdown_search import binomial_ranks
from robustgraph.measures.stability_tally import OFTEN, first_crossing
from robustgraph.properties.clustering import DEFAULT_EPSILON


def breakdown_from(study: Study, stability: StabilityResult) -> BreakdownResult:
    """The estimate is interpolated between two strengths, and the interval ends on strengths.

    It tolerates a quarter of broken draws, since new seeds alone often break more than 5%.
    """
    strengths, values = stability.strengths, stability.values
    draws = values.shape[1]
    broken = np.count_nonzero(np.abs(values - study.observed) > DEFAULT_EPSILON, axis=1)
    lower, middle, upper = (
        int(np.argmax(np.append(broken, draws) >= rank)) for rank in binomial_ranks(draws, OFTEN)
    )
    status: Status = "below" if middle == 0 else "found" if middle < len(strengths) else "above"
    ends = [*strengths.tolist(), math.inf]
    crossing = float(first_crossing(strengths, broken[:, None] / draws)[0])
    return BreakdownResult(
        estimate=ends[1] if status == "below" else crossing,
        interval=(ends[max(lower - 1, 0)], ends[max(upper, 1)]),
        status=status,
        epsilon=DEFAULT_EPSILON,
        alpha=OFTEN,
        searched=(ends[1], ends[-2]),
        range_limited=False,
        strengths=strengths[1:],
        values=np.ma.MaskedArray(values[1:], mask=False),
        broken=broken[1:],
        counted=np.full(len(broken) - 1, draws),
        **study.provenance(),
    )
