"""The split of a dataset that has no public one."""

import numpy as np

from srnc_exp.errors import require
from srnc_exp.task import UNLABELLED, Split

NUM_VAL, NUM_TEST = 500, 1000


def draw_split(labels: np.ndarray, seed: int = 0, labels_per_class: int = 20) -> Split:
    """Planetoid's sizes: of the shuffled nodes, 500 validate, 1,000 test and the rest may train."""
    order = np.random.default_rng(seed).permutation(len(labels))
    order = order[labels[order] != UNLABELLED]
    val, test, rest = np.split(order, [NUM_VAL, NUM_VAL + NUM_TEST])
    require(
        len(rest),
        f"Drawing a split takes more than {NUM_VAL + NUM_TEST:,} labelled nodes, and there are "
        f"{len(order):,}. Leave dataset.split_seed and dataset.labels_per_class unset.",
    )
    train = [rest[labels[rest] == label][:labels_per_class] for label in np.unique(labels[rest])]
    return Split(np.sort(np.concatenate(train)), np.sort(val), np.sort(test))
