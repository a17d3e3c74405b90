"""Structural shift, biased labels, altered graphs, label noise and inductive runs."""

from dataclasses import replace

import networkx as nx
import numpy as np
import pytest

import srnc_exp
from srnc_exp import pipeline, runtime
from srnc_exp.config.composer import Composer
from srnc_exp.errors import UsageError
from srnc_exp.shifts import structure
from srnc_exp.shifts.altered import Altered
from srnc_exp.shifts.biased_labels import BiasedLabels
from srnc_exp.shifts.structural import Structural
from srnc_exp.shifts.variations import as_fitted, varied
from tests.planted import SHIFTS, planted_dataset

DATASET = planted_dataset(400)
LINKS = structure.links_of(DATASET)


def applied(shift, seed=0, dataset=DATASET):
    with runtime.using(runtime.Runtime(seed=seed)):
        return shift.apply(dataset)


def test_the_properties_of_nodes_are_those_of_networkx():
    graph = nx.from_scipy_sparse_array(LINKS)
    popularity = nx.pagerank(graph, tol=1e-12)
    top = max(popularity, key=popularity.get)
    expected = {
        "popularity": popularity,
        "locality": nx.pagerank(graph, personalization={top: 1}, tol=1e-12),
        "density": nx.clustering(graph),
        "degree": dict(graph.degree),
    }
    for name, measure in structure.PROPERTIES.items():
        np.testing.assert_allclose(measure(LINKS), list(expected[name].values()), atol=1e-6)


@pytest.mark.parametrize("by", structure.PROPERTIES)
def test_structural_shift_learns_from_the_upper_half_and_tests_the_lowest_nodes(by):
    (case,), values = applied(Structural(by)).cases, structure.PROPERTIES[by](LINKS)
    train, val = case.task.train, case.task.val
    assert (len(train), len(val), len(case.answers)) == (120, 40, 160)
    assert values[np.r_[train.nodes, val.nodes]].min() >= np.sort(values)[200]
    assert values[case.answers.nodes].max() <= np.sort(values)[159]
    bands = [values[train.nodes][case.task.environments == band] for band in (0, 1)]
    assert bands[0].min() > bands[1].max()


def test_biased_labels_lie_near_each_other_and_none_validates():
    dataset = planted_dataset(1600)
    (first,), (second,) = (applied(BiasedLabels(), seed, dataset).cases for seed in (0, 1))
    train = first.task.train
    assert np.bincount(train.labels).tolist() == [20] * 4 and not len(first.task.val)
    assert not np.isin(first.answers.nodes, train.nodes).any()
    assert set(train.nodes) != set(second.task.train.nodes)
    spread = dataset.split.train[:80]
    near, apart = (dataset.adjacency[nodes][:, nodes].nnz for nodes in (train.nodes, spread))
    assert near > 2 * apart


@pytest.mark.parametrize("what", ["structure", "features"])
def test_an_altered_copy_is_all_new_and_is_never_trained_on(what):
    (case,) = applied(Altered(what)).cases
    task, copy = case.task, slice(400, None)
    assert len(task.source) == 400 and not task.validates_unknown
    assert (case.answers.labels == task.unknown).sum() == 400
    assert not task.target.edges[:400, copy].nnz
    same_edges = not (task.target.edges[copy, copy] != task.source.edges).nnz
    same_features = not (task.target.features[copy] != task.source.features).nnz
    assert (same_edges, same_features) == (what == "features", what == "structure")


@pytest.mark.parametrize("shift", SHIFTS.values(), ids=SHIFTS)
def test_label_noise_changes_its_share_of_the_training_labels_and_no_other(shift):
    scenario = applied(shift)
    clean, noisy = scenario.cases[-1], varied(scenario, label_noise=0.2).cases[-1]
    wrong = (clean.task.train.labels != noisy.task.train.labels).sum()
    assert wrong == round(0.2 * len(clean.task.train))
    assert noisy.task.val is clean.task.val and noisy.answers is clean.answers
    assert noisy.task.train.labels.max() < clean.task.num_known


@pytest.mark.parametrize("shift", [*SHIFTS.values(), Structural(), BiasedLabels(), Altered()])
def test_an_inductive_fit_sees_no_test_node(shift):
    scenario = varied(applied(shift), inductive=True)
    for case in scenario.cases:
        task, tested = as_fitted(scenario, case.task), case.task.target.rows[case.answers.nodes]
        assert not any(np.isin(graph.rows, tested).any() for graph in task.graphs())
        labels = scenario.dataset.labels[task.source.rows[task.train.nodes]]
        np.testing.assert_array_equal(labels, task.train.labels)


@pytest.mark.parametrize("shift", ["structural", "biased_labels", "altered shift.what=features"])
@pytest.mark.parametrize("more", ["model=srnc model.episodes=1 shift.inductive=true", "graph=glam"])
def test_the_shifts_serve_data_without_edges(shift, more):
    overrides = f"model=gcn model.epochs=30 graph=knn shift={shift} {more}".split()
    config = Composer().compose(overrides).config
    result = pipeline.run(config, dataset=replace(DATASET, adjacency=None))
    assert result.metrics["test"]["macro_recall"] > 0.55


@pytest.mark.parametrize(
    ("overrides", "cause"),
    [
        ("shift=structural shift.by=age", "one of popularity"),
        ("shift=altered", "no edges to alter"),
        ("shift=none shift.label_noise=2", "share from 0 to 1"),
        ("shift=none model=vrex", "does not handle shift=none"),
    ],
)
def test_what_cannot_work_is_refused_with_its_cause(overrides, cause):
    with pytest.raises(UsageError, match=cause):
        srnc_exp.run(overrides.split())
