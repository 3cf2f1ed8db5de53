import networkx as nx
import numpy as np
import pytest

import robustgraph as rg
from robustgraph.communities.fates import follow

REFERENCE = np.repeat([0, 1, 2], [6, 4, 4])
NETWORK = rg.observe(nx.complete_graph(14)).network


def test_a_node_that_changes_sides_leaves():
    labels = 2 - REFERENCE
    labels[0] = labels[-1]
    fates = follow(NETWORK, REFERENCE, labels)
    assert np.flatnonzero(~fates.stays).tolist() == [0]
    assert fates.joins.tolist() == [2] + [-1] * 13
    assert fates.jaccard == pytest.approx([5 / 6, 1, 4 / 5])
    assert not fates.split.any()
    assert (fates.host == -1).all()


def test_a_merge_is_blamed_on_the_community_and_not_on_its_nodes():
    fates = follow(NETWORK, REFERENCE, np.repeat([0, 0, 1], [6, 4, 4]))
    assert fates.stays.all()
    assert fates.host.tolist() == [-1, 0, -1]
    assert fates.jaccard == pytest.approx([0.6, 0.4, 1])


def test_a_split_is_blamed_on_the_community_and_not_on_its_nodes():
    fates = follow(NETWORK, REFERENCE, np.repeat([0, 3, 1, 2], [3, 3, 4, 4]))
    assert fates.stays.all()
    assert fates.split.tolist() == [True, False, False]


def test_a_loosely_tied_piece_leaves():
    network = rg.observe(
        nx.Graph([*nx.complete_graph(4).edges, (3, 4), (4, 5), (5, 6), (4, 6)])
    ).network
    fates = follow(network, np.zeros(7, int), np.repeat([0, 1], [4, 3]))
    assert fates.stays.tolist() == [True] * 4 + [False] * 3
    assert (fates.joins == -1).all()


def test_a_node_that_ends_up_alone_leaves_for_nowhere():
    labels = REFERENCE.copy()
    labels[3] = 9
    fates = follow(NETWORK, REFERENCE, labels)
    assert (fates.stays[3], fates.joins[3]) == (False, -1)


def test_deleted_nodes_do_not_count():
    labels = np.where(REFERENCE == 1, -1, REFERENCE)
    labels[0] = -1
    np.testing.assert_equal(follow(NETWORK, REFERENCE, labels).jaccard, [1, np.nan, 1])
    assert not follow(NETWORK, REFERENCE, np.full(14, -1)).present.any()
