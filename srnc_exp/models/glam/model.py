"""GLAM: a GCN and a label-affinity model trained together, on a graph mixed from both."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import scipy.sparse as sp
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from srnc_exp import runtime
from srnc_exp.errors import require
from srnc_exp.models.embedding_map import keep_map
from srnc_exp.models.glam.affinity import AffinityNetwork, affinity_targets, balanced_sample
from srnc_exp.models.glam.mixing import CROPS, DEGREE_AXES, MixedOperator, Mixer
from srnc_exp.models.memory import require_memory
from srnc_exp.models.neural import EpochModel
from srnc_exp.models.search_space import Choice, SearchSpace, Uniform
from srnc_exp.nn.adam import Adam
from srnc_exp.nn.backbones.gcn import GCN, GCNInputs
from srnc_exp.nn.ops.descriptors import Descriptors
from srnc_exp.nn.ops.propagation import FirstLayerInput
from srnc_exp.nn.ops.sparse import Operand, operand, tensor
from srnc_exp.nn.settings import require_count, require_rate, require_weight
from srnc_exp.nn.training import Schedule, Validator, accuracy, train
from srnc_exp.task import Graph, Prediction, Task

_AFFINITY_LOSS_ROWS = 4096


@dataclass(frozen=True, eq=False)
class _Inputs:
    features: Operand  # the GCN's
    descriptors: Descriptors  # the affinity model's
    mixer: Mixer

    def on(self, operator: MixedOperator) -> GCNInputs:
        return GCNInputs(FirstLayerInput(self.features, operator), operator)


@dataclass(eq=False, kw_only=True)
class GLAM(EpochModel):
    """From "GLAM: Graph Learning by Modeling Affinity to Labeled Nodes for Graph Neural Networks".

    An affinity model gives each node a distribution Z over the anchors, which are labelled nodes.
    One anchor is drawn for each node, and a two-layer GCN runs on the mix G:

        Z = softmax(ReLU(X W₁) W₂)                                     (Equation 4)
        G = w_A (S + Sᵀ) + (1 − w_A) G_ck,  S = one-hot(draw from Z)   (Equations 5 to 7, 10)
        L = CE(labels) + β CE(Z, anchors of the same class) + α_A ‖W_A‖² + α_C ‖W_GCN‖²
                                                                       (Equations 8, 9, 11)

    G_ck is the input graph, cropped at the anchors. Prediction takes each node's likeliest anchor.

    Args:
        epochs, patience: The most epochs, and how many without a better validation score end them.
        learning_rate, weight_decay: Adam's rate, and α_C.
        hidden, dropout, input_dropout: The GCN's width, and dropout on that layer and on X.
        affinity_weight: w_A.
        affinity_hidden, affinity_dropout: The columns of W₁, and dropout on X and on that layer.
        affinity_loss_weight, affinity_weight_decay: β and α_A.
        affinity_learning_rate: The affinity model's own rate. None is `learning_rate`.
        warm_up: Epochs in which the affinity model trains alone.
        crop: `incoming` cuts the edges along which anchors receive, `outgoing` those along which
            they send, and `none` nothing.
        max_anchors: With more labels than this, the anchors are a class-balanced sample.
        temperature: Of the Gumbel-softmax draw. 0 is the limit of the paper's 1e-10, through which
            no gradient passes.
        test_samples: Drawn graphs that a prediction averages. 0 takes the likeliest anchors.
        self_loop: The weight of each node's edge to itself.
        edge_dropout: On the edges of G_ck.
        squared_penalty: False gives the plain norms that Equation 11 prints.
        map_embeddings: Whether to store a t-SNE map of the GCN's hidden layer with the run.
        average_knn: Whether a node's input edges are scaled to sum to 1, as its affinity edge does.
        degrees: Whether G is normalised by the weight that nodes have `received` or `sent`.

    Shapes:
        X is nodes × features, and Z nodes × anchors. `predict` gives probabilities of nodes ×
        classes, and the normalised G as `edge_weights`.
    """

    epochs: int = 500
    patience: int | None = 25
    hidden: int = 64
    dropout: float = 0.5
    input_dropout: float = 0.0
    affinity_weight: float = 0.3
    affinity_hidden: int = 64
    affinity_dropout: float = 0.5
    affinity_loss_weight: float = 1.0
    affinity_weight_decay: float = 5e-4
    crop: str = "outgoing"
    max_anchors: int = 512
    affinity_learning_rate: float | None = None
    warm_up: int = 0
    temperature: float = 0.0
    test_samples: int = 0
    self_loop: float = 1.0
    edge_dropout: float = 0.0
    squared_penalty: bool = True
    map_embeddings: bool = False
    average_knn: bool = False
    degrees: str = "received"

    # Every graph must hold the labelled nodes, which another dataset's graph does not.
    shifts = ("open_set", "temporal", "none")
    search_space: ClassVar[SearchSpace] = {
        "model.learning_rate": Uniform(1e-3, 1, log=True),
        "model.weight_decay": Uniform(1e-6, 1e-1, log=True),
        "model.hidden": Choice((16, 32, 64, 128)),
        "model.dropout": Uniform(0, 0.9),
        "model.input_dropout": Uniform(0, 0.9),
        "model.affinity_weight": Uniform(0, 1),
        "model.affinity_hidden": Choice((32, 64, 128, 256)),
        "model.affinity_dropout": Uniform(0, 0.9),
        "model.affinity_weight_decay": Uniform(1e-6, 1e-1, log=True),
        "graph.k": Choice((5, 10, 15, 20)),
        "model.warm_up": Choice((0, 50)),
        "graph.symmetric": Choice((True, False)),
        "features.scaling": Choice(("auto", "tfidf")),
    }

    def __post_init__(self) -> None:
        super().__post_init__()
        require_count(hidden=self.hidden)
        require_rate(dropout=self.dropout, input_dropout=self.input_dropout)
        require_count(affinity_hidden=self.affinity_hidden, max_anchors=self.max_anchors)
        require_rate(affinity_weight=self.affinity_weight, affinity_dropout=self.affinity_dropout)
        require_weight(
            affinity_loss_weight=self.affinity_loss_weight,
            affinity_weight_decay=self.affinity_weight_decay,
        )
        require_count(0, warm_up=self.warm_up, test_samples=self.test_samples)
        require_rate(edge_dropout=self.edge_dropout)
        require_weight(
            affinity_learning_rate=self.affinity_learning_rate or 0,
            temperature=self.temperature,
            self_loop=self.self_loop,
        )
        require(self.self_loop > 0, "self_loop must be above 0.")
        require(self.crop in CROPS, f"crop must be one of {', '.join(CROPS)}, not {self.crop!r}.")
        require(self.degrees in DEGREE_AXES, f"degrees is received or sent, not {self.degrees!r}.")

    def check(self, task: Task) -> None:
        super().check(task)
        if self.temperature:
            shape = len(task.source), min(len(task.train), self.max_anchors)
            require_memory("GLAM with a temperature", *shape, 8, "Use model.temperature=0.")

    def build(self) -> None:
        num_features, device = self.shape_[0], runtime.current().device
        self.network_ = GCN(*self.shape_, self.hidden, self.dropout, self.input_dropout).to(device)
        self.affinity_ = AffinityNetwork(
            num_features, len(self.anchor_rows_), self.affinity_hidden, self.affinity_dropout
        ).to(device)

    def fit(self, task: Task) -> None:
        source, generator = task.source, runtime.generator("anchors")
        anchors = balanced_sample(task.train, self.max_anchors, generator)
        self.anchor_rows_, self.anchor_labels_ = source.rows[anchors.nodes], anchors.labels
        self.shape_ = (source.num_features, task.num_trained)
        self.build()

        inputs = self._prepare(source)
        nodes, labels = tensor(task.train.nodes), tensor(task.train.labels)
        examples = balanced_sample(task.train, _AFFINITY_LOSS_ROWS, generator)
        example_features = Descriptors.of(source.descriptors[examples.nodes])
        targets = tensor(affinity_targets(examples, anchors))

        def affinity_loss() -> Tensor:
            fit = cross_entropy(self.affinity_(example_features), targets)
            penalty = self._penalty(self.affinity_, self.affinity_weight_decay)
            return self.affinity_loss_weight * fit + penalty

        def loss() -> Tensor:
            """Equation 11. Squared, its two penalties are the optimisers' weight decays."""
            logits = self.network_(inputs.on(self._training_operator(inputs)))
            penalty = self._penalty(self.network_, self.weight_decay)
            return cross_entropy(logits[nodes], labels) + penalty + affinity_loss()

        rate, squared = self.learning_rate, self.squared_penalty
        own_rate = self.affinity_learning_rate or rate
        optimizers = [
            Adam(self.network_.parameters(), rate, self.weight_decay * squared),
            Adam(self.affinity_.parameters(), own_rate, self.affinity_weight_decay * squared),
        ]
        if self.warm_up:
            warm_up = Schedule(self.warm_up)
            train(self.affinity_, affinity_loss, warm_up, None, "affinity", optimizers[1:])
        both = nn.ModuleList([self.network_, self.affinity_])
        train(both, loss, self.schedule, self._validator(task), "glam", optimizers)
        runtime.note("affinity_weight", self.affinity_weight)
        if self.map_embeddings:
            operator = inputs.mixer.operator(self.affinity_.choose(inputs.descriptors, False))
            keep_map("the hidden layer", self.network_.embed(inputs.on(operator)), source.rows)

    @torch.no_grad()
    def predict(self, graph: Graph) -> Prediction:
        self.network_.eval()
        self.affinity_.eval()
        inputs, sample = self._prepare(graph), self.test_samples > 0
        draws = [self._logits(inputs, sample).softmax(dim=1) for _ in range(self.test_samples or 1)]
        choices = self.affinity_.choose(inputs.descriptors, sample=False)
        mix = inputs.mixer.adjacency(choices, np.ones(len(graph), bool))
        mean = torch.stack(draws).mean(dim=0).cpu().numpy()
        return Prediction(mean, edge_weights=(inputs.mixer.normalized(mix),))

    def confidence(self, graph: Graph) -> np.ndarray:
        """How sure the affinity model is of each node's class."""
        sure = self.affinity_.eval().confidence(
            Descriptors.of(graph.descriptors), tensor(self.anchor_labels_)
        )
        return sure.cpu().numpy()

    def learned_graph(self, graph: Graph, linked: np.ndarray | None = None) -> sp.csr_array:
        """Equation 10 for `graph`. Nodes outside the mask `linked` get no affinity edge."""
        inputs = self._prepare(graph)
        choices = self.affinity_.eval().choose(inputs.descriptors, sample=False)
        return inputs.mixer.adjacency(
            choices, np.ones(len(graph), bool) if linked is None else linked
        )

    def _prepare(self, graph: Graph) -> _Inputs:
        require(
            np.isin(self.anchor_rows_, graph.rows).all(),
            "GLAM links nodes to labelled ones, so they must be in the graph that it scores.",
        )
        anchors = np.searchsorted(graph.rows, self.anchor_rows_)
        reading = self.crop, self.self_loop, self.average_knn, self.degrees
        mixer = Mixer(graph.edges, anchors, self.affinity_weight, *reading)
        return _Inputs(operand(graph.features), Descriptors.of(graph.descriptors), mixer)

    def _logits(self, inputs: _Inputs, sample: bool) -> Tensor:
        operator = inputs.mixer.operator(self.affinity_.choose(inputs.descriptors, sample))
        return self.network_(inputs.on(operator))

    def _training_operator(self, inputs: _Inputs) -> MixedOperator:
        if self.temperature:
            choices, slack = self.affinity_.relax(inputs.descriptors, self.temperature)
            return inputs.mixer.operator(choices, slack, self.edge_dropout)
        choices = self.affinity_.choose(inputs.descriptors, sample=True)
        return inputs.mixer.operator(choices, None, self.edge_dropout)

    def _penalty(self, network: nn.Module, strength: float) -> Tensor | float:
        if self.squared_penalty:
            return 0.0
        return strength * sum(weight.norm() for weight in network.parameters() if weight.ndim == 2)

    def _validator(self, task: Task) -> Validator | None:
        if not len(task.val):
            return None
        inputs = self._prepare(task.validation)
        nodes, labels = tensor(task.val.nodes), tensor(task.val.labels)
        return lambda: accuracy(self._logits(inputs, sample=False)[nodes], labels)
