import networkx as nx
import pytest

import robustgraph as rg

CLUB = nx.karate_club_graph()


def perturbation(change):
    class Mine(rg.Perturbation):
        def apply(self, network, strength, rng):
            return change(network, rng)

    return Mine()


def test_new_weights_keep_an_undirected_graph_symmetric():
    noise = perturbation(lambda network, rng: network.with_weights(rng.lognormal(size=78)))
    drawn = rg.Sensitivity(rg.Eigenvalue(2), noise, strengths=1, draws=1)(CLUB, rng=0)
    expected = nx.normalized_laplacian_spectrum(noise(CLUB, 1, rng=0))[1]
    assert drawn.values[0, 0] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda network, rng: network.with_weights(network.weights), "one of each for every edge"),
        (lambda network, rng: network.with_weights(rng.normal(size=78)), "negative"),
        (lambda network, rng: network.adjacency, "must return a Network"),
    ],
)
def test_a_faulty_perturbation_is_refused(change, message):
    with pytest.raises(rg.RobustGraphError, match=message):
        perturbation(change)(CLUB, 1, rng=0)
