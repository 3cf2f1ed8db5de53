"""Redraw the manual's pictures of results, into docs/images or the folder that is given."""

import sys
from pathlib import Path

import matplotlib.pyplot as plt
import networkx as nx
from PIL import Image

import robustgraph as rg


def save(figure, path):
    figure.savefig(path, dpi=130)
    # A palette makes the file a third of the size.
    with Image.open(path) as image:
        reduced = image.convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE)
    reduced.save(path, optimize=True)
    print(path)


def gallery(robust):
    cut = rg.WCut("robust_community")
    influence = robust.influence(cut)
    resolutions = [rg.Clustering("leiden", resolution=resolution) for resolution in (0.5, 1, 2)]
    with plt.rc_context({"font.size": 8}):
        figure = plt.figure(figsize=(7.6, 7.6), layout="constrained")
        axes = [panel.subplots() for panel in figure.subfigures(3, 2).flat]
        influence.plot(axes[0])
        robust.edge_influence(cut).plot(axes[1])
        influence.plot(axes[2], kind="histogram")
        robust.sensitivity(cut, rng=0).plot(axes[3])
        robust.compare([*resolutions, "infomap", "walktrap"], rng=0).plot(axes[4])
        robust.breakdown_point(cut, rng=0).plot(axes[5])
    return figure


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parents[1] / "docs/images"
    folder.mkdir(parents=True, exist_ok=True)
    robust = rg.robust(nx.les_miserables_graph())
    save(robust.assess(rng=0).plot(), folder / "assessment.png")
    save(gallery(robust), folder / "gallery.png")
