"""Graph operators, and the part of a graph that a few nodes' outputs depend on."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import wraps
from typing import Protocol, TypeVar
from weakref import WeakKeyDictionary

import numpy as np
import scipy.sparse as sp
from torch import Tensor

from srnc_exp import runtime
from srnc_exp.nn.ops.sparse import Operand, SparseMatrix, drop_entries, operand, tensor
from srnc_exp.task import Graph

T = TypeVar("T")
_NEARLY_ALL = 0.8  # of the features' entries: cutting out the rest costs more than it saves
_sampling: ContextVar[tuple[int, np.random.Generator]] = ContextVar("sampling")


class Propagator(Protocol):
    def __matmul__(self, values: Tensor, /) -> Tensor: ...


def per_graph(compute: Callable[[Graph], T]) -> Callable[[Graph], T]:
    """Remember `compute(graph)` for as long as the graph lives."""
    results: WeakKeyDictionary[Graph, T] = WeakKeyDictionary()

    @wraps(compute)
    def remembered(graph: Graph) -> T:
        if graph not in results:
            results[graph] = compute(graph)
        return results[graph]

    return remembered


def normalized(adjacency: sp.csr_array) -> sp.csr_array:
    """D^-1/2 (A + I) D^-1/2, with D the in-degrees of A + I."""
    looped = sp.csr_array(
        adjacency + sp.eye_array(adjacency.shape[0], dtype=np.float32, format="csr")
    )
    scale = looped.sum(axis=1) ** -0.5
    factors = scale[looped.indices]
    factors *= np.repeat(scale, np.diff(looped.indptr))
    looped.data *= factors
    return looped


@per_graph
def gcn_operator(graph: Graph) -> sp.csr_array:
    return normalized(graph.edges)


@contextmanager
def sampling_neighbours(count: int, generator: np.random.Generator) -> Iterator[None]:
    """Have `restrict`, and so any backbone that uses it, keep about `count` entries of a row."""
    token = _sampling.set((count, generator))
    try:
        yield
    finally:
        _sampling.reset(token)


def _thinned(
    rows: sp.csr_array, nodes: np.ndarray, count: int, generator: np.random.Generator
) -> sp.csr_array:
    """Self-loops stay, and the other kept entries grow so that a row's expectation is the same."""
    lengths = np.diff(rows.indptr)
    chances = np.repeat(count / np.maximum(lengths - 1, count), lengths).astype(np.float32)
    chances[rows.indices == np.repeat(nodes, lengths)] = 1
    kept = np.flatnonzero(generator.random(len(chances), np.float32) < chances)
    starts = kept.searchsorted(rows.indptr).astype(rows.indptr.dtype)
    return sp.csr_array((rows.data[kept] / chances[kept], rows.indices[kept], starts), rows.shape)


def restrict(
    operator: sp.csr_array, nodes: np.ndarray | None
) -> tuple[sp.csr_array, np.ndarray | None]:
    """The operator's rows for `nodes`, cut to the columns that they read; and those columns.

    None stands for every node, here and in all that prepares a network's inputs.
    """
    if nodes is None:
        return operator, None
    rows = operator[nodes]
    if sampling := _sampling.get(None):
        rows = _thinned(rows, nodes, *sampling)
    read = np.zeros(operator.shape[1], bool)
    read[rows.indices] = True
    senders, renumbered = np.flatnonzero(read), np.empty(len(read), rows.indices.dtype)
    renumbered[senders] = np.arange(len(senders))
    parts = (rows.data, renumbered[rows.indices], rows.indptr)
    return sp.csr_array(parts, (len(nodes), len(senders))), senders


@dataclass(frozen=True, eq=False)
class FirstLayerInput:
    """Â X for some nodes, as two factors or, where that is cheaper, multiplied out."""

    features: Operand
    propagator: Propagator | None = None

    def times(self, weight: Tensor, input_dropout: float = 0, training: bool = False) -> Tensor:
        projected = drop_entries(self.features, input_dropout, training) @ weight
        return projected if self.propagator is None else self.propagator @ projected

    @property
    def is_dense(self) -> bool:
        """Whether `features` is Â X itself, as a plain tensor."""
        return isinstance(self.features, Tensor) and self.propagator is None


def first_layer_input(
    graph: Graph, nodes: np.ndarray | None, input_dropout: float = 0
) -> FirstLayerInput:
    """Without input dropout, Â X is a constant and need not be formed at every step."""
    features = graph.features
    if isinstance(features, np.ndarray) and not input_dropout:
        propagated = _propagated_features(graph)
        return FirstLayerInput(
            operand(propagated if nodes is None else propagated.take(nodes, axis=0))
        )
    block, senders = restrict(gcn_operator(graph), nodes)
    read = slice(None) if senders is None else senders
    if not isinstance(features, np.ndarray) and not input_dropout:
        lengths = np.diff(features.indptr)[read]
        if lengths[block.indices].sum() <= lengths.sum() + block.nnz:
            return FirstLayerInput(SparseMatrix(block @ features[read]))
        if senders is not None and lengths.sum() >= _NEARLY_ALL * features.nnz:
            parts = block.data, senders.astype(block.indices.dtype)[block.indices], block.indptr
            widened = sp.csr_array(parts, (block.shape[0], len(graph)))
            return FirstLayerInput(_all_features(graph), SparseMatrix(widened))
    features = features if senders is None else features[senders]
    return FirstLayerInput(operand(features), SparseMatrix(block))


def _all_features(graph: Graph) -> Operand:
    """One for each device, so that its transpose is made once however often nodes are drawn."""
    operands, device = _operands(graph), runtime.current().device
    if device not in operands:
        operands[device] = operand(graph.features)
    return operands[device]


@per_graph
def _operands(graph: Graph) -> dict[str, Operand]:
    return {}


@per_graph
def _propagated_features(graph: Graph) -> np.ndarray:
    return (SparseMatrix(gcn_operator(graph)) @ tensor(graph.features)).cpu().numpy()
