"""Distributions of node weights. Each has mean 1, and is set by its standard deviation alone."""

from robustgraph.distributions.base import SmoothDistribution, WeightDistribution
from robustgraph.distributions.lognormal import ShiftedLognormal

__all__ = ["ShiftedLognormal", "SmoothDistribution", "WeightDistribution"]
