"""Whole runs on tables."""

import numpy as np
import pytest

import srnc_exp
from srnc_exp import pipeline
from srnc_exp.config import compose
from tests.planted import planted_dataset
from tests.tables import exported, write_rows

QUICK = ["model.epochs=10", "backbone.hidden=16", "threads=1"]
SRNC = ["model.episodes=1", "model.episode_epochs=5", "model.cluster_steps=5"]
SHIFTS = {
    "open_set": ["model=srnc", *SRNC, "model.clusterer.epochs=5"],
    "hidden": ["model=ths", "shift.num_hidden=1", "seed=1"],
    "none": ["model=gcn", "shift=none"],
    "temporal": [
        *("model=gcn", "shift=temporal"),
        *("shift.train_end=2000", "shift.val_end=2001", "shift.test_ends=[2003]"),
    ],
}


@pytest.mark.parametrize("shift", SHIFTS)
def test_a_table_scores_as_its_dataset_whatever_its_test_labels(tmp_path, shift):
    dataset, settings = planted_dataset(), [*SHIFTS[shift], *QUICK]
    overrides = [*exported(dataset, tmp_path), *settings]
    direct, from_table = pipeline.run(compose(overrides), dataset=dataset), srnc_exp.run(overrides)
    assert from_table.metrics == direct.metrics

    labels, test = np.array(dataset.class_names, object)[dataset.labels], dataset.split.test
    labels[test] = np.random.default_rng(0).permutation(labels[test])
    labels[test[:2]] = "a new class", "unknown"
    shuffled = srnc_exp.run([*exported(dataset, tmp_path, labels), *settings]).nodes
    nodes = from_table.nodes
    assert (shuffled.names(shuffled.predictions) == nodes.names(nodes.predictions)).all()
    np.testing.assert_array_equal(shuffled.confidence, nodes.confidence)
    expected = "a new class" if shift in ("none", "temporal") else "unknown"
    assert shuffled.names(shuffled.labels)[test[0]] == expected


@pytest.mark.parametrize(
    "model",
    [
        ["model=recommended"],
        [*SHIFTS["open_set"], *QUICK, "graph.learner.epochs=5"],
    ],
)
def test_a_tiny_table_with_twins_zeros_and_a_lone_example(tmp_path, model):
    rows = [("unknown", 1, 1), ("unknown", 1, 1), ("b", 5, 2), ("", 0, 0), ("", 5, 2)]
    path = write_rows(tmp_path / "tiny.csv", [("label", "x", "y"), *rows])
    nodes = srnc_exp.run(["dataset=csv", f"dataset.nodes='{path}'", *model]).nodes
    assert nodes.class_names == ("b", "unknown", "unknown (new)")
    assert (nodes.predictions >= 0).all()
    np.testing.assert_allclose(nodes.probabilities.sum(axis=1), 1, rtol=1e-5)
