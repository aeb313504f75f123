"""The examples in the manual, the notebook, and the ways to install the module."""

import doctest
import os
import subprocess
import sys
from pathlib import Path

import nbclient
import nbformat
import pytest
from conftest import BUILD, ROOT, needs_minizinc

import census


@needs_minizinc
@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_each_example_prints_what_is_shown(page):
    failed, tried = doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)


def test_all_that_is_public_is_documented():
    assert doctest.testmod(census) == (0, 2)
    assert [name for name in census.__all__ if not getattr(census, name).__doc__] == []


def test_the_notebook_runs():
    notebook = nbformat.read(ROOT / "examples/pawns.ipynb", as_version=4)
    waiting = """
try:
    census.count("queens", n=24, progress=True, time_limit=1)
except census.Stopped:
    pass"""
    notebook.cells.append(nbformat.v4.new_code_cell(waiting))
    nbclient.NotebookClient(notebook, timeout=300).execute()
    picture, table, plot, guess, verdict, bar = (
        cell.outputs[-1].data for cell in notebook.cells if cell.cell_type == "code"
    )
    assert "<pre>" in picture["text/html"]
    assert "<td>18816</td>" in table["text/html"]
    assert "logarithmic" in plot["image/svg+xml"]
    assert "n^2*(n-1)^2*(n-2)^2/6" in guess["text/html"]
    assert ">confirmed<" in verdict["text/html"]
    assert bar["text/html"] == ""


def count_with(python, **environment):
    code = "import census; print(census.count('pawns'), census.__file__)"
    return subprocess.check_output([python, "-c", code], env=environment, text=True)


def test_pip_installs_it_in_a_fresh_environment():
    subprocess.run([sys.executable, "-m", "venv", "fresh"], check=True)
    options = ["--no-index", "--no-build-isolation", f"--config-settings=build-dir={BUILD}"]
    alone = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    subprocess.run(["fresh/bin/pip", "install", *options, ROOT], check=True, env=alone)
    assert count_with("fresh/bin/python").startswith(f"18816 {Path('fresh').resolve()}")
    assert list(Path("fresh").glob("lib/*/site-packages/census/py.typed"))


def test_cmake_installs_it_under_a_prefix():
    subprocess.run(["cmake", "--install", BUILD, "--prefix", Path("local").resolve()], check=True)
    site = next(Path("local").resolve().glob("lib/python3.*/site-packages"))
    assert count_with(sys.executable, PYTHONPATH=str(site)).startswith(f"18816 {site}")
