from dataclasses import replace

import numpy as np
import pytest

from srnc_exp import pipeline, runtime
from srnc_exp.config.composer import Composer
from srnc_exp.evaluation.reliability.differences import Nodes, differences
from srnc_exp.evaluation.reliability.expected_accuracy import expected_accuracy
from srnc_exp.task import NodePredictions
from tests.planted import planted_dataset

DATASET = planted_dataset(1200)
GRAPH = DATASET.graph()


def found(labelled, graph=GRAPH, open_set=False, seed=0):
    sides = labelled, np.setdiff1d(graph.rows, labelled)
    ours, theirs = (Nodes(graph, graph.adjacency, nodes, nodes % 4) for nodes in sides)
    with runtime.using(runtime.Runtime(seed=seed)):
        return differences(ours, theirs, open_set)


@pytest.mark.parametrize("size", [12, 100, 1100])
def test_random_labels_are_seldom_called_biased(size):
    draws = [np.random.default_rng(seed).permutation(1200)[:size] for seed in range(20)]
    assert sum(bool(found(nodes, seed=seed)) for seed, nodes in enumerate(draws)) <= 1


def test_labels_that_favour_a_class_are_not_called_biased():
    rates = np.where(DATASET.labels == 0, 0.7, 0.05)
    assert not found(np.flatnonzero(np.random.default_rng(0).random(1200) < rates))


def test_a_class_without_labels_is_no_bias_under_open_set_shift():
    labelled = np.flatnonzero((DATASET.labels > 0) & (np.arange(1200) < 900))
    others = np.setdiff1d(GRAPH.rows, labelled)
    mistaken = np.where(others % 4 == 0, 1 + others // 4 % 3, others % 4)
    sides = (labelled, labelled % 4), (others, mistaken)
    ours, theirs = (Nodes(GRAPH, GRAPH.adjacency, *side) for side in sides)
    assert differences(ours, theirs, open_set=False) and not differences(ours, theirs, True)


@pytest.mark.parametrize("open_set", [False, True])
def test_drift_and_popularity_are_found_and_named(open_set):
    drifted = np.c_[GRAPH.features.toarray(), 2.0 * (GRAPH.rows >= 300)].astype(np.float32)
    assert "mean features" in found(np.arange(300), replace(GRAPH, features=drifted), open_set)
    popular = np.argsort(-np.diff(GRAPH.edges.indptr))[:300]
    assert "number of neighbours" in found(popular, open_set=open_set)


def calibrated(seed, val_confidence=0.8, confidence=0.8):
    """500 validation nodes and 3,000 others, each right as often as its confidence says."""
    rng, is_val = np.random.default_rng(seed), np.arange(3500) < 500
    sure = np.where(is_val, val_confidence, confidence) + rng.uniform(-0.1, 0.1, 3500)
    labels = (rng.random(3500) > sure).astype(int)
    split, predicted = np.where(is_val, "val", "test"), np.zeros(3500, int)
    return NodePredictions(split, split, labels, predicted, np.c_[sure, 1 - sure], ("a", "b"))


@pytest.mark.parametrize(("confidence", "biased", "widest"), [(0.8, False, 0.1), (0.65, True, 0.4)])
def test_the_interval_usually_holds_the_true_accuracy(confidence, biased, widest):
    held = 0
    for seed in range(40):
        nodes = calibrated(seed, confidence=confidence)
        expected = expected_accuracy(nodes, biased, False)
        held += expected["low"] <= (nodes.labels[500:] == 0).mean() <= expected["high"]
        assert expected["high"] - expected["low"] < widest
        assert expected["mean"] == pytest.approx(confidence, abs=0.07)
    assert held >= 35


@pytest.mark.parametrize("case", [(False, False), (True, False), (False, True)])
def test_the_labels_of_the_other_nodes_change_nothing(case):
    nodes = calibrated(0)
    blind = replace(nodes, labels=np.where(nodes.split == "val", nodes.labels, -1))
    assert expected_accuracy(blind, *case) == expected_accuracy(nodes, *case)


@pytest.mark.parametrize(("shift", "warns"), [("none", False), ("biased_labels", True)])
def test_a_model_that_reads_no_edge_says_so_too(shift, warns):
    config = Composer().compose(["model=logreg", f"shift={shift}"]).config
    result = pipeline.run(config, dataset=DATASET)
    assert [warning["kind"] for warning in result.warnings] == ["labels_not_random"] * warns
    expected = result.details["expected_accuracy"]
    assert expected["low"] <= expected["mean"] <= expected["high"]
    assert (expected["high"] - expected["low"] > 0.2) == warns
