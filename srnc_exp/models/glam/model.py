"""GLAM: a GCN and a label-affinity model trained together, on a graph mixed from both."""

from collections.abc import Callable, Sequence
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
from srnc_exp.models.glam.mixing import CROPS, DEGREES, MixedOperator, Mixer
from srnc_exp.models.memory import require_memory
from srnc_exp.models.neural import EpochModel
from srnc_exp.models.search_space import Choice, SearchSpace, Uniform
from srnc_exp.nn.adam import Adam
from srnc_exp.nn.backbones.gcn import GCN, GCNInputs
from srnc_exp.nn.ops.descriptors import Descriptors, stored
from srnc_exp.nn.ops.propagation import FirstLayerInput
from srnc_exp.nn.ops.sparse import Operand, operand, tensor
from srnc_exp.nn.training import Schedule, Validator, accuracy, snapshot, train
from srnc_exp.settings import require_choice, require_count, require_rate, require_weight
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
        affinity_weight: w_A. Of several, each is trained and validation keeps one. With no
            validation label, the first is taken.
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
        degrees: `mean` divides each node's edges by the weight that it receives. `received` and
            `sent` divide on both sides, by the square root of that weight.
        draw_spread: The standard deviation to which a node's logits are scaled for a draw. Near 0
            the draw is nearly uniform. None draws from Z itself.
        standardise: Whether the affinity model centres and scales X, by the anchors' rows.

    Shapes:
        X is nodes × features, and Z nodes × anchors. `predict` gives probabilities of nodes ×
        classes, and the normalised G as `edge_weights`.
    """

    epochs: int = 500
    patience: int | None = 50
    learning_rate: float = 0.025
    weight_decay: float = 1e-4
    hidden: int = 64
    dropout: float = 0.7
    input_dropout: float = 0.0
    affinity_weight: float | Sequence[float] = (0.1, 0.75)
    affinity_hidden: int = 32
    affinity_dropout: float = 0.0
    affinity_loss_weight: float = 1.0
    affinity_weight_decay: float = 2e-4
    crop: str = "none"
    max_anchors: int = 512
    affinity_learning_rate: float | None = 0.01
    warm_up: int = 150
    temperature: float = 0.0
    test_samples: int = 0
    self_loop: float = 0.3
    edge_dropout: float = 0.0
    squared_penalty: bool = True
    map_embeddings: bool = False
    average_knn: bool = False
    degrees: str = "mean"
    draw_spread: float | None = 0.1
    standardise: bool = True

    # Every graph must hold the labelled nodes, which another dataset's graph does not.
    shifts = ("open_set", "temporal", "none")
    search_space: ClassVar[SearchSpace] = {
        "model.learning_rate": Uniform(5e-3, 0.15, log=True),
        "model.weight_decay": Uniform(1e-6, 1e-2, log=True),
        "model.hidden": Choice((32, 64, 128)),
        "model.dropout": Uniform(0.2, 0.9),
        "model.input_dropout": Uniform(0, 0.7),
        "model.affinity_weight": Uniform(0, 1),
        "model.affinity_weight_decay": Uniform(3e-5, 2e-3, log=True),
        "model.draw_spread": Uniform(0.01, 3, log=True),
        "model.self_loop": Uniform(0.05, 2, log=True),
        "model.degrees": Choice(("mean", "received")),
        "model.crop": Choice(CROPS),
        "graph.k": Choice((5, 10, 15, 20)),
        "graph.symmetric": Choice((True, False)),
        "features.scaling": Choice(("auto", "tfidf")),
    }

    def __post_init__(self) -> None:
        super().__post_init__()
        require_count(hidden=self.hidden)
        require_rate(dropout=self.dropout, input_dropout=self.input_dropout)
        require_count(affinity_hidden=self.affinity_hidden, max_anchors=self.max_anchors)
        given = self.affinity_weight
        self._weights = list(given) if isinstance(given, Sequence) else [given]
        require(bool(self._weights), "affinity_weight needs at least one number.")
        for weight in self._weights:
            require_rate(affinity_weight=weight)
        require_weight(
            affinity_loss_weight=self.affinity_loss_weight,
            affinity_weight_decay=self.affinity_weight_decay,
        )
        require_count(0, warm_up=self.warm_up, test_samples=self.test_samples)
        require_rate(edge_dropout=self.edge_dropout, affinity_dropout=self.affinity_dropout)
        require_weight(
            affinity_learning_rate=self.affinity_learning_rate or 0,
            temperature=self.temperature,
            draw_spread=self.draw_spread or 0,
            self_loop=self.self_loop,
        )
        require(self.self_loop > 0, "self_loop must be above 0.")
        require_choice(CROPS, crop=self.crop)
        require_choice(DEGREES, degrees=self.degrees)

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
        if self.standardise:
            self.affinity_.standardise(stored(source.descriptors[anchors.nodes]))
        examples = balanced_sample(task.train, _AFFINITY_LOSS_ROWS, generator)
        example_features = Descriptors.of(source.descriptors[examples.nodes])
        targets = tensor(affinity_targets(examples, anchors))

        def affinity_loss() -> Tensor:
            fit = cross_entropy(self.affinity_(example_features), targets)
            penalty = self._penalty(self.affinity_, self.affinity_weight_decay)
            return self.affinity_loss_weight * fit + penalty

        if self.warm_up:
            warm_up, optimizers = Schedule(self.warm_up), self._optimizers()[1:]
            train(self.affinity_, affinity_loss, warm_up, None, "affinity", optimizers)
        both = nn.ModuleList([self.network_, self.affinity_])
        start, tried = snapshot(both), []
        for weight in self._weights if len(task.val) else self._weights[:1]:
            self.affinity_weight_ = weight
            both.load_state_dict(start)
            tried.append((self._train_together(task, both, affinity_loss), weight, snapshot(both)))
        _, self.affinity_weight_, best = max(tried, key=lambda trial: trial[0])
        both.load_state_dict(best)
        runtime.note("affinity_weight", self.affinity_weight_)
        if self.map_embeddings:
            inputs = self._prepare(source)
            operator = inputs.mixer.operator(self.affinity_.likeliest(inputs.descriptors))
            keep_map("the hidden layer", self.network_.embed(inputs.on(operator)), source.rows)

    def _train_together(
        self, task: Task, both: nn.Module, affinity_loss: Callable[[], Tensor]
    ) -> float:
        inputs = self._prepare(task.source)
        nodes, labels = tensor(task.train.nodes), tensor(task.train.labels)

        def loss() -> Tensor:
            """Equation 11. Squared, its two penalties are the optimisers' weight decays."""
            logits = self.network_(inputs.on(self._training_operator(inputs)))
            penalty = self._penalty(self.network_, self.weight_decay)
            return cross_entropy(logits[nodes], labels) + penalty + affinity_loss()

        stage = f"glam at weight {self.affinity_weight_:g}" if len(self._weights) > 1 else "glam"
        return train(both, loss, self.schedule, self._validator(task), stage, self._optimizers())

    def _optimizers(self) -> list[Adam]:
        rate, squared = self.learning_rate, self.squared_penalty
        own_rate = self.affinity_learning_rate or rate
        return [
            Adam(self.network_.parameters(), rate, self.weight_decay * squared),
            Adam(self.affinity_.parameters(), own_rate, self.affinity_weight_decay * squared),
        ]

    @torch.no_grad()
    def predict(self, graph: Graph) -> Prediction:
        self.network_.eval()
        self.affinity_.eval()
        inputs, sample = self._prepare(graph), self.test_samples > 0
        draws = [self._logits(inputs, sample).softmax(dim=1) for _ in range(self.test_samples or 1)]
        choices = self.affinity_.likeliest(inputs.descriptors)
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
        choices = self.affinity_.eval().likeliest(inputs.descriptors)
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
        mixer = Mixer(graph.edges, anchors, self.affinity_weight_, *reading)
        return _Inputs(operand(graph.features), Descriptors.of(graph.descriptors), mixer)

    def _logits(self, inputs: _Inputs, sample: bool) -> Tensor:
        choices = self._draw(inputs) if sample else self.affinity_.likeliest(inputs.descriptors)
        return self.network_(inputs.on(inputs.mixer.operator(choices)))

    def _draw(self, inputs: _Inputs) -> Tensor:
        return self.affinity_.draw(inputs.descriptors, self.draw_spread)

    def _training_operator(self, inputs: _Inputs) -> MixedOperator:
        if self.temperature:
            choices, slack = self.affinity_.relax(
                inputs.descriptors, self.draw_spread, self.temperature
            )
            return inputs.mixer.operator(choices, slack, self.edge_dropout)
        return inputs.mixer.operator(self._draw(inputs), None, self.edge_dropout)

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
