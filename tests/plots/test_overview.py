import io

import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
import pytest
from lxml import html

import robustgraph as rg
from tests.plots.legibility import faults

GRAPHS = {
    "long names": nx.relabel_nodes(nx.karate_club_graph(), lambda n: rf"$\WWW {'M' * 40} {n}$"),
    "one community": nx.complete_graph(6),
    "disconnected": nx.disjoint_union_all(
        [nx.ring_of_cliques(3, 4), nx.empty_graph(5), *[nx.path_graph(2)] * 20]
    ),
    "one edge": nx.path_graph(2),
}


@pytest.fixture(scope="module", params=GRAPHS)
def assessment(request):
    return GRAPHS[request.param].robust.assess(rng=0, write=False)


def test_the_overview_is_legible_and_leaves_the_settings_alone(assessment):
    settings = plt.rcParams.copy()
    figure = assessment.plot()
    assert plt.rcParams == settings
    assert assessment.verdict in figure.get_suptitle()
    assert [ax.get_title()[:3] for ax in figure.axes] == [f"({letter})" for letter in "abcdef"]
    assert faults(figure) == []


def test_one_axes_gets_the_network(assessment):
    figure, ax = plt.subplots()
    assert assessment.plot(ax) is ax
    assert len(ax.collections[1].get_offsets()) == len(assessment.nodes)
    assert plt.get_fignums() == [figure.number]


def test_the_spectrum_shows_each_gap_on_its_band(assessment):
    spectrum = assessment.spectrum
    ax = spectrum.plot()
    low, high = np.quantile(np.diff(spectrum.draws), [0.05, 0.95], axis=0)
    np.testing.assert_allclose([bar.get_y() for bar in ax.patches], low)
    np.testing.assert_allclose([bar.get_height() for bar in ax.patches], high - low, atol=1e-15)
    np.testing.assert_allclose(ax.lines[0].get_ydata(), spectrum.to_pandas()["gap"])
    assert ax.lines[1].get_xdata() == [spectrum.k]


def test_the_notebook_views_hold_the_findings(assessment):
    for report in (assessment, assessment.spectrum):
        assert repr(report).startswith(html.fromstring(report._repr_html_()).findtext("strong"))


def test_a_large_network_is_legible_and_makes_a_small_pdf():
    graph = nx.barabasi_albert_graph(20_000, 3, seed=0)
    figure = graph.robust.influence(rg.WCut([node % 2 for node in graph])).plot().figure
    figure.savefig(pdf := io.BytesIO(), format="pdf")
    assert faults(figure) == []
    assert pdf.tell() < 2_000_000
