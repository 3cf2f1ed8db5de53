"""Axes in one style, and text that fits on them."""

import textwrap
from collections.abc import Sequence
from typing import Any, TypeAlias

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.ticker import FixedLocator

from robustgraph.drawing.colors import CATEGORIES, DIVERGING, MISSING
from robustgraph.errors import RobustGraphError

Color: TypeAlias = tuple[float, float, float]

BLUE, ORANGE, GREEN, VERMILION = map(tuple, CATEGORIES[[0, 1, 2, 5]].tolist())
NEGATIVE, POSITIVE = map(tuple, DIVERGING[[0, -1]].tolist())
GREY = tuple(MISSING.tolist())
BAND_OPACITY = 0.22

FIGURE_SIZE = (6.0, 4.2)
# Also the resolution at which a PDF holds a large network.
DOTS_PER_INCH = 150
POINTS_PER_INCH = 72
# A generous mean width of a letter, as a share of the font size.
LETTER_WIDTH = 0.54
LONGEST_NAME = 22
MOST_TITLE_LINES = 3
MOST_ROWS = 15
# As a multiple of the font size.
ROW_HEIGHT = 1.4
# Keeps a user's dollar signs, underscores and backslashes from being read as TeX.
LITERAL: dict[str, Any] = {"parse_math": False, "usetex": False}


def axes(ax: Axes | None) -> Axes:
    """The user's axes, or those of a new figure."""
    if ax is None:
        return plt.subplots(figsize=FIGURE_SIZE, dpi=DOTS_PER_INCH, layout="constrained")[1]
    if not isinstance(ax, Axes):
        raise RobustGraphError(
            f"ax must be one matplotlib Axes, not {ax!r}; to choose the picture, pass kind="
        )
    return ax


def font_size() -> float:
    """The size of ordinary text, in points."""
    return float(plt.rcParams["font.size"])


def ink() -> str:
    """The colour of text in the user's style, which shows on a dark background too."""
    return to_hex(plt.rcParams["text.color"])


def extent(ax: Axes) -> tuple[float, float]:
    """The width and height of the axes, in points."""
    points = POINTS_PER_INCH / ax.figure.dpi
    return ax.bbox.width * points, ax.bbox.height * points


def shortened(name: object, most: int = LONGEST_NAME) -> str:
    """A name on one line. A long one loses its middle, since names often differ at the end."""
    words = "".join(letter if letter.isprintable() else " " for letter in str(name)).split()
    text = " ".join(words)
    if len(text) <= most:
        return text
    ending = most // 3
    return f"{text[: most - ending - 1]}…{text[-ending:]}"


def wrapped(text: str, points: float, most_lines: int = 2) -> str:
    """`text` in even lines that are at most `points` long."""
    letters = max(int(points / (LETTER_WIDTH * font_size())), LONGEST_NAME)
    line = shortened(text, letters * most_lines)
    count = len(textwrap.wrap(line, letters))
    while letters > LONGEST_NAME and len(textwrap.wrap(line, letters - 1)) == count:
        letters -= 1
    return textwrap.fill(line, letters, max_lines=most_lines, placeholder="…")


def set_title(ax: Axes, title: str) -> None:
    """Put a title above the axes, no wider than they are once the names of rows have their room."""
    named = isinstance(ax.yaxis.get_major_locator(), FixedLocator)
    letters = max(len(name.get_text()) for name in ax.get_yticklabels()) if named else 0
    # The axes start out with a margin, which takes about half of a name.
    text = wrapped(
        title, extent(ax)[0] - letters * LETTER_WIDTH * font_size() / 2, MOST_TITLE_LINES
    )
    ax.set_title(text, fontsize=font_size(), **LITERAL)


def label(ax: Axes, title: str, x: str, y: str) -> None:
    """Name the axes, and drop the top and right of their frame."""
    width, height = extent(ax)
    set_title(ax, title)
    ax.set_xlabel(wrapped(x, width), **LITERAL)
    ax.set_ylabel(wrapped(y, height), **LITERAL)
    ax.spines[["top", "right"]].set_visible(False)
    ax.tick_params(labelsize=0.9 * font_size())


def legend(ax: Axes, **options: Any) -> None:
    """A small legend where it hides the least."""
    box = ax.legend(fontsize="small", edgecolor="none", handlelength=1.5, **options)
    box.set_in_layout(False)


def rows_that_fit(ax: Axes) -> int:
    """How many named rows the axes have room for."""
    return max(1, min(MOST_ROWS, int(extent(ax)[1] / (ROW_HEIGHT * font_size()))))


def name_rows(ax: Axes, names: Sequence[str]) -> None:
    """Name the rows 0, 1, ... from the top down."""
    ax.set_yticks(range(len(names)), names, **LITERAL)
    ax.set_ylim(len(names) - 0.4, -0.6)
    ax.tick_params(axis="y", length=0)
