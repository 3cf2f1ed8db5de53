"""Methods that find communities in a network, and ways to compare what they find."""

from robustgraph.communities.choice import Choice, Method
from robustgraph.communities.detector import Detector
from robustgraph.communities.distances import DISTANCES, misclassification
from robustgraph.communities.igraph_methods import IGRAPH_METHODS

__all__ = ["DISTANCES", "IGRAPH_METHODS", "Choice", "Detector", "Method", "misclassification"]
