"""A program written against the release keeps working."""

from importlib import import_module
from pathlib import Path

import numpy as np
import pytest
from hydra.utils import get_object
from omegaconf import OmegaConf

import srnc_exp
from srnc_exp.config import compose
from srnc_exp.config.composer import resolve
from srnc_exp.config.instantiate import instantiate
from srnc_exp.nn.backbones.gcn import GCN
from srnc_exp.pipeline import run
from srnc_exp.runs.identity import settings_of
from srnc_exp.store.fitted import Fitted, TaskStep
from srnc_exp.store.records import read_runs

DOCUMENTED = """
run fit load results UsageError OpenWorldClassifier runtime pipeline.run task.Prediction
models.base.Model models.classifier.Classifier models.detection.detector.Detector
models.search_space models.srnc.traced.TracedSRNC evaluation.metric.Metric shifts.base.Scenario
shifts.base.Shift shifts.base.transductive nn.scaling.dense nn.backbone.Backbone
datasets.base.DatasetSource store.fitted.TaskStep store.records.read_runs store.records.read_sweeps
report.figures.figure report.figures.TextTable report.figures.generic.lines testing.check_model
""".split()  # noqa: SIM905


@pytest.mark.parametrize("name", DOCUMENTED)
def test_a_name_of_the_manual_is_where_it_shows_it(name):
    assert get_object(f"srnc_exp.{name}") is not None


def test_a_users_file_may_name_a_class_by_its_released_target(tmp_path):
    (tmp_path / "backbone").mkdir()
    text = "defaults: [gcn, _self_]\n_target_: srnc_exp.nn.gcn.GCN\n"
    (tmp_path / "backbone/mine.yaml").write_text(text)
    mine, packaged = (compose(["model=gcn", f"backbone={b}"], [tmp_path]) for b in ("mine", "gcn"))
    assert type(instantiate(mine, "backbone")(3, 2)) is GCN
    assert settings_of(resolve(mine)) == settings_of(resolve(packaged))


@pytest.mark.usefixtures("stored")
def test_a_program_from_the_manual():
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
