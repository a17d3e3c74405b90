"""One trial of a search, and the preset that the best one becomes."""

from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

import yaml
from omegaconf import DictConfig

from srnc_exp.config import presets
from srnc_exp.config.composer import resolve
from srnc_exp.config.overrides import as_override, assign
from srnc_exp.errors import require
from srnc_exp.models.search_space import SearchSpace
from srnc_exp.runs.identity import data_fingerprint
from srnc_exp.runs.job import Outcome, Outdated, describe, require_same_code
from srnc_exp.runs.study import open_study
from srnc_exp.store.storage import write_text


@dataclass(frozen=True)
class Search:
    config: DictConfig  # unresolved, so that `backbone.hidden` still reaches the model
    space: SearchSpace
    start: dict[str, Any]
    seeds: list[int]
    trials: int
    journal: Path
    data: str
    modules: dict[str, str]
    preset_path: Path
    fixed: list[str]  # the overrides that the preset needs besides the searched ones
    context: list[str]  # the dataset's and shift's overrides, which a preset does not impose
    race: bool = False

    def score(self, values: dict[str, Any]) -> float:
        """Validation micro-F1, and nothing else of a result, averaged over the tuning seeds.

        A race ends once the mean is below the best trial's, so only a trial of all seeds can win.
        """
        from srnc_exp import pipeline

        for key, value in values.items():
            assign(self.config, key, value)
        scores = []
        for seed in self.seeds:
            self.config.seed = seed
            validation = pipeline.run(self.config).metrics.get("val", {})
            require("micro_f1" in validation, "Tuning needs validation labels. This run has none.")
            scores.append(validation["micro_f1"])
            if self.race and fmean(scores) < open_study(self.journal).best_score():
                break
        return fmean(scores)

    def write_preset(self) -> dict[str, Any] | None:
        """Once the budget is spent. Among equal scores the earliest wins, so the start does."""
        trials = open_study(self.journal).settled()
        scored: list[Any] = [trial for trial in trials if trial.value is not None]
        if len(trials) < self.trials or not scored:
            return None
        best = max(scored, key=lambda trial: trial.value)
        found = [as_override(key, value) for key, value in best.user_attrs["values"].items()]
        preset = {
            "format": presets.FORMAT,
            "tuned_for": [f"{k}={v}" for k, v in resolve(self.config)["choices"].items()]
            + self.context,
            "budget": {
                "trials": len(trials),
                "failed": len(trials) - len(scored),
                "seeds": self.seeds,
                "sampler": "TPE",
                "started_from": self.config.preset,
                **({"race": True} if self.race else {}),
            },
            "val_micro_f1": {"first": round(scored[0].value, 4), "best": round(best.value, 4)},
            "overrides": [*self.fixed, *found],
        }
        write_text(self.preset_path, yaml.safe_dump(preset, sort_keys=False, allow_unicode=True))
        return preset


@dataclass(frozen=True)
class Trial:
    """Does whichever trial is next."""

    search: Search
    name: str

    def __call__(self) -> Outcome | None:
        search, study = self.search, open_study(self.search.journal)
        require_same_code(search.modules)
        if data_fingerprint(search.config) != search.data:
            raise Outdated("The data")
        with study.trial(search.space, search.start, search.trials) as trial:
            if trial is None:
                spent = len(study.settled()) >= search.trials
                return Outcome(self.name, "reused") if spent else None
            try:
                score = search.score(trial.user_attrs["values"])
                study.tell(trial, score)
                outcome = Outcome(self.name, "finished", f"val micro-F1 {score:.1%}")
            except Exception as error:  # such as a learning rate that diverges: the search goes on
                outcome = Outcome(self.name, *describe(error))
                study.tell(trial, None, outcome.message)
        search.write_preset()  # here too, for a launcher that has not stayed
        return outcome

    def died(self, cause: str) -> Outcome:
        return Outcome(self.name, "failed", cause)
