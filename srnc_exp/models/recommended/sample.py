"""The nodes that the model learns from, as one graph, and the ways their labels are held out."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from srnc_exp.models.unseen import share
from srnc_exp.store.row_keys import copies_differ, first_copies, row_keys
from srnc_exp.task import UNLABELLED, Graph, Labelled, Task

_MOST_TRAIN, _MOST_VAL = 30_000, 3000  # labels; a bound on cost
_ENOUGH_TO_WEIGH, _ENOUGH_TO_CALIBRATE = 100, 400  # held-out labels
_FOLDS = 4  # so that each member keeps three quarters of few labels
_MOST_COPIES = 2  # of one row in the crowd


@dataclass(frozen=True, eq=False)
class Fold:
    """Positions in the sample."""

    train: np.ndarray
    held_out: np.ndarray


@dataclass(frozen=True, eq=False)
class Sample:
    nodes: np.ndarray  # in the joint graph: training nodes, then validation nodes, then queries
    labels: np.ndarray
    folds: list[Fold]  # the first trains on all training labels, and holds out validation
    crowd: np.ndarray  # positions that stand for the nodes to be classified, shuffled
    num_screened: int  # see `pooling.Evidence`

    @property
    def train(self) -> Labelled:
        """In the joint graph."""
        taught = self.folds[0].train
        return Labelled(self.nodes[taught], self.labels[taught])

    @property
    def held_out(self) -> list[np.ndarray]:
        return [fold.held_out for fold in self.folds]

    def crowds(self, most: int | None = None) -> list[np.ndarray]:
        """A part of the crowd for each fold, to compare with what that fold holds out."""
        return np.array_split(self.crowd[:most], len(self.folds))

    def unlabelled(self, positions: np.ndarray) -> np.ndarray:
        return positions[self.labels[positions] == UNLABELLED]

    def known(self, num_known: int) -> np.ndarray:
        """The training and validation nodes of known classes."""
        return np.flatnonzero((self.labels != UNLABELLED) & (self.labels < num_known))


def gathered(
    by_fold: Sequence[tuple[np.ndarray, ...]], nodes: Sequence[np.ndarray]
) -> list[np.ndarray]:
    """Each fold has arrays over the sample. Join their rows for that fold's `nodes`."""
    return [
        np.concatenate([values[own] for values, own in zip(arrays, nodes, strict=True)])
        for arrays in zip(*by_fold, strict=True)
    ]


def sample_size(num_classes: int) -> int:
    """How many unlabelled nodes show the shape of every class."""
    return int(np.clip(100 * num_classes, 5000, 12_000))


def evenly(labels: np.ndarray, most: int, rng: np.random.Generator) -> np.ndarray:
    """Sorted positions of `most` labels drawn at random, but with the first few of every class."""
    order = rng.permutation(len(labels))
    is_spare = _ranks_among_equals(labels[order]) >= 5
    return np.sort(order[np.argsort(is_spare, kind="stable")[:most]])


def _ranks_among_equals(values: np.ndarray) -> np.ndarray:
    """For each value, how many equal ones come before it."""
    order, ranks = np.argsort(values, kind="stable"), np.empty(len(values), int)
    ranks[order] = np.arange(len(values)) - np.searchsorted(values[order], values[order])
    return ranks


def joint_graph(task: Task) -> Graph:
    """The target graph, beside the source graph if that is no part of it."""
    target = task.target
    apart = [g for g in task.training_graphs() if not np.isin(g.rows, target.rows).all()]
    if not apart:
        return target
    graphs = [*apart, target]
    stack = np.vstack if isinstance(target.features, np.ndarray) else sp.vstack
    return Graph(
        stack([graph.features for graph in graphs]),
        sp.csr_array(sp.block_diag([graph.edges for graph in graphs])),
        np.concatenate([graph.rows for graph in graphs]),
    )


