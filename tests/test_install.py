"""The package, installed outside the checkout, runs from any folder."""

import json
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

pytestmark = pytest.mark.install
CHECKOUT = Path(__file__).parents[1]
PIP = [sys.executable, "-m", "pip", "--quiet"]
ALONE = ["--no-deps", "--no-build-isolation", "--no-index"]


def wheel(folder):
    subprocess.run([*PIP, "wheel", *ALONE, "--wheel-dir", folder, CHECKOUT], check=True)
    return next(folder.glob("*.whl"))


def git_url(_):
    return f"git+{CHECKOUT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_runs_from_any_folder(source, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    home = tmp_path / "venv"
    venv.create(home)
    # Borrow the dependencies. The checkout's own .pth file is not followed from another one.
    (packages,) = home.glob("lib/*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    python = home / "bin/python"
    subprocess.run([python, *PIP[1:], "install", "-I", *ALONE, source(tmp_path)], check=True)

    command = [home / "bin/srnc-exp", "model=ths", "graph=knn", "model.epochs=20"]
    subprocess.run(command, cwd=tmp_path, check=True)
    subprocess.run([home / "bin/srnc-exp", "report"], cwd=tmp_path, check=True)
    (result,) = tmp_path.glob("outputs/runs/*/result.json")
    assert json.loads(result.read_text())["status"] == "finished"
    assert (tmp_path / "outputs/report/index.html").exists()
    shipped = "from srnc_exp.config.search_path import *; assert shipped_files(['srnc_open_set'])"
    subprocess.run([python, "-c", shipped], cwd=tmp_path, check=True)
    where = [python, "-c", "import srnc_exp; print(srnc_exp.__file__)"]
    assert subprocess.check_output(where, cwd=tmp_path, text=True).startswith(str(packages))
