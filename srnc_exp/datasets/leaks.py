"""What in a user's rows would flatter a score: copies, and columns that restate the label."""

import numpy as np

from srnc_exp import runtime
from srnc_exp.numerics.scaling import dense
from srnc_exp.store.row_keys import first_copies
from srnc_exp.task import UNLABELLED, Dataset

_MOST_ROWS = 1000  # that are sampled
_MOST_ERRORS, _LEAST_EVIDENCE = 0.05, 8  # of the errors that chance would make; and their number


def originals(dataset: Dataset) -> np.ndarray:
    """For each labelled row, the first labelled row that it is a copy of. Others are their own."""
    first, rows = np.arange(len(dataset)), np.flatnonzero(dataset.labels != UNLABELLED)
    features, text = dataset.features[rows], None
    if dataset.text is not None and dataset.text_is_input:
        text = np.array([text.casefold() for text in dataset.text[rows]], object)
    first[rows] = rows[first_copies(features, text)]
    return first


def warn_of_telling_columns(dataset: Dataset, numbers: list[str], categories: list[str]) -> None:
    """The `numbers` name the first features, and the `categories` the blocks of indicators."""
    is_original = (originals(dataset) == np.arange(len(dataset))) & (dataset.labels != UNLABELLED)
    rows = np.random.default_rng(0).permutation(np.flatnonzero(is_original))[:_MOST_ROWS]
    cells, labels = dense(dataset.features[rows]), dataset.labels[rows]
    starts = cells.shape[1] - np.cumsum(dataset.indicators[::-1], dtype=int)[::-1]
    codes = [block @ np.arange(1, block.shape[1] + 1) for block in np.hsplit(cells, starts)[1:]]
    values = np.nan_to_num(np.column_stack([cells[:, : len(numbers)], *codes]), nan=np.inf)
    for column in np.flatnonzero(_tell(values, labels)) if len(rows) > 1 else ():
        runtime.warn(
            "category_repeats_label",
            f"Column {[*numbers, *categories][column]!r} alone gives the label away. If new rows "
            "will not have it, list it in dataset.ignore.",
        )


def _tell(values: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Whether rows that are neighbours by a column nearly always have the same class."""
    order = values.argsort(axis=0, kind="stable")
    ordered = np.take_along_axis(values, order, axis=0)
    tied, changed = ordered[1:] == ordered[:-1], labels[order[1:]] != labels[order[:-1]]
    is_quantity, shares = tied.mean(axis=0) < 0.5, np.bincount(labels) / len(labels)
    counted = tied | is_quantity  # codes have no order, so only equal ones are neighbours
    errors = (changed & counted).sum(axis=0) - is_quantity * (np.count_nonzero(shares) - 1)
    by_chance = (1 - shares @ shares) * counted.sum(axis=0)
    enough = by_chance >= _LEAST_EVIDENCE * np.where(is_quantity, np.count_nonzero(shares), 1)
    return enough & (errors <= _MOST_ERRORS * by_chance)
