import os
import signal
import time

import joblib
import networkx as nx
import pytest
from numpy.testing import assert_array_equal

import robustgraph as rg

distributed = pytest.importorskip("distributed")
BLOCKS = nx.planted_partition_graph(4, 150, 0.1, 0.01, seed=0)
CLUB = nx.karate_club_graph()


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with distributed.LocalCluster(n_workers=2, **options) as cluster, cluster.get_client() as made:
        yield made


@pytest.mark.parametrize(
    "measure",
    [
        rg.Sensitivity(rg.WCut("block"), draws=300),
        rg.Sensitivity(rg.Eigengap(4), draws=3),
        rg.Sensitivity(rg.Clustering("leiden", resolution=3), draws=2),
        rg.BreakdownPoint(rg.Modularity("block"), epsilon=0.005),
    ],
    ids=lambda measure: type(measure.property).__name__,
)
def test_a_cluster_gives_the_same_draws(client, measure):
    with joblib.parallel_config(backend="dask"):
        far = measure(BLOCKS, rng=0)
    assert_array_equal(far.values, measure(BLOCKS, rng=0, n_jobs=1).values)


def test_each_worker_loads_the_graph_once(client, tmp_path):
    def note_arrival():
        with (tmp_path / "arrivals").open("a") as log:
            print(os.getpid(), file=log)

    class Stowaway:
        def __reduce__(self):
            return note_arrival, ()

    graph = nx.Graph(BLOCKS, stowaway=Stowaway())
    with joblib.parallel_config(backend="dask"):
        result = rg.Sensitivity(rg.CustomProperty(lambda each: os.getpid()), draws=5)(graph)
    arrivals = [int(line) for line in (tmp_path / "arrivals").read_text().split()]
    assert sorted(arrivals) == sorted(set(result.values.ravel()))
    assert os.getpid() not in arrivals


def test_killing_a_worker_changes_nothing(client, tmp_path):
    marker, parent = tmp_path / "killed", os.getpid()

    def fatal_once(graph):
        total = graph.size("weight")
        if total > 300 and os.getpid() != parent and not marker.exists():
            marker.touch()
            os.kill(os.getpid(), signal.SIGTERM)
            time.sleep(30)
        return total

    measure = rg.Sensitivity(rg.CustomProperty(fatal_once), draws=100)
    with joblib.parallel_config(backend="dask"):
        far = measure(CLUB, rng=0)
    assert marker.exists()
    assert_array_equal(far.values, measure(CLUB, rng=0, n_jobs=1).values)
