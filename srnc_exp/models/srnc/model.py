"""SRNC: a classifier and a cluster network that teach each other."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np
from torch import Tensor
from torch.nn.functional import cross_entropy

from srnc_exp import runtime
from srnc_exp.errors import require
from srnc_exp.models.classifier import Classifier
from srnc_exp.models.search_space import Choice, SearchSpace, Uniform
from srnc_exp.models.srnc.alignment import align, class_matrix
from srnc_exp.models.srnc.checks import warn_of_unlike_neighbours
from srnc_exp.models.srnc.episodes import EpisodicClassifier
from srnc_exp.nn.batches import Batches, label_loss
from srnc_exp.nn.clusterer import Clusterer, ClustererFactory
from srnc_exp.nn.dmon import DMoN
from srnc_exp.nn.random import seeded
from srnc_exp.nn.settings import require_count, require_weight
from srnc_exp.nn.sparse import tensor
from srnc_exp.nn.training import Schedule, train
from srnc_exp.task import Graph, Prediction, Task

PAPER_CLUSTERS = 16
# Nodes. Unlike the classifier's, a full step of the cluster network reads them all.
_CLUSTERS_SAMPLED_ABOVE = 50_000
# Times the classifier's neighbours. No second layer averages out the noise of a small sample.
_CLUSTER_REACH = 4


@dataclass(eq=False, kw_only=True)
class SRNC(EpisodicClassifier):
    """From "Shift-Robust Node Classification via Graph Clustering Co-training".

    A classifier P is pre-trained on the source's labels, and a cluster network Q on the target's
    modularity. Each episode matches clusters to classes (Equation 8), and then minimises in turn

        L_Q = −Tr(Qᵀ A Q − Qᵀ d dᵀ Q / 2m) / 2m + KL(P ‖ Q on the source)       (Equations 7, 9, 11)
        L_P = CE(labels) + CE(ŷ ~ Q on the target) + CE(ŷ ~ Q on the source)   (Equations 4, 10)

    where A is the target's adjacency, d its degrees and m its edges. The last term is there only
    if the source has unlabelled nodes. A cluster that matches no class gives the label `unknown`.

    Args:
        backbone: Makes P from the numbers of features and outputs.
        epochs, patience: P's pre-training: the most epochs, and how many without a better
            validation score end it.
        learning_rate: Adam's, for P and for Q's episodes.
        weight_decay: P's.
        mini_batches: Whether a step reads only a sample of the graph. `auto`: if that is large.
        mini_batch_size, mini_batch_neighbours: The nodes or edges in that sample, and the
            neighbours that each node reads. In Q it reads four times as many.
        clusterer: Makes Q from the numbers of features and clusters, and pre-trains it.
        num_clusters: K. None gives one a class or, under open-set shift, 16 or twice the known
            classes if that is more.
        cluster_steps: T of Algorithm 1: Q's steps in an episode.
        cluster_weight_decay: Q's, in those steps.
        label_weight: Of the KL term on labelled nodes, where the label stands for P.
        classifier_weight: Of the KL term on the source's other nodes.
        temperature: Divides P's logits in that term. Below 1, it sharpens them.
        episodes: The most episodes. They stop when validation micro-F1 no longer rises.
        episode_epochs: P's epochs in an episode.
        resample_every: Epochs between draws of ŷ.
        false_alarms: With no validation label of a new class, the share of the validation nodes
            that may be called `unknown`.

    Shapes:
        `predict` gives probabilities of nodes × known classes, with one more column for `unknown`
        under open-set shift, and each node's cluster.
    """

    clusterer: ClustererFactory = DMoN
    num_clusters: int | None = None
    cluster_steps: int = 50
    cluster_weight_decay: float = 5e-5
    label_weight: float = 1.0
    classifier_weight: float = 0.3
    temperature: float = 0.5

    search_space: ClassVar[SearchSpace] = Classifier.search_space | {
        "model.label_weight": Uniform(0.1, 10, log=True),
        "model.classifier_weight": Uniform(0.03, 3, log=True),
        "model.cluster_weight_decay": Uniform(1e-6, 1e-3, log=True),
        "model.cluster_steps": Choice((25, 50, 100)),
    }

    def __post_init__(self) -> None:
        super().__post_init__()
        require_count(cluster_steps=self.cluster_steps)
        require_weight(
            label_weight=self.label_weight,
            classifier_weight=self.classifier_weight,
            temperature=self.temperature,
            cluster_weight_decay=self.cluster_weight_decay,
        )

    def check(self, task: Task) -> None:
        clusters = self.clusterer(1, 2)  # its constructor checks its settings
        require(
            clusters.can_sample or self.mini_batches is not True,
            f"{type(clusters).__name__} trains on the whole graph. Use model.mini_batches=auto, "
            "or model/clusterer=dmon.",
        )
        count = self._count_clusters(task)
        if task.open_set:
            valid, cure = isinstance(count, int) and count > task.num_known, "more than"
        else:
            valid, cure = count == task.num_known, "as many as"
        require(
            valid,
            f"model.num_clusters={count} does not suit shift={task.shift}: it must be {cure} "
            f"the {task.num_known} known classes. Use model.num_clusters=null.",
        )
        super().check(task)

    def memory_needed(self, task: Task) -> tuple[float, str]:
        (needed, cure), clusters = super().memory_needed(task), self.clusterer(1, 2)
        if self._cluster_batches(clusters, task, "") or runtime.current().device != "cpu":
            return needed, cure
        columns = getattr(clusters, "embedding_size", 0) + 4 * self._count_clusters(task)
        other = "" if clusters.can_sample and self.can_sample else " and the default networks"
        return needed + 4 * len(task.target) * columns, f"Use model.mini_batches=true{other}."

    def fit(self, task: Task) -> None:
        warn_of_unlike_neighbours(task)
        super().fit(task)

    def start(self, task: Task, num_outputs: int | None = None) -> None:
        self.num_clusters_ = self._count_clusters(task)
        super().start(task, num_outputs)

    def build(self) -> None:
        super().build()
        with seeded("cluster network"):  # the same start whatever the classifier, for the cache
            clusters = self.clusterer(self.shape_[0], self.num_clusters_)
        self.clusters_ = clusters.to(runtime.current().device)

    def pretrain_teacher(self, task: Task) -> None:
        self.clusters_.batches = self._cluster_batches(self.clusters_, task, "clusters")
        self.clusters_.pretrain(task.target)

    def teach(self, task: Task, stage: str) -> Callable[[Graph], np.ndarray]:
        clusters, labelled = self.clusters_, task.train
        memberships = clusters.probabilities(task.source, labelled.nodes)
        self.cluster_of_ = align(memberships, labelled.labels, task.num_trained)
        to_classes = class_matrix(self.cluster_of_, self.num_clusters_, task.num_outputs)

        clusters.batches = self._cluster_batches(clusters, task, stage)
        schedule = Schedule(self.cluster_steps, None, self.learning_rate, self.cluster_weight_decay)
        train(clusters, self._cluster_loss(task, tensor(to_classes)), schedule, stage=stage)
        return lambda graph: clusters.probabilities(graph) @ to_classes

    def _cluster_batches(self, clusters: Clusterer, task: Task, stage: str) -> Batches | None:
        edges = task.target.adjacency
        if not clusters.can_sample or (edges is not None and not edges.nnz):
            return None
        batches = self.batches_for(task.target, stage, len(task.target) > _CLUSTERS_SAMPLED_ABOVE)
        return batches and replace(batches, neighbours=_CLUSTER_REACH * batches.neighbours)

    def _cluster_loss(self, task: Task, to_classes: Tensor) -> Callable[[], Tensor]:
        """Equation 11. Its Equation 9 pulls towards the labels, and the classifier elsewhere."""
        clusters, source, target = self.clusters_, task.source, task.target
        labelled, aligned = task.train.nodes, self.cluster_of_[task.train.labels]
        to_beliefs = self._classifier_loss(task, to_classes)

        if batches := clusters.batches:
            to_labels = label_loss(clusters, source, labelled, aligned, batches)

            def estimate() -> Tensor:
                value = (
                    clusters.sampled_objective(target, batches) + self.label_weight * to_labels()
                )
                if to_beliefs is None:
                    return value
                nodes = batches.pick(len(source))
                return value + to_beliefs(clusters(batches.inputs(clusters, source, nodes)), nodes)

            return estimate

        inputs = {graph: clusters.prepare(graph) for graph in (source, target)}
        objective, rows, labels = clusters.objective(target), tensor(labelled), tensor(aligned)

        def loss() -> Tensor:
            logits = {graph: clusters(prepared) for graph, prepared in inputs.items()}
            value = objective(logits[target])
            value = value + self.label_weight * cross_entropy(logits[source][rows], labels)
            return value if to_beliefs is None else value + to_beliefs(logits[source], slice(None))

        return loss

    def _classifier_loss(
        self, task: Task, to_classes: Tensor
    ) -> Callable[[Tensor, np.ndarray | slice], Tensor] | None:
        """Equation 9 on unlabelled nodes, from some of the source's logits and which those are."""
        if len(task.train) == len(task.source) or not self.classifier_weight:
            return None
        all_beliefs = tensor(self.network_.probabilities(task.source))
        all_beliefs = all_beliefs.log_().div_(max(self.temperature, 1e-6)).softmax(dim=1)
        all_beliefs[tensor(task.train.nodes)] = 0
        # Before its first episode the classifier has seen no `unknown`, and would empty the
        # unmatched clusters. It then only says which known class a node has, if it has one.
        known_only = task.num_trained < task.num_outputs and self.episodes_done_ == 0

        def loss(logits: Tensor, nodes: np.ndarray | slice) -> Tensor:
            classes, beliefs = logits.softmax(dim=1) @ to_classes + 1e-8, all_beliefs[nodes]
            if known_only:
                known = classes[:, :-1].sum(dim=1, keepdim=True)
                terms = known.detach() * beliefs[:, :-1] * (classes[:, :-1] / known).log()
            else:
                terms = beliefs * classes.log()
            return -self.classifier_weight * terms.sum() / len(logits)

        return loss

    def predict(self, graph: Graph) -> Prediction:
        clusters = self.clusters_.probabilities(graph).argmax(axis=1)
        return replace(super().predict(graph), clusters=clusters)

    def _count_clusters(self, task: Task) -> int:
        if self.num_clusters is not None:
            return self.num_clusters
        # The paper's 16 leave no room for new classes once about as many are known.
        return max(PAPER_CLUSTERS, 2 * task.num_known) if task.open_set else task.num_known
