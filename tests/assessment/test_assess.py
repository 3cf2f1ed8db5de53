import pickle

import igraph as ig
import networkx as nx
import numpy as np
import pytest

import robustgraph as rg
from robustgraph.simulation import workers
from tests.real_graphs import shared_file

QUICK = {"draws": 20, "nulls": 19, "rng": 0}


def blocks(**options):
    return nx.random_partition_graph([30, 20, 12], 0.6, 0.02, seed=0, **options)


def weighted_clique():
    graph = nx.complete_graph(30)
    nx.set_edge_attributes(
        graph, {(u, v): 1 + 19 * (u // 10 == v // 10) for u, v in graph.edges}, "weight"
    )
    return graph


@pytest.mark.parametrize(
    ("graph", "verdict"),
    [
        (blocks(), "robust"),
        (blocks(directed=True), "robust"),
        (nx.MultiGraph([*blocks().edges, (0, 1), (0, 1), (5, 5)]), "robust"),
        (weighted_clique(), "robust"),
        (nx.caveman_graph(5, 6), "robust"),
        (nx.watts_strogatz_graph(150, 6, 0), "fragile"),
        (nx.gnm_random_graph(100, 300, seed=0), "unsupported"),
        (nx.barabasi_albert_graph(600, 1, seed=0), "unsupported"),
        (nx.complete_graph(12), "unsupported"),
        (nx.star_graph(12), "unsupported"),
        (nx.path_graph(2), "unsupported"),
        (nx.path_graph(3, nx.DiGraph), "unsupported"),
        (nx.Graph([(0, 1), (2, 3), (4, 4)]), "unsupported"),
    ],
)
def test_verdicts(graph, verdict):
    result = graph.robust.assess(**QUICK)
    assert result.verdict == graph.graph["robust_verdict"] == verdict
    assert repr(result).startswith(f"Verdict: {verdict}")
    assert result.methods.endswith(f"the partition is {verdict}.")
    assert "nan" not in repr(result) + result.methods
    assert len(result.to_pandas()) == len(graph)


def test_isolated_nodes_do_not_make_a_ring_look_stable():
    graph = nx.watts_strogatz_graph(150, 6, 0)
    graph.add_nodes_from(range(150, 1000))
    result = graph.robust.assess(**QUICK)
    assert result.verdict == "fragile"
    assert "Isolated nodes (850)" in repr(result)


def test_a_small_community_cannot_vanish_within_the_tolerance():
    def flickering(graph):
        keeps = graph.degree(0) == 7
        return [node < 8 and keeps for node in graph]

    graph = nx.disjoint_union(nx.complete_graph(8), nx.random_regular_graph(6, 100, seed=0))
    result = graph.robust.assess(method=flickering, **QUICK)
    assert 0 < result.stability.distance < 0.1
    assert "limit of 4%" in " ".join(result.reasons)
    assert result.verdict != "robust"


def test_a_partition_that_the_method_cannot_find_is_reported_first():
    result = blocks().robust.assess(np.arange(62) % 3, **QUICK)
    assert result.reasons[0].startswith("Leiden does not reproduce your partition")
    assert result.verdict == "unsupported"


def test_the_resolution_behind_a_partition_is_found_and_reported():
    graph = nx.random_partition_graph([80, 15], 0.5, 0.01, seed=0)
    result = graph.robust.assess("block", **QUICK)
    assert result.verdict == "robust"
    assert "does not reproduce the partition" in result.reasons[0]
    assert f"resolution {result.property.resolution:g}" in result.methods
    assert graph.robust.assess("block", resolution=1, **QUICK).verdict != "robust"


@pytest.mark.parametrize(("sizes", "density"), [([80, 20], 0.4), ([150, 150], 0.06)])
def test_blocks_that_the_default_resolution_cuts_up_are_left_whole(sizes, density):
    graph = nx.random_partition_graph(sizes, density, 0.008, seed=0)
    result = graph.robust.assess(**QUICK)
    assert result.verdict == "robust"
    assert [one.size for one in result.stability.communities] == pytest.approx(sizes, abs=2)
    assert "gives a fragile partition" in result.reasons[0]
    assert result.reasons[0] in result.methods
    assert graph.robust.assess(resolution=1, **QUICK).verdict != "robust"


def test_passing_the_partition_that_was_found_gives_the_same_verdict():
    chances = np.where(np.eye(3), 0.5, 0.01)
    graph = nx.stochastic_block_model([150, 50, 25], chances, seed=2027)
    found = graph.robust.assess(**QUICK)
    assert found.resolution_note
    assert graph.robust.assess(found.stability.labels, **QUICK).verdict == found.verdict == "robust"


def test_structure_inside_stable_halves_is_not_glossed_over():
    graph = nx.disjoint_union(*[nx.watts_strogatz_graph(60, 12, 0)] * 2)
    result = graph.robust.assess(**QUICK)
    assert (result.verdict, result.property.resolution) == ("fragile", None)


@pytest.mark.parametrize("method", ["infomap", "label_propagation", "spectral"])
def test_null_graphs_without_communities_do_not_count_as_stable(method):
    graph = nx.ring_of_cliques(4, 10)
    assert graph.robust.assess(method=method, **QUICK).verdict == "robust"


@pytest.mark.parametrize("method", ["voronoi", "leading_eigenvector"])
def test_methods_whose_own_solvers_fail_on_some_draws_get_through(method):
    graph = nx.disjoint_union_all([nx.ring_of_cliques(3, 5), nx.path_graph(2), nx.empty_graph(1)])
    result = graph.robust.assess(method=method, **QUICK)
    assert len(result.stability.linked_communities()) == 4


def test_a_method_that_ignores_weights_is_tested_by_removing_edges():
    graph = ig.Graph.Lattice([8, 8], circular=False)
    result = graph.robust.assess(method=lambda one: one.community_fastgreedy(), **QUICK)
    assert result.perturbation == rg.EdgeRemoval()
    assert result.stability.distance > 0.1
    assert "does not read their weights" in result.notes[0]


def test_the_spectrum_says_how_it_was_taken():
    graph = blocks(directed=True)
    graph.add_edges_from((100 + 2 * pair, 101 + 2 * pair) for pair in range(30))
    spectrum = graph.robust.assess(**QUICK).spectrum
    adjacency = nx.to_numpy_array(blocks(directed=True))
    merged = nx.from_numpy_array(adjacency + adjacency.T)
    expected = nx.normalized_laplacian_spectrum(merged)[: len(spectrum.eigenvalues)]
    assert spectrum.eigenvalues == pytest.approx(expected, abs=1e-9)
    assert spectrum.k == 3
    assert "Directions were dropped" in spectrum.note
    assert "largest of the 31 components, with 62 of the 122 nodes" in spectrum.note


def test_the_breakdown_interval_holds_the_searched_point():
    graph = nx.planted_partition_graph(4, 15, 0.5, 0.06, seed=1)
    coarse = graph.robust.assess(nulls=19, rng=0).breakdown
    searched = graph.robust.breakdown_point(rg.Clustering(), alpha=0.25, draws=100, rng=1)
    assert coarse.status == searched.status == "found"
    assert coarse.interval[0] <= min(coarse.estimate, searched.estimate)
    assert max(coarse.estimate, searched.estimate) <= coarse.interval[1]


def test_library_scale_and_workers_change_nothing(monkeypatch):
    graph = nx.les_miserables_graph()
    expected = graph.robust.assess(n_jobs=1, write=False, **QUICK)
    copy = ig.Graph.from_networkx(graph)
    copy.es["weight"] = [weight * 1e-50 for weight in copy.es["weight"]]
    monkeypatch.setattr(workers, "PROCESS_SECONDS", 0)
    found = copy.robust.assess(n_jobs=2, **QUICK)
    np.testing.assert_array_equal(found.stability.partitions, expected.stability.partitions)
    np.testing.assert_array_equal(found.null.null_values, expected.null.null_values)
    assert repr(found) == repr(expected) == repr(pickle.loads(pickle.dumps(expected)))
    assert expected.doubtful[0] in repr(found)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"communities": [0, 1]}, "2 labels for 62 nodes"),
        ({"method": rg.Clustering(distance="vi")}, "use NullComparison"),
        ({"method": "infomap", "resolution": 2}, "takes no resolution"),
        ({"draws": 5}, "at least 13"),
        ({"nulls": 5}, "at least 19"),
        ({"strength": 0}, "above 0"),
        ({"draws": 10**8}, "past the limit"),
    ],
)
def test_refusals_leave_the_graph_as_it_was(options, message):
    graph = blocks()
    with pytest.raises(rg.RobustGraphError, match=message):
        graph.robust.assess(**options)
    assert nx.utils.graphs_equal(graph, blocks())


@pytest.mark.filterwarnings("ignore:.*gml")
@pytest.mark.parametrize(
    ("name", "verdict"),
    [("football", "fragile"), ("polbooks", "fragile"), ("netscience", "robust")],
)
def test_real_graphs(name, verdict):
    graph = ig.load(shared_file(f"data/{name}.gml"))
    assert graph.robust.assess(**QUICK).verdict == verdict