def draw_sample(task: Task, joint: Graph, rng: np.random.Generator) -> Sample:
    order = np.argsort(joint.rows)

    def located(graph: Graph, nodes: np.ndarray) -> np.ndarray:
        return order[np.searchsorted(joint.rows, graph.rows[nodes], sorter=order)]

    train, val = task.train, task.val
    if _labels_repeat(task):
        train, val = _without_copies(train, task.source), _without_copies(val, task.validation)
    train, val = _thinned(train, _MOST_TRAIN, rng), _thinned(val, _MOST_VAL, rng)
    labelled = np.r_[located(task.source, train.nodes), located(task.validation, val.nodes)]
    taken = np.r_[located(task.source, task.train.nodes), located(task.validation, task.val.nodes)]
    blank = task.target.blank
    readable = task.queries if blank is None else task.queries[~blank[task.queries]]
    wanted = rng.permutation(np.setdiff1d(located(task.target, readable), taken))
    if task.open_set:  # one row, repeated, would look like a class that the labels avoid
        contents = joint.features[wanted] @ np.random.default_rng(0).random(joint.num_features)
        wanted = wanted[_ranks_among_equals(contents.round(10)) < _MOST_COPIES]
    nodes = np.r_[labelled, wanted[: sample_size(task.num_known)]]
    labels = np.r_[train.labels, val.labels, np.full(len(nodes) - len(labelled), UNLABELLED)]
    in_train, in_val, queries = np.split(np.arange(len(nodes)), [len(train), len(labelled)])

    folds = [Fold(in_train, in_val)]
    enough = _ENOUGH_TO_WEIGH
    if task.open_set:
        enough = int(np.clip(len(train), _ENOUGH_TO_WEIGH, _ENOUGH_TO_CALIBRATE))
    if len(val) < enough:
        folds += _cross_validation(train.labels, enough, rng)
    crowd = queries
    if task.target is task.validation:
        # Validation nodes belong to the crowd in the proportion in which the queries were drawn.
        drawn = len(queries) / len(wanted) if len(wanted) else 1
        crowd = np.r_[rng.permutation(in_val)[: round(drawn * len(val))], queries]
    screened = folds[1:] if task.validates_unknown else folds
    searching = task.num_trained < task.num_outputs
    num_screened = sum(len(fold.held_out) for fold in screened) if searching else 0
    crowd = rng.permutation(crowd if len(crowd) else in_train)
    return Sample(nodes, labels, folds, crowd, num_screened)


def _labels_repeat(task: Task) -> bool:
    """Whether training rows copy each other far more often than the queries copy them."""
    taught = _keys(task.source, task.train.nodes)
    wanted = _keys(task.target, task.queries)
    return len(taught) - len(np.unique(taught)) > 2 * len(taught) * share(np.isin(wanted, taught))


def _keys(graph: Graph, nodes: np.ndarray) -> np.ndarray:
    some = nodes[:_MOST_TRAIN]
    return row_keys(Graph(graph.features[some], None, some), None) if len(some) else some


def _without_copies(labelled: Labelled, graph: Graph) -> Labelled:
    """A label that is held out beside its copy would make every other row look new."""
    first = first_copies(graph.features[labelled.nodes])
    kept = (first == np.arange(len(first))) | copies_differ(first, labelled.labels)
    return Labelled(labelled.nodes[kept], labelled.labels[kept])


def _thinned(labelled: Labelled, most: int, rng: np.random.Generator) -> Labelled:
    kept = evenly(labelled.labels, most, rng)
    return Labelled(labelled.nodes[kept], labelled.labels[kept])


def _cross_validation(labels: np.ndarray, enough: int, rng: np.random.Generator) -> list[Fold]:
    """Stratified folds, as many as give enough held-out labels. A class's only label stays in."""
    order = np.lexsort((rng.random(len(labels)), labels))
    spare = order[np.bincount(labels)[labels[order]] > 1]
    parts = [spare[start::_FOLDS][:_MOST_VAL] for start in range(min(_FOLDS, len(spare)))]
    needed = 1 + enough * _FOLDS // max(len(spare), 1)
    return [Fold(np.setdiff1d(order, part), part) for part in parts[:needed]]
