"""New rows as a trained model takes them: stored like its own, and in one graph with those."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import scipy.sparse as sp

from srnc_exp import runtime
from srnc_exp.errors import require
from srnc_exp.numerics.scaling import dense
from srnc_exp.store.row_keys import positions_among, row_keys
from srnc_exp.task import UNLABELLED, Dataset, Graph


@dataclass(frozen=True, eq=False)
class Rows:
    """The last graph of a run as it was loaded, and each node's id, label and split."""

    graph: Graph
    ids: np.ndarray
    labels: np.ndarray  # positions in the model's class names
    split: np.ndarray
    by_id: bool  # false: the ids only count the rows, and are no part of their identity


class Placed(NamedTuple):
    """Rows to predict. The arrays have one entry for each."""

    graph: Graph  # as it was read; it may hold other rows too
    seen: Graph  # the same after the model's feature step and graph source
    positions: np.ndarray
    ids: np.ndarray
    split: np.ndarray
    labels: np.ndarray
    class_names: tuple[str, ...]  # the model's, then those that only these rows have


def inputs_of(graph: Graph) -> dict[str, Any]:
    """What a model's rows are like, before its feature step."""
    return {
        "width": graph.num_features,
        "has_text": graph.text is not None and graph.text_is_input,
        "is_dense": isinstance(graph.features, np.ndarray),
        "indicators": graph.indicators,
    }


def graph_like(inputs: dict[str, Any], new: Dataset) -> Graph:
    """The new rows, stored as the model's own were."""
    graph = new.graph()
    wanted, found = (
        f"{given['width']:,} feature columns{' and text' * given['has_text']}"
        for given in (inputs, inputs_of(graph))
    )
    require(wanted == found, f"The model takes {wanted}, and {new.name} has {found}.")
    features = dense(new.features) if inputs["is_dense"] else sp.csr_array(new.features)
    return replace(graph, features=features, indicators=inputs["indicators"])


def joined(saved: Rows, new: Dataset) -> tuple[Graph, np.ndarray]:
    """The saved graph with the new rows after it, and the position of each of those.

    `new.adjacency` is over its own rows, which the saved rows may follow.
    """
    old = saved.graph
    features = graph_like(inputs_of(old), new).features
    is_dense = isinstance(features, np.ndarray)
    text = np.full(len(new), "", object) if new.text is None else new.text
    alike = replace(new, text=None if old.text is None else text)
    positions = positions_among(
        row_keys(old, saved.ids if saved.by_id else None),
        row_keys(alike, new.node_ids() if saved.by_id else None),
    )
    added = np.flatnonzero(positions < 0)
    positions[added] = len(old) + np.arange(len(added))
    size = len(old) + len(added)
    runtime.say(f"Rows that are new to the model: {len(added):,} of {len(new):,}.")

    blocks = [old.features, features[added]]
    adjacency = None
    if old.adjacency is not None:
        adjacency = _moved(old.adjacency, np.arange(len(old)), size)
        if new.adjacency is not None:
            places = np.r_[positions, np.arange(len(old))]
            adjacency = adjacency.maximum(_moved(new.adjacency, places, size))
        elif len(added):
            runtime.say("The saved rows have edges and the new ones none; dataset.edges adds some.")
    graph = replace(
        old,
        features=np.vstack(blocks) if is_dense else sp.vstack(blocks, "csr"),
        adjacency=adjacency,
        rows=np.r_[old.rows, old.rows[-1] + 1 + np.arange(len(added))],
        text=None if old.text is None else np.r_[old.text, text[added]],
    )
    return graph, positions


def _moved(adjacency: sp.csr_array, places: np.ndarray, size: int) -> sp.csr_array:
    edges, places = adjacency.tocoo(), places.astype(np.int32)
    return sp.csr_array((edges.data, (places[edges.row], places[edges.col])), (size, size))


def labels_in_terms_of(
    names: tuple[str, ...], open_set: bool, new: Dataset
) -> tuple[np.ndarray, tuple[str, ...]]:
    """Classes that the model lacks are `unknown` if it can say so, and otherwise come last."""
    if not open_set:
        names += tuple(name for name in new.class_names if name not in names)
    classes = [names.index(name) if name in names else len(names) - 1 for name in new.class_names]
    return np.array([*classes, UNLABELLED])[new.labels], names
