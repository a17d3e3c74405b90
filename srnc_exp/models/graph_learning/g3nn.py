"""G3NN (Ma et al., 2019): a generative model of labels and edges, with a GNN as its posterior."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from torch import Tensor, nn
from torch.nn.functional import kl_div, nll_loss, one_hot

from srnc_exp import runtime
from srnc_exp.errors import require
from srnc_exp.models.classifier import Classifier
from srnc_exp.models.search_space import Choice, SearchSpace
from srnc_exp.nn.backbones.mlp import MLP
from srnc_exp.nn.ops.sparse import SparseMatrix, tensor
from srnc_exp.nn.training import train
from srnc_exp.settings import require_count, require_rate, require_weight
from srnc_exp.task import Task


def block_likelihood(classes: Tensor, edges: SparseMatrix, within: float, across: float) -> Tensor:
    """E log p(an edge) + E log p(no edge at a random pair), for class probabilities of each node.

    Both means are exact, so no pairs need to be sampled.
    """
    linked_agree = (classes * (edges @ classes)).sum() / edges.values.sum().clamp_min(1e-9)
    any_agree = classes.mean(dim=0).square().sum()
    present = linked_agree * math.log(within) + (1 - linked_agree) * math.log(across)
    return present + any_agree * math.log(1 - within) + (1 - any_agree) * math.log(1 - across)


@dataclass(eq=False, kw_only=True)
class G3NN(Classifier):
    """p(Y | X) is an MLP, p(G | Y) a planted-partition block model and q(Y | X, G) the backbone."""

    prior_hidden: int = 64
    prior_dropout: float = 0.5
    within: float = 0.9
    across: float = 0.1
    supervised_weight: float = 1.0

    search_space: ClassVar[SearchSpace] = Classifier.search_space | {
        "model.supervised_weight": Choice((0.5, 1.0, 10.0)),
        "model.within": Choice((0.5, 0.9)),
    }

    def __post_init__(self) -> None:
        super().__post_init__()
        require_count(prior_hidden=self.prior_hidden)
        require_rate(prior_dropout=self.prior_dropout, within=self.within, across=self.across)
        require_weight(supervised_weight=self.supervised_weight)
        require(
            not {self.within, self.across} & {0, 1}, "within and across must lie between 0 and 1."
        )

    def fit(self, task: Task) -> None:
        self.start(task)
        prior = MLP(*self.shape_, self.prior_hidden, self.prior_dropout)
        self.prior = prior.to(runtime.current().device)
        both = nn.ModuleList([self.network_, self.prior])
        train(both, self.loss(task), self.schedule, self.validator(task))

    def loss(self, task: Task) -> Callable[[], Tensor]:
        """The negative evidence lower bound, and the posterior's own loss on the labels."""
        graph, edges = task.source, SparseMatrix(task.source.edges)
        inputs, prior_inputs = self.network_.prepare(graph), self.prior.prepare(graph)
        nodes, labels = tensor(task.train.nodes), tensor(task.train.labels)
        missing = tensor(np.setdiff1d(np.arange(len(graph)), task.train.nodes))
        observed = one_hot(labels, task.num_trained).float()

        def loss() -> Tensor:
            posterior = self.network_(inputs).log_softmax(dim=1)
            prior = self.prior(prior_inputs).log_softmax(dim=1)
            classes = posterior.exp().index_copy(0, nodes, observed)
            gap = kl_div(prior[missing], posterior[missing], reduction="sum", log_target=True)
            bound = (
                block_likelihood(classes, edges, self.within, self.across)
                - nll_loss(prior[nodes], labels)
                - gap / max(1, len(missing))
            )
            return self.supervised_weight * nll_loss(posterior[nodes], labels) - bound

        return loss
