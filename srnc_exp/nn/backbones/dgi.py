"""Deep Graph Infomax (Veličković et al., 2019): a label-free encoder, and an MLP on top of it."""

import math
from contextlib import AbstractContextManager
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import softplus

from srnc_exp import runtime
from srnc_exp.nn.adam import Adam
from srnc_exp.nn.backbone import Backbone, Linear, glorot
from srnc_exp.nn.ops.propagation import first_layer_input, gcn_operator
from srnc_exp.nn.ops.random import dropout, seeded
from srnc_exp.nn.ops.sparse import SparseMatrix, operand
from srnc_exp.nn.pretraining import pretrain_once
from srnc_exp.nn.training import Schedule, snapshot
from srnc_exp.settings import require_count, require_rate
from srnc_exp.task import Graph


class Encoder(nn.Module):
    """PReLU(Â X W + b), trained to tell a graph's nodes from those with shuffled features.

    With a `seed` of its own, runs that differ in theirs share one encoder through the cache.
    """

    def __init__(
        self, num_features: int, size: int, schedule: Schedule, seed: int | None = None
    ) -> None:
        super().__init__()
        require_count(encoder_size=size)
        require_count(least=0, encoder_seed=seed or 0)
        self.seed = seed
        with self._own_seed(), seeded("dgi encoder"):  # the same start whatever is built on it
            self.linear = Linear(num_features, size)
            self.discriminator = glorot(size, size)
        self.activation = nn.PReLU()
        self.schedule = schedule
        self.requires_grad_(False)

    def forward(self, graph: Graph, nodes: np.ndarray | None = None) -> Tensor:
        return self.activate(first_layer_input(graph, nodes).times(self.linear.weight))

    def pretrain(self, graph: Graph) -> None:
        with self._own_seed():
            pretrain_once("dgi", self, graph, vars(self.schedule), lambda: self._fit(graph))

    def loss(self, real: Tensor, corrupted: Tensor) -> Tensor:
        """Equation 1: a bilinear score against the graph's summary must part the two."""
        summary = self.discriminator @ real.mean(dim=0).sigmoid()
        return (softplus(-(real @ summary)).mean() + softplus(corrupted @ summary).mean()) / 2

    def activate(self, propagated: Tensor) -> Tensor:
        return self.activation(propagated.add_(self.linear.bias))

    def _own_seed(self) -> AbstractContextManager[runtime.Runtime]:
        run = runtime.current()
        return runtime.using(run if self.seed is None else replace(run, seed=self.seed))

    def _fit(self, graph: Graph) -> None:
        """With no labels to validate on, it is the training loss that picks the epoch."""
        features, operator = operand(graph.features), SparseMatrix(gcn_operator(graph))
        schedule = self.schedule
        optimizer = Adam(self.requires_grad_().parameters(), schedule.learning_rate)
        best_loss, best_epoch, best_weights = math.inf, 0, snapshot(self)
        for epoch in range(1, schedule.epochs + 1):
            projected = features @ self.linear.weight  # shuffling its rows shuffles those of X
            order = torch.randperm(len(graph), device=projected.device)
            views = projected, projected.index_select(0, order)
            loss = self.loss(*(self.activate(operator @ view) for view in views))
            runtime.log("dgi", epoch, schedule.epochs, loss=loss.item())
            if loss.item() < best_loss:
                best_loss, best_epoch, best_weights = loss.item(), epoch, snapshot(self)
            elif schedule.patience and epoch - best_epoch >= schedule.patience:
                break
            loss.backward()
            optimizer.step()
        self.requires_grad_(False).load_state_dict(best_weights)


class DGI(Backbone):
    """A frozen encoder under an MLP. Labels and domain losses reach the MLP alone.

    `prepare` applies the encoder, so call it after `pretrain`.
    """

    def __init__(
        self,
        num_features: int,
        num_outputs: int,
        hidden: int = 128,
        dropout: float = 0.5,
        input_dropout: float = 0.0,
        encoder_size: int = 128,
        encoder_epochs: int = 1000,
        encoder_patience: int | None = 20,
        encoder_learning_rate: float = 0.001,
        encoder_seed: int | None = None,
    ) -> None:
        super().__init__()
        require_count(hidden=hidden)
        require_rate(dropout=dropout, input_dropout=input_dropout)
        schedule = Schedule(encoder_epochs, encoder_patience, encoder_learning_rate)
        self.encoder = Encoder(num_features, encoder_size, schedule, encoder_seed)
        self.first = Linear(encoder_size, hidden)
        self.head = Linear(hidden, num_outputs)
        self.embedding_size, self.dropout, self.input_dropout = hidden, dropout, input_dropout

    def pretrain(self, graph: Graph) -> None:
        self.encoder.pretrain(graph)

    def prepare(self, graph: Graph, nodes: np.ndarray | None = None) -> Tensor:
        return self.encoder(graph, nodes)

    def embed(self, inputs: Tensor) -> Tensor:
        hidden = self.first(dropout(inputs, self.input_dropout, self.training)).relu_()
        return dropout(hidden, self.dropout, self.training)
