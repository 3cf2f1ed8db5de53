import io
import random
import subprocess
import sys

import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
import pytest
from lxml import html

import robustgraph as rg
from tests.plots.legibility import drawn_texts, faults

KARATE = nx.karate_club_graph()
CUT = rg.WCut("club")
AWKWARD = {8: r"$\bad{ and $5", 2: "<b>a&b</b>", 0: "long " * 40 + "end", 33: "two\nlines\x00"}
NAMED = nx.relabel_nodes(KARATE, AWKWARD)
APART = nx.disjoint_union_all([nx.complete_graph(5), nx.path_graph(6), nx.empty_graph(3)])
NO_CUT = rg.WCut(list(nx.connected_components(APART)))
MONEY = rg.CustomProperty(lambda graph: graph.size("weight"), name=r"cost in $ \per $ " * 9)
CLUBS = rg.Clustering(
    "leiden", reference={node: rf"$\{club}$ <b>" * 3 for node, club in KARATE.nodes(data="club")}
)


def compare(*resolutions):
    tried = [rg.Clustering("leiden", resolution=resolution) for resolution in resolutions]
    return KARATE.robust.compare(tried, draws=10, rng=0)


RESULTS = {
    "influence": lambda: rg.InfluenceFunction(CUT)(NAMED),
    "zero influence": lambda: rg.InfluenceFunction(NO_CUT)(APART),
    "kinked influence": lambda: rg.InfluenceFunction(rg.Eigenvalue(2))(nx.cycle_graph(8)),
    "edge influence": lambda: rg.EdgeInfluence(CUT)(NAMED),
    "zero edge influence": lambda: rg.EdgeInfluence(NO_CUT)(APART),
    "sensitivity": lambda: rg.Sensitivity(rg.Eigengap(2), draws=20)(KARATE, rng=0),
    "flat sensitivity": lambda: rg.Sensitivity(NO_CUT, draws=5)(APART, rng=0),
    "one level": lambda: rg.Sensitivity(MONEY, strengths=0.1, draws=5)(KARATE, rng=0),
    "probe": lambda: rg.Probe(CUT, means=[2, 0.5, 1])(KARATE, rng=0),
    "found": lambda: rg.BreakdownPoint(CUT)(KARATE, rng=0),
    "above": lambda: rg.BreakdownPoint(NO_CUT)(APART, rng=0),
    "below": lambda: rg.BreakdownPoint(CUT, epsilon=1e-7)(KARATE, rng=0),
    "stability": lambda: rg.Stability(CLUBS, draws=10)(KARATE, rng=0),
    "stability of many": lambda: rg.Stability(draws=5)(nx.ring_of_cliques(40, 3), rng=0),
    "stability of one": lambda: rg.Stability(draws=5)(nx.complete_graph(6), rng=0),
    "null": lambda: rg.NullComparison(strengths=[0.5], draws=10)(KARATE, rng=0),
    "comparison": lambda: compare(0.01, 0.5, 1, 3),
    "trivial comparison": lambda: compare(0.01),
    "long comparison": lambda: compare(*np.geomspace(0.1, 9, 25).tolist()),
}
KINDS = {
    "influence": ["network", "top", "histogram"],
    "stability": ["network", "communities", "curve"],
}
PLOTS = [
    (name, options)
    for name in RESULTS
    for options in [{"kind": kind} for word in name.split() for kind in KINDS.get(word, [])] or [{}]
]


def texts(ax):
    return [text for text, _ in drawn_texts(ax.figure)]


def lines(ax):
    return {line.get_label(): line for line in ax.lines}


@pytest.mark.parametrize(("name", "options"), PLOTS, ids=str)
def test_plots_are_legible_alone_and_in_one_column_of_a_paper(name, options):
    result = RESULTS[name]()
    assert faults(result.plot(**options).figure) == []
    with plt.rc_context({"font.size": 8}):
        figure, ax = plt.subplots(figsize=(3.4, 2.6), layout="constrained")
        assert result.plot(ax, **options) is ax
    assert faults(figure) == []
    assert not ax.axison or (ax.get_xlabel() and ax.get_ylabel())


def test_a_colour_bar_fits_on_a_figure_without_a_layout_engine():
    figure, ax = plt.subplots()
    RESULTS["influence"]().plot(ax)
    assert faults(figure) == []


def test_names_stay_text():
    shown = texts(RESULTS["influence"]().plot(kind="top"))
    assert {AWKWARD[8], AWKWARD[2], "two lines"} <= set(shown)
    assert any(text.startswith("long long") and text.endswith("long end") for text in shown)


def test_the_network_names_the_strongest_nodes_where_they_are():
    result, layout = rg.InfluenceFunction(CUT)(KARATE), nx.circular_layout(KARATE)
    ax = result.plot(layout=layout)
    assert {str(node) for node, _ in result.top(10)} <= set(texts(ax))
    for name in ax.texts:
        np.testing.assert_allclose(name.xy, layout[int(name.get_text())])


def test_the_colour_bar_tells_each_nodes_influence():
    result = rg.InfluenceFunction(CUT)(KARATE)
    ax = result.plot(layout=[(node, 0) for node in KARATE])
    dots, bar = ax.collections[1], ax.figure.axes[1]
    values = result.values[dots.get_offsets()[:, 0].astype(int)]
    marks = [float(text.get_text().replace("\u2212", "-")) for text in bar.get_yticklabels()]
    heights = np.interp(
        np.sign(values) * np.sqrt(abs(values)),
        np.sign(marks) * np.sqrt(np.abs(marks)),
        bar.get_yticks(),
    )
    expected = bar.collections[-1].to_rgba(heights)
    np.testing.assert_allclose(dots.get_facecolors(), expected, atol=0.03)


