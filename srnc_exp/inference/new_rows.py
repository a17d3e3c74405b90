"""Predictions for new rows, which join the saved ones in one graph."""

from dataclasses import replace

import numpy as np
import scipy.sparse as sp

from srnc_exp import runtime
from srnc_exp.errors import require
from srnc_exp.evaluation.groups import candidate_groups
from srnc_exp.evaluation.metrics import unknown_score
from srnc_exp.evaluation.numbering import renumbered
from srnc_exp.inference.predictions import Predictions
from srnc_exp.inference.saved_model import Rows, SavedModel
from srnc_exp.nn.random import seeded
from srnc_exp.nn.scaling import dense
from srnc_exp.task import UNLABELLED, Dataset, Graph, Matrix, NodePredictions


def apply(saved: SavedModel, new: Dataset | None = None) -> Predictions:
    """Predict `new`, or else the saved rows.

    `new.adjacency` is over its own rows, which the saved rows may follow.
    """
    graph, positions = saved.rows.graph, np.arange(len(saved.rows.ids))
    ids, labels, names = saved.rows.ids, saved.rows.labels, saved.class_names
    if new is not None:
        require(
            saved.model.inductive,
            f"{type(saved.model).__name__} scores only the rows that it was trained with. Add the "
            "new rows to those and train again, or use a model such as model=recommended.",
        )
        graph, positions = _joined(saved.rows, new)
        ids, (labels, names) = new.node_ids(), _labels_in_terms_of(saved, new)
    seen = _as_seen(saved, graph)
    with seeded("predict"):
        prediction = saved.model.predict(seen)

    probabilities = np.zeros((len(ids), len(names)), np.float32)
    probabilities[:, : prediction.probabilities.shape[1]] = prediction.probabilities[positions]
    nodes = NodePredictions(
        ids,
        np.append(saved.rows.split, "")[np.minimum(positions, len(saved.rows.ids))],
        labels,
        prediction.labels[positions],
        probabilities,
        names,
        None if prediction.clusters is None else prediction.clusters[positions],
        unknown_score(prediction, len(names) - 1)[positions] if saved.open_set else None,
        cluster_details=prediction.cluster_details,
    )
    nodes = renumbered(nodes, saved.settings.get("cluster_numbers"))
    if not saved.open_set:
        return Predictions.of(nodes, saved, [])
    text = None if seen.text is None else seen.text[positions]
    own = Graph(seen.features[positions], None, positions, text)
    columns = graph.features[positions]
    return Predictions.of(nodes, saved, candidate_groups(nodes, own, columns, saved.feature_names))


def graph_of(saved: SavedModel) -> sp.csr_array:
    """The edges among the saved rows: those that the model learned, or else those that it saw."""
    seen = _as_seen(saved, saved.rows.graph)
    learned = getattr(saved.model, "learned_graph", None)
    return learned(seen) if learned else seen.edges


def _as_seen(saved: SavedModel, graph: Graph) -> Graph:
    """The graph after the saved vocabulary, scaling and graph rule."""
    with seeded("features"):
        graph = saved.features.transform(graph)
    with seeded("graph"):
        return saved.graph.transform(graph)


def _joined(saved: Rows, new: Dataset) -> tuple[Graph, np.ndarray]:
    """The saved graph with the new rows after it, and the position of each of those."""
    old = saved.graph
    inputs = [
        f"{data.features.shape[1]:,} feature columns{'' if data.text is None else ' and text'}"
        for data in (old, new)
    ]
    require(inputs[0] == inputs[1], f"The model takes {inputs[0]}, and {new.name} has {inputs[1]}.")
    is_dense = isinstance(old.features, np.ndarray)
    features = dense(new.features) if is_dense else sp.csr_array(new.features)
    positions = _saved_positions(saved, replace(new, features=features))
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
    joined = replace(
        old,
        features=np.vstack(blocks) if is_dense else sp.vstack(blocks, "csr"),
        adjacency=adjacency,
        rows=np.r_[old.rows, old.rows[-1] + 1 + np.arange(len(added))],
        text=None if old.text is None or new.text is None else np.r_[old.text, new.text[added]],
    )
    return joined, positions


def _saved_positions(saved: Rows, new: Dataset) -> np.ndarray:
    """For each new row, the saved row with the same id and content, or -1."""
    by_id = {node: position for position, node in enumerate(saved.ids.tolist())}
    positions = np.array([by_id.get(node, -1) for node in new.node_ids().tolist()])
    rows = np.flatnonzero(positions >= 0)
    differences: Matrix = saved.graph.features[positions[rows]] != new.features[rows]
    changed = differences.sum(axis=1) > 0
    if saved.graph.text is not None and new.text is not None:
        changed |= saved.graph.text[positions[rows]] != new.text[rows]
    positions[rows[changed]] = -1
    return positions


def _moved(adjacency: sp.csr_array, places: np.ndarray, size: int) -> sp.csr_array:
    edges, places = adjacency.tocoo(), places.astype(np.int32)
    return sp.csr_array((edges.data, (places[edges.row], places[edges.col])), (size, size))


def _labels_in_terms_of(saved: SavedModel, new: Dataset) -> tuple[np.ndarray, tuple[str, ...]]:
    """Classes that the model lacks are `unknown` if it can say so, and otherwise come last."""
    names = saved.class_names
    if not saved.open_set:
        names += tuple(name for name in new.class_names if name not in names)
    classes = [names.index(name) if name in names else len(names) - 1 for name in new.class_names]
    return np.array([*classes, UNLABELLED])[new.labels], names
