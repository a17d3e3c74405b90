"""SRNC's cluster network Q: how many clusters it has, what a step reads, and what it minimises."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
from torch import Tensor

from srnc_exp.errors import require
from srnc_exp.nn.clusterers.base import Clusterer
from srnc_exp.nn.ops.batches import Batches, label_loss
from srnc_exp.nn.ops.classes import cross_entropy, softmax
from srnc_exp.nn.ops.sparse import tensor
from srnc_exp.task import Task

if TYPE_CHECKING:
    from srnc_exp.models.srnc.model import SRNC

PAPER_CLUSTERS = 16
# Nodes. Unlike the classifier's, a full step of the cluster network reads them all.
_SAMPLED_ABOVE = 50_000
# Times the classifier's neighbours. No second layer averages out the noise of a small sample.
_REACH = 4


def count(model: SRNC, task: Task) -> int:
    if model.num_clusters is not None:
        return model.num_clusters
    # The paper's 16 leave no room for new classes once about as many are known.
    return max(PAPER_CLUSTERS, 2 * task.num_known) if task.open_set else task.num_known


def check(model: SRNC, clusters: Clusterer, task: Task) -> None:
    require(
        clusters.can_sample or model.mini_batches is not True,
        f"{type(clusters).__name__} trains on the whole graph. Use model.mini_batches=auto, "
        "or model/clusterer=dmon.",
    )
    wanted = count(model, task)
    if task.open_set:
        valid, cure = isinstance(wanted, int) and wanted > task.num_known, "more than"
    else:
        valid, cure = wanted == task.num_known, "as many as"
    require(
        valid,
        f"model.num_clusters={wanted} does not suit shift={task.shift}: it must be {cure} "
        f"the {task.num_known} known classes. Use model.num_clusters=null.",
    )


def batches(model: SRNC, clusters: Clusterer, task: Task, stage: str) -> Batches | None:
    edges = task.target.adjacency
    if not clusters.can_sample or (edges is not None and not edges.nnz):
        return None
    drawn = model.batches_for(task.target, stage, len(task.target) > _SAMPLED_ABOVE)
    return drawn and replace(drawn, neighbours=_REACH * drawn.neighbours)


def loss(model: SRNC, task: Task, to_classes: Tensor) -> Callable[[], Tensor]:
    """Equation 11. Its Equation 9 pulls towards the labels, and the classifier elsewhere."""
    clusters, source, target = model.clusters_, task.source, task.target
    labelled, aligned = task.train.nodes, model.cluster_of_[task.train.labels]
    to_beliefs = _towards_classifier(model, task, to_classes)

    if drawn := clusters.batches:
        to_labels = label_loss(clusters, source, labelled, aligned, drawn)

        def estimate() -> Tensor:
            value = clusters.sampled_objective(target, drawn) + model.label_weight * to_labels()
            value = value + clusters.regulariser()
            if to_beliefs is None:
                return value
            nodes = drawn.pick(len(source))
            return value + to_beliefs(clusters(drawn.inputs(clusters, source, nodes)), nodes)

        return estimate

    inputs = {graph: clusters.prepare(graph) for graph in (source, target)}
    objective, rows, labels = clusters.objective(target), tensor(labelled), tensor(aligned)

    def exact() -> Tensor:
        logits = {graph: clusters(prepared) for graph, prepared in inputs.items()}
        value = objective(logits[target]) + clusters.regulariser()
        value = value + model.label_weight * cross_entropy(logits[source][rows], labels)
        return value if to_beliefs is None else value + to_beliefs(logits[source], slice(None))

    return exact


def _towards_classifier(
    model: SRNC, task: Task, to_classes: Tensor
) -> Callable[[Tensor, np.ndarray | slice], Tensor] | None:
    """Equation 9 on unlabelled nodes, from some of the source's logits and which those are."""
    weight = model.classifier_weight * (model.episode_ >= model.classifier_from)
    if len(task.train) == len(task.source) or not weight:
        return None
    all_beliefs = tensor(model.network_.probabilities(task.source))
    all_beliefs = all_beliefs.log_().div_(max(model.temperature, 1e-6)).softmax(dim=1)
    all_beliefs[tensor(task.train.nodes)] = 0
    # Before its first episode the classifier has seen no `unknown`, and would empty the
    # unmatched clusters. It then only says which known class a node has, if it has one.
    known_only = task.num_trained < task.num_outputs and model.episode_ <= 1

    def divergence(logits: Tensor, nodes: np.ndarray | slice) -> Tensor:
        classes, beliefs = softmax(logits) @ to_classes + 1e-8, all_beliefs[nodes]
        if known_only:
            known = classes[:, :-1].sum(dim=1, keepdim=True)
            terms = known.detach() * beliefs[:, :-1] * (classes[:, :-1] / known).log()
        else:
            terms = beliefs * classes.log()
        return -weight * terms.sum() / len(logits)

    return divergence
