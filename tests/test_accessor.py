import copy
import math
import pickle
import signal
import subprocess
import sys

import igraph as ig
import networkx as nx
import pytest

import robustgraph as rg
from robustgraph_adapters.networkx import NetworkXAdapter


@pytest.fixture(params=["networkx", "igraph"])
def club(request):
    graph = nx.karate_club_graph()
    return graph if request.param == "networkx" else ig.Graph.from_networkx(graph)


def attributes(graph):
    adapter = rg.observe(graph, weight=None).adapter
    return {
        (element, name): list(adapter.values(element, name))
        for element in ("node", "edge", "graph")
        for name in adapter.attributes(element)
    }


def annotate(graph):
    graph.robust.influence(rg.WCut("club"))
    graph.robust.influence(rg.WCC(2, "f_l"))
    graph.robust.influence(rg.CustomProperty(lambda each: 1.0, name="Mean path-length (é)"))
    graph.robust.edge_influence(rg.Eigengap(2))
    graph.robust.breakdown_point(rg.WCut("club"), rng=0)
    graph.robust.breakdown_point(rg.Modularity("club"), epsilon=9, rng=0)


def test_results_are_written_as_plain_scalars(club):
    before = attributes(club)
    nodes = club.robust.influence(rg.WCut("club"))
    edges = club.robust.edge_influence(rg.Eigengap(2))
    point = club.robust.breakdown_point(rg.WCut("club"), rng=0)
    after = attributes(club)
    assert after == before | {
        ("node", "robust_influence_wcut"): nodes.values.tolist(),
        ("edge", "robust_edge_influence_eigengap"): edges.values.tolist(),
        ("graph", "robust_breakdown_wcut"): [point.estimate],
        ("graph", "robust_breakdown_wcut_lower"): [point.interval[0]],
        ("graph", "robust_breakdown_wcut_upper"): [point.interval[1]],
        ("graph", "robust_breakdown_wcut_status"): ["found"],
    }
    assert {type(value) for key in after.keys() - before for value in after[key]} == {float, str}


def test_another_name_or_none(club):
    before = attributes(club)
    club.robust.influence(rg.WCut("club"), write=False)
    club.robust.sensitivity(rg.WCut("club"), draws=2)
    club.robust.probe(rg.WCut("club"), draws=2)
    rg.InfluenceFunction(rg.WCut("club"))(club)
    assert attributes(club) == before
    club.robust.influence(rg.WCut("club"), attribute="pull")
    assert attributes(club).keys() - before == {("node", "pull")}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda robust: robust.influence(rg.Clustering("spectral", k=2)), "no influence function"),
        (lambda robust: robust.influence(rg.WCut("club"), rg.EdgeRemoval()), "Symmetric"),
        (lambda robust: robust.influence(rg.Eigengap(34)), "too large"),
        (lambda robust: robust.influence(rg.WCut([0, 1])), "2 labels for 34 nodes"),
        (lambda robust: robust.influence(rg.WCut), "call it"),
        (lambda robust: robust.influence("club"), "must be a GraphProperty"),
        (lambda robust: robust.influence(rg.WCut("club"), rg.Gamma()), "must be a Perturbation"),
        (lambda robust: robust.influence(rg.WCut("club"), attribute=""), "write=False"),
        (lambda robust: robust.influence(rg.WCut("club"), n_jobs=0), "n_jobs"),
        (lambda robust: robust.influence(rg.WCut("club"), rng=-1), "rng"),
        (lambda robust: robust.edge_influence(rg.WCut("club"), attribute="weight"), "weights"),
        (lambda r: r.edge_influence(rg.WCut("club"), weight=None, attribute="weight"), "weights"),
        (lambda robust: robust.influence(rg.WCut("club"), attribute="club"), "other data"),
        (lambda robust: robust.influence(rg.WCut("club"), weight=[1] * 78), "name of an edge"),
        (lambda robust: robust.to_gephi("club.gexf.gz", color_by="club"), "compressed"),
    ],
)
def test_a_refusal_leaves_the_graph_as_it_was(club, call, message):
    before = attributes(club)
    with pytest.raises(rg.RobustGraphError, match=message):
        call(club.robust)
    assert attributes(club) == before


