"""From a user's graph to a GEXF file."""

import os
from collections.abc import Hashable
from pathlib import Path
from typing import Any

from robustgraph.graphs import Adapter


def write_gexf(
    adapter: Adapter,
    path: str | os.PathLike[str],
    *,
    color_by: Hashable | None = None,
    size_by: Hashable | None = None,
    layout: Any = None,
    weight: Hashable | None = "weight",
) -> Path:
    """Write the graph, laid out, coloured and sized by its results, and return the path."""
    raise NotImplementedError
