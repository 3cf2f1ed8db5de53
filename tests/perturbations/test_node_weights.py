import networkx as nx
import numpy as np
import pytest
from numpy.testing import assert_allclose

import robustgraph as rg
from robustgraph.seeding import stream
from tests import dense
from tests.zoo import LIBRARIES, MATRICES, from_edges

KINDS = [rg.Asymmetric, rg.Symmetric]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("library", LIBRARIES)
@pytest.mark.parametrize("name", ["looped", "directed looped"])
def test_the_copy_is_the_definition_in_the_same_library(name, library, kind):
    graph = LIBRARIES[library](MATRICES[name])
    copy = kind()(graph, 0.5, rng=1)
    weights = kind().weights(rg.observe(graph).network, 0.5, stream(1, 0))
    expected = dense.weighted(MATRICES[name], weights, kind is rg.Symmetric)
    assert type(copy).__module__.split(".")[0] == library
    assert_allclose(rg.observe(copy).network.adjacency.toarray(), expected)
    assert_allclose(rg.observe(graph).network.adjacency.toarray(), MATRICES[name])


@pytest.mark.parametrize("library", ["networkx", "igraph"])
def test_the_copy_keeps_ids_attributes_and_parallel_edges(library):
    edges = [("a", "b", {"Weight": 2, "kind": "x"}), ("a", "b", {"Weight": 3, "kind": "y"})]
    copy = rg.observe(rg.Symmetric(nodes=["a"], mean=2)(from_edges(library, edges), 0)).adapter
    assert list(copy.nodes()) == ["a", "b"]
    assert copy.values("edge", "kind") == ["x", "y"]
    assert copy.values("edge", "Weight") == copy.values("edge", "weight") == [4, 6]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("mean", [0.8, 1, 2.5])
def test_chosen_nodes_have_the_mean_and_deviation_asked_for(kind, mean):
    network = rg.observe(nx.path_graph(40_000)).network
    weights = kind(nodes=range(0, 40_000, 2), mean=mean).weights(network, 0.2, stream(0))
    assert (weights[1::2] == 1).all()
    assert (weights[::2].mean(), weights[::2].std()) == pytest.approx((mean, 0.2), abs=0.01)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: rg.Symmetric(rg.ShiftedLognormal(0.2)), "negative.*Asymmetric"),
        (lambda: rg.Symmetric(mean=0.5), "mean above 0.5"),
        (lambda: rg.Symmetric(rg.ShiftedLognormal), "call it"),
        (lambda: rg.Symmetric(0.3), "must be a WeightDistribution"),
        (lambda: rg.Asymmetric(nodes="ab"), "collection"),
        (lambda: rg.Asymmetric(nodes=np.arange(3) > 0), "mask"),
        (lambda: rg.Asymmetric(nodes=[7])(nx.path_graph(3), 0.1), "node 7"),
        (lambda: rg.Asymmetric()(nx.path_graph(3), -0.1), "strength"),
        (lambda: rg.ShiftedLognormal(1), "floor"),
    ],
)
def test_refusals(make, message):
    with pytest.raises(rg.RobustGraphError, match=message):
        make()


def test_a_users_distribution_cannot_turn_edges_negative():
    class Normal(rg.WeightDistribution):
        def sample(self, n, sigma, rng):
            return rng.normal(1, sigma, n)

    for kind in KINDS:
        with pytest.raises(rg.RobustGraphError, match="negative"):
            kind(Normal())(nx.path_graph(100), 1.0, rng=0)
