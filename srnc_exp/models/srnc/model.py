"""SRNC: a classifier and a cluster network that teach each other."""

import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np
import torch
from torch import Tensor

from srnc_exp import runtime
from srnc_exp.models.classifier import Classifier
from srnc_exp.models.search_space import Choice, SearchSpace, Uniform
from srnc_exp.models.srnc import clustering
from srnc_exp.models.srnc.alignment import align, class_matrix
from srnc_exp.models.srnc.checks import warn_of_unlike_neighbours
from srnc_exp.models.srnc.episodes import Episodes
from srnc_exp.models.srnc.judge import Beliefs, Judge
from srnc_exp.models.srnc.mixing import best_mix
from srnc_exp.models.unseen import CREDIT
from srnc_exp.nn.clusterers.base import ClustererFactory
from srnc_exp.nn.clusterers.linear import LinearClusterer
from srnc_exp.nn.ops.batches import Batches
from srnc_exp.nn.ops.random import seeded
from srnc_exp.nn.ops.sparse import tensor
from srnc_exp.nn.training import Schedule, snapshot, train
from srnc_exp.settings import require_count, require_rate, require_weight
from srnc_exp.task import Graph, Labelled, Prediction, Task


@dataclass(eq=False, kw_only=True)
class SRNC(Classifier):
    """From "Shift-Robust Node Classification via Graph Clustering Co-training".

    A classifier P is pre-trained on the source's labels. A cluster network Q learns the target's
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
        classifier_from: The first episode with that term. Before it, Q cannot copy P's mistakes.
        temperature: Divides a network's logits where it teaches. Below 1, it sharpens them.
        mixes_teacher: Whether ŷ comes from the mix of Q and P that the `Judge` prefers, or from Q.
        unseen_credit: The judge's, for changes on the target that validation cannot see.
        episodes, episode_patience: The most episodes, and how many below the judge's best end them.
        episode_epochs: P's epochs in an episode.
        resample_every: Epochs between draws of ŷ.
        least_draws: Nodes that a draw takes from each graph, if there are fewer labels than this.
        false_alarms: With no validation label of a new class, the largest share of the validation
            nodes that may be called `unknown`.

    Shapes:
        `predict` gives probabilities of nodes × known classes, with one more column for `unknown`
        under open-set shift, and each node's cluster.
    """

    clusterer: ClustererFactory | None = LinearClusterer
    num_clusters: int | None = None
    cluster_steps: int = 50
    cluster_weight_decay: float = 5e-5
    label_weight: float = 1.0
    classifier_weight: float = 1.0
    classifier_from: int = 2
    temperature: float = 0.33
    episodes: int = 6
    episode_patience: int = 2
    episode_epochs: int = 50
    resample_every: int = 5
    least_draws: int = 3000
    mixes_teacher: bool = True
    unseen_credit: float = CREDIT
    false_alarms: float = 0.25

    adapts = True
    search_space: ClassVar[SearchSpace] = Classifier.search_space | {
        "model.label_weight": Uniform(0.1, 10, log=True),
        "model.classifier_weight": Uniform(0.03, 3, log=True),
        "model.clusterer.penalty": Uniform(0.1, 10, log=True),
        "model.cluster_steps": Choice((25, 50, 100)),
    }

    def fit(self, task: Task) -> None:
        """The paper's Algorithm 1."""
        if self.clusterer:
            warn_of_unlike_neighbours(task)
        self.judge, episodes = Judge(task, self.unseen_credit, self.false_alarms), Episodes(self)
        if not episodes.have_begun:
            self._pretrain_classifier(task)  # P, on the source's labels
            self._pretrain_clusters(task)  # Q, on the target's modularity
            self.after_episode(task, 0)
            episodes.begin()

        schedule = replace(self.schedule, epochs=self.episode_epochs)
        for episode in episodes:  # while the judge's score rises
            self.episode_ = episode
            with seeded(f"episode {episode}"):
                teacher = self.teacher(task)  # match clusters to classes, and update Q
                loss = self._pseudo_label_loss(task, teacher)  # `loss` on what `sample` draws
                train(self.network_, loss, schedule, stage=f"episode {episode} classifier")  # P
            episodes.judge()
            self.after_episode(task, episode)
        episodes.keep_best()
        if task.open_set:
            runtime.note("unknown_log_odds", self.log_odds_)

    def teacher(self, task: Task) -> Beliefs:
        """What this episode draws pseudo-labels from: chiefly Q, after Equations 8 and 11."""
        clusters, labelled, stage = self.clusters_, task.train, f"episode {self.episode_} clusters"
        memberships = clusters.probabilities(task.source, labelled.nodes)
        self.cluster_of_ = align(memberships, labelled.labels, task.num_trained)
        to_classes = class_matrix(self.cluster_of_, self.num_clusters_, task.num_outputs)

        clusters.batches = clustering.batches(self, clusters, task, stage)
        schedule = Schedule(self.cluster_steps, None, self.learning_rate, self.cluster_weight_decay)
        train(clusters, clustering.loss(self, task, tensor(to_classes)), schedule, stage=stage)
        return best_mix(self, task, to_classes)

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
            episode_patience=self.episode_patience,
            episode_epochs=self.episode_epochs,
            resample_every=self.resample_every,
            cluster_steps=self.cluster_steps,
            classifier_from=self.classifier_from,
        )
        require_count(0, least_draws=self.least_draws)
        require_rate(false_alarms=self.false_alarms)
        require_weight(
            label_weight=self.label_weight,
            classifier_weight=self.classifier_weight,
            temperature=self.temperature,
            unseen_credit=self.unseen_credit,
            cluster_weight_decay=self.cluster_weight_decay,
        )
        self._pretrained: tuple[Graph, dict[str, Tensor]] | None = None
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

    def _pretrain_classifier(self, task: Task) -> None:
        self.start(task, task.num_outputs)
        # The classifier sees only the source here, so every test period starts from the same one.
        if self._pretrained is None or self._pretrained[0] is not task.source:
            with seeded("classifier"):
                train(self.network_, self.loss(task), self.schedule, self.validator(task))
            self._pretrained = (task.source, snapshot(self.network_))
        self.network_.load_state_dict(self._pretrained[1])

    def _pretrain_clusters(self, task: Task) -> None:
        if self.clusterer:
            self.clusters_.batches = clustering.batches(self, self.clusters_, task, "clusters")
            with seeded("clusters"):
                self.clusters_.start(task)

    def _pseudo_label_loss(self, task: Task, teacher: Beliefs) -> Callable[[], Tensor]:
        """Equation 10: the labels, a sample of the target, and one of the unlabelled source."""
        generator = runtime.generator(f"pseudo-labels {self.episode_}")
        pools = [(task.target, np.arange(len(task.target)))]
        unlabelled = np.setdiff1d(np.arange(len(task.source)), task.train.nodes)
        if len(unlabelled):
            pools.append((task.source, unlabelled))
        beliefs = {graph: teacher(graph) for graph in dict.fromkeys(graph for graph, _ in pools)}
        # The labels are repeated to match the draws, so that each term keeps its weight.
        repeats = max(1, math.ceil(self.least_draws / len(task.train)))
        labels, size = _joined([task.train] * repeats), repeats * len(task.train)
        stream, steps = f"episode {self.episode_} batches", itertools.count()
        self._episode_batches = {graph: self.batches_for(graph, stream) for graph in task.graphs()}
        terms: list[tuple[float, Callable[[], Tensor]]] = []

        def resample() -> None:
            drawn = {task.source: [labels]}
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


def _joined(samples: list[Labelled]) -> Labelled:
    nodes = np.concatenate([sample.nodes for sample in samples])
    return Labelled(nodes, np.concatenate([sample.labels for sample in samples]))
