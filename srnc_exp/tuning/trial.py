"""One trial of a search, and the preset that the best one becomes."""

import math
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

import yaml
from omegaconf import DictConfig

from srnc_exp.config import presets
from srnc_exp.config.composer import resolve
from srnc_exp.config.overrides import as_override, assign
from srnc_exp.errors import UsageError, require
from srnc_exp.models.search_space import SearchSpace
from srnc_exp.report.tables import metrics
from srnc_exp.runs.identity import data_fingerprint
from srnc_exp.runs.job import Outcome, Outdated, describe, is_full_gpu, require_same_code
from srnc_exp.store.own_files import write_own_text
from srnc_exp.tuning.study import Study, open_study

DEFAULT_METRIC = "micro_f1"


class NoSuchScore(UsageError):
    """Until some trial has had the score, this is a mistake in the command, and costs no trial."""


@dataclass(frozen=True)
class Budget:
    """What each search of a command gets, and what judges its trials."""

    trials: int
    seeds: list[int]
    race: bool = False
    metric: str = DEFAULT_METRIC
    experiment: str | None = None

    @property
    def sign(self) -> int:
        return metrics.direction(self.metric)

    @property
    def label(self) -> str:
        return "micro-F1" if self.metric == DEFAULT_METRIC else metrics.label(self.metric)


@dataclass(frozen=True)
class Search:
    config: DictConfig  # unresolved, so that `backbone.hidden` still reaches the model
    space: SearchSpace
    start: dict[str, Any]
    budget: Budget
    journal: Path
    data: str
    modules: dict[str, str]
    preset_path: Path
    fixed: list[str]  # the overrides that the preset needs besides the searched ones
    context: list[str]  # the dataset's and shift's overrides, which a preset does not impose
    added: set[str]  # the keys that the groups' files lack
    label: str

    @property
    def study(self) -> Study:
        return open_study(self.journal, self.budget.metric, self.budget.sign)

    def done(self) -> int:
        return min(len(self.study.settled()), self.budget.trials)

    def score(self, values: dict[str, Any]) -> float:
        """One validation metric, and nothing else of a result, averaged over the tuning seeds.

        A race ends once the mean is behind the best trial's, so only a trial of all seeds can win.
        """
        from srnc_exp import pipeline

        config, budget, scores = deepcopy(self.config), self.budget, []
        for key, value in values.items():
            assign(config, key, value, add=True)
        for seed in budget.seeds:
            config.seed = seed
            validation = pipeline.run(config).metrics.get("val", {})
            if budget.metric not in validation:
                found = ", ".join(validation) or "none, for want of validation labels"
                raise NoSuchScore(f"This run has no validation {budget.metric}. It has {found}.")
            scores.append(validation[budget.metric])
            require(math.isfinite(scores[-1]), f"Its validation {budget.metric} is undefined.")
            if budget.race and budget.sign * (fmean(scores) - self.study.best_score()) < 0:
                break
        return fmean(scores)

    def write_preset(self) -> dict[str, Any] | None:
        """Once the budget is spent. An experiment's rows all stop at the same count."""
        budget, settled = self.budget, self.study.settled()
        trials = settled[: budget.trials] if budget.experiment else settled
        scores = [trial.value for trial in trials if trial.value is not None]
        if len(trials) < budget.trials or not scores:
            return None
        best = self._best(trials)
        starts = (trial.value for trial in trials if trial.user_attrs.get("values") == self.start)
        first = next((score for score in starts if score is not None), scores[0])
        found = [
            "++" * (key in self.added) + as_override(key, value)
            for key, value in best.user_attrs["values"].items()
        ]
        unusual = {
            "race": budget.race,
            "metric": budget.metric != DEFAULT_METRIC and budget.metric,
            "experiment": budget.experiment,
        }
        preset = {
            "format": presets.FORMAT,
            "tuned_for": [f"{k}={v}" for k, v in resolve(self.config)["choices"].items()]
            + self.context,
            "budget": {
                "trials": len(trials),
                "failed": len(trials) - len(scores),
                "seeds": budget.seeds,
                "sampler": "TPE",
                "started_from": self.config.preset,
                **{key: value for key, value in unusual.items() if value},
            },
            f"val_{budget.metric}": {"first": round(first, 4), "best": round(best.value, 4)},
            "overrides": [*self.fixed, *found],
        }
        text = yaml.safe_dump(preset, sort_keys=False, allow_unicode=True)
        with self.study.lock:  # several workers may end at once
            write_own_text(self.preset_path, text)
        return preset

    def _best(self, trials: list[Any]) -> Any:
        """Among equal scores the earliest wins, so the start does."""
        scored = [trial for trial in trials if trial.value is not None]
        return max(scored, key=lambda trial: self.budget.sign * trial.value, default=None)


@dataclass(frozen=True)
class Trial:
    """Does whichever trial is next."""

    search: Search
    name: str

    def __call__(self) -> Outcome | None:
        search, study = self.search, self.search.study
        require_same_code(search.modules)
        if data_fingerprint(search.config) != search.data:
            raise Outdated("The data")
        with study.trial(search.space, search.start, search.budget.trials) as trial:
            if trial is None:
                spent = len(study.settled()) >= search.budget.trials
                return Outcome(self.name, "reused") if spent else None
            try:
                score = search.score(trial.user_attrs["values"])
                study.tell(trial, score)
                outcome = Outcome(self.name, "finished", f"val {search.budget.label} {score:.1%}")
            except Exception as error:  # such as a learning rate that diverges: the search goes on
                outcome = Outcome(self.name, *describe(error))
                never_scored = all(earlier.value is None for earlier in study.settled())
                if is_full_gpu(error):
                    study.found_gpu_full(trial, outcome.message)
                elif isinstance(error, NoSuchScore) and never_scored:
                    study.put_back(trial)
                else:
                    study.tell(trial, None, outcome.message)
        search.write_preset()  # here too, for a launcher that has not stayed
        return outcome

    def died(self, cause: str) -> Outcome:
        return Outcome(self.name, "failed", cause)
