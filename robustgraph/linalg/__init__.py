"""The numerical engine: the lowest eigenpairs of the normalised Laplacian, and k-means."""

from robustgraph.linalg.kmeans import kmeans
from robustgraph.linalg.laplacian import Eigenpairs, Laplacian

__all__ = ["Eigenpairs", "Laplacian", "kmeans"]
