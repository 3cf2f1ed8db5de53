import inspect
import re
import subprocess
import sys
from pathlib import Path

import pytest

import robustgraph as rg

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
CODE = re.compile(r"^```python\n(.*?)^```", re.DOTALL | re.MULTILINE)
PUBLIC = {
    f"{module.__name__}.{name}": getattr(module, name)
    for module in (rg, rg.generators, rg.recovery)
    for name in module.__all__
    if not inspect.ismodule(getattr(module, name))
}


@pytest.mark.parametrize(
    "page", [page for page in PAGES if CODE.search(page.read_text("utf-8"))], ids=lambda p: p.name
)
def test_the_code_of_a_page_runs(page, tmp_path, monkeypatch):
    monkeypatch.setenv("MPLBACKEND", "agg")
    program = "\n".join(CODE.findall(page.read_text("utf-8")))
    command = [sys.executable, "-X", "utf8", "-W", "error::RuntimeWarning", "-c", program]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stderr


@pytest.mark.parametrize("name", PUBLIC)
def test_a_public_name_has_an_example_and_is_in_the_reference(name):
    assert ">>> " in PUBLIC[name].__doc__
    assert f"::: {name}\n" in (ROOT / "docs" / "reference.md").read_text("utf-8")


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