@pytest.mark.parametrize("extension", ["gml", "graphml"])
def test_networkx_saves_an_annotated_graph(tmp_path, extension):
    graph, path = nx.karate_club_graph(), tmp_path / f"club.{extension}"
    annotate(graph)
    getattr(nx, f"write_{extension}")(graph, path)
    saved = attributes(getattr(nx, f"read_{extension}")(path))
    assert all(saved[key] == values for key, values in attributes(graph).items())
    assert saved["graph", "robust_breakdown_modularity"] == [math.inf]


@pytest.mark.filterwarnings("ignore:Infinite value in numeric graph attribute")
@pytest.mark.parametrize("extension", ["gml", "graphml"])
def test_igraph_saves_an_annotated_graph(tmp_path, extension):
    graph, path = ig.Graph.Famous("Zachary"), tmp_path / f"club.{extension}"
    graph.vs["club"] = [side for _, side in nx.karate_club_graph().nodes(data="club")]
    annotate(graph)
    graph.write(str(path))
    saved = {
        (element, name.replace("_", "")): values
        for (element, name), values in attributes(ig.read(str(path))).items()
    }
    for (element, name), values in attributes(graph).items():
        assert saved[element, name.replace("_", "")] == pytest.approx(values)


def test_the_accessor_follows_copies_and_stays_out_of_pickles(club):
    assert "influence" in repr(club.robust)
    assert b"robustgraph" not in pickle.dumps(club)
    duplicate = copy.deepcopy(club)
    duplicate.robust.influence(rg.WCut("club"))
    assert ("node", "robust_influence_wcut") in attributes(duplicate).keys() - attributes(club)


def test_a_frozen_graph_takes_attributes():
    graph = nx.freeze(nx.karate_club_graph())
    result = graph.robust.influence(rg.WCut("club"))
    assert nx.get_node_attributes(graph, "robust_influence_wcut") == result.to_dict()


def test_a_view_does_not_overwrite_part_of_its_parents_results():
    graph = nx.karate_club_graph()
    graph.robust.influence(rg.WCut("club"))
    before = attributes(graph)
    with pytest.raises(rg.RobustGraphError, match=r"view\.copy"):
        graph.subgraph(range(20)).robust.influence(rg.WCut("club"))
    assert attributes(graph) == before


def test_ctrl_c_during_the_write_leaves_nothing_half_written(monkeypatch):
    write = NetworkXAdapter.write

    def interrupted(adapter, element, name, values):
        adapter.graph.nodes[0][name] = values[0]
        signal.raise_signal(signal.SIGINT)
        write(adapter, element, name, values)

    monkeypatch.setattr(NetworkXAdapter, "write", interrupted)
    graph = nx.karate_club_graph()
    # A process that was started in the background ignores Ctrl-C.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        graph.robust.influence(rg.WCut("club"))
    signal.signal(signal.SIGINT, handler)
    assert len(nx.get_node_attributes(graph, "robust_influence_wcut")) == 34


@pytest.mark.parametrize("first", ["robustgraph", "robustgraph_adapters.igraph", "networkx"])
def test_any_import_order_works_and_loads_nothing_heavy(first):
    program = (
        f"import {first}, robustgraph, igraph, networkx, sys\n"
        "networkx.Graph().robust, igraph.Graph().robust\n"
        "print({'numba', 'pandas', 'scipy.stats', 'joblib'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"


def test_a_rerun_replaces_its_attribute_and_becomes_the_newest(club):
    for measured in (rg.WCut("club"), rg.Eigengap(2), rg.WCut("club")):
        club.robust.influence(measured)
        result = club.robust.influence(measured, attribute="mine")
    names = rg.observe(club).adapter.attributes("node")
    assert names[-3:] == ["robust_influence_eigengap", "robust_influence_wcut", "mine"]
    assert attributes(club)["node", "mine"] == result.values.tolist()


def test_new_communities_remove_the_old_verdict(club):
    club.robust.assess(draws=20, nulls=19, rng=0)
    assert ("graph", "robust_verdict") in attributes(club)
    club.robust.stability(rg.Clustering("leiden", resolution=5), draws=2)
    assert ("graph", "robust_verdict") not in attributes(club)


def test_influence_needs_no_property(club):
    leiden = rg.WCut(rg.Clustering().partition(club))
    assert club.robust.influence().observed == pytest.approx(leiden(club))
    club.robust.stability(rg.Clustering(reference="club"), draws=2)
    assert club.robust.influence().observed == rg.WCut("club")(club)
