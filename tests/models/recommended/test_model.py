from dataclasses import replace

import numpy as np
import pytest
import scipy.sparse as sp

from srnc_exp import runtime
from srnc_exp.datasets.edges import undirected
from srnc_exp.errors import UsageError
from srnc_exp.graphs.knn import KnnGraph
from srnc_exp.models.recommended import views
from srnc_exp.models.recommended.model import Recommended
from srnc_exp.numerics.neighbours import nearest_directions
from srnc_exp.numerics.scaling import unit_rows
from srnc_exp.store.storage import read_tree, write_tree
from srnc_exp.task import Graph, Labelled, Task
from tests.planted import accuracy_on, planted_case

NOBODY = Labelled(np.arange(0), np.arange(0))


def table(labels, seed=0):
    """Six columns, in which each class is a blob, and their kNN graph."""
    noise = np.random.default_rng(seed).standard_normal((len(labels), 6), np.float32)
    features = 8 * np.eye(6, dtype=np.float32)[labels] + noise
    return KnnGraph().transform(Graph(features, None, np.arange(len(labels))))


def fitted(graph, labels, num_known, labels_per_class, **settings):
    """An open-set model that had no validation label, and the details that it recorded."""
    firsts = [np.flatnonzero(labels == label)[:labels_per_class] for label in range(num_known)]
    nodes, names = np.sort(np.concatenate(firsts)), tuple(map(str, range(num_known)))
    train = Labelled(nodes, labels[nodes])
    task = Task("open_set", graph, graph, graph, train, NOBODY, graph.rows, names, open_set=True)
    model = Recommended(**{"width": 16, "self_training": 1} | settings)
    with runtime.using(runtime.Runtime()) as run:
        model.fit(task)
    return model, run.notes


def test_groups_new_classes_without_validation_and_scores_new_rows_after_saving(tmp_path):
    labels = np.arange(200) % 5
    model, notes = fitted(table(labels), labels, num_known=3, labels_per_class=6)
    assert notes["num_new_classes"] == 2

    write_tree(tmp_path / "model", model.state())
    loaded = Recommended(width=16)
    loaded.restore(read_tree(tmp_path / "model"))
    prediction = loaded.predict(table(labels, seed=1))
    assert (prediction.labels == labels.clip(max=3)).mean() > 0.95
    commonest = [np.bincount(prediction.clusters[labels == c]).argmax() for c in range(5)]
    assert commonest[:3] == [0, 1, 2]
    assert sorted(commonest[3:]) == [3, 4]


@pytest.mark.parametrize("sizes", [(80, 80, 80), (200, 20, 20)])
def test_flags_few_rows_when_no_class_is_new_even_if_labels_are_not_in_proportion(sizes):
    labels = np.repeat([0, 1, 2], sizes)
    graph = table(labels)
    model, _ = fitted(graph, labels, num_known=3, labels_per_class=10)
    assert (model.predict(graph).labels == labels).mean() > 0.95


@pytest.mark.parametrize("labels", [[0, 1], [0, 1, 0, 1, 0, 1]])
def test_one_label_a_class_in_a_tiny_table(labels):
    labels = np.array(labels)
    graph = table(labels)
    model, _ = fitted(graph, labels, num_known=2, labels_per_class=1)
    np.testing.assert_array_equal(model.predict(graph).labels, labels)


@pytest.mark.parametrize("features", [np.ones((12, 3), "f"), sp.csr_array((12, 3), dtype="f")])
def test_identical_rows_give_probabilities(features):
    graph = Graph(features, sp.csr_array((12, 12), dtype="f"), np.arange(12))
    model, _ = fitted(graph, np.arange(12) % 2, num_known=2, labels_per_class=2)
    np.testing.assert_allclose(model.predict(graph).probabilities.sum(axis=1), 1, atol=1e-5)


def test_random_edges_get_little_weight():
    case = planted_case("none", num_nodes=400)
    ends = np.random.default_rng(0).integers(400, size=(2, 4000))
    graph = replace(case.task.source, adjacency=undirected(*ends, 400))
    model = Recommended()
    with runtime.using(runtime.Runtime()) as run:
        model.fit(replace(case.task, source=graph, validation=graph, target=graph))
    weights = run.notes["view_weights"]
    assert weights["linked"] + weights["two_hops"] < 0.2 * sum(weights.values())
    assert accuracy_on(case, model.predict(graph)) > 0.9


