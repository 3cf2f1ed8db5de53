import subprocess
import sys

import networkx as nx
import pytest
from numpy.testing import assert_array_equal

import robustgraph as rg
from robustgraph.communities import igraph_detector

# igraph frees memory twice when its Leiden method is interrupted.
PROGRAM = """
import multiprocessing, os, signal
import igraph as ig, robustgraph as rg

signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGALRM, lambda *_: os.kill(os.getpid(), signal.SIGINT))
graph = ig.Graph.Barabasi({nodes}, 5)
for delay in {delays}:
    try:
        signal.setitimer(signal.ITIMER_REAL, delay)
        while True:
            rg.Clustering({method!r}).partition(graph)
    except KeyboardInterrupt:
        pass
print(multiprocessing.active_children())
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize(
    ("method", "nodes", "delays"),
    [("leiden", 8000, [0.1 + step / 100 for step in range(20)]), ("walktrap", 40_000, [3])],
)
def test_ctrl_c_inside_igraph_leaves_the_interpreter_whole(method, nodes, delays):
    program = PROGRAM.format(method=method, nodes=nodes, delays=delays)
    assert subprocess.check_output([sys.executable, "-c", program], timeout=60).strip() == b"[]"


def test_a_child_process_finds_the_same_communities(monkeypatch):
    graph = nx.gnm_random_graph(200, 600, seed=0)
    here = rg.Clustering().partition(graph)
    monkeypatch.setattr(igraph_detector, "SLOW_SIZE", 0)
    assert_array_equal(rg.Clustering().partition(graph), here)
