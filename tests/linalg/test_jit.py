import os
import shutil
import subprocess
import sys
from pathlib import Path

import robustgraph

ONE_KERNEL = """
import numpy as np
from robustgraph.linalg.blocks import combine
block = np.ones((1, 4, 16))
combine(block, 2.0, block, 1.0)
print(block.max())
"""


def run(script, folder, **variables):
    environment = {**os.environ, **{name: str(value) for name, value in variables.items()}}
    command = [sys.executable, "-c", script]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def test_compiles_once_with_a_notice(tmp_path):
    first, second = (run(ONE_KERNEL, tmp_path, NUMBA_CACHE_DIR=tmp_path) for _ in range(2))
    assert first.stdout == second.stdout == "3.0\n"
    assert first.stderr.count("compiling") == 1
    assert second.stderr == ""


def test_works_where_nothing_can_be_written(tmp_path):
    """Files stand where the cache folders would go, which stops even a superuser."""
    package = tmp_path / "robustgraph"
    shutil.copytree(
        Path(robustgraph.__file__).parent, package, ignore=shutil.ignore_patterns("__pycache__")
    )
    blocked = package / "linalg" / "__pycache__"
    blocked.touch()
    result = run(ONE_KERNEL, tmp_path, HOME=blocked, XDG_CACHE_HOME=blocked, NUMBA_CACHE_DIR="")
    assert result.stdout == "3.0\n"
    assert not list(tmp_path.rglob("*.nbi"))


def test_ctrl_c_during_compilation_is_not_lost(tmp_path):
    script = """
import signal
from llvmlite import binding
finalize = binding.ExecutionEngine.finalize_object

def swallowing(engine):
    try:
        signal.raise_signal(signal.SIGINT)
    except KeyboardInterrupt:
        pass
    finalize(engine)

binding.ExecutionEngine.finalize_object = swallowing
"""
    result = run(script + ONE_KERNEL, tmp_path, NUMBA_CACHE_DIR=tmp_path)
    assert result.stderr.endswith("KeyboardInterrupt\n")


def test_ctrl_c_during_a_solve_is_a_keyboard_interrupt(tmp_path):
    script = """
import signal, networkx as nx, robustgraph as rg
from robustgraph.linalg import Laplacian
laplacian = Laplacian(rg.observe(nx.gnm_random_graph(2000, 20000, seed=0)).network)
laplacian.eigenpairs(5)
signal.signal(signal.SIGALRM, signal.default_int_handler)
for attempt in range(1, 40):
    try:
        signal.setitimer(signal.ITIMER_REAL, attempt * 1e-4)
        while True:
            laplacian.eigenpairs(5)
    except KeyboardInterrupt:
        pass
"""
    result = run(script, tmp_path)
    assert result.returncode == 0, result.stderr
