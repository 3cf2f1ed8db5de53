import subprocess
import sys

import pytest

# Each run would take hours. The alarm is Ctrl-C, sent once the workers are busy.
PROGRAM = """
import multiprocessing, os, signal, threading
import networkx as nx, robustgraph as rg

graph = nx.planted_partition_graph(4, 300, 0.1, 0.01, seed=0)
measured = {measured}
graph.robust.sensitivity(measured, strengths=0.1, draws=1)
signal.signal(signal.SIGALRM, lambda *_: os.kill(os.getpid(), signal.SIGINT))
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.alarm(4)
try:
    graph.robust.breakdown_point(measured, draws=100_000, progress=False)
except KeyboardInterrupt:
    threads = [each for each in threading.enumerate() if each.name.startswith("robustgraph")]
    written = [name for name in graph.graph if name.startswith("robust_")]
    print(threads, multiprocessing.active_children(), written)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("measured", ["rg.Eigengap(4)", "rg.Clustering('louvain')"])
def test_ctrl_c_leaves_no_worker_and_no_attribute(measured):
    command = [sys.executable, "-c", PROGRAM.format(measured=measured)]
    run = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True)
    assert run.stdout.strip() == "[] [] []"
