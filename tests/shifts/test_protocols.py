import numpy as np
import pytest

from srnc_exp import runtime
from srnc_exp.errors import UsageError
from srnc_exp.evaluation.scoreboard import Scoreboard
from srnc_exp.shifts.detection import Detection
from srnc_exp.shifts.discovery import Discovery
from srnc_exp.task import Prediction
from tests.planted import planted_dataset

DATASET = planted_dataset(640, 8)  # 20 training, 20 validation and 40 test nodes of each class


def test_discovery_labels_a_tenth_of_three_classes_in_four_as_the_seed_draws_them():
    drawn = set()
    for seed in range(3):
        with runtime.using(runtime.Runtime(seed=seed)):
            (case,) = Discovery().apply(DATASET).cases
        assert np.bincount(case.task.train.labels).tolist() == [2] * 6
        assert np.bincount(case.task.val.labels).tolist() == [20] * 6
        assert len(case.answers) == 320 and len(case.task.source) == 640
        drawn.add(tuple(case.task.train.nodes))
    assert len(drawn) == 3


@pytest.mark.parametrize(("grouped", "accuracy", "groups"), [(True, 1, 2), (False, 7 / 8, 1)])
def test_discovery_scores_known_classes_and_groups_as_one_clustering(grouped, accuracy, groups):
    scenario = Discovery().apply(DATASET)
    (case,), board = scenario.cases, Scoreboard(scenario)
    perfect = Prediction(np.eye(7)[scenario.dataset.labels], DATASET.labels if grouped else None)
    board.score(case, case.task, {case.task.target: perfect})
    scores = board.metrics()["test"]
    assert (scores["matched_accuracy"], scores["num_groups"]) == (accuracy, groups)
    assert (scores["num_found"], scores["known_accuracy"]) == (2, 1)  # half a group counts
    assert scores["false_discovery_rate"] == 0
    assert (scores["ari"] == 1) == (scores["nmi"] == pytest.approx(1)) == grouped


@pytest.mark.parametrize(("share", "sizes"), [(None, (100, 100, 360)), (0.1, (40, 40, 480))])
def test_detection_tests_every_new_node_and_no_unscored_one(share, sizes):
    shift = Detection(hidden=["class 0", "class 1"], unscored="class 2", train_share=share)
    (case,) = shift.apply(DATASET).cases
    task = case.task
    assert (len(task.train), len(task.val), len(case.answers)) == sizes
    assert task.num_known == task.num_trained == 5 and not task.validates_unknown
    assert (case.answers.labels == task.unknown).sum() == 160
    used = np.r_[task.train.nodes, task.val.nodes, case.answers.nodes]
    assert 2 not in DATASET.labels[used] and len(task.source) == 640


def test_impossible_shares_are_refused():
    with pytest.raises(UsageError, match="label_share"):
        Discovery(label_share=10)
    with pytest.raises(UsageError, match="leave some nodes"):
        Detection(train_share=0.9)
