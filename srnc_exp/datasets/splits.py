"""Splits that are drawn, or chosen among a dataset's published ones."""

from collections.abc import Sequence

import numpy as np

from srnc_exp.datasets.leaks import originals
from srnc_exp.errors import require
from srnc_exp.task import UNLABELLED, Dataset, Split

NUM_VAL, NUM_TEST = 500, 1000


def draw_split(labels: np.ndarray, seed: int = 0, labels_per_class: int = 20) -> Split:
    """Planetoid's sizes: of the shuffled nodes, 500 validate, 1,000 test and the rest may train.

    Where that leaves none, up to half of each class trains, and a third of the others validate.
    """
    order = np.random.default_rng(seed).permutation(len(labels))
    order = order[labels[order] != UNLABELLED]
    require(len(order), "The dataset has no labelled node to draw a split from.")
    val, test, rest = np.split(order, [NUM_VAL, NUM_VAL + NUM_TEST])
    if len(rest):
        train = first_of_each_class(labels, rest, np.full(labels.max() + 1, labels_per_class))
        return Split(train, np.sort(val), np.sort(test))
    counts = np.clip(np.bincount(labels[order]) // 2, 1, labels_per_class)
    return split_around(first_of_each_class(labels, order, counts), labels, seed)


def split_around(train: np.ndarray, labels: np.ndarray, seed: int = 0) -> Split:
    """Of the labelled nodes outside `train`, a random third validate and the others test."""
    others = np.setdiff1d(np.flatnonzero(labels != UNLABELLED), train)
    val, test = np.split(np.random.default_rng(seed).permutation(others), [len(others) // 3])
    return Split(train, np.sort(val), np.sort(test))


def first_of_each_class(labels: np.ndarray, nodes: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """The first `counts[c]` of `nodes` that have class c, for every c, sorted."""
    chosen = [nodes[labels[nodes] == label][:count] for label, count in enumerate(counts)]
    return np.sort(np.concatenate(chosen))


def numbered_split(masks: Sequence[np.ndarray], number: int | None) -> Split:
    """One of several splits. Each set's mask is nodes × splits, or one column that all share."""
    columns, number = [mask.reshape(len(mask), -1) for mask in masks], number or 0
    count = max(mask.shape[1] for mask in columns)
    require(
        number < count,
        f"The dataset has {count} splits, so dataset.split_seed must be from 0 to {count - 1}.",
    )
    return Split(*(np.flatnonzero(mask[:, number % mask.shape[1]]) for mask in columns))


def stratified_split(
    dataset: Dataset, seed: int, val_share: float, test_share: float, most_train: int | None
) -> Split:
    """The shares of each class of a user's rows.

    The shares are rounded so that every class keeps a row to train on. A copy goes with its
    original, or the model would be scored on rows that it has learned by heart.
    """
    labels, first = dataset.labels, originals(dataset)
    order = np.random.default_rng(seed).permutation(len(labels))
    order, sets = order[first[order] == order], np.full(len(labels), -1)
    for label in np.unique(labels[labels != UNLABELLED]):
        if len(rows := order[labels[order] == label]):
            num_val = min(round(val_share * len(rows)), len(rows) - 1)
            num_test = min(round(test_share * len(rows)), len(rows) - 1 - num_val)
            val, test, train = np.split(rows, [num_val, num_val + num_test])
            sets[train[:most_train]], sets[val], sets[test] = range(3)
    train, val, test = (np.flatnonzero(sets[first] == number) for number in range(3))
    return Split(train if most_train is None else train[first[train] == train], val, test)
