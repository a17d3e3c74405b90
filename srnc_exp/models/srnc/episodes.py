"""The outer loop of SRNC's Algorithm 1, apart from where its pseudo-labels come from."""

import itertools
import math
from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import torch
from torch import Tensor

from srnc_exp import runtime
from srnc_exp.models.classifier import Classifier
from srnc_exp.models.rejection import false_alarm_cut
from srnc_exp.models.srnc.checks import overreaches
from srnc_exp.nn.batches import label_loss
from srnc_exp.nn.random import seeded
from srnc_exp.nn.settings import require_count, require_rate
from srnc_exp.nn.training import Validator, snapshot, train
from srnc_exp.store.cache import load_checkpoint, save_checkpoint
from srnc_exp.task import Graph, Prediction, Task


@dataclass(eq=False, kw_only=True)
class EpisodicClassifier(Classifier):
    """A classifier trained, episode after episode, on labels and sampled pseudo-labels."""

    episodes: int = 6
    episode_epochs: int = 50
    resample_every: int = 5
    false_alarms: float = 0.05

    adapts = True

    def __post_init__(self) -> None:
        super().__post_init__()
        require_count(
            episodes=self.episodes,
            episode_epochs=self.episode_epochs,
            resample_every=self.resample_every,
        )
        require_rate(false_alarms=self.false_alarms)
        self._pretrained: tuple[Graph, dict[str, Tensor], float] | None = None

    def pretrain_teacher(self, task: Task) -> None:
        """Episode 0 for whatever gives the pseudo-labels."""

    @abstractmethod
    def teach(self, task: Task, stage: str) -> Callable[[Graph], np.ndarray]:
        """Update the teacher, and return its class probabilities as a function of a graph."""

    def fit(self, task: Task) -> None:
        self.log_odds_, self.episodes_done_ = 0.0, 0
        progress = load_checkpoint("episodes") or self._episode_zero(task)
        self.restore(progress["best"])
        validate = self._episode_validator(task)
        # Validation on another graph cannot see an episode ruin the target.
        blind = not task.open_set and not np.isin(task.validation.rows, task.target.rows).any()
        while progress["improving"] and progress["episode"] < self.episodes:
            episode = progress["episode"] + 1
            before = self.network_.probabilities(task.target) if blind else None
            with seeded(f"episode {episode}"):
                teacher = self.teach(task, f"episode {episode} clusters")
                loss = self._pseudo_label_loss(task, teacher, episode)
                schedule = replace(self.schedule, epochs=self.episode_epochs)
                score = train(
                    self.network_, loss, schedule, validate, f"episode {episode} classifier"
                )
            self.episodes_done_ = episode
            improving = not validate or score > progress["score"]
            if improving and before is not None:
                improving = not overreaches(before, self.network_.probabilities(task.target))
            progress |= {"episode": episode, "improving": improving}
            if improving:
                progress |= {"score": score, "best": self.state()}
            self.after_episode(task, episode)
            save_checkpoint("episodes", progress)
        self.restore(progress["best"])
        runtime.note("episodes", {"run": progress["episode"], "kept": self.episodes_done_})
        if task.open_set and len(task.val) and not task.validates_unknown:
            self._limit_false_alarms(task)

    def after_episode(self, task: Task, episode: int) -> None:
        """A hook for watching training; episode 0 is pre-training."""

    def predict(self, graph: Graph) -> Prediction:
        self.network_.eval()
        with torch.no_grad():
            logits = self.network_(self.network_.prepare(graph))
            logits[:, -1] += self.log_odds_
            return Prediction(logits.softmax(dim=1).cpu().numpy())

    def _episode_zero(self, task: Task) -> dict[str, Any]:
        self.start(task, task.num_outputs)
        # The classifier sees only the source here, so every test period starts from the same one.
        if self._pretrained is None or self._pretrained[0] is not task.source:
            with seeded("classifier"):
                score = train(self.network_, self.loss(task), self.schedule, self.validator(task))
            self._pretrained = (task.source, snapshot(self.network_), score)
        _, weights, score = self._pretrained
        self.network_.load_state_dict(weights)
        self.pretrain_teacher(task)
        self.after_episode(task, 0)
        # Under open-set shift this classifier cannot say `unknown` yet, so it is never the result.
        score = -math.inf if task.open_set else score
        return {
            "episode": 0,
            "improving": True,
            "score": score,
            "best": self.state(),
        }

    def _episode_validator(self, task: Task) -> Validator | None:
        # Known classes alone would always prefer the classifier that never says `unknown`.
        return None if task.open_set and not task.validates_unknown else self.validator(task)

    def _pseudo_label_loss(
        self, task: Task, teacher: Callable[[Graph], np.ndarray], episode: int
    ) -> Callable[[], Tensor]:
        """Equation 10: the labels, a sample of the target, and one of the unlabelled source."""
        generator = runtime.generator(f"pseudo-labels {episode}")
        pools = [(task.target, np.arange(len(task.target)))]
        unlabelled = np.setdiff1d(np.arange(len(task.source)), task.train.nodes)
        if len(unlabelled):
            pools.append((task.source, unlabelled))
        cumulative = {g: teacher(g).cumsum(axis=1) for g in dict.fromkeys(g for g, _ in pools)}
        size, steps = len(task.train), itertools.count()
        batches = {g: self.batches_for(g, f"episode {episode} batches") for g in task.graphs()}
        terms: list[tuple[float, Callable[[], Tensor]]] = []

        def resample() -> None:
            drawn = {task.source: [(task.train.nodes, task.train.labels)]}
            for graph, pool in pools:
                nodes = generator.choice(pool, size, replace=len(pool) < size)
                passed = cumulative[graph][nodes, :-1] < generator.random((size, 1))
                drawn.setdefault(graph, []).append((nodes, passed.sum(axis=1)))
            terms.clear()
            for graph, samples in drawn.items():
                nodes, labels = map(np.concatenate, zip(*samples, strict=True))
                mean = label_loss(self.network_, graph, nodes, labels, batches[graph])
                terms.append((len(nodes) / size, mean))

        def loss() -> Tensor:
            if next(steps) % self.resample_every == 0:
                resample()
            return torch.stack([weight * mean() for weight, mean in terms]).sum()

        return loss

    def _limit_false_alarms(self, task: Task) -> None:
        """Lower the odds of `unknown` until few known validation nodes are flagged."""
        with torch.no_grad():
            logits = self.network_.eval()(self.network_.prepare(task.validation, task.val.nodes))
        lead = (logits[:, -1] - logits[:, :-1].amax(dim=1)).cpu().numpy()
        self.log_odds_ = -max(false_alarm_cut(lead, self.false_alarms) + 1e-4, 0)
        runtime.note("unknown_log_odds", self.log_odds_)
