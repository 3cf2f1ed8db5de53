import random

import igraph as ig
import networkx as nx
import numpy as np
import pytest
from sklearn.cluster import KMeans

import robustgraph as rg
from robustgraph.communities import IGRAPH_METHODS, misclassification

TRUTH = np.arange(18) // 6
METHODS = ["spectral", *IGRAPH_METHODS]


def clustering(method, **settings):
    return rg.Clustering(
        method, k=3 if method in ("spectral", "fluid_communities") else None, **settings
    )


def cliques():
    return nx.ring_of_cliques(3, 6)


def draws(clustering, graph, perturbation, strength, count=3):
    observed = rg.observe(graph)
    bound = clustering.bind(observed, np.random.default_rng(0))
    batch = next(perturbation.batches(observed.network, [strength], 0, range(count)))
    return np.array([bound.labels(draw) for draw in batch.draws])


class Thinning(rg.Perturbation):
    def apply(self, network, strength, rng):
        sources, targets, weights = network.edges()
        return network.with_edges(
            sources, targets, weights * (rng.random(len(weights)) >= strength)
        )


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("directed", [False, True])
def test_every_method_finds_three_cliques(method, directed):
    graph = cliques().to_directed() if directed else cliques()
    graph.add_edge(2, 2)
    assert clustering(method).partition(graph).tolist() == TRUTH.tolist()


@pytest.mark.parametrize("method", [name for name in METHODS if name != "fluid_communities"])
def test_every_method_takes_draws_that_turn_directed(method):
    labels = draws(clustering(method), cliques(), rg.Asymmetric(), 0.05)
    assert np.median([misclassification(TRUTH, row) for row in labels]) == 0


@pytest.mark.parametrize("method", IGRAPH_METHODS)
def test_igraph_methods_keep_components_and_isolated_nodes_apart(method):
    graph = nx.disjoint_union_all([nx.complete_graph(size) for size in (5, 1, 4, 2, 1)])
    assert clustering(method).partition(graph).tolist() == [0] * 5 + [3] + [1] * 4 + [2, 2, 4]


@pytest.mark.parametrize("method", ["spectral", "leiden", "louvain", "infomap", "walktrap"])
def test_library_and_scale_change_nothing(method):
    graph = nx.gnm_random_graph(60, 130, seed=1)
    graph.add_edges_from(nx.path_graph(60).edges)
    expected = draws(clustering(method), graph, rg.Symmetric(), 0.3)
    for scale in (1e-50, 0.3, 1e50):
        nx.set_edge_attributes(graph, scale, "weight")
        for copy in (graph, ig.Graph.from_networkx(graph)):
            found = draws(clustering(method), copy, rg.Symmetric(), 0.3)
            assert max(map(misclassification, expected, found)) == 0


def test_spectral_matches_a_dense_computation():
    graph = nx.planted_partition_graph(4, 20, 0.5, 0.06, seed=0)
    vectors = np.linalg.eigh(nx.normalized_laplacian_matrix(graph).toarray())[1][:, :4]
    points = vectors / np.sqrt([[degree] for _, degree in graph.degree])
    expected = KMeans(4, n_init=10, random_state=0).fit_predict(points)
    assert misclassification(expected, rg.Clustering("spectral").partition(graph)) == 0


def test_resolution_sets_the_number_of_communities():
    counts = [
        rg.Clustering("leiden", resolution=resolution).partition(cliques()).max() + 1
        for resolution in (0.01, 1, 100)
    ]
    assert counts == [1, 3, 18]


@pytest.mark.parametrize(
    ("method", "directed"), [("leiden", False), ("leiden", True), ("louvain", False)]
)
def test_a_loop_counts_once(method, directed):
    # Apart, two linked nodes with loops of weight w gain modularity (w - 1) / (2w + 2).
    for loop, count in ((0.8, 1), (1.2, 2)):
        graph = nx.Graph([(0, 1), (0, 0, {"weight": loop}), (1, 1, {"weight": loop})])
        assert rg.Clustering(method).partition(graph, directed=directed).max() + 1 == count


def test_leiden_maximises_directed_modularity():
    graph = ig.Graph.from_networkx(nx.gnm_random_graph(12, 24, seed=2, directed=True))
    found = rg.Clustering("leiden").partition(graph).tolist()
    assert graph.modularity(found) == pytest.approx(graph.community_optimal_modularity().modularity)


