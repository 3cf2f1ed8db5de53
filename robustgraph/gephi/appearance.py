"""Which results colour and size the picture."""

from collections.abc import Hashable, Sequence
from math import isnan
from typing import NamedTuple

import numpy as np

from robustgraph.arrays import Floats
from robustgraph.drawing import category_colors, diverging_colors, magnitudes, sequential_colors
from robustgraph.drawing.colors import CATEGORIES
from robustgraph.errors import RobustGraphError, listed
from robustgraph.gephi.columns import typed
from robustgraph.graphs import Adapter, Element

PREFIX = "robust_"
COMMUNITY = "robust_community"
CONFIDENCE = "robust_confidence"
INFLUENCE = "robust_influence"
EDGE_INFLUENCE = "robust_edge_influence"
DOUBT = "doubt"


class Appearance(NamedTuple):
    """Colours as rows of red, green and blue, sizes from 0 to 1, and what they stand for."""

    node_colors: Floats
    node_sizes: Floats
    edge_colors: Floats | None
    legend: list[str]


class Variable(NamedTuple):
    """A node or edge attribute to draw. `numbers` is None if it is not numeric."""

    name: str
    labels: Sequence[Hashable]
    numbers: Floats | None


def choose_appearance(
    adapter: Adapter, color_by: Hashable | None, size_by: Hashable | None
) -> Appearance:
    """Colour by community, else by influence; size by influence, else by doubt."""
    if color_by is None and size_by is None:
        _require_results(adapter)
    influence = _newest(adapter, "node", INFLUENCE)
    if color_by is None:
        color = _result(adapter, COMMUNITY) or influence
    else:
        color = _named(adapter, "color_by", color_by)
    if size_by is not None:
        size: Variable | None = _named(adapter, "size_by", size_by)
    elif color and color.name.startswith(INFLUENCE):
        size = color
    else:
        size = influence or _doubt(adapter)
    edge = _newest(adapter, "edge", EDGE_INFLUENCE)

    count = len(adapter.nodes())
    roles = {"Node colour": color, "Node size": size, "Edge colour": edge}
    return Appearance(
        node_colors=_colors(color) if color else category_colors([None] * count),
        node_sizes=_sizes(size) if size else np.zeros(count),
        edge_colors=_colors(edge) if edge else None,
        legend=[f"{role}: {variable.name}" for role, variable in roles.items() if variable],
    )


def _require_results(adapter: Adapter) -> None:
    elements: tuple[Element, ...] = ("node", "graph", "edge")
    if not any(_starting(adapter, element, PREFIX) for element in elements):
        raise RobustGraphError(
            "the graph holds no results to draw; call assess() or influence() on it first, "
            "without write=False or attribute=, or name a node attribute with color_by="
        )


def _starting(adapter: Adapter, element: Element, prefix: str) -> list[Hashable]:
    return [name for name in adapter.attributes(element) if str(name).startswith(prefix)]


def _read(adapter: Adapter, element: Element, name: Hashable) -> Variable:
    gexf_type, values = typed(adapter.values(element, name))
    if gexf_type in ("long", "double"):
        return Variable(str(name), values, np.array(values, dtype=float))
    return Variable(str(name), [None if value is None else str(value) for value in values], None)


def _newest(adapter: Adapter, element: Element, prefix: str) -> Variable | None:
    names = _starting(adapter, element, prefix)
    return _read(adapter, element, names[-1]) if names else None


def _result(adapter: Adapter, name: str) -> Variable | None:
    return _read(adapter, "node", name) if name in adapter.attributes("node") else None


def _doubt(adapter: Adapter) -> Variable | None:
    confidence = _result(adapter, CONFIDENCE)
    if confidence is None or confidence.numbers is None:
        return None
    return confidence._replace(name=f"{DOUBT}, 1 - {CONFIDENCE}", numbers=1 - confidence.numbers)


def _named(adapter: Adapter, argument: str, name: Hashable) -> Variable:
    """A node attribute in any letter case, a result without its prefix, or "doubt"."""
    if not isinstance(name, Hashable):
        raise RobustGraphError(
            f"{argument} must name a node attribute, not be a {type(name).__name__}; "
            "store the values on the nodes first"
        )
    variable = _doubt(adapter) if name == DOUBT else None
    for result in (name, f"{PREFIX}{name}"):
        if spellings := adapter.spellings("node", result):
            return _read(adapter, "node", spellings[0])
        if result == INFLUENCE:
            variable = _newest(adapter, "node", INFLUENCE)
    if variable is None:
        raise RobustGraphError(
            f"{argument}={name!r} names no node attribute; the node attributes are: "
            f"{listed(adapter.attributes('node'), most=20) or 'none'}. Results appear once "
            "assess(), stability() or influence() has run"
        )
    return variable


def _colors(variable: Variable) -> Floats:
    numbers = variable.numbers
    if numbers is not None and variable.name.startswith((INFLUENCE, EDGE_INFLUENCE)):
        return diverging_colors(numbers)
    if numbers is None:
        return category_colors(variable.labels)
    if variable.name == COMMUNITY or _numbers_groups(numbers):
        return category_colors([None if isnan(label) else label for label in numbers.tolist()])
    return diverging_colors(numbers) if (numbers < 0).any() else sequential_colors(numbers)


def _numbers_groups(numbers: Floats) -> bool:
    """Whether these are whole numbers that are few, or that leave no gaps, as labels do."""
    levels = np.unique(numbers[np.isfinite(numbers)])
    whole = (levels == np.round(levels)).all()
    return bool(whole and (len(levels) <= len(CATEGORIES) or np.ptp(levels) < len(levels)))


def _sizes(variable: Variable) -> Floats:
    if variable.numbers is None:
        raise RobustGraphError(
            f"the node attribute {variable.name!r} does not hold numbers, so it cannot size the "
            "nodes; give size_by= a numeric attribute"
        )
    return magnitudes(variable.numbers)
