"""A program written against the release keeps working."""

import subprocess
import sys
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest
from omegaconf import OmegaConf

HERE = Path(__file__).parent


def test_every_released_name_is_found():
    """names.txt holds the import paths of the release's manual, and its `_target_`s."""
    script = f"""
from hydra.utils import get_object
for name in open({str(HERE / "names.txt")!r}).read().split():
    get_object(name)
"""
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.usefixtures("stored")
def test_a_program_from_the_manual():
    from srnc_exp.fitted import Fitted, TaskStep
    from srnc_exp.records import read_runs

    import srnc_exp
    from srnc_exp.config import compose
    from srnc_exp.pipeline import run

    assert issubclass(import_module("my_model").NearestMean, Fitted)
    table = ["dataset=csv", "dataset.nodes=rows.csv", "dataset.text=subject", "threads=1"]
    words = [*table, "model=nearest_mean", "shift=none", "graph=knn"]
    (record,) = [r for r in read_runs(Path("out")).records if r["id"].startswith("nearest")]
    folder = Path("out/runs", record["id"])
    for result in (
        run(compose(words, ["my_conf"])),
        run(OmegaConf.load(folder / "config.yaml")),
        srnc_exp.run(words, config_dirs=["my_conf"]),
    ):
        assert isinstance(result.trained.graph, TaskStep)
        assert result.metrics["test"]["micro_f1"] > 0.7
        assert len(result.nodes.names(result.nodes.predictions)) == 200

    found = srnc_exp.load(folder).predict("new_rows.csv")
    assert isinstance(found, srnc_exp.Predictions)
    assert found.labels.tolist() == found.classes[found.probabilities.argmax(axis=1)].tolist()
    np.testing.assert_allclose(found.confidence, found.probabilities.max(axis=1))
    assert (len(found.ids), found.clusters, found.groups) == (12, None, [])


def test_moved_names_outside_the_manual_are_found():
    assert import_module("srnc_exp.datasets.ogbn_arxiv").STAND_IN_MARK == "STAND_IN"
    old, new = (import_module(f"srnc_exp.{package}.slurm_queue") for package in ("runs", "store"))
    assert old.queued_jobs is new.queued_jobs


@pytest.mark.usefixtures("stored")
def test_a_program_that_goes_beyond_the_manual():
    from srnc_exp.new_rows import Applied, apply
    from srnc_exp.predict import edges_command, loaded
    from srnc_exp.report.curves import read_curves

    from srnc_exp.config import compose
    from srnc_exp.report.building import build

    folder = next(Path("out/runs").glob("glam*"))
    with loaded(folder, compose()) as saved:
        assert isinstance(apply(saved), Applied)
    assert edges_command(folder, Path("learned.csv")) == 0
    assert read_curves(folder / "metrics.jsonl", 10)[0]["x"]
    assert build(Path("out"), None, print).is_file()
