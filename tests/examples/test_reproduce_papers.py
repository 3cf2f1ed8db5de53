import os
import subprocess
import sys
from pathlib import Path

import numpy as np
from matplotlib.image import imread

from tests.real_graphs import shared_file

SCRIPT = Path(__file__).parents[2] / "examples" / "reproduce_papers.py"


def run(folder, *arguments):
    command = [sys.executable, SCRIPT, "--quick", "--output", folder, *arguments]
    # On matrices this small, LAPACK's threads only wait for each other.
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    return subprocess.run(command, capture_output=True, text=True, env=environment)


def test_quick_mode_draws_every_figure_that_needs_no_data(tmp_path):
    finished = run(tmp_path)
    assert finished.returncode == 0, finished.stderr
    names = [f"figure{number}" for number in (1, 2, 3, 5, 6, 7, 8, 9)]
    names += [f"slides{number}" for number in (1, 2, 3, 4)]
    assert sorted(path.stem for path in tmp_path.iterdir()) == names
    assert all(np.mean(imread(path) < 1) > 0.02 for path in tmp_path.iterdir())
    assert "nan" not in finished.stdout.split()


def test_facebook_has_the_papers_seven_communities(tmp_path):
    path = shared_file("data/facebook_combined.txt")
    finished = run(tmp_path, "--facebook", path, "--only", "figure4", "figure9")
    assert "4039 nodes, 88234 edges, WCut 0.794050" in finished.stdout
    assert "Facebook: eigengap is largest at K = 7" in finished.stdout
    assert finished.returncode == 0, finished.stderr


def test_another_graph_is_not_taken_for_facebook(tmp_path):
    (tmp_path / "edges.txt").write_text("0 1\n1 2\n")
    finished = run(tmp_path / "figures", "--facebook", tmp_path / "edges.txt")
    assert finished.returncode == 2
    assert "is not SNAP's" in finished.stderr
    assert not (tmp_path / "figures").exists()
