"""Recovery of two communities under geometric noise, after Peche & Perchet."""

from robustgraph.recovery.estimate import Overlap, Recovery, overlap, two_communities
from robustgraph.recovery.theory import Prediction, kernel_radius, predict

__all__ = [
    "Overlap",
    "Prediction",
    "Recovery",
    "kernel_radius",
    "overlap",
    "predict",
    "two_communities",
]
