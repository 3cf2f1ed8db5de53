import os
import subprocess
import sys

import pytest

PROGRAM = """
import resource
import networkx as nx, numpy as np, robustgraph as rg
from scipy import sparse

resource.setrlimit(resource.RLIMIT_AS, (3 * 2**30, 3 * 2**30))
large = sparse.diags_array([np.ones(499_999)] * 2, offsets=[-1, 1]).tocsr()
halves = rg.WCut(np.arange(500_000) // 250_000)
for request in [
    lambda: rg.Eigengap(400_000)(large),
    lambda: rg.DominantK(100_000)(large),
    lambda: rg.InfluenceFunction(rg.WCC(50_000))(large),
    lambda: rg.Sensitivity(halves, draws=10**6)(large),
    lambda: rg.Sensitivity(rg.Eigengap(2), draws=10**12)(nx.path_graph(9)),
    lambda: rg.BreakdownPoint(halves, draws=10**10)(large),
    lambda: rg.Probe(halves, draws=10**10)(large),
    lambda: rg.Stability(rg.Clustering("leiden"), draws=10**9)(nx.path_graph(9)),
    lambda: rg.InfluenceFunction(rg.CustomProperty(lambda matrix: matrix.sum()))(large),
]:
    try:
        request()
    except rg.RobustGraphError as error:
        print(error)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs an address-space limit")
def test_requests_past_a_limit_are_refused_under_a_memory_cap():
    # Each BLAS thread reserves address space, and a large machine has many.
    options = {"env": os.environ | {"OPENBLAS_NUM_THREADS": "1"}, "text": True, "timeout": 120}
    refusals = subprocess.check_output([sys.executable, "-c", PROGRAM], **options).splitlines()
    assert len(refusals) == 9
    assert all("limit" in refusal for refusal in refusals)