def test_learns_on_one_graph_and_classifies_another():
    source, other = (planted_case("none", num_nodes=400, seed=seed) for seed in (0, 1))
    target = replace(other.task.target, rows=np.arange(400, 800))
    model = Recommended()
    model.fit(replace(source.task, shift="cross_graph", target=target, queries=np.arange(400)))
    assert accuracy_on(other, model.predict(target)) > 0.9


def test_a_word_of_one_graph_alone_is_left_out_of_the_embedding():
    source, other = (planted_case("none", num_nodes=400, seed=seed) for seed in (0, 1))

    def with_word(graph, value, rows):
        words = sp.hstack([graph.features, sp.csr_array(np.full((400, 1), value, np.float32))])
        return replace(graph, features=sp.csr_array(words), rows=rows)

    home = with_word(source.task.source, 0, np.arange(400))
    target = with_word(other.task.target, 1, np.arange(400, 800))
    graphs = {"source": home, "validation": home, "target": target}
    model = Recommended()
    model.fit(replace(source.task, shift="cross_graph", queries=np.arange(400), **graphs))
    here, there = (model.views_.embedding_.transform(g.features) for g in (home, target))
    assert np.linalg.norm(here.mean(axis=0) - there.mean(axis=0)) < 0.5 * here.std(axis=0).max()
    assert accuracy_on(other, model.predict(target)) > 0.9


def test_works_with_every_part_switched_off():
    case = planted_case("open_set")
    switches = ["edge_views", "similarity_views", "weigh_views", "match_shares"]
    model = Recommended(self_training=0, label_shift_steps=0, **dict.fromkeys(switches, False))
    model.fit(case.task)
    assert accuracy_on(case, model.predict(case.task.target)) > 0.8


@pytest.mark.parametrize(
    "name", ["width", "self_training", "false_alarms", "false_discoveries", "num_new_classes"]
)
def test_a_setting_out_of_range_is_named(name):
    with pytest.raises(UsageError, match=f"model.{name} must be"):
        Recommended(**{name: -1})


def test_a_large_graph_is_held_narrower_and_in_half_precision(monkeypatch):
    case = planted_case("open_set")
    for name, value in {"_MOST_FULL_CELLS": 0, "_MOST_CELLS": 1, "_NARROWEST": 24}.items():
        monkeypatch.setattr(views, name, value)
    model = Recommended()
    model.fit(case.task)
    own = model.views_.transform(case.task.target)["own"]
    assert own.dtype == np.float16 and own.shape[1] <= 24
    assert accuracy_on(case, model.predict(case.task.target)) > 0.8


def test_a_large_table_without_edges_is_never_held_whole(monkeypatch):
    case = planted_case("open_set")
    graph = replace(case.task.target, adjacency=sp.csr_array(case.task.target.edges.shape))
    task = replace(case.task, source=graph, validation=graph, target=graph)
    whole, in_part = Recommended(), Recommended()
    whole.fit(task)
    monkeypatch.setattr(views, "_ENOUGH_ROWS", len(graph) - 100)
    in_part.fit(task)
    assert not in_part._seen[graph]
    found = in_part.predict(graph)
    assert accuracy_on(case, found) > accuracy_on(case, whole.predict(graph)) - 0.05
    some = np.array([7, 3, 90])
    apart = in_part.predict_nodes(graph, some)
    np.testing.assert_allclose(apart.probabilities, found.probabilities[some], atol=1e-4)


def test_the_search_by_bundles_finds_the_nearest_references():
    points, references = np.split(unit_rows(np.random.default_rng(0).random((1605, 8))), [600])
    expected = np.argsort(-points @ references.T, axis=1)[:, :5]
    np.testing.assert_array_equal(nearest_directions(points, references, 5), expected)


def test_edges_are_leaned_on_in_another_graph_only_if_the_source_bears_them_out():
    source, other = (planted_case("none", num_nodes=400, seed=seed).task for seed in (0, 1))

    def views_used(order):
        home = replace(source.source, adjacency=source.source.edges[order][:, order])
        target = replace(other.target, rows=np.arange(400, 800))
        graphs = {"source": home, "validation": home, "target": target}
        model = Recommended()
        model.fit(replace(source, shift="cross_graph", queries=np.arange(400), **graphs))
        return {member.view for member in model.members_}

    assert views_used(np.arange(400)) == {views.FAR}
    assert views_used(np.random.default_rng(0).permutation(400)) != {views.FAR}
