"""Node names that keep clear of each other at any figure size."""

from collections.abc import Iterator, Sequence

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.text import Annotation, Text
from matplotlib.transforms import Bbox

from robustgraph.arrays import Floats
from robustgraph.plots.canvas import LITERAL, POINTS_PER_INCH, ink, shortened

DIRECTIONS = [(0, 1), (0, -1), (1, 0), (-1, 0), (0.7, 0.7), (-0.7, 0.7), (0.7, -0.7), (-0.7, -0.7)]
# Points between a node's rim and its name, nearest first.
DISTANCES = (4, 11, 20, 32)
# Points around a name, for its backing.
MARGIN = 1.5


class NodeNames(Artist):
    """Gives each name the nearest free place, or hides it, whenever the figure is drawn.

    Only then are the sizes of the axes and of the text known.
    """

    zorder = 0  # Before the names themselves.

    def __init__(self, ax: Axes, names: Sequence[object], points: Floats, radii: Floats) -> None:
        super().__init__()
        self.ax, self.points, self.radii = ax, points, radii
        self.names = [
            ax.annotate(
                shortened(name),
                point,
                xytext=(0, 0),
                textcoords="offset points",
                fontsize="small",
                bbox={
                    "boxstyle": "round,pad=0.12",
                    "color": ax.get_facecolor(),
                    "alpha": 0.8,
                    "lw": 0,
                },
                arrowprops={
                    "arrowstyle": "-",
                    "color": ink(),
                    "lw": 0.5,
                    "shrinkA": 0,
                    "shrinkB": radius,
                },
                in_layout=False,
                **LITERAL,
            )
            for name, point, radius in zip(names, points.tolist(), radii.tolist(), strict=True)
        ]
        self.set_in_layout(False)

    def draw(self, renderer: RendererBase) -> None:
        pixels = self.ax.figure.dpi / POINTS_PER_INCH
        centres = self.ax.transData.transform(self.points)
        taken = [
            Bbox([centre, centre]).padded(radius * pixels)
            for centre, radius in zip(centres, self.radii, strict=True)
        ]
        for name, radius in zip(self.names, self.radii, strict=True):
            name.set_visible(True)
            for box in _places(name, radius, renderer):
                inside = self.ax.bbox.contains(*box.min) and self.ax.bbox.contains(*box.max)
                if inside and not box.padded(MARGIN * pixels).count_overlaps(taken):
                    taken.append(box)
                    break
            else:
                name.set_visible(False)


def _places(name: Annotation, radius: float, renderer: RendererBase) -> Iterator[Bbox]:
    """Move the name around its node, and yield the box that it fills at each place."""
    for distance in DISTANCES:
        for across, up in DIRECTIONS:
            name.set_position(((radius + distance) * across, (radius + distance) * up))
            name.set_horizontalalignment("left" if across > 0 else "right" if across else "center")
            name.set_verticalalignment("bottom" if up > 0 else "top" if up else "center")
            name.update_positions(renderer)
            yield Text.get_window_extent(name, renderer)  # An annotation's own includes its line.
