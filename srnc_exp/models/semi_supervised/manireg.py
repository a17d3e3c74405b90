"""Manifold regularisation (Belkin et al., 2006): Laplacian regularised least squares."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import torch
from scipy.sparse.csgraph import laplacian
from scipy.sparse.linalg import LinearOperator, cg
from torch import Tensor

from srnc_exp.models.base import Model
from srnc_exp.models.search_space import Choice, SearchSpace, Uniform
from srnc_exp.nn.ops.descriptors import Descriptors
from srnc_exp.nn.ops.sparse import SparseMatrix, tensor
from srnc_exp.settings import require_count, require_weight
from srnc_exp.task import Graph, Prediction, Task

_SHARPNESS = 10  # least squares gives scores, not probabilities; this only scales the softmax


@dataclass(eq=False, kw_only=True)
class ManiReg(Model):
    """Minimises ‖Y − Fₗ‖² / l + γ_A ‖W‖² + γ_I tr(Fᵀ L F) / n for F = X W, a linear kernel.

    L is the normalised Laplacian. Conjugate gradients need only products with it and with X.
    """

    ambient_weight: float = 1e-2
    intrinsic_weight: float = 10.0
    iterations: int = 200

    search_space: ClassVar[SearchSpace] = {
        "model.ambient_weight": Uniform(1e-5, 1e2, log=True),
        "model.intrinsic_weight": Uniform(1e-5, 1e2, log=True),
        "graph.k": Choice((5, 10, 15, 20)),
    }

    def __post_init__(self) -> None:
        require_count(iterations=self.iterations)
        require_weight(ambient_weight=self.ambient_weight, intrinsic_weight=self.intrinsic_weight)

    def fit(self, task: Task) -> None:
        graph, nodes = task.source, tensor(task.train.nodes)
        inputs, shape = Descriptors.of(graph.descriptors), (graph.num_features, task.num_trained)
        roughness = SparseMatrix(laplacian(graph.edges, normed=True, symmetrized=True).tocsr())
        targets = np.eye(task.num_trained, dtype=np.float32)[task.train.labels]
        self.bias_ = targets.mean(axis=0)

        def back(per_node: Tensor) -> np.ndarray:
            return inputs.boost(inputs.left.T @ per_node).cpu().numpy().ravel()

        def normal_equations(flat: np.ndarray) -> np.ndarray:
            scores = inputs.times(tensor(flat.reshape(shape)))
            pull = (roughness @ scores) * (self.intrinsic_weight / len(graph))
            pull[nodes] += scores[nodes] / len(nodes)
            return back(pull) + self.ambient_weight * flat

        wanted = torch.zeros(len(graph), task.num_trained, device=nodes.device)
        wanted[nodes] = tensor(targets - self.bias_) / len(nodes)
        right = back(wanted)
        system = LinearOperator((right.size, right.size), normal_equations, dtype=np.float32)
        self.weight_ = cg(system, right, rtol=1e-4, maxiter=self.iterations)[0].reshape(shape)

    def predict(self, graph: Graph) -> Prediction:
        scores = Descriptors.of(graph.descriptors).times(tensor(self.weight_)) + tensor(self.bias_)
        return Prediction((_SHARPNESS * scores).softmax(dim=1).cpu().numpy())
