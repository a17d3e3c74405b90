import numpy as np
import pytest
import scipy.sparse as sp
from sklearn.linear_model import LogisticRegression, Ridge

from srnc_exp import runtime
from srnc_exp.models.recommended.diffusion import Landmarks
from srnc_exp.models.recommended.heads import student_head, supervised_head, word_head
from srnc_exp.models.recommended.mixture import mixture_heads
from srnc_exp.models.recommended.pooling import Evidence, fit_pool
from srnc_exp.models.recommended.probabilities import balancing_offsets, label_shift, softmax
from srnc_exp.models.recommended.sample import draw_sample, evenly, joint_graph
from srnc_exp.numerics.diffusion import normalised, page_rank
from srnc_exp.numerics.embedding import Embedding
from srnc_exp.numerics.scaling import unit_rows
from srnc_exp.task import Graph, Labelled, Task
from tests.planted import planted_case, planted_dataset


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def one_hot(labels, num_classes):
    return np.eye(num_classes, dtype=np.float32)[labels]


def directions(labels, rng, noise=0.1):
    return unit_rows(one_hot(labels, 8) + noise * rng.standard_normal((len(labels), 8)))


def opinions(labels, num_classes=3):
    return np.log(0.97 * one_hot(labels, num_classes) + 0.01)[None]


def test_page_rank_reaches_its_closed_form(rng):
    step = normalised(planted_dataset(num_nodes=20).adjacency)
    start = rng.random((20, 3), np.float32)
    exact = 0.2 * np.linalg.solve(np.eye(20) - 0.8 * step.toarray(), start)
    np.testing.assert_allclose(page_rank(step, start, 0.2, steps=80), exact, atol=1e-5)


def test_a_landmark_is_not_its_own_neighbour(rng):
    points = rng.standard_normal((50, 8), np.float32)
    landmarks = Landmarks()
    landmarks.fit(points, rng)
    links = landmarks.links(landmarks.directions_)
    assert not links.diagonal().any()
    np.testing.assert_allclose(links.sum(axis=1), 1, atol=1e-6)


def test_an_idle_column_beside_words_is_not_a_main_direction(rng):
    dataset, idle = planted_dataset(), rng.standard_normal((160, 1), np.float32)
    features = sp.hstack([sp.csr_array(idle), dataset.features], format="csr")
    embedding = Embedding(16)
    embedding.fit(features, features[:60], dataset.labels[:60], rng)
    assert abs(np.corrcoef(idle.T, embedding.transform(features).T)[0, 1:4]).max() < 0.3


def test_balancing_gives_each_class_its_share(rng):
    logits, shares = rng.standard_normal((200, 3), np.float32), np.float32([0.7, 0.2, 0.1])
    balanced = softmax(logits + balancing_offsets(logits, shares))
    np.testing.assert_allclose(balanced.mean(axis=0), shares, atol=1e-3)


def test_label_shift_is_estimated_and_not_assumed(rng):
    def posteriors(share, count):
        position = rng.standard_normal(count) + np.where(rng.random(count) < share, 1, -1)
        return softmax(np.c_[-position, position].astype(np.float32))

    assert not label_shift(posteriors(0.5, 500), posteriors(0.5, 2000), steps=50).any()
    offsets = label_shift(posteriors(0.5, 5000), posteriors(0.8, 5000), steps=50)
    assert softmax(offsets[None])[0, 1] == pytest.approx(0.8, abs=0.04)


def test_supervised_head_decides_like_logistic_regression(rng):
    labels = np.arange(300) % 3
    points = directions(labels, rng, noise=0.6)
    found = supervised_head(points, one_hot(labels, 3)).probabilities(points).argmax(axis=1)
    assert (found == LogisticRegression(C=2).fit(points, labels).predict(points)).mean() > 0.98


def test_a_student_corrects_its_teacher(rng):
    labels = np.arange(300) % 3
    taught = np.where(rng.random(300) < 0.4, rng.integers(3, size=300), labels)
    points, few = directions(labels, rng), np.arange(3)
    head = student_head(points, few, one_hot(few, 3), one_hot(taught, 3), None, steps=2)
    assert (head.probabilities(points).argmax(axis=1) == labels).all()


def test_free_components_take_the_class_that_has_no_label(rng):
    labels, few = np.arange(300) % 3, np.array([0, 1, 3, 4, 6, 7])
    points, shares = directions(labels, rng), np.full(3, 1 / 3)
    heads = mixture_heads(points, few, one_hot(labels[few], 3), shares, rng)
    assert (sum(head.probabilities(points) for head in heads).argmax(axis=1) == labels).all()


