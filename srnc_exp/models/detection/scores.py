"""The field's usual scores of novelty."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.covariance import LedoitWolf
from torch import Tensor, cdist

from srnc_exp import runtime
from srnc_exp.models.detection.detector import Detector
from srnc_exp.nn.ops.sparse import tensor
from srnc_exp.task import Task

_LEAST_VARIANCE = 1e-6  # as a share of the largest


@dataclass(eq=False, kw_only=True)
class MSP(Detector):
    """1 − the largest softmax probability (Hendrycks and Gimpel, 2017)."""

    def score(self, inputs: Any, logits: Tensor) -> Tensor:
        return 1 - logits.softmax(dim=1).amax(dim=1)


@dataclass(eq=False, kw_only=True)
class Energy(Detector):
    """−log Σ exp(logits) (Liu et al., 2020). With two hops it is GNNSafe (Wu et al., 2023)."""

    def score(self, inputs: Any, logits: Tensor) -> Tensor:
        energy = -logits.logsumexp(dim=1)
        if energy.abs().max() < 1e-4:
            message = "Every energy is 0: the network must return logits, not log_softmax."
            runtime.warn("constant_energy", message)
        return energy


@dataclass(eq=False, kw_only=True)
class Mahalanobis(Detector):
    """The distance to the nearest class's mean embedding, whitened (Lee et al., 2018)."""

    def calibrate(self, task: Task) -> None:
        network = self.network_
        points = (
            network.embed(network.prepare(task.source, task.train.nodes)).double().cpu().numpy()
        )
        classes, own = np.unique(task.train.labels, return_inverse=True)
        means = np.stack([points[own == at].mean(axis=0) for at in range(len(classes))])
        # Shrunk, since there may be fewer labels than dimensions.
        shrunk = LedoitWolf(store_precision=False, assume_centered=True).fit(points - means[own])
        variances, axes = np.linalg.eigh(shrunk.covariance_)
        self.whitening_ = axes / np.maximum(variances, _LEAST_VARIANCE * variances[-1] or 1) ** 0.5
        self.means_ = means @ self.whitening_

    def score(self, inputs: Any, logits: Tensor) -> Tensor:
        points = self.network_.embed(inputs).double() @ tensor(self.whitening_)
        return cdist(points, tensor(self.means_)).amin(dim=1)
