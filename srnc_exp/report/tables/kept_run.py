"""A run that is known only by its lines in a file of scores."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeAlias

from srnc_exp.report.tables.run import Run
from srnc_exp.store.storage import short_hash

Line: TypeAlias = dict[str, str]  # without its empty fields


@dataclass(frozen=True, eq=False)
class KeptRun(Run):
    """It stands in for a run whose folder is gone."""

    lines: dict[str, Line]  # by test set

    @property
    def test_sets(self) -> list[str]:
        return list(self.lines) if self.finished else []

    @property
    def hardware(self) -> str:
        return self.result.get("hardware", "")

    @cached_property
    def split(self) -> str:
        return self.result.get("split", "")

    def score(self, metric: str, split: str = "test") -> float | None:
        text = self.lines.get(split, {}).get(metric)
        return float(text) if text else None

    def arrays(self) -> dict[str, Any]:
        return {}


def kept_runs(lines: list[Line], origins: dict[str, dict[str, Any]]) -> list[Run]:
    """From the lines of one cell."""
    by_seed: dict[int, dict[str, Line]] = defaultdict(dict)
    for line in lines:
        by_seed[int(line["seed"])][line["test_set"]] = line
    runs: list[Run] = []
    for seed, own in sorted(by_seed.items()):
        line = next(iter(own.values()))
        origin = origins[line["origin"]]
        result = {"setting": "", **line, **origin, "seed": seed}
        result |= {
            "status": "failed" if "error" in line else "finished",
            "code": {"fingerprint": line.get("code", "")},
            "preset": "preset" in line and {"name": line["preset"], "budget": origin.get("budget")},
        }
        label = [line.get(key) for key in ("method", "dataset", "variant")]
        runs.append(KeptRun(Path(f"{short_hash(label)}-{seed}"), result, own))
    return runs
