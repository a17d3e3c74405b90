"""Whether labelled nodes can be told from the rest. It reads no label, and trains no model."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from srnc_exp import runtime
from srnc_exp.numerics.neighbours import inner_products
from srnc_exp.numerics.scaling import reciprocal, unit_rows
from srnc_exp.store.row_keys import first_copies
from srnc_exp.task import Graph, Matrix

_MOST_LABELLED, _MOST_OTHERS = 500, 1000  # nodes that are compared
_FEWEST = 10
_NEIGHBOURS = 10  # by their features
_WALKS, _HOPS = 30, 3  # random ones from each node, so that the cost does not grow with the graph
_UNLIKE = 0.6  # area under the ROC curve. New classes alone move it, so open-set shift needs more.
_UNLIKE_OPEN_SET = 0.7
_STANDARD_ERRORS = 4.0  # nodes that are each other's neighbours make some measures noisier


@dataclass(frozen=True)
class Nodes:
    """Some nodes of a graph, with the class that the model gives each."""

    graph: Graph
    edges: sp.csr_array | None  # the dataset's own: a learned graph leads to the labelled nodes
    positions: np.ndarray
    classes: np.ndarray

    def sample(self, most: int, generator: np.random.Generator) -> "Nodes":
        """Without copies, which a drawn split keeps on one side."""
        kept = generator.permutation(len(self.positions))[:most]
        kept = kept[np.unique(first_copies(self.graph.features[self.positions[kept]]))]
        return Nodes(self.graph, self.edges, self.positions[kept], self.classes[kept])


def differences(labelled: Nodes, others: Nodes, open_set: bool) -> dict[str, float]:
    """By name, the area under the ROC curve of each measure that tells the two apart.

    It must do so overall, which chance alone cannot explain, and also within predicted classes,
    which an even number of labels for each class cannot explain.
    """
    generator, found = runtime.generator("label bias"), {}
    is_labelled = np.isin(np.arange(len(labelled.graph)), labelled.positions)
    ours, theirs = (
        labelled.sample(_MOST_LABELLED, generator),
        others.sample(_MOST_OTHERS, generator),
    )
    if min(len(ours.positions), len(theirs.positions)) < _FEWEST:
        return {}
    classes = np.r_[ours.classes, theirs.classes]
    marks = np.arange(len(classes)) < len(ours.classes)
    least = _UNLIKE_OPEN_SET if open_set else _UNLIKE
    for name, values, favours_labelled in _measures(ours, theirs, is_labelled, generator):
        # New classes lie at the low end of these measures, so only the upper end is evidence.
        floor = np.median(values[marks]) if open_set and favours_labelled else -np.inf
        kept = values >= floor
        if (kept & ~marks).sum() < 0.02 * len(theirs.classes):
            kept[:] = True
        areas = [_area(values[kept], marks[kept], s) for s in (0 * classes[kept], classes[kept])]
        area = min(areas) if favours_labelled else max(min(areas), 1 - max(areas))
        if area >= least:
            found[name] = round(float(area), 2)
    return found


def _measures(
    ours: Nodes, theirs: Nodes, is_labelled: np.ndarray, generator: np.random.Generator
) -> Iterator[tuple[str, np.ndarray, bool]]:
    """Each one's name, its values, and whether bias can only raise those of labelled nodes."""
    rows = [side.graph.features[side.positions] for side in (ours, theirs)]
    features = sp.csr_array(sp.vstack(rows)) if sp.issparse(rows[0]) else np.vstack(rows)
    marks = np.arange(features.shape[0]) < len(ours.positions)
    yield "number of features that are not zero", (features != 0).sum(axis=1), False
    yield "mean features", _along_mean_gap(features, marks), True
    yield "place among the features", _labelled_among_nearest(features, marks, generator), True
    if ours.edges is None or theirs.edges is None:
        return
    sides = [(ours.edges, ours.positions), (theirs.edges, theirs.positions)]
    degrees = np.concatenate([np.diff(edges.indptr)[nodes] for edges, nodes in sides])
    yield "number of neighbours", degrees, False
    yield "clustering", np.concatenate([_clustering(*side, generator) for side in sides]), False
    if ours.graph is theirs.graph:
        nodes = np.r_[ours.positions, theirs.positions]
        yield (
            "place in the graph",
            _labelled_on_walks(ours.edges, nodes, is_labelled, generator),
            True,
        )


def _along_mean_gap(features: Matrix, marks: np.ndarray) -> np.ndarray:
    """Each half of the rows is projected on the gap between the two means in the other half."""
    values, odd = np.zeros(len(marks)), np.arange(len(marks)) % 2 == 1
    for half in (odd, ~odd):
        ours, theirs = half & marks, half & ~marks
        gap = (ours / ours.sum() - theirs / theirs.sum()) @ features
        projected = (features @ gap)[~half]
        values[~half] = (projected - projected.mean()) / (projected.std() + 1e-12)
    return values


def _labelled_among_nearest(
    features: Matrix, marks: np.ndarray, generator: np.random.Generator
) -> np.ndarray:
    order = generator.permutation(len(marks))  # so that ties favour neither side
    points = unit_rows(features[order])
    similarities = inner_products(points, points)
    np.fill_diagonal(similarities, -np.inf)
    nearest = np.argpartition(-similarities, _NEIGHBOURS)[:, :_NEIGHBOURS]
    return marks[order][nearest].mean(axis=1)[np.argsort(order)]


def _clustering(
    edges: sp.csr_array, nodes: np.ndarray, generator: np.random.Generator
) -> np.ndarray:
    starts = nodes.repeat(_WALKS)
    first, second = _step(edges, starts, generator), _step(edges, starts, generator)
    return _share(edges[first, second] != 0, among=first != second)


def _labelled_on_walks(
    edges: sp.csr_array, nodes: np.ndarray, is_labelled: np.ndarray, generator: np.random.Generator
) -> np.ndarray:
    starts = here = nodes.repeat(_WALKS)
    shares = []
    for _ in range(_HOPS):
        here = _step(edges, here, generator)
        shares.append(_share(is_labelled[here], among=here != starts))
    return np.mean(shares, axis=0)


def _step(edges: sp.csr_array, nodes: np.ndarray, generator: np.random.Generator) -> np.ndarray:
    """A random neighbour of each node, or the node itself if it has none."""
    starts, ends, reached = edges.indptr[nodes], edges.indptr[nodes + 1], nodes.copy()
    moves = ends > starts
    reached[moves] = edges.indices[generator.integers(starts[moves], ends[moves])]
    return reached


def _share(marks: np.ndarray, among: np.ndarray) -> np.ndarray:
    """For each node, over its walks."""
    hits, tries = (each.reshape(-1, _WALKS).sum(axis=1) for each in (marks & among, among))
    return hits * reciprocal(tries)


def _area(values: np.ndarray, marks: np.ndarray, strata: np.ndarray) -> float:
    """Van Elteren's area under the ROC curve within strata, or ½ if chance could explain it."""
    lead = pairs = variance = 0.0
    for stratum in np.unique(strata):
        members = strata == stratum
        size, ours = members.sum(), marks[members].sum()
        if 0 < ours < size:
            ordered = np.sort(values[members])
            below = sum(ordered.searchsorted(values[members], side) for side in ("left", "right"))
            ranks, weight = below / (2 * size) - 0.5, ours * (size - ours) / size
            lead += ranks[marks[members]].sum()
            pairs += weight
            variance += weight * ranks.var(ddof=1)
    return 0.5 + lead / pairs if abs(lead) > _STANDARD_ERRORS * variance**0.5 else 0.5
