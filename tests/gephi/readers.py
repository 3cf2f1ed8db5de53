"""Three independent judges of a GEXF file: the schema, NetworkX, and Gephi Lite's parser."""

import json
import shutil
import subprocess
from pathlib import Path

import networkx as nx
import pytest
from lxml import etree

from robustgraph.gephi import write_gexf
from robustgraph.graphs import adapter_for
from tests.real_graphs import shared_file

HERE = Path(__file__).parent


def export(graph, folder, name="graph.gexf", **options):
    return write_gexf(adapter_for(graph), folder / name, **options)


def annotated(graph):
    """The NetworkX graph with a made-up influence, so that there is something to draw."""
    for place, node in enumerate(graph):
        graph.nodes[node]["robust_influence_wcut"] = place - 1.0
    return graph


def round_trip(graph, folder, **options):
    return nx.read_gexf(export(annotated(graph), folder, **options))


def assert_valid(*paths):
    schema = etree.RelaxNG(file=str(shared_file("gexf-1.3/gexf.rng")))
    for path in paths:
        schema.assertValid(etree.parse(path))


def read_in_gephi_lite(*paths):
    if not shutil.which("node") or not (HERE / "node_modules").exists():
        pytest.skip("needs Node.js and `npm install --no-package-lock --prefix tests/gephi`")
    command = ["node", HERE / "read_gexf.js", *paths]
    output = subprocess.run(command, capture_output=True, check=True).stdout
    return json.loads(
        output, object_hook=lambda item: float(item["number"]) if [*item] == ["number"] else item
    )
