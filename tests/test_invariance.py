import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import robustgraph as rg
from tests.zoo import LIBRARIES, as_networkx, random_matrix

seeded = settings(derandomize=True, max_examples=40, deadline=None, database=None)
matrices = st.builds(
    random_matrix,
    st.integers(0, 10**6),
    st.integers(4, 14),
    directed=st.booleans(),
    weighted=st.booleans(),
    loops=st.booleans(),
)
perturbations = st.sampled_from([rg.Symmetric(), rg.Asymmetric()])


def properties(matrix):
    labels = {node: node % 2 for node in range(len(matrix))}
    return rg.WCut(labels), rg.Modularity(labels), rg.Eigenvalue(2), rg.Eigenvalue(3)


@seeded
@given(matrices, perturbations, st.randoms(use_true_random=False))
def test_reordering_nodes_permutes_influence(matrix, perturbation, random):
    graph = as_networkx(matrix)
    shuffled = type(graph)()
    shuffled.add_nodes_from(random.sample(list(graph), len(graph)))
    shuffled.add_edges_from(graph.edges(data=True))
    for measured in properties(matrix):
        before, after = map(rg.InfluenceFunction(measured, perturbation), (graph, shuffled))
        assert_allclose(after.values, before.values[list(shuffled)], atol=1e-10)


@seeded
@given(matrices, perturbations, st.floats(-50, 50))
def test_scaling_all_weights_changes_nothing(matrix, perturbation, exponent):
    for measured in properties(matrix):
        for measure in (rg.InfluenceFunction, rg.EdgeInfluence, rg.Sensitivity):
            options = {"draws": 2} if measure is rg.Sensitivity else {}
            before, after = (
                measure(measured, perturbation, **options)(matrix * scale, rng=0)
                for scale in (1, 10**exponent)
            )
            assert_allclose(after.values, before.values, atol=1e-10)


@seeded
@given(matrices, perturbations)
def test_the_libraries_agree(matrix, perturbation):
    graphs = [convert(matrix) for convert in LIBRARIES.values()]
    for measured in properties(matrix):
        measure = rg.Sensitivity(measured, perturbation, draws=2)
        first, *others = (measure(graph, rng=0).values for graph in graphs)
        assert_array_equal(others, np.broadcast_to(first, (3, *first.shape)))