def test_the_value_is_the_distance_to_the_reference_without_isolated_nodes():
    graph = cliques()
    graph.add_nodes_from([18, 19])
    reference = [1, *TRUTH[1:], 0, 0]
    assert rg.Clustering("leiden", reference=reference)(graph) == pytest.approx(1 / 18)
    assert rg.Clustering("leiden")(graph) == 0


def test_runs_repeat_and_leave_global_random_state_alone():
    graph = nx.gnm_random_graph(80, 200, seed=0)
    before = random.getstate()
    for method in ("louvain", nx.community.louvain_communities, nx.community.asyn_lpa_communities):
        first, second = (rg.Clustering(method).partition(graph, rng=3) for _ in range(2))
        assert first.tolist() == second.tolist()
    assert random.getstate() == before


def test_a_function_gets_the_users_kind_of_graph_with_perturbed_weights():
    seen = []

    def method(graph):
        seen.append(graph)
        return nx.community.louvain_communities(graph)

    graph = nx.relabel_nodes(cliques(), lambda node: f"n{node}")
    labels = draws(rg.Clustering(method), graph, rg.Asymmetric(), 0.1)
    assert misclassification(TRUTH, labels[-1]) == 0
    assert type(seen[-1]) is nx.Graph
    assert nx.utils.edges_equal(seen[-1].edges, graph.edges)
    assert len({weight for *_, weight in seen[-1].edges(data="weight")}) > 1


def unseeded_louvain(weight):
    own = random.Random(0)
    return lambda graph: nx.community.louvain_communities(graph, weight, seed=own)


@pytest.mark.parametrize(
    ("method", "convert"),
    [
        ("fluid_communities", nx.Graph),
        (nx.community.greedy_modularity_communities, nx.Graph),
        (unseeded_louvain(None), nx.Graph),
        (lambda graph: graph.community_multilevel(), ig.Graph.from_networkx),
        (lambda graph: graph.community_walktrap(), ig.Graph.from_networkx),
    ],
)
def test_a_method_that_ignores_weights_is_refused_only_where_weights_change(method, convert):
    graph = convert(nx.ring_of_cliques(3, 9))
    with pytest.raises(rg.RobustGraphError, match=r"does not read edge weights.*EdgeRemoval"):
        draws(clustering(method), graph, rg.Symmetric(), 0.5)
    assert draws(clustering(method), graph, Thinning(), 0.1).shape == (3, 27)


def two_spectral_halves(graph):
    vectors = np.linalg.eigh(nx.laplacian_matrix(graph).toarray().astype(float))[1][:, :2]
    return KMeans(2, n_init=1, random_state=0).fit_predict(vectors)


@pytest.mark.parametrize("method", [two_spectral_halves, unseeded_louvain("weight")])
def test_a_method_that_reads_weights_is_accepted_where_nothing_can_move_it(method):
    graph = nx.disjoint_union(nx.complete_graph(8), nx.complete_graph(8))
    labels = draws(rg.Clustering(method), graph, rg.Symmetric(), 0.1)
    assert misclassification(np.arange(16) // 8, labels[0]) == 0


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: rg.Clustering("lieden"), "must be one of"),
        (lambda: rg.Clustering("leiden", k=3), "takes no k"),
        (lambda: rg.Clustering("spectral", resolution=2), "takes no resolution"),
        (lambda: rg.Clustering("leiden", resolution=-1), "resolution must be"),
        (lambda: rg.Clustering("leiden", distance="euclid"), "distance must be"),
        (lambda: rg.Clustering("fluid_communities"), "needs the number"),
        (lambda: rg.Clustering("spectral", k=18)(cliques()), "too large"),
        (lambda: rg.Clustering("spectral", k=2)(nx.caveman_graph(4, 3)), "4 connected components"),
        (lambda: rg.Clustering("optimal_modularity")(nx.path_graph(900)), "past the limit"),
        (lambda: rg.Clustering(lambda graph: [{0, 1}])(cliques()), "did not return a partition"),
    ],
)
def test_refusals(attempt, message):
    with pytest.raises(rg.RobustGraphError, match=message):
        attempt()


def test_a_failing_function_raises_its_own_error():
    with pytest.raises(ZeroDivisionError):
        rg.Clustering(lambda graph: 1 / 0)(cliques())
