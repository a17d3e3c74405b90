"""A graph in a MATLAB file: a matrix each for its edges, its features and its classes."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import scipy.sparse as sp

from srnc_exp import runtime
from srnc_exp.datasets.arrays import from_arrays
from srnc_exp.datasets.tables.limits import MAX_CELLS, MAX_ROWS, require_size
from srnc_exp.errors import UsageError, require
from srnc_exp.numerics.scaling import dense
from srnc_exp.task import UNLABELLED, Dataset

_NAMES = (
    ("network", "adj", "a"),
    ("attrb", "attributes", "features", "x"),
    ("group", "label", "labels", "gnd", "y"),
)


def read_mat(path: Path) -> Dataset:
    edges, features, classes = _matrices(path)
    count = edges.shape[0]
    features = np.empty((count, 0)) if features is None else features
    labels = None if classes is None else _labels(path, classes, count)
    dataset = from_arrays(features, labels, sp.csr_array(edges.T))
    runtime.say(f"Read {path.name}: {count:,} nodes with {features.shape[1]:,} features.")
    return replace(dataset, name=path.name)


def _matrices(path: Path) -> list[Any]:
    from scipy.io import loadmat, whosmat

    try:
        listing = {name.lower(): (name, shape, kind) for name, shape, kind in whosmat(path)}
        found = [next((listing[n] for n in names if n in listing), None) for names in _NAMES]
        require(
            found[0],
            f"{path} has no matrix of edges called network. It holds {', '.join(listing)}. Name "
            "the matrices network, attrb and group, or save the graph as two CSV tables.",
        )
        for _, shape, kind in filter(None, found):
            require_size(path, max(shape), 1, MAX_ROWS)
            is_small = kind == "sparse" or np.prod(shape, dtype=float) <= MAX_CELLS
            require(is_small, f"{path} is past the limit of {MAX_CELLS:,} cells.")
        content = loadmat(path, variable_names=[each[0] for each in found if each], spmatrix=False)
        matrices = [each and content[each[0]] for each in found]
        for matrix in matrices:
            require(matrix is None or matrix.dtype.kind in "biuf", f"{path} must hold numbers.")
        return matrices
    except UsageError:
        raise
    except Exception as error:  # SciPy's reader has no one error for a damaged file
        cure = "In MATLAB, save it with -v7."
        raise UsageError(f"Cannot read {path} as a MATLAB file ({error}). {cure}") from None


def _labels(path: Path, classes: Any, count: int) -> np.ndarray:
    """From a class number for each node, or from a column of 0 and 1 for each class."""
    if 1 in classes.shape:
        values = dense(classes).ravel()
        require((values == values.round()).all(), f"The labels in {path} are no whole numbers.")
        return values.astype(np.int64)
    require(classes.shape[0] == count, f"The labels in {path} need a row for each node.")
    marks = sp.csr_array(classes != 0)
    counts = marks.sum(axis=1)
    if several := (counts > 1).sum():
        runtime.warn(
            "several_labels",
            f"{several:,} nodes of {path.name} have several classes, and are read as unlabelled.",
        )
    return np.where(counts == 1, marks.argmax(axis=1), UNLABELLED)
