import runpy
import sys
from pathlib import Path

import nbformat
import networkx as nx
from nbclient import NotebookClient
from PIL import Image

ROOT = Path(__file__).parents[2]


def shown(notebook):
    """The kinds of output under each cell."""
    return [
        {kind for output in cell.outputs for kind in output.get("data", ())}
        for cell in notebook.cells
        if cell.cell_type == "code"
    ]


def run_example(name, folder, monkeypatch):
    monkeypatch.chdir(folder)
    monkeypatch.setattr(sys, "argv", [name, str(folder)])
    runpy.run_path(str(ROOT / "examples" / name), run_name="__main__")


def test_the_tour_runs_and_shows_what_it_was_saved_with(tmp_path, monkeypatch):
    monkeypatch.delenv("MPLBACKEND", raising=False)
    notebook = nbformat.read(ROOT / "examples/tour.ipynb", as_version=4)
    saved = shown(notebook)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    assert shown(notebook) == saved
    assert "text/html" in saved[0]
    assert sum("image/png" in kinds for kinds in saved) == 2


def test_the_manuals_pictures_are_redrawn(tmp_path, monkeypatch):
    run_example("draw_manual_figures.py", tmp_path, monkeypatch)
    for name in ("assessment.png", "gallery.png"):
        with Image.open(tmp_path / name) as new, Image.open(ROOT / "docs/images" / name) as old:
            assert new.size == old.size


def test_the_gephi_example_writes_two_different_pictures(tmp_path, monkeypatch):
    run_example("gephi_export.py", tmp_path, monkeypatch)
    first, second = (nx.read_gexf(path).nodes["Valjean"] for path in tmp_path.glob("*.gexf"))
    assert first["viz"]["position"] == second["viz"]["position"]
    assert first["viz"]["color"] != second["viz"]["color"]
