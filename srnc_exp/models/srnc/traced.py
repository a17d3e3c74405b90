"""SRNC that also stores what its two networks see after each episode, for Figure 3."""

from dataclasses import dataclass

import numpy as np
import torch

from srnc_exp import runtime
from srnc_exp.models.srnc.alignment import align
from srnc_exp.models.srnc.model import SRNC
from srnc_exp.task import Task

_NODES_KEPT = 600


@dataclass(eq=False, kw_only=True)
class TracedSRNC(SRNC):
    """It gives SRNC's result. Select it with `model=srnc model._target_=` and this class's path."""

    @torch.no_grad()
    def after_episode(self, task: Task, episode: int) -> None:
        nodes = runtime.generator("traced nodes").permutation(len(task.target))[:_NODES_KEPT]
        panels = {}
        for name, network in {"classifier": self.network_, "clusters": self.clusters_}.items():
            points = network.eval().embed(network.prepare(task.target, nodes))
            labels = network.head(points).argmax(dim=1)
            panels[name] = {"points": points.cpu().numpy(), "labels": labels.cpu().numpy()}
        # Clusters are renumbered so that a class's own has its number, and unmatched ones follow.
        memberships = self.clusters_.probabilities(task.source, task.train.nodes)
        matched = align(memberships, task.train.labels, task.num_trained)
        order = np.r_[matched, np.setdiff1d(np.arange(self.num_clusters_), matched)]
        panels["clusters"]["labels"] = np.argsort(order)[panels["clusters"]["labels"]]
        runtime.keep(f"episode {episode}", panels)
