"""Graph agreement models (Stretcu et al., 2019), with no label read outside the training set."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import ClassVar, TypeAlias

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, one_hot, softplus

from srnc_exp import runtime
from srnc_exp.models.classifier import Classifier
from srnc_exp.models.search_space import Choice, SearchSpace
from srnc_exp.models.self_training import by_confidence, keep_best_round, with_guesses
from srnc_exp.nn.backbones.mlp import MLP
from srnc_exp.nn.ops.pairs import average, draw, edge_pairs, ends, random_pairs
from srnc_exp.nn.ops.sparse import tensor
from srnc_exp.nn.training import train
from srnc_exp.settings import require_count, require_rate, require_weight
from srnc_exp.task import Graph, Labelled, Task

PairSampler: TypeAlias = Callable[[], Tensor]


class Agreement(MLP):
    """Do two nodes share a class? Built with one output, which reads (eᵢ − eⱼ)²."""

    def logits(self, encoded: Tensor, pairs: Tensor) -> Tensor:
        first, second = ends(encoded, pairs)
        return self.head((first - second).square()).squeeze(1)


@dataclass(eq=False, kw_only=True)
class GAM(Classifier):
    """Each round fits the agreement model, then a classifier that it regularises along edges.

    That classifier's surest predictions join the labels of the next round.
    """

    rounds: int = 10
    new_labels: int = 200
    least_confidence: float = 0.4
    agreement_weight: float = 1.0
    agreement_hidden: int = 128
    agreement_epochs: int = 50
    pairs: int = 512

    can_sample = False
    search_space: ClassVar[SearchSpace] = Classifier.search_space | {
        "model.agreement_weight": Choice((0.1, 1.0, 10.0, 100.0, 1000.0)),
    }

    def __post_init__(self) -> None:
        super().__post_init__()
        require_count(
            rounds=self.rounds,
            new_labels=self.new_labels,
            agreement_hidden=self.agreement_hidden,
            agreement_epochs=self.agreement_epochs,
            pairs=self.pairs,
        )
        require_rate(least_confidence=self.least_confidence)
        require_weight(agreement_weight=self.agreement_weight)

    def fit(self, task: Task) -> None:
        keep_best_round(self, self._rounds(task))

    def sampler(self, graph: Graph, first: np.ndarray, second: np.ndarray) -> PairSampler:
        """Draws pairs of positions in `first` and in `second`: here, of nodes that are linked."""
        edges = edge_pairs((graph.edges + graph.edges.T)[first][:, second])
        return lambda: draw(edges, self.pairs)

    def fit_agreement(self, graph: Graph, known: Labelled) -> Agreement:
        network = Agreement(graph.num_features, 1, self.agreement_hidden, dropout=0)
        network.to(runtime.current().device)
        inputs, labels = network.prepare(graph, known.nodes), tensor(known.labels)
        sample, anyone = (
            self.sampler(graph, known.nodes, known.nodes),
            tensor(np.arange(len(known))),
        )

        def loss() -> Tensor:
            # Most edges agree, so random pairs supply disagreement; each answer weighs half.
            pairs = torch.cat([sample(), random_pairs(anyone, anyone, self.pairs)], dim=1)
            logits, same = (
                network.logits(network.embed(inputs), pairs),
                torch.eq(*ends(labels, pairs)),
            )
            return average(softplus(-logits[same])) + average(softplus(logits[~same]))

        schedule = replace(self.schedule, epochs=self.agreement_epochs)
        train(network, loss, schedule, stage="agreement")
        return network.requires_grad_(False)

    def regularised_loss(self, task: Task, agreement: Agreement) -> Callable[[], Tensor]:
        graph, known = task.source, task.train
        others = np.setdiff1d(np.arange(len(graph)), known.nodes)
        inputs, encoded = self.network_.prepare(graph), agreement.embed(agreement.prepare(graph))
        nodes, labels, unlabelled = tensor(known.nodes), tensor(known.labels), tensor(others)
        observed = one_hot(labels, task.num_trained).float()
        # As in the paper, pairs of unlabelled nodes weigh half, and pairs of labelled ones nothing.
        terms = [
            (1.0, nodes, self.sampler(graph, known.nodes, others)),
            (0.5, unlabelled, self.sampler(graph, others, others)),
        ]

        def loss() -> Tensor:
            logits = self.network_(inputs)
            classes = logits.softmax(dim=1).index_copy(0, nodes, observed)
            total = cross_entropy(logits[nodes], labels)
            for share, starts, sample in terms:
                positions = sample()
                pairs = torch.stack([starts[positions[0]], unlabelled[positions[1]]])
                distances = torch.sub(*ends(classes, pairs)).square().sum(dim=1)
                pull = average(agreement.logits(encoded, pairs).sigmoid() * distances)
                total = total + self.agreement_weight * share * pull
            return total

        return loss

    def _rounds(self, task: Task) -> Iterator[float]:
        shares = np.bincount(task.train.labels, minlength=task.num_trained) / len(task.train)
        self.start(task)
        yield train(self.network_, self.loss(task), self.schedule, self.validator(task))
        for _ in range(self.rounds):
            grown = self._self_label(task, shares)
            exhausted, task = len(grown) == len(task.train), replace(task, train=grown)
            agreement = self.fit_agreement(task.source, task.train)
            self.start(task)
            loss = self.regularised_loss(task, agreement)
            yield train(self.network_, loss, self.schedule, self.validator(task))
            if exhausted:
                return

    def _self_label(self, task: Task, shares: np.ndarray) -> Labelled:
        """Add the surest predictions, with the classes in the shares of the true labels."""
        probabilities = self.network_.probabilities(task.source)
        ranked = by_confidence(probabilities, task.train)
        ranked = ranked[probabilities[ranked].max(axis=1) >= self.least_confidence]
        guesses = probabilities[ranked].argmax(axis=1)
        quotas = np.ceil(shares * self.new_labels).astype(int)
        chosen = [ranked[guesses == label][:quota] for label, quota in enumerate(quotas)]
        return with_guesses(task.train, np.concatenate(chosen), probabilities)
