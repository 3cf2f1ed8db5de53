"""Random graphs with planted communities, from the two papers."""

from robustgraph.generators.degree_corrected import dc_sbm
from robustgraph.generators.geometric import geometric_sbm

__all__ = ["dc_sbm", "geometric_sbm"]
