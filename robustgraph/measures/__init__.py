"""Questions about a property under a perturbation, and their answers."""

from robustgraph.measures.base import RobustnessMeasure
from robustgraph.measures.breakdown import BreakdownPoint
from robustgraph.measures.breakdown_result import BreakdownResult
from robustgraph.measures.curve_result import ProbeResult, SensitivityResult
from robustgraph.measures.influence import EdgeInfluence, InfluenceFunction
from robustgraph.measures.influence_result import (
    ApproximateBreakdown,
    EdgeInfluenceResult,
    InfluenceResult,
)
from robustgraph.measures.probe import Probe
from robustgraph.measures.result import Result
from robustgraph.measures.sensitivity import Sensitivity
from robustgraph.measures.stability import Stability
from robustgraph.measures.stability_result import StabilityResult
from robustgraph.measures.stability_tally import CommunityStability
from robustgraph.measures.study import Study

__all__ = [
    "ApproximateBreakdown",
    "BreakdownPoint",
    "BreakdownResult",
    "CommunityStability",
    "EdgeInfluence",
    "EdgeInfluenceResult",
    "InfluenceFunction",
    "InfluenceResult",
    "Probe",
    "ProbeResult",
    "Result",
    "RobustnessMeasure",
    "Sensitivity",
    "SensitivityResult",
    "Stability",
    "StabilityResult",
    "Study",
]
