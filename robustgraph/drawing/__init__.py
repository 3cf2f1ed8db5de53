"""Where nodes go and what colour they take, for Gephi files and plots alike."""

from robustgraph.drawing.colors import (
    category_colors,
    diverging_colors,
    magnitudes,
    sequential_colors,
)
from robustgraph.drawing.positions import choose_positions, stored_positions

__all__ = [
    "category_colors",
    "choose_positions",
    "diverging_colors",
    "magnitudes",
    "sequential_colors",
    "stored_positions",
]
