"""What `assess` and `compare` choose for the user: the perturbation and its strength."""

from collections.abc import Iterable

from robustgraph.errors import check_instance, real_number
from robustgraph.perturbations import EdgeRemoval, NodeWeighting, Perturbation, Symmetric
from robustgraph.properties import Clustering

# The spread of node weights at which a typical edge is halved or doubled.
SIGMA = 0.5
# Removing this share of the edges moves Leiden's communities about as far as that sigma does.
FRACTION = 0.15


def chosen_noise(
    clusterings: Iterable[Clustering], perturbation: Perturbation | None, strength: float | None
) -> tuple[Perturbation, float, str]:
    """The perturbation, its strength, and a note if it is not the usual one."""
    blind = [clustering.choice.title for clustering in clusterings if clustering.fit.blind]
    note = ""
    if perturbation is None:
        perturbation = EdgeRemoval() if blind else Symmetric()
        if blind:
            note = f"Edges were removed at random, since {blind[0]} does not read their weights."
    check_instance("perturbation", perturbation, Perturbation, "rg.Symmetric()")
    if strength is None:
        strength = SIGMA if isinstance(perturbation, NodeWeighting) else FRACTION
    return perturbation, real_number("strength", strength, strict=True), note
