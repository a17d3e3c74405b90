from types import SimpleNamespace

import numpy as np
import pytest

from srnc_exp import pipeline
from srnc_exp.config import compose
from srnc_exp.evaluation.discovery import discovery_scores
from srnc_exp.report.figures.episodes import tsne_panels
from tests.planted import planted_dataset

SHORT_SRNC = [
    *("dataset=cora", "shift.num_hidden=2", "model.num_clusters=4", "device=cpu", "threads=1"),
    *("model.epochs=20", "model.episodes=2", "model.episode_epochs=10", "model.cluster_steps=10"),
    "model.clusterer.epochs=40",
]
TRACED = "model._target_=srnc_exp.models.srnc.traced.TracedSRNC"


def test_scores_count_the_hidden_classes_alone():
    labels = np.array([-1, -1, 3, 3, 5, 5])
    assert discovery_scores(labels, np.array([0, 1, 0, 0, 1, 1])) == {"nmi": 1, "purity": 1}
    assert discovery_scores(labels, np.array([0, 1, 2, 2, 2, 2])) == {"nmi": 0, "purity": 0.5}
    split = discovery_scores(labels, np.arange(6))
    assert split == {"nmi": pytest.approx(2 / 3), "purity": 1}


def test_one_hidden_class_has_no_scores():
    assert discovery_scores(np.array([-1, 2, 2]), np.array([0, 1, 2])) == {}


def test_a_traced_run_is_scored_and_drawn_and_equals_a_plain_one():
    plain, traced = (
        pipeline.run(compose([*SHORT_SRNC, *more]), dataset=planted_dataset(80))
        for more in ([], [TRACED])
    )
    np.testing.assert_array_equal(traced.nodes.probabilities, plain.nodes.probabilities)
    assert traced.details["purity"] > 0.8

    run = SimpleNamespace(arrays=lambda: traced.arrays, details=traced.details)
    table = SimpleNamespace(cells={("SRNC", "column"): SimpleNamespace(runs=[run])})
    panels = tsne_panels(table, "SRNC").axes
    assert [axes.get_title() for axes in panels[:2]] == ["Pre-trained", "Episode 1"]
    assert all(sum(len(line.get_xdata()) for line in axes.lines) == 80 for axes in panels)
    assert tsne_panels(table, "another row") is None
