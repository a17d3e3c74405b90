import numpy as np
import pytest
from sklearn.metrics import average_precision_score, f1_score, roc_auc_score, roc_curve

from srnc_exp.evaluation.metrics import (
    calibration_error,
    classification_metrics,
    confusion_matrix,
    open_set_metrics,
)


@pytest.mark.parametrize("seed", range(5))
def test_f1_equals_scikit_learns_when_classes_are_absent(seed):
    labels, predicted = np.random.default_rng(seed).integers(6, size=(2, 8))
    scores = classification_metrics(confusion_matrix(labels, predicted, 7))
    for average in ("micro", "macro"):
        expected = f1_score(labels, predicted, average=average)
        assert scores[f"{average}_f1"] == pytest.approx(expected)


def test_macro_recall_is_the_mean_over_true_classes():
    confusion = np.array([[3, 1, 0], [0, 1, 1], [0, 0, 0]])
    assert classification_metrics(confusion)["macro_recall"] == (3 / 4 + 1 / 2) / 2


def test_open_set_metrics_worked_out_by_hand():
    score, is_unknown = np.array([0.1, 0.2, 0.4, 0.3, 0.9]), np.arange(5) >= 3
    expected = {"unknown_recall": 0.5, "false_alarm_rate": 1 / 3, "auroc": 5 / 6, "fpr95": 1 / 3}
    expected |= {"aupr": (1 + 2 / 3) / 2, "aupr_known": (1 + 1 + 3 / 4) / 3, "fpr95_known": 1 / 2}
    assert open_set_metrics(is_unknown, score > 0.35, score) == pytest.approx(expected)
    assert set(open_set_metrics(score > 1, score > 0.35, score)) == {"false_alarm_rate"}


def test_calibration_error_weighs_each_bin_by_its_nodes():
    confidence, correct = np.array([1.0, 1, 1, 0.5]), np.array([True, True, False, True])
    assert calibration_error(confidence, correct) == pytest.approx((1 + 0.5) / 4)


@pytest.mark.parametrize("seed", range(5))
def test_curves_equal_scikit_learns_when_scores_tie(seed):
    generator = np.random.default_rng(seed)
    is_unknown = generator.random(200) < 0.3
    score = np.round(generator.normal(size=200) + is_unknown, seed % 3)
    found = open_set_metrics(is_unknown, score > 0, score)
    false_rate, recall, _ = roc_curve(is_unknown, score, drop_intermediate=False)
    assert found["auroc"] == pytest.approx(roc_auc_score(is_unknown, score))
    assert found["aupr"] == pytest.approx(average_precision_score(is_unknown, score))
    assert found["aupr_known"] == pytest.approx(average_precision_score(~is_unknown, -score))
    assert found["fpr95"] == false_rate[np.argmax(recall >= 0.95)]
