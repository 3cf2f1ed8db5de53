"""Edge weights, as users really store them."""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from robustgraph.arrays import Floats
from robustgraph.errors import RobustGraphError, listed
from robustgraph.graphs.adapter import Adapter, is_blank

DEFAULT_WEIGHT = "weight"
# Beyond this, sums and products of weights leave the range of a float.
LARGEST_WEIGHT = 1e150


class EdgeWeights(NamedTuple):
    """The weight of each of the user's edges, and the attribute it came from, if any."""

    values: Floats
    attribute: Hashable | None


def read_weights(adapter: Adapter, weight: Hashable | None = DEFAULT_WEIGHT) -> EdgeWeights:
    """Read the attribute `weight` in any letter case. An edge without it weighs 1."""
    if not isinstance(weight, Hashable):
        raise RobustGraphError(
            f"weight must be the name of an edge attribute, not {type(weight).__name__}; "
            "store the weights on the edges first"
        )
    names = [] if weight is None else adapter.spellings("edge", weight)
    if not names:
        if weight not in (None, DEFAULT_WEIGHT):
            present = listed(adapter.attributes("edge")) or "none"
            raise RobustGraphError(
                f"no edge has the attribute {weight!r}; the edge attributes are: {present}. "
                "Pass one of them, or weight=None for an unweighted graph"
            )
        return EdgeWeights(np.ones(len(adapter.edges()[0])), None)
    stored = adapter.values("edge", names[0])
    if len(names) > 1:
        stored = _merge_spellings(adapter, names, exact=names[0] == weight)
    return EdgeWeights(_as_numbers(adapter, stored), names[0])


def _merge_spellings(adapter: Adapter, names: list[Hashable], *, exact: bool) -> list[Any]:
    """Each edge's value under whichever spelling it has. The exact spelling wins a conflict."""
    merged = []
    for edge, row in enumerate(zip(*(adapter.values("edge", name) for name in names), strict=True)):
        present = [value for value in row if value is not None]
        decided = exact and row[0] is not None
        if not decided and len({_as_number(value) for value in present}) > 1:
            raise RobustGraphError(
                f"edge {_edge_name(adapter, edge)} has different weights under {listed(names)}; "
                "choose one with weight="
            )
        merged.append(present[0] if present else None)
    return merged


def _as_numbers(adapter: Adapter, stored: Sequence[Any]) -> Floats:
    with suppress(TypeError, ValueError, OverflowError):
        numbers = np.asarray(stored, dtype=float)
        if numbers.ndim == 1 and _acceptable(numbers).all():
            return numbers
    numbers = np.fromiter(map(_as_number, stored), float, len(stored))
    acceptable = _acceptable(numbers)
    if acceptable.all():
        return numbers
    edge = int(np.argmin(acceptable))
    value = stored[edge].item() if isinstance(stored[edge], np.generic) else stored[edge]
    raise RobustGraphError(
        f"edge {_edge_name(adapter, edge)} has weight {value!r}; {_remedy(value)}"
    )


def _as_number(value: Any) -> float:
    try:
        return 1.0 if value is None else float(value)
    except (TypeError, ValueError, OverflowError):
        return np.nan


def _acceptable(numbers: Floats) -> Any:
    return (numbers >= 0) & (numbers <= LARGEST_WEIGHT)


def _remedy(value: Any) -> str:
    number = _as_number(value)
    if is_blank(value):
        return (
            "that is what pandas and igraph's readers leave for an empty cell: give the edge a "
            "weight (None counts as 1), remove it, or pass weight=None"
        )
    if np.isnan(number):
        return "weights must be plain numbers, with a decimal point and no thousands separator"
    if 0 < number < np.inf:
        return f"weights must be at most {LARGEST_WEIGHT:g}: divide them all by a constant"
    return (
        "weights must be finite and not negative: correct or remove the edge, or pass weight=None"
    )


def _edge_name(adapter: Adapter, edge: int) -> str:
    nodes = adapter.nodes()
    return repr(tuple(nodes[ends[edge]] for ends in adapter.edges()))