def test_the_pool_drops_a_useless_member_and_calibrates_the_other(rng):
    logits = 1.5 * rng.standard_normal((2, 3000, 3), np.float32)
    labels = (logits[0] + rng.gumbel(size=(3000, 3))).argmax(axis=1)
    pool = fit_pool(Evidence(2 * logits, labels, logits, num_screened=0))
    np.testing.assert_allclose(pool.weights, [0.5, 0], atol=0.04)


def test_the_pool_finds_the_unknown_share_from_known_labels_alone():
    labels, crowd = np.arange(100) % 2, np.repeat([0, 1, 2], [350, 350, 300])
    evidence = Evidence(opinions(labels), labels, opinions(crowd), num_screened=100)
    pool = fit_pool(evidence)
    assert pool.probabilities(evidence.crowd)[:, 2].mean() == pytest.approx(0.3, abs=0.04)


def test_the_word_head_is_ridge_regression(rng):
    words = unit_rows(sp.csr_array(sp.random_array((40, 90), density=0.1, rng=rng, dtype="f")))
    targets = one_hot(np.arange(40) % 3, 3)
    exact = Ridge(fit_intercept=False).fit(words.toarray(), targets - targets.mean(axis=0))
    np.testing.assert_allclose(word_head(words, targets).weights, 8 * exact.coef_.T, atol=1e-3)


def test_thinning_keeps_a_rare_class(rng):
    labels = np.repeat([0, 1], [1000, 3])
    assert np.bincount(labels[evenly(labels, 50, rng)]).tolist() == [47, 3]


@pytest.mark.parametrize("shift", ["none", "open_set", "temporal"])
def test_no_fold_trains_on_a_validation_label_or_on_what_it_holds_out(shift, rng):
    task = planted_case(shift).task
    graph = joint_graph(task)
    sample = draw_sample(task, graph, rng)
    assert len(sample.folds) > 1
    for fold in sample.folds:
        assert not np.intersect1d(fold.train, fold.held_out).size
        assert np.isin(
            graph.rows[sample.nodes[fold.train]], task.source.rows[task.train.nodes]
        ).all()


def test_many_labels_of_known_classes_leave_those_classes_known(rng):
    """Such labels fit as well if every node is somewhat unknown."""

    beliefs = np.r_[np.eye(4)[:3], [[0, 0.5, 0, 0.5]]].astype(np.float32)  # the new class is like 1

    def opinions(labels):
        return np.log(beliefs[labels] + 0.1)[None]

    known, crowd = np.arange(3000) % 3, np.arange(2000) % 4
    pool = fit_pool(Evidence(opinions(known), known, opinions(crowd), num_screened=3000))
    chances = pool.probabilities(opinions(np.arange(4)))[:, -1]
    assert chances[:3].max() < 0.1
    assert chances[3] > 0.5


def test_a_known_class_that_the_members_take_for_unknown_stays_known():
    beliefs = [[0.97, 0.01, 0.01, 0.01], [0.01, 0.97, 0.01, 0.01], [0.001, 0.001, 0.098, 0.9]]
    logits = np.log(np.array([[*beliefs, [0.001, 0.001, 0.001, 0.997]]], np.float32))
    known, crowd = np.arange(600) % 3, np.arange(2000) % 4
    pool = fit_pool(Evidence(logits[:, known], known, logits[:, crowd], num_screened=600))
    chances = pool.probabilities(logits)[:, -1]
    assert chances[:3].max() < 0.3
    assert chances[3] > 0.5


@pytest.mark.parametrize(("queries_repeat_too", "num_kept"), [(False, 30), (True, 60)])
def test_copies_of_a_label_count_once_unless_the_queries_repeat_it_too(
    rng, queries_repeat_too, num_kept
):
    kinds = np.r_[np.arange(60) % 30, np.arange(60) % 30 + 30 * (not queries_repeat_too)]
    graph = Graph(rng.random((60, 8), np.float32)[kinds], None, np.arange(120))
    train, nobody = Labelled(np.arange(60), kinds[:60] % 2), Labelled(np.arange(0), np.arange(0))
    task = Task("none", graph, graph, graph, train, nobody, np.arange(60, 120), ("a", "b"))
    assert len(draw_sample(task, graph, rng).train) == num_kept


def test_page_rank_is_the_same_on_any_number_of_threads(rng):
    step = normalised(sp.random_array((2000, 2000), density=0.03, format="csr", rng=rng))
    start = rng.random((2000, 27), np.float32)
    alone = page_rank(step, start, 0.2, steps=3)
    with runtime.using(runtime.Runtime(threads=3)):
        np.testing.assert_array_equal(page_rank(step, start, 0.2, steps=3), alone)
