"""The network itself, coloured by influence or by community."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import LineCollection
from matplotlib.colors import LinearSegmentedColormap, Normalize

from robustgraph.arrays import Floats, Ints
from robustgraph.drawing import category_colors, choose_positions, diverging_colors, magnitudes
from robustgraph.drawing.colors import DIVERGING
from robustgraph.network import Network
from robustgraph.plots.canvas import (
    GREY,
    LITERAL,
    axes,
    extent,
    font_size,
    ink,
    set_title,
)
from robustgraph.plots.names import NodeNames
from robustgraph.plots.ticks import number

MOST_NAMES = 10
MOST_RINGS = 100
MOST_EMPHASISED = 20
MOST_COLORED_EDGES = 500
# More edges than this add ink and time, and no information.
MOST_EDGES = 50_000
# Beyond these, a PDF holds edges or nodes as an image, which keeps it small and quick to open.
MOST_VECTOR_EDGES, MOST_VECTOR_NODES = 3000, 5000
# A node's radius as a share of the distance between evenly spread nodes, and its limits in points.
RADIUS, SMALLEST_RADIUS, LARGEST_RADIUS = 0.13, 0.6, 5.5
# In points: the most influential nodes and the rings stand out among any number of nodes.
PROMINENT_RADIUS = 3.0


class Sketch(NamedTuple):
    """A graph to draw: each node's position and name, and the ends of each edge."""

    positions: Floats
    names: Sequence[Any]
    ends: Ints


def sketch(network: Network, names: Sequence[Any], layout: Any) -> Sketch:
    """The network at the positions that `layout` gives. The default layout is computed once."""
    positions = network.derived(_positions) if layout is None else _positions(network, layout)
    return Sketch(positions, names, np.column_stack(network.edges()[:2]))


def influence_network(ax: Axes | None, sketch: Sketch, values: Floats, title: str) -> Axes:
    """Nodes coloured and sized by their signed influence, with the strongest named."""
    ax = _frame(ax, sketch, title)
    strength = magnitudes(values)
    usual = _radius(ax, sketch)
    order = np.argsort(-strength, kind="stable")
    growth = 1.2 * max(usual, PROMINENT_RADIUS) - 0.8 * usual
    radii = 0.8 * usual + growth * _emphasis(strength, order)
    _edges(ax, sketch)
    _nodes(ax, sketch, order[::-1], diverging_colors(values), radii)
    _name(ax, sketch, order[strength[order] > 0], radii)
    _color_bar(ax, values, "Influence")
    return ax


def edge_influence_network(
    ax: Axes | None, sketch: Sketch, ends: Ints, values: Floats, title: str
) -> Axes:
    """Edges coloured and widened by their signed influence, with the strongest ones' ends named."""
    ax = _frame(ax, sketch, title)
    strength = magnitudes(values)
    order = np.argsort(-strength, kind="stable")
    drawn = order[:MOST_COLORED_EDGES][::-1]
    widths = _edge_width(len(drawn)) + 2 * _emphasis(strength, order)[drawn] ** 2
    _edges(ax, sketch)
    colors = diverging_colors(values)[drawn]
    _lines(ax, sketch.positions[ends[drawn]], colors=colors, linewidths=widths)
    count = len(sketch.positions)
    radii = np.full(count, 0.5 * _radius(ax, sketch))
    _nodes(ax, sketch, np.arange(count), np.tile(GREY, (count, 1)), radii)
    strongest = ends[order[strength[order] > 0][:MOST_NAMES]].ravel().tolist()
    _name(ax, sketch, np.array(list(dict.fromkeys(strongest)), dtype=int), radii)
    which = f"the top {len(drawn)} edges" if len(drawn) < len(values) else "edges"
    _color_bar(ax, values, f"Influence of {which}")
    return ax


