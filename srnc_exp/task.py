"""The values that pass between the steps of a run. Plain NumPy and SciPy throughout."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import numpy as np
import scipy.sparse as sp

Matrix: TypeAlias = np.ndarray | sp.csr_array
UNLABELLED = -1


@dataclass(frozen=True, eq=False)
class Split:
    """Sorted row numbers of the three sets."""

    train: np.ndarray
    val: np.ndarray
    test: np.ndarray


@dataclass(frozen=True, eq=False)
class Dataset:
    """Everything that is known of the nodes, test labels included. Only a shift reads it."""

    name: str
    features: Matrix  # nodes × features, float32; may have no columns when there is text
    labels: np.ndarray  # positions in class_names, or UNLABELLED
    class_names: tuple[str, ...]
    split: Split
    adjacency: sp.csr_array | None = None  # row i weighs the nodes that send to node i
    ids: np.ndarray | None = None  # strings; row numbers when None
    time: np.ndarray | None = None  # integer years, or datetime64[D]
    text: np.ndarray | None = None  # one string per node
    standardize: bool = False  # the columns are in different units, or far from centred
    caveat: str | None = None  # why scores on it must not stand beside published ones
    ogb_name: str | None = None  # set when `split` is OGB's, to be scored by its Evaluator
    feature_names: tuple[str, ...] | None = None
    fixed_classes: bool = True  # False: a class that no training row has is kept from the model
    layout: dict[str, Any] | None = None  # settings of its source that read new rows alike
    drawn_split: bool = False  # we drew `split` from a user's labels, and nobody marked a row test
    indicators: tuple[int, ...] = ()  # the last features are 0 or 1: so many for each category
    text_is_input: bool = True  # False: the text only describes the nodes

    def __len__(self) -> int:
        return len(self.labels)

    def node_ids(self) -> np.ndarray:
        return np.arange(len(self)).astype(str) if self.ids is None else self.ids

    def graph(self, rows: np.ndarray | None = None) -> Graph:
        """The label-free graph over the sorted `rows`, or over every node."""
        whole = Graph(
            self.features,
            self.adjacency,
            np.arange(len(self)),
            self.text,
            self.standardize,
            indicators=self.indicators,
            text_is_input=self.text_is_input,
        )
        return whole if rows is None else whole.of(np.isin(whole.rows, rows))


@dataclass(frozen=True, eq=False)
class Boosted:
    """Boosted features, `left` Rᵀ R, as their factors: multiplied out, they would be dense."""

    left: Matrix  # nodes × features
    reference: Matrix  # R: the source's nodes × features

    @property
    def shape(self) -> tuple[int, int]:
        return self.left.shape[0], self.left.shape[1]

    def __getitem__(self, nodes: np.ndarray) -> Boosted:
        return Boosted(self.left[nodes], self.reference)


@dataclass(frozen=True, eq=False)
class Graph:
    """Nodes without labels. Never changed in place, so work on one can be reused by identity."""

    features: Matrix
    adjacency: sp.csr_array | None  # set by the graph source; no self-loops
    rows: np.ndarray  # sorted; the same node has the same row number in every graph of a run
    text: np.ndarray | None = None
    standardize: bool = False
    boosted: Boosted | None = None  # set by features=boosted
    indicators: tuple[int, ...] = ()  # as in `Dataset`
    text_is_input: bool = True
    wordless: np.ndarray | None = None  # set by the features: whether a text has no usable word
    blank: np.ndarray | None = None  # wordless, and with no column or given edge to go by

    def __len__(self) -> int:
        return len(self.rows)

    def of(self, kept: np.ndarray) -> Graph:
        """The nodes that the mask keeps, and the edges among them."""
        if kept.all():
            return self
        nodes = np.flatnonzero(kept)
        by_node = ("features", "rows", "text", "boosted", "wordless", "blank")
        parts = {key: value[nodes] for key in by_node if (value := getattr(self, key)) is not None}
        edges = None if self.adjacency is None else self.adjacency[nodes][:, nodes]
        return replace(self, adjacency=edges, **parts)

    def to_pyg(self) -> Any:
        """A PyG `Data` on the CPU, with dense `x`, `edge_index` and `edge_weight`."""
        import torch
        from torch_geometric.data import Data

        x = self.features if isinstance(self.features, np.ndarray) else self.features.toarray()
        empty = sp.coo_array((len(self), len(self)), dtype=np.float32)
        edges = empty if self.adjacency is None else self.adjacency.tocoo()
        return Data(
            x=torch.tensor(x, dtype=torch.float32),
            edge_index=torch.tensor(np.stack([edges.col, edges.row]), dtype=torch.long),
            edge_weight=torch.tensor(edges.data, dtype=torch.float32),
        )

    @property
    def descriptors(self) -> Matrix | Boosted:
        """What nodes are compared by, and classified by where no edge is read."""
        return self.features if self.boosted is None else self.boosted

    @property
    def num_features(self) -> int:
        return int(self.features.shape[1])

    @property
    def edges(self) -> sp.csr_array:
        """The adjacency matrix, for code that runs after the graph source."""
        assert self.adjacency is not None, "no graph source has been applied"
        return self.adjacency


@dataclass(frozen=True, eq=False)
class Labelled:
    """Positions in one graph, and the class of each. A shift gives them sorted."""

    nodes: np.ndarray
    labels: np.ndarray

    def __len__(self) -> int:
        return len(self.nodes)


@dataclass(frozen=True, eq=False)
class Task:
    """All that a model may see. The three graphs are one object in the transductive case."""

    shift: str
    source: Graph
    validation: Graph
    target: Graph
    train: Labelled  # in source
    val: Labelled  # in validation; may be empty
    queries: np.ndarray  # in target: the nodes whose class is wanted, such as a period's own
    class_names: tuple[str, ...]  # the known classes
    open_set: bool = False
    environments: np.ndarray | None = None  # each training node's period or band, from 0

    @property
    def num_known(self) -> int:
        return len(self.class_names)

    @property
    def unknown(self) -> int:
        """The label of every hidden or new class."""
        return self.num_known

    @property
    def num_outputs(self) -> int:
        """Classes to predict, unknown included."""
        return self.num_known + self.open_set

    @property
    def num_trained(self) -> int:
        """Classes that training labels can have: unknown is one only under `shift.oracle`."""
        return self.num_known + bool((self.train.labels == self.unknown).any())

    @property
    def validates_unknown(self) -> bool:
        return bool((self.val.labels == self.unknown).any())

    def training_graphs(self) -> list[Graph]:
        """The distinct graphs among source and validation: those that test periods share."""
        return list(dict.fromkeys([self.source, self.validation]))

    def graphs(self) -> list[Graph]:
        """The distinct graphs, the target last."""
        return list(dict.fromkeys([self.source, self.validation, self.target]))


@dataclass(frozen=True, eq=False)
class Prediction:
    """A model's output for every node of one graph."""

    probabilities: np.ndarray  # nodes × known classes, then unknown if the model can say so
    clusters: np.ndarray | None = None  # a group number per node
    decisions: np.ndarray | None = None  # only where the method's rule is not the arg-max
    unknown_score: np.ndarray | None = None  # only where the method has a score of its own
    # Per attention head, how the first layer weighs each edge; None: as a GCN does.
    edge_weights: tuple[sp.csr_array, ...] | None = None
    # By group number, what the model knows of a new class: evidence, nearest_known, variant.
    cluster_details: dict[int, dict[str, Any]] | None = None

    @property
    def labels(self) -> np.ndarray:
        return self.probabilities.argmax(axis=1) if self.decisions is None else self.decisions

    def of(self, nodes: np.ndarray) -> Prediction:
        arrays = {key: value for key, value in vars(self).items() if isinstance(value, np.ndarray)}
        return replace(self, **{key: value[nodes] for key, value in arrays.items()})


@dataclass(frozen=True, eq=False)
class NodePredictions:
    """One entry per node, in the input's order. A class is a position in `class_names`, or -1."""

    ids: np.ndarray
    split: np.ndarray  # "train", "val", a test set's name, or ""
    labels: np.ndarray  # -1: the node has no label
    predictions: np.ndarray  # -1: the node is later than the last test period
    probabilities: np.ndarray  # nodes × class_names; zeros where there is no prediction
    class_names: tuple[str, ...]  # under open-set shift, the last one stands for unknown
    clusters: np.ndarray | None = None
    unknown_score: np.ndarray | None = None  # higher is more likely new; NaN with no prediction
    cluster_details: dict[int, dict[str, Any]] | None = None  # as in `Prediction`

    @property
    def confidence(self) -> np.ndarray:
        """The probability of the predicted class; NaN where there is no prediction."""
        chosen = self.probabilities[np.arange(len(self.ids)), self.predictions]
        return np.where(self.predictions >= 0, chosen, np.nan)

    def names(self, classes: np.ndarray) -> np.ndarray:
        """Class names for `labels` or `predictions`; "" for -1."""
        return np.array([*self.class_names, ""], dtype=object)[classes]
