from dataclasses import replace

import numpy as np
import pytest

from srnc_exp.shifts.open_set import OpenSet, combination
from tests.planted import planted_dataset


@pytest.mark.parametrize("first_seed", [0, 17])
def test_any_35_consecutive_seeds_cover_coras_choices_once(first_seed):
    seeds = range(first_seed, first_seed + 35)
    assert len({tuple(combination(7, 3, seed)) for seed in seeds}) == 35


def test_a_vast_number_of_choices_is_sampled():
    assert len(set(combination(40, 10, 3))) == 10
    assert combination(40, 10, 3) == combination(40, 10, 3) != combination(40, 10, 4)


def test_hidden_classes_leave_training_but_stay_in_the_graph():
    scenario = OpenSet(hidden=["class 1", "class 2"]).apply(planted_dataset())
    (case,) = scenario.cases
    assert case.task.class_names == ("class 0", "class 3")
    assert scenario.dataset.class_names[-1] == "unknown"
    assert np.bincount(case.task.train.labels).tolist() == [10, 10]
    assert np.bincount(case.task.val.labels).tolist() == [10, 10, 20]
    assert np.bincount(case.answers.labels).tolist() == [20, 20, 40]
    assert len(case.task.target) == 160


def test_unknown_validation_labels_can_be_withheld():
    (case,) = OpenSet(1, val_unknown=False).apply(planted_dataset()).cases
    assert len(case.task.val) == 30
    assert not case.task.validates_unknown


def test_the_oracle_has_unknown_training_labels_and_says_so():
    scenario = OpenSet(1, oracle=True).apply(planted_dataset())
    assert scenario.cases[0].task.num_trained == 4
    assert scenario.details["oracle"]


def test_a_class_called_unknown_keeps_its_name():
    dataset = replace(planted_dataset(), class_names=("Unknown", "b", "c", "d"))
    names = OpenSet(hidden="d").apply(dataset).dataset.class_names
    assert names == ("Unknown", "b", "c", "unknown (new)")
