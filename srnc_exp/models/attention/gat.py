"""The graph attention network (Veličković et al., 2018) as a model, with its attention on show."""

from dataclasses import dataclass
from typing import ClassVar

import scipy.sparse as sp
import torch

from srnc_exp import runtime
from srnc_exp.models.classifier import Classifier
from srnc_exp.models.search_space import Choice, SearchSpace, Uniform
from srnc_exp.nn.backbones.gat import GAT
from srnc_exp.task import Graph, Prediction


@dataclass(eq=False, kw_only=True)
class AttentionClassifier(Classifier):
    hidden: int = 64
    heads: int = 8
    dropout: float = 0.6
    input_dropout: float = 0.6
    attention_dropout: float = 0.6

    search_space: ClassVar[SearchSpace] = {
        "model.learning_rate": Uniform(1e-3, 1e-1, log=True),
        "model.weight_decay": Uniform(1e-6, 1e-1, log=True),
        "model.hidden": Choice((16, 32, 64, 128)),
        "model.dropout": Uniform(0, 0.9),
        "model.input_dropout": Uniform(0, 0.9),
        "model.attention_dropout": Uniform(0, 0.9),
        "graph.k": Choice((5, 10, 15, 20)),
        "graph.symmetric": Choice((True, False)),
        "features.scaling": Choice(("auto", "tfidf")),
    }

    def build(self) -> None:
        self.network_: GAT = GAT(
            *self.shape_,
            hidden=self.hidden,
            heads=self.heads,
            dropout=self.dropout,
            input_dropout=self.input_dropout,
            attention_dropout=self.attention_dropout,
        ).to(runtime.current().device)

    @torch.no_grad()
    def predict(self, graph: Graph) -> Prediction:
        network = self.network_.eval()
        inputs = network.prepare(graph)
        projected = (inputs.features @ network.first.weight).unflatten(1, (self.heads, -1))
        weights = network.first_attention(projected, inputs.first).cpu().numpy()
        ends = inputs.first.receivers.cpu().numpy(), inputs.first.senders.cpu().numpy()
        heads = tuple(sp.csr_array((head, ends), graph.edges.shape) for head in weights.T)
        return Prediction(network(inputs).softmax(dim=1).cpu().numpy(), edge_weights=heads)