def community_network(ax: Axes | None, sketch: Sketch, labels: Ints, doubtful: Ints) -> Axes:
    """Nodes coloured by community. The `doubtful` ones, most doubtful first, are ringed."""
    ax = _frame(ax, sketch, f"Communities, with {_ringed(len(doubtful))}")
    usual = _radius(ax, sketch)
    radii = np.full(len(labels), usual)
    ringed = doubtful[:MOST_RINGS]
    # At random, so that no community lies on top of another merely for coming later.
    order = np.random.default_rng(0).permutation(len(labels))
    _edges(ax, sketch)
    _nodes(ax, sketch, order, category_colors(labels.tolist()), radii)
    if len(ringed):
        radii[ringed] = 1.4 * usual + 1
        ax.scatter(
            sketch.positions[ringed, 0],
            sketch.positions[ringed, 1],
            s=(2 * radii[ringed]) ** 2,
            facecolors="none",
            edgecolors=ink(),
            linewidths=min(1.0, 0.3 + usual / 4),
            zorder=2.5,
        )
        _name(ax, sketch, ringed, radii)
    return ax


def _ringed(count: int) -> str:
    if count > MOST_RINGS:
        return f"the worst {MOST_RINGS} of {count:,} doubtful nodes ringed"
    return f"{count} doubtful node{'s' * (count > 1)} ringed" if count else "no doubtful node"


def _positions(network: Network, layout: Any = None) -> Floats:
    return choose_positions(layout, network.nodes, *network.edges()[:2])


def _frame(ax: Axes | None, sketch: Sketch, title: str) -> Axes:
    ax = axes(ax)
    set_title(ax, title)
    ax.set_axis_off()
    ax.set_aspect("equal", adjustable="datalim")
    ax.margins(0.07)
    return ax


def _radius(ax: Axes, sketch: Sketch) -> float:
    spacing = np.sqrt(np.prod(extent(ax)) / len(sketch.positions))
    return float(np.clip(RADIUS * spacing, SMALLEST_RADIUS, LARGEST_RADIUS))


def _emphasis(strength: Floats, order: Ints) -> Floats:
    """`strength`, fading with rank: among thousands that are strong, few can be drawn large."""
    fading: Floats = np.maximum(1, np.argsort(order) / MOST_EMPHASISED) ** -0.5
    return strength * fading


def _edge_width(count: int) -> float:
    return float(np.clip(12 / np.sqrt(count + 1), 0.15, 0.7))


def _edges(ax: Axes, sketch: Sketch) -> None:
    drawn = np.random.default_rng(0).permutation(len(sketch.ends))[:MOST_EDGES]
    width, opacity = _edge_width(len(drawn)), min(0.6, 15 / np.sqrt(len(drawn) + 1))
    _lines(ax, sketch.positions[sketch.ends[drawn]], colors=[GREY], linewidths=width, alpha=opacity)


def _lines(ax: Axes, segments: Floats, **style: Any) -> None:
    large = len(segments) > MOST_VECTOR_EDGES
    ax.add_collection(LineCollection(list(segments), zorder=1, rasterized=large, **style))


def _nodes(ax: Axes, sketch: Sketch, order: Ints, colors: Floats, radii: Floats) -> None:
    ax.scatter(
        sketch.positions[order, 0],
        sketch.positions[order, 1],
        s=(2 * radii[order]) ** 2,
        c=colors[order],
        edgecolors=[ax.get_facecolor()],
        linewidths=0.4 if radii.min() > 1.5 else 0,
        zorder=2,
        rasterized=len(order) > MOST_VECTOR_NODES,
    )


def _name(ax: Axes, sketch: Sketch, ranked: Ints, radii: Floats) -> None:
    named = ranked[:MOST_NAMES]
    names = [sketch.names[node] for node in named.tolist()]
    ax.add_artist(NodeNames(ax, names, sketch.positions[named], radii[named]))


def _color_bar(ax: Axes, values: Floats, name: str) -> None:
    """The square-root scale of `diverging_colors`, beside the axes."""
    largest = np.abs(values[np.isfinite(values)]).max(initial=0)
    scale = ScalarMappable(Normalize(-1, 1), LinearSegmentedColormap.from_list("", DIVERGING))
    bar = ax.figure.colorbar(scale, ax=ax, shrink=0.7, pad=0.02)
    ticks = np.linspace(-1, 1, 5) if largest else np.zeros(1)
    labels = [number(largest * tick * abs(tick), 2, largest) for tick in ticks]
    bar.set_ticks(ticks.tolist(), labels=labels, fontsize=0.9 * font_size())
    bar.set_label(name, **LITERAL)
    bar.ax.spines[:].set_visible(False)
