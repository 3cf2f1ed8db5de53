"""Can I trust what I measured on this network, and which nodes make it fragile?"""

from importlib.metadata import entry_points

from robustgraph import generators, recovery
from robustgraph.accessor import Accessor, register, robust
from robustgraph.assessment import (
    Assessment,
    Candidate,
    Comparison,
    NullComparison,
    NullResult,
    Spectrum,
)
from robustgraph.distributions import (
    Binary,
    Gamma,
    Mixture,
    NodeResampling,
    ShiftedLognormal,
    Uniform,
    WeightDistribution,
)
from robustgraph.errors import RobustGraphError
from robustgraph.graphs import Adapter, Blueprint, ObservedGraph, observe
from robustgraph.measures import (
    ApproximateBreakdown,
    BreakdownPoint,
    BreakdownResult,
    CommunityStability,
    EdgeInfluence,
    EdgeInfluenceResult,
    InfluenceFunction,
    InfluenceResult,
    Probe,
    ProbeResult,
    Result,
    RobustnessMeasure,
    Sensitivity,
    SensitivityResult,
    Stability,
    StabilityResult,
    Study,
)
from robustgraph.network import Network
from robustgraph.perturbations import (
    Asymmetric,
    EdgeRemoval,
    GeometricEdges,
    NodeSubsampling,
    Perturbation,
    Rewiring,
    Symmetric,
)
from robustgraph.properties import (
    WCC,
    Clustering,
    CustomProperty,
    DominantK,
    Eigengap,
    Eigenvalue,
    GraphProperty,
    Modularity,
    WCut,
)

__all__ = [
    "WCC",
    "Accessor",
    "Adapter",
    "ApproximateBreakdown",
    "Assessment",
    "Asymmetric",
    "Binary",
    "Blueprint",
    "BreakdownPoint",
    "BreakdownResult",
    "Candidate",
    "Clustering",
    "CommunityStability",
    "Comparison",
    "CustomProperty",
    "DominantK",
    "EdgeInfluence",
    "EdgeInfluenceResult",
    "EdgeRemoval",
    "Eigengap",
    "Eigenvalue",
    "Gamma",
    "GeometricEdges",
    "GraphProperty",
    "InfluenceFunction",
    "InfluenceResult",
    "Mixture",
    "Modularity",
    "Network",
    "NodeResampling",
    "NodeSubsampling",
    "NullComparison",
    "NullResult",
    "ObservedGraph",
    "Perturbation",
    "Probe",
    "ProbeResult",
    "Result",
    "Rewiring",
    "RobustGraphError",
    "RobustnessMeasure",
    "Sensitivity",
    "SensitivityResult",
    "ShiftedLognormal",
    "Spectrum",
    "Stability",
    "StabilityResult",
    "Study",
    "Symmetric",
    "Uniform",
    "WCut",
    "WeightDistribution",
    "generators",
    "observe",
    "recovery",
    "register",
    "robust",
]

for _entry_point in entry_points(group="robustgraph.adapters"):
    _entry_point.load()
