import numpy as np

from robustgraph.drawing import category_colors, diverging_colors, sequential_colors
from robustgraph.drawing.colors import CATEGORIES, DIVERGING, MISSING, SEQUENTIAL


def test_the_largest_group_takes_the_first_colour():
    expected = [CATEGORIES[1], CATEGORIES[0], CATEGORIES[0], MISSING]
    np.testing.assert_array_equal(category_colors(["a", "b", "b", None]), expected)


def test_a_hundred_groups_get_a_hundred_colours():
    assert len(np.unique(np.round(255 * category_colors(range(100))), axis=0)) == 100


def test_the_diverging_scale_is_symmetric_and_free_of_units():
    for unit in (1e-50, 1, 1e50):
        colors = diverging_colors(unit * np.array([-4, -1, 0, 1, 4, np.nan]))
        np.testing.assert_allclose(colors, [*DIVERGING, MISSING])


def test_constant_values_take_one_plain_colour():
    np.testing.assert_array_equal(diverging_colors(np.zeros(2)), DIVERGING[[2, 2]])
    np.testing.assert_array_equal(sequential_colors(np.ones(2)), SEQUENTIAL[[0, 0]])
