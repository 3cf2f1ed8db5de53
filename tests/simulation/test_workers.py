import os
import pickle
import random
import threading
import weakref

import igraph as ig
import networkx as nx
import numpy as np
import pytest
from numpy.testing import assert_array_equal

import robustgraph as rg
from robustgraph.simulation import processes, workers

BLOCKS = nx.planted_partition_graph(4, 150, 0.1, 0.01, seed=0)
CLUB = nx.karate_club_graph()
several_cores = pytest.mark.skipif(os.cpu_count() < 2, reason="needs two cores")


@pytest.fixture
def eager_processes(monkeypatch):
    monkeypatch.setattr(workers, "PROCESS_SECONDS", 0)


@pytest.mark.parametrize(
    "measured",
    [
        rg.WCut("block"),
        rg.Eigengap(4),
        rg.Clustering("spectral", k=5),
        rg.Clustering("leiden", resolution=3),
        rg.CustomProperty(lambda graph: graph.size("weight") + random.random()),
    ],
    ids=lambda measured: type(measured).__name__,
)
def test_a_seed_gives_the_same_draws_for_any_n_jobs(measured, eager_processes):
    measure = rg.Sensitivity(measured, strengths=[0.3, 1], draws=450 if measured.batched else 4)
    alone = measure(BLOCKS, rng=1, n_jobs=1).values
    assert np.ptp(alone) > 0
    for n_jobs in (2, -1):
        assert_array_equal(measure(BLOCKS, rng=1, n_jobs=n_jobs).values, alone)


def test_a_seed_gives_the_same_breakdown_point_for_any_n_jobs():
    graph = nx.planted_partition_graph(2, 60, 0.3, 0.02, seed=0)
    one, two = (rg.BreakdownPoint(rg.Eigenvalue(2))(graph, rng=1, n_jobs=n) for n in (1, 2))
    assert (one.estimate, one.interval, one.status) == (two.estimate, two.interval, "found")
    assert_array_equal(one.values.filled(), two.values.filled())


@several_cores
def test_long_runs_of_python_code_use_other_processes(eager_processes):
    measure = rg.Sensitivity(rg.CustomProperty(lambda graph: os.getpid()), draws=40)
    assert set(measure(CLUB).values.ravel()) - {os.getpid()}


def test_a_worker_keeps_the_job_but_not_the_memory_map_it_came_in():
    parcel = processes._Parcel("token", np.frombuffer(pickle.dumps(abs), np.uint8))
    shared = weakref.ref(parcel.pickled)
    assert processes._run(parcel, -1) == 1
    del parcel
    assert shared() is None
    assert processes._run(processes._Parcel("token", None), -2) == 2


def test_a_function_that_cannot_be_pickled_runs_here(eager_processes):
    lock = threading.Lock()
    measure = rg.Sensitivity(rg.CustomProperty(lambda graph: os.getpid() + lock.locked()), draws=9)
    assert set(measure(CLUB).values.ravel()) == {os.getpid()}


@pytest.mark.parametrize("n_jobs", [1, 2])
def test_a_failing_function_surfaces_its_own_error(n_jobs, eager_processes):
    def fussy(graph):
        if max(weight for *_, weight in graph.edges(data="weight")) > 20:
            raise ZeroDivisionError("too heavy")
        return 1

    with pytest.raises(ZeroDivisionError, match="too heavy"):
        rg.Sensitivity(rg.CustomProperty(fussy))(CLUB, rng=0, n_jobs=n_jobs)


def test_global_random_state_is_left_alone():
    def noisy(graph):
        return random.random() + np.random.rand() + ig.Graph.Erdos_Renyi(9, 0.5).ecount()  # noqa: NPY002

    def after(action):
        random.seed(1)
        np.random.seed(1)  # noqa: NPY002
        action()
        return noisy(None)

    assert after(lambda: rg.Sensitivity(rg.CustomProperty(noisy), draws=3)(CLUB)) == after(list)


@pytest.mark.parametrize(("progress", "shown"), [(True, True), (False, False), (None, False)])
def test_the_progress_bar(capsys, progress, shown):
    rg.Sensitivity(rg.WCut("club"), draws=3)(CLUB, progress=progress)
    assert ("draws" in capsys.readouterr().err) == shown
