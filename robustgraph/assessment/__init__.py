"""Whole questions about communities, answered from several measures."""

from robustgraph.assessment.assess import Assess
from robustgraph.assessment.assessment import Assessment
from robustgraph.assessment.compare import Clusterings, Compare
from robustgraph.assessment.comparison import Candidate, Comparison
from robustgraph.assessment.null import NullComparison
from robustgraph.assessment.null_result import NullResult
from robustgraph.assessment.spectrum import Spectrum

__all__ = [
    "Assess",
    "Assessment",
    "Candidate",
    "Clusterings",
    "Compare",
    "Comparison",
    "NullComparison",
    "NullResult",
    "Spectrum",
]
