import random
from itertools import combinations

import igraph as ig
import numpy as np
import pytest

from robustgraph.drawing import layout


def laid_out(graph):
    edges = np.array(graph.get_edgelist(), dtype=int).reshape(-1, 2)
    return layout.automatic_layout(graph.vcount(), *edges.T), edges


def edge_length_over_chance(graph):
    positions, edges = laid_out(graph)
    strangers = np.random.default_rng(0).integers(len(positions), size=edges.shape)
    near, far = (
        np.linalg.norm(positions[pairs[:, 0]] - positions[pairs[:, 1]], axis=1).mean()
        for pairs in (edges, strangers)
    )
    return near / far


@pytest.mark.parametrize(
    ("graph", "ratio"),
    [
        (ig.Graph.Famous("Zachary"), 0.5),
        (ig.Graph.Ring(200), 0.05),
        (ig.Graph.Lattice([40, 40], circular=False), 0.08),
    ],
    ids=["small world", "ring", "mesh on the grid"],
)
def test_neighbours_end_up_close(graph, ratio):
    assert edge_length_over_chance(graph) < ratio


def test_a_component_too_large_for_the_grid_keeps_its_shape(monkeypatch):
    monkeypatch.setattr(layout, "MOST_GRID_NODES", 300)
    mesh = ig.Graph.Lattice([40, 40], circular=False)
    assert edge_length_over_chance(mesh) < 0.2
    assert len(np.unique(laid_out(mesh)[0], axis=0)) == mesh.vcount()


def test_a_sample_of_the_edges_keeps_cliques_apart(monkeypatch):
    monkeypatch.setattr(layout, "MOST_EDGES", 600)
    graph = ig.Graph.Full(40).disjoint_union(ig.Graph.Full(40)) + [(0, 40)]  # noqa: RUF005
    assert edge_length_over_chance(graph) < 0.5


def test_components_do_not_overlap_and_fill_a_compact_frame():
    parts = [ig.Graph(9), ig.Graph.Ring(30), ig.Graph.Star(50), *[ig.Graph.Full(3)] * 12]
    graph = ig.disjoint_union(parts)
    graph = graph.permute_vertices(np.random.default_rng(0).permutation(graph.vcount()).tolist())
    positions, _ = laid_out(graph)
    boxes = [(positions[part].min(0), positions[part].max(0)) for part in graph.components()]
    for (low, high), (other_low, other_high) in combinations(boxes, 2):
        assert (high < other_low).any() or (other_high < low).any()
    width, height = np.ptp(positions, axis=0)
    assert 0.5 < width / height < 2


@pytest.mark.parametrize("graph", [ig.Graph(1), ig.Graph(5), ig.Graph([(0, 0), (0, 1), (1, 0)])])
def test_trivial_graphs_get_distinct_finite_points(graph):
    positions, _ = laid_out(graph)
    assert np.isfinite(positions).all()
    assert len(np.unique(positions, axis=0)) == graph.vcount()


def test_layouts_repeat_and_leave_global_random_state_alone():
    graph = ig.Graph.Famous("Zachary")
    first, _ = laid_out(graph)
    random.random()
    state = random.getstate()
    np.testing.assert_array_equal(laid_out(graph)[0], first)
    assert random.getstate() == state
