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


@pytest.mark.usefixtures("stored")
def test_a_program_that_writes_the_dashboard_itself():
    from srnc_exp.report.page import Section, to_html
    from srnc_exp.report.page_data import page_data

    from srnc_exp.report.reading import read_tables

    Path("out/report").mkdir(exist_ok=True)
    tables, runs = read_tables(Path("out"), print)
    data = page_data(runs, tables, Path("out/report/.pages.json"), print)
    html = to_html([Section(table, [], []) for table in tables], data, ["a problem of mine"])
    assert "a problem of mine" in html
    assert runs and all(run.id in html for run in runs)


def test_a_program_that_uses_parts_of_the_recommended_model():
    from srnc_exp.models.recommended.groups import new_class_centres

    from srnc_exp.models.recommended.pooling import Evidence, Pool, cautious, novelty_evidence

    labels = np.arange(30) % 3
    points = np.eye(3)[labels]
    assert new_class_centres(points, labels, 2, np.random.default_rng(0)).tolist() == [[0, 0, 1]]

    opinions, known = np.log(0.05 + 0.85 * points)[None], labels < 2
    evidence = Evidence(opinions[:, known], labels[known], opinions, known.sum())
    eager = Pool(np.ones(1), np.array([0.0, 0.0, 4.0]))
    assert novelty_evidence(eager, evidence) > 0
    assert cautious(eager, evidence, 0.05).logits(evidence.held_out).argmax(axis=1).max() == 1
