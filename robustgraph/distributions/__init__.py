"""Distributions of node weights. Each has mean 1, and is set by its standard deviation alone."""

from robustgraph.distributions.base import SmoothDistribution, WeightDistribution
from robustgraph.distributions.binary import Binary
from robustgraph.distributions.gamma import Gamma
from robustgraph.distributions.lognormal import ShiftedLognormal
from robustgraph.distributions.mixture import Mixture
from robustgraph.distributions.resampling import NodeResampling
from robustgraph.distributions.uniform import Uniform

__all__ = [
    "Binary",
    "Gamma",
    "Mixture",
    "NodeResampling",
    "ShiftedLognormal",
    "SmoothDistribution",
    "Uniform",
    "WeightDistribution",
]
