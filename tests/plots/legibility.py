"""What a reader would notice in a rendered figure."""

from itertools import combinations
from unittest.mock import patch

import numpy as np
from matplotlib.text import Text


def drawn_texts(figure):
    """Each text that really gets drawn, with its box in pixels."""
    found, draw = {}, Text.draw

    def record(text, renderer):
        draw(text, renderer)
        if text.get_visible() and text.get_text():
            found[id(text)] = text.get_text(), Text.get_window_extent(text, renderer).frozen()

    with patch.object(Text, "draw", record):
        figure.canvas.draw()
    return list(found.values())


def faults(figure):
    """Texts that overlap or leave the figure, and panels with nothing inside their frame."""
    texts = drawn_texts(figure)
    found = [
        f"{first!r} overlaps {second!r}"
        for (first, box), (second, other) in combinations(texts, 2)
        if box.padded(-0.5).overlaps(other.padded(-0.5))
    ]
    page = figure.bbox.padded(1)
    found += [
        f"{text!r} is cut off"
        for text, box in texts
        if not (page.contains(*box.min) and page.contains(*box.max))
    ]
    pixels = np.asarray(figure.canvas.buffer_rgba())[::-1, :, :3]
    for ax in figure.axes:
        left, bottom, right, top = ax.bbox.padded(-3).extents.astype(int)
        if (pixels[bottom:top, left:right] == 255).all():
            found.append(f"the panel {ax.get_title()!r} is empty")
    return found