def test_the_histogram_counts_every_node_on_its_side_of_zero():
    result = RESULTS["influence"]()
    bars = result.plot(kind="histogram").patches
    assert sum(bar.get_height() for bar in bars) == len(KARATE)
    assert sum(bar.get_height() for bar in bars if bar.get_x() > 0) == len(result.harmful)


def test_a_curve_shows_the_median_in_order_of_its_levels():
    result = RESULTS["probe"]()
    median = result.plot().lines[0]
    np.testing.assert_allclose(median.get_xdata(), [0.5, 1, 2])
    np.testing.assert_allclose(median.get_ydata(), np.median(result.values, axis=1)[[1, 2, 0]])


def test_the_breakdown_curve_marks_alpha_the_estimate_and_the_interval():
    result = RESULTS["found"]()
    ax = result.plot()
    (span,) = ax.patches
    assert (span.get_x(), span.get_x() + span.get_width()) == pytest.approx(result.interval)
    assert lines(ax)["Breakdown point"].get_xdata()[0] == result.estimate
    assert lines(ax)["Alpha = 0.05"].get_ydata()[0] == 0.05


@pytest.mark.parametrize(("status", "words"), [("above", "up to 2"), ("below", "below 0.01")])
def test_a_breakdown_out_of_range_says_so_and_marks_no_point(status, words):
    ax = RESULTS[status]().plot()
    assert words in ax.get_title()
    assert "Breakdown point" not in lines(ax)


def test_the_doubtful_nodes_are_the_ringed_ones():
    result = RESULTS["stability"]()
    rings = result.plot(layout=[(node, node % 5) for node in KARATE]).collections[-1]
    assert rings.get_offsets()[:, 0].tolist() == result.doubtful != []


def test_community_bars_give_jaccard_and_merges_in_the_networks_colours():
    result = rg.Stability(draws=50)(KARATE, rng=0)
    ax = result.plot(kind="communities")
    dots = result.plot(layout=[(label, 0) for label in result.labels]).collections[1]
    colors = dict(zip(dots.get_offsets()[:, 0], dots.get_facecolors(), strict=True))
    by_size = sorted(result.communities, key=lambda one: -one.size)
    for one, bar in zip(by_size, ax.patches, strict=True):
        assert bar.get_width() == one.jaccard
        np.testing.assert_allclose(bar.get_facecolor(), colors[one.label])
    share, partner = max((share, other) for one in by_size for other, share in one.merges.items())
    assert f"merges with {partner}: {share:.0%}" in texts(ax)


def test_the_comparison_marks_the_winners_and_gives_the_trivial_no_score():
    result = RESULTS["comparison"]()
    ax = result.plot()
    assert lines(ax)["First"].get_xdata().tolist() == [one.score for one in result.winners]
    assert len(result.winners) + len(lines(ax)["Others"].get_xdata()) == 3
    assert ax.get_yticklabels()[-1].get_text().endswith("trivial")


def test_plotting_leaves_global_state_alone():
    result = RESULTS["influence"]()
    _, mine = plt.subplots()
    current = plt.subplots()[1]
    settings, state = plt.rcParams.copy(), random.getstate()
    result.plot(mine).figure.savefig(io.BytesIO(), format="pdf")
    assert (plt.rcParams, random.getstate()) == (settings, state)
    assert plt.gca() is current
    assert not current.has_data()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"kind": "pie"}, "kind must be one of"),
        ({"ax": "top"}, "kind="),
        ({"layout": {}}, "no finite"),
    ],
)
def test_a_refusal_opens_no_figure(options, message):
    with pytest.raises(rg.RobustGraphError, match=message):
        RESULTS["influence"]().plot(**options)
    assert not plt.get_fignums()


def test_without_the_extras_the_notebook_view_works_and_plots_give_the_command():
    script = (
        "import sys; sys.modules['matplotlib'] = sys.modules['pandas'] = None\n"
        "import networkx as nx, robustgraph as rg\n"
        "result = nx.karate_club_graph().robust.influence(rg.WCut('club'))\n"
        "print(result._repr_html_())\n"
        "result.plot()"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "<table>" in run.stdout
    assert "RobustGraphError: this needs matplotlib; run `pip install matplotlib`" in run.stderr


@pytest.mark.parametrize("name", RESULTS)
def test_the_notebook_view_holds_the_findings_as_text(name):
    result = RESULTS[name]()
    page = html.fromstring(result._repr_html_().replace("\x00", ""))
    assert page.findtext("strong") + "\n" + page.findtext("pre") == repr(result).replace("\x00", "")
    assert [cell.text for cell in page.iter("th")] == list(result.to_pandas())
    assert not page.findall(".//b")
    assert "tex2jax_ignore" in page.get("class")


@pytest.mark.parametrize("unit", [1e-50, 3e-5, 0.004, 1, 7e6, 1e50])
def test_ticks_fit_and_differ_at_any_scale(unit):
    total = rg.CustomProperty(lambda graph: unit * graph.size("weight"))
    influence = rg.InfluenceFunction(total)(NAMED)
    with plt.rc_context({"font.size": 8}):
        figure, (left, right) = plt.subplots(1, 2, figsize=(5.5, 2.4), layout="constrained")
        influence.plot(left, kind="top")
        influence.plot(right, kind="histogram")
    assert faults(figure) == []
    for tick in left.get_xticklabels():
        assert float(tick.get_text().replace("\u2212", "-")) / unit == pytest.approx(
            tick.get_position()[0] / unit
        )
