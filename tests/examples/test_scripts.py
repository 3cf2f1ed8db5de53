import re
import subprocess
import sys
from pathlib import Path

import networkx as nx
import pytest

from tests.real_graphs import shared_file

EXAMPLES = Path(__file__).parents[2] / "examples"


def run(script, folder, *arguments):
    command = [sys.executable, EXAMPLES / script, *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("quickstart.py", "Open les_miserables.robust.gexf"),
        ("with_networkx.py", "Verdict"),
        ("with_igraph.py", "Doubtful vertices"),
        ("custom_property.py", "Influence of nodes on PageRank"),
        ("on_dask.py", "The same as on one core: True"),
    ],
)
def test_an_example_runs(script, expected, tmp_path):
    outcome = run(script, tmp_path)
    assert expected in outcome.stdout, outcome.stderr


def write_csv(graph, path):
    nx.to_pandas_edgelist(graph).rename(columns=str.title).to_csv(path, index=False)


@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("club.gml", nx.write_gml),
        ("club.GraphML", nx.write_graphml),
        ("club.txt", nx.write_weighted_edgelist),
        ("club.csv", write_csv),
    ],
)
def test_the_quickstart_reads_a_file_with_its_weights(name, write, tmp_path):
    write(nx.karate_club_graph(), tmp_path / name)
    outcome = run("quickstart.py", tmp_path, name)
    assert "Eigengap (K = 3) = 0.17411" in outcome.stdout, outcome.stderr
    assert nx.read_gexf(tmp_path / "club.robust.gexf").size("weight") == 231


def test_the_quickstart_names_what_is_wrong_with_a_file(tmp_path):
    (tmp_path / "bad.txt").write_text("a b -1\n")
    for name, cause in [("absent.gml", "cannot read absent.gml"), ("bad.txt", "has weight -1")]:
        outcome = run("quickstart.py", tmp_path, name)
        assert outcome.returncode
        assert cause in outcome.stderr
        assert "Traceback" not in outcome.stderr


def test_the_quickstart_on_facebook(tmp_path):
    printed = run("quickstart.py", tmp_path, shared_file("data/facebook_combined.txt")).stdout
    assert "Eigengap (K = 7) = 0.0207314\n  +0.00477  107\n" in printed
    assert len(re.findall("^Breakdown point of", printed, re.MULTILINE)) == 4
    etree = pytest.importorskip("lxml.etree")
    schema = etree.RelaxNG(file=shared_file("gexf-1.3/gexf.rng"))
    schema.assertValid(etree.parse(tmp_path / "facebook_combined.robust.gexf"))
