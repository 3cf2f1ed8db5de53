import gc
import pickle
import subprocess
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse

import robustgraph as rg
from robustgraph.interrupts import Stopped, stopping_on
from robustgraph.linalg import Laplacian, iteration
from robustgraph.linalg import laplacian as laplacian_module
from robustgraph.linalg.sizes import SMALL
from robustgraph.linalg.sparse import SparseSolver
from robustgraph.linalg.subspace import Guess
from tests.linalg import graphs
from tests.linalg.graphs import LARGE, asymmetric, dense_laplacian, large, network_of, symmetric
from tests.real_graphs import shared_file

PERTURBATIONS = {
    "none": lambda size: None,
    "faint symmetric": lambda size: symmetric(size, 1e-3),
    "symmetric": lambda size: symmetric(size, 0.5),
    "wild symmetric": lambda size: symmetric(size, 2.0),
    "faint asymmetric": lambda size: asymmetric(size, 1e-3),
    "asymmetric": lambda size: asymmetric(size, 0.7),
}
LEG_MODE = 1 - np.cos(np.pi / 20)


@pytest.fixture(autouse=True)
def without_the_last_resort(monkeypatch):
    """LAPACK would hide a failure of the block solver on graphs as small as these."""
    monkeypatch.setattr(laplacian_module, "MOST_DENSE", 0)
    monkeypatch.setattr(iteration, "MOST_DENSE", 0)


def assert_matches_lapack(network, ks, factors=None):
    laplacian = network.derived(Laplacian)
    spectrum = np.linalg.eigvalsh(dense_laplacian(network, factors))
    for k in ks:
        largest = np.abs(spectrum[:k]).max()
        allowed = max(min(2e-6, 1e-3 * largest), 1e-13)
        assert laplacian.error_bound(largest) <= allowed
        assert_allclose(laplacian.eigenvalues(k, factors), spectrum[:k], rtol=0, atol=allowed)


@pytest.mark.parametrize(
    ("graph", "expected"),
    [
        (nx.disjoint_union_all([nx.path_graph(30)] * 6), [0] * 6 + [1 - np.cos(np.pi / 29)]),
        (nx.hypercube_graph(7), [0] + [2 / 7] * 7 + [4 / 7]),
        (graphs.spider(8, 10), [0] + [LEG_MODE] * 7),
        (nx.Graph([(0, 1), (2, 3), (3, 4), (4, 5)]), [0, 0, 0.5]),
        (nx.star_graph(16), [0] + [1] * 15 + [2]),
        (nx.Graph([(0, 1), (0, 0)]), [0, 1.5]),
        (nx.MultiGraph([(0, 1), (0, 1), (1, 2), (2, 0)]), [0, 4 / 3, 5 / 3]),
        (nx.Graph({0: [1], 2: []}), [0, 0, 2]),
    ],
)
def test_spectra_that_other_solvers_get_wrong(graph, expected):
    laplacian = Laplacian(network_of(graph))
    for k in range(1, len(expected) + 1):
        assert_allclose(laplacian.eigenvalues(k), expected[:k], rtol=1e-12)
        assert_allclose(laplacian.eigenpairs(k).values, expected[:k], rtol=1e-12)


@pytest.mark.parametrize("perturbation", PERTURBATIONS)
@pytest.mark.parametrize("name", LARGE)
def test_block_solver_matches_lapack(name, perturbation):
    network = large(name)
    assert_matches_lapack(network, [2, 8, 21], PERTURBATIONS[perturbation](network.size))


@pytest.mark.parametrize("perturbation", ["none", "wild symmetric", "faint asymmetric"])
@pytest.mark.parametrize("name", [name for name in LARGE if name != "complete"])
def test_factorisation_matches_lapack(name, perturbation, monkeypatch):
    monkeypatch.setattr(iteration.Iteration, "_cheap", lambda self, *state: self.fronts())
    network = pickle.loads(pickle.dumps(large(name)))
    assert_matches_lapack(network, [2, 12], PERTURBATIONS[perturbation](network.size))


@pytest.mark.parametrize("exact", [False, True])
def test_a_long_cycle_has_its_tiny_double_eigenvalues(exact):
    size = 50_000
    expected = 2 * np.sin(np.pi * np.array([0, 1, 1, 2, 2, 3, 3]) / size) ** 2
    values = Laplacian(network_of(nx.cycle_graph(size))).eigenpairs(7, exact=exact).values
    assert_allclose(values, expected, rtol=0, atol=1e-14 if exact else 1e-3 * expected[-1])


