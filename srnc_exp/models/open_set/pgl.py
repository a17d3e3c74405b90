"""PGL: Progressive Graph Learning for open-set domain adaptation (Luo et al., 2020)."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, ClassVar

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from srnc_exp import runtime
from srnc_exp.models.open_set.ths import THS
from srnc_exp.models.search_space import Choice, SearchSpace, Uniform
from srnc_exp.nn.adversary import DomainAdversary
from srnc_exp.nn.backbone import Backbone, Linear
from srnc_exp.nn.ops.sparse import tensor
from srnc_exp.nn.training import snapshot, train
from srnc_exp.settings import require_count, require_weight
from srnc_exp.task import UNLABELLED, Graph, Task

_EDGE_UNITS = 32
_PAIRS_AT_ONCE = 2048


class EpisodeNetwork(Backbone):
    """A backbone, then a layer on learned edges from an episode's support nodes to every node."""

    support: Tensor

    def __init__(self, backbone: Backbone, num_classes: int, support_size: int) -> None:
        super().__init__()
        self.backbone = backbone
        self.embedding_size = size = backbone.embedding_size
        self.edge = nn.Sequential(Linear(size, _EDGE_UNITS), nn.LeakyReLU(), Linear(_EDGE_UNITS, 1))
        self.head = Linear(2 * size, num_classes)
        self.adversary = DomainAdversary(size)
        self.register_buffer("support", torch.zeros(support_size, size))  # the last episode's

    def pretrain(self, graph: Graph) -> None:
        self.backbone.pretrain(graph)

    def prepare(self, graph: Graph, nodes: np.ndarray | None = None) -> Any:
        return self.backbone.prepare(graph, nodes)

    def embed(self, inputs: Any) -> Tensor:
        return self.backbone.embed(inputs)

    def relate(self, nodes: Tensor, support: Tensor) -> tuple[Tensor, Tensor]:
        """Class logits, and the logits of "same class" for nodes × support."""
        edges = self.edge((nodes[:, None] - support).abs()).squeeze(2)
        weights = nn.functional.normalize(edges.sigmoid(), p=1, dim=1)
        return self.head(torch.cat([nodes, weights @ support], dim=1)), edges

    def forward(self, inputs: Any) -> Tensor:
        blocks = self.embed(inputs).split(math.ceil(_PAIRS_AT_ONCE / len(self.support)))
        return torch.cat([self.relate(block, self.support)[0] for block in blocks])


