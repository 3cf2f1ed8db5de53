import networkx as nx
import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse
from scipy.sparse.linalg import splu

from robustgraph.linalg import cholesky, ordering
from robustgraph.linalg.blocks import block_shape
from robustgraph.linalg.fronts import analyse
from robustgraph.linalg.layout import Layout
from robustgraph.linalg.problem import Topology
from robustgraph.linalg.scratch import Scratch
from tests.linalg.graphs import LARGE, dense_laplacian, large, network_of


def prepare(network):
    topology = Topology(network)
    layout = Layout(topology)
    return (
        layout,
        layout.operator(topology.problem(None), Scratch()),
        analyse(layout.starts, layout.columns),
    )


def assert_solves(network):
    layout, operator, fronts = prepare(network)
    matrix = dense_laplacian(network)[layout.order][:, layout.order]
    shift = operator.radius
    right_sides = np.random.default_rng(0).standard_normal((network.size, 16))
    block = np.zeros(block_shape(network.size, 16))
    block[0, : network.size] = right_sides
    cholesky.solve(fronts, cholesky.factorise(fronts, operator.rows, shift, Scratch()), block, 0)
    solutions = block[0, : network.size]
    assert_allclose(matrix @ solutions + shift * solutions, right_sides, atol=1e-11)


@pytest.mark.parametrize("name", LARGE)
def test_solves_the_shifted_laplacian(name):
    assert_solves(large(name))


def test_work_may_be_cut_into_any_number_of_calls(monkeypatch):
    monkeypatch.setattr(cholesky, "WORK_PER_CALL", 1000)
    monkeypatch.setattr(ordering, "SCANS_PER_CALL", 100)
    assert_solves(large("grid"))


def test_a_shift_above_the_lowest_eigenvalue_is_noticed():
    network = large("directed")
    lowest = np.linalg.eigvalsh(dense_laplacian(network))[0]
    _, operator, fronts = prepare(network)
    assert cholesky.factorise(fronts, operator.rows, -lowest * 0.999, Scratch()) is None
    assert cholesky.factorise(fronts, operator.rows, -lowest * 1.001, Scratch()) is not None


def test_a_tree_has_no_fill():
    _, _, fronts = prepare(large("tree"))
    assert fronts.factor_starts[-1] == 600 + 599


def test_a_mesh_has_as_little_fill_as_with_superlu():
    graph = nx.random_geometric_graph(3000, 0.03, seed=0)
    matrix = sparse.csc_array(nx.laplacian_matrix(graph) + sparse.eye_array(3000))
    peer = splu(matrix, "MMD_AT_PLUS_A", diag_pivot_thresh=0, options={"SymmetricMode": True})
    assert prepare(network_of(graph))[2].factor_starts[-1] < 1.1 * peer.L.nnz


def test_a_well_connected_graph_is_given_up():
    assert prepare(network_of(nx.gnm_random_graph(20_000, 100_000, seed=0)))[2] is None
