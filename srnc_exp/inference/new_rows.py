"""Predictions for new rows, which join the saved ones in one graph."""

import sys
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from typing import Any

import numpy as np
import scipy.sparse as sp

from srnc_exp import runtime
from srnc_exp.errors import require
from srnc_exp.evaluation.groups import candidate_groups
from srnc_exp.evaluation.metrics import unknown_score
from srnc_exp.evaluation.numbering import renumbered
from srnc_exp.features.blank import abstain, warn_of_wordless
from srnc_exp.inference import drift
from srnc_exp.inference.predictions import Predictions
from srnc_exp.inference.saved_model import Rows, SavedModel
from srnc_exp.nn.scaling import dense
from srnc_exp.store.row_keys import positions_among, row_keys
from srnc_exp.task import UNLABELLED, Dataset, Graph, Matrix, NodePredictions

Applied = Predictions  # its name in the release


def apply(saved: SavedModel, new: Dataset | None = None) -> Predictions:
    """Predict `new`, or else the saved rows.

    `new.adjacency` is over its own rows, which the saved rows may follow.
    """
    graph, positions = saved.rows.graph, np.arange(len(saved.rows.ids))
    if new is not None:
        require(
            saved.model.inductive,
            f"{type(saved.model).__name__} scores only the rows that it was trained with. Add the "
            "new rows to those and train again, or use a model such as model=recommended.",
        )
        graph, positions = _joined(saved.rows, new)
    seen, verdict = _as_seen(saved, graph), None
    warn_of_wordless(seen, positions)
    nodes = _predicted(saved, seen, positions)
    if new is not None:
        labels, names = labels_in_terms_of(saved.class_names, saved.open_set, new)
        padded = np.pad(nodes.probabilities, [(0, 0), (0, len(names) - len(saved.class_names))])
        nodes = replace(
            nodes, ids=new.node_ids(), labels=labels, class_names=names, probabilities=padded
        )
        verdict = _drift(saved, seen, positions, nodes, graph.features)
    groups = []
    if saved.open_set:
        text = None if seen.text is None else seen.text[positions]
        own = Graph(seen.features[positions], None, positions, text)
        groups = candidate_groups(nodes, own, graph.features[positions], saved.feature_names)
    return Predictions.of(nodes, saved, groups, verdict)


def predict_saved_rows(saved: SavedModel) -> tuple[Graph, NodePredictions]:
    seen = _as_seen(saved, saved.rows.graph)
    return seen, _predicted(saved, seen, np.arange(len(seen)))


def _predicted(saved: SavedModel, seen: Graph, nodes: np.ndarray) -> NodePredictions:
    """The predictions for these nodes of a graph that starts with the saved rows."""
    rows, names = saved.rows, saved.class_names
    num_known, saved_row = len(names) - saved.open_set, np.minimum(nodes, len(rows.ids))
    with _seeded("predict"):
        prediction = saved.model.predict_nodes(seen, nodes)
    blank = None if seen.blank is None else seen.blank[nodes]
    prediction = abstain(prediction, replace(seen, blank=blank), num_known)
    probabilities = np.zeros((len(nodes), len(names)), np.float32)
    probabilities[:, : prediction.probabilities.shape[1]] = prediction.probabilities
    found = NodePredictions(
        np.append(rows.ids.astype(object), "")[saved_row],
        np.append(rows.split, "")[saved_row],
        np.append(rows.labels, UNLABELLED)[saved_row],
        prediction.labels,
        probabilities,
        names,
        prediction.clusters,
        unknown_score(prediction, num_known) if saved.open_set else None,
        prediction.cluster_details,
    )
    return renumbered(found, saved.settings.get("cluster_numbers"))


def _drift(
    saved: SavedModel, seen: Graph, positions: np.ndarray, nodes: NodePredictions, columns: Matrix
) -> dict[str, Any] | None:
    """Only the rows that are new to the model are judged, and only those with something in them."""
    usable = np.ones(len(seen), bool) if seen.blank is None else ~seen.blank
    old = np.flatnonzero(usable[: len(saved.rows.ids)])
    is_new = positions >= len(saved.rows.ids)
    if not saved.rows.by_id:  # without its repeats of common rows, a calm batch would look strange
        is_new |= positions != np.arange(len(positions))
    is_new &= usable[positions]
    if min(len(old), is_new.sum()) < drift.FEWEST_ROWS:
        return None
    usual = saved.settings.get("usual") or drift.usual_counts(_predicted(saved, seen, old))
    ids = np.empty(len(seen), object)
    ids[positions] = nodes.ids
    rows = drift.compare_rows(seen, old, positions[is_new], ids, columns, saved.feature_names)
    return drift.drift_of(nodes.predictions[is_new], usual, saved.class_names, saved.open_set, rows)


def _seeded(stream: str) -> AbstractContextManager[None]:
    if "torch" not in sys.modules:  # then no step draws from it
        return nullcontext()
    from srnc_exp.nn.random import seeded

    return seeded(stream)


def graph_of(saved: SavedModel) -> sp.csr_array:
    """The edges among the saved rows: those that the model learned, or else those that it saw."""
    seen = _as_seen(saved, saved.rows.graph)
    learned = getattr(saved.model, "learned_graph", None)
    return learned(seen) if learned else seen.edges


def _as_seen(saved: SavedModel, graph: Graph) -> Graph:
    """The graph after the saved vocabulary, scaling and graph rule."""
    with _seeded("features"):
        graph = saved.features.transform(graph)
    with _seeded("graph"):
        return saved.graph.transform(graph)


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


def _joined(saved: Rows, new: Dataset) -> tuple[Graph, np.ndarray]:
    """The saved graph with the new rows after it, and the position of each of those."""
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
    joined = replace(
        old,
        features=np.vstack(blocks) if is_dense else sp.vstack(blocks, "csr"),
        adjacency=adjacency,
        rows=np.r_[old.rows, old.rows[-1] + 1 + np.arange(len(added))],
        text=None if old.text is None else np.r_[old.text, text[added]],
    )
    return joined, positions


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
