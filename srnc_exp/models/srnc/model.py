"""SRNC: a classifier and a cluster network that teach each other."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np
import torch
from torch import Tensor

from srnc_exp import runtime
from srnc_exp.models.classifier import Classifier
from srnc_exp.models.rejection import false_alarm_cut
from srnc_exp.models.search_space import Choice, SearchSpace, Uniform
from srnc_exp.models.srnc import clustering
from srnc_exp.models.srnc.alignment import align, class_matrix
from srnc_exp.models.srnc.checks import warn_of_unlike_neighbours
from srnc_exp.models.srnc.episodes import Episodes
from srnc_exp.nn.clusterers.base import ClustererFactory
from srnc_exp.nn.clusterers.dmon import DMoN
from srnc_exp.nn.ops.batches import Batches
from srnc_exp.nn.ops.random import seeded
from srnc_exp.nn.ops.sparse import tensor
from srnc_exp.nn.settings import require_count, require_rate, require_weight
from srnc_exp.nn.training import Schedule, snapshot, train
from srnc_exp.task import Graph, Labelled, Prediction, Task

Teacher = Callable[[Graph], np.ndarray]  # gives a graph's nodes × classes, unknown included


@dataclass(eq=False, kw_only=True)
class SRNC(Classifier):
    """From "Shift-Robust Node Classification via Graph Clustering Co-training".

    A classifier P is pre-trained on the source's labels, and a cluster network Q on the target's
    modularity. Each episode matches clusters to classes (Equation 8), and then minimises in turn

        L_Q = −Tr(Qᵀ A Q − Qᵀ d dᵀ Q / 2m) / 2m + KL(P ‖ Q on the source)       (Equations 7, 9, 11)
        L_P = CE(labels) + CE(ŷ ~ Q on the target) + CE(ŷ ~ Q on the source)   (Equations 4, 10)

    where A is the target's adjacency, d its degrees and m its edges. The last term is there only
    if the source has unlabelled nodes. A cluster that matches no class gives the label `unknown`.

    A variant overrides `teacher`, `sample` or `loss`. Pre-training calls `loss` once. An episode
    calls it after each draw, once for each graph: the task's `source` is then that graph, and its
    `train` holds that graph's labels and pseudo-labels, in no order and perhaps with repeats.

    Args:
        backbone: Makes P from the numbers of features and outputs.
        epochs, patience: P's pre-training: the most epochs, and how many without a better
            validation score end it.
        learning_rate: Adam's, for P and for Q's episodes.
        weight_decay: P's.
        mini_batches: Whether a step reads only a sample of the graph. `auto`: if that is large.
        mini_batch_size, mini_batch_neighbours: The nodes or edges in that sample, and the
            neighbours that each node reads. In Q it reads four times as many.
        clusterer: Makes Q from the numbers of features and clusters, and pre-trains it. With None
            there is no Q, and a subclass gives its own `teacher`.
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

    clusterer: ClustererFactory | None = DMoN
    num_clusters: int | None = None
    cluster_steps: int = 50
    cluster_weight_decay: float = 5e-5
    label_weight: float = 1.0
    classifier_weight: float = 0.3
    temperature: float = 0.5
    episodes: int = 6
    episode_epochs: int = 50
    resample_every: int = 5
    false_alarms: float = 0.05

    adapts = True
    search_space: ClassVar[SearchSpace] = Classifier.search_space | {
        "model.label_weight": Uniform(0.1, 10, log=True),
        "model.classifier_weight": Uniform(0.03, 3, log=True),
        "model.cluster_weight_decay": Uniform(1e-6, 1e-3, log=True),
        "model.cluster_steps": Choice((25, 50, 100)),
    }

    def fit(self, task: Task) -> None:
        """The paper's Algorithm 1."""
        if self.clusterer:
            warn_of_unlike_neighbours(task)
        episodes = Episodes(self, task, most=self.episodes)
        if not episodes.have_begun:
            score = self._pretrain_classifier(task)  # P, on the source's labels
            self._pretrain_clusters(task)  # Q, on the target's modularity
            self.after_episode(task, 0)
            episodes.begin(score)

        schedule = replace(self.schedule, epochs=self.episode_epochs)
        for episode in episodes:  # until validation stops improving
            self.episode_ = episode
            validate = self.validator(task) if episodes.validates else None
            with seeded(f"episode {episode}"):
                teacher = self.teacher(task)  # match clusters to classes, and update Q
                loss = self._pseudo_label_loss(task, teacher)  # `loss` on what `sample` draws
                stage = f"episode {episode} classifier"
                score = train(self.network_, loss, schedule, validate, stage)  # update P
            episodes.judge(score)
            self.after_episode(task, episode)
        episodes.keep_best()

        if task.open_set and len(task.val) and not task.validates_unknown:
            self._limit_false_alarms(task)

    def teacher(self, task: Task) -> Teacher:
        """What pseudo-labels are drawn from in this episode: Q, after Equations 8 and 11."""
        clusters, labelled, stage = self.clusters_, task.train, f"episode {self.episode_} clusters"
        memberships = clusters.probabilities(task.source, labelled.nodes)
        self.cluster_of_ = align(memberships, labelled.labels, task.num_trained)
        to_classes = class_matrix(self.cluster_of_, self.num_clusters_, task.num_outputs)

        clusters.batches = clustering.batches(self, clusters, task, stage)
        schedule = Schedule(self.cluster_steps, None, self.learning_rate, self.cluster_weight_decay)
        train(clusters, clustering.loss(self, task, tensor(to_classes)), schedule, stage=stage)
        return lambda graph: clusters.probabilities(graph) @ to_classes

    def sample(
        self, beliefs: np.ndarray, pool: np.ndarray, size: int, generator: np.random.Generator
    ) -> Labelled:
        """`size` nodes of the `pool`, each with a class drawn from its row of `beliefs`."""
        nodes = generator.choice(pool, size, replace=len(pool) < size)
        passed = beliefs[nodes].cumsum(axis=1)[:, :-1] < generator.random((size, 1))
        return Labelled(nodes, passed.sum(axis=1))

    def after_episode(self, task: Task, episode: int) -> None:
        """A hook for watching training; episode 0 is pre-training."""

    def predict(self, graph: Graph) -> Prediction:
        self.network_.eval()
        with torch.no_grad():
            logits = self.network_(self.network_.prepare(graph))
            logits[:, -1] += self.log_odds_
        clusters = self.clusters_.probabilities(graph).argmax(axis=1) if self.clusterer else None
        return Prediction(logits.softmax(dim=1).cpu().numpy(), clusters)

    def __post_init__(self) -> None:
        super().__post_init__()
        require_count(
            episodes=self.episodes,
            episode_epochs=self.episode_epochs,
            resample_every=self.resample_every,
            cluster_steps=self.cluster_steps,
        )
        require_rate(false_alarms=self.false_alarms)
        require_weight(
            label_weight=self.label_weight,
            classifier_weight=self.classifier_weight,
            temperature=self.temperature,
            cluster_weight_decay=self.cluster_weight_decay,
        )
        self._pretrained: tuple[Graph, dict[str, Tensor], float] | None = None
        self._episode_batches: dict[Graph, Batches | None] = {}

    def check(self, task: Task) -> None:
        if self.clusterer:
            clustering.check(self, self.clusterer(1, 2), task)
        super().check(task)

    def memory_needed(self, task: Task) -> tuple[float, str]:
        needed, cure = super().memory_needed(task)
        if not self.clusterer or runtime.current().device != "cpu":
            return needed, cure
        clusters = self.clusterer(1, 2)
        if clustering.batches(self, clusters, task, ""):
            return needed, cure
        columns = clusters.embedding_size + 4 * clustering.count(self, task)
        other = "" if clusters.can_sample and self.can_sample else " and the default networks"
        return needed + 4 * len(task.target) * columns, f"Use model.mini_batches=true{other}."

    def start(self, task: Task, num_outputs: int | None = None) -> None:
        self.log_odds_, self.episode_, self._episode_batches = 0.0, 0, {}
        self.num_clusters_ = clustering.count(self, task)
        super().start(task, num_outputs)

    def build(self) -> None:
        super().build()
        if self.clusterer:
            with seeded("cluster network"):  # the same start whatever the classifier, for the cache
                clusters = self.clusterer(self.shape_[0], self.num_clusters_)
            self.clusters_ = clusters.to(runtime.current().device)

    def label_batches(self, graph: Graph) -> Batches | None:
        """An episode's draws share one stream, or each would pick the same batches."""
        return self._episode_batches.get(graph) or super().label_batches(graph)

    def _pretrain_classifier(self, task: Task) -> float:
        self.start(task, task.num_outputs)
        # The classifier sees only the source here, so every test period starts from the same one.
        if self._pretrained is None or self._pretrained[0] is not task.source:
            with seeded("classifier"):
                score = train(self.network_, self.loss(task), self.schedule, self.validator(task))
            self._pretrained = (task.source, snapshot(self.network_), score)
        _, weights, score = self._pretrained
        self.network_.load_state_dict(weights)
        return score

    def _pretrain_clusters(self, task: Task) -> None:
        if self.clusterer:
            self.clusters_.batches = clustering.batches(self, self.clusters_, task, "clusters")
            self.clusters_.pretrain(task.target)

    def _pseudo_label_loss(self, task: Task, teacher: Teacher) -> Callable[[], Tensor]:
        """Equation 10: the labels, a sample of the target, and one of the unlabelled source."""
        generator = runtime.generator(f"pseudo-labels {self.episode_}")
        pools = [(task.target, np.arange(len(task.target)))]
        unlabelled = np.setdiff1d(np.arange(len(task.source)), task.train.nodes)
        if len(unlabelled):
            pools.append((task.source, unlabelled))
        beliefs = {graph: teacher(graph) for graph in dict.fromkeys(graph for graph, _ in pools)}
        stream, size, steps = f"episode {self.episode_} batches", len(task.train), itertools.count()
        self._episode_batches = {graph: self.batches_for(graph, stream) for graph in task.graphs()}
        terms: list[tuple[float, Callable[[], Tensor]]] = []

        def resample() -> None:
            drawn = {task.source: [task.train]}
            for graph, pool in pools:
                sample = self.sample(beliefs[graph], pool, size, generator)
                drawn.setdefault(graph, []).append(sample)
            terms.clear()
            for graph, samples in drawn.items():
                if len(labelled := _joined(samples)):
                    mean = self.loss(replace(task, source=graph, train=labelled))
                    terms.append((len(labelled) / size, mean))

        def loss() -> Tensor:
            if next(steps) % self.resample_every == 0:
                resample()
            return torch.stack([weight * mean() for weight, mean in terms]).sum()

        return loss

    def _limit_false_alarms(self, task: Task) -> None:
        """Lower the odds of `unknown` until few known validation nodes are flagged."""
        with torch.no_grad():
            logits = self.network_.eval()(self.network_.prepare(task.validation, task.val.nodes))
        lead = (logits[:, -1] - logits[:, :-1].amax(dim=1)).cpu().numpy()
        self.log_odds_ = -max(false_alarm_cut(lead, self.false_alarms) + 1e-4, 0)
        runtime.note("unknown_log_odds", self.log_odds_)


def _joined(samples: list[Labelled]) -> Labelled:
    nodes = np.concatenate([sample.nodes for sample in samples])
    return Labelled(nodes, np.concatenate([sample.labels for sample in samples]))
