"""The numbers about a graph whose robustness can be measured."""

from robustgraph.properties.base import GraphProperty
from robustgraph.properties.clustering import Clustering
from robustgraph.properties.custom import CustomProperty
from robustgraph.properties.cuts import Modularity, WCut
from robustgraph.properties.spectrum import WCC, DominantK, Eigengap, Eigenvalue

__all__ = [
    "WCC",
    "Clustering",
    "CustomProperty",
    "DominantK",
    "Eigengap",
    "Eigenvalue",
    "GraphProperty",
    "Modularity",
    "WCut",
]
