"""The one Monte Carlo loop: chunks, seeds, workers and progress."""

from robustgraph.simulation.loop import Chunk, Simulation
from robustgraph.simulation.workers import Settings, Workers

__all__ = ["Chunk", "Settings", "Simulation", "Workers"]
