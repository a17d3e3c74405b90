"""The nodes that the model learns from, as one graph, and the ways their labels are held out."""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from srnc_exp.task import UNLABELLED, Graph, Labelled, Task

_MOST_TRAIN, _MOST_VAL, _MOST_QUERIES = 30_000, 3000, 5000
_ENOUGH_HELD_OUT = 100
_FOLDS = 4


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

    train, val = _thinned(task.train, _MOST_TRAIN, rng), _thinned(task.val, _MOST_VAL, rng)
    labelled = np.r_[located(task.source, train.nodes), located(task.validation, val.nodes)]
    taken = np.r_[located(task.source, task.train.nodes), labelled]
    wanted = np.setdiff1d(located(task.target, task.queries), taken)
    nodes = np.r_[labelled, rng.permutation(wanted)[:_MOST_QUERIES]]
    labels = np.r_[train.labels, val.labels, np.full(len(nodes) - len(labelled), UNLABELLED)]
    in_train, in_val, queries = np.split(np.arange(len(nodes)), [len(train), len(labelled)])

    folds = [Fold(in_train, in_val)]
    if len(val) < _ENOUGH_HELD_OUT:
        folds += _cross_validation(train.labels, rng)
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


def _thinned(labelled: Labelled, most: int, rng: np.random.Generator) -> Labelled:
    kept = np.sort(rng.permutation(len(labelled))[:most])
    return Labelled(labelled.nodes[kept], labelled.labels[kept])


def _cross_validation(labels: np.ndarray, rng: np.random.Generator) -> list[Fold]:
    """Stratified folds, as many as give enough held-out labels. A class's only label stays in."""
    order = np.lexsort((rng.random(len(labels)), labels))
    spare = order[np.bincount(labels)[labels[order]] > 1]
    parts = [spare[start::_FOLDS][:_MOST_VAL] for start in range(min(_FOLDS, len(spare)))]
    needed = 1 + _ENOUGH_HELD_OUT * _FOLDS // max(len(spare), 1)
    return [Fold(np.setdiff1d(order, part), part) for part in parts[:needed]]
