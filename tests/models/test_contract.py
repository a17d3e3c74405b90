"""What every option in conf/model must do. A new YAML file is picked up by itself.

A model that is slow even on 160 nodes lists shorter settings in tests/models/quick/NAME.txt.
"""

from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pytest
import torch
from omegaconf import OmegaConf

from srnc_exp import pipeline
from srnc_exp.config import compose
from srnc_exp.config.instantiate import instantiate
from srnc_exp.models.search_space import Choice
from srnc_exp.nn.random import seeded
from srnc_exp.store.storage import read_tree, write_tree
from tests.planted import planted_dataset

HERE = Path(__file__).parent
MODELS = sorted(path.stem for path in (HERE.parents[1] / "conf/model").glob("*.yaml"))
SHIFT_SETTINGS = {
    "open_set": ["shift.num_hidden=1"],
    "temporal": ["shift.train_end=2000", "shift.val_end=2001", "shift.test_ends=[2002,2003]"],
    "none": [],
}


@cache
def config_for(name, shift="none", *more):
    quick = HERE / "quick" / f"{name}.txt"
    shorter = quick.read_text().split() if quick.exists() else []
    common = ["dataset=cora", "graph=given", "preset=none", "threads=1", "device=cpu"]
    return compose(
        [f"model={name}", f"shift={shift}", *common, *SHIFT_SETTINGS[shift], *shorter, *more]
    )


def shifts_of(name):
    model = instantiate(config_for(name), "model")
    handled = [shift for shift in SHIFT_SETTINGS if shift in model.shifts]
    return [shift for shift in handled if model.inductive or shift != "temporal"]


@cache
def result_for(name, shift):
    return pipeline.run(config_for(name, shift), dataset=planted_dataset())


@pytest.mark.parametrize("name", MODELS)
def test_learns_planted_classes_under_each_shift_it_declares(name):
    for shift in shifts_of(name):
        result = result_for(name, shift)
        # Chance is 0.25, and a closed-set model cannot pass 0.75 under open-set shift.
        assert all(scores["micro_f1"] > 0.55 for scores in result.metrics.values()), shift
        np.testing.assert_allclose(result.nodes.probabilities.sum(axis=1), 1, atol=1e-4)


@pytest.mark.parametrize("name", MODELS)
def test_repeats_itself_whatever_the_test_labels(name):
    shift, dataset = shifts_of(name)[0], planted_dataset()
    labels = dataset.labels.copy()
    labels[80:] = np.random.default_rng(0).permutation(labels[80:])
    again = pipeline.run(config_for(name, shift), dataset=replace(dataset, labels=labels))
    first = result_for(name, shift)
    np.testing.assert_array_equal(again.nodes.probabilities, first.nodes.probabilities)


@pytest.mark.parametrize("name", MODELS)
def test_predicts_the_same_after_saving(name, tmp_path):
    shift = shifts_of(name)[0]
    trained = result_for(name, shift).trained
    write_tree(tmp_path / "model", trained.model.state())
    loaded = instantiate(config_for(name, shift), "model")
    loaded.restore(read_tree(tmp_path / "model"))
    with seeded("predict"):
        expected = trained.model.predict(trained.target)
    with seeded("predict"):
        found = loaded.predict(trained.target)
    np.testing.assert_array_equal(found.probabilities, expected.probabilities)
    np.testing.assert_array_equal(found.labels, expected.labels)


@pytest.mark.parametrize("name", MODELS)
def test_runs_on_dense_features_with_no_validation_labels(name):
    dataset = planted_dataset(sparse=False)
    dataset = replace(dataset, split=replace(dataset.split, val=np.arange(0)))
    shift = next((s for s in reversed(shifts_of(name)) if s != "temporal"), None)
    if shift is None or getattr(instantiate(config_for(name), "model"), "needs_validation", False):
        pytest.skip("the method learns from validation labels")
    result = pipeline.run(config_for(name, shift), dataset=dataset)
    assert result.metrics["test"]["micro_f1"] > 0.5


@pytest.mark.parametrize("name", MODELS)
def test_search_space_names_real_settings(name):
    config = config_for(name, "none", "graph=knn")
    for key, values in instantiate(config, "model").search_space.items():
        assert OmegaConf.select(config, key, default="missing") != "missing", key
        assert values.options if isinstance(values, Choice) else values.low < values.high


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
@pytest.mark.parametrize("name", MODELS)
def test_runs_on_cuda(name):
    config = config_for(name, shifts_of(name)[0], "device=cuda")
    result = pipeline.run(config, dataset=planted_dataset())
    assert result.metrics["val"]["micro_f1"] > 0.55
