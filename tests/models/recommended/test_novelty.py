"""The parts that decide whether a node is new, and that group those that are."""

import numpy as np
import pytest

from srnc_exp.models.doubt import label_bias
from srnc_exp.models.recommended.checks import inseparability
from srnc_exp.models.recommended.detector import Detector
from srnc_exp.models.recommended.flags import Calibration, Judged, class_weights
from srnc_exp.models.recommended.nearness import Nearness
from srnc_exp.models.recommended.new_classes import Groups
from srnc_exp.models.recommended.novelty import Witnesses, fit_score
from srnc_exp.models.recommended.sample import Fold, Sample
from srnc_exp.numerics.scaling import unit_rows
from srnc_exp.task import UNLABELLED, Labelled


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def directions(labels, rng, width=8, noise=0.1):
    return unit_rows(np.eye(width)[labels] + noise * rng.standard_normal((len(labels), width)))


def judged(scores, labels=None):
    return Judged(
        np.array(scores), np.ones((len(scores), 1)) if labels is None else np.eye(2)[labels]
    )


def calibration_of(known, crowd, trusted=True):
    calibration = Calibration()
    calibration.fit(judged(known), np.zeros(len(known), int), np.ones(1), judged(crowd))
    if not trusted:
        calibration.distrust(judged(crowd), 1)
    return calibration


def test_a_label_is_judged_as_if_it_had_been_left_out(rng):
    labels = np.arange(90) % 3
    points, targets = directions(labels, rng, noise=0.4), np.eye(3, dtype="f")[labels]
    whole, validates = Nearness(), np.arange(20) == 19
    signs = whole.fit(points, np.arange(20), targets[:20], validates)
    without = Nearness().fit(points, np.arange(19), targets[:19], validates[:19])
    np.testing.assert_allclose(signs[19], without[19], atol=1e-4)
    np.testing.assert_allclose(whole.judge(points)[0][19:], signs[19:], atol=1e-4)


@pytest.mark.parametrize("new_share", [0.0, 0.3])
def test_the_share_of_new_nodes_is_found_from_known_labels_alone(new_share, rng):
    def witnesses(count, share):
        signs = rng.standard_normal((count, 2)) + 4 * (np.arange(count) < share * count)[:, None]
        return Witnesses(signs, np.eye(2)[np.arange(count) % 2])

    crowd = witnesses(2000, new_share)
    weights, offset = fit_score(witnesses(300, 0), np.arange(300) % 2, crowd, 300)
    assert (crowd.signs @ weights + offset > 0).mean() == pytest.approx(new_share, abs=0.02)


def test_p_values_count_the_labels_that_score_as_high():
    calibration = calibration_of(np.array([1.0, 3.0, 2.0]), np.zeros(1))
    np.testing.assert_allclose(calibration.p_values(judged([4, 3, 1.5, 0])), [0.25, 0.5, 0.75, 1])


@pytest.mark.parametrize("num_new", [0, 300])
def test_the_share_of_wrong_flags_is_bounded(num_new, rng):
    wrong, found = [], []
    for _ in range(200):
        is_new = np.arange(1000) < num_new
        scores = rng.standard_normal(1000) + 3 * is_new
        flagged = calibration_of(rng.standard_normal(200), scores).flags(judged(scores), None, 0.1)
        wrong.append((flagged & ~is_new).sum() / max(flagged.sum(), 1))
        found.append(flagged.sum())
    assert np.mean(wrong) <= 0.1
    assert np.mean(found) >= 0.8 * num_new


def test_a_thinly_labelled_class_counts_by_its_size(rng):
    labels, classes = np.repeat([0, 1], [190, 10]), np.repeat([0, 1], 500)
    known, crowd = (judged(rng.standard_normal(len(y)) + 5 * y, y) for y in (labels, classes))
    calibration = Calibration()
    calibration.fit(known, labels, class_weights(labels, crowd.classes), crowd)
    assert calibration.flags(crowd, None, None).mean() < 0.1


def test_few_nodes_are_flagged_when_the_p_values_cannot_be_trusted(rng):
    known, crowd = rng.standard_normal(200), rng.standard_normal(1000) + 5
    assert calibration_of(known, crowd, trusted=False).flags(judged(crowd), None, None).sum() == 50


def test_a_style_or_a_length_that_labels_avoid_is_bias(rng):
    classes, is_labelled = np.arange(600) % 4, np.arange(600) < 100
    points, lengths, everyone = directions(classes, rng), np.ones(600), np.ones(600, bool)
    styled = points + 0.5 * np.outer(~is_labelled, np.eye(8)[7])
    assert label_bias([points], lengths, classes, is_labelled, everyone) == 0.5
    assert label_bias([styled], lengths, classes, is_labelled, everyone) > 0.9
    assert label_bias([points], lengths + ~is_labelled, classes, is_labelled, everyone) > 0.9