@dataclass(eq=False, kw_only=True)
class PGL(THS):
    """Each round pseudo-labels more of the target: the surest as known, the least as unknown."""

    rounds: int = 4
    round_epochs: int = 25
    shots: int = 4
    edge_weight: float = 0.3
    adversary_weight: float = 0.4
    focus: float = 2.0

    adapts = True
    can_sample = False
    search_space: ClassVar[SearchSpace] = THS.search_space | {
        "model.rounds": Choice((2, 4, 10)),
        "model.shots": Choice((2, 4, 8)),
        "model.edge_weight": Uniform(0.03, 3, log=True),
        "model.adversary_weight": Uniform(0.003, 1, log=True),
    }

    def __post_init__(self) -> None:
        super().__post_init__()
        require_count(rounds=self.rounds, round_epochs=self.round_epochs, shots=self.shots)
        require_weight(
            edge_weight=self.edge_weight, adversary_weight=self.adversary_weight, focus=self.focus
        )

    def build(self) -> None:
        num_classes = self.shape_[1]
        network = EpisodeNetwork(self.backbone(*self.shape_), num_classes, self.shots * num_classes)
        self.network_: EpisodeNetwork = network.to(runtime.current().device)

    def fit(self, task: Task) -> None:
        self.start(task)
        network, validate = self.network_, self.validator(task)
        unlabelled = np.setdiff1d(np.arange(len(task.target)), task.train.nodes)
        pseudo_labels = np.full(len(task.target), UNLABELLED)
        loss = self._episode_loss(task, unlabelled, pseudo_labels, progress=0)
        best_score = train(network, loss, self.schedule, validate)
        best_weights, best_round = snapshot(network), 0
        schedule = replace(self.schedule, epochs=self.round_epochs)
        for number in range(1, self.rounds + 1 if len(unlabelled) else 0):
            # The last step, which labels all that is left, is `predict`.
            progress = number / (self.rounds + 1)
            self.pick_threshold(task)
            known = network.probabilities(task.target, unlabelled)
            pseudo_labels[unlabelled] = progressive_labels(known, self.threshold_, progress)
            loss = self._episode_loss(task, unlabelled, pseudo_labels, progress)
            score = train(network, loss, schedule, validate, f"round {number}")
            if validate is None or score > best_score:
                best_score, best_weights, best_round = score, snapshot(network), number
        network.load_state_dict(best_weights)
        self.pick_threshold(task)
        runtime.note("round", best_round)

    def _episode_loss(
        self, task: Task, unlabelled: np.ndarray, pseudo_labels: np.ndarray, progress: float
    ) -> Callable[[], Tensor]:
        """A step draws `shots` support nodes of each class, and as many target nodes."""
        network, generator = self.network_, runtime.generator(f"episodes {progress}")
        labels = pseudo_labels.copy()
        labels[task.train.nodes] = task.train.labels
        classes = range(task.num_known)
        labelled = [task.train.nodes[task.train.labels == label] for label in classes]
        guessed = [np.flatnonzero(pseudo_labels == label) for label in classes]
        size = self.shots * task.num_known

        def loss() -> Tensor:
            # Mix-up: ever more of the support is pseudo-labelled target nodes.
            pools = [
                stand_ins if len(stand_ins) and generator.random() < progress else own
                for own, stand_ins in zip(labelled, guessed, strict=True)
                for _ in range(self.shots)
            ]
            support = [generator.choice(pool if len(pool) else task.train.nodes) for pool in pools]
            nodes = np.r_[
                support, generator.choice(unlabelled if len(unlabelled) else support, size)
            ]
            embeddings = network.embed(network.prepare(task.target, nodes))
            network.support.copy_(embeddings[:size].detach())
            return self._terms(embeddings, tensor(labels[nodes]), task.unknown)

        return loss

    def _terms(self, embeddings: Tensor, labels: Tensor, unknown: int) -> Tensor:
        """The support is the first half of the rows, and the target nodes are the second."""
        (support, targets), (own, guessed) = embeddings.tensor_split(2), labels.tensor_split(2)
        known = (labels != UNLABELLED) & (labels != unknown)
        logits, edges = self.network_.relate(embeddings[known], support)
        same_class = (labels[known, None] == own).float()
        loss = focal_loss(logits, labels[known], self.focus)
        loss = loss + self.edge_weight * binary_cross_entropy_with_logits(edges, same_class)
        # What is thought unknown has no counterpart in the source, and must not be pulled to one.
        aligned = targets[guessed != unknown]
        if len(aligned):
            loss = loss + self.network_.adversary(support, aligned, self.adversary_weight) / 2
        return loss


def progressive_labels(known: np.ndarray, threshold: float, progress: float) -> np.ndarray:
    """Label the share `progress` of the nodes on either side of `threshold`, from the far ends."""
    confidence = known.max(axis=1)
    order, doubted = np.argsort(confidence, kind="stable"), int((confidence < threshold).sum())
    surest = order[len(order) - round(progress * (len(order) - doubted)) :]
    labels = np.full(len(known), UNLABELLED)
    labels[order[: round(progress * doubted)]] = known.shape[1]
    labels[surest] = known[surest].argmax(axis=1)
    return labels


def focal_loss(logits: Tensor, labels: Tensor, focus: float) -> Tensor:
    """−(1 − p)^focus log p: cross-entropy that passes over what is already right."""
    surprise = cross_entropy(logits, labels, reduction="none")
    return ((1 - (-surprise).exp()).clamp(min=1e-6) ** focus * surprise).mean()
