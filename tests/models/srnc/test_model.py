from functools import partial

import numpy as np
import pytest
import torch

import srnc_exp
from srnc_exp import runtime
from srnc_exp.config.composer import Composer
from srnc_exp.models.srnc import clustering
from srnc_exp.models.srnc.alignment import align, class_matrix
from srnc_exp.models.srnc.model import SRNC
from srnc_exp.nn.clusterers.dmon import DMoN
from srnc_exp.nn.clusterers.linear import LinearClusterer
from srnc_exp.nn.ops.batches import Batches
from srnc_exp.shifts.open_set import OpenSet
from tests.planted import accuracy_on, planted_case

SHORT_DMON = partial(DMoN, epochs=60)


def short_srnc(**settings):
    short = {"epochs": 40, "episodes": 2, "episode_epochs": 30, "cluster_steps": 30}
    return SRNC(**short | settings)


def test_alignment_is_one_to_one_where_greed_would_collide():
    memberships = np.array([[0.6, 0.39, 0.01], [0.9, 0.04, 0.06]])
    cluster_of = align(memberships, np.array([0, 1]), 2)
    assert cluster_of.tolist() == [1, 0]
    assert class_matrix(cluster_of, 3, 3).argmax(axis=1).tolist() == [1, 0, 2]


@pytest.mark.parametrize("clusterer", [LinearClusterer, SHORT_DMON])
def test_finds_a_class_for_which_no_label_exists_anywhere(clusterer):
    case, model = planted_case(OpenSet(1, val_unknown=False)), short_srnc(clusterer=clusterer)
    model.fit(case.task)
    prediction = model.predict(case.task.target)
    unknown = case.answers.nodes[case.answers.labels == case.task.unknown]
    assert (prediction.labels[unknown] == case.task.unknown).mean() > 0.8
    assert np.isin(prediction.clusters[unknown], model.cluster_of_).mean() < 0.2
    assert accuracy_on(case, prediction) > 0.8


def test_flags_few_validation_nodes_when_no_class_is_new():
    case, model = planted_case(OpenSet(0)), short_srnc(cluster_steps=1, episodes=1)
    model.fit(case.task)
    flagged = model.predict(case.task.target).labels == case.task.unknown
    assert flagged[case.task.val.nodes].mean() <= 0.05


def test_episodes_stop_when_the_score_falls_and_the_best_is_kept(monkeypatch):
    scores = iter([0.4, 0.3, 0.7, 0.6, 0.65, 1.0])  # pre-training first
    monkeypatch.setattr("srnc_exp.models.srnc.judge.Judge.score", lambda *_: next(scores))
    with runtime.using(runtime.Runtime()) as run:
        short_srnc(episodes=9, cluster_steps=1, mixes_teacher=False).fit(
            planted_case("open_set").task
        )
    assert run.notes["episodes"] == {"run": 4, "kept": 2}


@pytest.mark.parametrize(("shift", "terms"), [("none", 3), ("temporal", 2)])
def test_equation_10_has_a_source_sample_only_where_the_source_is_partly_labelled(shift, terms):
    task, model = planted_case(shift).task, short_srnc()
    model.start(task)
    torch.nn.init.zeros_(model.network_.head.weight)
    loss = model._pseudo_label_loss(task, lambda graph: np.full((len(graph), 4), 0.25))
    assert loss().item() == pytest.approx(terms * np.log(4))


@pytest.mark.parametrize("batches", [None, Batches(160, 3, np.random.default_rng(0))])
def test_equation_9_on_even_memberships_worked_out_by_hand(batches):
    task, model = planted_case("none").task, short_srnc(label_weight=2, classifier_weight=0.5)
    model.clusterer = SHORT_DMON
    model.start(task)
    model.episode_ = 2
    model.cluster_of_, model.clusters_.batches = np.arange(4), batches
    torch.nn.init.zeros_(model.clusters_.head.weight)  # even memberships have no modularity
    loss = clustering.loss(model, task, torch.eye(4))()
    assert loss.item() == pytest.approx((2 + 0.5 * 120 / 160) * np.log(4), abs=1e-5)


def test_the_clusters_start_as_the_classes_when_there_are_as_many():
    case, model = planted_case("none"), short_srnc()
    model.start(case.task)
    model.clusters_.start(case.task)
    clusters = model.clusters_.probabilities(case.task.target).argmax(axis=1)
    assert (clusters[case.answers.nodes] == case.answers.labels).mean() > 0.9


def test_the_papers_preset_chooses_its_cluster_network_unless_the_user_does():
    paper = Composer().compose(["preset=srnc_paper"])
    assert paper.config.model.clusterer._target_.endswith("DMoN")
    assert Composer().compose(paper.overrides).config.model == paper.config.model
    own = Composer().compose(["preset=srnc_paper", "model/clusterer=linear"])
    assert own.config.model.clusterer._target_.endswith("LinearClusterer")
    assert Composer().compose(own.overrides).config.model == own.config.model


def test_many_copies_of_a_labelled_row_get_its_class():
    copies = "dataset=digits shift=desk shift.val_share=0.25 shift.copies=150 shift.scored=copies"
    result = srnc_exp.run([*copies.split(), "model=srnc", "graph=knn", "shift.rows=900", "seed=3"])
    assert result.metrics["test"]["known_accuracy"] == 1