def grouped(points, labels, num_known, rng, count=None):
    train, flagged = np.flatnonzero(labels < num_known)[: 5 * num_known], labels >= num_known
    groups = Groups()
    classes = np.where(flagged, UNLABELLED, labels)
    groups.fit(points, Labelled(train, labels[train]), classes, flagged, 1.0 * flagged, count, rng)
    return groups


@pytest.mark.parametrize("num_new", [0, 1, 4, 35])
def test_new_classes_are_counted(num_new, rng):
    labels = np.arange(30 * (5 + num_new)) % (5 + num_new)
    points = directions(labels, rng, width=40, noise=0.05)
    groups = grouped(points, labels, 5, rng)
    assert len(groups.centres_) == num_new
    assert (
        len(set(zip(labels[labels >= 5], groups.assign(points[labels >= 5]), strict=True)))
        == num_new
    )


def test_a_given_count_is_kept(rng):
    labels = np.arange(210) % 7
    assert len(grouped(directions(labels, rng), labels, 3, rng, count=2).centres_) == 2


def test_a_group_beside_a_known_class_is_its_variant(rng):
    labels = np.arange(250) % 5
    points = directions(labels, rng, noise=0.03)
    points[:, 7] += 0.5
    points[labels == 3, 1] += 1.5
    points[labels == 4, 7] -= 0.5
    groups = grouped(unit_rows(points), labels, 3, rng, count=2)
    details = groups.details(["a", "b", "c"])
    variant, apart = (details[3 + groups.assign(points[[node]])[0]] for node in (3, 4))
    assert (variant["variant"], variant["nearest_known"], apart["variant"]) == (True, "b", False)


@pytest.mark.filterwarnings("ignore:The known classes can hardly")
def test_the_limit_on_flags_tightens_by_degrees_as_classes_blur(rng):
    labels, crowd = np.arange(2000) % 2, np.linspace(1, 9, 1000)
    calibration, flagged = calibration_of(rng.standard_normal(200) - 5, crowd), []
    for num_wrong in range(400, 800, 10):
        predicted = np.r_[1 - labels[:num_wrong], labels[num_wrong:]]
        calibration.distrust(judged(crowd), inseparability(labels, predicted))
        flagged.append(calibration.flags(judged(crowd), None, None).mean())
    assert (flagged[0], flagged[-1]) == (1, 0.05)
    assert (np.diff(flagged) <= 0).all()
    assert np.diff(flagged).min() > -0.15


def test_a_style_that_all_classes_share_does_not_split_a_new_one(rng):
    labels, footers = np.arange(720) % 4, rng.integers(6, size=720)
    points = directions(labels, rng, width=16, noise=0.03) + 2 * np.eye(16)[8 + footers]
    assert len(grouped(unit_rows(points - points.mean(axis=0)), labels, 3, rng).centres_) == 1


def test_flags_fade_by_degrees_as_a_new_class_nears_the_known_ones(rng):
    known, noise = rng.standard_normal(2000) + 3, rng.standard_normal(4000) + 3
    crowds = [noise + gap * (np.arange(4000) < 1000) for gap in np.linspace(0, 1.5, 16)]
    flagged = [calibration_of(known, c).flags(judged(c), None, None).mean() for c in crowds]
    assert flagged[0] < 0.03 < 0.3 < flagged[-1]
    assert np.diff(flagged).max() < 0.07


def test_false_alarms_are_bounded_if_the_kept_model_doubts_a_class_more_than_a_fold(rng):
    classes = np.r_[np.arange(1200) % 4, np.arange(2000) % 5]  # the last class is new
    train, crowd = np.arange(1200), np.arange(1200, 3200)
    folds = [Fold(train, train[:0]), Fold(train[600:], train[:600])]
    labels = np.r_[classes[train], np.full(2000, UNLABELLED)]
    sample = Sample(np.arange(3200), labels, folds, crowd, num_screened=600)
    odds = np.where(classes == 4, 9, -6) + rng.standard_normal(3200)
    beliefs = np.eye(4)[classes % 4] * 0.96 + 0.01
    views = {"own": directions(classes, rng).astype(np.float32)}
    detector = Detector()
    kept, _ = detector.fit(sample, views, [odds + 8 * (classes == 0), odds], [beliefs] * 2, rng)
    flagged = detector.calibration_.flags(kept.of(crowd), 0.02, None)
    assert flagged[classes[crowd] < 4].mean() < 0.04
    assert flagged[classes[crowd] == 4].all()
