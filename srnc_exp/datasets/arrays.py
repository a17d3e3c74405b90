"""A Dataset from arrays or a PyTorch Geometric `Data`, for the Python API."""

from dataclasses import replace
from typing import Any

import numpy as np
import scipy.sparse as sp

from srnc_exp import runtime
from srnc_exp.datasets.edges import weighted
from srnc_exp.datasets.tables.columns import as_matrix
from srnc_exp.datasets.tables.frames import label_column, table_of
from srnc_exp.datasets.tables.labels import MAX_CLASSES, read_labels
from srnc_exp.datasets.tables.numbers import LARGEST
from srnc_exp.errors import UsageError, require
from srnc_exp.task import UNLABELLED, Dataset, Matrix, Split


def from_arrays(data: Any, labels: Any = None, edges: Any = None) -> Dataset:
    """Labels are integers or strings. The split is empty unless `data` has masks."""
    is_pyg = _is_pyg(data)
    values = data.x if is_pyg else data
    features = _features(np.empty((data.num_nodes, 0)) if is_pyg and values is None else values)
    count = features.shape[0]
    classes, names = _labels(data.y if is_pyg and labels is None else labels, count)
    adjacency = None
    if edges is None and is_pyg and data.edge_index is not None:
        adjacency = _adjacency(data.edge_index, _pyg_weights(data), count, directed=True)
    masks = [f"{name}_mask" for name in ("train", "val", "test")]
    sets = [_rows(data, mask, count) if is_pyg else np.empty(0, np.int64) for mask in masks]
    require(len(np.unique(np.r_[*sets])) == sum(map(len, sets)), "The masks must not overlap.")
    dataset = Dataset(
        "the data",
        features,
        classes,
        names,
        Split(*sets),
        adjacency,
        standardize=isinstance(features, np.ndarray) and features.size > 0,
        fixed_classes=False,
    )
    return with_edges(dataset, edges)


def with_edges(dataset: Dataset, edges: Any) -> Dataset:
    """`edges` are as `from_arrays` takes them."""
    if edges is None:
        return dataset
    return replace(dataset, adjacency=_adjacency(edges, None, len(dataset), sp.issparse(edges)))


def _is_pyg(data: Any) -> bool:
    # By name, since importing torch_geometric takes seconds.
    return any(base.__module__.startswith("torch_geometric.") for base in type(data).__mro__)


def _pyg_weights(data: Any) -> np.ndarray | None:
    """`from_networkx` calls them weight, and many datasets keep them as their one edge feature."""
    if data.edge_weight is not None:
        return _array(data.edge_weight).ravel()
    for name in ("weight", "edge_attr"):
        if name not in data or (values := _array(data[name])).shape[:1] != (data.num_edges,):
            continue
        least = 0 if values.dtype.kind == "f" else 1  # whole numbers from 0 are types of edges
        if values.size == len(values) and values.min(initial=1) >= least:
            return values.ravel()
        runtime.warn(
            "edge_features_unused",
            f"The edges' {name} is not used, since it is not one weight for each edge. To weigh "
            "the edges, put a number from 0 up for each in edge_weight.",
        )
    return None


def _array(values: Any, dtype: type | None = None) -> np.ndarray:
    return np.asarray(values.detach().cpu() if hasattr(values, "detach") else values, dtype)


def _features(values: Any) -> Matrix:
    try:
        if sp.issparse(values):
            matrix = sp.csr_array(values, dtype=np.float32, copy=True)
            matrix.sum_duplicates()
            matrix.eliminate_zeros()
        else:
            matrix = _array(values, np.float32).copy()
    except (TypeError, ValueError) as error:
        raise UsageError(f"The features must be numbers ({error}).") from None
    require(
        matrix.ndim == 2 and matrix.shape[0] > 0,
        f"The features must be rows × columns, and have the shape {matrix.shape}.",
    )
    require(
        not matrix.shape[1] or abs(matrix).max() <= LARGEST,
        f"The features must be finite numbers within ±{LARGEST:g}. Fill in the missing ones.",
    )
    return as_matrix(matrix)


def _labels(values: Any, count: int) -> tuple[np.ndarray, tuple[str, ...]]:
    labels = np.full(count, UNLABELLED) if values is None else _array(values)
    if labels.dtype.kind not in "iu":  # read as a column of a table is
        table = table_of({"row": np.arange(count)})
        return read_labels(table.having("label", label_column(values, table)), 1, False, [])
    require(
        labels.shape in ((count,), (count, 1)) and labels.min() >= UNLABELLED,
        f"The labels must be {count:,} integers, one per row, with -1 for unlabelled.",
    )
    labels = labels.ravel().astype(np.int64)
    used = np.unique(labels[labels != UNLABELLED])
    require(len(used) <= MAX_CLASSES, f"There can be at most {MAX_CLASSES:,} classes.")
    classes = np.where(labels == UNLABELLED, UNLABELLED, np.searchsorted(used, labels))
    return classes, tuple(map(str, used))


def _adjacency(edges: Any, weights: Any, count: int, directed: bool) -> sp.csr_array:
    if sp.issparse(edges):
        require(edges.shape == (count, count), f"An adjacency matrix must be {count} × {count}.")
        entries = sp.coo_array(edges)
        edges, weights = np.array(entries.coords), entries.data
    ends = _array(edges)
    require(
        ends.ndim == 2
        and len(ends) == 2
        and ends.dtype.kind in "iu"
        and ((ends >= 0) & (ends < count)).all(),
        f"The edges must be a 2 × edges array of row numbers from 0 to {count - 1}.",
    )
    weights = np.ones(ends.shape[1]) if weights is None else _array(weights, np.float64)
    require(
        weights.shape == ends.shape[1:] and ((weights >= 0) & (weights <= LARGEST)).all(),
        "Each edge's weight must be a finite number from 0 up.",
    )
    senders, receivers = ends.astype(np.int64)
    return weighted(senders, receivers, weights, count, directed)


def _rows(data: Any, name: str, count: int) -> np.ndarray:
    mask = _array(getattr(data, name, np.zeros(count)))
    require(mask.shape == (count,), f"{name} must have one truth value per node.")
    return np.flatnonzero(mask)