def test_a_network_is_freed_without_the_garbage_collector():
    network = network_of(nx.cycle_graph(2000))
    network.derived(Laplacian).eigenvalues(3, symmetric(network.size, 0.1))
    held = weakref.ref(network.adjacency)
    gc.disable()
    try:
        del network
        assert held() is None
    finally:
        gc.enable()


@pytest.mark.parametrize("by_inverse", [False, True])
def test_a_wrong_guess_costs_only_time(by_inverse, monkeypatch):
    wrong = None, Guess(last=1e-6, beyond=2e-6, by_inverse=by_inverse)
    monkeypatch.setattr(SparseSolver, "_observe", lambda self, count: wrong)
    assert_matches_lapack(large("blocks"), [2, 8], symmetric(600, 0.3))


@pytest.mark.parametrize("name", ["islands", "tails"])
def test_modes_that_only_a_perturbation_creates(name):
    network = large(name)
    for seed in range(8):
        assert_matches_lapack(network, [9], symmetric(network.size, 1.5, seed))


@settings(derandomize=True, deadline=None, max_examples=30, database=None)
@given(
    size=st.sampled_from([7, 60, SMALL + 1, SMALL + 63]),
    degree=st.sampled_from([0.7, 1.5, 4, 25]),
    decades=st.sampled_from([0, 1, 6]),
    directed=st.booleans(),
    perturbation=st.sampled_from(list(PERTURBATIONS)),
    k=st.integers(1, 40),
    seed=st.integers(0, 1000),
)
def test_random_graphs_match_lapack(size, degree, decades, directed, perturbation, k, seed):
    rng = np.random.default_rng(seed)
    weights = (rng.random((size, size)) < degree / size) * 10 ** rng.uniform(0, decades, size)
    weights[0, 0] = 1
    weights += np.diag(weights.sum(axis=0)) if directed else weights.T
    network = network_of(sparse.csr_array(weights))
    beyond_zeros = min(size, k + network.derived(Laplacian).components)
    assert_matches_lapack(network, {min(k, size), beyond_zeros}, PERTURBATIONS[perturbation](size))


@pytest.mark.parametrize("name", LARGE)
def test_exact_vectors_span_the_eigenspaces(name):
    network = large(name)
    spectrum, basis = np.linalg.eigh(dense_laplacian(network))
    values, vectors, degrees = network.derived(Laplacian).eigenpairs(8, exact=True, spare=1)
    assert_allclose(values[:8], spectrum[:8], rtol=0, atol=1e-12)
    assert (values[8] - values[7] < 1e-8) == (spectrum[8] - spectrum[7] < 1e-8)
    assert_allclose(vectors.T @ vectors, np.eye(9), atol=1e-12)
    foreign = np.abs(spectrum[:, None] - values[:8]) > 1e-8
    assert np.linalg.norm(basis.T @ vectors[:, :8] * foreign, axis=0).max() < 2e-7
    assert_allclose(degrees, network.adjacency.sum(axis=1))


@pytest.mark.parametrize("graph", [nx.karate_club_graph(), graphs.islands()])
@pytest.mark.parametrize("perturbation", [symmetric, asymmetric])
def test_vectors_and_degrees_of_a_draw(graph, perturbation):
    network = network_of(graph)
    factors = perturbation(network.size, 0.5)
    values, vectors, degrees = Laplacian(network).eigenpairs(7, factors)
    residuals = dense_laplacian(network, factors) @ vectors - vectors * values
    assert np.linalg.norm(residuals, axis=0).max() < 1e-3
    assert_allclose(vectors.T @ vectors, np.eye(7), atol=1e-5)
    assert_allclose(degrees, network.reweighted(factors).degrees)


def test_components_give_exact_zeros_largest_first():
    network = large("islands")
    laplacian = Laplacian(network)
    values, vectors, _ = laplacian.eigenpairs(6, symmetric(network.size, 1.0))
    assert laplacian.components == 5
    assert (values == 0).tolist() == [True] * 5 + [False]
    assert np.count_nonzero(vectors[:, :5], axis=0).tolist() == [600, 4, 4, 1, 1]


@pytest.mark.parametrize("scale", [1e-50, 1e50])
@pytest.mark.parametrize("name", ["looped", "directed", "cycle"])
def test_scale_of_the_weights_does_not_matter(name, scale):
    network = large(name)
    scaled = network.with_arc_weights(scale * network.weights)
    factors = symmetric(network.size, 0.3)
    expected = Laplacian(network).eigenvalues(5, factors)
    assert_allclose(Laplacian(scaled).eigenvalues(5, factors), expected, rtol=1e-6)


