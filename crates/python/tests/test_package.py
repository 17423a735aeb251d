"""The stubs, the manual and the notebook, each against the module."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import nbclient
import nbformat
import pytest

import grundy

ROOT = Path(__file__).parents[3]


def test_the_stubs_match_the_compiled_module():
    stubtest = [sys.executable, "-m", "mypy.stubtest", "grundy._native"]
    run = subprocess.run(stubtest, capture_output=True, text=True, cwd=ROOT / "target")
    assert run.returncode == 0, run.stdout + run.stderr


def test_the_version_is_the_commands():
    printed = subprocess.run(["grundy", "--version"], capture_output=True, text=True).stdout
    assert printed.split() == ["grundy", grundy.__version__]


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_manual(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    blocks = re.findall(r"^```(python|pycon)\n(.*?)^```", (ROOT / page).read_text(), re.M | re.S)
    assert blocks
    for language, code in blocks:
        if language == "pycon":
            test = doctest.DocTestParser().get_doctest(code, names, page, page, 0)
            assert doctest.DocTestRunner().run(test, clear_globs=False).failed == 0
            names = test.globs
        elif "SLURMCluster" not in code:
            exec(code, names)


def test_the_manuals_cluster_makes_a_job_script():
    [code] = re.findall(r"cluster = SLURMCluster\(.*", (ROOT / "docs/python.md").read_text())
    from dask_jobqueue.slurm import SLURMJob

    job = eval(code.removeprefix("cluster = "), {"SLURMCluster": SLURMJob})
    assert "#SBATCH --cpus-per-task=16" in job.job_script()


def test_the_notebook_runs_and_draws():
    notebook = nbformat.read(ROOT / "examples/tour.ipynb", as_version=4)
    nbclient.execute(notebook)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("image/svg+xml" in output.get("data", {}) for output in outputs) == 4
