"""The judge of the other tests must itself see faults."""

import matplotlib.pyplot as plt

from tests.plots.legibility import faults


def test_overlaps_cut_text_and_empty_panels_are_found():
    figure, (left, right) = plt.subplots(1, 2)
    left.text(0.1, 0.5, "one")
    left.text(0.12, 0.51, "two")
    left.text(0.1, 0.5, "hidden", visible=False)
    right.set_title("blank")
    figure.text(0.99, 0.01, "overhang")
    assert faults(figure) == [
        "'one' overlaps 'two'",
        "'overhang' is cut off",
        "the panel 'blank' is empty",
    ]


def test_crowded_ticks_are_found():
    figure, ax = plt.subplots(figsize=(3, 3))
    ax.plot(range(30))
    assert not faults(figure)
    ax.set_xticks(range(30))
    assert "'10' overlaps '11'" in faults(figure)