def test_long_rows_do_not_bias_single_precision():
    leaves = 30_000
    graph = nx.disjoint_union(nx.star_graph(leaves), nx.star_graph(leaves))
    graph.add_edge(0, leaves + 1, weight=leaves / 10)
    assert Laplacian(network_of(graph)).eigenvalues(2)[1] == pytest.approx(
        min(np.roots([11, -23, 2])), abs=2e-6
    )


@pytest.mark.parametrize("name", ["tails", "cycle"])
def test_same_bits_in_any_order_on_any_thread(name):
    network = large(name)
    draws = [symmetric(network.size, 0.5, seed) for seed in range(6)]
    alone = [Laplacian(network).eigenpairs(4, factors) for factors in draws]
    shared = Laplacian(pickle.loads(pickle.dumps(network)))
    with ThreadPoolExecutor(3) as pool:
        together = list(pool.map(lambda factors: shared.eigenpairs(4, factors), draws[::-1]))
    for first, second in zip(alone, together[::-1], strict=True):
        assert_array_equal(first.values, second.values)
        assert_array_equal(first.vectors, second.vectors)


def test_a_sink_is_refused():
    with pytest.raises(rg.RobustGraphError, match=r"'b' has arcs in.*directed=False"):
        Laplacian(network_of(nx.DiGraph([("a", "b")])))


def test_huge_requests_are_refused():
    laplacian = Laplacian(
        network_of(sparse.diags_array([1.0, 1.0], offsets=[-1, 1], shape=(10**6,) * 2))
    )
    with pytest.raises(rg.RobustGraphError, match="limit of 100,000,000 numbers"):
        laplacian.eigenpairs(200)
    with pytest.raises(rg.RobustGraphError, match="limit of 100,000,000 numbers"):
        laplacian.eigenvalues(200)
    with pytest.raises(rg.RobustGraphError, match="is 500; choose a smaller k"):
        Laplacian(network_of(nx.path_graph(3000))).eigenvalues(600)


def test_no_last_guess_is_returned(monkeypatch):
    monkeypatch.setattr(iteration, "PATIENCE", 5)
    monkeypatch.setattr(iteration, "MOST_PRODUCTS", 5)
    with pytest.raises(rg.RobustGraphError, match="did not converge"):
        Laplacian(large("blocks")).eigenvalues(5)


@pytest.mark.parametrize(("seed", "k"), [(457, 27), (1505, 30), (2411, 27)])
def test_the_last_eigenvalue_is_not_taken_for_the_next_one_just_above(seed, k):
    assert_matches_lapack(network_of(nx.balanced_tree(5, 4)), [k], symmetric(781, 0.2, seed))


def test_lapack_takes_over_where_it_can(monkeypatch):
    monkeypatch.undo()
    monkeypatch.setattr(iteration, "PATIENCE", 1)
    assert_matches_lapack(large("cycle"), [5, 300], asymmetric(600, 0.1))


def test_exact_pairs_end_inside_a_rounded_tie():
    graph = nx.star_graph(3000)
    graph.add_weighted_edges_from((leaf, leaf + 1, 1e-11) for leaf in range(1, 3000))
    values = Laplacian(network_of(graph)).eigenpairs(3, exact=True, spare=1).values
    assert_allclose(values, [0, 1, 1, 1], rtol=1e-9)


def test_an_abandoned_run_stops():
    stop = Event()
    stop.set()
    with stopping_on(stop), pytest.raises(Stopped):
        Laplacian(large("blocks")).eigenvalues(5)


def test_a_small_graph_does_not_import_numba():
    script = """
import sys, networkx as nx, numpy as np, robustgraph as rg
from robustgraph.linalg import Laplacian, kmeans
vectors = Laplacian(rg.observe(nx.cycle_graph(500)).network).eigenpairs(3).vectors
kmeans(vectors, 3, np.random.default_rng(0))
sys.exit("numba" in sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_facebook():
    network = network_of(nx.read_edgelist(shared_file("data/facebook_combined.txt")))
    published = [0, 0.000837, 0.001382, 0.002392, 0.003611, 0.004297, 0.004921, 0.025653]
    assert_allclose(Laplacian(network).eigenvalues(8), published, atol=2e-6)


def test_netscience_has_a_zero_for_each_component():
    network = rg.observe(nx.read_gml(shared_file("data/netscience.gml")), weight="value").network
    assert Laplacian(network).eigenvalues(10).tolist() == [0] * 10
    assert_matches_lapack(network, [396, 397, 410])
