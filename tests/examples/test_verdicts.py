import runpy
import subprocess
import sys
from pathlib import Path

import igraph as ig

BENCHMARKS = Path(__file__).parents[2] / "examples" / "benchmarks"


def test_quick_mode_gives_the_known_answers():
    command = [sys.executable, BENCHMARKS / "verdicts.py", "--quick", "--jobs", "1"]
    finished = subprocess.run(command, capture_output=True, text=True)
    assert finished.returncode == 0, finished.stderr
    assert "Without communities: 0 robust" in finished.stdout
    assert "Rings, lattices and cliques: 0 robust" in finished.stdout
    assert "Planted: 1 robust" in finished.stdout
    assert "some resolution recovers 1, and the first in the ranking 1" in finished.stdout


def test_robins_loop_tells_communities_from_the_null_graph():
    robin_loop = runpy.run_path(str(BENCHMARKS / "robin_loop.py"))["robin_loop"]
    observed, null = robin_loop(ig.Graph.Full(12) * 5, repetitions=2)
    assert observed[0] == 0
    assert observed.mean() < null.mean()
