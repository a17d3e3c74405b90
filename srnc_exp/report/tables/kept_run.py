"""A run that is known only by its lines in a file of scores."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeAlias

from srnc_exp.report.tables.run import Run, Summary
from srnc_exp.report.tables.significance import PairedTest
from srnc_exp.store.storage import short_hash

Line: TypeAlias = dict[str, str]  # without its empty fields
TEST = ["against", "pairs", "difference", "low", "high", "p"]


@dataclass(frozen=True, eq=False)
class KeptRun(Run):
    """A run, or a summary of runs, that is known only by its lines."""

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

    def summary(self, metric: str, split: str = "test") -> Summary | None:
        line, mean = self.lines.get(split, {}), self.score(metric, split)
        if "seed" in line or mean is None:
            return None
        summary = Summary(mean, self.score(f"{metric}_std", split), int(line["runs"]))
        if metric != self.result["tested"] or "against" not in line:
            return summary
        pairs, difference, low, high = (float(line[key]) for key in TEST[1:-1])
        p = 0.0 if line["p"].startswith("<") else float(line["p"])  # shown as p < 0.001
        test = PairedTest(int(pairs), difference, (low, high), p)
        return summary._replace(against=line["against"], test=test)

    def arrays(self) -> dict[str, Any]:
        return {}


def kept_runs(lines: list[Line], origins: dict[str, dict[str, Any]], tested: str = "") -> list[Run]:
    """From the lines of one cell."""
    by_seed: dict[int, dict[str, Line]] = defaultdict(dict)
    for line in lines:
        by_seed[int(line.get("seed", -1))][line["test_set"]] = line
    runs: list[Run] = []
    for seed, own in sorted(by_seed.items()):
        line = next(iter(own.values()))
        origin = origins[line["origin"]]
        result = {"setting": "", **line, **origin, "seed": seed, "tested": tested}
        result |= {
            "status": "failed" if "error" in line else "finished",
            "code": {"fingerprint": line.get("code", "")},
            "preset": "preset" in line and {"name": line["preset"], "budget": origin.get("budget")},
        }
        label = [line.get(key) for key in ("method", "dataset", "variant")]
        runs.append(KeptRun(Path(f"{short_hash(label)}-{seed}"), result, own))
    return runs
