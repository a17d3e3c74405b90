"""Which PyTorch `make` asks pip for, and a run on a system without Unix's modules."""

import subprocess
import sys

import pytest

from tests.runs.bench import ROOT

# pip's arguments are printed, and the index of CPU builds answers with $INDEX_STATUS.
PYTHON = """
[ "$1" = -c ] && exit 1
echo "$@"
case "$*" in *--index-url*) exit $INDEX_STATUS ;; esac
"""


@pytest.mark.parametrize("index_status", ["0", "1"])
@pytest.mark.parametrize(
    ("tools", "torch", "cpu_build"),
    [
        ({}, "auto", True),
        ({"nvidia-smi": "exit 9"}, "auto", True),
        ({"nvidia-smi": "true"}, "auto", False),
        ({"sbatch": "true"}, "auto", False),
        ({"uname": "echo Darwin"}, "auto", False),
        ({"sbatch": "true"}, "cpu", True),
        ({}, "default", False),
    ],
)
def test_the_cpu_build_is_tried_where_no_gpu_can_be_used(
    tmp_path, tools, torch, cpu_build, index_status
):
    for name, body in ({"python": PYTHON, "uname": "echo Linux"} | tools).items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / name).chmod(0o755)
    environment = {"PATH": str(tmp_path), "TORCH": torch, "INDEX_STATUS": index_status}
    command = [ROOT / "scripts/install", "python"]
    output = subprocess.check_output(command, env=environment, text=True)
    assert ("--index-url" in output) == cpu_build
    assert output.endswith("--editable .[dev]\n") and "--quiet" not in output


WITHOUT_UNIX = """
import os, signal, sys
import filelock, hydra, pandas, psutil, sklearn.linear_model, torch  # these know their system
sys.modules.update(resource=None, fcntl=None, pwd=None, termios=None)
del os.sysconf, os.sched_getaffinity, os.getuid, signal.SIGUSR2, signal.SIGKILL
from srnc_exp.commands.main import main
from srnc_exp.runs import provenance
from srnc_exp.store import out_folder
from types import SimpleNamespace
provenance.sys = out_folder.sys = SimpleNamespace(platform="win32")
provenance._proc_field = lambda *_: None
psutil.Process.memory_info = lambda _: SimpleNamespace(peak_wset=2**30)
sys.exit(main(sys.argv[1:]))
"""


@pytest.mark.slow
def test_a_single_run_needs_nothing_that_only_unix_has(tmp_path):
    words = ["model=idgl", "shift=none", "graph=knn", "model.epochs=1", "logger=none", "threads=1"]
    command = [sys.executable, "-c", WITHOUT_UNIX, *words, f"out={tmp_path}"]
    subprocess.run(command, cwd=ROOT, check=True)
    assert len(list(tmp_path.glob("runs/*/predictions.csv"))) == 1
